use std::{path::Path, sync::Arc};

use super::{ShowCommand, ShowEffect, Venue};
use crate::{
    app::{Beginning, Command, Effect, Notice, Panel, ScreenPoint, testing::Rig},
    engine::{Cpu, Devices, EngineKind, PlaneDevice, PlaneWishes},
    formats::Lettering,
    rule::Rule,
    show::Show,
    world::{Board, Edges, Moment, Size, Snapshot, reference},
};

const KIOSK: Venue = Venue::Kiosk { full_screen: true, locked: false };
const THREE_SCENES: &str = "[[scene]]\npattern = 'glider'\nseconds = 4\ntheme = 'ember'\n\
    [[scene]]\nsoup = 40\nsize = 64\nseconds = 4\n[[scene]]\ntext = 'HI'\nseconds = 4";
const MIDDLE: ScreenPoint = ScreenPoint { x: 400.0, y: 300.0 };

fn start(rig: &mut Rig, text: &str, venue: Venue) {
    rig.app.full_screen = venue != Venue::Window;
    rig.app.start_show(Arc::new(Show::parse(text, Path::new("")).unwrap()), 0, venue);
    pass(rig, 0.5);
}

fn playing(text: &str, venue: Venue) -> Rig {
    let mut rig = Rig::with("OOO", 48);
    start(&mut rig, text, venue);
    rig
}

/// Returns the index of the scene by then.
fn pass(rig: &mut Rig, seconds: f64) -> Option<usize> {
    for _ in 0..(8.0 * seconds) as u32 {
        rig.queue(Command::Tick(0.125));
        rig.wait(0.125);
    }
    rig.app.show.as_ref().map(|show| show.director.index)
}

fn stroke(rig: &mut Rig) {
    let along = (1..=10).map(|step| {
        Command::Point(Some(ScreenPoint::new(MIDDLE.x + 20.0 * f64::from(step), MIDDLE.y + 7.0 * f64::from(step))))
    });
    rig.run([Command::Press(MIDDLE)].into_iter().chain(along));
}

fn logged(rig: &Rig) -> Vec<&str> {
    rig.effects
        .iter()
        .filter_map(|effect| if let Effect::Show(ShowEffect::Log(line)) = effect { Some(line.as_str()) } else { None })
        .collect()
}

#[test]
fn scenes_come_round_by_the_clock_or_by_a_clicker() {
    let mut rig = playing(THREE_SCENES, KIOSK);
    assert_eq!([3.0, 2.0, 4.0, 4.5].map(|seconds| pass(&mut rig, seconds).unwrap()), [0, 1, 2, 0]);
    for (heading, index) in [(-1, 2), (1, 0), (1, 1)] {
        rig.run([Command::Show(ShowCommand::Turn(heading))]);
        assert_eq!(pass(&mut rig, 0.5), Some(index));
    }
    assert_eq!(pass(&mut playing(&format!("manual = true\n{THREE_SCENES}"), KIOSK), 30.0), Some(0));
}

#[test]
fn a_word_forms_out_of_its_own_true_future_on_either_engine() {
    let word = Lettering::new("HI").unwrap().pattern(None, None).unwrap().cells.centred_on(Size::square(96));
    for engine in [EngineKind::Cpu, EngineKind::Gpu] {
        let mut rig = Rig::on(engine, Board::drawn("OOO").centred_on(Size::square(9)));
        start(&mut rig, "[[scene]]\ntext = 'HI'\nsize = 96\nplay = 'backwards'\nseconds = 8", KIOSK);
        let mut generations = Vec::new();
        for _ in 0..12 {
            generations.push(rig.counters().0);
            assert_eq!(rig.board(), reference::after(&word, Rule::LIFE, Edges::Wrap, rig.counters().0));
            pass(&mut rig, 0.5);
        }
        assert!(generations[0] > 30 && generations[11] == 0 && generations.iter().rev().is_sorted(), "{generations:?}");
    }
}

#[test]
fn the_camera_follows_a_glider_on_the_plane_and_on_a_board() {
    for board in ["", "size = 200"] {
        let mut rig = playing(&format!("[[scene]]\npattern = 'glider'\ncamera = 'follow'\nrows = 20\n{board}"), KIOSK);
        let first = rig.app.camera.middle();
        pass(&mut rig, 10.0);
        let way = rig.app.camera.middle() - first;
        assert!(way.x.abs_diff(50) <= 2 && way.y.abs_diff(50) <= 2, "{way:?}");
    }
}

#[test]
fn the_users_board_undo_camera_and_settings_outlast_a_show_and_its_visitors() {
    let mut rig = Rig::with("OOO", 48);
    rig.drag((3, 3), (9, 3));
    rig.run([Command::Pinch(3.0, MIDDLE), Command::Pan(30.0, 0.0)]);
    let state = |rig: &mut Rig| {
        (rig.board(), rig.app.settings.clone(), rig.point((5, 5)), rig.app.full_screen, rig.app.playing)
    };
    let before = state(&mut rig);
    start(&mut rig, THREE_SCENES, Venue::Window);
    assert!(rig.app.full_screen && rig.app.settings != before.1 && rig.app.settings_to_keep() == before.1);
    stroke(&mut rig);
    rig.run([Command::Release, Command::Show(ShowCommand::Turn(1))]);
    pass(&mut rig, 1.0);
    rig.run([Command::ClearBoard, Command::Escape]);
    assert!(rig.app.show.is_none());
    assert_eq!(state(&mut rig), before);
    rig.run([Command::Undo]);
    assert_eq!(rig.shape(), Board::drawn("OOO"));

    start(&mut rig, THREE_SCENES, Venue::Window);
    rig.run([Command::Begin(Beginning::Empty, Some(Size::square(30)))]);
    assert!(rig.app.show.is_none() && !rig.app.status.is_a_visit && rig.app.settings == before.1);
}

#[test]
fn a_show_goes_back_to_the_challenge_and_tells_of_the_problems_that_it_hid() {
    let mut rig = Rig::with("OOO", 48);
    rig.run([Command::Challenge(Some(2))]);
    rig.drag((3, 3), (4, 3));
    start(&mut rig, THREE_SCENES, Venue::Window);
    let problem = Notice::Problem("the disk is full".to_owned());
    rig.run([Command::Notify(problem.clone())]);
    pass(&mut rig, 5.0);
    rig.run([Command::Escape]);
    assert_eq!(
        (rig.app.status.challenge, rig.shape(), rig.app.notice.take()),
        (Some(2), Board::drawn("OO"), Some(problem))
    );
    assert_eq!(logged(&rig), ["the disk is full"]);
}

#[test]
fn after_a_visitor_a_kiosk_goes_on_in_full_screen_whatever_they_did() {
    use Command::{Challenge, Duel, Escape, Lab, ShowStart, ToggleFullScreen, TogglePanel};
    let lab = Lab(crate::app::LabCommand::Open);
    for mischief in
        [Escape, ToggleFullScreen, ShowStart, lab, Challenge(Some(1)), TogglePanel(Panel::Settings), Duel(true)]
    {
        let mut rig = playing(THREE_SCENES, KIOSK);
        rig.run([mischief.clone()]);
        assert_eq!([pass(&mut rig, 19.0), pass(&mut rig, 2.0)], [Some(0), Some(1)], "{mischief:?}");
        let app = &rig.app;
        assert!(
            app.full_screen && app.playing && !app.on_start_screen && app.panel.is_none() && app.attempt.is_none(),
            "{mischief:?}"
        );
        assert_eq!(app.status.size, Size::square(64));
    }
}

#[test]
fn a_visitors_stroke_is_visible_and_alive_at_any_zoom() {
    for (rule, rows) in
        [("Life", 40.0), ("Life", 300.0), ("Life", 2160.0), ("Life", 1e9), ("Bosco", 400.0), ("Star Wars", 200.0)]
    {
        let mut rig = playing(&format!("[[scene]]\ncells = 'o!'\nrule = '{rule}'\nx = -500\nrows = {rows}"), KIOSK);
        rig.run([Command::Escape]);
        pass(&mut rig, 1.0);
        stroke(&mut rig);
        let Moment::OnPlane(drawn) = rig.document.snapshot().unwrap() else { panic!() };
        let area = drawn.tree.population().to_f64() * rig.app.camera.points_per_cell().powi(2);
        assert!(area > 1500.0, "{rule} at {rows}: {area} square points");
        rig.run([Command::Release]);
        pass(&mut rig, 1.5);
        let (generation, population) = rig.counters();
        assert!(
            generation >= 20 && 6 * population > drawn.tree.population().saturating_u64(),
            "{rule} at {rows}: {:?}",
            rig.counters()
        );
    }
}

#[test]
fn a_scene_that_fails_is_skipped_and_logged() {
    let vast = "[[scene]]\ntitle = 'Vast'\nsoup = 50\nsize = 2048\nedges = 'infinite'\nstart = 9\n";
    let playing = |text: &str, venue: Venue| {
        let cpu = Cpu::new(Some(1)).unwrap();
        let plane = PlaneDevice::new(cpu.clone(), PlaneWishes { algorithm: None, most_bytes: Some(1 << 18) });
        let mut rig =
            Rig::among(Devices { plane, ..Devices::only(cpu) }, Snapshot::of_board(Board::drawn("OOO/.../..."), 0));
        start(&mut rig, text, venue);
        rig
    };
    let mut rig = playing(&format!("{vast}{THREE_SCENES}"), KIOSK);
    assert_eq!(pass(&mut rig, 0.5), Some(1));
    assert!(
        matches!(logged(&rig)[..], [line] if line.starts_with("scene 1 (Vast) was skipped") && line.contains("memory"))
    );
    rig.run([Command::Show(ShowCommand::Turn(-1))]);
    assert_eq!(pass(&mut rig, 0.5), Some(3));
    for (heading, index) in [(1, 1), (-1, 3)].repeat(3) {
        rig.run([Command::Show(ShowCommand::Turn(heading))]);
        assert_eq!(pass(&mut rig, 0.5), Some(index));
    }

    let mut alone = playing(vast, KIOSK);
    pass(&mut alone, 15.0);
    assert_eq!(logged(&alone).len(), 2);
    let mut in_the_window = playing(vast, Venue::Window);
    assert!(in_the_window.app.show.is_none() && matches!(in_the_window.app.notice, Some(Notice::Problem(_))));
    assert_eq!(in_the_window.shape(), Board::drawn("OOO"));
}

#[test]
fn the_built_in_show_has_life_in_view_from_first_second_to_last() {
    let show = Show::built_in().unwrap();
    assert!(show.warnings.is_empty());
    let mut rig = playing(crate::show::BUILT_IN, KIOSK);
    while rig.app.show.as_ref().unwrap().director.scenes_begun <= show.scenes.len() as u64 {
        if rig.app.show.as_ref().unwrap().director.has_a_board() {
            let corners = [ScreenPoint::new(0.0, 0.0), ScreenPoint::new(800.0, 600.0)]
                .map(|corner| rig.app.camera.place_at(corner));
            let view = crate::world::Region::spanning(corners[0], corners[1]);
            let cells = match rig.document.snapshot().unwrap() {
                Moment::OnBoard(board) => board.world.read(view).unwrap(),
                Moment::OnPlane(plane) => plane.tree.read(view).unwrap(),
            };
            assert!(
                300 * cells.population() > cells.size().cells(),
                "{}: {cells:?}",
                rig.app.show.as_ref().unwrap().director.take.scene.title
            );
        }
        pass(&mut rig, 2.0);
    }
    assert_eq!(logged(&rig), [""; 0]);
}
