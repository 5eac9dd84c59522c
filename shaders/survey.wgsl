// The first pass of drawing: reads the part of the board's texture that is in view, and gives one texel for each
// block of cells. A block is about a pixel wide, or a single cell when cells are larger than pixels.
//
// `density` gives the brightness to show, the block's age, its afterglow, and its true brightness. The first three
// build on the survey before, so they follow the frames shown, not the generations.
// `preview` gives a cell's state, its next state, its live neighbours / 8, and its state again.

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
    // How far age and afterglow move on from the survey before, and how far the brightness shown follows.
    ageing: f32,
    fading: f32,
    following: f32,
    // From a position in this survey to that in the one before, of which so many blocks are filled.
    earlier_offset: vec2f,
    earlier_blocks: vec2f,
    earlier_scale: f32,
    unused_1: f32,
    unused_2: vec2f,
}

// A block with any life in it is at least this bright, so that a lone glider shows on any board.
const FAINTEST = 0.14;

@group(1) @binding(0) var<uniform> survey: Survey;
@group(1) @binding(1) var earlier: texture_2d<f32>;

@fragment
fn density(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let start = (survey.first_block + vec2u(position.xy)) * survey.block_side;
    let end = min(start + survey.block_side, vec2(board.width, board.height));
    var count = 0u;
    for (var column = (start.x + board.lead) / COLUMN_CELLS; column * COLUMN_CELLS < end.x + board.lead; column++) {
        for (var texel = 0u; texel < TEXELS; texel++) {
            let places = places_between(column, texel, start.x, end.x);
            for (var y = start.y; y < end.y; y++) {
                count += population(load(column, texel, y) & places);
            }
        }
    }
    let share = f32(count) / f32(max((end.x - start.x) * (end.y - start.y), 1u));
    // Small blocks stay in proportion to their cells, so that the brightness holds as zooming merges them.
    let lift = FAINTEST * saturate(1.0 - 2.0 / f32(survey.block_side));
    let now = select(clamp(mix(lift, 1.0, share / survey.brightest), FAINTEST, 1.0), 0.0, count == 0u);

    let then = position.xy * survey.earlier_scale + survey.earlier_offset;
    let remembered = all(then >= vec2(0.0)) && all(then < survey.earlier_blocks);
    let before = select(vec4(now, 0.0, 0.0, now), textureLoad(earlier, vec2i(max(then, vec2(0.0))), 0), remembered);
    // A new zoom changes the brightness too, which is not activity.
    let change = select(0.0, abs(now - before.a), survey.fading > 0.0 && survey.earlier_scale == 1.0);
    // For single cells only deaths glow, which leaves trails. For blocks any change does, which shows as heat.
    let stirred = select(saturate(change * 3.0 - 0.1) * now, change * before.a, survey.block_side == 1u);
    let age = select(before.g + survey.ageing, 0.0, now == 0.0 || change > 0.1);
    // Eight bits would round a small step away, and leave a stain.
    let step = max(abs(now - before.r) * survey.following, 1.0 / 255.0);
    return vec4(before.r + clamp(now - before.r, -step, step), age, max(before.b - survey.fading, stirred), now);
}

// `beside` is the cell's position plus one, so that the row and column before the board's first have numbers.
fn alive(beside: vec2u) -> u32 {
    let size = vec2(board.width, board.height);
    let cell = (beside + size - 1u) % size;
    let place = (cell.x + board.lead) % COLUMN_CELLS + GHOSTS;
    let words = load((cell.x + board.lead) / COLUMN_CELLS, place % WORDS / 4u, cell.y);
    let bit = (words[place % 4u] >> (place / WORDS)) & 1u;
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
    return vec4(f32(now), f32(next), f32(live_neighbours) / 8.0, f32(now));
}
