// Counts a block's cells in a picture that has a count for each of its own blocks, which are no larger.

fn live_cells(block: Block) -> u32 {
    let part = held_part(block);
    var live = 0u;
    for (var y = part.start.y; y < part.end.y; y++) {
        for (var x = part.start.x; x < part.end.x; x++) {
            live += word_at(y * survey.held.row_words + x);
        }
    }
    return live;
}
