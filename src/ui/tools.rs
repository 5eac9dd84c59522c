//! The strip of drawing tools down the left.

use egui::{
    Context, Frame, Id, Margin, Panel, Popup, PopupCloseBehavior, RectAlign, Response, ScrollArea, Slider, Ui,
    scroll_area::ScrollBarVisibility,
};

use super::{
    actions,
    icons::Icon,
    state_picker,
    tokens::{GAP, TOOLBAR_HEIGHT, Tokens},
    widgets::{self, Button, Weight},
};
use crate::{
    app::{App, Command, LARGEST_BRUSH, Tool},
    document::Mirror,
};

/// In a lower window, writing words is only in the menu.
const LEAST_HEIGHT_FOR_WORDS: f32 = 640.0;
const BRUSH_FLYOUT: &str = "brush flyout";
const STATE_FLYOUT: &str = "state flyout";
const MIRROR_FLYOUT: &str = "mirror flyout";

pub fn flyout_is_open(context: &Context) -> bool {
    [STATE_FLYOUT, BRUSH_FLYOUT, MIRROR_FLYOUT].into_iter().any(|name| Popup::is_id_open(context, Id::unique(name)))
}

pub fn show(ui: &mut Ui, app: &App, commands: &mut Vec<Command>) {
    let frame = Frame::new().fill(Tokens::in_use(ui).panel).inner_margin(Margin::same(GAP as i8 + 1));
    Panel::left("tools").resizable(false).exact_size(TOOLBAR_HEIGHT).frame(frame).show(ui, |ui| {
        let list = ScrollArea::vertical().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
        list.show(ui, |ui| buttons(ui, app, commands));
    });
}

fn buttons(ui: &mut Ui, app: &App, commands: &mut Vec<Command>) {
    // In a low window, the button for the state needs the room between the others.
    ui.spacing_mut().item_spacing.y = if app.last_state() > 1 { 0.0 } else { 2.0 };
    for (action, tool) in [
        (&actions::PEN, Tool::Pen),
        (&actions::ERASER, Tool::Eraser),
        (&actions::LINE, Tool::Line),
        (&actions::SELECT, Tool::Select),
        (&actions::HAND, Tool::Hand),
    ] {
        Button::of(action).icon_only().selected(app.tool == tool).run(ui, action, commands);
    }
    if ui.ctx().content_rect().height() >= LEAST_HEIGHT_FOR_WORDS {
        Button::of(&actions::TEXT).icon_only().run(ui, &actions::TEXT, commands);
    }
    ui.separator();
    let option = |label: &str, icon: Icon, on: bool| {
        Button::new(label).icon(icon).icon_only().weight(Weight::Quiet).selected(on)
    };
    if app.last_state() > 1 {
        flyout(STATE_FLYOUT, &state_picker::button(ui, app), |ui| state_picker::choices(ui, app, commands));
    }
    flyout(BRUSH_FLYOUT, &ui.add(option("Brush size", Icon::BRUSH, app.brush_size > 1)), |ui| {
        let mut size = app.brush_size;
        let slider = Slider::new(&mut size, 1..=LARGEST_BRUSH).logarithmic(true).show_value(false);
        ui.label(format!("Brush: {} wide", crate::words::counted(app.brush_size, "cell")));
        ui.spacing_mut().slider_width = 220.0;
        commands.extend(ui.add(slider).accessible_name("Brush width").changed().then_some(Command::SetBrush(size)));
    });
    flyout(MIRROR_FLYOUT, &ui.add(option("Mirror drawing", Icon::MIRROR, app.mirror != Mirror::Off)), |ui| {
        ui.label("Mirror each stroke, like a kaleidoscope");
        let most = if app.status.rule.is_hexagonal() { "12-fold" } else { "8-fold" };
        let options = [(Mirror::Off, "Off"), (Mirror::Two, "2-fold"), (Mirror::Four, "4-fold"), (Mirror::Eight, most)];
        if let Some(mirror) = widgets::choice(ui, app.mirror, &options) {
            commands.push(Command::SetMirror(mirror));
            ui.close();
        }
    });
    ui.separator();
    for (action, enabled) in [(&actions::UNDO, app.status.can_undo), (&actions::REDO, app.status.can_redo)] {
        ui.add_enabled_ui(enabled, |ui| Button::of(action).icon_only().run(ui, action, commands));
    }
    ui.separator();
    for action in [&actions::ZOOM_IN, &actions::ZOOM_OUT] {
        Button::of(action).icon_only().run(ui, action, commands);
    }
    let mut fit = Button::of(&actions::FIT);
    if app.is_on_the_plane() {
        fit = fit.label("Follow the pattern").selected(app.camera.is_following());
    }
    fit.icon_only().run(ui, &actions::FIT, commands);
}

fn flyout(name: &str, button: &Response, contents: impl FnOnce(&mut Ui)) {
    let popup = Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.id(Id::unique(name)).align(RectAlign::RIGHT_START).gap(2.0 * GAP).width(280.0).show(contents);
}
