// Converts between cells in plain order, the first in the lowest bit, and a window's (see shared/cells.wgsl).

// The 32 bits from `offset` on, of each pair of words.
fn shifted_down(low: vec4u, high: vec4u, offset: u32) -> vec4u {
    // In two shifts, since one of 32 would do nothing.
    return (low >> vec4(offset)) | ((high << vec4(1u)) << vec4(31u - offset));
}

// Of 32 cells in plain order, those that belong in each of a texel's words, closed up in the lowest bits.
fn dealt(cells: u32, texel: u32) -> vec4u {
    let spread = vec4(cells) >> words_in(texel);
    if WORDS == 4u {
        let ones = spread & vec4(0x11111111u);
        let twos = (ones | (ones >> vec4(3u))) & vec4(0x03030303u);
        let fours = (twos | (twos >> vec4(6u))) & vec4(0x000F000Fu);
        return (fours | (fours >> vec4(12u))) & vec4(0xFFu);
    }
    let ones = spread & vec4(0x01010101u);
    let twos = (ones | (ones >> vec4(7u))) & vec4(0x00030003u);
    return (twos | (twos >> vec4(14u))) & vec4(0xFu);
}

// What one texel gets of a window's first or second stretch of 128 cells.
fn dealt_stretch(cells: vec4u, stretch: u32, texel: u32) -> vec4u {
    let shifts = words_in(stretch) * (32u / WORDS);
    return (dealt(cells.x, texel) << shifts.xxxx) | (dealt(cells.y, texel) << shifts.yyyy)
        | (dealt(cells.z, texel) << shifts.zzzz) | (dealt(cells.w, texel) << shifts.wwww);
}

// Puts the lowest bits of each word a window's words apart.
fn opened_up(words: vec4u) -> vec4u {
    if WORDS == 4u {
        let lowest = words & vec4(0xFFu);
        let fours = (lowest | (lowest << vec4(12u))) & vec4(0x000F000Fu);
        let twos = (fours | (fours << vec4(6u))) & vec4(0x03030303u);
        return (twos | (twos << vec4(3u))) & vec4(0x11111111u);
    }
    let lowest = words & vec4(0xFu);
    let twos = (lowest | (lowest << vec4(14u))) & vec4(0x00030003u);
    return (twos | (twos << vec4(7u))) & vec4(0x01010101u);
}

// What one texel has of the 32 cells from a place on, in plain order. Those past the window's end are rubbish.
fn gathered(words: vec4u, texel: u32, place: u32) -> u32 {
    let ahead = (words_in(texel) - place) % WORDS;
    let cells = opened_up(words >> ((place + ahead) / WORDS)) << ahead;
    return cells.x | cells.y | cells.z | cells.w;
}
