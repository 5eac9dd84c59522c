//! What a user does on the plane.

use super::{Beginning, Command, Effect, Notice, ScreenPoint, Tool, testing::Rig};
use crate::{
    count::Count,
    document::{Piece, Speed, Transform},
    engine::EngineKind,
    rule::Rule,
    world::{Edges, FarPoint, PlaneSnapshot, Point, Space, Tree},
};

const GLIDER: &str = ".O./..O/OOO";

fn with(tree: Tree) -> Rig {
    Rig::resuming(EngineKind::Cpu, PlaneSnapshot::new(tree, Rule::LIFE, Count::ZERO))
}

fn tree_of(rig: &mut Rig) -> Tree {
    rig.document.snapshot().unwrap().on_plane().tree
}

fn let_the_camera_rest(rig: &mut Rig) {
    rig.run(vec![Command::Tick(0.05); 200]);
}

#[test]
fn a_click_draws_the_very_cell_that_was_gone_to_however_far_out() {
    for exponent in [4, 55, 61, 62, 500] {
        let cell =
            FarPoint { x: Count::power_of_two(exponent).signed() + 3, y: -Count::power_of_two(exponent).signed() };
        let glider = Tree::drawn(GLIDER, 0, 0);
        let mut rig = with(glider.clone());
        rig.run([Command::GoToCell(cell.clone())]);
        let_the_camera_rest(&mut rig);
        rig.run([Command::Press(rig.app.camera.viewport().middle), Command::Release]);
        let drawn = Tree::drawn("O", 0, 0).shifted(&cell).unwrap();
        assert_eq!(tree_of(&mut rig), glider.with(&drawn).unwrap(), "{exponent}");
    }
}

#[test]
fn the_camera_follows_a_glider_beyond_reach_until_the_user_draws() {
    let mut rig = with(Tree::drawn(GLIDER, 0, 0));
    for generation in ["4000", "4e30"] {
        rig.run([Command::GoTo(generation.parse().unwrap())]);
        let_the_camera_rest(&mut rig);
        let looked_at = &rig.app.status.anchor() + &rig.app.camera.middle().into();
        assert_eq!(looked_at, tree_of(&mut rig).bounding_box().unwrap().middle());
    }
    rig.drag((0, 0), (0, 0));
    assert!(!rig.app.camera.is_following());
}

#[test]
fn from_far_out_the_pen_asks_to_zoom_in() {
    let mut rig = with(Tree::default());
    rig.run([Command::Pinch(1e-9, ScreenPoint::default()), Command::Press(ScreenPoint::default()), Command::Release]);
    assert_eq!((tree_of(&mut rig), rig.app.notice), (Tree::default(), Some(Notice::Note("Zoom in to draw.".into()))));
}

#[test]
fn a_vast_pattern_is_copied_pasted_turned_and_moved() {
    let vast = Tree::drawn("OO", 0, 0).with(&Tree::drawn("O", 1 << 40, 6)).unwrap();
    let mut rig = with(vast.clone());
    rig.run([Command::SelectAll, Command::Cut]);
    let Some(Effect::WriteClipboard(text)) = rig.effects.pop() else { panic!("nothing was copied") };
    rig.run([Command::PasteText(text)]);
    assert_eq!(rig.app.placing.as_ref().unwrap().cells, Piece::Vast(vast));

    rig.run([
        Command::Transform(Transform::Rotate),
        Command::Place,
        Command::SetTool(Tool::Select),
        Command::SelectAll,
    ]);
    let corner = rig.app.selection.unwrap().corner;
    rig.run([Command::MoveSelection, Command::Arrow(1, 0), Command::Place]);
    let expected = [(7, 0), (7, 1), (1, 1 << 40)].map(|(x, y)| corner + Point::new(x, y));
    assert_eq!(tree_of(&mut rig).live_cells(), expected);
}

#[test]
fn speeds_go_on_doubling_past_max_only_on_the_plane() {
    let mut rig = Rig::with(GLIDER, 24);
    rig.run([Command::ToggleMax, Command::ScaleSpeed(2.0), Command::ToggleDoubling]);
    assert_eq!(rig.app.settings.speed, Speed::Max);
    rig.run([Command::RemoveEdges, Command::ScaleSpeed(2.0), Command::ScaleSpeed(2.0)]);
    assert_eq!(rig.app.settings.speed.to_string(), "2¹² a leap");
    rig.run([Command::SetEdges(Edges::Dead)]);
    assert_eq!((rig.app.settings.speed, rig.app.status.edges, rig.counters()), (Speed::Max, Edges::Dead, (0, 5)));
}

#[test]
fn new_boards_keep_to_the_plane_and_a_file_with_no_grid_opens_there() {
    let mut rig = Rig::with(GLIDER, 24);
    let opening = |text: &str| Command::opening(text.as_bytes(), None).unwrap();
    rig.run([opening("#CXRLE Pos=-7,1000000\nx = 2, y = 1\n2o!")]);
    assert_eq!(tree_of(&mut rig), Tree::drawn("OO", -7, 1_000_000));
    rig.run([Command::Begin(Beginning::Gun, None)]);
    assert_eq!((rig.app.status.space(), rig.counters()), (Space::Plane, (0, 36)));
    rig.run([opening("x = 2, y = 1, rule = B3/S23:T30,20\n2o!")]);
    assert_eq!(rig.app.status.space().to_string(), "30×20");
}

#[test]
fn what_a_file_has_that_is_not_followed_is_told_once_it_is_open() {
    let mut rig = Rig::with(GLIDER, 24);
    rig.run([Command::opening(&b"x = 3, y = 1, rule = LifeHistory\nAFA!"[..], None).unwrap()]);
    assert_eq!(tree_of(&mut rig), Tree::drawn("O.O", 0, 0));
    assert!(matches!(&rig.app.notice, Some(Notice::Problem(text)) if text.contains("state 6")));
}

#[test]
fn cells_that_are_too_far_away_to_select_or_fit_are_told_of() {
    for (exponent, is_told) in [(50, false), (70, true)] {
        let far = FarPoint { x: Count::power_of_two(exponent).signed(), ..FarPoint::default() };
        let glider = Tree::drawn(GLIDER, 0, 0);
        let mut rig = with(glider.with(&glider.shifted(&far).unwrap()).unwrap());
        for command in [Command::SelectAll, Command::Fit] {
            rig.run([Command::DismissNotice, command]);
            assert_eq!(format!("{:?}", rig.app.notice).contains("too far away"), is_told);
        }
    }
}

#[test]
fn the_graph_shows_the_acorns_peak_even_at_max() {
    let mut rig = with(Tree::drawn(".O...../...O.../OO..OOO", 0, 0));
    rig.run([Command::ToggleMax, Command::PlayOrPause]);
    while rig.app.status.generation < 6000 {
        rig.wait(0.1);
    }
    // It has 1,057 cells at generation 4,408, and ends with 633.
    let highest = rig.app.status.populations.iter().map(|&(_, population)| population).max().unwrap();
    assert!((900..=1057).contains(&highest), "{highest}");
}
