// Reads the board as a sampled texture. Hardware must: Direct3D 12 puts no barrier between writing a storage
// texture and reading it as one.

@group(0) @binding(1) var cells: texture_2d_array<u32>;

fn load(column: u32, texel: u32, y: u32) -> vec4u {
    return textureLoad(cells, vec2(column * TEXELS + texel, y % LAYER_ROWS), y / LAYER_ROWS, 0);
}
