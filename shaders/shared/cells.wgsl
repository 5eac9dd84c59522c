// How a board is packed into a texture. Every shader that reads or writes one starts with this file.
// `gpu/packing.rs` is the Rust side of it, and `gpu/reading.rs` supplies the constant TEXELS.
//
// A row of a column is a window of one or two texels: 128 or 256 places, with the column's cells between two
// margins of 8. Place p is bit p / WORDS of word p % WORDS, so a cell's neighbours are the same bit of the next
// words and need almost no shifts. The margins are zero in the texture.
//
// Cells of more than two states have further sheets of bits, which lie side by side in the one texture. Sheet 0 is
// "the state is not 0", and sheet n is bit n - 1 of the state less one.

const WORDS = 4u * TEXELS;
const GHOSTS = 8u;
const COLUMN_CELLS = 32u * WORDS - 2u * GHOSTS;
// Tall boards go on in further layers of the texture.
const LAYER_ROWS = 512u;
const ALL = vec4(0xFFFFFFFFu);

alias Window = array<vec4u, TEXELS>;

// `Dimensions` in gpu/texture.rs.
struct Dimensions {
    width: u32,
    height: u32,
    columns: u32,
    // Unused places between the first column's margin and its first cell.
    lead: u32,
    sheets: u32,
}

@group(0) @binding(0) var<uniform> board: Dimensions;

// Where the texture keeps one sheet of a column.
fn sheet_column(column: u32, sheet: u32) -> u32 {
    return column + sheet * board.columns;
}

// The x of place 0 in a column's window.
fn window_x(column: u32) -> i32 {
    return i32(column * COLUMN_CELLS) - i32(board.lead + GHOSTS);
}

// Which of a window's words one of its texels holds.
fn words_in(texel: u32) -> vec4u {
    return 4u * texel + vec4(0u, 1u, 2u, 3u);
}

fn places_below(texel: u32, place: i32) -> vec4u {
    let bits = (u32(clamp(place, 0, i32(32u * WORDS))) + WORDS - 1u - words_in(texel)) / WORDS;
    // In two shifts, since one of 32 would do nothing, and choosing between vectors by a vector needs OpenGL 4.5.
    let half = bits / 2u;
    return ((vec4(1u) << half) << (bits - half)) - 1u;
}

// The places of one texel of a column's window whose x is at least `start` and less than `end`.
fn places_between(column: u32, texel: u32, start: u32, end: u32) -> vec4u {
    return places_below(texel, i32(end) - window_x(column)) & ~places_below(texel, i32(start) - window_x(column));
}

// The x of a column's first cell. One past the last column gives the board's width.
fn first_x(column: u32) -> u32 {
    return u32(clamp(window_x(column) + i32(GHOSTS), 0, i32(board.width)));
}

// The places that are neither margin nor off the board.
fn own_places(column: u32, texel: u32) -> vec4u {
    return places_between(column, texel, first_x(column), first_x(column + 1u));
}

// A quick hash in which every bit affects every other. `mix` in world/soup.rs.
fn scramble(words: vec4u) -> vec4u {
    let once = (words ^ (words >> vec4(16u))) * 0x7FEB352Du;
    let twice = (once ^ (once >> vec4(15u))) * 0x846CA68Bu;
    return twice ^ (twice >> vec4(16u));
}

fn following(index: u32, count: u32) -> u32 {
    return select(index + 1u, 0u, index + 1u == count);
}

fn preceding(index: u32, count: u32) -> u32 {
    return select(index, count, index == 0u) - 1u;
}
