//! What `run` reports about a board, for people and as JSON.

use std::{fmt, time::Duration};

use serde::Serialize;

use super::{output, printable};
use crate::{
    engine::{Identity, timing::update_rate},
    run::{Outcome, OutcomeKind, leap::Travelled},
    words::{counted, grouped, metric},
    world::{Density, Edges, OutOfMemory, Rect, Size, Snapshot, World},
};

#[derive(Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub identity: Identity,
    #[serde(flatten)]
    size: Size,
    edges: Edges,
    rule: String,
    /// The percentage that was asked for.
    soup: Option<f64>,
    pub seed: Option<u32>,
    pub generation: u64,
    population: u64,
    bounding_box: Option<Rect>,
    crc32: String,
    pub outcome: Option<Outcome>,
    /// A pattern may have been changed by the edge of a board that Petri sized.
    pub reached_edge: bool,
    /// The rounds of a proven loop that no engine stepped, and that no speed counts.
    generations_leapt: u64,
    seconds: f64,
    cell_updates_per_second: f64,
    /// Ctrl+C ended the run early.
    pub interrupted: bool,
}

impl Summary {
    /// Of `world`, which lies `steps` after `from`'s.
    pub fn new(identity: Identity, from: &Snapshot, steps: u64, world: &World) -> Result<Self, OutOfMemory> {
        let board = world.board()?;
        Ok(Self {
            identity,
            size: board.size(),
            edges: world.edges(),
            rule: from.rule.to_string(),
            soup: from.provenance.density().map(Density::percent),
            seed: from.provenance.seed(),
            generation: from.generation.saturating_add(steps),
            population: board.population(),
            bounding_box: board.bounding_box(),
            crc32: format!("{:08x}", board.crc32()),
            outcome: None,
            reached_edge: from.has_reached_edge() || from.edge_from_here().may_be_before(steps),
            generations_leapt: 0,
            seconds: 0.0,
            cell_updates_per_second: 0.0,
            interrupted: false,
        })
    }

    /// Of a run that watched the edge, and may have leapt.
    pub fn of_travel(
        identity: Identity,
        from: &Snapshot,
        way: Travelled,
        world: &World,
        took: Duration,
    ) -> Result<Self, OutOfMemory> {
        Ok(Self {
            reached_edge: from.has_reached_edge() || way.edge.was_before(way.steps),
            generations_leapt: way.leapt,
            ..Self::new(identity, from, way.steps, world)?.timed(way.steps - way.leapt, took)
        })
    }

    pub fn timed(self, steps: u64, took: Duration) -> Self {
        Self { seconds: took.as_secs_f64(), cell_updates_per_second: update_rate(self.size, steps, took), ..self }
    }

    pub fn warn_of_edge(&self) {
        if self.reached_edge {
            output::note(format_args!(
                "warning: the pattern may have reached the edge of the {} board that Petri chose, so the result may \
                 not be what it does in open space; run it from its start with a larger --size",
                self.size
            ));
        }
    }

    pub fn in_brief(&self) -> String {
        let Identity { adapter, backend, .. } = &self.identity;
        let adapter = printable::line(adapter);
        let population = counted(self.population, "cell");
        let rate = metric(self.cell_updates_per_second);
        format!("{population}, crc32 {}, {rate} cell updates/s on {adapter} ({backend})", self.crc32)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edges = if self.edges == Edges::Wrap { "wrap-around" } else { "dead" };
        let seed = self.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        let soup = self.soup.map(|percent| format!(", {percent}% soup")).unwrap_or_default();
        writeln!(f, "Board       {}, {edges} edges, {}{soup}{seed}", self.size, self.rule)?;
        writeln!(
            f,
            "Engine      {}: {} ({})",
            self.identity.label(),
            printable::line(&self.identity.adapter),
            self.identity.backend
        )?;
        writeln!(
            f,
            "Generation  {}{}",
            grouped(self.generation),
            if self.interrupted { " (interrupted)" } else { "" }
        )?;
        let place = |rect: Rect| format!(", within {} at ({}, {})", rect.size(), rect.x, rect.y);
        writeln!(f, "Population  {}{}", grouped(self.population), self.bounding_box.map(place).unwrap_or_default())?;
        if let Some(Outcome { kind, start, period }) = self.outcome {
            let outcome = match kind {
                OutcomeKind::Extinct => "empty".to_owned(),
                OutcomeKind::Calm => "calm".to_owned(),
                OutcomeKind::Still => "unchanging".to_owned(),
                OutcomeKind::Loop => format!("repeats every {}", counted(period.unwrap_or_default(), "generation")),
            };
            writeln!(f, "Outcome     {outcome} from generation {}", grouped(start))?;
        }
        if self.generations_leapt > 0 {
            let leapt = counted(self.generations_leapt, "generation");
            writeln!(f, "Leapt       {leapt} of a proven loop, which the speed does not count")?;
        }
        writeln!(f, "CRC-32      {}", self.crc32)?;
        let rate = metric(self.cell_updates_per_second);
        writeln!(f, "Time        {:.3} s, {rate} cell updates/s (skipped settled cells count too)", self.seconds)
    }
}
