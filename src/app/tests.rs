use std::sync::Arc;

use super::{
    Command::{self, *},
    Phase,
    effect::Effect,
    question::Question,
    testing::{Dice, Rig},
    tool::Tool,
};
use crate::{
    catalog,
    document::{Look, Mirror, Pictures, Speed, Transform},
    engine::{EngineKind, testing::GLIDER},
    picture::{Picture, View},
    rule::Rule,
    run::{Outcome, OutcomeKind},
    world::{Board, Cell, Edges, Pattern, Point, Size, Soup, reference},
};

const ENGINES: [EngineKind; 2] = [EngineKind::Cpu, EngineKind::Gpu];

/// Fails where a plain loop would hang.
#[track_caller]
fn within(tries: u32, mut is_done: impl FnMut() -> bool) {
    assert!((0..tries).any(|_| is_done()), "it has not happened in {tries} tries");
}

/// The cells that a duel marks.
fn differences(rig: &mut Rig) -> Board {
    match rig.document.pictures(Look::AtBoard(View::overview(rig.app.status.size))).unwrap() {
        Pictures::Duel { differences: Picture::Cells(cells), .. } => cells.now,
        _ => panic!("there is no duel"),
    }
}

#[test]
fn the_four_speeds_keep_their_rates() {
    let mut rig = Rig::with(GLIDER, 24);
    rig.run([NextSpeed, NextSpeed]);
    for rate in [2, 8, 20, 60] {
        rig.run([NextSpeed, Rewind, PlayOrPause]);
        rig.wait(3.001);
        // The first generation comes at once.
        assert_eq!(rig.app.status.generation, 1 + 3 * rate);
    }
}

#[test]
fn a_run_stops_where_the_board_first_was_empty_or_still_at_any_speed() {
    let diehard = catalog::find("diehard").unwrap().cells();
    for (engine, speed) in
        ENGINES.into_iter().flat_map(|engine| [(engine, Speed::Max), (engine, Speed::PerSecond(60.0))])
    {
        for (shape, kind, start) in
            [(&diehard, OutcomeKind::Extinct, 130), (&Board::drawn("OOOOOOO"), OutcomeKind::Still, 14)]
        {
            let mut rig = Rig::on(engine, shape.centred_on(Size::square(96)));
            for _ in 0..2 {
                rig.run([SetSpeed(speed), Rewind, PlayOrPause]);
                // The search for the exact generation has a thread of its own, and may take real time.
                within(10_000, || {
                    rig.wait(1.0);
                    !rig.app.playing
                });
                assert_eq!(rig.app.status.generation, start);
                assert_eq!(
                    rig.app.status.outcome,
                    Some(Outcome { kind, start: start.into(), period: Some(1), shift: None })
                );
            }
            rig.run([Step]);
            assert_eq!(rig.app.status.generation, start + 1);
        }
    }
}

#[test]
fn a_loop_is_reported_as_its_first_repeat_is_shown_and_keeps_running() {
    let mut rig = Rig::with(GLIDER, 24);
    rig.run(std::iter::repeat_n(Step, 95));
    assert_eq!(rig.app.status.outcome, None);
    rig.run([PlayOrPause]);
    assert_eq!(rig.app.status.generation, 96);
    assert_eq!(
        rig.app.status.outcome,
        Some(Outcome { kind: OutcomeKind::Loop, start: 0.into(), period: Some(96), shift: None })
    );
    rig.wait(1.001);
    assert_eq!((rig.app.playing, rig.counters().0), (true, 104));
}

#[test]
fn a_drag_paints_what_its_first_cell_became_with_no_gaps() {
    for engine in ENGINES {
        let mut rig = Rig::on(engine, Board::new(Size::square(700)).unwrap());
        rig.drag((10, 20), (690, 400));
        assert_eq!(rig.counters(), (0, 681));
        rig.drag((5, 20), (14, 20));
        assert!((5..=14).all(|x| rig.board().get(Cell::new(x, 20))));
        rig.drag((14, 20), (0, 20));
        assert!((0..=14).all(|x| !rig.board().get(Cell::new(x, 20))));
    }
}

#[test]
fn an_edit_while_running_restarts_from_the_edited_board() {
    let mut rig = Rig::with(GLIDER, 24);
    rig.run([PlayOrPause]);
    rig.wait(1.001);
    let mut expected = rig.board();
    expected.set(Cell::new(1, 1), true);
    rig.drag((1, 1), (1, 1));
    assert_eq!((rig.app.playing, rig.counters()), (true, (0, 6)));
    rig.wait(1.0);
    rig.run([Rewind]);
    assert_eq!(rig.board(), expected);
    rig.run([Undo]);
    assert_eq!(rig.counters(), (9, 5));
}

#[test]
fn a_late_report_does_not_overrule_a_newer_wish() {
    let mut rig = Rig::with(GLIDER, 24);
    [PlayOrPause, PlayOrPause].into_iter().for_each(|command| rig.queue(command));
    rig.answer(1);
    assert_eq!((rig.app.status.playing, rig.app.playing), (true, false));
    rig.queue(PlayOrPause);
    rig.answer(1);
    assert_eq!((rig.app.status.playing, rig.app.playing), (false, true));
}

#[test]
fn every_way_through_time_reaches_the_reference_board() {
    for engine in ENGINES {
        let start = Soup::half(8).board(Size::square(48)).unwrap();
        let mut rig = Rig::on(engine, start.clone());
        for (command, generation) in [
            (GoTo(300.into()), 300),
            (StepBack, 299),
            (GoTo(41.into()), 41),
            (Step, 42),
            (GoTo(0.into()), 0),
            (StepBack, 0),
        ] {
            rig.run([command]);
            assert_eq!((rig.counters().0, rig.board()), (generation, reference::life_after(&start, generation)));
        }
        assert_eq!(rig.app.status.furthest_generation, 300);
    }
    let mut rig = Rig::with(GLIDER, 24);
    let start = rig.board();
    rig.run([GoTo((96 * 1_000_000_007 + 5).into())]);
    assert_eq!(rig.board(), reference::life_after(&start, 5));
}

#[test]
fn mirror_drawing_is_symmetric() {
    for (side, brush) in [(31, 1), (32, 1), (31, 4), (32, 5)] {
        let mut rig = Rig::with(".", side);
        rig.run([SetMirror(Mirror::Eight), SetBrush(brush)]);
        rig.drag((2, 7), (8, 10));
        let board = rig.board();
        assert!(board.population() >= 56);
        assert_eq!((board.rotated().unwrap(), board.mirrored().unwrap()), (board.clone(), board));
    }
    let mut rig = Rig::with(".", 9);
    rig.run([SetMirror(Mirror::Two)]);
    rig.drag((2, 1), (3, 2));
    assert_eq!(rig.shape(), Board::drawn("O...O/.O.O."));
}

#[test]
fn brushes_are_round_and_as_wide_as_stated() {
    for (size, picture) in
        [(2, "OO/OO"), (3, ".O./OOO/.O."), (4, ".OO./OOOO/OOOO/.OO."), (5, ".OOO./OOOOO/OOOOO/OOOOO/.OOO.")]
    {
        let mut rig = Rig::with(".", 24);
        rig.run([SetBrush(size)]);
        rig.drag((9, 9), (9, 9));
        assert_eq!(rig.shape(), Board::drawn(picture));
    }
}

#[test]
fn a_selection_is_turned_moved_and_cut() {
    let mut rig = Rig::with("OOO/O..", 24);
    rig.run([SetTool(Tool::Select)]);
    rig.drag((11, 11), (13, 12));
    rig.run([Command::Transform(Transform::Rotate), Command::Transform(Transform::FlipDown)]);
    assert_eq!(rig.shape(), Board::drawn(".O/.O/OO"));
    rig.drag((12, 12), (4, 3));
    rig.run([MoveSelection, Arrow(1, 0), Enter]);
    let moved = rig.board().bounding_box().unwrap();
    assert_eq!((moved.corner(), Some(moved.into())), (Cell::new(4, 2), rig.app.selection));
    rig.run([Cut]);
    let [Effect::WriteClipboard(copied)] = &rig.effects[..] else { panic!("{:?}", rig.effects) };
    assert_eq!((copied.as_str(), rig.counters().1), ("x = 2, y = 3, rule = B3/S23\nbo$bo$2o!\n", 0));
}

#[test]
fn shrinking_asks_before_it_drops_a_cell() {
    let mut rig = Rig::with(GLIDER, 96);
    rig.run([Step, Resize(Size::square(48))]);
    assert_eq!((rig.app.status.size, rig.counters()), (Size::square(48), (0, 5)));
    rig.drag((0, 0), (0, 0));
    rig.run([Resize(Size::square(24))]);
    assert!(matches!(&rig.app.question, Some(Question::DropCells { cells, .. }) if *cells == 1));
    rig.run([Answer(false)]);
    assert_eq!((rig.app.status.size, rig.counters()), (Size::square(48), (0, 6)));
    rig.run([Resize(Size::square(24)), Answer(true)]);
    assert_eq!((rig.app.status.size, rig.counters()), (Size::square(24), (0, 5)));
}

#[test]
fn something_too_big_is_offered_a_bigger_board() {
    let wide = Arc::new(Pattern { cells: Board::drawn(&"O".repeat(40)), ..Pattern::default() });
    for (command, population) in [(Pasted(wide), 45), (Pick(catalog::find("gosper-gun").unwrap()), 41)] {
        let mut rig = Rig::with(".", 24);
        rig.drag((0, 0), (4, 0));
        let before = rig.board();
        rig.run([command.clone(), Answer(false)]);
        assert_eq!(rig.board(), before);
        rig.run([command, Answer(true), Place]);
        assert_eq!(rig.app.status.population, population);
    }
}

#[test]
fn the_free_play_board_is_still_there_after_the_challenges() {
    let mut rig = Rig::with(GLIDER, 30);
    rig.run([Step, Step]);
    let before = rig.document.snapshot().unwrap().on_board();
    for number in 1..=9 {
        rig.run([Challenge(Some(number)), Hint, Hint, Check]);
        rig.wait(4.0);
        let Phase::Judged(verdict) = &rig.app.attempt.as_ref().unwrap().phase else { panic!("no verdict") };
        assert_eq!((verdict.passed, verdict.generation), (true, rig.counters().0));
    }
    rig.run([Challenge(None)]);
    assert_eq!((rig.document.snapshot().unwrap().on_board(), rig.app.settings.solved_challenges.len()), (before, 9));
}

#[test]
fn any_run_of_edits_undone_gives_the_first_board_and_redone_the_last() {
    for seed in 0..150 {
        let mut dice = Dice(seed << 16);
        let first = Soup::half(seed).board(Size::new(40, 33)).unwrap();
        let mut rig = Rig::on(EngineKind::Cpu, first.clone());
        rig.run((0..80).map(|_| dice.edit()).chain([Release]));
        let (last, mut undone) = (rig.document.snapshot().unwrap().on_board(), 0);
        while rig.app.status.can_undo {
            assert!(undone < 1000, "Undo never runs out");
            rig.run([Undo]);
            undone += 1;
        }
        let undone_to = rig.document.snapshot().unwrap().on_board();
        assert_eq!(
            (&*undone_to.start.board().unwrap(), undone_to.rule, undone_to.world.edges()),
            (&first, Rule::LIFE, Edges::Wrap),
            "seed {seed}"
        );
        assert_eq!(undone_to.board(), reference::life_after(&first, undone_to.generation));
        rig.run(std::iter::repeat_n(Redo, undone));
        assert_eq!(rig.document.snapshot().unwrap().on_board(), last, "seed {seed}");
    }
}

#[test]
fn a_flipped_cell_shows_in_the_live_comparison_at_its_generation_and_place() {
    let start = Soup::half(2).board(Size::new(200, 90)).unwrap();
    let mut rig = Rig::on(EngineKind::Gpu, start.clone());
    rig.run([Duel(true), PlayOrPause]);
    rig.wait(2.001);
    let score = rig.app.status.duel.unwrap();
    assert_eq!((score.identical_at, score.first_difference), (Some(17), None));

    let mut boards = [(); 2].map(|()| reference::life_after(&start, 17));
    let cell = boards[0]
        .live_cells()
        .find(|&cell| cell.y == 7 && reference::live_neighbours(&boards[0], cell, Rule::LIFE, Edges::Wrap) == 3)
        .unwrap();
    rig.run([PlayOrPause, FlipOneSide(1, rig.point((cell.x, cell.y)))]);
    let first = rig.app.status.duel.unwrap().first_difference.unwrap();
    assert_eq!((first.generation, first.cell), (17, cell.into()));
    assert_eq!(differences(&mut rig).live_cells().collect::<Vec<_>>(), [cell]);

    rig.run([Step, Step, Step]);
    let alive = boards[1].get(cell);
    boards[1].set(cell, !alive);
    let [mut expected, flipped] = boards.map(|board| reference::life_after(&board, 3));
    expected.merge(&flipped, Point::new(0, 0), |a, b| a ^ b);
    assert!(expected.population() > 1);
    assert_eq!(differences(&mut rig), expected);
    rig.run([Duel(false)]);
    assert_eq!((rig.app.status.duel, rig.board()), (None, start));
}

#[test]
fn a_board_is_reported_calm_while_its_gliders_fly_on() {
    let mut rig = Rig::with(".OO/OO./.O.", 1024);
    rig.run([SetSpeed(Speed::PerSecond(1000.0)), PlayOrPause]);
    within(1000, || {
        rig.wait(0.1);
        rig.app.status.outcome.is_some()
    });
    assert_eq!((rig.app.status.outcome, rig.app.playing), (Some(Outcome::calm(1103)), true));
}
