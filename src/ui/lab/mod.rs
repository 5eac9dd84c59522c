//! The Lab's screen: its tabs, and what all of them are built from.

mod chart_view;
mod densities;
mod lists;
mod soups;
mod speed;
#[cfg(test)]
mod tests;
mod visit;
mod wall;

use egui::{Align, CentralPanel, Frame, Layout, Margin, Panel, RichText, Ui};

pub use visit::visit_bar;

use self::chart_view::ChartView;
use super::{
    Surroundings,
    icons::Icon,
    rule_field::RuleField,
    tokens::{BUTTON_HEIGHT, GAP, HEADING, TOOLBAR_HEIGHT, Tokens},
    widgets::{self, Button, Weight},
};
use crate::{
    app::{App, Command, FileAction, Lab, LabCommand, Tab},
    rule::Rule,
};

const MARGIN: Margin = Margin::same(2 * GAP as i8);
const TABS: [(Tab, &str); 3] = [(Tab::Soups, "Soups"), (Tab::Densities, "Densities"), (Tab::Speed, "Speed")];

#[derive(Default)]
pub struct LabScreen {
    soups: soups::Soups,
    densities: densities::Densities,
    shared: Shared,
}

/// What all the tabs use.
#[derive(Default)]
struct Shared {
    chart: ChartView,
    rule: RuleField,
}

impl LabScreen {
    pub fn show(&mut self, ui: &mut Ui, app: &App, surroundings: &Surroundings, commands: &mut Vec<Command>) {
        header(ui, &app.lab, commands);
        let Self { soups, densities, shared } = self;
        if app.lab.tab == Tab::Soups {
            soups.lists(ui, app, commands);
        }
        let frame = Frame::new().fill(Tokens::in_use(ui).panel).inner_margin(MARGIN);
        CentralPanel::default().frame(frame).show(ui, |ui| match app.lab.tab {
            Tab::Soups => soups.show(ui, app, shared, commands),
            Tab::Densities => densities.show(ui, app, shared, commands),
            Tab::Speed => speed::show(ui, app, surroundings, &mut shared.chart, commands),
        });
    }
}

fn header(ui: &mut Ui, lab: &Lab, commands: &mut Vec<Command>) {
    let frame = Frame::new().fill(Tokens::in_use(ui).panel).inner_margin(Margin::same(GAP as i8 + 1));
    Panel::top("lab").resizable(false).exact_size(TOOLBAR_HEIGHT).frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.set_height(BUTTON_HEIGHT);
            let back = ui.add(Button::new("Leave the Lab").icon(Icon::BACK).icon_only().weight(Weight::Quiet));
            commands.extend(back.clicked().then_some(Command::Lab(LabCommand::Leave)));
            ui.label(RichText::new("Lab").size(HEADING));
            ui.add_space(2.0 * GAP);
            for (tab, label) in TABS {
                let button = ui.add(Button::new(label).weight(Weight::Quiet).selected(lab.tab == tab));
                commands.extend((button.clicked() && lab.tab != tab).then_some(Command::Lab(LabCommand::ShowTab(tab))));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let has_results = match lab.tab {
                    Tab::Soups => lab.findings.as_ref().is_some_and(|findings| findings.soups() > 0),
                    Tab::Densities => lab.sweep.is_some(),
                    Tab::Speed => lab.speeds.is_some(),
                };
                let numbers = match lab.tab {
                    Tab::Soups => Some(("Save results…", FileAction::Findings)),
                    Tab::Densities => Some(("Save table…", FileAction::Table)),
                    Tab::Speed => None,
                };
                for (label, action) in numbers.into_iter().chain([("Save chart…", FileAction::Chart)]) {
                    let button = ui.add_enabled(has_results, Button::new(label));
                    commands.extend(button.clicked().then_some(Command::ChooseFile(action)));
                }
            });
        });
    });
}

/// The one button that starts or stops a tab's experiment.
fn main_button(ui: &mut Ui, label: &str, starts: bool) -> bool {
    let icon = if starts { Icon::PLAY } else { Icon::PAUSE };
    ui.add(Button::new(label).icon(icon).weight(Weight::Primary).min_width(112.0)).clicked()
}

/// A button that says which rule is in use, and opens a field for another.
fn rule_menu(ui: &mut Ui, lab: &Lab, field: &mut RuleField, commands: &mut Vec<Command>) {
    const LONGEST_TITLE: usize = 24;
    /// Their soups settle, and leave things worth finding.
    const SUGGESTED: [&str; 5] = ["B3/S23", "B36/S23", "B3678/S34678", "B36/S125", "B3/S2-i34q"];
    let title = lab.rule.title();
    let shown = if title.len() > LONGEST_TITLE { "Rule: custom".to_owned() } else { format!("Rule: {title}") };
    let button = ui.add(Button::new("Rule").showing(Some(&shown)));
    let mut chosen = Vec::new();
    egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(280.0);
        let rules: Vec<_> = SUGGESTED.iter().filter_map(|text| text.parse::<Rule>().ok()).collect();
        let titles: Vec<String> = rules.iter().map(|rule| rule.title()).collect();
        let options: Vec<_> = rules.into_iter().zip(titles.iter().map(String::as_str)).collect();
        chosen.extend(widgets::choice(ui, lab.rule, &options).map(Command::SetRule));
        field.show(ui, lab.rule, &mut chosen);
        if !chosen.is_empty() {
            ui.close();
        }
    });
    if let Some(Command::SetRule(rule)) = chosen.pop() {
        commands.push(Command::Lab(LabCommand::Choose(rule, lab.symmetry)));
    }
}

/// In the place of a result that there is none of yet.
fn invitation(ui: &mut Ui, lab: &Lab, text: &str) {
    ui.add_space(ui.available_height() / 3.0);
    let width = ui.available_width().min(520.0);
    ui.horizontal(|ui| {
        ui.add_space((ui.available_width() - width) / 2.0);
        ui.vertical(|ui| {
            ui.set_width(width);
            match &lab.problem {
                Some(problem) => widgets::problem(ui, problem),
                None => drop(ui.vertical_centered(|ui| ui.label(text))),
            }
        });
    });
}
