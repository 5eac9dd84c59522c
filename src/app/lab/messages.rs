//! What goes to and from the Lab.

use std::{path::PathBuf, sync::Arc};

use super::Tab;
use crate::{
    bench,
    chart::Chart,
    document::Ticket,
    engine::Identity,
    rule::Rule,
    search::{Dish, Findings, Series, Specimen},
    sweep::{self, Table},
    world::SoupSymmetry,
};

#[derive(Clone, Debug)]
pub enum LabCommand {
    Open,
    /// Back to the board or the start screen, whichever it was opened from.
    Leave,
    ShowTab(Tab),
    PauseOrResume,
    Choose(Rule, SoupSymmetry),
    Start(Experiment),
    Stop,
    /// Opens a soup of the search on the plane.
    Look(u64, Sight),
    /// The answer to [`LabEffect::Fetch`] for this soup.
    Fetched(u64, Sight, Result<Box<Specimen>, String>),
    WatchAgain,
    /// That of the object that is being visited.
    CopyCode,
    /// From the experiment with this ticket.
    Heard(Ticket, News),
}

/// What a soup is opened for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sight {
    Soup,
    /// With its lifespan.
    Life(u64),
    Unsettled,
    /// By its code.
    Object(String),
}

impl Sight {
    pub fn code(&self) -> Option<&str> {
        if let Self::Object(code) = self { Some(code) } else { None }
    }
}

#[derive(Clone, Debug)]
pub enum Experiment {
    /// Without findings, it goes on from those that were stored, if there are any.
    Search(Rule, SoupSymmetry, Option<Arc<Findings>>),
    Sweep(sweep::Settings),
    Bench,
}

#[derive(Clone, Debug)]
pub enum News {
    Findings(Arc<Findings>),
    /// In soups a second.
    Pace(Identity, f64),
    Wall(Arc<[Dish]>),
    Sweep(Arc<Table>),
    Speeds(Arc<Speeds>),
    /// With the reason, if it failed.
    Ended(Option<String>),
}

/// A benchmark so far.
#[derive(Clone, Debug)]
pub struct Speeds {
    pub rows: Vec<bench::Row>,
    pub sizes: usize,
    pub chart: Chart,
}

#[derive(Clone, Debug)]
pub enum LabEffect {
    /// It ends any other.
    Start(Ticket, Experiment),
    Stop,
    /// Gets a soup ready.
    Fetch(Series, u64, Sight),
    Write(PathBuf, LabFile),
}

#[derive(Clone, Debug)]
pub enum LabFile {
    Chart(Chart),
    Findings(Arc<Findings>),
    Table(Arc<Table>),
}
