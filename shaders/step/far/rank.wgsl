// Fills `ranks`. A workgroup takes a row, and each of its lanes a few words of that.

var<workgroup> lane_totals: array<u32, WORKGROUP_SIZE>;

// The position may lie any number of sides off the board, but not more than 2,048 cells before it.
fn wrapped(position: i32, side: u32) -> u32 {
    return u32(position + i32(2048u * side)) % side;
}

fn is_beyond_an_edge(position: i32, side: u32) -> bool {
    return tile.has_dead_edges != 0u && (position < 0 || position >= i32(side));
}

// Up to 32 firing cells from x on, as far as their column goes.
fn firing_in_column(column: u32, x: u32, y: u32) -> u32 {
    let place = u32(i32(x) - window_x(column));
    var cells = 0u;
    #repeat TEXEL TEXELS
    cells |= gathered(firing(with_dying_toggled(load_cells(column, TEXEL, y))), TEXEL, place);
    return cells;
}

// The 32 from `start` on. On a narrow board they may go round several times.
fn firing_from(start: i32, y: u32) -> u32 {
    var cells = 0u;
    var filled = 0u;
    while filled < 32u {
        let x = wrapped(start + i32(filled), board.width);
        let column = (x + board.lead) / COLUMN_CELLS;
        let count = min(32u - filled, first_x(column + 1u) - x);
        if !is_beyond_an_edge(start + i32(filled), board.width) {
            cells |= (firing_in_column(column, x, y) & (ALL.x >> (32u - count))) << filled;
        }
        filled += count;
    }
    return cells;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn rank(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
    let unwrapped_y = i32(tile.top + workgroup.x) - i32(tile.range);
    let y = wrapped(unwrapped_y, board.height);
    let is_empty = is_beyond_an_edge(unwrapped_y, board.height);
    let left = i32(tile_left()) - i32(tile.range + 32u);
    let row_start = workgroup.x * tile.rank_words;
    // A row that nothing needs has no words. Every lane must get to the barrier, so none may return.
    let words = select(0u, tile.rank_words, is_empty || is_near_awake(y));
    let share = (words + WORKGROUP_SIZE - 1u) / WORKGROUP_SIZE;
    let first = lane * share;
    let end = min(first + share, words);

    var count = 0u;
    for (var word = first; word < end; word++) {
        var cells = 0u;
        if !is_empty {
            cells = firing_from(left + i32(32u * word), y);
        }
        ranks[row_start + word].cells = cells;
        count += countOneBits(cells);
    }
    lane_totals[lane] = count;
    workgroupBarrier();

    var before = 0u;
    for (var earlier = 0u; earlier < lane && first < end; earlier++) {
        before += lane_totals[earlier];
    }
    for (var word = first; word < end; word++) {
        ranks[row_start + word].before = before;
        before += countOneBits(ranks[row_start + word].cells);
    }
}
