// Adds up neighbourhoods. engine/gpu/far/sweep.rs says how.
//
// An invocation keeps the totals of 32 cells side by side, and moves them down a strip. Sums may wrap round below
// zero, and may take in stale or made-up ranks, since whatever is added on the way is later taken off again.

// `Part` in engine/gpu/far/plan.rs.
struct Part {
    first_invocation: u32,
    // How far the cells move to the right from row to row.
    slope: i32,
    // In `pairs`, those that give a strip's first totals start here, and are followed by those for each later row.
    first_pair: u32,
    starting_pairs: u32,
    stepping_pairs: u32,
}

// Two offsets from a cell: of a rank to add, and of one to take off.
struct Pair {
    added: vec2i,
    taken: vec2i,
}

@group(2) @binding(0) var<uniform> part: Part;
@group(2) @binding(1) var<storage, read> pairs: array<Pair>;

// The total of the first cell, and how much more each later one has than the one before it.
struct Totals {
    first: u32,
    rises: array<vec4u, 8>,
}

// As many pairs as four bits can count the cells of.
const PAIRS_IN_A_NIBBLE = 7u;

// Of any cell, counted from the tile's corner.
fn rank_at(cell: vec2i) -> Rank {
    let place = u32(clamp(cell.x + i32(tile.range + 32u), 0, i32(32u * tile.rank_words) - 33));
    let index = u32(cell.y + i32(tile.range)) * tile.rank_words + place / 32u;
    let offset = place % 32u;
    let rank = ranks[index];
    let cells = shifted_down(vec4(rank.cells), vec4(ranks[index + 1u].cells), offset).x;
    return Rank(rank.before + countOneBits(rank.cells & ((1u << offset) - 1u)), cells);
}

// Cell 4n + k goes to nibble n of word k.
fn in_nibbles(cells: u32) -> vec4u {
    return (vec4(cells) >> vec4(0u, 1u, 2u, 3u)) & vec4(0x11111111u);
}

fn add_pairs(totals: ptr<function, Totals>, cell: vec2i, first: u32, count: u32) {
    for (var done = 0u; done < count; done += PAIRS_IN_A_NIBBLE) {
        let together = min(count - done, PAIRS_IN_A_NIBBLE);
        var nibbles = vec4(0x11111111u * together);
        for (var index = 0u; index < together; index++) {
            let pair = pairs[first + done + index];
            let added = rank_at(cell + pair.added);
            let taken = rank_at(cell + pair.taken);
            (*totals).first += added.before - taken.before;
            nibbles += in_nibbles(added.cells) - in_nibbles(taken.cells);
        }
        #repeat FOUR FOURS
        (*totals).rises[FOUR] += ((nibbles >> vec4(4u * FOUR)) & vec4(15u)) - together;
    }
}

// The totals of four cells. It leaves `total` at that of the next.
fn running(total: ptr<function, u32>, rises: vec4u) -> vec4u {
    let second = *total + rises.x;
    let third = second + rises.y;
    let four = vec4(*total, second, third, third + rises.z);
    *total = four.w + rises.w;
    return four;
}

// Where the totals of four cells are kept, from an x of -31 on. Those of neighbouring invocations lie side by side.
fn kept_indices(cell: vec2i, four: u32) -> vec4u {
    let places = u32(cell.x + 32) + words_in(four);
    let stride = tile.rank_words;
    return fate_index(0u, tile.rows) + (32u * u32(cell.y) + places % 32u) * stride + places / 32u;
}

fn keep(indices: vec4u, totals: vec4u) {
    work.words[indices.x] = totals.x;
    work.words[indices.y] = totals.y;
    work.words[indices.z] = totals.z;
    work.words[indices.w] = totals.w;
}

fn kept(indices: vec4u) -> vec4u {
    return vec4(work.words[indices.x], work.words[indices.y], work.words[indices.z], work.words[indices.w]);
}

// A bit for each total that lies within the limits.
fn within(totals: array<vec4u, 8>, limits: vec2u) -> u32 {
    var bits = vec4(0u);
    #repeat FOUR FOURS
    bits |= vec4u(totals[FOUR] - limits.x <= vec4(limits.y - limits.x)) << words_in(FOUR);
    return bits.x | bits.y | bits.z | bits.w;
}

fn finish_row(totals: Totals, cell: vec2i, word: u32, is_first: bool, is_last: bool) {
    var total = totals.first;
    var sums: array<vec4u, 8>;
    #repeat FOUR FOURS
    sums[FOUR] = running(&total, totals.rises[FOUR]);
    if !is_last {
        #repeat FOUR FOURS
        keep(kept_indices(cell, FOUR), sums[FOUR]);
        return;
    }
    if !is_first {
        #repeat FOUR FOURS
        sums[FOUR] += kept(kept_indices(cell, FOUR));
    }
    let fires = rank_at(cell).cells;
    let lives = (within(sums, tile.survival) & fires) | (within(sums, tile.birth) & ~fires);
    work.words[fate_index(word, u32(cell.y))] = lives;
}

fn has_a_row_awake(top: u32, end: u32) -> bool {
    for (var row = top; row < end; row += BLOCK_ROWS) {
        if is_awake(tile.top + row) {
            return true;
        }
    }
    return false;
}

fn sweep(invocation: u32, is_first: bool, is_last: bool) {
    let word = invocation % tile.fate_words;
    let top = invocation / tile.fate_words * tile.strip_rows;
    let end = min(top + tile.strip_rows, tile.rows);
    if !has_a_row_awake(top, end) {
        return;
    }
    // Strips that lean to the right start further left, so that they cover the tile in their last row too.
    var cell = vec2(i32(32u * word) - max(part.slope, 0) * i32(tile.strip_rows), i32(top));
    var totals: Totals;
    var first = part.first_pair;
    var count = part.starting_pairs;
    let width = i32(tile_width());
    for (; cell.y < i32(end); cell += vec2(part.slope, 1)) {
        add_pairs(&totals, cell, first, count);
        first = part.first_pair + part.starting_pairs;
        count = part.stepping_pairs;
        if cell.x > -32 && cell.x < width {
            finish_row(totals, cell, word, is_first, is_last);
        }
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    sweep(part.first_invocation + id.x, true, true);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn first_of_two(@builtin(global_invocation_id) id: vec3u) {
    sweep(part.first_invocation + id.x, true, false);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn second_of_two(@builtin(global_invocation_id) id: vec3u) {
    sweep(part.first_invocation + id.x, false, true);
}
