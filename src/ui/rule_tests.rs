//! Picking and typing rules, and what the controls say under them.

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::testing::Window;
use crate::{
    app::{Command, Effect},
    rule::Family,
    world::{Board, Cell, Size},
};

#[test]
fn picking_a_rule_keeps_the_drawing_and_its_soup_is_one_more_press() {
    let mut window = Window::new();
    window.drag((3, 3), (9, 3));
    window.press("Rule picker");
    window.press("Larger than Life");
    let Some(Effect::FilmRules(rules)) = window.rig().effects.pop() else { panic!("no film was asked for") };
    assert!(rules.iter().all(|rule| rule.family() == Family::LargerThanLife));
    window.rig().run([Command::Filmed(rules[0], [Board::drawn("O./.O")].into())]);
    window.press("Bugsmovie");
    assert_eq!((window.rig().app.status.rule.range(), window.rig().counters()), (10, (0, 7)));
    window.press("Start a soup that suits it");
    let app = &window.rig().app;
    assert!(app.playing && app.status.size.holds(Size::square(400)) && app.status.population > 1000);
    assert_eq!(app.status.rule.name(), Some("Bugsmovie"));
}

#[test]
fn the_wrong_character_is_named_and_is_the_one_that_typing_replaces() {
    let mut window = Window::new();
    window.keys(&[Key::U]);
    window.type_into("Custom rule", " B39/S23");
    window.shows("character 4, '9'");
    window.0.get_by_label("Custom rule").type_text("6");
    window.keys(&[Key::Enter]);
    window.hides("character 4");
    assert_eq!(window.rig().app.status.rule.name(), Some("HighLife"));
}

#[test]
fn states_are_offered_and_named_only_under_a_rule_that_has_them() {
    let mut window = Window::new();
    window.hides("State to draw");
    window.rig().run([Command::SetRule("Star Wars".parse().unwrap())]);
    window.wait(0.0);
    window.click("State to draw");
    window.click("State 2");
    window.drag((5, 5), (5, 5));
    assert_eq!(window.rig().board().state(Cell::new(5, 5)), 2);
    window.keys(&[Key::P]);
    let cell = window.position_of((5, 5));
    window.hover(cell);
    window.shows("from state 2 to 3");
    window.keys(&[Key::L]);
    window.press("Switch to Life");
    window.hides("State to draw");
    window.hides("Switch to Life");
}
