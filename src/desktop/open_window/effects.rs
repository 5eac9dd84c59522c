//! Carries out what the app asks of the window and the computer.

use std::time::Instant;

use super::OpenWindow;
use crate::{
    app::{Command, Effect, Notice, ShowEffect},
    desktop::window,
    document::Request,
    film::Framing,
    platform::{SlotId, Wakefulness},
    ui::pasted_image,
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
                Effect::ReadClipboard { as_board } => match self.input.clipboard_text().filter(|text| !text.is_empty())
                {
                    Some(text) => self.tasks.read_text(text, self.app.pastes_into().filter(|_| !as_board)),
                    None => self.read_clipboard_image(as_board),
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
                Effect::WritePicture(path, moment, order) => {
                    let sight = (Framing::of(&self.board_frame(), moment.space()), self.app.settings.theme);
                    self.tasks.write_picture(
                        path,
                        moment,
                        (self.offscreen.clone(), self.devices.clone()),
                        sight,
                        order,
                    );
                }
                Effect::Show(effect) => self.for_the_show(effect),
                Effect::Lab(effect) => self.tasks.for_the_lab(effect, &self.devices),
                Effect::FullScreen { on, monitor } => window::set_full_screen(&self.window, on, monitor),
                Effect::Quit => self.quit_at = Some(Instant::now()),
            }
        }
        if let Some(delay) = self.tasks.next_news() {
            self.pacing.want_frame(delay);
        }
        if self.app.show.is_some() != self.wakefulness.is_some() {
            self.wakefulness = self.app.show.is_some().then(|| Wakefulness::begin(self.drivers.note));
        }
    }

    fn read_clipboard_image(&mut self, as_board: bool) {
        let command = match self.input.clipboard_image().map(|image| pasted_image(&image)) {
            Some(Command::PastedImage(image)) if as_board => Command::OpenedImage(image, None),
            Some(command) => command,
            None => Command::Notify(Notice::Note("There is no text or image on the clipboard.".to_owned())),
        };
        self.app.command(command);
    }

    fn for_the_show(&mut self, effect: ShowEffect) {
        match effect {
            ShowEffect::Prepare(text, index) => self.tasks.prepare_show(text, index),
            ShowEffect::Describe(view, moment) => self.tasks.describe_view(view, *moment),
            ShowEffect::KeepDraft => {
                self.saver.iter().for_each(|saver| saver.save_show(self.app.editor.draft.text(None)))
            }
            ShowEffect::Write(path, draft, edition) => self.tasks.write_show(path, *draft, edition),
            ShowEffect::Film(path, text, order) => {
                self.tasks.film_show(path, text, (self.offscreen.clone(), self.devices.clone()), order.image)
            }
            ShowEffect::Log(line) => (self.drivers.note)(line),
        }
    }
}
