//! What `run` reports about a board, for people and as JSON.

use std::{fmt, time::Duration};

use serde::Serialize;

use crate::{
    engine::{Identity, Outcome, OutcomeKind, timing::update_rate},
    life::{Board, Edges, Rect, Size, Snapshot, counted, grouped, metric},
};

#[derive(Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub identity: Identity,
    #[serde(flatten)]
    size: Size,
    edges: Edges,
    rule: String,
    pub seed: Option<u32>,
    pub generation: u64,
    population: u64,
    bounding_box: Option<Rect>,
    crc32: String,
    pub outcome: Option<Outcome>,
    seconds: f64,
    cell_updates_per_second: f64,
    /// Ctrl+C ended the run early.
    pub interrupted: bool,
}

impl Summary {
    /// Of `board`, which lies `steps` after `from`'s.
    pub fn new<Now>(identity: Identity, from: &Snapshot<Now>, steps: u64, board: &Board) -> Self {
        Self {
            identity,
            size: board.size(),
            edges: from.laws.edges,
            rule: from.laws.rule.to_string(),
            seed: from.seed,
            generation: from.generation.saturating_add(steps),
            population: board.population(),
            bounding_box: board.bounding_box(),
            crc32: format!("{:08x}", board.crc32()),
            outcome: None,
            seconds: 0.0,
            cell_updates_per_second: 0.0,
            interrupted: false,
        }
    }

    pub fn timed(self, steps: u64, took: Duration) -> Self {
        Self { seconds: took.as_secs_f64(), cell_updates_per_second: update_rate(self.size, steps, took), ..self }
    }

    pub fn in_brief(&self) -> String {
        let Identity { adapter, backend, .. } = &self.identity;
        let (population, rate) = (counted(self.population, "cell"), metric(self.cell_updates_per_second));
        format!("{population}, crc32 {}, {rate} cell updates/s on {adapter} ({backend})", self.crc32)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edges = if self.edges == Edges::Wrap { "wrap-around" } else { "dead" };
        let seed = self.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        writeln!(f, "Board       {}, {edges} edges, {}{seed}", self.size, self.rule)?;
        writeln!(f, "Engine      {}: {} ({})", self.identity.label(), self.identity.adapter, self.identity.backend)?;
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
        writeln!(f, "CRC-32      {}", self.crc32)?;
        let rate = metric(self.cell_updates_per_second);
        writeln!(f, "Time        {:.3} s, {rate} cell updates/s (skipped settled cells count too)", self.seconds)
    }
}
