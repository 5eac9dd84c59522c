// How cells age. engine/gpu/source.rs supplies the constants SHEETS and LAST_AGE.
//
// A cell's age is its state less one. Those of age 0 fire, and older ones are dying.

// One texel of each sheet. While cells are stepped, the first has only those that fire.
// It is a struct since compilers of HLSL disagree about arrays of arrays.
struct Cells {
    sheets: array<vec4u, SHEETS>,
}

fn firing(cells: Cells) -> vec4u {
    return cells.sheets[0];
}

fn dying(cells: Cells) -> vec4u {
    var of_any_age = vec4(0u);
    #repeat BIT AGE_BITS
    of_any_age |= cells.sheets[BIT + 1u];
    return of_any_age;
}

// Takes the dying out of the first sheet of cells that have been loaded, and puts them back in those to be stored.
fn with_dying_toggled(cells: Cells) -> Cells {
    var toggled = cells;
    // With two states it would do nothing, but NVIDIA's compiler then orders Life's gates worse. So too in `aged`.
    if SHEETS > 1u {
        toggled.sheets[0] ^= dying(cells);
    }
    return toggled;
}

fn load_cells(column: u32, texel: u32, y: u32) -> Cells {
    var cells: Cells;
    #repeat SHEET SHEETS
    cells.sheets[SHEET] = load(sheet_column(column, SHEET), texel, y);
    return cells;
}

// One digit of a sum.
fn carried(digit: vec4u, carry: ptr<function, vec4u>) -> vec4u {
    let sum = digit ^ *carry;
    *carry &= digit;
    return sum;
}

// The next generation, given where the rule would have a cell fire.
fn aged(cells: Cells, lives: vec4u) -> Cells {
    var next: Cells;
    next.sheets[0] = select(lives, lives & ~dying(cells), SHEETS > 1u);
    // No younger age has all the bits of the last.
    var oldest = ALL;
    #repeat BIT AGE_BITS
    oldest &= select(ALL, cells.sheets[BIT + 1u], ((LAST_AGE >> BIT) & 1u) == 1u);
    var ageing = (firing(cells) & ~lives) | dying(cells);
    #repeat BIT AGE_BITS
    next.sheets[BIT + 1u] = carried(cells.sheets[BIT + 1u], &ageing) & ~oldest;
    return next;
}
