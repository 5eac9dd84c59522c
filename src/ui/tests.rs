//! Flows through the controls, which are found by the labels that a screen reader gets.

use egui::{Event, Key, Modifiers, PointerButton, TouchDeviceId, TouchId, TouchPhase, pos2};
use egui_kittest::kittest::Queryable;

use super::testing::Window;
use crate::{
    app::{Command, Effect},
    catalog,
    platform::Sound,
    world::{Board, Cell, Edges, Size},
};

#[test]
fn draw_play_and_read_the_loop() {
    let mut window = Window::new();
    window.drag((20, 20), (24, 20));
    window.shows("Population 5");
    window.press("Step");
    window.shows("Generation 1");
    window.press("Speed: normal");
    window.shows("Speed: fast");
    window.press("Play");
    window.wait(1.0);
    window.shows("A loop from generation 6, with period 2.");
    window.press("Pause");
    window.shows("Population 12");
    window.press("Back to gen 0");
    assert_eq!(window.rig().counters(), (0, 5));
}

#[test]
fn a_run_says_why_it_stopped() {
    for (length, message) in [(4, "stopped changing at generation 2"), (6, "every cell had died by generation 12")] {
        let mut window = Window::new();
        window.drag((20, 20), (19 + length, 20));
        window.keys(&[Key::Space]);
        window.wait(3.0);
        window.shows(message);
        window.shows("Play");
    }
}

#[test]
fn pick_move_rotate_and_place() {
    let mut window = Window::new();
    window.press("Pattern library");
    window.press("Glider");
    window.drag((10, 12), (10, 12));
    window.press("Rotate");
    window.keys(&[Key::ArrowRight]);
    window.shows("Population 0");
    window.press("Place");
    assert_eq!(window.rig().shape(), catalog::find("glider").unwrap().cells().rotated().unwrap());
    assert_eq!(window.rig().board().bounding_box().unwrap().corner(), Cell::new(10, 11));
}

#[test]
fn the_gun_and_the_methuselahs_offer_bigger_boards() {
    let mut window = Window::new();
    for label in ["Settings", "24×24", "Pattern library", "Gosper glider gun"] {
        window.press(label);
    }
    window.shows("needs a board of at least 48×48");
    for label in ["Enlarge to 48×48", "Place", "Pattern library", "Acorn", "Enlarge the board to 4096×4096"] {
        window.press(label);
    }
    assert_eq!((window.rig().app.status.size, window.rig().counters()), (Size::square(4096), (0, 36)));
    window.shows("Place");
}

#[test]
fn fail_edit_again_hint_twice_and_pass() {
    let mut window = Window::new();
    for label in ["Settings", "Challenges", "Challenge 2"] {
        window.press(label);
    }
    window.shows("3 cells left to place");
    window.drag((20, 20), (22, 22));
    window.press("Check");
    window.wait(2.0);
    window.shows("Not yet. Every cell had died by generation 2");
    window.press("Edit again");
    assert_eq!(window.rig().shape(), Board::drawn("O../.O./..O"));
    window.press("Hint");
    window.shows(catalog::CHALLENGES[1].hint);
    assert_eq!(window.rig().shape(), Board::drawn("O../.O./..O"));
    window.press("Hint");
    window.press("Check");
    window.wait(2.0);
    window.shows("Solved!");
    window.shows("Challenge 2, solved");
}

#[test]
fn the_preview_names_each_fate() {
    let mut window = Window::new();
    window.drag((20, 20), (22, 20));
    window.drag((30, 20), (32, 20));
    window.drag((30, 21), (32, 21));
    window.press("Preview next gen");
    for (cell, fate) in
        [((21, 19), "Birth"), ((21, 20), "Survival"), ((20, 20), "Underpopulation"), ((31, 20), "Overcrowding")]
    {
        let point = window.rig().point(cell);
        window.0.hover_at(pos2(point.x as f32, point.y as f32));
        window.wait(0.0);
        window.shows(fate);
    }
}

#[test]
fn settings_change_the_board_and_explain_mistakes() {
    let mut window = Window::new();
    window.press("Settings");
    window.type_into("Custom size", "70x33");
    window.type_into("Seed", "9");
    window.press("Dead edges");
    window.type_into("Custom rule", "B3/S2x3");
    window.shows("character 6");
    let status = window.rig().app.status.clone();
    assert_eq!((status.size, status.edges, status.rule.name()), (Size::new(70, 33), Edges::Dead, Some("Life")));
    let soup = crate::world::Soup { density: "35".parse().unwrap(), seed: 9 };
    assert_eq!(window.rig().board(), soup.board(status.size).unwrap());
}

#[test]
fn a_focused_button_takes_space_until_escape() {
    let mut window = Window::new();
    window.drag((20, 20), (22, 20));
    window.0.get_by_label("Step").focus();
    window.wait(0.0);
    window.keys(&[Key::Space]);
    assert_eq!((window.rig().app.playing, window.rig().counters()), (false, (1, 3)));
    window.keys(&[Key::Escape, Key::Space]);
    assert!(window.rig().app.playing);
}

#[test]
fn sound_starts_off() {
    let mut window = Window::new();
    let played =
        |window: &mut Window| window.rig().effects.iter().any(|effect| matches!(effect, Effect::Play(Sound::Step)));
    window.press("Step");
    assert!(!played(&mut window));
    window.press("Sound: off");
    window.press("Step");
    assert!(played(&mut window));
}

#[test]
fn each_way_in_leads_to_a_board() {
    for (label, side, playing) in [
        ("Draw", 48, false),
        ("Random soup", 96, true),
        ("Glider gun", 96, true),
        ("Huge soup", 512, true),
        ("Challenges", 48, false),
    ] {
        let mut window = Window::new();
        window.rig().run([Command::ShowStart]);
        window.wait(0.0);
        window.press(label);
        let app = &window.rig().app;
        assert_eq!(
            (app.on_start_screen, app.status.size, app.playing),
            (false, Size::square(side), playing),
            "{label}"
        );
    }
}

#[test]
fn the_main_controls_fit_the_smallest_window() {
    let window = Window::sized(800.0, 600.0);
    for label in [
        "Play",
        "Step",
        "Back to gen 0",
        "Speed: normal",
        "Max",
        "Preview next gen",
        "Pattern library",
        "Settings",
        "Sound: off",
        "Help",
        "Fit the board",
    ] {
        let rect = window.0.get_by_label(label).rect();
        assert!(rect.right() <= 800.0 && rect.bottom() <= 568.0 && rect.width() >= 32.0, "{label} is at {rect}");
    }
}

#[test]
fn a_tap_flips_a_cell_and_a_pinch_zooms_without_drawing() {
    let mut window = Window::new();
    let middle = window.rig().point((24, 24));
    let at = |offset: f32| pos2(middle.x as f32 + offset, middle.y as f32);
    // The first finger also acts as the pointer.
    let touch = |window: &mut Window, finger: u64, phase: TouchPhase, pos: egui::Pos2| {
        let events = &mut window.0.input_mut().events;
        events.push(Event::Touch { device_id: TouchDeviceId(0), id: TouchId(finger), phase, pos, force: None });
        if finger == 0 {
            let (button, pressed) = (PointerButton::Primary, phase == TouchPhase::Start);
            events.push(Event::PointerMoved(pos));
            let click = Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
            events.extend((phase != TouchPhase::Move).then_some(click));
        }
        window.wait(0.0);
    };
    touch(&mut window, 0, TouchPhase::Start, at(0.0));
    touch(&mut window, 0, TouchPhase::End, at(0.0));
    let cell_width = |window: &mut Window| window.rig().point((25, 24)).x - window.rig().point((24, 24)).x;
    let before = cell_width(&mut window);
    for (phase, offset) in [(TouchPhase::Start, 50.0), (TouchPhase::Move, 100.0), (TouchPhase::End, 100.0)] {
        touch(&mut window, 0, phase, at(-offset));
        touch(&mut window, 1, phase, at(offset));
    }
    assert!((cell_width(&mut window) / before - 2.0).abs() < 0.1);
    assert_eq!(window.rig().board().live_cells().collect::<Vec<_>>(), [Cell::new(24, 24)]);
}

#[test]
fn a_dropped_file_is_read() {
    #[derive(Debug)]
    struct Dropped;
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &std::path::Path {
            "gun.rle".as_ref()
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            Err("files are streamed from their path".to_owned())
        }
    }
    let mut window = Window::new();
    window.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped));
    window.wait(0.0);
    assert!(matches!(&window.rig().effects[..], [Effect::ReadFile(path)] if path.ends_with("gun.rle")));
}

#[test]
fn a_field_takes_only_the_start_of_a_huge_paste() {
    let mut window = Window::new();
    window.press("Settings");
    window.0.get_by_label("Custom rule").focus();
    window.wait(0.0);
    window.0.input_mut().events.push(Event::Paste("bo$".repeat(100_000)));
    window.wait(0.0);
    assert_eq!(window.0.get_by_label("Custom rule").value().map(|text| text.len()), Some(4096));
}
