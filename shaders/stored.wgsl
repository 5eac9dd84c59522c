// How the compute shaders read the board. Software drivers load a storage texture much faster than a sampled one.

@group(0) @binding(1) var cells: texture_storage_2d_array<rgba32uint, read>;

fn texel(column: u32, y: u32) -> vec4u {
    return textureLoad(cells, vec2(column, y % LAYER_ROWS), y / LAYER_ROWS);
}
