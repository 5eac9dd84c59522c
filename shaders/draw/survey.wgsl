// The first pass of drawing: gives one texel for each block of cells in view. A block is about a pixel wide, or a
// single cell when cells are larger than pixels. One of the `from_` files supplies `sheets` and `set_cells`.
//
// `density` gives the brightness to show, the block's age, its afterglow, and its true brightness. The first three
// build on the survey before, so they follow the frames shown, not the generations.
//
// Under a rule with dying states it gives the brightness to show, two zeros, and the block's decay times that
// brightness, which can be blended like a colour. Decay is the mean state of the live cells, less one, and scaled.
//
// Some old OpenGL drivers give a shader only one texture. For those, `count` and `density_of_count` do the work of
// `density` in two passes.

// `Layout` in render/upload.rs: what a picture holds, in its own blocks, and where that lies among its words.
struct Layout {
    corner: vec2u,
    size: vec2u,
    block_side: u32,
    row_words: u32,
    sheets: u32,
    sheet_words: u32,
    next_start: u32,
    neighbours_start: u32,
    texture_side_log2: u32,
}

// `SurveyUniform` in render/survey.rs.
struct Survey {
    held: Layout,
    @align(16) board: vec2u,
    first_block: vec2u,
    block_side: u32,
    // The share of live cells at which a block is fully bright.
    brightest: f32,
    // How far age and afterglow move on from the survey before, and how far the brightness shown follows.
    ageing: f32,
    fading: f32,
    following: f32,
    // From a position in this survey to that in the one before, of which so many blocks are filled.
    earlier_scale: f32,
    earlier_offset: vec2f,
    earlier_blocks: vec2f,
    // The row of `earlier` from which `count` has written.
    counts_top: u32,
    // The decay of a cell in state 2, in 255ths. It is 0 if the rule has two states.
    decay_per_state: u32,
}

// A block with any life in it is at least this bright, so that a lone glider shows on any board.
const FAINTEST = 0.14;

@group(1) @binding(0) var<uniform> survey: Survey;
@group(1) @binding(1) var earlier: texture_2d<f32>;

struct Block {
    start: vec2u,
    end: vec2u,
}

fn block_at(texel: vec2u) -> Block {
    let start = (survey.first_block + texel) * survey.block_side;
    return Block(start, min(start + survey.block_side, survey.board));
}

// A tally has the block's live cells in its low bits, and above them their decay in eighths of a 255th.
const LIVE_BITS = 21u;
const DECAY_PARTS = 8.0;

fn tally_of(block: Block) -> u32 {
    var live = 0u;
    // Each sheet after the first holds one bit of a cell's state less one.
    var beyond_first = 0u;
    for (var sheet = 0u; sheet < sheets(); sheet++) {
        let total = set_cells(block, sheet);
        live += select(0u, total, sheet == 0u);
        beyond_first += total * ((1u << sheet) >> 1u);
        if live == 0u {
            break;
        }
    }
    let decay = min(f32(beyond_first) / f32(max(live, 1u)) * f32(survey.decay_per_state), 255.0);
    return live | (u32(decay * DECAY_PARTS + 0.5) << LIVE_BITS);
}

// Eight bits would round a small step away, and leave a stain.
fn followed(before: f32, now: f32) -> f32 {
    let step = max(abs(now - before) * survey.following, 1.0 / 255.0);
    return before + clamp(now - before, -step, step);
}

fn surveyed(position: vec2f, tally: u32) -> vec4f {
    let live = tally & ((1u << LIVE_BITS) - 1u);
    let block = block_at(vec2u(position));
    let size = block.end - block.start;
    let share = f32(live) / f32(max(size.x * size.y, 1u));
    // Small blocks stay in proportion to their cells, so that the brightness holds as zooming merges them.
    let lift = FAINTEST * saturate(1.0 - 2.0 / f32(survey.block_side));
    let now = select(clamp(mix(lift, 1.0, share / survey.brightest), FAINTEST, 1.0), 0.0, live == 0u);
    let has_dying_states = survey.decay_per_state > 0u;
    let decay = now * f32(tally >> LIVE_BITS) / (DECAY_PARTS * 255.0);
    let fresh = vec4(now, 0.0, 0.0, select(now, decay, has_dying_states));

    let then = position * survey.earlier_scale + survey.earlier_offset;
    let remembered = all(then >= vec2(0.0)) && all(then < survey.earlier_blocks);
    let before = select(fresh, textureLoad(earlier, vec2i(max(then, vec2(0.0))), 0), remembered);
    if has_dying_states {
        return vec4(followed(before.r, now), 0.0, 0.0, followed(before.a, decay));
    }
    // A new zoom changes the brightness too, which is not activity.
    let change = select(0.0, abs(now - before.a), survey.fading > 0.0 && survey.earlier_scale == 1.0);
    // For single cells only deaths glow, which leaves trails. For blocks any change does, which shows as heat.
    let stirred = select(saturate(change * 3.0 - 0.1) * now, change * before.a, survey.block_side == 1u);
    let age = select(before.g + survey.ageing, 0.0, now == 0.0 || change > 0.1);
    return vec4(followed(before.r, now), age, max(before.b - survey.fading, stirred), now);
}

@fragment
fn density(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return surveyed(position.xy, tally_of(block_at(vec2u(position.xy))));
}

// A tally is kept a byte to a channel.
const CHANNEL_SHIFTS = vec4(0u, 8u, 16u, 24u);

@fragment
fn count(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let tally = tally_of(block_at(vec2u(position.xy) - vec2(0u, survey.counts_top)));
    return vec4f((vec4(tally) >> CHANNEL_SHIFTS) & vec4(0xFFu)) / 255.0;
}

@fragment
fn density_of_count(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let channels = textureLoad(earlier, vec2u(position.xy) + vec2(0u, survey.counts_top), 0);
    let bytes = vec4u(round(channels * 255.0)) << CHANNEL_SHIFTS;
    return surveyed(position.xy, bytes.x | bytes.y | bytes.z | bytes.w);
}
