//! The frame and the buttons that every dialog has.

use egui::{Context, Id, Modal, Ui};

use super::{
    tokens::{GAP, Tokens},
    widgets::{Button, Weight},
};
use crate::app::{App, Command};

pub const WIDTH: f32 = 400.0;

pub fn dialog(context: &Context, app: &App, title: &str, contents: impl FnOnce(&mut Ui)) {
    let frame = Tokens::of(app.settings.theme).floating().inner_margin(20);
    Modal::new(Id::unique(title)).frame(frame).show(context, |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 2.0 * GAP;
        ui.heading(title);
        contents(ui);
    });
}

/// The button that Enter and Space press, unless something else has the focus.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Yes,
    /// For what Undo cannot bring back.
    Cancel,
}

/// Says whether the first button was pressed.
pub fn buttons(ui: &mut Ui, yes: &str, enabled: bool, focus: Focus, commands: &mut Vec<Command>) -> bool {
    let row = ui.horizontal(|ui| {
        let yes = ui.add_enabled(enabled, Button::new(yes).weight(Weight::Primary).min_width(90.0));
        let cancel = ui.add(Button::new("Cancel").min_width(90.0));
        if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.key_down(egui::Key::Enter)) {
            let focused = if focus == Focus::Yes { &yes } else { &cancel };
            focused.request_focus();
        }
        commands.extend(cancel.clicked().then_some(Command::Answer(false)));
        yes.clicked()
    });
    row.inner
}
