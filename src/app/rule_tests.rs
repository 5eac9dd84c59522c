//! Drawing, editing and going back under rules of every family.

use super::{Command::*, Effect, Notice, Panel, Tool, testing::Rig};
use crate::{
    document::{Mirror, Transform},
    engine::EngineKind,
    rule::{Family, Rule, Symmetry, tests::rules_of_every_family},
    world::{Board, Cell, Edges, Moment, PlaneSnapshot, Point, Region, Size, Snapshot, Soup, Tree, World, reference},
};

const SIDE: u32 = 48;

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

/// On a board, and on the plane at the same places if the rule can run there.
fn rigs(rule: Rule, cells: &Board) -> Vec<Rig> {
    let board = cells.centred_on(Size::square(SIDE));
    let plane = Tree::of_board(&board, Point::ORIGIN).unwrap();
    let on_plane = rule.keeps_vacuum().then(|| PlaneSnapshot::new(plane, rule, 0.into()).into());
    let moments = [Snapshot::new(World::new(board, Edges::Dead), rule, 0).into()].into_iter().chain(on_plane);
    moments.map(|moment: Moment| Rig::resuming(EngineKind::Cpu, moment)).collect()
}

fn cells(rig: &mut Rig) -> Board {
    match rig.document.snapshot().unwrap() {
        Moment::OnBoard(snapshot) => snapshot.board(),
        Moment::OnPlane(snapshot) => snapshot.tree.read(Region::of(Size::square(SIDE))).unwrap(),
    }
}

fn live_part(board: Board) -> Board {
    board.cropped(board.bounding_box().unwrap()).unwrap()
}

#[test]
fn the_pen_draws_the_chosen_state_and_erases_only_that() {
    for mut rig in rigs(rule("345/2/9"), &Board::default()) {
        let row = |rig: &mut Rig| [3, 4, 5, 6].map(|x| cells(rig).state(Cell::new(x, 2)));
        rig.run([SetTool(Tool::Eraser), SetPenState(200)]);
        rig.drag((3, 2), (6, 2));
        rig.run([ShiftPenState(-5)]);
        rig.drag((4, 2), (5, 2));
        assert_eq!(row(&mut rig), [8, 3, 3, 8]);
        rig.drag((5, 2), (6, 2));
        assert_eq!(row(&mut rig), [8, 3, 0, 0]);
        rig.run([Undo, Undo]);
        assert_eq!(row(&mut rig), [8; 4]);

        // The stroke is on its way before the window has heard of the new rule.
        rig.queue(SetRule(Rule::LIFE));
        rig.queue(Press(rig.point((3, 2))));
        rig.run([Release]);
        assert_eq!((row(&mut rig), rig.app.pen_state()), ([1, 0, 0, 0], 1));
    }
}

#[test]
fn states_survive_a_turn_a_cut_and_a_paste() {
    let drawing = live_part(Board::of_random_states(Size::new(9, 6), 200, 1));
    for mut rig in rigs(rule("23/3/200"), &drawing) {
        rig.run([SelectAll, Transform(Transform::Rotate)]);
        assert_eq!(live_part(cells(&mut rig)), drawing.rotated().unwrap());
        rig.run([Cut]);
        let Some(Effect::WriteClipboard(text)) = rig.effects.pop() else { panic!("nothing was cut") };
        rig.run([PasteText(text), Place]);
        assert_eq!(live_part(cells(&mut rig)), drawing.rotated().unwrap());
        rig.run([SelectAll, FillRandomly(Soup::half(1))]);
        let filled = cells(&mut rig);
        assert!(filled.live_cells().all(|cell| filled.state(cell) == 1));
        rig.run([Undo, Undo, Undo, Undo]);
        assert_eq!(live_part(cells(&mut rig)), drawing);
    }
}

#[test]
fn a_rule_with_fewer_states_says_what_it_leaves_out_and_undo_brings_it_back() {
    let mut drawing = Board::drawn("OOO");
    drawing.set_state(Cell::new(1, 0), 3).unwrap();
    for mut rig in rigs(rule("Star Wars"), &drawing) {
        let before = cells(&mut rig);
        rig.run([Copy, SetRule(rule("Brian's Brain"))]);
        assert!(matches!(rig.app.notice.take(), Some(Notice::Note(text)) if text.contains("1 fading cell")));
        assert_eq!((live_part(cells(&mut rig)), rig.app.question.is_some()), (Board::drawn("O.O"), false));
        let Some(Effect::WriteClipboard(text)) = rig.effects.pop() else { panic!("nothing was copied") };
        rig.run([ClearBoard, PasteText(text), Place]);
        assert!(matches!(rig.app.notice.take(), Some(Notice::Note(text)) if text.contains("1 fading cell")));
        assert_eq!(live_part(cells(&mut rig)), Board::drawn("O.O"));
        rig.run([Undo, Undo, Undo]);
        assert_eq!((cells(&mut rig), rig.app.status.rule.name()), (before, Some("Star Wars")));
    }
}

#[test]
fn an_edit_at_an_odd_generation_leaves_the_future_as_it_was() {
    for rule in rules_of_every_family(1) {
        let drawing = Board::of_random_states(Size::square(6), rule.states(), 3);
        let after =
            |generations| reference::after(&drawing.centred_on(Size::square(SIDE)), rule, Edges::Dead, generations);
        if rule.is_hexagonal() || after(3).population() == 0 {
            continue;
        }
        for mut rig in rigs(rule, &drawing) {
            let first = u64::from(rule.alternates());
            rig.run([GoTo(4.into()), StepBack, SetTool(Tool::Select), SelectAll]);
            rig.run([Transform(Transform::FlipDown), Transform(Transform::FlipDown), Escape]);
            assert_eq!((rig.counters().0, cells(&mut rig)), (first, after(3)), "{rule}");
            rig.run([Step]);
            assert_eq!(cells(&mut rig), after(4), "{rule}");
            rig.run([Undo, Undo, Step]);
            assert_eq!((rig.counters().0, cells(&mut rig)), (4, after(4)), "{rule}");
        }
    }
}

#[test]
fn a_rule_that_fills_empty_space_keeps_off_the_plane_and_loses_nothing() {
    let filling = rule("B03/S23/C4");
    let mut rig = Rig::with("OOO", SIDE);
    for [setting, refused] in [[SetRule(filling), RemoveEdges], [RemoveEdges, SetRule(filling)]] {
        rig.run([SetRule(Rule::LIFE), setting, Step]);
        let before = rig.document.snapshot().unwrap();
        rig.run([refused]);
        assert!(matches!(rig.app.notice.take(), Some(Notice::Problem(text)) if text.contains("with edges")));
        assert_eq!(rig.document.snapshot().unwrap(), before);
    }
    rig.run([super::Command::opening(&b"x = 2, y = 1, rule = B03/S23/C4\nAB!"[..], None).unwrap()]);
    assert_eq!((rig.app.status.rule, rig.app.is_on_the_plane(), rig.counters()), (filling, false, (0, 2)));
}

#[test]
fn hexagons_are_mirrored_and_turned_by_their_own_symmetries() {
    for mut rig in rigs(rule("Hex Life"), &Board::default()) {
        let middle = if rig.app.is_on_the_plane() { Point::ORIGIN } else { Point::new(24, 24) };
        let stroke = [middle + Point::new(5, 1), middle + Point::new(7, 1)];
        rig.run([SetMirror(Mirror::Eight), GoToCell(stroke[0].into()), Enter, Arrow(2, 0), Enter]);
        let images = Symmetry::of_hexagons().into_iter().flat_map(|turn| [turn.apply(5, 1), turn.apply(7, 1)]);
        let mut expected = Board::new(Size::square(SIDE)).unwrap();
        images.for_each(|(x, y)| expected.set(Cell::new((24 + x) as u32, (24 + y) as u32), true));
        let drawn = match rig.document.snapshot().unwrap() {
            Moment::OnBoard(snapshot) => snapshot.board(),
            Moment::OnPlane(snapshot) => snapshot.tree.read(Region::around(middle, expected.size())).unwrap(),
        };
        assert_eq!((drawn.population(), drawn), (24, expected));
    }
    let mut rig = rigs(rule("Hex Life"), &Board::drawn("OOO")).remove(0);
    rig.run([SelectAll, Transform(Transform::Rotate), Place]);
    assert_eq!(rig.shape(), Board::drawn("O../.O./..O"));
}

#[test]
fn a_rule_whose_engine_is_still_being_made_counts_for_what_is_asked_next() {
    for next in [BeginSuitableSoup(1), Resize(Size::square(60)), RemoveEdges] {
        let mut rig = Rig::with("OOO", SIDE);
        rig.queue(SetRule(rule("Star Wars")));
        rig.run([next]);
        assert_eq!(rig.app.status.rule.name(), Some("Star Wars"));
    }
}

#[test]
fn a_copy_of_an_odd_generation_says_so() {
    for mut rig in rigs(rule("B017/S01"), &Board::drawn("OO/.O")) {
        for generation in [1, 0] {
            rig.run([Step, SelectAll, Copy]);
            let mut copies = rig
                .effects
                .iter()
                .filter_map(|effect| if let Effect::WriteClipboard(text) = effect { Some(text) } else { None });
            let copy = crate::formats::read(copies.next_back().unwrap().as_bytes()).unwrap();
            assert_eq!(copy.generation, generation);
        }
    }
}

#[test]
fn the_picker_follows_the_rule_and_a_new_board_resets_the_pen() {
    let mut rig = Rig::with("OOO", SIDE);
    rig.run([TogglePanel(Panel::Rules), SetRule(rule("Star Wars")), SetPenState(3)]);
    assert_eq!((rig.app.rule_picker.family, rig.app.pen_state()), (Some(Family::Generations), 3));
    rig.run([Undo]);
    assert_eq!(rig.app.rule_picker.family, Some(Family::LifeLike));
    rig.run([Redo, BeginSuitableSoup(1)]);
    assert_eq!((rig.app.status.rule.name(), rig.app.pen_state()), (Some("Star Wars"), 1));
}

#[test]
fn a_surprise_that_comes_too_late_leaves_the_board_alone() {
    let mut rig = Rig::with("OOO", SIDE);
    let found = Some(rule("B36/S238"));
    rig.run([TogglePanel(Panel::Rules), SurpriseMe(1), Escape, Surprised(1, found)]);
    rig.run([TogglePanel(Panel::Rules), SurpriseMe(2), SurpriseMe(3), Surprised(2, found)]);
    assert_eq!((rig.app.status.rule, rig.counters()), (Rule::LIFE, (0, 3)));
    assert!(matches!(rig.effects.last(), Some(Effect::FindSurprise(Family::LifeLike, 3))));
    rig.run([Surprised(3, found)]);
    assert_eq!((Some(rig.app.status.rule), rig.app.status.seed, rig.app.playing), (found, Some(3), true));
}
