// Lists the strips that the next pass must step: those that a change in the last pass can reach. Any other would
// come out as it is, and both textures hold its cells already. engine/gpu/sleep.rs supplies the constant MOST_PARTS.

// `Plan` in engine/gpu/sleep.rs.
struct Plan {
    words: u32,
    // Those of the step shader.
    workgroup_size: u32,
    part_invocations: u32,
}

// The workgroups of one part of a pass, as an indirect dispatch reads them.
struct Dispatch {
    x: atomic<u32>,
    y: u32,
    z: u32,
}

struct List {
    count: atomic<u32>,
    dispatches: array<Dispatch, MOST_PARTS>,
    strips: array<u32>,
}

@group(0) @binding(0) var<uniform> plan: Plan;
// A bit for each strip, set by wake.wgsl.
@group(0) @binding(1) var<storage, read_write> woken: array<u32>;
// Two lists take turns, so that each is emptied while the other is filled.
@group(0) @binding(2) var<storage, read_write> filled: List;
@group(0) @binding(3) var<storage, read_write> emptied: List;

// An invocation lists the strips of one word of `woken`, and clears it for the next pass.
@compute @workgroup_size(MOST_PARTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < MOST_PARTS {
        atomicStore(&emptied.count, 0u);
        atomicStore(&emptied.dispatches[id.x].x, 0u);
        filled.dispatches[id.x].y = 1u;
        filled.dispatches[id.x].z = 1u;
    }
    if id.x >= plan.words {
        return;
    }
    var bits = woken[id.x];
    if bits == 0u {
        return;
    }
    woken[id.x] = 0u;
    for (var place = atomicAdd(&filled.count, countOneBits(bits)); bits != 0u; place++) {
        filled.strips[place] = 32u * id.x + firstTrailingBit(bits);
        if place % plan.workgroup_size == 0u {
            atomicAdd(&filled.dispatches[place / plan.part_invocations].x, 1u);
        }
        bits &= bits - 1u;
    }
}
