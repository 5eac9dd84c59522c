// One generation of Larger than Life, a tile of the board at a time. It has an entry point for each stage:
//
//   wake    once for the board, finds the rows that a change can reach
//   rank    lays out the firing cells in and round the tile in plain order, with a running count along each row
//   main    adds up each cell's neighbourhood from those counts, and decides whether it lives. For a large diamond,
//           first_of_two and second_of_two do that.
//   settle  ages the cells and stores them
//
// engine/gpu/far/mod.rs supplies the constants WORKGROUP_SIZE, BLOCK_ROWS and MOST_BLOCKS.

// `Tile` in engine/gpu/far/plan.rs.
struct Tile {
    first_column: u32,
    columns: u32,
    top: u32,
    rows: u32,
    // The words in a row of `ranks`, and in one of the fates.
    rank_words: u32,
    fate_words: u32,
    // The strips of the last sweep, by which the fates are laid out, have this many rows and lean this far a row.
    strip_rows: u32,
    lean: u32,
    range: u32,
    has_dead_edges: u32,
    // The least and the most firing cells, with the middle one.
    birth: vec2u,
    survival: vec2u,
}

// 32 cells of a row, and how many fire before them. The first lies a word more than the range left of the tile, and
// the range above it.
struct Rank {
    before: u32,
    cells: u32,
}

struct Work {
    // For each block of rows, whether the last generation changed it, and how many blocks away one changed.
    changed: array<atomic<u32>, MOST_BLOCKS>,
    calm: array<u32, MOST_BLOCKS>,
    // A spare word, a bit for each cell that lives, and then the totals that a first sweep leaves for a second.
    words: array<u32>,
}

@group(1) @binding(0) var<uniform> tile: Tile;
@group(2) @binding(2) var<storage, read_write> ranks: array<Rank>;
@group(2) @binding(3) var<storage, read_write> work: Work;

fn tile_left() -> u32 {
    return first_x(tile.first_column);
}

fn tile_width() -> u32 {
    return first_x(tile.first_column + tile.columns) - tile_left();
}

fn fate_index(word: u32, row: u32) -> u32 {
    return 1u + row * tile.fate_words + word;
}

// How many blocks away a change can be felt in one generation. The board's last block may be short.
fn reach() -> u32 {
    return (tile.range + BLOCK_ROWS - 1u) / BLOCK_ROWS + 1u;
}

// Any other row would come out as it is, and both textures hold it already.
fn is_awake(y: u32) -> bool {
    return work.calm[y / BLOCK_ROWS] <= reach();
}

fn is_near_awake(y: u32) -> bool {
    return work.calm[y / BLOCK_ROWS] <= 2u * reach();
}

// There is one workgroup, which clears the changes once it has read them all.
@compute @workgroup_size(WORKGROUP_SIZE)
fn wake(@builtin(local_invocation_index) lane: u32) {
    let blocks = (board.height + BLOCK_ROWS - 1u) / BLOCK_ROWS;
    for (var block = lane; block < blocks; block += WORKGROUP_SIZE) {
        var distance = 0u;
        var above = block;
        var below = block;
        while distance <= 2u * reach() && (atomicLoad(&work.changed[above]) | atomicLoad(&work.changed[below])) == 0u {
            distance++;
            above = preceding(above, blocks);
            below = following(below, blocks);
        }
        work.calm[block] = distance;
    }
    storageBarrier();
    for (var block = lane; block < blocks; block += WORKGROUP_SIZE) {
        atomicStore(&work.changed[block], 0u);
    }
}
