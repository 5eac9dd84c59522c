// Steps the board GENERATIONS times in one pass.
//
// An invocation streams down a strip of one column. The rows pass through a stage for each generation, and each
// stage holds back two rows in registers, so only the last generation is stored. Ghost cells from the columns
// beside it, and extra rows above and below, make up for having no other input.
//
// It is joined with rule.wgsl, ghosts.wgsl and wake.wgsl.
// engine/gpu/kernel.rs supplies the constants GENERATIONS, PAIRS, WORKGROUP_SIZE, DEAD_EDGES, SEAM_PHASE, MOST_PARTS
// and WATCHED, which says whether the pass notes what its changes wake, so that the other strips can sleep.
//
// `#repeat NAME COUNT` writes the next line COUNT times, with NAME counting from 0. A loop would put the stages in
// memory under any compiler that did not unroll it.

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
@group(1) @binding(1) var next_cells: texture_storage_2d_array<rgba32uint, write>;

struct Rows {
    upper: Window,
    lower: Window,
}

// The last two rows that entered each stage.
alias Stages = array<Rows, GENERATIONS>;

// The next generation of a row, from the sums down its three rows.
fn next_row(sums: array<Sum, TEXELS>, alive: Window) -> Window {
    var next: Window;
    #repeat TEXEL TEXELS
    next[TEXEL] = next_words(TEXEL, sums[TEXEL], sums[TEXELS - 1u - TEXEL], alive[TEXEL]);
    return next;
}

// At any one bit, words 0 to 3 hold four cells side by side (see shared/cells.wgsl).
// Words 0 and 1 share the total of both, and so do words 2 and 3. Each then adds the word on its other side, which
// for words 0 and 3 is in the window's other texel, if it has two.
fn next_words(texel: u32, own: Sum, other: Sum, alive: vec4u) -> vec4u {
    // From a window's last word, the next cell is in the first word, a bit further up.
    let up = u32(texel == 0u);
    let down = u32(texel == TEXELS - 1u);
    let third = Sum(
        vec4(other.ones.w << up, own.ones.zy, other.ones.x >> down),
        vec4(other.twos.w << up, own.twos.zy, other.twos.x >> down),
    );
    return next_state(Sum(own.ones.xxzz, own.twos.xxzz), Sum(own.ones.yyww, own.twos.yyww), third, alive);
}

// A y above the board has wrapped round to a huge number.
fn within_edges(words: vec4u, on_board: vec4u, y: u32) -> vec4u {
    return select(words, words & on_board & vec4(select(0u, ALL.x, y < board.height)), DEAD_EDGES);
}

// Takes rows y and y + 1, and gives rows y - 1 and y of the next generation.
fn advance(stages: ptr<function, Stages>, stage: u32, entering: Rows, y: u32, on_board: Window) -> Rows {
    let held = (*stages)[stage];
    var rows: Rows;
    #repeat TEXEL TEXELS
    rows.upper[TEXEL] = within_edges(entering.upper[TEXEL], on_board[TEXEL], y);
    #repeat TEXEL TEXELS
    rows.lower[TEXEL] = within_edges(entering.lower[TEXEL], on_board[TEXEL], y + 1u);
    (*stages)[stage] = rows;

    // Both sums start with the two middle rows, so the compiler adds those once.
    var upper_sums: array<Sum, TEXELS>;
    var lower_sums: array<Sum, TEXELS>;
    #repeat TEXEL TEXELS
    upper_sums[TEXEL] = sum_of(held.lower[TEXEL], rows.upper[TEXEL], held.upper[TEXEL]);
    #repeat TEXEL TEXELS
    lower_sums[TEXEL] = sum_of(held.lower[TEXEL], rows.upper[TEXEL], rows.lower[TEXEL]);
    return Rows(next_row(upper_sums, held.lower), next_row(lower_sums, rows.upper));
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

// Stores the strip's row number `row`, if it has one.
fn store(strip: Strip, row: u32, window: Window) {
    if row >= strip.height {
        return;
    }
    let y = strip.top + row;
    var kept: Window;
    #repeat TEXEL TEXELS
    kept[TEXEL] = window[TEXEL] & strip.own[TEXEL];
    #repeat TEXEL TEXELS
    textureStore(next_cells, vec2(strip.column * TEXELS + TEXEL, y % LAYER_ROWS), y / LAYER_ROWS, kept[TEXEL]);
    if WATCHED {
        note_changes(strip, row, kept);
    }
}

// Reads two rows, passes them through every stage, and stores the two that come out.
fn step_pair(strip: Strip, stages: ptr<function, Stages>, source_y: ptr<function, u32>, entered: u32) {
    let lower_y = following(*source_y, board.height);
    var rows = Rows(window_with_ghosts(strip, *source_y), window_with_ghosts(strip, lower_y));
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
