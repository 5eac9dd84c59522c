//! The Lab: a search of soups, a sweep of densities and a benchmark, of which one runs at a time.
//!
//! It is a page of the start screen, so the user's board waits behind it. A soup that is opened from it is a *visit*.

mod messages;
#[cfg(test)]
mod tests;

use std::{path::PathBuf, sync::Arc};

pub use messages::{Experiment, LabCommand, LabEffect, LabFile, News, Sight, Speeds};

use super::{App, FileAction, Notice, Settings, effect::Effect};
use crate::{
    chart::Chart,
    count::Count,
    document::{Request, Speed, Ticket},
    engine::Identity,
    rule::Rule,
    search::{Dish, Findings, Specimen},
    sweep::Table,
    world::{FarPoint, Point, Size, SoupSymmetry},
};

/// A soup that is opened to be watched gets through its life in about this long, and no slower than it would anyway.
const WATCHING_SECONDS: f64 = 20.0;
const LEAST_WATCHING_SPEED: f64 = 60.0;
/// Cells beside an object that stay in view.
const OBJECT_SURROUNDINGS: f64 = 48.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Soups,
    Densities,
    Speed,
}

/// A soup from the Lab that is on the board.
#[derive(Clone, Debug)]
pub struct Visit {
    pub soup: u64,
    pub sight: Sight,
    /// The middle and the size of the object, and the generation at which it was there.
    object: Option<(Point, Size, Count)>,
    /// The user's, which comes back afterwards.
    speed: Speed,
    has_arrived: bool,
}

#[derive(Default)]
pub struct Lab {
    is_open: bool,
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
                self.show_start();
                self.lab.is_open = true;
            }
            LabCommand::ShowTab(tab) => {
                self.stop_experiment();
                self.lab.tab = tab;
            }
            LabCommand::PauseOrResume => {
                self.lab.is_paused = self.lab.is_running;
                self.lab.problem = None;
            }
            LabCommand::Choose(rule, symmetry) if (rule, symmetry) == (self.lab.rule, self.lab.symmetry) => {}
            LabCommand::Choose(rule, symmetry) => {
                self.stop_experiment();
                let Lab { tab, ticket, sweep, speeds, .. } = std::mem::take(&mut self.lab);
                self.lab =
                    Lab { is_open: true, tab, rule, symmetry, ticket: ticket + 1, sweep, speeds, ..Lab::default() };
            }
            LabCommand::Start(experiment) => self.start_experiment(experiment),
            LabCommand::Stop => self.stop_experiment(),
            LabCommand::Look(soup, sight) => self.ask_for_specimen(soup, sight),
            LabCommand::Fetched(soup, specimen) => self.show_specimen(soup, specimen),
            LabCommand::WatchAgain => self.watch_again(),
            LabCommand::Heard(Ticket(ticket), news) if ticket == self.lab.ticket => self.hear(news),
            LabCommand::Heard(..) => {}
        }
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

    fn stop_experiment(&mut self) {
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

    fn ask_for_specimen(&mut self, soup: u64, sight: Sight) {
        let Some(findings) = &self.lab.findings else { return };
        let code = if let Sight::Object(code) = &sight { Some(code.clone()) } else { None };
        self.effects.push(Effect::Lab(LabEffect::Fetch(findings.series.clone(), soup, code)));
        self.lab.awaited = Some((soup, sight));
    }

    fn show_specimen(&mut self, soup: u64, specimen: Result<Box<Specimen>, String>) {
        let Some((soup, sight)) = self.lab.awaited.take_if(|(awaited, _)| *awaited == soup) else { return };
        let Specimen { snapshot, object } = match specimen {
            Ok(specimen) => *specimen,
            Err(problem) => return self.notice = Some(Notice::Problem(problem)),
        };
        let object = object.map(|(middle, size)| (middle, size, snapshot.generation.clone()));
        let generations = match sight {
            Sight::Life(lifespan) => lifespan,
            Sight::Object(_) | Sight::Soup => snapshot.generation.saturating_u64(),
        };
        let plays = !matches!(sight, Sight::Object(_));
        self.lab.visit = Some(Visit { soup, sight, object, speed: self.settings.speed, has_arrived: false });
        self.send(Request::Visit(Box::new(snapshot)));
        self.reset_tools();
        self.on_start_screen = false;
        self.panel = None;
        self.set_speed(Speed::PerSecond((generations as f64 / WATCHING_SECONDS).round().max(LEAST_WATCHING_SPEED)));
        if plays {
            self.send(Request::Play);
        }
    }

    fn watch_again(&mut self) {
        self.travel(Request::Rewind);
        self.fit();
        self.send(Request::Play);
    }

    /// Called with each report. A visit is over once the document has another board, or the soup has been edited.
    pub(super) fn follow_visit(&mut self) {
        let is_waiting = self.is_waiting();
        let Some(visit) = self.lab.visit.as_mut().filter(|_| !is_waiting) else { return };
        if !self.status.is_a_visit {
            self.has_board |= self.status.challenge.is_none() && visit.has_arrived;
            self.lab.visit = None;
        } else if !std::mem::replace(&mut visit.has_arrived, true)
            && let Some((middle, size, _)) = visit.object
        {
            self.fly_to_cell(middle.into(), f64::from(size.width.max(size.height)) + OBJECT_SURROUNDINGS);
        }
    }

    pub(super) fn end_visit(&mut self) {
        if let Some(visit) = self.lab.visit.take() {
            self.send(Request::EndVisit);
            self.set_speed(visit.speed);
        }
    }

    /// A visit's speed is not the user's, so it does not outlast the window.
    pub fn settings_to_keep(&self) -> Settings {
        let speed = self.lab.visit.as_ref().map_or(self.settings.speed, |visit| visit.speed);
        Settings { speed, ..self.settings.clone() }
    }

    /// The middle and the size of the object that the soup was opened for. A ship is there for only one generation.
    pub fn pointed_out(&self) -> Option<(Point, Size)> {
        let visit = self.lab.visit.as_ref().filter(|visit| visit.has_arrived)?;
        let (middle, size, generation) = visit.object.as_ref()?;
        let travels = matches!(&visit.sight, Sight::Object(code) if code.starts_with("xq"));
        let is_there = !travels || self.status.generation == *generation;
        Some((FarPoint::from(*middle).seen_from(&self.status.anchor()).filter(|_| is_there)?, *size))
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
    pub(super) fn close_lab(&mut self) -> bool {
        std::mem::take(&mut self.lab.is_open)
    }
}
