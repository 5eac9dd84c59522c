//! What the document tells the window.

use std::sync::Arc;

use super::{Score, Ticket};
use crate::{
    engine::Identity,
    formats::Clipping,
    rule::Rule,
    run::Outcome,
    world::{Bounds, Density, Edges, Point, Size, Snapshot},
};

#[derive(Clone, Debug)]
pub enum Event {
    /// The run ended by itself; the status has the outcome.
    Stopped,
    /// A reshape was not carried out.
    WouldDrop {
        size: Size,
        cells: u64,
    },
    /// The snapshot's world is the part asked for.
    Fetched(Ticket, Box<Snapshot>),
    /// There is no clipping of no live cells.
    Copied(Option<Clipping>),
    Busiest(Point),
    Failed(String),
}

/// What the next generation does to one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub cell: Point,
    pub alive: bool,
    pub live_neighbours: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    pub size: Size,
    pub edges: Edges,
    pub rule: Rule,
    pub identity: Identity,
    pub generation: u64,
    pub start_generation: u64,
    /// The latest generation reached since the last edit.
    pub furthest_generation: u64,
    pub population: u64,
    /// Generations of the run so far with their populations, in order. They thin out as the generations grow.
    pub populations: Arc<Vec<(u64, u64)>>,
    /// Changes whenever the cells, the rule or the edges do.
    pub revision: u64,
    /// Known once the run has reached it.
    pub outcome: Option<Outcome>,
    /// Known also for a continued board, whose first calm is not.
    pub calm_by: Option<u64>,
    pub calm_is_first: bool,
    /// The generation at which a pattern reached the edge of a board that Petri sized, once the run is past it.
    pub reached_edge: Option<u64>,
    pub seed: Option<u32>,
    /// Of the soup that the run began from, if that is known.
    pub density: Option<Density>,
    pub name: Option<String>,
    pub comments: Vec<String>,
    pub playing: bool,
    /// The generation that it is on its way to.
    pub destination: Option<u64>,
    pub generations_per_second: Option<f64>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub fate: Option<Fate>,
    pub duel: Option<Score>,
    pub challenge: Option<u32>,
    /// The live cells at a challenge's generation 0.
    pub attempt_population: u64,
    /// Counts the boards opened in free play.
    pub opened: u64,
    pub requests_handled: u64,
}

/// Tells boards apart. Steps and edits of the cells leave it as it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BoardKey {
    pub(super) opened: u64,
    pub(super) challenge: Option<u32>,
    pub(super) size: Size,
}

impl Status {
    pub fn board_key(&self) -> BoardKey {
        BoardKey { opened: self.opened, challenge: self.challenge, size: self.size }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.size, self.edges)
    }

    pub fn is_seeking(&self) -> bool {
        self.destination.is_some()
    }

    /// Until the document has started, the app has only a guess at the status, with no engine behind it.
    pub fn has_arrived(&self) -> bool {
        !self.identity.adapter.is_empty()
    }
}
