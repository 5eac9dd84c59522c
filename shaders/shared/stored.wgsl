// Reads the board as a storage texture, which software drivers load much faster than a sampled one.

@group(0) @binding(1) var cells: texture_storage_2d_array<rgba32uint, read>;

fn load(column: u32, texel: u32, y: u32) -> vec4u {
    return textureLoad(cells, vec2(column * TEXELS + texel, y % LAYER_ROWS), y / LAYER_ROWS);
}
