// The first pass of drawing: reads the part of the board's texture that is in view, and gives one texel for each
// block of cells. A block is about a pixel wide, or a single cell when cells are larger than pixels.
//
// `density` gives the brightness to show, the block's age, its afterglow, and its true brightness. The first three
// build on the survey before, so they follow the frames shown, not the generations.
// `preview` gives a cell's state, its next state, its live neighbours / 8, and its state again.
//
// Some old OpenGL drivers give a shader only one uniform and one texture. So `board` and `survey` are the same
// buffer, and for those drivers `count` and `density_of_count` do the work of `density` in two passes.

// `Dimensions` in gpu/texture.rs, and then `Survey` in render/frame.rs.
struct Survey {
    dimensions: Dimensions,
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
    // The row of `earlier` from which `count` has written.
    counts_top: u32,
    unused: vec2f,
}

// A block with any life in it is at least this bright, so that a lone glider shows on any board.
const FAINTEST = 0.14;

@group(1) @binding(0) var<uniform> survey: Survey;
@group(1) @binding(1) var earlier: texture_2d<f32>;

// Adds up ever wider fields of bits, because `countOneBits` needs OpenGL 4.
fn population(words: vec4u) -> u32 {
    let in_twos = words - ((words >> vec4(1u)) & vec4(0x55555555u));
    let in_fours = (in_twos & vec4(0x33333333u)) + ((in_twos >> vec4(2u)) & vec4(0x33333333u));
    let of_two_words = in_fours.xy + in_fours.zw;
    let in_bytes = (of_two_words & vec2(0x0F0F0F0Fu)) + ((of_two_words >> vec2(4u)) & vec2(0x0F0F0F0Fu));
    return ((in_bytes.x + in_bytes.y) * 0x01010101u) >> 24u;
}

struct Block {
    start: vec2u,
    end: vec2u,
}

fn block_at(texel: vec2u) -> Block {
    let start = (survey.first_block + texel) * survey.block_side;
    return Block(start, min(start + survey.block_side, vec2(board.width, board.height)));
}

fn live_cells(block: Block) -> u32 {
    let start = block.start;
    let end = block.end;
    var live = 0u;
    for (var column = (start.x + board.lead) / COLUMN_CELLS; column * COLUMN_CELLS < end.x + board.lead; column++) {
        for (var texel = 0u; texel < TEXELS; texel++) {
            let places = places_between(column, texel, start.x, end.x);
            for (var y = start.y; y < end.y; y++) {
                live += population(load(column, texel, y) & places);
            }
        }
    }
    return live;
}

fn surveyed(position: vec2f, live: u32) -> vec4f {
    let block = block_at(vec2u(position));
    let size = block.end - block.start;
    let share = f32(live) / f32(max(size.x * size.y, 1u));
    // Small blocks stay in proportion to their cells, so that the brightness holds as zooming merges them.
    let lift = FAINTEST * saturate(1.0 - 2.0 / f32(survey.block_side));
    let now = select(clamp(mix(lift, 1.0, share / survey.brightest), FAINTEST, 1.0), 0.0, live == 0u);

    let then = position * survey.earlier_scale + survey.earlier_offset;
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

@fragment
fn density(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return surveyed(position.xy, live_cells(block_at(vec2u(position.xy))));
}

// A count is kept a byte to a channel.
const CHANNEL_SHIFTS = vec4(0u, 8u, 16u, 24u);

@fragment
fn count(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let live = live_cells(block_at(vec2u(position.xy) - vec2(0u, survey.counts_top)));
    return vec4f((vec4(live) >> CHANNEL_SHIFTS) & vec4(0xFFu)) / 255.0;
}

@fragment
fn density_of_count(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let channels = textureLoad(earlier, vec2u(position.xy) + vec2(0u, survey.counts_top), 0);
    let bytes = vec4u(round(channels * 255.0)) << CHANNEL_SHIFTS;
    return surveyed(position.xy, bytes.x | bytes.y | bytes.z | bytes.w);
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
