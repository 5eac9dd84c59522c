// Part of the step shader: notes what a watched pass changes, and wakes the strips that the changes can reach.

// `List` in plan.wgsl.
struct List {
    count: u32,
    dispatches: array<u32, 3u * MOST_PARTS>,
    strips: array<u32>,
}

@group(2) @binding(0) var<storage, read> awake: List;
// A bit for each strip that the next pass must step.
@group(2) @binding(1) var<storage, read_write> woken: array<atomic<u32>>;

fn merged(words: vec4u) -> u32 {
    return words.x | words.y | words.z | words.w;
}

// Where a watched pass changed cells: a bit for each bit of the window's words, and one for each row.
// A watched strip has at most 32 rows.
var<private> changed_across: u32;
var<private> changed_rows: u32;

// Compares a row that has been stepped with the cells that it replaces.
fn note_changes(strip: Strip, row: u32, cells: Row) {
    var changed = 0u;
    #repeat TEXEL TEXELS
    #repeat SHEET SHEETS
    changed |= merged(cells[TEXEL].sheets[SHEET] ^ load(sheet_column(strip.column, SHEET), TEXEL, strip.top + row));
    changed_across |= changed;
    changed_rows |= min(changed, 1u) << row;
}

fn wake(index: u32) {
    atomicOr(&woken[index / 32u], 1u << (index % 32u));
}

// Wakes the strip's column in one band, and those beside it that its changes can reach.
fn wake_across(strip: Strip, band_start: u32) {
    let own = merged(strip.own[0] | strip.own[TEXELS - 1u]);
    // The most bits of a word between a column's edge and a cell within reach of it.
    let reach = (GENERATIONS + WORDS - 2u) / WORDS;
    wake(band_start + strip.column);
    if firstTrailingBit(changed_across) <= firstTrailingBit(own) + reach {
        wake(band_start + strip.left.column);
    }
    if firstLeadingBit(changed_across) + reach >= firstLeadingBit(own) {
        wake(band_start + strip.right.column);
    }
}

// In the next pass, a change travels as many cells as there are generations.
fn wake_around(strip: Strip) {
    wake_across(strip, strip.band_start);
    if firstTrailingBit(changed_rows) < GENERATIONS {
        wake_across(strip, (strip.band_start + part.strips - part.columns) % part.strips);
    }
    if firstLeadingBit(changed_rows) + GENERATIONS >= strip.height {
        wake_across(strip, (strip.band_start + part.columns) % part.strips);
    }
}
