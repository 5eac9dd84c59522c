//! A few cells with their states.

use std::{borrow::Cow, ops::Range};

use super::patch::Patch;
use crate::world::Point;

/// Its states are held in sheets, as a board's are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Figure {
    /// Every cell that is not dead.
    live: Patch,
    /// For each row of `live`, the bits of the state less one, from the lowest. With two states there are none.
    decay: Vec<u128>,
    bits: usize,
}

impl Figure {
    /// `decay` gives one of those `bits` for a whole row, in the frame of `live`.
    pub fn new(live: Patch, bits: usize, decay: impl Fn(usize, i64) -> u128) -> Self {
        let mut rows = Vec::with_capacity(bits * live.ys().count());
        if bits > 0 {
            live.ys().for_each(|y| rows.extend((0..bits).map(|bit| decay(bit, y) & live.row(y))));
        }
        Self { live, decay: rows, bits }
    }

    pub fn live(&self) -> &Patch {
        &self.live
    }

    /// The bits of the states of row y, each less one. There are none outside its rows.
    pub fn decay(&self, y: i64) -> &[u128] {
        if !self.live.ys().contains(&y) {
            return &[];
        }
        &self.decay[(y - self.live.ys().start) as usize * self.bits..][..self.bits]
    }

    /// The cells of row y that are in state 2 or later.
    pub fn dying(&self, y: i64) -> u128 {
        self.decay(y).iter().fold(0, |dying, bit| dying | bit)
    }

    /// The cells in state 1.
    pub fn firing(&self) -> Cow<'_, Patch> {
        if self.bits == 0 { Cow::Borrowed(&self.live) } else { Cow::Owned(self.live.masked(|_, y| !self.dying(y))) }
    }

    /// From the top row down and from left to right.
    pub fn states(&self) -> impl Iterator<Item = (Point, u8)> + '_ {
        self.live.cells().map(|cell| {
            let bits = self.decay(cell.y).iter().rev().map(|row| (row >> (cell.x - self.live.left())) as u8 & 1);
            (cell, bits.fold(0, |decay, bit| decay << 1 | bit) + 1)
        })
    }

    /// Whether the cells of both, taken in order, are in the same states.
    pub fn has_states_of(&self, other: &Figure) -> bool {
        self.bits == 0 || self.states().map(|(_, state)| state).eq(other.states().map(|(_, state)| state))
    }

    /// Some of its cells, which may be in another frame, with their states.
    fn part(&self, live: Patch) -> Self {
        let distance = live.left() - self.live.left();
        Self::new(live, self.bits, |bit, y| Patch::shifted(self.decay(y)[bit], distance))
    }

    pub fn within(&self, area: &Patch) -> Self {
        self.part(self.live.within(area))
    }

    pub fn without(&self, area: &Patch) -> Self {
        self.part(self.live.without(area))
    }

    pub fn in_rows(&self, ys: Range<i64>) -> Self {
        self.part(Patch::new(self.live.left(), ys, |y| self.live.row(y)))
    }

    pub fn in_frame(&self, left: i64) -> Self {
        self.part(Patch::new(left, self.live.ys(), |y| self.live.bits(left, y)))
    }

    pub fn centred(&self) -> Self {
        self.part(self.live.centred())
    }

    pub fn moved(self, by: Point) -> Self {
        Self { live: self.live.moved(by), ..self }
    }
}
