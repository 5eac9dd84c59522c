// Fills one layer of the board with a soup. An invocation writes one texel.

// `Layer` in engine/gpu/soup.rs.
struct Layer {
    index: u32,
    seed: u32,
    // The share of live cells, in 256ths.
    threshold: u32,
}

@group(1) @binding(0) var<uniform> layer: Layer;
@group(1) @binding(1) var next_cells: texture_storage_2d_array<rgba32uint, write>;

// The 32 cells of row y from each of four multiples of 32. `Soup::fill_row` in world/soup.rs.
fn plain_words(indices: vec4u, y: u32) -> vec4u {
    var below = select(vec4(0u), ALL, layer.threshold == 256u);
    for (var plane = countTrailingZeros(layer.threshold); plane < 8u; plane++) {
        let key = scramble(vec4(layer.seed + 0x9E3779B9u * (plane + 1u)));
        let zeros = ~scramble(scramble(scramble(y + key) + indices) ^ key);
        below = select(below & zeros, below | zeros, ((layer.threshold >> plane) & 1u) == 1u);
    }
    return below;
}

// The 128 cells of row y from x on, in plain order. Those off the board are rubbish.
fn plain_cells(x: i32, y: u32) -> vec4u {
    let indices = bitcast<u32>(x >> 5u) + vec4(0u, 1u, 2u, 3u);
    let offset = vec4(bitcast<u32>(x) % 32u);
    // In two shifts, since one of 32 would do nothing.
    let following_words = (plain_words(indices + 1u, y) << vec4(1u)) << (31u - offset);
    return (plain_words(indices, y) >> offset) | following_words;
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

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let x = id.x % (board.columns * TEXELS);
    let row = id.x / (board.columns * TEXELS);
    let y = layer.index * LAYER_ROWS + row;
    if row >= LAYER_ROWS || y >= board.height {
        return;
    }
    let column = x / TEXELS;
    let texel = x % TEXELS;
    var words = vec4(0u);
    for (var stretch = 0u; stretch < TEXELS; stretch++) {
        let cells = plain_cells(window_x(column) + i32(128u * stretch), y);
        let shifts = words_in(stretch) * (32u / WORDS);
        words |= (dealt(cells.x, texel) << shifts.xxxx) | (dealt(cells.y, texel) << shifts.yyyy);
        words |= (dealt(cells.z, texel) << shifts.zzzz) | (dealt(cells.w, texel) << shifts.wwww);
    }
    textureStore(next_cells, vec2(x, row), layer.index, words & own_places(column, texel));
}
