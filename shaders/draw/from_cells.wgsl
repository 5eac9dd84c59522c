// Counts a block's cells in a picture that has a bit for each, with the leftmost in a word's lowest bit.

// Adds up ever wider fields of bits, because `countOneBits` needs OpenGL 4.
fn population(word: u32) -> u32 {
    let in_twos = word - ((word >> 1u) & 0x55555555u);
    let in_fours = (in_twos & 0x33333333u) + ((in_twos >> 2u) & 0x33333333u);
    let in_bytes = (in_fours + (in_fours >> 4u)) & 0x0F0F0F0Fu;
    return (in_bytes * 0x01010101u) >> 24u;
}

// The bits of a row's word that hold cells left of x.
fn left_of(x: u32, word: u32) -> u32 {
    let count = x - min(x, 32u * word);
    return select((1u << (count % 32u)) - 1u, 0xFFFFFFFFu, count >= 32u);
}

fn set_cells(block: Block, sheet: u32) -> u32 {
    let part = held_part(block);
    var total = 0u;
    for (var word = part.start.x / 32u; 32u * word < part.end.x; word++) {
        let within = left_of(part.end.x, word) & ~left_of(part.start.x, word);
        for (var y = part.start.y; y < part.end.y; y++) {
            total += population(word_at(row_start(sheet, y) + word) & within);
        }
    }
    return total;
}

// In place of `density`, it gives whether a cell is live, the same but changed if it has a mark, its neighbours in
// state 1 over 8, and its decay.
@fragment
fn preview(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let part = held_part(block_at(vec2u(position.xy)));
    let cell = part.start;
    let word = cell.y * survey.held.row_words + cell.x / 32u;
    let now = (word_at(word) >> (cell.x % 32u)) & 1u;
    let next = (word_at(survey.held.next_start + word) >> (cell.x % 32u)) & 1u;
    var beyond_first = 0u;
    for (var sheet = 1u; sheet < sheets(); sheet++) {
        beyond_first |= ((word_at(row_start(sheet, 0u) + word) >> (cell.x % 32u)) & 1u) << (sheet - 1u);
    }
    let decay = f32(beyond_first * survey.decay_per_state) / 255.0;
    // A byte a cell. If the picture has none this is rubbish, which is not shown.
    let byte_index = cell.y * survey.held.size.x + cell.x;
    let neighbours = (word_at(survey.held.neighbours_start + byte_index / 4u) >> (byte_index % 4u * 8u)) & 0xFFu;
    let is_held = all(part.start < part.end);
    return select(vec4(0.0), vec4(f32(now), f32(next), f32(neighbours) / 8.0, decay), is_held);
}
