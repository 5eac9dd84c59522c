// Reduces the board to a population and a hash, so that only a few bytes are read back.
//
// The board is shared out among however many invocations there are, each of which takes a strip one texel wide.

// `DigestSlot` in engine/gpu/digest.rs.
struct Slot {
    population: atomic<u32>,
    hash_low: atomic<u32>,
    hash_high: atomic<u32>,
    unused: u32,
}

// Sums are spread over slots, so that none overflows.
const SLOTS = 16u;
const WORKGROUP_SIZE = 128u;

@group(1) @binding(0) var<storage, read_write> slots: array<Slot, SLOTS>;

// A workgroup adds up here first, so that few invocations queue for a slot.
var<workgroup> subtotal: Slot;

fn population(words: vec4u) -> u32 {
    let counts = countOneBits(words);
    return counts.x + counts.y + counts.z + counts.w;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) workgroups: vec3u) {
    let across = board.sheets * board.columns * TEXELS;
    let strips = workgroups.x * WORKGROUP_SIZE / across;
    let strip_rows = (board.height + strips - 1u) / strips;
    let x = id.x % across;
    let top = id.x / across * strip_rows;

    var count = 0u;
    var hash = 4u * id.x + vec4(0u, 1u, 2u, 3u);
    for (var y = top; y < min(top + strip_rows, board.height); y++) {
        let words = load(x / TEXELS, x % TEXELS, y);
        count += population(words);
        hash = scramble(hash + 0x9E3779B9u) ^ words;
    }
    if count > 0u {
        hash = scramble(scramble(hash));
        // The first sheet has every cell that is not dead.
        atomicAdd(&subtotal.population, select(0u, count, x < board.columns * TEXELS));
        atomicAdd(&subtotal.hash_low, hash.x + hash.y);
        atomicAdd(&subtotal.hash_high, hash.z + hash.w);
    }
    workgroupBarrier();
    if id.x % WORKGROUP_SIZE == 0u {
        let slot = id.x / WORKGROUP_SIZE % SLOTS;
        atomicAdd(&slots[slot].population, atomicLoad(&subtotal.population));
        atomicAdd(&slots[slot].hash_low, atomicLoad(&subtotal.hash_low));
        atomicAdd(&slots[slot].hash_high, atomicLoad(&subtotal.hash_high));
    }
}
