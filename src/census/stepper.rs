//! A rule, made ready to step a few cells. An engine would take longer to set up than these take to run.

use std::ops::Range;

use super::{
    births,
    figure::Figure,
    patch::{FRAME, Patch},
};
use crate::{
    rule::{Counts, LongRange, Neighbourhood, Phase, Rule, Symmetry, Table, Transition},
    world::Size,
};

/// How the cells in state 1 give those of the next generation.
#[derive(Clone, Copy)]
enum Method {
    /// Several times quicker than going through the counts.
    Life,
    Counts(Counts),
    Table(Table),
    Far(LongRange),
}

impl Method {
    fn of_table(table: Table) -> Self {
        match table.counts(Neighbourhood::Moore) {
            counts if counts == Rule::LIFE.plain_counts() => Self::Life,
            Some(counts) => Self::Counts(counts),
            None => Self::Table(table),
        }
    }
}

/// The rule must keep the vacuum.
pub struct Stepper {
    pub rule: Rule,
    pub symmetries: Vec<Symmetry>,
    /// Of the generation that is counted.
    pub phase: Phase,
    /// For an even and an odd number of generations after that one.
    methods: [Method; 2],
    /// The first and last column of each row of a cell's neighbourhood, counted from the cell.
    spans: Vec<(i32, i32)>,
    has_eight_neighbours: bool,
    decay_bits: usize,
}

impl Stepper {
    pub fn new(rule: Rule, phase: Phase) -> Self {
        let methods = [0, 1].map(|generations| match rule.transition() {
            Transition::Near(tables) => Method::of_table(tables[rule.phase_after(phase, generations) as usize]),
            Transition::Far(far) => Method::Far(far),
        });
        let range = rule.range() as i32;
        let mut spans = vec![(0, 0); 2 * range as usize + 1];
        for (x, y) in rule.neighbours() {
            let (first, last) = &mut spans[(y + range) as usize];
            *first = x.min(*first);
            *last = x.max(*last);
        }
        let has_eight_neighbours = spans == [(-1, 1); 3];
        let symmetries = rule.symmetries();
        Self { rule, symmetries, phase, methods, spans, has_eight_neighbours, decay_bits: rule.sheets() - 1 }
    }

    pub fn range(&self) -> i64 {
        self.spans.len() as i64 / 2
    }

    pub fn decay_bits(&self) -> usize {
        self.decay_bits
    }

    /// Whether it is Conway's rule, however that is spelled.
    pub fn is_life(&self) -> bool {
        matches!(self.methods, [Method::Life, Method::Life]) && self.decay_bits == 0
    }

    /// Under a rule that alternates, cells that come again after an odd number of generations go on differently.
    pub fn can_be_period(&self, generations: usize) -> bool {
        generations.is_multiple_of(2) || !self.rule.alternates()
    }

    /// The cells and all their neighbours.
    pub fn widened(&self, cells: &Patch) -> Patch {
        if self.has_eight_neighbours {
            return cells.widened();
        }
        Patch::new(cells.left(), cells.ys_around(self.range()), |y| {
            let rows = (-self.range()..).zip(&self.spans).map(|(down, &span)| smeared(cells.row(y - down), span));
            rows.fold(0, |all, row| all | row)
        })
    }

    /// The next generation of cells that are `generation` after the counted one. If there is a `board`, all beyond it
    /// stays dead. What is born outside their frame is lost.
    pub fn step(&self, cells: &Figure, generation: usize, board: Option<Size>) -> Figure {
        let mut ys = cells.live().ys_around(self.range());
        let mut columns = u128::MAX;
        if let Some(Size { width, height }) = board {
            let from = |x: i64| u128::MAX.unbounded_shl((x - cells.live().left()).max(0) as u32);
            columns = from(0) & !from(width.into());
            ys = ys.start.max(0)..ys.end.min(height.into());
        }
        let firing = &cells.firing();
        let next = match &self.methods[generation % 2] {
            Method::Life => births::of_life(firing, ys.clone(), columns),
            Method::Counts(counts) => births::by_counts(firing, *counts, ys.clone(), columns),
            Method::Table(table) => births::by_table(firing, table, ys.clone(), columns),
            Method::Far(far) => births::by_totals(firing, far, ys.clone(), columns),
        };
        if self.decay_bits == 0 { Figure::new(next, 0, |_, _| 0) } else { self.with_dying(cells, &next, ys) }
    }

    /// As [`Stepper::step`] for cells that do not touch the sides of their frame, unless some would be lost.
    pub fn step_all(&self, cells: &Figure, generation: usize, board: Option<Size>) -> Option<Figure> {
        if self.range() == 1 {
            return Some(self.step(cells, generation, board));
        }
        let has_room = cells.live().xs().count() as i64 + 2 * self.range() <= FRAME;
        let next = has_room.then(|| self.step(&cells.centred(), generation, board))?;
        Some(next.in_frame(cells.live().left())).filter(|kept| kept.live().population() == next.live().population())
    }

    /// `lively` would be in state 1 next, if no cell were dying.
    fn with_dying(&self, cells: &Figure, lively: &Patch, ys: Range<i64>) -> Figure {
        let last_decay = self.rule.states() - 2;
        let firing = |y: i64| lively.row(y) & !cells.dying(y);
        let dying = |y: i64| {
            let matching =
                (0..).zip(cells.decay(y)).map(|(bit, &row)| if last_decay >> bit & 1 == 1 { row } else { !row });
            let in_last_state = matching.fold(u128::MAX, |all, row| all & row);
            cells.live().row(y) & !firing(y) & !in_last_state
        };
        let live = Patch::new(cells.live().left(), ys, |y| firing(y) | dying(y));
        Figure::new(live, self.decay_bits, |bit, y| {
            let Some((own, lower)) = cells.decay(y).get(..=bit).and_then(<[u128]>::split_last) else { return 0 };
            let carry = lower.iter().fold(u128::MAX, |carry, row| carry & row);
            (own ^ carry) & dying(y)
        })
    }
}

/// With each cell copied to all the columns from `first` to `last` of it, which include its own.
fn smeared(row: u128, (first, last): (i32, i32)) -> u128 {
    let spread = |reach: i32, shift: fn(u128, u32) -> u128| {
        let mut cells = row;
        let mut done = 0;
        while done < reach && cells != 0 {
            let step = (done + 1).min(reach - done);
            cells |= shift(cells, step as u32);
            done += step;
        }
        cells
    };
    spread(-first, u128::unbounded_shr) | spread(last, u128::unbounded_shl)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        census::plane::Plane,
        engine::testing::rule,
        world::{Board, Edges, Point, reference},
    };

    #[test]
    fn every_family_is_stepped_as_the_reference_does() {
        let near = ["B36/S125", "B2-a3/S1c2-i34q", "B2o3m/S23H", "B13/S012V", "B026/S1", "B017/S018", "W110"];
        let dying = ["/2/3", "345/2/4", "23/3/18", "1/2-a/256", "12/24/6H"];
        let far = ["R2,C0,M0,S5..11,B6..9,NM", "R4,C5,M1,S5..14,B9..12,NN", "R7,C3,M1,S30..50,B20..45,NC"];
        for rule in near.into_iter().chain(dying).chain(far).map(rule) {
            let stepper = Stepper::new(rule, Phase::Even);
            let mut board = Board::of_random_states(Size::new(37, 23), rule.states(), 5);
            let plane = Plane { board: &board, edges: Edges::Dead, stepper: &stepper };
            let mut cells = plane.with_states(Patch::new(-40, 0..23, |y| plane.bits(-40, y)));
            for generation in 0..4 {
                let phase = rule.phase_after(Phase::Even, generation as u64);
                board = reference::after_from(&board, rule, Edges::Dead, phase, 1);
                cells = stepper.step(&cells, generation, Some(board.size()));
                assert!(cells.states().eq(board.live_cells().map(|cell| (cell.into(), board.state(cell)))), "{rule}");
            }
            let mut around = [rule.neighbours(), vec![(0, 0)]].concat();
            around.sort_by_key(|&(x, y)| (y, x));
            let around = around.into_iter().map(|(x, y)| Point::new(x.into(), y.into()));
            assert!(stepper.widened(&Patch::cell(Point::ORIGIN)).cells().eq(around), "{rule}");
        }
    }
}
