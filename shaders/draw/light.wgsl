// The light that the cells give off, at a coarse scale, for glow.wgsl to spread. It follows draw.wgsl and hexagons.wgsl.

// From afar, cells that are changing give most of the light, so that a soup shows its storms.
const STILL_LIGHT = 0.22;

fn light_of(block: vec4f) -> vec3f {
    let from_cells = (living(block).rgb - view.dead.rgb) * block.r;
    let afterglow = view.trail.rgb * view.trail.a * block.b * block.b + view.heat.rgb * view.heat.a * block.b;
    let has_activity = (view.trail.a + view.heat.a > 0.0) & (view.dying_states == 0.0);
    let afar = select(0.0, saturate(2.0 - 4.0 * view.pixels_per_block / view.pixels_per_light), has_activity);
    let busy = mix(view.trail.rgb, view.live.rgb, saturate(block.b * view.busy_light)) * block.b * view.busy_light;
    return mix(from_cells + 0.5 * afterglow, STILL_LIGHT * from_cells + busy, afar);
}

// Takes four samples, of which each blends up to four blocks.
fn light_about(middle: vec2f, right: vec2f, down: vec2f) -> vec4f {
    let blocks = blended(middle - right - down) + blended(middle + right - down) + blended(middle - right + down)
        + blended(middle + right + down);
    return vec4(select(light_of(blocks / 4.0), vec3(0.0), is_beside_picture(middle, 0.0)), 1.0);
}

@fragment
fn light(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let blocks_per_light = view.pixels_per_light / view.pixels_per_block;
    let quarter = blocks_per_light / 4.0;
    return light_about(view.origin + position.xy * blocks_per_light, vec2(quarter, 0.0), vec2(0.0, quarter));
}

@fragment
fn light_hexagons(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy * view.pixels_per_light;
    let quarter = view.pixels_per_light / 4.0;
    let middle = point_under(pixel);
    return light_about(middle, point_under(pixel + vec2(quarter, 0.0)) - middle, point_under(pixel + vec2(0.0, quarter)) - middle);
}
