// Counts a block's cells in the GPU engine's own texture.

// Adds up ever wider fields of bits, because `countOneBits` needs OpenGL 4.
fn population(words: vec4u) -> u32 {
    let in_twos = words - ((words >> vec4(1u)) & vec4(0x55555555u));
    let in_fours = (in_twos & vec4(0x33333333u)) + ((in_twos >> vec4(2u)) & vec4(0x33333333u));
    let of_two_words = in_fours.xy + in_fours.zw;
    let in_bytes = (of_two_words & vec2(0x0F0F0F0Fu)) + ((of_two_words >> vec2(4u)) & vec2(0x0F0F0F0Fu));
    return ((in_bytes.x + in_bytes.y) * 0x01010101u) >> 24u;
}

fn sheets() -> u32 {
    return board.sheets;
}

fn set_cells(block: Block, sheet: u32) -> u32 {
    let start = block.start;
    let end = block.end;
    var total = 0u;
    for (var column = (start.x + board.lead) / COLUMN_CELLS; column * COLUMN_CELLS < end.x + board.lead; column++) {
        for (var texel = 0u; texel < TEXELS; texel++) {
            let places = places_between(column, texel, start.x, end.x);
            for (var y = start.y; y < end.y; y++) {
                total += population(load(sheet_column(column, sheet), texel, y) & places);
            }
        }
    }
    return total;
}
