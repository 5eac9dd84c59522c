//! The document on the plane: edits against the same ones on a board, and travel through vast times.

use std::time::{Duration, Instant};

use super::{
    Brush, Document, Edit, Event, Ink, Mirror, Piece, Request, Speed, Transform,
    testing::{R_PENTOMINO, ask, drawing, on_cpu},
};
use crate::{
    catalog,
    count::Count,
    rule::Rule,
    run::{Outcome, OutcomeKind},
    world::{Board, Bounds, Edges, FarPoint, PlaneSnapshot, Point, Region, Size, Soup, Space, Start, Tree},
};

fn on_plane(tree: Tree) -> Document {
    on_cpu(PlaneSnapshot::new(tree, Rule::LIFE, Count::ZERO))
}

fn gun() -> Document {
    on_cpu(catalog::find("gosper-gun").unwrap().pattern().on_plane().unwrap())
}

fn tree_of(document: &mut Document) -> Tree {
    document.snapshot().unwrap().on_plane().tree
}

#[test]
fn every_edit_does_what_it_does_on_a_board_at_any_anchor_and_is_undone() {
    let region = |x, y, width, height| Region::new(Point::new(x, y), Size::new(width, height));
    let stroke = |ink, size| Edit::Stroke {
        from: Point::new(20, 31),
        to: Point::new(70, 45),
        brush: Brush { ink, state: 1, size, mirror: Mirror::Off },
    };
    let moved = |transform| Edit::Move { from: region(15, 20, 41, 18), corner: Point::new(33, 40), transform };
    let edits = [
        Edit::Fill(region(10, 10, 70, 50), Soup::half(3)),
        stroke(Ink::Flip, 1),
        stroke(Ink::Dead, 4),
        moved(Some(Transform::Rotate)),
        moved(Some(Transform::FlipAcross)),
        Edit::Fill(region(15, 20, 30, 30), Soup::half(4)),
        moved(Some(Transform::FlipDown)),
        Edit::Add { cells: Piece::Vast(Tree::drawn(R_PENTOMINO, 0, 0)), corner: Point::new(20, 22) },
        moved(None),
        Edit::Add { cells: Board::drawn(R_PENTOMINO).into(), corner: Point::new(90, 3) },
        Edit::Clear(region(30, 0, 9, 100)),
    ];
    let far = FarPoint { x: Count::power_of_two(300).signed(), y: -Count::power_of_two(70).signed() };
    for anchor in [FarPoint::default(), far] {
        let mut board = on_cpu(drawing(".", 100, Edges::Dead));
        let mut plane = on_plane(Tree::default());
        ask(&mut plane, Request::Anchor(anchor.clone()));
        let mut earlier = Vec::new();
        for edit in &edits {
            earlier.push(tree_of(&mut plane));
            [&mut board, &mut plane].into_iter().for_each(|document| ask(document, Request::Edit(edit.clone())));
            let expected = Tree::of_board(&board.snapshot().unwrap().on_board().board(), Point::ORIGIN).unwrap();
            assert_eq!(tree_of(&mut plane), expected.shifted(&anchor).unwrap(), "{edit:?}");
        }
        for tree in earlier.into_iter().rev() {
            ask(&mut plane, Request::Undo);
            assert_eq!(tree_of(&mut plane), tree);
        }
    }
}

#[test]
fn a_vast_generation_is_reached_stepped_back_from_edited_and_undone_to() {
    let vast: Count = "30e30".parse().unwrap();
    let mut document = gun();
    ask(&mut document, Request::GoTo(vast.clone()));
    let there = tree_of(&mut document);
    assert_eq!(there.population(), &"5e30".parse::<Count>().unwrap() + 36);

    ask(&mut document, Request::StepBack);
    assert_eq!(&document.status().unwrap().generation + 1, vast);
    ask(&mut document, Request::Step);
    assert_eq!(tree_of(&mut document), there);

    ask(&mut document, Request::Edit(Edit::Clear(Region::WITHIN_REACH)));
    assert!(tree_of(&mut document).is_empty());
    ask(&mut document, Request::Undo);
    assert_eq!((tree_of(&mut document), document.status().unwrap().generation), (there, vast));
    ask(&mut document, Request::Rewind);
    assert_eq!(document.status().unwrap().population, 36);
}

#[test]
fn a_jump_that_would_never_end_is_stopped_at_a_true_generation() {
    let start = PlaneSnapshot::of_soup(Soup::half(1), Size::square(20), "B2/S".parse().unwrap()).unwrap();
    let mut document = on_cpu(start.clone());
    document.handle(Request::GoTo(Count::power_of_two(100)), Instant::now());
    (0..3).for_each(|_| _ = document.tick(Instant::now()));
    assert_eq!(tree_of(&mut document), start.tree);
    document.handle(Request::Pause, Instant::now());
    let stopped = document.snapshot().unwrap().on_plane();
    assert!(document.is_paused() && !stopped.generation.is_zero());

    let mut other = on_cpu(start);
    other.handle(Request::GoTo(stopped.generation), Instant::now());
    while !other.is_paused() {
        other.tick(Instant::now());
    }
    assert_eq!(tree_of(&mut other), stopped.tree);
}

#[test]
fn doubling_doubles_the_run_every_sixteen_beats() {
    let mut document = gun();
    let mut now = Instant::now();
    document.handle(Request::SetSpeed(Speed::Doubling), now);
    document.handle(Request::Play, now);
    for _ in 0..16 * 50 {
        while document.tick(now) == Some(now) {}
        now += Duration::from_millis(50);
    }
    assert_eq!(document.status().unwrap().generation, Count::power_of_two(53));
}

#[test]
fn an_outcome_is_told_once_the_run_has_reached_it() {
    let mut document = on_plane(Tree::drawn(R_PENTOMINO, 0, 0));
    for (generation, outcome) in [(1102, None), (1103, Some(Outcome::calm(1103)))] {
        ask(&mut document, Request::GoTo(generation.into()));
        assert_eq!(document.status().unwrap().outcome, outcome);
    }

    let mut dying = on_cpu(catalog::find("diehard").unwrap().pattern().on_plane().unwrap());
    ask(&mut dying, Request::Play);
    let status = dying.status().unwrap();
    assert_eq!((status.generation, status.outcome.unwrap().kind), (130.into(), OutcomeKind::Extinct));
}

#[test]
fn edges_come_and_go_and_no_cell_is_dropped_unasked() {
    let reshape = |space, may_drop_cells| Request::Reshape { space, rule: Rule::LIFE, may_drop_cells };
    let small = Space::Board(Bounds::wrapping(Size::square(24)));
    let mut document = gun();
    let start = tree_of(&mut document);
    ask(&mut document, reshape(small, false));
    assert!(matches!(document.take_events()[..], [Event::WouldDrop { .. }]) && document.space() == Space::Plane);

    ask(&mut document, reshape(Space::Board(Bounds::wrapping(Size::square(48))), false));
    ask(&mut document, reshape(Space::Plane, false));
    let back = tree_of(&mut document);
    assert_eq!(back.shifted(&-&back.bounding_box().unwrap().corner()).unwrap(), start);
    (0..2).for_each(|_| ask(&mut document, Request::Undo));
    assert_eq!(tree_of(&mut document), start);
}

#[test]
fn a_region_of_the_plane_that_reaches_a_board_is_cut_to_it() {
    let mut document = on_cpu(drawing(R_PENTOMINO, 30, Edges::Dead));
    let beyond = Region::new(Point::new(1 << 40, 0), Size::square(9));
    ask(&mut document, Request::Cut(beyond));
    ask(&mut document, Request::Cut(Region::WITHIN_REACH));
    let events = document.take_events();
    assert!(matches!(&events[..], [Event::Copied(None), Event::Copied(Some(cut))] if cut.cells == 5));
    assert_eq!(document.status().unwrap().population, 0);
    ask(&mut document, Request::Edit(Edit::Fill(Region::WITHIN_REACH, Soup::half(1))));
    assert_eq!(document.snapshot().unwrap().on_board().board(), Soup::half(1).board(Size::square(30)).unwrap());
}

#[test]
fn nothing_runs_ahead_of_a_scene_until_it_is_played_freely() {
    let mut document = gun();
    let diehard = catalog::find("diehard").unwrap().pattern().on_plane().unwrap();
    ask(&mut document, Request::Stage { start: Start::Plane(Box::new(diehard)), measures: false });
    ask(&mut document, Request::KeepAt(20));
    assert_eq!(document.timeline.steps(), 20);
    assert!(!document.timeline.poll_search().unwrap() && document.timeline.settles_at().is_none());
    ask(&mut document, Request::Play);
    assert_eq!(document.timeline.steps(), 130);
}
