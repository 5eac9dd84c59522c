// How a board is packed into a texture. Every shader that reads one starts with this file.
//
// A texel is a window of 128 places on one row: 112 cells between two margins of 8. Place p is bit p / 4 of
// word p % 4, so a cell's neighbours are the same bit of the next words and need almost no shifts. The margins
// are zero in the texture. `gpu/packing.rs` is the Rust side of this.

const COLUMN_CELLS = 112u;
const GHOSTS = 8u;
// Tall boards go on in further layers of the texture.
const LAYER_ROWS = 512u;
const ALL = vec4(0xFFFFFFFFu);

// `Packing` in gpu/texture.rs.
struct Packing {
    width: u32,
    height: u32,
    columns: u32,
    // Unused places between the first column's margin and its first cell.
    lead: u32,
}

@group(0) @binding(0) var<uniform> board: Packing;

fn places_below(place: i32) -> vec4u {
    let bits = vec4u(clamp(vec4(place) + vec4(3, 2, 1, 0), vec4(0), vec4(128))) / 4u;
    return select((vec4(1u) << bits) - 1u, ALL, bits == vec4(32u));
}

// The places of a column's window whose x is at least `start` and less than `end`.
fn places_between(column: u32, start: u32, end: u32) -> vec4u {
    let window_x = i32(column * COLUMN_CELLS) - i32(board.lead + GHOSTS);
    return places_below(i32(end) - window_x) & ~places_below(i32(start) - window_x);
}

fn population(words: vec4u) -> u32 {
    let counts = countOneBits(words);
    return counts.x + counts.y + counts.z + counts.w;
}
