//! What the status says of a run: its calm, its populations and the edge.

use std::{sync::Arc, time::Instant};

use super::{
    Request, Status,
    testing::{R_PENTOMINO, ask, drawing, on_cpu},
};
use crate::{
    count::Count,
    engine::testing::GLIDER,
    rule::Rule,
    world::{Board, Bounds, Edges, Pattern, Plan, Size, Snapshot, Soup, Source, Space, reference},
};

#[test]
fn the_calm_and_the_loop_are_the_same_at_any_speed() {
    // The glider is calm from the start on both, but only on the larger is that proven before it comes round.
    for (start, last, calm) in [
        (drawing(GLIDER, 24, Edges::Wrap), 700, None),
        (drawing(GLIDER, 132, Edges::Wrap), 700, Some(0)),
        (drawing(R_PENTOMINO, 48, Edges::Wrap), 1100, None),
    ] {
        let findings = |requests: Vec<Request>| {
            let mut document = on_cpu(start.clone());
            requests.into_iter().for_each(|request| ask(&mut document, request));
            let Status { generation, outcome, calm_by, .. } = document.status().unwrap();
            (generation, outcome, calm_by)
        };
        let slowly = findings(vec![Request::Step; last as usize]);
        assert_eq!((slowly.2.clone(), slowly.1.is_some()), (calm.map(Count::from), true));
        assert_eq!(findings(vec![Request::GoTo(1_000_000.into()), Request::GoTo(last.into())]), slowly);
    }
}

#[test]
fn a_soups_decay_stays_among_its_populations_however_long_the_run_and_after_it_is_continued() {
    let (soup, size) = (Soup::half(1), Size::square(128));
    let mut document = on_cpu(Snapshot::of_soup(soup, Bounds::wrapping(size), Rule::LIFE));
    ask(&mut document, Request::GoTo((1 << 40).into()));
    let status = on_cpu(document.snapshot().unwrap().on_board()).status().unwrap();
    let early: Vec<(u64, u64)> = status.populations.iter().copied().filter(|&(at, _)| at <= 240).collect();
    assert!(early.len() > 30 && early[0].0 == 0 && early[24].0 == 24 && status.populations.is_sorted());
    for (generation, population) in early {
        assert_eq!(population, reference::life_after(&soup.board(size).unwrap(), generation).population());
    }
    assert_eq!(status.populations.last(), Some(&(1 << 40, status.population.saturating_u64())));
}

#[test]
fn a_pattern_in_a_margin_is_reported_at_the_edge_until_it_is_given_room() {
    let pattern = Arc::new(Pattern { cells: Board::drawn(GLIDER), ..Pattern::default() });
    let open = |source| Request::Open(Plan { source, bounds: Bounds::wrapping(Size::square(23)), rule: Rule::LIFE });
    let mut document = on_cpu(drawing(".", 8, Edges::Wrap));
    let mut reached_by = |request: Request, generation: u64| {
        document.handle(request, Instant::now());
        ask(&mut document, Request::GoTo(generation.into()));
        document = on_cpu(document.snapshot().unwrap().on_board());
        document.status().unwrap().reached_edge
    };
    // Its lowest row has ten to go, and takes the first of them in generation 1.
    assert_eq!(reached_by(open(Source::InMargin(pattern.clone())), 37), None);
    assert_eq!(reached_by(Request::Pause, 38), Some(37));
    assert_eq!(reached_by(Request::MakeRoom(Some(Size::square(43))), 77), None);
    assert_eq!(reached_by(Request::Pause, 1 << 40), Some(77));
    assert_eq!(
        reached_by(
            Request::Reshape {
                space: Space::Board(Bounds::wrapping(Size::square(50))),
                rule: Rule::LIFE,
                may_drop_cells: true
            },
            500
        ),
        None
    );
    assert_eq!(reached_by(open(Source::Pattern(pattern)), 500), None);
}
