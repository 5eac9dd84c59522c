// Settles soups for a search, one to a workgroup, and steps only the tiles near a change. It works as the CPU's rooms
// do: see engine/rooms. engine/gpu/rooms supplies the constants, and engine/gpu/logic.rs the function `living`.
//
// A word holds 24 cells of a row, between margins of 4 bits. A *quad* is four rows, and a *tile* two quads.
// A quad travels to or from the host with its number in the margins of its words.

// The first has the number of jobs, the most quads that `results` holds, and the most passes. Then comes one for each
// job, with where its quads start and how many they are, and then the quads.
@group(0) @binding(0) var<storage, read> orders: array<vec4u>;
// For each workgroup a room, which is empty between jobs, and then a place for the tiles that a pass has stepped.
@group(0) @binding(1) var<storage, read_write> rooms: array<vec4u>;
// One for each job, with where its quads start, how many they are, its passes and why it stopped. Then the quads.
@group(0) @binding(2) var<storage, read_write> results: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> quads_wanted: atomic<u32>;

const COLUMN_QUADS = 2u * TILE_ROWS;
const ROOM_QUADS = 32u * COLUMN_QUADS;
const OWN_CELLS = 0x0FFFFFF0u;
const LEFT_CELLS = 0x000000F0u;
const RIGHT_CELLS = 0x0F000000u;
// The outermost tiles are never stepped.
const RIM_COLUMNS = 0x80000001u;
// Ships and oscillators whose periods divide 24 change as many cells in each such stretch of passes.
const STRETCH_PASSES = 6u;

// For each row of tiles, a bit for each tile: those that the next pass steps, and those that may have cells.
var<workgroup> awake: array<atomic<u32>, TILE_ROWS>;
var<workgroup> used: array<u32, TILE_ROWS>;
// Each is the number of a tile's upper quad.
var<workgroup> tiles: array<u32, MOST_TILES>;
var<workgroup> listed: atomic<u32>;
var<workgroup> at_rim: atomic<u32>;
var<workgroup> changed_cells: atomic<u32>;
// What the first invocation tells the others.
var<workgroup> broadcast: u32;

fn word_before(texel: u32, other: vec4u) -> u32 {
    return other.w;
}

fn word_after(texel: u32, other: vec4u) -> u32 {
    return other.x;
}

// The circuits take the pattern with rows and columns exchanged, so north is the cell on the left.
fn across(quad: vec4u) -> Triple {
    let left = quad << vec4(1u);
    let right = quad >> vec4(1u);
    return Triple(left, quad, right, sum_of(left, quad, right));
}

fn ends(above: vec4u, below: vec4u) -> vec4u {
    return vec4(below.xy, above.zw);
}

fn stepped_quad(is_odd: bool, above: Triple, own: Triple, below: Triple) -> vec4u {
    let sum = Sum(ends(above.sum.ones, below.sum.ones), ends(above.sum.twos, below.sum.twos));
    let other = Triple(
        ends(above.north, below.north),
        ends(above.middle, below.middle),
        ends(above.south, below.south),
        sum,
    );
    return living(is_odd, 0u, own, other);
}

// A tile, with the quad above it and the quad below. Its cells go stale from the outside in, and the compiler drops
// the work on rows that have.
struct Window {
    above: vec4u,
    upper: vec4u,
    lower: vec4u,
    below: vec4u,
}

// A circuit that minds its neighbours' places has too many wires for all the quads at once to fit in the registers.
fn stepped_quad_by_quad(is_odd: bool, window: Window) -> Window {
    var queue = window;
    var before = window.above;
    for (var quad = 0u; quad < 4u; quad += 1u) {
        let next = stepped_quad(is_odd, across(before), across(queue.above), across(queue.upper));
        before = queue.above;
        queue = Window(queue.upper, queue.lower, queue.below, next);
    }
    return queue;
}

fn stepped(is_odd: bool, window: Window) -> Window {
    if MINDS_PLACES {
        return stepped_quad_by_quad(is_odd, window);
    }

    let above = across(window.above);
    let upper = across(window.upper);
    let lower = across(window.lower);
    let below = across(window.below);
    return Window(
        stepped_quad(is_odd, above, above, upper),
        stepped_quad(is_odd, above, upper, lower),
        stepped_quad(is_odd, upper, lower, below),
        stepped_quad(is_odd, lower, below, below),
    );
}

fn with_margins(quad: u32) -> vec4u {
    return (rooms[quad - COLUMN_QUADS] >> vec4(24u)) | rooms[quad] | (rooms[quad + COLUMN_QUADS] << vec4(24u));
}

fn merged(quad: vec4u) -> u32 {
    return quad.x | quad.y | quad.z | quad.w;
}

// Wakes every tile that the changed cells of a quad can reach within a pass.
fn wake(quad: u32, changed: u32) {
    if changed == 0u {
        return;
    }
    let beside = u32((changed & LEFT_CELLS) != 0u) | 2u | (u32((changed & RIGHT_CELLS) != 0u) << 2u);
    let columns = beside << (quad / COLUMN_QUADS - 1u);
    let down = quad % COLUMN_QUADS;
    atomicOr(&awake[(down - 1u) / 2u], columns);
    atomicOr(&awake[(down + 1u) / 2u], columns);
}

fn step_tile(room: u32, slot: u32) {
    let tile = tiles[slot];
    let quad = room + tile;
    let first = Window(with_margins(quad - 1u), with_margins(quad), with_margins(quad + 1u), with_margins(quad + 2u));
    let second = stepped(true, stepped(false, first));
    let fourth = stepped(true, stepped(false, second));
    // Other invocations have yet to read the old cells.
    rooms[room + ROOM_QUADS + 2u * slot] = fourth.upper & vec4(OWN_CELLS);
    rooms[room + ROOM_QUADS + 2u * slot + 1u] = fourth.lower & vec4(OWN_CELLS);
    let upper = (fourth.upper ^ second.upper) & vec4(OWN_CELLS);
    let lower = (fourth.lower ^ second.lower) & vec4(OWN_CELLS);
    wake(tile, merged(upper));
    wake(tile + 1u, merged(lower));
    let counts = countOneBits(upper) + countOneBits(lower);
    atomicAdd(&changed_cells, counts.x + counts.y + counts.z + counts.w);
}

// The tile of the lowest of some columns.
fn tile_at(row: u32, columns: u32) -> u32 {
    return firstTrailingBit(columns) * COLUMN_QUADS + 2u * row;
}

fn list_awake(lane: u32) {
    for (var row = lane; row < TILE_ROWS; row += LANES) {
        var columns = atomicExchange(&awake[row], 0u);
        if columns == 0u {
            continue;
        }
        used[row] |= columns;
        if (columns & RIM_COLUMNS) != 0u || row == 0u || row == TILE_ROWS - 1u {
            atomicStore(&at_rim, 1u);
        }
        var slot = atomicAdd(&listed, countOneBits(columns));
        while columns != 0u && slot < MOST_TILES {
            tiles[slot] = tile_at(row, columns);
            slot += 1u;
            columns &= columns - 1u;
        }
    }
}

// Returns the passes, and why they stopped. Only the first invocation's answer is right.
fn settle(room: u32, lane: u32) -> vec2u {
    var passes = 0u;
    var tiles_stepped = 0u;
    var pulse = 0u;
    var last_pulse = 0u;
    var stop = FINISHING;
    loop {
        storageBarrier();
        workgroupBarrier();
        list_awake(lane);
        workgroupBarrier();
        if lane == 0u {
            let count = atomicExchange(&listed, 0u);
            let changed = atomicExchange(&changed_cells, 0u);
            pulse += changed * (changed + 0x9E3779B9u);
            var is_steady = false;
            if passes % STRETCH_PASSES == 0u {
                is_steady = passes > 0u && pulse == last_pulse;
                last_pulse = pulse;
                pulse = 0u;
            }
            tiles_stepped += count;
            let must_leave = is_steady || count == 0u || count > MOST_TILES;
            let must_pause = atomicExchange(&at_rim, 0u) != 0u || passes == orders[0].z || tiles_stepped > TILE_BUDGET;
            stop = select(PAUSED, FINISHING, must_leave);
            broadcast = select(count, 0u, must_leave || must_pause);
        }
        let count = workgroupUniformLoad(&broadcast);
        if count == 0u {
            break;
        }
        for (var slot = lane; slot < count; slot += LANES) {
            step_tile(room, slot);
        }
        storageBarrier();
        for (var slot = lane; slot < count; slot += LANES) {
            rooms[room + tiles[slot]] = rooms[room + ROOM_QUADS + 2u * slot];
            rooms[room + tiles[slot] + 1u] = rooms[room + ROOM_QUADS + 2u * slot + 1u];
        }
        passes += 1u;
    }
    return vec2(passes, stop);
}

fn move_in(room: u32, lane: u32, order: vec4u) {
    for (var index = lane; index < order.y; index += LANES) {
        let words = orders[order.x + index];
        let digits = (words & vec4(0xFu)) << vec4(0u, 4u, 8u, 12u);
        let cells = words & vec4(OWN_CELLS);
        rooms[room + merged(digits)] = cells;
        wake(merged(digits), merged(cells));
    }
}

fn count_live_quads(room: u32, lane: u32) -> u32 {
    var count = 0u;
    for (var row = lane; row < TILE_ROWS; row += LANES) {
        for (var columns = used[row]; columns != 0u; columns &= columns - 1u) {
            let quad = room + tile_at(row, columns);
            count += u32(merged(rooms[quad]) != 0u) + u32(merged(rooms[quad + 1u]) != 0u);
        }
    }
    return count;
}

// Returns the next free place in the results.
fn move_out_quad(room: u32, quad: u32, place: u32) -> u32 {
    let cells = rooms[room + quad];
    if merged(cells) == 0u {
        return place;
    }
    rooms[room + quad] = vec4(0u);
    if place < orders[0].y {
        results[place] = cells | ((vec4(quad) >> vec4(0u, 4u, 8u, 12u)) & vec4(0xFu));
    }
    return place + 1u;
}

fn move_out(room: u32, lane: u32, job: u32, outcome: vec2u) {
    let own_start = atomicAdd(&listed, count_live_quads(room, lane));
    workgroupBarrier();
    if lane == 0u {
        let count = atomicExchange(&listed, 0u);
        let start = orders[0].x + atomicAdd(&quads_wanted, count);
        results[job] = vec4(start, count, outcome);
        broadcast = start;
    }
    var place = workgroupUniformLoad(&broadcast) + own_start;
    for (var row = lane; row < TILE_ROWS; row += LANES) {
        for (var columns = used[row]; columns != 0u; columns &= columns - 1u) {
            let tile = tile_at(row, columns);
            place = move_out_quad(room, tile + 1u, move_out_quad(room, tile, place));
        }
        used[row] = 0u;
    }
    storageBarrier();
}

@compute @workgroup_size(LANES)
fn main(
    @builtin(local_invocation_index) lane: u32,
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
) {
    let room = group.x * (ROOM_QUADS + 2u * MOST_TILES);
    for (var job = group.x; job < orders[0].x; job += groups.x) {
        move_in(room, lane, orders[1u + job]);
        move_out(room, lane, job, settle(room, lane));
    }
}
