//! Where a new run's cells come from. The window, the commands, the show and the library all start one this way.

use std::sync::Arc;

use super::{Board, Bounds, Folding, Pattern, PlaceError, PlaneSnapshot, Provenance, Snapshot, Soup, World, weather};
use crate::rule::Rule;

#[derive(Clone, Debug)]
pub enum Source {
    Empty,
    Soup(Soup),
    Symmetric(Soup, Folding),
    /// A soup whose density drifts across the board.
    Weather(Soup),
    Pattern(Arc<Pattern>),
    /// A pattern that is meant for open space, on a board that Petri sized. Its run watches the edge.
    InMargin(Arc<Pattern>),
    Saved(Box<Snapshot>),
}

/// A run whose size is known, but which has not been filled in yet: it may prove too large.
#[derive(Clone, Debug)]
pub struct Plan {
    pub source: Source,
    pub bounds: Bounds,
    pub rule: Rule,
}

/// What a command or a scene begins with.
#[derive(Clone, Debug)]
pub enum Start {
    Board(Plan),
    Plane(Box<PlaneSnapshot>),
}

impl Plan {
    /// Goes on just as it was saved.
    pub fn of_save(saved: Box<Snapshot>) -> Self {
        Self { bounds: saved.world.bounds(), rule: saved.rule, source: Source::Saved(saved) }
    }

    /// On the pattern's own grid, or else in a margin of this many cells.
    pub fn of_pattern(pattern: Arc<Pattern>, margin: u32) -> Self {
        let bounds = Bounds::new(pattern.natural_size(margin), pattern.edges().unwrap_or_default());
        Self { bounds, rule: pattern.rule.unwrap_or_default(), source: Source::InMargin(pattern) }
    }

    pub fn pattern(&self) -> Option<&Pattern> {
        match &self.source {
            Source::Pattern(pattern) | Source::InMargin(pattern) => Some(pattern),
            Source::Empty | Source::Soup(_) | Source::Symmetric(..) | Source::Weather(_) | Source::Saved(_) => None,
        }
    }

    pub fn is_as_saved(&self) -> bool {
        matches!(&self.source, Source::Saved(saved) if saved.world.bounds() == self.bounds && saved.rule == self.rule)
    }

    pub fn fill(self) -> Result<Snapshot, PlaceError> {
        let is_as_saved = self.is_as_saved();
        let Self { source, bounds, rule } = self;
        match source {
            Source::Empty => Ok(Snapshot::new(World::empty(bounds)?, rule, 0)),
            Source::Soup(soup) => Ok(Snapshot::of_soup(soup, bounds, rule)),
            Source::Symmetric(soup, folding) => placed(&folding.pattern(soup, bounds.size)?, bounds, rule),
            Source::Weather(soup) => {
                let world = World::new(weather::board(soup, bounds.size)?, bounds.edges);
                Ok(Snapshot { provenance: Provenance::Preset, ..Snapshot::new(world, rule, 0) })
            }
            Source::Pattern(pattern) => placed(&pattern, bounds, rule),
            Source::InMargin(pattern) => {
                let mut snapshot = placed(&pattern, bounds, rule)?;
                if pattern.grid.is_none() && pattern.cells.live_cells().next().is_some() {
                    snapshot.watch_the_edge()?;
                }
                Ok(snapshot)
            }
            Source::Saved(saved) if is_as_saved => Ok(*saved),
            // The saved start does not lead to this world under another rule or in other bounds.
            Source::Saved(saved) => {
                let population = saved.world.population();
                let changed = saved.reshaped(bounds, rule, saved.generation)?;
                if changed.world.population() == population {
                    Ok(changed)
                } else if saved.world.centred_in(bounds)?.population() < population {
                    Err(PlaceError::DoesNotFit { pattern: saved.world.size(), board: bounds.size })
                } else {
                    Err(PlaceError::LacksStates(rule.title()))
                }
            }
        }
    }
}

/// Refuses to drop any cell.
fn within_states(cells: Board, rule: Rule) -> Result<Board, PlaceError> {
    let population = cells.population();
    let kept = cells.within_states(rule.states())?;
    if kept.population() < population { Err(PlaceError::LacksStates(rule.title())) } else { Ok(kept) }
}

fn placed(pattern: &Pattern, bounds: Bounds, rule: Rule) -> Result<Snapshot, PlaceError> {
    let cells = pattern.on_board(bounds.size)?;
    let world = World::new(within_states(cells, rule)?, bounds.edges);
    Ok(Snapshot {
        name: pattern.name.clone(),
        comments: pattern.comments.clone(),
        provenance: pattern.provenance,
        ..Snapshot::new(world, rule, pattern.generation)
    })
}
