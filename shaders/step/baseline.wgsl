// Life the usual way, a cell to a texel and a generation to a dispatch, on a wrapping board.
// Only the benchmark runs it, to show what the packed shader gains.

@group(0) @binding(0) var cells: texture_2d<u32>;
@group(0) @binding(1) var next_cells: texture_storage_2d<r32uint, write>;

fn cell(x: u32, y: u32) -> u32 {
    return textureLoad(cells, vec2(x, y), 0).x;
}

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(cells);
    if any(id.xy >= size) {
        return;
    }
    let before = (id.xy + size - 1u) % size;
    let after = (id.xy + 1u) % size;
    let live_neighbours = cell(before.x, before.y) + cell(id.x, before.y) + cell(after.x, before.y)
        + cell(before.x, id.y) + cell(after.x, id.y)
        + cell(before.x, after.y) + cell(id.x, after.y) + cell(after.x, after.y);
    textureStore(next_cells, id.xy, vec4(u32((live_neighbours | cell(id.x, id.y)) == 3u)));
}
