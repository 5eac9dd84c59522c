//! One small pattern in open space, and which parts of it are changing.

use std::hash::{Hash, Hasher};

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHasher;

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

/// Some quads of a room.
struct QuadSet {
    /// A bit for each panel that may have any.
    panels: u128,
    quads: [u64; PANELS],
}

impl QuadSet {
    const EMPTY: Self = Self { panels: 0, quads: [0; PANELS] };

    #[inline(always)]
    fn add(&mut self, panel: usize, quads: u64) {
        self.quads[panel % PANELS] |= quads;
        self.panels |= u128::from(quads != 0) << (panel % PANELS);
    }

    #[inline(always)]
    fn take_panel(&mut self) -> Option<(usize, u64)> {
        let panel = (self.panels != 0).then(|| self.panels.trailing_zeros() as usize)?;
        self.panels &= self.panels - 1;
        Some((panel, std::mem::take(&mut self.quads[panel])))
    }

    fn each_panel(&self) -> impl Iterator<Item = (usize, u64)> + '_ {
        let panels = ones(self.panels as u64).chain(ones((self.panels >> 64) as u64).map(|panel| panel + 64));
        panels.map(|panel| (panel, self.quads[panel]))
    }

    fn each_quad(&self) -> impl Iterator<Item = usize> + '_ {
        self.each_panel().flat_map(|(panel, quads)| ones(quads).map(move |quad| panel * PANEL_QUADS + quad))
    }
}

/// A live cell on each side of the box that holds them all: left, top, right and bottom.
#[derive(Clone, Copy, Debug)]
pub struct Extremes(pub [Point; 4]);

impl Extremes {
    pub fn region(self) -> Region {
        let [left, top, right, bottom] = self.0;
        Region::spanning(Point::new(left.x, top.y), Point::new(right.x, bottom.y))
    }
}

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

    pub fn extremes(&mut self) -> Option<Extremes> {
        self.occupied();
        let in_column = |panel: usize| {
            let first = panel - panel % COLUMN_PANELS;
            let panels = (first..first + COLUMN_PANELS).map(|panel| (panel, self.occupied.quads[panel]));
            panels.flat_map(|(panel, quads)| ones(quads).map(move |quad| panel * PANEL_QUADS + quad))
        };
        let first_panel = self.occupied.each_panel().next()?.0;
        let last_panel = self.occupied.panels.ilog2() as usize;
        let left = in_column(first_panel).min_by_key(|&quad| self.quads[quad].merged().trailing_zeros())?;
        let right = in_column(last_panel).min_by_key(|&quad| self.quads[quad].merged().leading_zeros())?;
        let tops = self.occupied.each_panel().map(|(panel, quads)| {
            let quad = panel * PANEL_QUADS + quads.trailing_zeros() as usize;
            quad * QUAD_ROWS + self.live_rows(quad).trailing_zeros() as usize
        });
        let bottoms = self.occupied.each_panel().map(|(panel, quads)| {
            let quad = panel * PANEL_QUADS + quads.ilog2() as usize;
            quad * QUAD_ROWS + self.live_rows(quad).ilog2() as usize
        });
        let height = |&row: &usize| row % (COLUMN_QUADS * QUAD_ROWS);
        let in_row = |row: usize| cell_at(row, self.quads[row / QUAD_ROWS].0[row % QUAD_ROWS].trailing_zeros());
        Some(Extremes([
            self.cell_of(left, self.quads[left].merged().trailing_zeros()),
            in_row(tops.min_by_key(height)?),
            self.cell_of(right, self.quads[right].merged().ilog2()),
            in_row(bottoms.max_by_key(height)?),
        ]))
    }

    fn live_rows(&self, quad: usize) -> u32 {
        self.quads[quad].0.iter().rev().fold(0, |rows, &row| rows << 1 | u32::from(row != 0))
    }

    /// The first live cell of a quad that is at this bit.
    fn cell_of(&self, quad: usize, bit: u32) -> Point {
        let rows = self.quads[quad].0.iter().rev().fold(0, |rows, &row| rows << 1 | row >> bit & 1);
        cell_at(quad * QUAD_ROWS + rows.trailing_zeros() as usize, bit)
    }

    pub fn any_live_cell(&mut self) -> Option<Point> {
        let quad = self.occupied().each_quad().next()?;
        Some(self.cell_of(quad, self.quads[quad].merged().trailing_zeros()))
    }

    /// A hash of the cells, and how many there are.
    pub fn digest(&mut self) -> (u64, u64) {
        self.occupied();
        let mut hasher = FxHasher::default();
        let mut population = 0;
        for quad in self.occupied.each_quad() {
            (quad, self.quads[quad].merged()).hash(&mut hasher);
            for row in self.quads[quad].0 {
                hasher.write_u64(row ^ row >> 32);
                population += u64::from(row.count_ones());
            }
        }
        (hasher.finish(), population)
    }

    /// All the cells, in swatches of up to 32 columns whose corners are whole `width`s right of `left`.
    pub fn swatches(&mut self, left: i64, width: u32) -> Vec<Swatch> {
        self.occupied();
        let mut swatches = Vec::new();
        for quad in self.occupied.each_quad() {
            let Point { x: own_left, y } = cell_at(quad * QUAD_ROWS, MARGIN as u32);
            let mut x = own_left - (own_left - left).rem_euclid(width.into());
            // One that starts in the column before belongs to that, if it has cells.
            if x < own_left && self.quads[quad - COLUMN_QUADS].merged() != 0 {
                x += i64::from(width);
            }
            for x in (x..own_left + COLUMN_CELLS as i64).step_by(width as usize) {
                let corner = Point::new(x, y);
                let rows = self.read(corner).map(|row| row & u32::MAX >> (u32::BITS - width));
                swatches.extend((rows != [0; QUAD_ROWS]).then_some(Swatch { corner, rows }));
            }
        }
        swatches
    }

    pub fn live_cells(&mut self) -> Vec<Point> {
        self.swatches(0, u32::BITS).into_iter().flat_map(Swatch::cells).collect()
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
