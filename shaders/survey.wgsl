// The first pass of drawing: reads the part of the board's texture that is in view, and gives one texel for each
// block of cells. A block is about a pixel wide, or a single cell when cells are larger than pixels.
//
// Red is how bright the block is now, green how bright a generation later, and blue a cell's live neighbours / 8.

// `Survey` in gpu/scene.rs.
struct Survey {
    first_block: vec2u,
    block_side: u32,
    dead_edges: u32,
    birth: u32,
    survival: u32,
    blocks: vec2u,
    // The share of live cells at which a block is fully bright.
    brightest: f32,
    unused_1: u32,
    unused_2: vec2u,
}

// A block with any life in it is at least this bright, so that a lone glider shows on any board.
const FAINTEST = 0.14;

// Sampled, because an adapter that cannot compute has no storage textures either.
@group(0) @binding(1) var cells: texture_2d_array<u32>;
@group(1) @binding(0) var<uniform> survey: Survey;

fn texel(column: u32, y: u32) -> vec4u {
    return textureLoad(cells, vec2(column, y % LAYER_ROWS), y / LAYER_ROWS, 0);
}

@fragment
fn density(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let start = (survey.first_block + vec2u(position.xy)) * survey.block_side;
    let end = min(start + survey.block_side, vec2(board.width, board.height));
    var count = 0u;
    for (var column = (start.x + board.lead) / COLUMN_CELLS; column * COLUMN_CELLS < end.x + board.lead; column++) {
        let places = places_between(column, start.x, end.x);
        for (var y = start.y; y < end.y; y++) {
            count += population(texel(column, y) & places);
        }
    }
    let share = f32(count) / f32(max((end.x - start.x) * (end.y - start.y), 1u));
    let brightness = select(mix(FAINTEST, 1.0, min(share / survey.brightest, 1.0)), 0.0, count == 0u);
    return vec4(brightness, brightness, 0.0, 1.0);
}

// `beside` is the cell's position plus one, so that the row and column before the board's first have numbers.
fn alive(beside: vec2u) -> u32 {
    let size = vec2(board.width, board.height);
    let cell = (beside + size - 1u) % size;
    let place = (cell.x + board.lead) % COLUMN_CELLS + GHOSTS;
    let bit = (texel((cell.x + board.lead) / COLUMN_CELLS, cell.y)[place % 4u] >> (place / 4u)) & 1u;
    return select(bit, 0u, survey.dead_edges == 1u && any(cell + 1u != beside));
}

@fragment
fn preview(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let cell = survey.first_block + vec2u(position.xy);
    var total = 0u;
    for (var index = 0u; index < 9u; index++) {
        total += alive(cell + vec2(index % 3u, index / 3u));
    }
    let now = alive(cell + 1u);
    let live_neighbours = total - now;
    let next = (select(survey.birth, survey.survival, now == 1u) >> live_neighbours) & 1u;
    return vec4(f32(now), f32(next), f32(live_neighbours) / 8.0, 1.0);
}
