//! A document on the CPU, and ways to drive it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::{Document, Request, Speed};
use crate::{
    engine::{Cpu, Devices, EngineKind},
    world::{Board, Edges, Laws, Opening, Size, Snapshot, Soup},
};

pub const R_PENTOMINO: &str = ".OO/OO./.O.";

pub fn on_cpu(opening: impl Into<Opening>) -> Document {
    let cpu = Arc::new(Cpu::new(Some(1)).unwrap());
    let devices = Devices { cpu, gpu: None, preferred: EngineKind::Cpu, may_fall_back: false };
    Document::new(devices, opening, Speed::Max).unwrap()
}

pub fn drawing(picture: &str, side: u32, edges: Edges) -> Snapshot {
    Snapshot::new(Board::drawn(picture).centred_on(Size::square(side)), Laws { edges, ..Laws::default() }, 0)
}

/// A soup that never settles.
pub fn boiling(side: u32) -> Opening {
    Opening::of_soup(Soup::half(1), Size::square(side), Laws { rule: "B2/S".parse().unwrap(), edges: Edges::Wrap })
}

/// A save with no checkpoint, from which no test could wait for a step back. Its cells are made up.
pub fn endless_run() -> Snapshot {
    let start = boiling(256);
    let board = Arc::new(Soup::half(2).board(start.board.size()).unwrap());
    Snapshot { generation: 1 << 50, ..start.with_board(board) }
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
