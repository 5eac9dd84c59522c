//! The controls on the plane.

use egui::{Event, Key, Modifiers};

use super::testing::Window;
use crate::{
    app::{Beginning, Command, Question},
    document::Speed,
};

#[test]
fn vast_generations_and_far_cells_are_typed_and_read() {
    let mut window = Window::new();
    window.click("Settings");
    window.click("No edges");
    window.rig().run([Command::Begin(Beginning::Gun, None)]);
    window.keys(&[Key::Escape, Key::G]);
    window.type_into("Generation to go to", "30e30");
    window.wait(0.0);
    window.paints_whole("Generation 3.000×10³¹");
    window.paints_whole("Population 5.000×10³⁰");

    window.rig().run([Command::Ask(Question::Cell)]);
    window.wait(0.0);
    window.type_into("Column", "-1e30");
    window.type_into("Row", "12");
    window.wait(0.0);
    window.paints_whole("Cell (-100…000000, 12)");
}

#[test]
fn a_board_with_edges_refuses_what_only_the_plane_has() {
    let mut window = Window::new();
    window.keys(&[Key::G]);
    window.type_into("Generation to go to", "2^64");
    window.shows("Only a board with no edges counts that far.");
}

#[test]
fn a_plus_sign_goes_that_many_generations_further() {
    let mut window = Window::new();
    window.rig().run([Command::RemoveEdges, Command::Begin(Beginning::Gun, None)]);
    for text in ["40", " +1e3"] {
        window.keys(&[Key::G]);
        window.type_into("Generation to go to", text);
        window.wait(0.0);
    }
    window.paints_whole("Generation 1,040");
}

#[test]
fn plus_counts_every_time_even_if_shift_comes_up_first() {
    let mut window = Window::new();
    for (key, pressed) in [(Key::Plus, true), (Key::Equals, false)].repeat(3) {
        let physical_key = Some(Key::Equals);
        window.0.event(Event::Key { key, physical_key, pressed, repeat: false, modifiers: Modifiers::NONE });
        window.wait(0.0);
    }
    assert_eq!(window.rig().app.settings.speed, Speed::PerSecond(64.0));
}
