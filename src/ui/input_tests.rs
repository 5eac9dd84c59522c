//! Who gets a key or a stroke while a panel or a popup is open.

use egui::{Key, Popup};
use egui_kittest::kittest::Queryable;

use super::testing::Window;
use crate::app::Panel;

fn popup_is_open(window: &Window) -> bool {
    Popup::is_any_open(&window.0.ctx)
}

fn with_popup(label: &str) -> Window {
    let mut window = Window::new();
    window.press("Settings");
    window.0.get_by_label(label).click();
    window.wait(0.0);
    assert!(popup_is_open(&window), "{label}");
    window
}

#[test]
fn a_stroke_closes_any_popup_and_is_drawn_whole() {
    for label in ["Mirror drawing", "Brush size", "Menu"] {
        let mut window = with_popup(label);
        window.drag((30, 40), (39, 40));
        assert_eq!((window.rig().counters(), popup_is_open(&window)), ((0, 10), false), "{label}");
    }
}

#[test]
fn a_click_draws_beside_a_tools_flyout_but_only_closes_a_menu() {
    for (label, population) in [("Mirror drawing", 1), ("Brush size", 1), ("Menu", 0)] {
        let mut window = with_popup(label);
        window.drag((30, 40), (30, 40));
        assert_eq!((window.rig().counters(), popup_is_open(&window)), ((0, population), false), "{label}");
    }
}

#[test]
fn escape_closes_a_popup_and_leaves_the_panel_behind_it() {
    for label in ["Mirror drawing", "Menu"] {
        let mut window = with_popup(label);
        window.keys(&[Key::Escape]);
        assert_eq!((window.rig().app.panel, popup_is_open(&window)), (Some(Panel::Settings), false), "{label}");
    }
}

#[test]
fn an_open_menu_does_not_fade_from_a_full_screen() {
    let mut window = Window::new();
    window.keys(&[Key::F11]);
    window.click("Menu");
    window.0.run_steps(40);
    window.shows("Quit");
}

#[test]
fn space_plays_beside_a_panel_and_the_first_tab_goes_into_it() {
    let openings: [fn(&mut Window); 5] = [
        |window| window.keys(&[Key::L]),
        |window| window.keys(&[Key::O]),
        |window| window.keys(&[Key::F1]),
        |window| window.0.key_press_modifiers(egui::Modifiers::COMMAND, Key::Comma),
        |window| window.click("Pattern library"),
    ];
    for open in openings {
        let mut window = Window::new();
        window.drag((20, 20), (22, 20));
        open(&mut window);
        window.wait(0.0);
        window.keys(&[Key::Space]);
        assert!(window.rig().app.playing && window.rig().app.panel.is_some());
        window.keys(&[Key::Tab, Key::Space]);
        assert!(window.rig().app.playing && window.rig().app.panel.is_none());
    }
}

#[test]
fn space_plays_beside_a_flyout() {
    let mut window = with_popup("Brush size");
    window.0.key_press(Key::Space);
    window.0.step();
    assert!(window.rig().app.playing);
}

#[test]
fn the_keyboard_alone_reads_about_a_pattern_and_places_it() {
    let mut window = Window::new();
    window.keys(&[Key::L, Key::Tab, Key::Tab, Key::Tab]);
    window.shows("Beehive: 6 cells, period 1");
    window.keys(&[Key::Enter, Key::Enter]);
    assert_eq!(window.rig().counters(), (0, 6));
}
