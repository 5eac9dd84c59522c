//! The states of a plane's cells beyond dead and alive. As on a board they are sheets, and each is a tree of its own.

use super::{Tree, cutting::Mix};
use crate::{rule::Phase, world::OutOfMemory};

impl Tree {
    /// Each has two states, and the later ones have only cells that the first has. The phase is the first's.
    pub fn of_sheets(sheets: impl IntoIterator<Item = Tree>) -> Self {
        let mut sheets = sheets.into_iter();
        let first = sheets.next().unwrap_or_default();
        let mut decay: Vec<Tree> = sheets.collect();
        while decay.pop_if(|sheet| sheet.is_empty()).is_some() {}
        Self { decay, ..first }
    }

    /// Up to the last that has a cell.
    pub fn sheets(&self) -> usize {
        1 + self.decay.len()
    }

    /// As a tree with two states. Its root and level are its own.
    pub fn sheet(&self, index: usize) -> Tree {
        match index {
            0 => Self { root: self.root.clone(), level: self.level, ..Self::default() },
            _ => self.decay.get(index - 1).cloned().unwrap_or_default(),
        }
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn in_phase(self, phase: Phase) -> Self {
        Self { phase, ..self }
    }

    /// Without the cells in states that a rule with so many does not have.
    pub fn within_states(&self, states: u16) -> Result<Self, OutOfMemory> {
        let oldest = states - 2;
        if oldest >> self.decay.len() != 0 || self.decay.is_empty() {
            return Ok(self.clone());
        }
        let mut too_old = Self::default();
        for (bit, sheet) in self.decay.iter().enumerate() {
            too_old = too_old.mixed(sheet, if oldest >> bit & 1 == 1 { Mix::Both } else { Mix::Either })?;
        }
        self.by_sheets(1, |sheet, _| sheet.mixed(&too_old, Mix::OnlyFirst))
    }

    /// The cells of this sheet that another has too.
    pub(super) fn only_under(&self, other: &Self) -> Result<Self, OutOfMemory> {
        self.mixed(other, Mix::Both)
    }

    /// In the same phase. `make` gets each sheet with its number, for at least `least` of them.
    pub(super) fn by_sheets(
        &self,
        least: usize,
        mut make: impl FnMut(&Self, usize) -> Result<Self, OutOfMemory>,
    ) -> Result<Self, OutOfMemory> {
        let sheets = (0..self.sheets().max(least)).map(|index| make(&self.sheet(index), index));
        Ok(Self::of_sheets(sheets.collect::<Result<Vec<_>, _>>()?).in_phase(self.phase))
    }
}
