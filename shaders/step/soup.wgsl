// Fills one layer of the board with a soup. An invocation writes one texel of each sheet.

// `Layer` in engine/gpu/soup.rs.
struct Layer {
    index: u32,
    seed: u32,
    // The share of live cells, in 256ths.
    threshold: u32,
}

@group(1) @binding(0) var<uniform> layer: Layer;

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
    return shifted_down(plain_words(indices, y), plain_words(indices + 1u, y), bitcast<u32>(x) % 32u);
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
        words |= dealt_stretch(plain_cells(window_x(column) + i32(128u * stretch), y), stretch, texel);
    }
    store_texel(column, texel, y, words & own_places(column, texel));
    for (var sheet = 1u; sheet < board.sheets; sheet++) {
        store_texel(sheet_column(column, sheet), texel, y, vec4(0u));
    }
}
