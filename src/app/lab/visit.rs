//! A soup from the Lab on the board, while the user's own waits.

use super::{LabEffect, Sight};
use crate::{
    app::{App, Notice, Settings, Tool, effect::Effect},
    count::Count,
    document::{Request, Speed},
    search::Specimen,
    world::{FarPoint, Point, Region, Size},
};

/// A soup that is opened to be watched gets through its life in about this long, and no slower than it would anyway.
const WATCHING_SECONDS: f64 = 20.0;
const LEAST_WATCHING_SPEED: f64 = 60.0;
/// By then it is plain what keeps a soup from settling.
const UNSETTLED_GENERATIONS: u64 = 10_000;
/// Cells beside an object that stay in view.
const OBJECT_SURROUNDINGS: f64 = 48.0;

#[derive(Clone, Debug)]
pub struct Visit {
    pub soup: u64,
    pub sight: Sight,
    pub has_arrived: bool,
    /// The middle and the size of the object, and the generation at which it was there.
    object: Option<(Point, Size, Count)>,
    ash: Region,
    speed: Speed,
    /// It comes back afterwards.
    users_speed: Speed,
}

impl App {
    pub(super) fn ask_for_specimen(&mut self, soup: u64, sight: Sight) {
        let Some(findings) = &self.lab.findings else { return };
        self.effects.push(Effect::Lab(LabEffect::Fetch(findings.series.clone(), soup, sight.clone())));
        self.lab.awaited = Some((soup, sight));
    }

    pub(super) fn show_specimen(&mut self, soup: u64, sight: Sight, specimen: Result<Box<Specimen>, String>) {
        let Some((soup, sight)) = self.lab.awaited.take_if(|awaited| *awaited == (soup, sight)) else { return };
        let Specimen { snapshot, object, ash } = match specimen {
            Ok(specimen) => *specimen,
            Err(problem) => return self.notice = Some(Notice::Problem(problem)),
        };
        let object = object.map(|(middle, size)| (middle, size, snapshot.generation.clone()));
        let generations = match sight {
            Sight::Life(lifespan) => lifespan,
            Sight::Unsettled => UNSETTLED_GENERATIONS,
            Sight::Object(_) | Sight::Soup => snapshot.generation.saturating_u64(),
        };
        let speed = Speed::PerSecond((generations as f64 / WATCHING_SECONDS).round().max(LEAST_WATCHING_SPEED));
        let plays = sight.code().is_none();
        let users_speed = self.settings.speed;
        self.lab.visit = Some(Visit { soup, sight, has_arrived: false, object, ash, speed, users_speed });
        self.send(Request::Visit(Box::new(snapshot)));
        self.reset_tools();
        // A stray click with the pen would end the visit.
        self.set_tool(Tool::Hand);
        self.on_start_screen = false;
        self.panel = None;
        self.set_speed(speed);
        if plays {
            self.send(Request::Play);
        }
    }

    pub(super) fn watch_again(&mut self) {
        self.travel(Request::Rewind);
        self.frame_the_soup();
        self.send(Request::Play);
    }

    /// A camera that followed its gliders would soon make a speck of the soup.
    fn frame_the_soup(&mut self) {
        let Some(visit) = self.lab.visit.as_ref().filter(|visit| visit.sight != Sight::Unsettled) else {
            return self.fit();
        };
        self.camera.follow(visit.ash);
        self.camera.fit(None);
        self.camera.stop_following();
    }

    pub(super) fn copy_code(&mut self) {
        if let Some(code) = self.lab.visit.as_ref().and_then(|visit| visit.sight.code()) {
            self.effects.push(Effect::WriteClipboard(code.to_owned()));
            self.note("The object's code is on the clipboard.");
        }
    }

    /// Called with each report. A visit is over once the document has another board, or the soup has been edited.
    pub(in crate::app) fn follow_visit(&mut self) {
        let is_waiting = self.is_waiting();
        let Some(visit) = self.lab.visit.as_mut().filter(|_| !is_waiting) else { return };
        if !self.status.is_a_visit {
            self.has_board |= self.status.challenge.is_none() && visit.has_arrived;
            // Any other speed has been chosen since.
            if let Some(visit) = self.lab.visit.take().filter(|visit| visit.speed == self.settings.speed) {
                self.set_speed(visit.users_speed);
            }
        } else if !std::mem::replace(&mut visit.has_arrived, true) {
            let Some((middle, size, _)) = visit.object else { return self.frame_the_soup() };
            self.fly_to_cell(middle.into(), f64::from(size.width.max(size.height)) + OBJECT_SURROUNDINGS);
        }
    }

    pub(in crate::app) fn end_visit(&mut self) {
        if let Some(visit) = self.lab.visit.take() {
            self.send(Request::EndVisit);
            self.reset_tools();
            self.set_speed(visit.users_speed);
        }
    }

    /// A visit's speed and a show's settings are not the user's, so they do not outlast the window.
    pub fn settings_to_keep(&self) -> Settings {
        let settings = self.show.as_ref().map_or(&self.settings, |show| show.users_settings());
        let speed = self.lab.visit.as_ref().map_or(settings.speed, |visit| visit.users_speed);
        Settings { speed, ..settings.clone() }
    }

    /// The middle and the size of the object that the soup was opened for. A ship is there for only one generation.
    pub fn pointed_out(&self) -> Option<(Point, Size)> {
        let visit = self.lab.visit.as_ref().filter(|visit| visit.has_arrived)?;
        let (middle, size, generation) = visit.object.as_ref()?;
        let travels = visit.sight.code().is_some_and(|code| code.starts_with("xq"));
        let is_there = !travels || self.status.generation == *generation;
        Some((FarPoint::from(*middle).seen_from(&self.status.anchor()).filter(|_| is_there)?, *size))
    }
}
