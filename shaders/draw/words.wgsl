// A picture that render/upload.rs has put into a square texture as a plain run of words.

@group(0) @binding(0) var words: texture_2d<u32>;

fn word_at(index: u32) -> u32 {
    let y = index >> survey.held.texture_side_log2;
    return textureLoad(words, vec2(index - (y << survey.held.texture_side_log2), y), 0).x;
}

fn sheets() -> u32 {
    return survey.held.sheets;
}

// The word at which a row of a sheet starts.
fn row_start(sheet: u32, y: u32) -> u32 {
    return sheet * survey.held.sheet_words + y * survey.held.row_words;
}

// The part of a block that the picture holds, in the picture's own blocks and from its corner. It may be empty.
fn held_part(block: Block) -> Block {
    let held = survey.held;
    let start = clamp(block.start / held.block_side, held.corner, held.corner + held.size);
    let end = clamp((block.end + held.block_side - 1u) / held.block_side, held.corner, held.corner + held.size);
    return Block(start - held.corner, end - held.corner);
}
