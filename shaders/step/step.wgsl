// Steps the board GENERATIONS times in one pass.
//
// An invocation streams down a strip of one column. The rows pass through a stage for each generation, and each
// stage holds back two rows in registers, so only the last generation is stored. Ghost cells from the columns
// beside it, and extra rows above and below, make up for having no other input.
//
// It is joined with states.wgsl, ghosts.wgsl, wake.wgsl, one file in circuits/, and counts.wgsl or places.wgsl.
// engine/gpu/kernel.rs supplies the constants GENERATIONS, PAIRS, STAGED_SHEETS, WORKGROUP_SIZE, DEAD_EDGES,
// SEAM_PHASE, MOST_PARTS, FIRST_PHASE, which is 1 if the pass starts with a rule's table for odd generations, and
// WATCHED, which says whether the pass notes what its changes wake, so that the other strips can sleep.
//
// `#repeat NAME COUNT` writes the next line COUNT times, with NAME counting from 0, and may itself be repeated. A loop
// would put the stages in memory under any compiler that did not unroll it.

// `Part` in engine/gpu/parts.rs.
struct Part {
    first_invocation: u32,
    // The strips in each column.
    bands: u32,
    // Whether the strips are those in `awake`, or all of them.
    listed: u32,
    // Only for waking. Values that are also used before the loop would stay in registers all through it, and spill.
    columns: u32,
    strips: u32,
}

@group(1) @binding(0) var<uniform> part: Part;

alias Row = array<Cells, TEXELS>;

struct Rows {
    upper: Row,
    lower: Row,
}

// The last two rows that entered each stage. The ages in the upper are never read, and so take no registers.
alias Stages = array<Rows, GENERATIONS>;

// The cells west of those in a texel's first word, from the window's other texel, or from the same if it has only one.
// From a window's last word, the next cell is in the first word, a bit further up.
fn word_before(texel: u32, other: vec4u) -> u32 {
    return other.w << u32(texel == 0u);
}

fn word_after(texel: u32, other: vec4u) -> u32 {
    return other.x >> u32(texel == TEXELS - 1u);
}

// The sums for a pair of rows both start with the pair itself, so the compiler adds that once.
fn upper_triple(above: vec4u, upper: vec4u, lower: vec4u) -> Triple {
    return Triple(above, upper, lower, sum_of(upper, lower, above));
}

fn lower_triple(upper: vec4u, lower: vec4u, below: vec4u) -> Triple {
    return Triple(upper, lower, below, sum_of(upper, lower, below));
}

fn next_row(stage: u32, row: Row, triples: array<Triple, TEXELS>) -> Row {
    let is_odd = (FIRST_PHASE + stage) % 2u == 1u;
    var next: Row;
    #repeat TEXEL TEXELS
    next[TEXEL] = aged(row[TEXEL], living(is_odd, TEXEL, triples[TEXEL], triples[TEXELS - 1u - TEXEL]));
    return next;
}

// Nothing fires beyond a dead edge. A y above the board has wrapped round to a huge number.
fn within_edges(row: Row, on_board: Window, y: u32) -> Row {
    var kept = row;
    if DEAD_EDGES {
        #repeat TEXEL TEXELS
        kept[TEXEL].sheets[0] = firing(row[TEXEL]) & on_board[TEXEL] & vec4(select(0u, ALL.x, y < board.height));
    }
    return kept;
}

// Takes rows y and y + 1, and gives rows y - 1 and y of the next generation.
fn advance(stages: ptr<function, Stages>, stage: u32, entering: Rows, y: u32, on_board: Window) -> Rows {
    let held = (*stages)[stage];
    let rows = Rows(within_edges(entering.upper, on_board, y), within_edges(entering.lower, on_board, y + 1u));
    (*stages)[stage] = rows;

    var uppers: array<Triple, TEXELS>;
    var lowers: array<Triple, TEXELS>;
    #repeat TEXEL TEXELS
    uppers[TEXEL] = upper_triple(firing(held.upper[TEXEL]), firing(held.lower[TEXEL]), firing(rows.upper[TEXEL]));
    #repeat TEXEL TEXELS
    lowers[TEXEL] = lower_triple(firing(held.lower[TEXEL]), firing(rows.upper[TEXEL]), firing(rows.lower[TEXEL]));
    return Rows(next_row(stage, held.lower, uppers), next_row(stage, rows.upper, lowers));
}

// What is fixed for one invocation.
struct Strip {
    column: u32,
    // The index of the first strip at this height.
    band_start: u32,
    left: Side,
    right: Side,
    top: u32,
    height: u32,
    on_board: Window,
    own: Window,
}

// A pass of one generation stages only the firing cells, and ages the rest here. Many sheets then fit in the registers.
fn for_storing(cells: Cells, column: u32, texel: u32, y: u32) -> Cells {
    if STAGED_SHEETS == SHEETS {
        return with_dying_toggled(cells);
    }
    return with_dying_toggled(aged(with_dying_toggled(load_cells(column, texel, y)), firing(cells)));
}

// Stores the strip's row number `row`, if it has one.
fn store(strip: Strip, row: u32, cells: Row) {
    if row >= strip.height {
        return;
    }
    let y = strip.top + row;
    var kept: Row;
    #repeat TEXEL TEXELS
    kept[TEXEL] = for_storing(cells[TEXEL], strip.column, TEXEL, y);
    #repeat TEXEL TEXELS
    #repeat SHEET SHEETS
    kept[TEXEL].sheets[SHEET] &= strip.own[TEXEL];
    #repeat TEXEL TEXELS
    #repeat SHEET SHEETS
    store_texel(sheet_column(strip.column, SHEET), TEXEL, y, kept[TEXEL].sheets[SHEET]);
    if WATCHED {
        note_changes(strip, row, kept);
    }
}

// Reads two rows, passes them through every stage, and stores the two that come out.
fn step_pair(strip: Strip, stages: ptr<function, Stages>, source_y: ptr<function, u32>, entered: u32) {
    let lower_y = following(*source_y, board.height);
    var rows = Rows(row_with_ghosts(strip, *source_y), row_with_ghosts(strip, lower_y));
    *source_y = following(lower_y, board.height);

    let y = strip.top + entered - GENERATIONS;
    #repeat STAGE GENERATIONS
    rows = advance(stages, STAGE, rows, y - STAGE, strip.on_board);

    // The first rows out were made from stages that had not filled yet. Their numbers wrap round to huge ones.
    let finished = entered - 2u * GENERATIONS;
    store(strip, finished, rows.upper);
    store(strip, finished + 1u, rows.lower);
}

// Strips differ in height by one row at most.
fn first_row(band: u32) -> u32 {
    return band * (board.height / part.bands) + min(band, board.height % part.bands);
}

fn strip_at(index: u32) -> Strip {
    let column = index % board.columns;
    let band = index / board.columns;
    var strip: Strip;
    strip.column = column;
    strip.band_start = index - column;
    strip.left = side(preceding(column, board.columns), column == 0u);
    strip.right = side(following(column, board.columns), column == board.columns - 1u);
    strip.top = first_row(band);
    strip.height = first_row(band + 1u) - strip.top;
    #repeat TEXEL TEXELS
    strip.on_board[TEXEL] = places_between(column, TEXEL, 0u, board.width);
    #repeat TEXEL TEXELS
    strip.own[TEXEL] = own_places(column, TEXEL);
    return strip;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    var index = part.first_invocation + id.x;
    let listed = WATCHED && part.listed != 0u;
    if index >= select(part.bands * board.columns, awake.count, listed) {
        return;
    }
    if listed {
        index = awake.strips[index];
    }
    let strip = strip_at(index);
    var stages: Stages;
    // GENERATIONS rows above the strip, wrapped round. Adding whole heights keeps it from going below zero.
    var source_y = (strip.top + (board.height - 1u) * GENERATIONS) % board.height;
    // Two pairs of rows a round let the stages' registers take turns, which saves copying between them.
    for (var entered = 0u; entered < strip.height + 2u * GENERATIONS; entered += 2u * PAIRS) {
        #repeat PAIR PAIRS
        step_pair(strip, &stages, &source_y, entered + 2u * PAIR);
    }
    if WATCHED && changed_rows != 0u {
        wake_around(strip);
    }
}
