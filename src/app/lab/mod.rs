//! The Lab: a search of soups, a sweep of densities and a benchmark, of which one runs at a time.
//!
//! It is a page of the start screen, so the user's board waits behind it. A soup that is opened from it is a *visit*.

mod messages;
#[cfg(test)]
mod tests;
mod visit;

use std::{path::PathBuf, sync::Arc};

pub use messages::{Experiment, LabCommand, LabEffect, LabFile, News, Sight, Speeds};

use self::visit::Visit;
use super::{App, FileAction, effect::Effect};
use crate::{
    chart::Chart,
    document::Ticket,
    engine::Identity,
    rule::Rule,
    search::{Dish, Findings},
    sweep::Table,
    world::SoupSymmetry,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Soups,
    Densities,
    Speed,
}

#[derive(Default)]
pub struct Lab {
    is_open: bool,
    was_opened_from_the_board: bool,
    pub tab: Tab,
    pub rule: Rule,
    pub symmetry: SoupSymmetry,
    pub is_paused: bool,
    /// What the open tab's experiment could not do.
    pub problem: Option<String>,
    pub findings: Option<Arc<Findings>>,
    /// What the search runs on, and the soups a second lately.
    pub pace: Option<(Identity, f64)>,
    pub wall: Arc<[Dish]>,
    pub sweep: Option<Arc<Table>>,
    pub speeds: Option<Arc<Speeds>>,
    pub visit: Option<Visit>,
    pub is_running: bool,
    /// Of the last experiment. News of any other is out of date.
    ticket: u64,
    /// The soup that is being got ready.
    awaited: Option<(u64, Sight)>,
}

impl Lab {
    /// That of the open tab.
    pub fn chart(&self) -> Option<Chart> {
        match self.tab {
            Tab::Soups => self.findings.as_ref().map(|findings| findings.chart()),
            Tab::Densities => self.sweep.as_ref().map(|table| table.chart()),
            Tab::Speed => self.speeds.as_ref().map(|speeds| speeds.chart.clone()),
        }
    }

    pub fn is_fetching_a_soup(&self) -> bool {
        self.awaited.is_some()
    }
}

impl App {
    pub fn is_in_the_lab(&self) -> bool {
        self.on_start_screen && self.lab.is_open
    }

    pub(super) fn lab_command(&mut self, command: LabCommand) {
        match command {
            LabCommand::Open => {
                if !self.lab.is_open && self.lab.visit.is_none() {
                    self.lab.was_opened_from_the_board = !self.on_start_screen;
                }
                self.show_start();
                self.lab.is_open = true;
                let rule = self.settings.lab_rule.parse().unwrap_or_default();
                self.choose_search(rule, self.settings.lab_symmetry.parse().unwrap_or_default());
            }
            LabCommand::Leave => drop(self.leave_lab()),
            LabCommand::ShowTab(tab) => {
                self.stop_experiment();
                self.lab.tab = tab;
            }
            LabCommand::PauseOrResume => {
                self.lab.is_paused = self.lab.is_running;
                self.lab.problem = None;
            }
            LabCommand::Choose(rule, symmetry) => self.choose_search(rule, symmetry),
            LabCommand::Start(experiment) => self.start_experiment(experiment),
            LabCommand::Stop => self.stop_experiment(),
            LabCommand::Look(soup, sight) => self.ask_for_specimen(soup, sight),
            LabCommand::Fetched(soup, sight, specimen) => self.show_specimen(soup, sight, specimen),
            LabCommand::WatchAgain => self.watch_again(),
            LabCommand::CopyCode => self.copy_code(),
            LabCommand::Heard(Ticket(ticket), news) if ticket == self.lab.ticket => self.hear(news),
            LabCommand::Heard(..) => {}
        }
    }

    fn choose_search(&mut self, rule: Rule, symmetry: SoupSymmetry) {
        if (rule, symmetry) == (self.lab.rule, self.lab.symmetry) {
            return;
        }
        self.stop_experiment();
        let lab = std::mem::take(&mut self.lab);
        self.lab = Lab {
            rule,
            symmetry,
            is_paused: false,
            findings: None,
            wall: Arc::default(),
            ticket: lab.ticket + 1,
            awaited: None,
            ..lab
        };
        self.change_settings(|settings| {
            settings.lab_rule = rule.to_string();
            settings.lab_symmetry = symmetry.to_string();
        });
    }

    /// The search runs just while it can be seen, and nothing runs once the Lab is left.
    pub(super) fn update_lab(&mut self) {
        self.lab.is_open &= self.on_start_screen;
        let Lab { is_open, tab, is_paused, is_running, rule, symmetry, .. } = self.lab;
        if !is_open {
            self.lab.awaited = None;
        }
        if is_running && (!is_open || tab == Tab::Soups && is_paused) {
            self.stop_experiment();
        } else if !is_running && is_open && tab == Tab::Soups && !is_paused && self.lab.problem.is_none() {
            self.start_experiment(Experiment::Search(rule, symmetry, self.lab.findings.clone()));
        }
    }

    fn start_experiment(&mut self, experiment: Experiment) {
        match experiment {
            Experiment::Search(..) => {}
            Experiment::Sweep(_) => self.lab.sweep = None,
            Experiment::Bench => self.lab.speeds = None,
        }
        self.lab.ticket += 1;
        self.lab.is_running = true;
        self.lab.problem = None;
        self.effects.push(Effect::Lab(LabEffect::Start(Ticket(self.lab.ticket), experiment)));
    }

    pub(super) fn stop_experiment(&mut self) {
        self.lab.problem = None;
        self.lab.pace = None;
        if std::mem::take(&mut self.lab.is_running) {
            self.effects.push(Effect::Lab(LabEffect::Stop));
        }
    }

    fn hear(&mut self, news: News) {
        let lab = &mut self.lab;
        match news {
            News::Findings(findings) => lab.findings = Some(findings),
            News::Pace(identity, soups_per_second) => lab.pace = lab.is_running.then_some((identity, soups_per_second)),
            News::Wall(dishes) => lab.wall = dishes,
            News::Sweep(table) => lab.sweep = Some(table),
            News::Speeds(speeds) => lab.speeds = Some(speeds),
            News::Ended(problem) if lab.is_running => {
                lab.is_running = false;
                lab.pace = None;
                lab.problem = problem;
            }
            News::Ended(_) => {}
        }
    }

    pub(super) fn save_from_lab(&mut self, action: FileAction, path: PathBuf) {
        let file = match action {
            FileAction::Findings => self.lab.findings.clone().map(LabFile::Findings),
            FileAction::Table => self.lab.sweep.clone().map(LabFile::Table),
            _ => self.lab.chart().map(LabFile::Chart),
        };
        self.effects.extend(file.map(|file| Effect::Lab(LabEffect::Write(path, file))));
    }

    /// Says whether it was open.
    pub(super) fn leave_lab(&mut self) -> bool {
        let was_open = self.is_in_the_lab();
        if was_open && self.lab.was_opened_from_the_board && self.has_somewhere_to_go() {
            self.on_start_screen = false;
        }
        self.close_lab();
        was_open
    }

    pub(super) fn close_lab(&mut self) {
        self.lab.is_open = false;
    }
}
