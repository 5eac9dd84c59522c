//! A moment of a run, with all that it takes to carry on from there.

use super::{Bounds, Density, EdgeContact, Findings, OutOfMemory, Soup, World};
use crate::rule::{Phase, Rule};

/// Where the start of a run came from. Any edit makes it the user's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Provenance {
    #[default]
    Own,
    /// Ready-made cells, such as a pattern from the library.
    Preset,
    /// Some saves have no density.
    Soup { seed: u32, density: Option<Density> },
}

impl Provenance {
    pub fn seed(self) -> Option<u32> {
        if let Self::Soup { seed, .. } = self { Some(seed) } else { None }
    }

    pub fn density(self) -> Option<Density> {
        if let Self::Soup { density, .. } = self { density } else { None }
    }
}

/// Handing one to another thread copies no cells. Its worlds all have the same bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub rule: Rule,
    /// The world that the run began from.
    pub start: World,
    pub start_generation: u64,
    pub world: World,
    pub generation: u64,
    pub provenance: Provenance,
    pub name: Option<String>,
    pub comments: Vec<String>,
    pub findings: Findings,
}

impl Snapshot {
    /// A run that has yet to take its first step. The generation decides the phase.
    pub fn new(world: World, rule: Rule, generation: u64) -> Self {
        let world = world.in_phase(rule.phase_after(Phase::Even, generation));
        Self {
            rule,
            start: world.clone(),
            start_generation: generation,
            world,
            generation,
            provenance: Provenance::Own,
            name: None,
            comments: Vec::new(),
            findings: Findings::default(),
        }
    }

    pub fn of_soup(soup: Soup, bounds: Bounds, rule: Rule) -> Self {
        let provenance = Provenance::Soup { seed: soup.seed, density: Some(soup.density) };
        Self { provenance, ..Self::new(World::of_soup(soup, bounds), rule, 0) }
    }

    /// Of Life on a wrapping board.
    #[cfg(test)]
    pub fn of_board(board: super::Board, generation: u64) -> Self {
        Self::new(World::new(board, super::Edges::Wrap), Rule::LIFE, generation)
    }

    #[cfg(test)]
    pub fn board(&self) -> super::Board {
        super::Board::clone(&self.world.board().unwrap())
    }

    /// The board so many generations later, by the reference step.
    #[cfg(test)]
    pub fn board_after(&self, generations: u64) -> super::Board {
        super::reference::after_from(&self.board(), self.rule, self.world.edges(), self.world.phase(), generations)
    }

    pub fn steps(&self) -> u64 {
        self.generation.saturating_sub(self.start_generation)
    }

    pub fn has_reached_edge(&self) -> bool {
        self.findings.edge.was_before(self.steps())
    }

    /// For a run that counts its steps from this world. What was settled before it needs no watching.
    pub fn edge_from_here(&self) -> EdgeContact {
        let here = self.steps();
        match self.findings.edge {
            EdgeContact::NotBefore(steps) if steps >= here => EdgeContact::NotBefore(steps - here),
            EdgeContact::At(steps) if steps >= here => EdgeContact::At(steps - here),
            _ => EdgeContact::Unwatched,
        }
    }

    /// A new run from this world, centred in `bounds`, with the same name and comments. Cells that do not fit, or
    /// whose state the rule lacks, are dropped.
    pub fn reshaped(&self, bounds: Bounds, rule: Rule, generation: u64) -> Result<Self, OutOfMemory> {
        let cells = self.world.board()?.centred(bounds.size)?.within_states(rule.states())?;
        let fresh = Self::new(World::new(cells, bounds.edges), rule, generation);
        let mut reshaped = Self { name: self.name.clone(), comments: self.comments.clone(), ..fresh };
        // A size or edges that the user has chosen are meant.
        if self.findings.edge != EdgeContact::Unwatched && bounds == self.world.bounds() {
            reshaped.watch_the_edge()?;
        }
        Ok(reshaped)
    }

    /// For a run that has yet to take its first step, on a board whose size the user did not choose.
    pub fn watch_the_edge(&mut self) -> Result<(), OutOfMemory> {
        self.findings.edge = EdgeContact::watching(&*self.start.board()?, self.rule);
        Ok(())
    }
}
