// Reduces the board to a population and a hash, so that only a few bytes are read back.

// Sums are spread over slots, so that none overflows and few invocations queue for one.
// `DigestSlot` in gpu/digest.rs.
struct Slot {
    population: atomic<u32>,
    hash_low: atomic<u32>,
    hash_high: atomic<u32>,
    unused: u32,
}

const SLOTS = 16u;
const STRIP_ROWS = 64u;

@group(1) @binding(0) var<storage, read_write> slots: array<Slot, SLOTS>;

fn scramble(words: vec4u) -> vec4u {
    let once = (words ^ (words >> vec4(16u))) * 0x7FEB352Du;
    return (once ^ (once >> vec4(15u))) * 0x846CA68Bu;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let column = id.x % board.columns;
    let top = id.x / board.columns * STRIP_ROWS;
    var count = 0u;
    var hash = 4u * id.x + vec4(0u, 1u, 2u, 3u);
    for (var y = top; y < min(top + STRIP_ROWS, board.height); y++) {
        let words = texel(column, y);
        count += population(words);
        hash = scramble(hash + 0x9E3779B9u) ^ words;
    }
    if count > 0u {
        hash = scramble(scramble(hash));
        let slot = &slots[id.x % SLOTS];
        atomicAdd(&(*slot).population, count);
        atomicAdd(&(*slot).hash_low, hash.x + hash.y);
        atomicAdd(&(*slot).hash_high, hash.z + hash.w);
    }
}
