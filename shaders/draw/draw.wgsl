// The second pass of drawing: turns the survey into pixels. There is an entry point for each level of detail,
// because software drivers pay for branches that they do not take.
//
// No `if`, `&&` or `||` may go by the uniform alone. Lavapipe 22 would compile the shader anew for each frame, and keep
// every copy.

// `DrawUniform` in render/renderer.rs.
struct View {
    // Where pixel (0, 0) lies in the survey, in blocks.
    origin: vec2f,
    // The last texel of the survey that is filled.
    last_block: vec2f,
    // The part of the survey that the picture says anything of.
    held_start: vec2f,
    held_end: vec2f,
    pixels_per_block: f32,
    // The width of a texel of light.wgsl.
    pixels_per_light: f32,
    // How much light a block's afterglow gives there.
    busy_light: f32,
    grid_strength: f32,
    marks: u32,
    counts: u32,
    // Both are 0 if the rule has two states. See survey.wgsl for decay.
    dying_states: f32,
    states_per_decay: f32,
    dead: vec4f,
    sparse: vec4f,
    live: vec4f,
    first_dying: vec4f,
    middle_dying: vec4f,
    last_dying: vec4f,
    // The alpha of these three is how strongly they show, which may be not at all.
    old: vec4f,
    trail: vec4f,
    heat: vec4f,
    grid: vec4f,
    birth: vec4f,
    death: vec4f,
    black_counter: vec4f,
    white_counter: vec4f,
}

const RINGS = 1u;
const COUNTERS = 2u;
// The brightness at which a block has the sparse colour.
const SPARSE = 0.4;

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var blocks: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;

// The colour of the mean state of a block's live cells. `Palette::state_colour` gives the same for one cell.
fn of_decay(block: vec4f) -> vec4f {
    let beyond_first = view.states_per_decay * block.a / max(block.r, 0.001);
    let along = (2.0 * max(beyond_first, 1.0) - 1.0) / max(view.dying_states, 1.0);
    let early = mix(view.first_dying, view.middle_dying, saturate(along));
    return mix(view.live, mix(early, view.last_dying, saturate(along - 1.0)), saturate(beyond_first));
}

// The colour of a block's live cells: by their states if some can be dying, and else by their age.
fn living(block: vec4f) -> vec4f {
    let of_age = mix(view.live, vec4(view.old.rgb, 1.0), view.old.a * sqrt(block.g));
    return select(of_age, of_decay(block), view.dying_states > 0.0);
}

fn glowing(background: vec4f, block: vec4f) -> vec4f {
    return mix(background, vec4(view.trail.rgb, 1.0), view.trail.a * block.b * block.b);
}

// Each pixel is the average of what lies under it, so nothing shimmers as the view moves.
fn blended(point: vec2f) -> vec4f {
    let nearest = round(point);
    let across = clamp((point - nearest) * max(view.pixels_per_block, 1.0), vec2(-0.5), vec2(0.5));
    let at = clamp(nearest + across, vec2(0.5), view.last_block + 0.5) / vec2f(textureDimensions(blocks));
    return textureSampleLevel(blocks, smoothly, at, 0.0);
}

fn from_afar(block: vec4f) -> vec4f {
    let full = living(block);
    // Where colour tells of states, thin life is only dimmer.
    let sparse = select(view.sparse, mix(view.dead, full, SPARSE), view.dying_states > 0.0);
    let dim = mix(glowing(view.dead, block), sparse, min(block.r / SPARSE, 1.0));
    let lit = mix(dim, full, max(block.r - SPARSE, 0.0) / (1.0 - SPARSE));
    let colour = mix(lit, vec4(view.heat.rgb, 1.0), view.heat.a * block.b);
    let change = select(0.0, block.g - block.r, view.marks != 0u);
    return mix(colour, select(view.death, view.birth, change > 0.0), abs(change));
}

@fragment
fn far(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return from_afar(blended(view.origin + position.xy / view.pixels_per_block));
}

struct Pixel {
    block: vec4f,
    // From the middle of the cell's face, in pixels.
    offset: vec2f,
    // The cell's face and the grid line beside it, with the face left empty.
    background: vec4f,
    // How much of the pixel a live cell covers.
    coverage: f32,
}

// How much of a pixel is inside a shape, from its signed distance to the shape's edge.
fn inside(distance: f32) -> f32 {
    return saturate(0.5 - distance);
}

// The first pixel of a cell. Borders fall on whole pixels, which keeps the grid crisp at any zoom.
fn border(cell: vec2f) -> vec2f {
    return floor((cell - view.origin) * view.pixels_per_block + 0.47);
}

fn block_of(cell: vec2f) -> vec4f {
    return textureLoad(blocks, vec2i(clamp(cell, vec2(0.0), view.last_block)), 0);
}

fn close_up(position: vec2f) -> Pixel {
    let size = view.pixels_per_block;
    // Only `border` decides between two cells, or rounding could give a pixel to neither.
    let nearest = round(view.origin + position / size);
    let cell = nearest - vec2f(position < border(nearest));
    let start = border(cell);
    let end = border(cell + 1.0);
    let line = max(floor(size / 40.0), 1.0);
    let offset = position - (start + line + end) / 2.0;
    let radius = max(size - 6.0, 0.0) * 0.2;
    let corner = abs(offset) - (end - start - line) / 2.0 + floor(size / 16.0) + radius;
    let distance = length(max(corner, vec2(0.0))) + min(max(corner.x, corner.y), 0.0) - radius;
    let on_line = any(position < start + line);
    let background = mix(view.dead, view.grid, select(0.0, view.grid_strength, on_line));
    return Pixel(block_of(cell), offset, background, inside(distance));
}

fn plain(pixel: Pixel) -> vec4f {
    let face = mix(glowing(pixel.background, pixel.block), living(pixel.block), pixel.block.r);
    return mix(pixel.background, face, pixel.coverage);
}

@fragment
fn near(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return plain(close_up(position.xy));
}

fn to_segment(point: vec2f, a: vec2f, b: vec2f) -> f32 {
    return distance(point, mix(a, b, saturate(dot(point - a, b - a) / dot(b - a, b - a))));
}

// The distance to a seven-segment digit that is 1 wide and 2 tall.
fn to_digit(digit: u32, point: vec2f) -> f32 {
    // Bits 0 to 2 are the bars from the top; bits 3 to 6 the posts, left then right, upper pair first.
    var segments = array(0x7Du, 0x50u, 0x37u, 0x57u, 0x5Au, 0x4Fu, 0x6Fu, 0x51u, 0x7Fu);
    let lit = segments[min(digit, 8u)];
    let centred = point + vec2(select(0.0, 0.5, digit == 1u), 0.0);
    var nearest = 9.0;
    for (var index = 0u; index < 7u; index++) {
        let is_bar = index < 3u;
        let post = vec2(f32((index + 1u) % 2u) - 0.5, f32((index + 1u) / 2u) - 3.0);
        let start = select(post, vec2(-0.5, f32(index) - 1.0), is_bar);
        let to_this = to_segment(centred, start, start + select(vec2(0.0, 1.0), vec2(1.0, 0.0), is_bar));
        nearest = select(nearest, min(nearest, to_this), ((lit >> index) & 1u) == 1u);
    }
    return nearest;
}

fn with_marks(pixel: Pixel) -> vec4f {
    let size = view.pixels_per_block;
    let alive = pixel.block.r > 0.5;
    let changes = alive != (pixel.block.g > 0.5) && view.marks != 0u;
    let solid = alive && !(changes && view.marks == RINGS);
    // A cell with a cross fades, so that the cross stands out.
    var colour = mix(pixel.background, living(pixel.block), pixel.coverage * select(pixel.block.r * 0.3, 1.0, solid));
    var ink = select(view.live, view.dead, solid);
    let stroke = max(size * 0.065, 0.7);
    let from_middle = length(pixel.offset);
    if changes && view.marks == RINGS {
        let to_cross = to_segment(abs(pixel.offset), vec2(0.0), vec2(size * 0.22));
        let to_mark = select(abs(from_middle - size * 0.28), to_cross, alive);
        colour = mix(colour, select(view.birth, view.death, alive), inside(to_mark - stroke));
    } else if changes && view.marks == COUNTERS {
        ink = select(view.black_counter, view.white_counter, alive);
        colour = mix(colour, ink, inside(from_middle - size * 0.34));
        colour = mix(colour, select(view.white_counter, view.black_counter, alive), inside(from_middle - size * 0.34 + stroke * 0.6));
    }
    let live_neighbours = u32(round(pixel.block.b * 8.0));
    // Its neighbours make no difference to a cell in a dying state.
    if (view.counts == 1u) & (alive || live_neighbours > 0u) & (pixel.block.a == 0.0) {
        // A cross fills the middle of its cell, so there the digit moves up between its arms.
        let crossed = changes && alive && view.marks == RINGS;
        let unit = size * select(0.15, 0.1, crossed);
        let point = (pixel.offset + vec2(0.0, select(0.0, size * 0.29, crossed))) / unit;
        let strength = select(0.6, 1.0, alive || changes);
        colour = mix(colour, ink, strength * inside(to_digit(live_neighbours, point) * unit - max(unit * 0.2, 0.6)));
    }
    return colour;
}

@fragment
fn marked(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return with_marks(close_up(position.xy));
}
