// Part of the step shader: reads a row of a column, with its margins filled from the columns on either side.

// The column that supplies one margin's ghosts.
struct Side {
    column: u32,
    // Across the seam, where the board wraps, the distance depends on the width, which may also change
    // the word that a cell falls in.
    at_seam: bool,
    // The distance between the two windows, in bits of a word.
    shift: u32,
}

// Dead edges have no seam: what comes round lands off the board, and is masked away.
fn side(column: u32, at_edge: bool) -> Side {
    let at_seam = at_edge && !DEAD_EDGES;
    let seam = board.width - (board.columns - 1u) * COLUMN_CELLS;
    return Side(column, at_seam, select(COLUMN_CELLS, seam, at_seam) / WORDS);
}

fn stored_row(column: u32, y: u32) -> Row {
    var row: Row;
    #repeat TEXEL TEXELS
    row[TEXEL] = with_dying_toggled(load_cells(column, TEXEL, y));
    return row;
}

fn sheet_of(row: Row, sheet: u32) -> Window {
    var window: Window;
    #repeat TEXEL TEXELS
    window[TEXEL] = row[TEXEL].sheets[sheet];
    return window;
}

// Four of a window's words, counting round from its end to its start.
fn picked(window: Window, words: vec4u) -> vec4u {
    let texels = words / 4u % TEXELS;
    let within = words % 4u;
    return vec4(
        window[texels.x][within.x],
        window[texels.y][within.y],
        window[texels.z][within.z],
        window[texels.w][within.w],
    );
}

fn ghosts(strip: Strip, row_before: Row, row_after: Row, texel: u32, sheet: u32) -> vec4u {
    let before = sheet_of(row_before, sheet);
    let after = sheet_of(row_after, sheet);
    let words = words_in(texel);
    let from_left = select(before[texel], picked(before, words + SEAM_PHASE), strip.left.at_seam);
    let from_right = select(after[texel], picked(after, words + WORDS - SEAM_PHASE), strip.right.at_seam);
    // A word that was counted round moves one bit further.
    let left_extra = select(vec4(0u), vec4u(words + SEAM_PHASE >= vec4(WORDS)), strip.left.at_seam);
    let right_extra = select(vec4(0u), vec4u(words < vec4(SEAM_PHASE)), strip.right.at_seam);
    return (from_left >> (strip.left.shift + left_extra)) | (from_right << (strip.right.shift + right_extra));
}

fn row_with_ghosts(strip: Strip, y: u32) -> Row {
    let before = stored_row(strip.left.column, y);
    let after = stored_row(strip.right.column, y);
    let own = stored_row(strip.column, y);
    var row: Row;
    #repeat TEXEL TEXELS
    #repeat SHEET STAGED_SHEETS
    row[TEXEL].sheets[SHEET] = own[TEXEL].sheets[SHEET] | ghosts(strip, before, after, TEXEL, SHEET);
    return row;
}
