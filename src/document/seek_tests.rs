//! Going back and forth in a run, across quitting too.

use std::time::Instant;

use super::{
    Document, Edit, Event, Request,
    testing::{R_PENTOMINO, ask, boiling, come_to_rest, drawing, endless_run, on_cpu},
};
use crate::{
    engine::{EngineKind, testing::GLIDER},
    run::OutcomeKind,
    world::{Edges, Findings, Region, Snapshot, World},
};

const TRILLION: u64 = 1_000_000_000_000;

fn set_off(document: &mut Document, request: Request) {
    document.handle(request, Instant::now());
    (0..3).for_each(|_| _ = document.tick(Instant::now()));
    assert!(document.status().unwrap().is_seeking());
}

fn generation(document: &mut Document) -> u64 {
    document.status().unwrap().generation.saturating_u64()
}

#[test]
fn a_step_back_that_is_cut_short_leaves_the_board_where_it_was() {
    let run = endless_run();
    let is_as_it_was = |document: &mut Document| {
        let now = document.snapshot().unwrap().on_board();
        (now.generation, now.board()) == (run.generation, run.board().clone())
    };
    for request in [Request::Pause, Request::Undo, Request::UseEngine(EngineKind::Cpu), Request::Duel(false)] {
        let mut document = on_cpu(run.clone());
        set_off(&mut document, Request::StepBack);
        assert!(generation(&mut document) < run.generation && is_as_it_was(&mut document));
        ask(&mut document, request);
        assert!(generation(&mut document) == run.generation && is_as_it_was(&mut document));
    }
    let mut document = on_cpu(run.clone());
    set_off(&mut document, Request::StepBack);
    ask(&mut document, Request::Challenge(Some(1)));
    ask(&mut document, Request::Challenge(None));
    assert!(is_as_it_was(&mut document));
    set_off(&mut document, Request::StepBack);
    document.stop(Instant::now());
    assert!(is_as_it_was(&mut document));
}

#[test]
fn a_seek_forward_keeps_the_ground_that_it_gained() {
    let mut document = on_cpu(boiling(256));
    set_off(&mut document, Request::GoTo(TRILLION.into()));
    let gained = generation(&mut document);
    ask(&mut document, Request::Pause);
    assert!(gained > 0 && document.snapshot().unwrap().on_board().generation == gained);

    set_off(&mut document, Request::GoTo(TRILLION.into()));
    document.stop(Instant::now());
    let saved = document.snapshot().unwrap().on_board();
    assert!(saved.generation == gained && saved.findings.furthest > gained);
}

#[test]
fn a_continued_run_steps_back_and_returns_to_its_furthest_without_starting_over() {
    let mut document = on_cpu(boiling(1024));
    ask(&mut document, Request::GoTo(20_000.into()));
    let furthest = document.snapshot().unwrap().on_board();
    ask(&mut document, Request::GoTo(10_000.into()));
    let saved = document.snapshot().unwrap().on_board();

    // A run that went back to this start would stay empty.
    let blank = World::empty(saved.world.bounds()).unwrap();
    let mut continued = on_cpu(Snapshot { start: blank, ..saved.clone() });
    (0..3).for_each(|_| ask(&mut continued, Request::StepBack));
    let before = continued.snapshot().unwrap().on_board();
    assert_eq!((before.generation, &before.board_after(3)), (9997, &saved.board()));
    assert_eq!(continued.status().unwrap().furthest_generation, 20_000);
    ask(&mut continued, Request::GoTo(20_000.into()));
    assert_eq!(continued.snapshot().unwrap().on_board().board(), furthest.board());
}

#[test]
fn a_loop_that_was_leapt_is_known_again_however_the_board_comes_back() {
    let start = drawing(R_PENTOMINO, 30, Edges::Dead);
    let mut document = on_cpu(start.clone());
    ask(&mut document, Request::GoTo(TRILLION.into()));
    let outcome = document.status().unwrap().outcome.unwrap();
    let saved = document.snapshot().unwrap().on_board();
    let period = outcome.period.unwrap();
    let first = outcome.start.saturating_u64();
    let one_back = start.board_after(first + (TRILLION - 1 - first) % period);
    let check = |document: &mut Document| {
        assert_eq!((document.tick(Instant::now()), document.status().unwrap().outcome), (None, Some(outcome.clone())));
        ask(document, Request::StepBack);
        let now = document.snapshot().unwrap().on_board();
        assert_eq!((now.generation, &now.board()), (TRILLION - 1, &one_back));
    };

    check(&mut on_cpu(saved.clone()));
    let edit = Request::Edit(Edit::Clear(Region::of(start.world.size())));
    for requests in [[edit, Request::Undo], [Request::Challenge(Some(1)), Request::Challenge(None)]] {
        let mut document = on_cpu(saved.clone());
        requests.into_iter().for_each(|request| ask(&mut document, request));
        check(&mut document);
    }

    // A save with no findings has its loop found again, from the far end.
    let mut document = on_cpu(Snapshot { findings: Findings::default(), ..saved });
    (0..period).for_each(|_| ask(&mut document, Request::Step));
    ask(&mut document, Request::GoTo(TRILLION.into()));
    check(&mut document);
}

#[test]
fn the_cells_stop_with_the_counter_at_the_last_generation() {
    let glider = drawing(GLIDER, 20, Edges::Wrap);
    let near_the_end = Snapshot { start_generation: u64::MAX - 5, generation: u64::MAX - 5, ..glider.clone() };
    let mut document = on_cpu(near_the_end);
    for request in [Request::Play, Request::Step, Request::Play] {
        ask(&mut document, request);
        let now = document.snapshot().unwrap().on_board();
        assert_eq!((now.generation, &now.board()), (u64::MAX, &glider.board_after(5)));
        assert!(matches!(&document.take_events()[..], [Event::Failed(why)] if why.contains("last generation")));
    }

    let mut document = on_cpu(glider.clone());
    ask(&mut document, Request::GoTo(u64::MAX.into()));
    document.handle(Request::Play, Instant::now());
    come_to_rest(&mut document);
    let mut continued = on_cpu(document.snapshot().unwrap().on_board());
    ask(&mut continued, Request::StepBack);
    assert_eq!(continued.status().unwrap().outcome.unwrap().kind, OutcomeKind::Loop);
    assert_eq!(continued.snapshot().unwrap().on_board().board(), glider.board_after((u64::MAX - 1) % 80));
}
