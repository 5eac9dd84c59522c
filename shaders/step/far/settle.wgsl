// Stores the next generation of a tile. An invocation takes one row of one column.

// The fates of the 128 cells from x on, counted from the tile's left. Those outside the tile are rubbish.
fn fates_from(x: i32, row: u32) -> vec4u {
    // A word more, since a window starts before its column.
    let place = u32(x + 32) + tile.lean * (row % tile.strip_rows);
    let index = fate_index(place / 32u, row) - 1u;
    let words = vec4(work.words[index], work.words[index + 1u], work.words[index + 2u], work.words[index + 3u]);
    return shifted_down(words, vec4(words.yzw, work.words[index + 4u]), place % 32u);
}

// Gives the places that changed.
fn replace(column: u32, texel: u32, y: u32, old: vec4u, next: vec4u) -> vec4u {
    store_texel(column, texel, y, next);
    return old ^ next;
}

// Gives the places that changed.
fn settle_texel(column: u32, texel: u32, y: u32, fates: Window) -> vec4u {
    var lives = vec4(0u);
    #repeat STRETCH TEXELS
    lives |= dealt_stretch(fates[STRETCH], STRETCH, texel);
    let old = load_cells(column, texel, y);
    let next = with_dying_toggled(aged(with_dying_toggled(old), lives & own_places(column, texel)));
    var changes = vec4(0u);
    #repeat SHEET SHEETS
    changes |= replace(sheet_column(column, SHEET), texel, y, old.sheets[SHEET], next.sheets[SHEET]);
    return changes;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn settle(@builtin(global_invocation_id) id: vec3u) {
    let column = tile.first_column + id.x % tile.columns;
    let row = id.x / tile.columns;
    let y = tile.top + row;
    if row >= tile.rows || !is_awake(y) {
        return;
    }
    var fates: Window;
    #repeat STRETCH TEXELS
    fates[STRETCH] = fates_from(window_x(column) - i32(tile_left()) + i32(128u * STRETCH), row);
    var changes = vec4(0u);
    #repeat TEXEL TEXELS
    changes |= settle_texel(column, TEXEL, y, fates);
    if any(changes != vec4(0u)) && atomicLoad(&work.changed[y / BLOCK_ROWS]) == 0u {
        atomicStore(&work.changed[y / BLOCK_ROWS], 1u);
    }
}
