//! The few widgets that every screen is built from.

use std::ops::RangeInclusive;

use egui::{
    Align, Color32, FontId, Id, Layout, Rect, Response, RichText, Role, Sense, Slider, Stroke, StrokeKind, Ui,
    UiBuilder, Vec2, WidgetInfo, layers::ShapeIdx, pos2, vec2,
};

use super::{
    actions::Action,
    icons::Icon,
    tokens::{BUTTON_HEIGHT, GAP, ICON_SIDE, LARGE_TEXT, RADIUS, SMALL_BUTTON_HEIGHT, SMALL_TEXT, TEXT, Tokens},
};
use crate::app::Command;

const PADDING: f32 = 8.0;
pub const TILE_PADDING: f32 = 4.0;
/// In characters: enough for any path.
const LONGEST_FIELD: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    /// No background until it is pointed at.
    Quiet,
    Raised,
    /// The one thing to do next.
    Primary,
}

/// A screen reader always gets the label, even where only the icon is shown.
pub struct Button {
    label: String,
    icon: Option<Icon>,
    /// The icon's own colour, if it is a sample of one.
    sample: Option<Color32>,
    is_small: bool,
    /// The text drawn, which may be shorter than the label, or nothing.
    shown: Option<String>,
    key: Option<String>,
    weight: Weight,
    selected: Option<bool>,
    min_width: f32,
}

impl Button {
    pub fn new(label: impl Into<String>) -> Self {
        let label = label.into();
        Self {
            shown: Some(label.clone()),
            label,
            icon: None,
            sample: None,
            is_small: false,
            key: None,
            weight: Weight::Raised,
            selected: None,
            min_width: 0.0,
        }
    }

    pub fn of(action: &Action) -> Self {
        Self { icon: action.icon, key: action.key_text(), weight: Weight::Quiet, ..Self::new(action.label) }
    }

    pub fn label(self, label: impl Into<String>) -> Self {
        let label = label.into();
        Self { shown: Some(label.clone()), label, ..self }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub fn swatch(self, colour: Color32) -> Self {
        Self { icon: Some(Icon::SWATCH), sample: Some(colour), ..self }
    }

    pub fn small(self) -> Self {
        Self { is_small: true, ..self }
    }

    fn font(&self) -> FontId {
        FontId::proportional(if self.is_small { SMALL_TEXT } else { TEXT })
    }

    pub fn showing(self, text: Option<&str>) -> Self {
        Self { shown: text.map(str::to_owned), ..self }
    }

    pub fn icon_only(self) -> Self {
        Self { shown: None, min_width: 0.0, ..self }
    }

    pub fn weight(self, weight: Weight) -> Self {
        Self { weight, ..self }
    }

    pub fn selected(self, selected: bool) -> Self {
        Self { selected: Some(selected), ..self }
    }

    /// Keeps its neighbours still when its label changes.
    pub fn min_width(self, min_width: f32) -> Self {
        Self { min_width, ..self }
    }

    fn content_width(&self, ui: &Ui) -> f32 {
        let text = self.shown.clone().map(|text| ui.painter().layout_no_wrap(text, self.font(), Color32::PLACEHOLDER));
        let parts = [self.icon.map(|_| ICON_SIDE), text.map(|text| text.size().x)];
        parts.into_iter().flatten().map(|width| width + GAP).sum::<f32>() - GAP
    }

    pub fn width(&self, ui: &Ui) -> f32 {
        (self.content_width(ui) + 2.0 * PADDING).max(self.min_width).ceil()
    }

    /// Adds it, and queues the action's command if it was pressed.
    pub fn run(self, ui: &mut Ui, action: &Action, commands: &mut Vec<Command>) {
        commands.extend(ui.add(self).clicked().then(action.command));
    }
}

impl egui::Widget for Button {
    fn ui(self, ui: &mut Ui) -> Response {
        let height = if self.is_small { SMALL_BUTTON_HEIGHT } else { BUTTON_HEIGHT };
        let (rect, response) = ui.allocate_exact_size(vec2(self.width(ui), height), Sense::click());
        announce(ui, &response, &self.label, self.selected);
        let tokens = Tokens::in_use(ui);
        let (fill, ink) = match self.weight {
            Weight::Primary if response.hovered() => (tokens.accent.lerp_to_gamma(tokens.text, 0.2), tokens.on_accent),
            Weight::Primary => (tokens.accent, tokens.on_accent),
            _ if self.selected == Some(true) => (tokens.accent_tint, tokens.text),
            _ if response.hovered() => (tokens.hovered, tokens.text),
            Weight::Raised => (tokens.raised, tokens.text),
            Weight::Quiet => (Color32::TRANSPARENT, tokens.text),
        };
        ui.painter().add(background(ui, &response, fill, self.selected == Some(true)));
        // A fixed width is for labels that change, whose icon must not move with them.
        let slack = if self.icon.is_some() && self.weight == Weight::Quiet {
            2.0 * PADDING
        } else {
            rect.width() - self.content_width(ui)
        };
        let mut x = rect.left() + slack / 2.0;
        if let Some(icon) = self.icon {
            let place = Rect::from_min_size(pos2(x, rect.center().y - ICON_SIDE / 2.0), Vec2::splat(ICON_SIDE));
            if let Some(sample) = self.sample {
                ui.painter().rect_filled(place.shrink(2.0), 0.0, sample);
            }
            icon.paint(ui.painter(), place, ink);
            x += ICON_SIDE + GAP;
        }
        if let Some(text) = &self.shown {
            ui.painter().text(pos2(x, rect.center().y), egui::Align2::LEFT_CENTER, text, self.font(), ink);
        }
        match (self.key, self.shown.as_ref() == Some(&self.label)) {
            (Some(key), _) => response.on_hover_text(format!("{} ({key})", self.label)),
            (None, false) => response.on_hover_text(self.label),
            (None, true) => response,
        }
    }
}

/// Tells a screen reader of a button, and of whether it is chosen if it is one that can be.
fn announce(ui: &Ui, response: &Response, label: &str, chosen: Option<bool>) {
    response.widget_info(|| match chosen {
        Some(chosen) => WidgetInfo::selected(Role::Button, ui.is_enabled(), chosen, label),
        None => WidgetInfo::labeled(Role::Button, ui.is_enabled(), label),
    });
}

/// A control's face. An outline, not only a colour, marks it as chosen, and a thicker one as focused.
fn background(ui: &Ui, response: &Response, fill: Color32, chosen: bool) -> egui::Shape {
    let tokens = Tokens::in_use(ui);
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    let outline = match (response.has_focus(), chosen) {
        (true, _) => Stroke::new(2.0, tokens.marker),
        (false, true) => Stroke::new(1.0, tokens.accent),
        (false, false) => Stroke::NONE,
    };
    egui::epaint::RectShape::new(response.rect, RADIUS, fill, outline, StrokeKind::Inside).into()
}

/// A large button with anything inside it.
pub fn card(ui: &mut Ui, label: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> Response {
    padded_card(ui, label, width, 10.0, None, contents)
}

/// A card that is small enough for a grid.
pub fn tile(ui: &mut Ui, label: &str, width: f32, chosen: Option<bool>, contents: impl FnOnce(&mut Ui)) -> Response {
    padded_card(ui, label, width, TILE_PADDING, chosen, contents)
}

fn padded_card(
    ui: &mut Ui,
    label: &str,
    width: f32,
    padding: f32,
    chosen: Option<bool>,
    contents: impl FnOnce(&mut Ui),
) -> Response {
    let behind = ui.painter().add(egui::Shape::Noop);
    let builder = UiBuilder::new().id_salt(label).sense(Sense::click()).layout(Layout::top_down(Align::Min));
    let scope = ui.scope_builder(builder, |ui| {
        egui::Frame::new().inner_margin(padding).show(ui, |ui| {
            ui.set_width(width - 2.0 * padding);
            contents(ui);
        });
    });
    face_card(ui, behind, &scope.response, label, chosen);
    scope.response
}

/// A card that is put in its place, not laid out, as the rows of a long list are. Its contents go from left to right.
pub fn card_at(ui: &mut Ui, id: Id, rect: Rect, label: &str, chosen: bool, contents: impl FnOnce(&mut Ui)) -> Response {
    let behind = ui.painter().add(egui::Shape::Noop);
    let inside =
        UiBuilder::new().id_salt(id).max_rect(rect.shrink(TILE_PADDING)).layout(Layout::left_to_right(Align::Min));
    contents(&mut ui.new_child(inside));
    let response = ui.interact(rect, id, Sense::click());
    face_card(ui, behind, &response, label, Some(chosen));
    response
}

fn face_card(ui: &Ui, behind: ShapeIdx, response: &Response, label: &str, chosen: Option<bool>) {
    let tokens = Tokens::in_use(ui);
    announce(ui, response, label, chosen);
    let chosen = chosen == Some(true);
    let resting = if chosen { tokens.accent_tint } else { tokens.raised };
    ui.painter()
        .set(behind, background(ui, response, if response.hovered() { tokens.hovered } else { resting }, chosen));
}

/// A row of buttons of which one is chosen. Returns another if it was pressed.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, current: T, options: &[(T, &str)]) -> Option<T> {
    let row = ui.horizontal_wrapped(|ui| {
        let pressed =
            options.iter().filter(|(value, label)| ui.add(Button::new(*label).selected(*value == current)).clicked());
        pressed.fold(None, |_, (value, _)| Some(*value))
    });
    row.inner.filter(|value| *value != current)
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(2.0 * GAP);
    ui.label(RichText::new(title).size(LARGE_TEXT));
}

pub fn aside(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).size(SMALL_TEXT).color(Tokens::in_use(ui).weak_text)).wrap());
}

/// Words with an icon before them, so that colour is never the only sign.
pub fn message(ui: &mut Ui, icon: Icon, colour: Color32, text: &str) {
    ui.with_layout(Layout::left_to_right(Align::Min), |ui| icon_and_words(ui, icon, colour, text));
}

/// As [`message`], in a row that the caller has laid out.
pub fn icon_and_words(ui: &mut Ui, icon: Icon, colour: Color32, text: &str) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(ICON_SIDE - 2.0), Sense::hover());
    icon.paint(ui.painter(), rect, colour);
    ui.add(egui::Label::new(text).wrap());
}

/// A card's title, with small lines under it.
pub fn captions(ui: &mut Ui, title: RichText, lines: impl IntoIterator<Item = String>) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add(egui::Label::new(title).truncate());
        for line in lines {
            ui.add(egui::Label::new(RichText::new(line).small().weak()).truncate());
        }
    });
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// An error's text, which is written to follow "error:", as a sentence of its own.
pub fn sentence(text: &str) -> String {
    capitalised(text) + if text.ends_with(['.', '!', '?']) { "" } else { "." }
}

pub fn problem(ui: &mut Ui, text: &str) {
    message(ui, Icon::WARNING, Tokens::in_use(ui).bad, &sentence(text));
}

/// A line of text to type in. Says whether Enter was pressed in it.
pub fn field(ui: &mut Ui, label: &str, hint: &str, width: f32, text: &mut String) -> (Response, bool) {
    let edit =
        egui::TextEdit::singleline(text).id_salt(label).hint_text(hint).desired_width(width).margin(vec2(10.0, 9.0));
    // Laying out a pattern that was pasted by mistake would take seconds and gigabytes.
    let response = ui.add(edit.char_limit(LONGEST_FIELD)).accessible_name(label);
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    let entered = response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    (response, entered)
}

/// A slider as wide as there is room, under words that give its value. `name` is for a screen reader.
pub fn slider(ui: &mut Ui, words: &str, name: &str, value: &mut u32, range: RangeInclusive<u32>, is_logarithmic: bool) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().slider_width = ui.available_width();
        ui.label(words);
        ui.add(Slider::new(value, range).logarithmic(is_logarithmic).show_value(false)).accessible_name(name);
    });
}
