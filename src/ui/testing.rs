//! A window with no screen, whose controls are found by the labels that a screen reader gets.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, pos2};
use egui_kittest::{Harness, kittest::Queryable};

use super::{Interface, Surroundings};
use crate::{app::testing::Rig, document::Status, world::Size};

pub struct Window(pub Harness<'static, Rig>);

impl Window {
    pub fn sized(width: f32, height: f32) -> Self {
        Self::among(Surroundings { huge_soup: Size::square(512), ..Default::default() }, width, height)
    }

    pub fn among(surroundings: Surroundings, width: f32, height: f32) -> Self {
        let mut interface = Interface::default();
        let frame = move |ui: &mut egui::Ui, rig: &mut Rig| interface.frame(ui, &mut rig.app, &surroundings);
        let mut window = Self(Harness::builder().with_size([width, height]).build_ui_state(frame, Rig::with(".", 48)));
        window.wait(0.0);
        window
    }

    pub fn new() -> Self {
        Self::sized(1280.0, 1400.0)
    }

    pub fn rig(&mut self) -> &mut Rig {
        self.0.state_mut()
    }

    pub fn wait(&mut self, seconds: f64) {
        self.0.step();
        self.rig().wait(seconds);
        self.0.run_steps(2);
    }

    pub fn press(&mut self, label: &str) {
        self.0.get_by_role_and_label(egui::Role::Button, label).click_accesskit();
        self.wait(0.0);
    }

    /// Of several with the same label.
    pub fn press_last(&mut self, label: &str) {
        self.0.get_all_by_role_and_label(egui::Role::Button, label).last().unwrap().click_accesskit();
        self.wait(0.0);
    }

    pub fn toggle(&mut self, label: &str) {
        self.0.get_by_label(label).click_accesskit();
        self.wait(0.0);
    }

    pub fn keys(&mut self, keys: &[Key]) {
        for &key in keys {
            self.0.key_press(key);
            self.wait(0.0);
        }
    }

    pub fn position_of(&mut self, cell: (u32, u32)) -> Pos2 {
        let point = self.rig().point(cell);
        pos2(point.x as f32, point.y as f32)
    }

    /// Queues a move to a cell, and a press or release there.
    pub fn queue_button(&mut self, cell: (u32, u32), pressed: bool) {
        let pos = self.position_of(cell);
        let button = Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        self.0.input_mut().events.extend([Event::PointerMoved(pos), button]);
    }

    /// All within one frame, as the fastest drag is.
    pub fn drag(&mut self, from: (u32, u32), to: (u32, u32)) {
        self.queue_button(from, true);
        self.queue_button(to, false);
        self.wait(0.0);
    }

    pub fn hover(&mut self, position: Pos2) {
        self.0.hover_at(position);
        self.wait(0.0);
    }

    /// With the pointer, which unlike [`Window::press`] can miss.
    pub fn click(&mut self, label: &str) {
        self.0.get_by_role_and_label(egui::Role::Button, label).click();
        self.wait(0.0);
    }

    /// Draws frames with the status changed by hand. The next report puts it back.
    pub fn pretend(&mut self, change: impl FnOnce(&mut Status)) {
        let app = &mut self.rig().app;
        let mut status = app.status.clone();
        change(&mut status);
        app.report(status, Vec::new());
        self.0.run_steps(2);
    }

    /// What the last frame painted, each with the rectangle that it was clipped to.
    pub fn shapes(&self) -> Vec<(Rect, Shape)> {
        let mut nested: Vec<(Rect, Shape)> =
            self.0.output().shapes.iter().map(|clipped| (clipped.clip_rect, clipped.shape.clone())).collect();
        let mut shapes = Vec::new();
        while let Some((clip, shape)) = nested.pop() {
            match shape {
                Shape::Vec(parts) => nested.extend(parts.into_iter().map(|part| (clip, part))),
                shape => shapes.push((clip, shape)),
            }
        }
        shapes
    }

    /// The words that the last frame painted, and whether each is there in full.
    pub fn painted_words(&self) -> Vec<(String, bool)> {
        let words = |(clip, shape): (Rect, Shape)| {
            let Shape::Text(text) = shape else { return None };
            let is_whole = clip.contains_rect(text.visual_bounding_rect()) && !text.galley.elided;
            Some((text.galley.text().to_owned(), is_whole)).filter(|(words, _)| !words.is_empty())
        };
        self.shapes().into_iter().filter_map(words).collect()
    }

    #[track_caller]
    pub fn paints_whole(&self, text: &str) {
        let painted = self.painted_words();
        assert!(painted.iter().any(|(words, is_whole)| words.contains(text) && *is_whole), "{text:?} in {painted:?}");
    }

    #[track_caller]
    pub fn hides(&self, text: &str) {
        assert!(self.0.query_all_by_label_contains(text).next().is_none(), "something says {text:?}");
    }

    pub fn type_into(&mut self, label: &str, text: &str) {
        self.0.get_by_label(label).focus();
        self.wait(0.0);
        self.0.get_by_label(label).type_text(text);
        self.keys(&[Key::Enter]);
    }

    #[track_caller]
    pub fn shows(&self, text: &str) {
        assert!(self.0.query_all_by_label_contains(text).next().is_some(), "nothing says {text:?}");
    }
}
