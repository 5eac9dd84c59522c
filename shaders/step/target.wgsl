// The texture that a shader writes. `target_types` in engine/gpu/sides.rs.

@group(1) @binding(1) var next_cells: texture_storage_2d_array<rgba32uint, write>;

fn store_texel(column: u32, texel: u32, y: u32, words: vec4u) {
    textureStore(next_cells, vec2(column * TEXELS + texel, y % LAYER_ROWS), y / LAYER_ROWS, words);
}
