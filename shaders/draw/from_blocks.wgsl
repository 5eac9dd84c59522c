// Counts a block's cells in a picture that has a count for each of its own blocks, which are no larger.
// A second sheet, if there is one, adds up the states of the live cells, each less one.

fn set_cells(block: Block, sheet: u32) -> u32 {
    let part = held_part(block);
    var total = 0u;
    for (var y = part.start.y; y < part.end.y; y++) {
        for (var x = part.start.x; x < part.end.x; x++) {
            total += word_at(row_start(sheet, y) + x);
        }
    }
    return total;
}
