//! One small pattern in open space, and which parts of it are changing.

mod quad_set;
mod survey;

use bytemuck::{Pod, Zeroable};

use self::quad_set::QuadSet;
pub use self::survey::Extremes;
use super::swatch::{QUAD_ROWS, Swatch, ones};
use crate::world::{Point, Region};

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Quad(pub [u64; QUAD_ROWS]);

impl Quad {
    /// The columns that have a live cell in any row.
    #[inline(always)]
    pub(super) fn merged(self) -> u64 {
        let [a, b, c, d] = self.0;
        (a | c) | (b | d)
    }
}

/// The bits on either side of a word that are left clear, for the cells of the next column.
pub(super) const MARGIN: usize = 4;
pub(super) const COLUMN_CELLS: usize = 64 - 2 * MARGIN;
pub(super) const OWN_CELLS: u64 = ((1 << COLUMN_CELLS) - 1) << MARGIN;
/// The cells from which a change reaches the next column within a pass.
pub(super) const LEFT_CELLS: u64 = ((1 << MARGIN) - 1) << MARGIN;
pub(super) const RIGHT_CELLS: u64 = LEFT_CELLS << (COLUMN_CELLS - MARGIN);

/// A *panel* is as many quads of a column as a word has bits. Quads and panels are numbered down each column in turn.
pub(super) const PANEL_QUADS: usize = 64;
const COLUMN_PANELS: usize = 5;
pub(super) const COLUMN_QUADS: usize = COLUMN_PANELS * PANEL_QUADS;
const COLUMNS: usize = 25;
const PANELS: usize = 128;

/// Where (0, 0) lies. A soup of 16×16 is then in the middle of a panel.
const ORIGIN: Point = Point::new(12 * COLUMN_CELLS as i64 + 20, (COLUMN_QUADS * QUAD_ROWS) as i64 / 2 - 8);

pub struct Room {
    pub(super) quads: Vec<Quad>,
    /// Those that the next pass steps.
    awake: QuadSet,
    /// Those that have been written since `occupied` was brought up to date.
    written: QuadSet,
    occupied: QuadSet,
}

impl Room {
    /// Cells must stay within this, which leaves space for all that is read around them.
    pub const SPACE: Region = Region { corner: Point::new(-572, -600), end: Point::new(588, 616) };

    pub fn new() -> Self {
        let quads = vec![Quad::default(); COLUMNS * COLUMN_QUADS];
        Self { quads, awake: QuadSet::EMPTY, written: QuadSet::EMPTY, occupied: QuadSet::EMPTY }
    }

    pub fn clear(&mut self) {
        while self.awake.take_panel().is_some() {}
        while let Some((panel, quads)) = self.written.take_panel().or_else(|| self.occupied.take_panel()) {
            ones(quads).for_each(|quad| self.quads[panel * PANEL_QUADS + quad] = Quad::default());
        }
    }

    /// In place of what was there.
    pub fn fill(&mut self, cells: Vec<Swatch>) {
        self.clear();
        cells.into_iter().for_each(|swatch| self.add(swatch));
    }

    /// Whether the whole pattern comes again every two generations.
    pub fn is_asleep(&self) -> bool {
        self.awake.panels == 0
    }

    pub fn is_awake_at(&self, cell: Point) -> bool {
        let quad = place_of(cell).0 / QUAD_ROWS;
        self.awake.quads[quad / PANEL_QUADS] >> (quad % PANEL_QUADS) & 1 == 1
    }

    pub fn add(&mut self, Swatch { corner, rows }: Swatch) {
        let (row, shift) = place_of(corner);
        let quad = row / QUAD_ROWS;
        self.add_to_quad(quad, rows.map(|row| u64::from(row) << shift & OWN_CELLS));
        let beyond = rows.map(|row| u64::from(row) >> (MARGIN + COLUMN_CELLS - shift) << MARGIN);
        self.add_to_quad(quad + COLUMN_QUADS, beyond);
    }

    fn add_to_quad(&mut self, quad: usize, cells: [u64; QUAD_ROWS]) {
        let any = Quad(cells).merged();
        if any != 0 {
            self.quads[quad].0.iter_mut().zip(cells).for_each(|(row, more)| *row |= more);
            let bit_if = |cells: u64| u64::from(any & cells != 0) << (quad % PANEL_QUADS);
            self.written.add(quad / PANEL_QUADS, bit_if(OWN_CELLS));
            self.wake(quad / PANEL_QUADS, [LEFT_CELLS, OWN_CELLS, RIGHT_CELLS].map(bit_if));
        }
    }

    /// Takes away cells that no others are near, so that nothing need wake. They are given as [`Room::read`] does.
    pub fn remove(&mut self, corner: Point, rows: &[u32]) {
        let (first, shift) = place_of(corner);
        let words: &mut [u64] = bytemuck::cast_slice_mut(&mut self.quads);
        for (index, &row) in (first..).zip(rows) {
            words[index] &= !(u64::from(row) << shift);
            words[index + COLUMN_QUADS * QUAD_ROWS] &= !(u64::from(row) >> (MARGIN + COLUMN_CELLS - shift) << MARGIN);
        }
        for quad in first / QUAD_ROWS..(first + rows.len()).div_ceil(QUAD_ROWS) {
            for quad in [quad, quad + COLUMN_QUADS] {
                self.written.add(quad / PANEL_QUADS, 1 << (quad % PANEL_QUADS));
            }
        }
    }

    /// 32 cells of each row from the corner on, with the leftmost in the lowest bit.
    pub fn read<const ROWS: usize>(&self, corner: Point) -> [u32; ROWS] {
        let (first, shift) = place_of(corner);
        let words: &[u64] = bytemuck::cast_slice(&self.quads);
        let own = &words[first..][..ROWS];
        let next = &words[first + COLUMN_QUADS * QUAD_ROWS..][..ROWS];
        let mut rows = [0; ROWS];
        for (row, (own, next)) in rows.iter_mut().zip(own.iter().zip(next)) {
            *row = (own >> shift | next >> MARGIN << (MARGIN + COLUMN_CELLS - shift)) as u32;
        }
        rows
    }

    /// Wakes all that is beside the quads of a panel in which cells changed: near the left side, anywhere, and near the right.
    #[inline(always)]
    pub(super) fn wake(&mut self, panel: usize, [left, anywhere, right]: [u64; 3]) {
        let sides = [(panel - COLUMN_PANELS, left), (panel, anywhere), (panel + COLUMN_PANELS, right)];
        let mut woken = 0;
        for (index, (panel, quads)) in sides.into_iter().enumerate() {
            self.awake.quads[panel % PANELS] |= quads | quads << 1 | quads >> 1;
            woken |= u64::from(quads != 0) << (index * COLUMN_PANELS);
        }
        self.awake.panels |= u128::from(woken) << ((panel - COLUMN_PANELS) % PANELS);
        if anywhere & (1 | 1 << (PANEL_QUADS - 1)) != 0 {
            for (panel, quads) in sides {
                self.awake.add(panel - 1, quads << (PANEL_QUADS - 1));
                self.awake.add(panel + 1, quads >> (PANEL_QUADS - 1));
            }
        }
    }

    /// A panel and its quads that are to be stepped.
    #[inline(always)]
    pub(super) fn take_awake(&mut self) -> Option<(usize, u64)> {
        let (panel, awake) = self.awake.take_panel()?;
        // A gap of one or two costs no more to step than the margins of the strips on either side of it.
        let quads = awake | awake << 1 & (awake >> 1 | awake >> 2) | awake << 2 & awake >> 1;

        self.written.add(panel, quads);
        Some((panel, quads))
    }

    /// Takes over another room's cells, as if each had just been added.
    pub(super) fn copy(&mut self, other: &mut Room) {
        self.clear();
        other.occupied();
        other.occupied.each_quad().for_each(|quad| self.add_to_quad(quad, other.quads[quad].0));
    }

    fn occupied(&mut self) -> &QuadSet {
        while let Some((panel, written)) = self.written.take_panel() {
            let quads = &self.quads[panel * PANEL_QUADS..][..PANEL_QUADS];
            let live = ones(written).fold(0, |live, quad| live | u64::from(quads[quad].merged() != 0) << quad);
            let others = std::mem::take(&mut self.occupied.quads[panel]) & !written;
            self.occupied.panels &= !(1 << panel);
            self.occupied.add(panel, others | live);
        }
        &self.occupied
    }
}

/// Its word among all the rows of all the columns, and its bit.
fn place_of(cell: Point) -> (usize, usize) {
    let Point { x, y } = cell + ORIGIN;
    let column = x as usize / COLUMN_CELLS;
    (column * COLUMN_QUADS * QUAD_ROWS + y as usize, MARGIN + x as usize % COLUMN_CELLS)
}

fn cell_at(word: usize, bit: u32) -> Point {
    let column = word / (COLUMN_QUADS * QUAD_ROWS);
    let x = column * COLUMN_CELLS + bit as usize - MARGIN;
    Point::new(x as i64, (word % (COLUMN_QUADS * QUAD_ROWS)) as i64) - ORIGIN
}
