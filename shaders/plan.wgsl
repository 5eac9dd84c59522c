// Lists the strips that the next pass must step: those that a change in the last pass can reach. Any other would
// come out as it is, and both textures hold its cells already. gpu/sleep.rs supplies the constant MOST_PARTS.

// `Plan` in gpu/sleep.rs.
struct Plan {
    columns: u32,
    bands: u32,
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
// As step.wgsl left it. A strip that slept had no change before that, so its entry is still right.
@group(0) @binding(1) var<storage, read> wakes: array<u32>;
// Two lists take turns, so that each is emptied while the other is filled.
@group(0) @binding(2) var<storage, read_write> filled: List;
@group(0) @binding(3) var<storage, read_write> emptied: List;

// The indices before, at and after `index`, round the board.
fn around(index: u32, count: u32) -> vec3u {
    return vec3(select(index, count, index == 0u) - 1u, index, select(index + 1u, 0u, index + 1u == count));
}

// Whether the three strips of one band wake the one whose row in their 3×3 is `row`.
fn woken_from(band: u32, columns: vec3u, row: u32) -> bool {
    let strips = band * plan.columns + columns;
    let reached = (wakes[strips.x] & (4u << (3u * row)))
        | (wakes[strips.y] & (2u << (3u * row)))
        | (wakes[strips.z] & (1u << (3u * row)));
    return reached != 0u;
}

@compute @workgroup_size(MOST_PARTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let strip = id.x;
    if strip < MOST_PARTS {
        atomicStore(&emptied.count, 0u);
        atomicStore(&emptied.dispatches[strip].x, 0u);
        filled.dispatches[strip].y = 1u;
        filled.dispatches[strip].z = 1u;
    }
    if strip >= plan.columns * plan.bands {
        return;
    }
    let columns = around(strip % plan.columns, plan.columns);
    let bands = around(strip / plan.columns, plan.bands);
    if woken_from(bands.x, columns, 2u) || woken_from(bands.y, columns, 1u) || woken_from(bands.z, columns, 0u) {
        let place = atomicAdd(&filled.count, 1u);
        filled.strips[place] = strip;
        if place % plan.workgroup_size == 0u {
            atomicAdd(&filled.dispatches[place / plan.part_invocations].x, 1u);
        }
    }
}
