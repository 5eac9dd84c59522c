//! What the document tells the window.

use std::sync::Arc;

use super::{Fate, Score, Ticket};
use crate::{
    count::Count,
    engine::{Algorithm, Identity},
    formats::Clipping,
    rule::Rule,
    run::Outcome,
    world::{Bounds, Density, Edges, FarPoint, Moment, Region, Size, Space},
};

#[derive(Clone, Debug)]
pub enum Event {
    /// The run ended by itself; the status has the outcome.
    Stopped,
    /// A reshape was not carried out.
    WouldDrop {
        bounds: Bounds,
        cells: Count,
    },
    /// So many cells were in states that the rule lacks.
    LeftOut(Count),
    /// Its cells are the part asked for.
    Fetched(Ticket, Box<Moment>),
    /// There is no clipping of no live cells.
    Copied(Option<Clipping>),
    Failed(String),
    /// Of trouble that the run goes on in spite of.
    Warned(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlaneStatus {
    /// The cell from which the window's places are counted.
    pub anchor: FarPoint,
    /// The box of the live cells that are within reach of the anchor.
    pub within_reach: Option<Region>,
    pub has_cells_beyond: bool,
    /// A live cell, if all of them are beyond reach. It is not counted from the anchor.
    pub far_cell: Option<FarPoint>,
    pub algorithm: Algorithm,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    pub plane: Option<PlaneStatus>,
    /// Of a board. The plane has none, and its edges are those that a board made from it gets.
    pub size: Size,
    pub edges: Edges,
    pub rule: Rule,
    pub identity: Identity,
    pub generation: Count,
    pub start_generation: Count,
    /// The latest generation reached since the last edit.
    pub furthest_generation: Count,
    pub population: Count,
    /// Generations of the run so far with their populations, in order. They thin out as the generations grow.
    pub populations: Arc<Vec<(u64, u64)>>,
    /// Changes whenever the cells, the rule or the edges do.
    pub revision: u64,
    /// Known once the run has reached it.
    pub outcome: Option<Outcome>,
    /// Known also for a continued board, whose first calm is not.
    pub calm_by: Option<Count>,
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
    pub destination: Option<Count>,
    pub generations_per_second: Option<f64>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub fate: Option<Fate>,
    /// Their box on a board, for a scene that asked for it.
    pub live_cells: Option<Region>,
    pub duel: Option<Score>,
    pub challenge: Option<u32>,
    /// The live cells at a challenge's generation 0.
    pub attempt_population: u64,
    /// Counts the boards opened in free play.
    pub opened: u64,
    /// Counts the beginnings and ends of visits.
    pub visits: u64,
    /// The user's own board is being kept aside.
    pub is_a_visit: bool,
    pub requests_handled: u64,
}

/// Tells boards apart. Steps and edits of the cells leave it as it is.
#[derive(Clone, PartialEq, Eq)]
pub struct BoardKey {
    pub(super) opened: u64,
    pub(super) visits: u64,
    pub(super) challenge: Option<u32>,
    pub(super) size: Option<Size>,
    /// Places on the plane mean something else once it moves.
    pub(super) anchor: Option<FarPoint>,
}

impl BoardKey {
    /// Whether a view of the one makes sense on the other.
    pub fn has_places_of(&self, other: &Self) -> bool {
        self.size == other.size && self.anchor == other.anchor
    }
}

impl Status {
    pub fn board_key(&self) -> BoardKey {
        let anchor = self.plane.as_ref().map(|plane| plane.anchor.clone());
        BoardKey {
            opened: self.opened,
            visits: self.visits,
            challenge: self.challenge,
            size: self.space().size(),
            anchor,
        }
    }

    /// All that is known before the document has started.
    pub fn awaiting(space: Space, rule: Rule) -> Self {
        match space {
            Space::Board(Bounds { size, edges }) => Self { size, edges, rule, ..Self::default() },
            Space::Plane => Self { plane: Some(PlaneStatus::default()), rule, ..Self::default() },
        }
    }

    pub fn space(&self) -> Space {
        if self.plane.is_some() { Space::Plane } else { Space::Board(Bounds::new(self.size, self.edges)) }
    }

    /// The cell that the window's (0, 0) stands for.
    pub fn anchor(&self) -> FarPoint {
        self.plane.as_ref().map(|plane| plane.anchor.clone()).unwrap_or_default()
    }

    pub fn steps(&self) -> Count {
        self.generation.saturating_sub(&self.start_generation)
    }

    pub fn is_seeking(&self) -> bool {
        self.destination.is_some()
    }

    /// Until the document has started, the app has only a guess at the status, with no engine behind it.
    pub fn has_arrived(&self) -> bool {
        !self.identity.adapter.is_empty()
    }
}
