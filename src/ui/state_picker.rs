//! The choice of the state that the pen draws, under a rule that has more than two.

use egui::{Response, Slider, Ui};

use super::{
    tokens::opaque,
    widgets::{self, Button, Weight},
};
use crate::app::{App, Command};

/// With more states than this, a slider takes the swatches' place.
const MOST_SWATCHES: u8 = 24;

fn swatch(app: &App, label: String, state: u8) -> Button {
    let colour = app.settings.theme.palette().state_colour(state, app.status.rule.states());
    Button::new(label).swatch(opaque(colour))
}

/// Among the tools.
pub fn button(ui: &mut Ui, app: &App) -> Response {
    ui.add(swatch(app, "State to draw".to_owned(), app.pen_state()).icon_only().weight(Weight::Quiet))
}

pub fn choices(ui: &mut Ui, app: &App, commands: &mut Vec<Command>) {
    let mut state = app.pen_state();
    ui.label(format!("Drawing state {state}: {}", if state == 1 { "alive" } else { "fading" }));
    if app.last_state() > MOST_SWATCHES {
        ui.spacing_mut().slider_width = 220.0;
        let slider = ui.add(Slider::new(&mut state, 1..=app.last_state()).smart_aim(false).show_value(false));
        commands.extend(slider.accessible_name("State").changed().then_some(Command::SetPenState(state)));
    } else {
        ui.horizontal_wrapped(|ui| {
            for choice in 1..=app.last_state() {
                let button = swatch(app, format!("State {choice}"), choice).showing(Some(&choice.to_string()));
                if ui.add(button.selected(choice == state).min_width(60.0)).clicked() {
                    commands.push(Command::SetPenState(choice));
                    ui.close();
                }
            }
        });
    }
    widgets::aside(ui, "Only state 1 counts as a neighbour. The others fade by one state at each step.");
}
