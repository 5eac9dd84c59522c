//! What `run` reports about a board, for people and as JSON.

use std::{fmt, time::Duration};

use serde::Serialize;

use super::{output, printable};
use crate::{
    count::Count,
    engine::{Algorithm, Identity, timing::update_rate},
    rule::Rule,
    run::{Outcome, OutcomeKind, Shift, leap::Travelled},
    words::{counted, grouped, metric},
    world::{Bounds, Density, Edges, FarRect, OutOfMemory, PlaneSnapshot, Provenance, Snapshot, Space, World},
};

#[derive(Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub identity: Identity,
    /// The plane has no size, no checksum and no rate of cell updates, and a board has no algorithm.
    width: Option<u32>,
    height: Option<u32>,
    edges: &'static str,
    algorithm: Option<Algorithm>,
    #[serde(skip)]
    space: Space,
    rule: String,
    #[serde(skip)]
    keeps_vacuum: bool,
    /// The percentage that was asked for.
    soup: Option<f64>,
    pub seed: Option<u32>,
    pub generation: Count,
    population: Count,
    bounding_box: Option<FarRect>,
    crc32: Option<String>,
    pub outcome: Option<Outcome>,
    /// A pattern may have been changed by the edge of a board that Petri sized.
    pub reached_edge: bool,
    /// The rounds of a proven loop that no engine stepped, and that no speed counts.
    generations_leapt: u64,
    seconds: f64,
    cell_updates_per_second: Option<f64>,
    /// Ctrl+C ended the run early.
    pub interrupted: bool,
}

impl Summary {
    fn blank(identity: Identity, space: Space, rule: Rule, provenance: Provenance) -> Self {
        Self {
            identity,
            width: space.size().map(|size| size.width),
            height: space.size().map(|size| size.height),
            edges: Edges::name_of(space.bounds().map(|bounds| bounds.edges)),
            algorithm: None,
            space,
            rule: rule.to_string(),
            keeps_vacuum: rule.keeps_vacuum(),
            soup: provenance.density().map(Density::percent),
            seed: provenance.seed(),
            generation: Count::ZERO,
            population: Count::ZERO,
            bounding_box: None,
            crc32: None,
            outcome: None,
            reached_edge: false,
            generations_leapt: 0,
            seconds: 0.0,
            cell_updates_per_second: space.size().map(|_| 0.0),
            interrupted: false,
        }
    }

    /// Of `world`, which lies `steps` after `from`'s.
    pub fn new(identity: Identity, from: &Snapshot, steps: u64, world: &World) -> Result<Self, OutOfMemory> {
        let board = world.board()?;
        let crc32 = if from.rule.states() > 2 { board.crc32_of_states() } else { board.crc32() };
        Ok(Self {
            generation: from.generation.saturating_add(steps).into(),
            population: board.population().into(),
            bounding_box: board.bounding_box().map(FarRect::from),
            crc32: Some(format!("{crc32:08x}")),
            reached_edge: from.has_reached_edge() || from.edge_from_here().may_be_before(steps),
            ..Self::blank(identity, Space::Board(world.bounds()), from.rule, from.provenance)
        })
    }

    pub fn of_plane(identity: Identity, algorithm: Algorithm, last: &PlaneSnapshot, took: Duration) -> Self {
        Self {
            algorithm: Some(algorithm),
            generation: last.generation.clone(),
            population: last.tree.population(),
            bounding_box: last.tree.bounding_box(),
            seconds: took.as_secs_f64(),
            ..Self::blank(identity, Space::Plane, last.rule, last.provenance)
        }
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
        let cell_updates_per_second = self.space.size().map(|size| update_rate(size, steps, took));
        Self { seconds: took.as_secs_f64(), cell_updates_per_second, ..self }
    }

    pub fn warn_of_edge(&self) {
        if self.reached_edge {
            let remedy = if self.keeps_vacuum {
                "run it from its start with --edges infinite or a larger --size"
            } else {
                "this rule fills any board, so choose one with --size"
            };
            output::note(format_args!(
                "warning: the pattern may have reached the edge of the {} board that Petri chose, so the result may \
                 not be what it does in open space; {remedy}",
                self.space
            ));
        }
    }

    fn board_in_words(&self) -> String {
        let board = match self.space {
            Space::Board(Bounds { size, edges: Edges::Wrap }) => format!("{size}, wrap-around edges"),
            Space::Board(Bounds { size, edges: Edges::Dead }) => format!("{size}, dead edges"),
            Space::Plane => "an infinite plane".to_owned(),
        };
        let seed = self.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        let soup = self.soup.map(|percent| format!(", {percent}% soup")).unwrap_or_default();
        format!("{board}, {}{soup}{seed}", self.rule)
    }

    /// What was run, for a chart. `source` names the pattern, if there was one.
    pub fn subject(&self, source: Option<String>) -> String {
        let board = self.board_in_words();
        let space = if self.space.size().is_some() { format!("a board of {board}") } else { board };
        source.map_or_else(|| format!("On {space}"), |source| format!("{source} on {space}"))
    }

    pub fn in_brief(&self) -> String {
        let Identity { adapter, backend, .. } = &self.identity;
        let adapter = printable::line(adapter);
        let population = counted(&self.population, "cell");
        match self.crc32.as_ref().zip(self.cell_updates_per_second.map(metric)) {
            Some((crc32, rate)) => {
                format!("{population}, crc32 {crc32}, {rate} cell updates/s on {adapter} ({backend})")
            }
            None => format!("{population}, {:.3} s on {adapter} ({backend})", self.seconds),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Board       {}", self.board_in_words())?;
        let Identity { adapter, backend, .. } = &self.identity;
        let algorithm = self.algorithm.map(|algorithm| format!(", {algorithm}")).unwrap_or_default();
        writeln!(f, "Engine      {}: {} ({backend}){algorithm}", self.identity.label(), printable::line(adapter))?;
        let interrupted = if self.interrupted { " (interrupted)" } else { "" };
        writeln!(f, "Generation  {}{interrupted}", grouped(&self.generation))?;
        let place = |FarRect { x, y, width, height }: &FarRect| format!(", within {width}×{height} at ({x}, {y})");
        let place = self.bounding_box.as_ref().map(place).unwrap_or_default();
        writeln!(f, "Population  {}{place}", grouped(&self.population))?;
        if let Some(outcome) = &self.outcome {
            writeln!(f, "Outcome     {} from generation {}", in_words(outcome), grouped(&outcome.start))?;
        }
        if self.generations_leapt > 0 {
            let leapt = counted(self.generations_leapt, "generation");
            writeln!(f, "Leapt       {leapt} of a proven loop, which the speed does not count")?;
        }
        if let Some(crc32) = &self.crc32 {
            writeln!(f, "CRC-32      {crc32}")?;
        }
        let rate = |rate: f64| format!(", {} cell updates/s (skipped settled cells count too)", metric(rate));
        writeln!(f, "Time        {:.3} s{}", self.seconds, self.cell_updates_per_second.map(rate).unwrap_or_default())
    }
}

fn in_words(Outcome { kind, period, shift, .. }: &Outcome) -> String {
    let period =
        if *period == Some(1) { "generation".to_owned() } else { counted(period.unwrap_or_default(), "generation") };
    match (kind, shift) {
        (OutcomeKind::Extinct, _) => "empty".to_owned(),
        (OutcomeKind::Calm, _) => "calm".to_owned(),
        (OutcomeKind::Still, _) => "unchanging".to_owned(),
        (_, Some(Shift { dx, dy })) => format!("a ship that moves by ({dx}, {dy}) every {period}"),
        (_, None) => format!("repeats every {period}"),
    }
}
