//! The controls on the plane.

use egui::Key;

use super::testing::Window;
use crate::app::{Beginning, Command, Question};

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
