//! The Lab's second tab: a sweep of densities.

use egui::{Popup, Ui};

use super::{Shared, invitation, main_button, rule_menu};
use crate::{
    app::{App, Command, Experiment, LabCommand},
    rule::Rule,
    sweep::{Settings, Until},
    ui::widgets::{self, Button, aside, choice},
    words::grouped,
    world::{Density, Edges, Size},
};

/// A run that has not settled by then is charted as such.
const MOST_GENERATIONS: u64 = 50_000;

pub struct Densities {
    side: u32,
    edges: Edges,
    seeds: u32,
    /// In percent.
    step: u32,
}

impl Default for Densities {
    fn default() -> Self {
        Self { side: 128, edges: Edges::Wrap, seeds: 20, step: 5 }
    }
}

impl Densities {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &App, shared: &mut Shared, commands: &mut Vec<Command>) {
        let lab = &app.lab;
        ui.horizontal_wrapped(|ui| {
            if main_button(ui, if lab.is_running { "Stop" } else { "Sweep" }, !lab.is_running) {
                let start = || LabCommand::Start(Experiment::Sweep(self.settings(lab.rule)));
                commands.push(Command::Lab(if lab.is_running { LabCommand::Stop } else { start() }));
            }
            rule_menu(ui, lab, &mut shared.rule, commands);
            let sides = [(32, "32×32"), (64, "64×64"), (128, "128×128"), (256, "256×256"), (512, "512×512")];
            menu(ui, "Board", &mut self.side, &sides);
            menu(ui, "Edges", &mut self.edges, &[(Edges::Wrap, "wrap-around"), (Edges::Dead, "dead")]);
            menu(ui, "Steps", &mut self.step, &[(10, "every 10%"), (5, "every 5%"), (2, "every 2%"), (1, "every 1%")]);
            menu(ui, "Soups of each", &mut self.seeds, &[(5, "5"), (20, "20"), (100, "100"), (500, "500")]);
        });
        let Some(table) = &lab.sweep else {
            let question = "Does a crowded soup last longer than a thin one, and which leaves more behind? \
                            Sweep runs soups of each density until they settle, and charts the answer.";
            return invitation(ui, lab, if lab.is_running { "Running the first soups…" } else { question });
        };
        match &lab.problem {
            Some(problem) => widgets::problem(ui, problem),
            None => {
                aside(ui, format!("{} of {} soups run", grouped(table.finished()), grouped(table.settings().runs())))
            }
        }
        shared.chart.show(ui, table.chart(), app.settings.theme);
    }

    fn settings(&self, rule: Rule) -> Settings {
        let percentages = (self.step..100).step_by(self.step as usize);
        Settings {
            size: Size::square(self.side),
            edges: Some(self.edges),
            rule,
            densities: percentages.map(|percent| Density::from_percent(percent.into())).collect(),
            seeds: self.seeds,
            generations: Some(MOST_GENERATIONS.into()),
            until: Some(Until::Settled),
        }
    }
}

/// A button that says what is chosen, and opens the other choices.
fn menu<T: Copy + PartialEq>(ui: &mut Ui, label: &str, value: &mut T, options: &[(T, &str)]) {
    let chosen = options.iter().find(|(option, _)| option == value).map_or("", |(_, name)| name);
    let button = ui.add(Button::new(label).showing(Some(&format!("{label}: {chosen}"))));
    Popup::menu(&button).show(|ui| *value = choice(ui, *value, options).unwrap_or(*value));
}
