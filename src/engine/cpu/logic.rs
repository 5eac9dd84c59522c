//! How the CPU's kernels compute a rule of the nearest cells.

use super::program::Program;
use crate::{
    engine::decay::Decay,
    rule::{
        Counts, Neighbourhood, Phase, Rule, Table,
        circuit::{self, Circuit},
    },
};

pub enum Logic {
    /// Without B0. Its circuit is part of the kernel, and stays in registers.
    Counts(Counts),
    Compiled(Program),
}

impl Logic {
    fn of(table: Table) -> Self {
        match table.counts(Neighbourhood::Moore) {
            Some(counts) if !table.get(0) => Self::Counts(counts),
            _ => Self::Compiled(Program::of(&Circuit::of(table.words(), circuit::Logic::TwoInputs))),
        }
    }
}

/// A rule, ready for a kernel.
pub struct Stepping {
    pub rule: Rule,
    pub decay: Decay,
    pub alternates: bool,
    by_phase: [Logic; 2],
}

impl Stepping {
    /// The tables are the rule's own, or turned to suit the kernel.
    pub fn new(rule: Rule, tables: [Table; 2]) -> Self {
        Self { rule, decay: Decay::of(rule), alternates: rule.alternates(), by_phase: tables.map(Logic::of) }
    }

    /// For the step that begins so many generations after `phase`.
    #[inline(always)]
    pub fn logic(&self, phase: Phase, generations: usize) -> &Logic {
        &self.by_phase[(phase as usize + generations) % 2]
    }
}
