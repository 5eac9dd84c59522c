//! Carries out what the app asks of the window and the computer.

use std::time::Instant;

use super::OpenWindow;
use crate::{
    app::{Command, Effect, Notice},
    desktop::window,
    document::Request,
    film::Framing,
    platform::SlotId,
};

impl OpenWindow {
    pub(super) fn list_saves(&self) {
        self.list_saves_without(None);
    }

    fn list_saves_without(&self, unwanted: Option<SlotId>) {
        // Before the first frame there is nothing to save, and no need to wait for the document.
        let handed_over = self.shown.is_some().then(|| self.worker.save());
        let saver = self.saver.clone();
        self.tasks.list_saves(unwanted, move || {
            handed_over.map(|handed_over| handed_over.recv());
            saver.inspect(|saver| saver.wait());
        });
    }

    pub(super) fn carry_out_effects(&mut self) {
        for effect in self.app.take_effects() {
            match effect {
                Effect::Send(request @ (Request::Open(_) | Request::OpenPlane(_))) => {
                    self.worker.send(request, self.continued_slot.take())
                }
                Effect::Send(request) => self.worker.send(request, None),
                Effect::Play(sound) => self.speaker.play(sound),
                Effect::SaveSettings => {
                    self.saver.iter().for_each(|saver| saver.save_settings(&self.app.settings_to_keep()));
                    if !self.app.settings.sound {
                        self.speaker.close();
                    }
                }
                Effect::ChooseFile(action) => self.tasks.choose_file(action),
                Effect::ReadFile(path) => self.tasks.read_file(path),
                Effect::ReadItem(collection, index) => self.tasks.read_item(collection, index),
                Effect::GlanceThrough(collection) => self.tasks.glance_through(collection),
                Effect::WriteFile(path, snapshot, extent) => self.tasks.write_file(path, snapshot, extent),
                Effect::ReadPasted(text) => self.tasks.read_text(text, self.app.pastes_into()),
                Effect::ReadClipboard { as_board } => match self.input.clipboard_text() {
                    Some(text) => self.tasks.read_text(text, self.app.pastes_into().filter(|_| !as_board)),
                    None => {
                        self.app.command(Command::Notify(Notice::Note("There is no text on the clipboard.".to_owned())))
                    }
                },
                Effect::WriteClipboard(text) => self.input.set_clipboard_text(text),
                Effect::LoadSave(slot) => self.tasks.load_save(slot),
                Effect::SaveAndList => self.list_saves(),
                Effect::DeleteSave(slot) => self.list_saves_without(Some(slot)),
                Effect::CancelWriting => self.tasks.cancel_writing(),
                Effect::CancelCensus => self.tasks.cancel_census(),
                Effect::FilmRules(rules) => self.tasks.film_rules(rules, self.devices.cpu.clone()),
                Effect::FindSurprise(family, seed) => self.tasks.find_surprise(family, seed, self.devices.cpu.clone()),
                Effect::CancelSurprise => self.tasks.cancel_surprise(),
                Effect::CancelLoading => self.tasks.cancel_loading(),
                Effect::TakeCensus(ticket, snapshot) => {
                    self.tasks.take_census(ticket, snapshot, self.devices.cpu.clone())
                }
                Effect::WritePicture(path, snapshot) => {
                    let framing = Framing::of(&self.board_frame(), snapshot.space());
                    let devices = self.devices.clone();
                    self.tasks.write_picture(
                        path,
                        snapshot,
                        self.offscreen.clone(),
                        devices,
                        framing,
                        self.app.settings.theme,
                    );
                }
                Effect::Lab(effect) => self.tasks.for_the_lab(effect, &self.devices),
                Effect::FullScreen { on, monitor } => window::set_full_screen(&self.window, on, monitor),
                Effect::Quit => self.quit_at = Some(Instant::now()),
            }
        }
        if let Some(delay) = self.tasks.next_news() {
            self.pacing.want_frame(delay);
        }
    }
}
