//! What the bars and panels say, and that it can all be read.

use egui::{Key, Rect, Shape};
use egui_kittest::kittest::Queryable;

use super::{Surroundings, testing::Window, tokens::Tokens};
use crate::{
    app::{Command, Effect},
    catalog::LIBRARY,
    document::Score,
    render::Theme,
    world::{Density, Size},
};

const SIZES: [(f32, f32); 3] = [(800.0, 600.0), (1150.0, 700.0), (1280.0, 800.0)];

#[test]
fn the_comparisons_header_is_whole_in_its_first_frame_and_owns_up_to_a_software_driver() {
    for gpu_is_software in [false, true] {
        let surroundings = Surroundings { gpu_name: "Example 9000".to_owned(), gpu_is_software, ..Default::default() };
        let mut window = Window::among(surroundings, 800.0, 600.0);
        let score = Score { populations: [12, 34], cell_updates_per_second: [888e9; 2], ..Score::default() };
        window.rig().app.status.duel = Some(score);
        window.0.step();
        for text in ["GPU  ·  888 G", "Example 9000", "34 live cells", "Both sides step every cell", "Click a cell"] {
            window.paints_whole(text);
        }
        assert_eq!(window.0.query_by_label_contains("software driver").is_some(), gpu_is_software);
    }
}

#[test]
fn the_bars_are_whole_in_their_first_frame() {
    for (width, height) in SIZES {
        let mut window = Window::sized(width, height);
        window.0.ctx.data_mut(|data| data.remove_by_type::<egui::containers::panel::PanelState>());
        window.0.step();
        for text in ["Play", "Census", "Generation 0", "48×48"] {
            window.paints_whole(text);
        }
    }
}

#[test]
fn the_toolbar_keeps_its_words_at_the_size_that_the_window_opens() {
    // The harness keeps a margin of 8 points on each side.
    let window = Window::sized(1280.0 + 16.0, 800.0);
    for label in ["Pattern library", "Census", "Settings", "Sound: off"] {
        window.paints_whole(label);
    }
}

#[test]
fn the_status_bar_gives_a_soups_density_and_seed_while_it_runs() {
    for (width, height) in SIZES {
        let mut window = Window::sized(width, height);
        window.pretend(|status| {
            status.size = Size::square(16_384);
            status.seed = Some(u32::MAX);
            status.density = Some(Density::from_percent(37.5));
            status.generations_per_second = Some(88_800.0);
        });
        window.rig().app.command(Command::Arrow(0, 0));
        window.0.step();
        for text in ["37.5% soup, seed 4294967295", "88.8 k gen/s", "Cell (8192, 8192)"] {
            window.paints_whole(text);
        }
        window.pretend(|status| status.density = None);
        window.paints_whole("Soup, seed 4294967295");
    }
}

#[test]
fn the_settings_show_each_new_soups_density_and_can_still_choose_the_next() {
    let mut window = Window::new();
    window.press("Settings");
    window.pretend(|status| status.density = Some(Density::from_percent(37.5)));
    window.shows("Density 37.5%");
    assert!(!window.rig().app.take_effects().iter().any(|effect| matches!(effect, Effect::SaveSettings)));
    window.rig().app.settings.density = 20.0;
    window.pretend(|status| status.generation += &1.into());
    window.shows("Density 20%");
    window.pretend(|status| status.opened += 1);
    window.shows("Density 37.5%");
}

#[test]
fn the_status_bar_names_the_cell_of_the_pointer_or_cursor_that_moved_last() {
    let mut window = Window::new();
    window.hides("Cell (");
    let position = window.position_of((7, 31));
    window.hover(position);
    window.shows("Cell (7, 31)");
    window.keys(&[Key::ArrowRight, Key::ArrowRight]);
    window.shows("Cell (25, 24)");
    let position = window.position_of((8, 31));
    window.hover(position);
    window.shows("Cell (8, 31)");
}

#[test]
fn a_selection_gives_its_size_while_it_is_dragged_out() {
    let mut window = Window::new();
    window.press("Select");
    window.queue_button((10, 10), true);
    let position = window.position_of((14, 12));
    window.hover(position);
    window.shows("5×3 selected");
    window.queue_button((15, 12), false);
    window.wait(0.0);
    window.shows("6×3 selected");
}

#[test]
fn the_smallest_window_shows_a_whole_family_and_all_of_each_patterns_facts() {
    let mut window = Window::sized(800.0, 600.0);
    window.press("Pattern library");
    for title in ["Block", "Beehive", "Loaf", "Boat", "Tub"] {
        window.paints_whole(title);
    }
    for entry in &LIBRARY {
        window.0.get_by_label(entry.title).focus();
        window.0.run_steps(4);
        window.paints_whole(entry.facts);
        entry.caveat().iter().for_each(|caveat| window.paints_whole(caveat));
    }
}

/// The live cells that are painted within a rectangle.
fn cells_in(window: &Window, tile: Rect) -> usize {
    let cells = |shape: &Shape| match shape {
        Shape::Rect(rect) => usize::from(rect.fill == Tokens::of(Theme::Dark).live),
        Shape::Mesh(mesh) => mesh.vertices.len() / 4,
        _ => 0,
    };
    let shapes = window.shapes();
    shapes
        .iter()
        .filter(|(_, shape)| tile.contains_rect(shape.visual_bounding_rect()))
        .map(|(_, shape)| cells(shape))
        .sum()
}

#[test]
fn a_methuselah_is_its_seed_until_it_is_pointed_at() {
    let mut window = Window::new();
    window.press("Pattern library");
    let [acorn, diehard] = ["Acorn", "Diehard"].map(|title| window.0.get_by_label(title).rect());
    window.hover(acorn.center());
    window.0.run_steps(8);
    assert!(cells_in(&window, acorn) > 7);
    assert_eq!(cells_in(&window, diehard), 7);
    window.hover(diehard.center());
    assert_eq!(cells_in(&window, acorn), 7);
}
