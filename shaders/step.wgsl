// Steps the board GENERATIONS times in one pass.
//
// An invocation streams down a strip of one column, four rows at a time. The rows pass through a stage for each
// generation, and each stage holds back two rows in registers, so only the last generation is stored. Ghost
// cells from the columns beside it, and extra rows above and below, make up for having no other input.
//
// gpu/kernel.rs supplies the constants GENERATIONS, WORKGROUP_SIZE, DEAD_EDGES, BIRTH, SURVIVAL and SEAM_PHASE,
// and repeats the lines marked "each STAGE".

// `Part` in gpu/engine.rs.
struct Part {
    first_invocation: u32,
    strips: u32,
    // Set when `changed_before` is out of date.
    wake_all: u32,
    // Every bit set. Inverting by XOR with a value that the compiler cannot see folds into a three-way XOR.
    ones: u32,
}

@group(1) @binding(0) var<uniform> part: Part;
@group(1) @binding(1) var next_cells: texture_storage_2d_array<rgba32uint, write>;
// For each invocation, whether the last pass changed its cells, and whether this one does.
@group(1) @binding(2) var<storage, read> changed_before: array<u32>;
@group(1) @binding(3) var<storage, read_write> changed_now: array<u32>;

// For each cell, how many of it and its two neighbours in the row are alive.
struct Sum {
    ones: vec4u,
    twos: vec4u,
}

// The total of two rows' sums.
struct PairSum {
    ones: vec4u,
    twos: vec4u,
    fours: vec4u,
}

struct Rows {
    upper: vec4u,
    lower: vec4u,
}

// What a stage remembers of the last two rows that entered it.
struct Stage {
    above: Sum,
    middle: Sum,
    middle_cells: vec4u,
}

// Words 0 and 1 share the half sum of both, and so do words 2 and 3.
fn sum_across(row: vec4u) -> Sum {
    let differ = (row.xz ^ row.yw).xxyy;
    let both = (row.xz & row.yw).xxyy;
    let third = vec4(row.w << 1u, row.z, row.y, row.x >> 1u);
    return Sum(differ ^ third, (differ & third) | both);
}

fn add(a: Sum, b: Sum) -> PairSum {
    let carry = a.ones & b.ones;
    let differ = a.twos ^ b.twos;
    return PairSum(a.ones ^ b.ones, differ ^ carry, (differ & carry) | (a.twos & b.twos));
}

// Life: the nine cells total 3, or 4 with the middle one alive. Rounding the total up to an even number makes
// both cases one test.
fn conway(pair: PairSum, third: Sum, alive: vec4u) -> vec4u {
    let rounded = pair.ones | third.ones;
    let twos_cancel = rounded ^ third.twos ^ (pair.twos ^ vec4(part.ones));
    let one_four = (rounded | third.twos) ^ pair.fours;
    return twos_cancel & one_four & ((pair.ones ^ third.ones) | alive);
}

fn choose(condition: vec4u, if_clear: vec4u, if_set: vec4u) -> vec4u {
    return (if_clear & ~condition) | (if_set & condition);
}

// The next state of cells whose nine total `total`. It is a constant, or a copy of `alive` or its inverse.
fn fate(total: u32, alive: vec4u) -> vec4u {
    return choose(alive, ALL * (BIRTH >> total & 1u), ALL * (SURVIVAL << 1u >> total & 1u));
}

// A tree of choices, which the shader compiler prunes to a circuit for the one rule.
fn any_rule(pair: PairSum, third: Sum, alive: vec4u) -> vec4u {
    let ones = pair.ones ^ third.ones;
    let upper = add(Sum(pair.ones, pair.twos), third);
    let twos = upper.twos;
    let fours = upper.fours ^ pair.fours;
    let eights = upper.fours & pair.fours;
    let from_0 = choose(ones, fate(0u, alive), fate(1u, alive));
    let from_2 = choose(ones, fate(2u, alive), fate(3u, alive));
    let from_4 = choose(ones, fate(4u, alive), fate(5u, alive));
    let from_6 = choose(ones, fate(6u, alive), fate(7u, alive));
    let from_8 = choose(ones, fate(8u, alive), fate(9u, alive));
    return choose(eights, choose(fours, choose(twos, from_0, from_2), choose(twos, from_4, from_6)), from_8);
}

fn next_row(pair: PairSum, third: Sum, alive: vec4u) -> vec4u {
    if BIRTH == 0x8u && SURVIVAL == 0xCu {
        return conway(pair, third, alive);
    }
    return any_rule(pair, third, alive);
}

// Takes rows y and y + 1, and gives rows y - 1 and y of the next generation. A y above the board has wrapped
// round to a huge number.
fn advance(stage: ptr<function, Stage>, entering: Rows, y: u32, on_board: vec4u) -> Rows {
    var rows = entering;
    if DEAD_EDGES {
        rows.upper &= select(vec4(0u), on_board, y < board.height);
        rows.lower &= select(vec4(0u), on_board, y + 1u < board.height);
    }
    let held = *stage;
    let upper = sum_across(rows.upper);
    let lower = sum_across(rows.lower);
    *stage = Stage(upper, lower, rows.lower);
    let pair = add(held.middle, upper);
    return Rows(next_row(pair, held.above, held.middle_cells), next_row(pair, lower, rows.upper));
}

fn advance_twice(stage: ptr<function, Stage>, first: ptr<function, Rows>, second: ptr<function, Rows>, y: u32, on_board: vec4u) {
    *first = advance(stage, *first, y, on_board);
    *second = advance(stage, *second, y + 2u, on_board);
}

// The column that supplies one margin's ghosts, and how to move its cells there.
struct Side {
    column: u32,
    // Across the seam, where the board wraps, the distance depends on the width, which may also change
    // the word that a cell falls in.
    at_seam: bool,
    shifts: vec4u,
}

// Dead edges have no seam: what comes round lands off the board, and is masked away.
fn side(column: u32, at_edge: bool, word_offsets: vec4u) -> Side {
    let at_seam = at_edge && !DEAD_EDGES;
    let seam = board.width - (board.columns - 1u) * COLUMN_CELLS;
    return Side(column, at_seam, (select(COLUMN_CELLS, seam, at_seam) + word_offsets) / 4u);
}

fn turned(words: vec4u, by: u32) -> vec4u {
    return vec4(words[by % 4u], words[(by + 1u) % 4u], words[(by + 2u) % 4u], words[(by + 3u) % 4u]);
}

fn window(column: u32, left: Side, right: Side, y: u32) -> vec4u {
    let before = texel(left.column, y);
    let after = texel(right.column, y);
    return texel(column, y)
        | (select(before, turned(before, SEAM_PHASE), left.at_seam) >> left.shifts)
        | (select(after, turned(after, 4u - SEAM_PHASE), right.at_seam) << right.shifts);
}

fn following(index: u32, count: u32) -> u32 {
    return select(index + 1u, 0u, index + 1u == count);
}

fn preceding(index: u32, count: u32) -> u32 {
    return select(index, count, index == 0u) - 1u;
}

fn changed_across(strip: u32, columns: vec3u) -> u32 {
    let indices = strip * board.columns + columns;
    return changed_before[indices.x] | changed_before[indices.y] | changed_before[indices.z];
}

fn next_windows(column: u32, left: Side, right: Side, y: ptr<function, u32>) -> Rows {
    let lower_y = following(*y, board.height);
    let rows = Rows(window(column, left, right, *y), window(column, left, right, lower_y));
    *y = following(lower_y, board.height);
    return rows;
}

// Stores a row if it is within the strip, and returns the cells that differ from the source's.
fn store(column: u32, top: u32, index: u32, height: u32, row: vec4u) -> u32 {
    if index >= height {
        return 0u;
    }
    let y = top + index;
    textureStore(next_cells, vec2(column, y % LAYER_ROWS), y / LAYER_ROWS, row);
    let changes = row ^ texel(column, y);
    return changes.x | changes.y | changes.z | changes.w;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let index = part.first_invocation + id.x;
    let column = index % board.columns;
    let strip = index / board.columns;
    if strip >= part.strips {
        return;
    }
    let left = side(preceding(column, board.columns), column == 0u, vec4(0u, 1u, 2u, 3u));
    let right = side(following(column, board.columns), column == board.columns - 1u, vec4(3u, 2u, 1u, 0u));

    // If the last pass changed nothing here or nearby, this one will not either, and the target already
    // holds these cells.
    let nearby = vec3(left.column, column, right.column);
    let stirred = part.wake_all
        | changed_across(preceding(strip, part.strips), nearby)
        | changed_across(strip, nearby)
        | changed_across(following(strip, part.strips), nearby);
    let top = first_row(strip);
    let height = first_row(strip + 1u) - top;
    let rows_entering = select(height + 2u * GENERATIONS, 0u, stirred == 0u);

    let on_board = places_between(column, 0u, board.width);
    let own = on_board & places_below(i32(GHOSTS + COLUMN_CELLS)) & ~places_below(i32(GHOSTS));
    var stage_STAGE: Stage; // each STAGE
    var changes = 0u;
    var source_y = (top + (board.height - 1u) * GENERATIONS) % board.height;
    // Two pairs of rows a round let the stages' registers take turns, which saves copying between them.
    for (var entered = 0u; entered < rows_entering; entered += 4u) {
        var first = next_windows(column, left, right, &source_y);
        var second = next_windows(column, left, right, &source_y);

        let y = top + entered - GENERATIONS;
        advance_twice(&stage_STAGE, &first, &second, y - STAGE, on_board); // each STAGE

        // The first rows out were made from stages that had not filled yet. Their numbers wrap round to huge ones.
        let finished = entered - 2u * GENERATIONS;
        changes |= store(column, top, finished, height, first.upper & own)
            | store(column, top, finished + 1u, height, first.lower & own)
            | store(column, top, finished + 2u, height, second.upper & own)
            | store(column, top, finished + 3u, height, second.lower & own);
    }
    changed_now[index] = changes;
}

// Strips differ in height by one row at most.
fn first_row(strip: u32) -> u32 {
    return strip * (board.height / part.strips) + min(strip, board.height % part.strips);
}
