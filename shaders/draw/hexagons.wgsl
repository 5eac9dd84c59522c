// The entry points of draw.wgsl again, for hexagonal cells. They lie as world/tiling.rs says.

const ROW_HEIGHT = 0.8660254;
// Half a side of a hexagon, over the distance from that side to the middle.
const HALF_SIDE = 0.5773503;

// In the survey's blocks.
fn point_under(position: vec2f) -> vec2f {
    let rows = position.y / view.pixels_per_block / ROW_HEIGHT;
    return view.origin + vec2(position.x / view.pixels_per_block + rows / 2.0, rows);
}

// A picture of hexagons is slanted, so the pixels that are drawn have some beside it.
fn is_beside_picture(point: vec2f, leeway: f32) -> bool {
    return any(point < view.held_start - leeway) || any(point > view.held_end + leeway);
}

// Where a point lies along a row, if that row is shifted as a whole, like a course of bricks.
fn along_row(point: vec2f, row: f32) -> vec2f {
    return vec2(point.x + (row + 0.5 - point.y) / 2.0, row + 0.5);
}

@fragment
fn far_hexagons(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = point_under(position.xy);
    let lower_row = round(point.y);
    let lower_share = saturate((point.y - lower_row) * max(view.pixels_per_block * ROW_HEIGHT, 1.0) + 0.5);
    let block = mix(blended(along_row(point, lower_row - 1.0)), blended(along_row(point, lower_row)), lower_share);
    if is_beside_picture(point, 0.5 / view.pixels_per_block) {
        discard;
    }
    return from_afar(block);
}

// From the middle of a cell to a point, in pixels.
fn way_from(cell: vec2f, point: vec2f) -> vec2f {
    let way = point - cell - 0.5;
    return vec2(way.x - way.y / 2.0, way.y * ROW_HEIGHT) * view.pixels_per_block;
}

fn hexagon_under(point: vec2f) -> vec2f {
    let row = floor(point.y - 0.5);
    let upper = floor(along_row(point, row));
    let lower = floor(along_row(point, row + 1.0));
    return select(lower, upper, length(way_from(upper, point)) < length(way_from(lower, point)));
}

fn hexagon_close_up(cell: vec2f, point: vec2f) -> Pixel {
    let size = view.pixels_per_block;
    let offset = way_from(cell, point);
    // Towards the nearest side, and along it.
    let upright = abs(offset);
    let slanted = vec2(dot(upright, vec2(0.5, ROW_HEIGHT)), abs(dot(upright, vec2(-ROW_HEIGHT, 0.5))));
    let way = select(upright, slanted, slanted.x > upright.x);

    let line = max(floor(size / 40.0), 1.0);
    let radius = max(size - 6.0, 0.0) * 0.1;
    let corner = vec2(1.0, HALF_SIDE) * ((size - line) / 2.0 - size / 28.0 - radius);
    let distance = select(way.x - corner.x, length(way - corner), way.y > corner.y) - radius;
    let on_line = inside((size - line) / 2.0 - way.x);
    return Pixel(block_of(cell), offset, mix(view.dead, view.grid, on_line * view.grid_strength), inside(distance));
}

@fragment
fn near_hexagons(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = point_under(position.xy);
    let cell = hexagon_under(point);
    if is_beside_picture(cell + 0.5, 0.0) {
        discard;
    }
    return plain(hexagon_close_up(cell, point));
}

@fragment
fn marked_hexagons(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = point_under(position.xy);
    let cell = hexagon_under(point);
    if is_beside_picture(cell + 0.5, 0.0) {
        discard;
    }
    return with_marks(hexagon_close_up(cell, point));
}
