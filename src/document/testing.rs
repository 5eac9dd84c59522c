//! A document on the CPU, and ways to drive it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::{Document, Request, Speed};
use crate::{
    engine::{Cpu, Device, Devices, EngineKind},
    rule::Rule,
    world::{Board, Bounds, Edges, Moment, Size, Snapshot, Soup, World},
};

pub const R_PENTOMINO: &str = ".OO/OO./.O.";

pub fn on_cpu(snapshot: impl Into<Moment>) -> Document {
    Document::new(Devices::only(Cpu::new(Some(1)).unwrap()), snapshot, Speed::Max).unwrap()
}

/// The CPU, and a GPU that is preferred.
pub fn devices(gpu: impl Device + 'static, may_fall_back: bool) -> Devices {
    let cpu = Devices::only(Cpu::new(Some(1)).unwrap());
    Devices { gpu: Some(Arc::new(gpu)), preferred: EngineKind::Gpu, may_fall_back, ..cpu }
}

pub fn drawing(picture: &str, side: u32, edges: Edges) -> Snapshot {
    Snapshot::new(World::new(Board::drawn(picture).centred_on(Size::square(side)), edges), Rule::LIFE, 0)
}

/// A soup that never settles.
pub fn boiling(side: u32) -> Snapshot {
    Snapshot::of_soup(Soup::half(1), Bounds::wrapping(Size::square(side)), "B2/S".parse().unwrap())
}

/// A save with no checkpoint, from which no test could wait for a step back. Its cells are made up.
pub fn endless_run() -> Snapshot {
    let start = boiling(256);
    let world = World::new(Soup::half(2).board(start.world.size()).unwrap(), Edges::Wrap);
    Snapshot { generation: 1 << 50, world, ..start }
}

/// Ticks until there is nothing left to do.
#[track_caller]
pub fn come_to_rest(document: &mut Document) {
    let started = Instant::now();
    while document.tick(Instant::now()).is_some() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never comes to rest");
    }
}

#[track_caller]
pub fn ask(document: &mut Document, request: Request) {
    document.handle(request, Instant::now());
    come_to_rest(document);
}
