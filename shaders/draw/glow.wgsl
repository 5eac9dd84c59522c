// Passes from one picture to another, for a show's glow and its cross-fades. Each reads a single texture, which is
// all that some old OpenGL drivers give a shader.

// `ProjectionUniform` in render/projection.rs.
struct Projection {
    // From a pixel of the target to a place in the source, which runs from 0 to 1.
    scale: vec2f,
    offset: vec2f,
    // One texel of the source.
    texel: vec2f,
    strength: f32,
    halo: vec4f,
}

// The glow never gets brighter than the first, and is half that under this much light. So a lone glider has a halo,
// and a crowded board does not glare.
const BRIGHTEST = 0.62;
const HALF_LIGHT = 0.13;
// The most of it that takes the cells' own colour. More would be a grey haze.
const OWN_COLOUR = 0.55;

@group(0) @binding(0) var<uniform> projection: Projection;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;

fn sampled(pixel: vec2f, texels_aside: vec2f) -> vec3f {
    let place = pixel * projection.scale + projection.offset + texels_aside * projection.texel;
    return textureSampleLevel(source, smoothly, place, 0.0).rgb;
}

fn around(pixel: vec2f) -> vec3f {
    let reach = 0.9;
    return (sampled(pixel, vec2(-reach, -reach)) + sampled(pixel, vec2(reach, -reach))
        + sampled(pixel, vec2(-reach, reach)) + sampled(pixel, vec2(reach, reach))) / 4.0;
}

@fragment
fn copied(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4(sampled(position.xy, vec2(0.0)), 1.0) * projection.strength;
}

@fragment
fn blurred(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4(around(position.xy), 1.0) * projection.strength;
}

// Faint light takes the halo's colour, and strong light a deeper shade of its cells'.
@fragment
fn tinted(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let light = around(position.xy);
    let amount = max(light.r, max(light.g, light.b));
    let share = amount / (amount + HALF_LIGHT);
    let own = light / max(amount, 0.001);
    let colour = mix(projection.halo.rgb, own * own * own, OWN_COLOUR * smoothstep(0.3, 0.9, share));
    return vec4(colour * share * BRIGHTEST * projection.strength, 1.0);
}
