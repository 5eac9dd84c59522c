//! The Lab's first tab: the search, with its wall and its lists.

use egui::{Frame, Label, Margin, Panel, Popup, RichText, Ui};

use super::{
    MARGIN, Shared, invitation,
    lists::{List, Lists},
    main_button, rule_menu,
    wall::Wall,
};
use crate::{
    app::{App, Command, Lab, LabCommand},
    ui::{
        tokens::{BUTTON_HEIGHT, LARGE_TEXT, Tokens},
        widgets::{self, Button, aside, choice},
    },
    words::{counted, grouped},
    world::SoupSymmetry,
};

const LIST_WIDTH: f32 = 264.0;
/// In a narrower window, the three lists take turns in one column.
const LEAST_WIDTH_FOR_TWO_LISTS: f32 = 1150.0;

#[derive(Default)]
pub struct Soups {
    wall: Wall,
    lists: Lists,
    /// The outer column's.
    chosen: Option<List>,
    shows_chart: bool,
}

impl Soups {
    pub fn lists(&mut self, ui: &mut Ui, app: &App, commands: &mut Vec<Command>) {
        let has_two = ui.available_width() >= LEAST_WIDTH_FOR_TWO_LISTS;
        let options = [(List::Census, "Census"), (List::Rarest, "Rarest"), (List::Longest, "Longest")];
        let options = &options[usize::from(has_two)..];
        let outer = self.chosen.filter(|chosen| options.iter().any(|(list, _)| list == chosen)).unwrap_or(options[0].0);
        let frame = Frame::new().fill(Tokens::in_use(ui).panel).inner_margin(Margin { right: 2, bottom: 0, ..MARGIN });
        let column = |name: &'static str| Panel::right(name).resizable(false).exact_size(LIST_WIDTH).frame(frame);
        column("finds").show(ui, |ui| {
            self.chosen = choice(ui, outer, options).or(self.chosen);
            self.lists.show(ui, outer, app, commands);
        });
        if has_two {
            column("census").show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.set_height(BUTTON_HEIGHT);
                    ui.label(RichText::new("Census").size(LARGE_TEXT));
                    if let Some(findings) = &app.lab.findings {
                        aside(ui, counted(findings.objects.len(), "kind"));
                    }
                });
                self.lists.show(ui, List::Census, app, commands);
            });
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, app: &App, shared: &mut Shared, commands: &mut Vec<Command>) {
        let lab = &app.lab;
        ui.horizontal_wrapped(|ui| {
            let pressed = main_button(ui, if lab.is_running { "Pause" } else { "Search" }, !lab.is_running);
            commands.extend(pressed.then_some(Command::Lab(LabCommand::PauseOrResume)));
            rule_menu(ui, lab, &mut shared.rule, commands);
            symmetry_menu(ui, lab, commands);
            self.shows_chart ^= ui.add(Button::new("Chart").selected(self.shows_chart)).clicked();
        });
        progress(ui, lab);
        match self.shows_chart.then(|| lab.chart()).flatten() {
            _ if lab.problem.is_some() => invitation(ui, lab, ""),
            Some(frequencies) => shared.chart.show(ui, frequencies, app.settings.theme),
            None => self.wall.show(ui, app, commands),
        }
    }
}

fn symmetry_menu(ui: &mut Ui, lab: &Lab, commands: &mut Vec<Command>) {
    let name = |symmetry: SoupSymmetry| if symmetry == SoupSymmetry::NONE { "none" } else { symmetry.name() };
    let button = ui.add(Button::new("Symmetry").showing(Some(&format!("Symmetry: {}", name(lab.symmetry)))));
    Popup::menu(&button).show(|ui| {
        ui.set_width(330.0);
        let options: Vec<_> = SoupSymmetry::all().map(|symmetry| (symmetry, name(symmetry))).collect();
        let chosen = choice(ui, lab.symmetry, &options);
        commands.extend(chosen.map(|symmetry| Command::Lab(LabCommand::Choose(lab.rule, symmetry))));
        aside(
            ui,
            "C turns a soup and D mirrors it. The first digit counts the copies. Symmetric soups leave rarer things.",
        );
    });
}

/// Two lines, whatever they say, so that the wall stays put.
fn progress(ui: &mut Ui, lab: &Lab) {
    let totals = lab.findings.as_ref().map_or("No soups yet".to_owned(), |findings| {
        format!("{} have left {}", counted(findings.soups(), "soup"), counted(findings.object_count(), "object"))
    });
    let advice = "Click a soup or a find to open it.";
    let detail = match &lab.pace {
        _ if lab.is_fetching_a_soup() => "Opening the soup…".to_owned(),
        Some((identity, rate)) => format!("{} a second on the {}. {advice}", grouped(rate.round()), identity.label()),
        None if lab.is_running => "Starting…".to_owned(),
        None if lab.problem.is_some() => "Choose another rule.".to_owned(),
        None => format!("Paused. {advice}"),
    };
    ui.add(Label::new(RichText::new(totals).size(LARGE_TEXT)).truncate());
    ui.add(Label::new(RichText::new(widgets::capitalised(&detail)).small().weak()).truncate());
}
