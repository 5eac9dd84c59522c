//! The user's own show, as the window edits it.

use std::path::{Path, PathBuf};

use super::ShowEffect;
use crate::{
    app::{App, Notice, Panel, Question, fetching::Purpose},
    show::{BUILT_IN, Draft, Mistake, Pose, View},
    words::counted,
    world::{FarPoint, Moment, OutOfMemory, Point},
};

#[derive(Default)]
pub struct Editor {
    pub draft: Draft,
    /// Counts its changes.
    edition: u64,
    /// The edition that a file of the user's has.
    saved: Option<u64>,
    /// The scene that was removed last, and where it was.
    removed: Option<(usize, Draft)>,
}

impl Editor {
    pub fn has_unsaved_scenes(&self) -> bool {
        !self.draft.is_empty() && self.saved != Some(self.edition)
    }

    /// Where the scene that can be put back would go.
    pub fn gap(&self) -> Option<usize> {
        self.removed.as_ref().map(|(index, _)| self.draft.len().min(*index))
    }

    /// An empty show stands for the built-in one.
    pub(in crate::app) fn text_to_play(&self) -> String {
        if self.draft.is_empty() { BUILT_IN.to_owned() } else { self.draft.text(None) }
    }

    pub(super) fn mark_saved(&mut self, edition: u64) {
        self.saved = Some(edition);
    }

    pub(super) fn remove(&mut self, index: usize) {
        self.removed = self.draft.remove(index).map(|scene| (index, scene));
    }
}

impl App {
    pub(super) fn edit_draft<T>(&mut self, change: impl FnOnce(&mut Editor) -> T) -> T {
        self.editor.edition += 1;
        self.show_effect(ShowEffect::KeepDraft);
        change(&mut self.editor)
    }

    fn tell_of(&mut self, mistake: Mistake) {
        self.notify(Notice::Problem(mistake.words));
    }

    pub(super) fn add_view(&mut self) {
        if self.show.as_ref().is_some_and(|show| show.is_a_kiosk()) {
            return self.note("Nothing is saved here. Shows are made in Petri's ordinary window.");
        }
        // On the plane the cells are moved to the camera, whose place may have more digits than a show can write.
        let origin = if self.is_on_the_plane() { self.camera.middle() } else { Point::ORIGIN };
        let (x, y) = self.camera.focus().way_from(origin.into());
        let pose = (!self.camera.is_following()).then_some(Pose { x, y, rows: self.camera.rows() });
        let view = View { pose, theme: self.settings.theme, speed: self.settings.speed };
        self.fetch(None, Purpose::Scene(view, &self.status.anchor() + &origin.into()));
    }

    pub(in crate::app) fn describe_view(
        &mut self,
        view: View,
        origin: &FarPoint,
        mut moment: Moment,
    ) -> Result<(), OutOfMemory> {
        if let Moment::OnPlane(plane) = &mut moment {
            plane.tree = plane.tree.shifted(&-origin)?;
        }
        self.show_effect(ShowEffect::Describe(view, Box::new(moment)));
        Ok(())
    }

    pub(super) fn add_scene(&mut self, scene: Draft) {
        match self.edit_draft(|editor| editor.draft.insert(usize::MAX, scene)) {
            Ok(()) => {
                self.notify(Notice::Note(format!("Your show now has {}.", counted(self.editor.draft.len(), "scene"))))
            }
            Err(mistake) => self.tell_of(mistake),
        }
        if self.show.is_none() {
            self.panel = Some(Panel::Show);
        }
    }

    pub(super) fn put_scene_back(&mut self) {
        if let Some((index, scene)) = self.editor.removed.take()
            && let Err(mistake) = self.edit_draft(|editor| editor.draft.insert(index, scene))
        {
            self.tell_of(mistake);
        }
    }

    pub(super) fn copy_built_in(&mut self) {
        match Draft::parse(BUILT_IN, Path::new("")) {
            Ok(draft) => self.offer_draft(Box::new(draft)),
            Err(mistake) => self.tell_of(mistake),
        }
    }

    pub(super) fn offer_draft(&mut self, draft: Box<Draft>) {
        if self.editor.has_unsaved_scenes() && self.editor.draft.text(None) != draft.text(None) {
            self.question = Some(Question::ReplaceShow(draft));
        } else {
            self.replace_draft(*draft);
        }
    }

    /// The new one came from a file, or is empty, so it has nothing unsaved.
    pub(in crate::app) fn replace_draft(&mut self, draft: Draft) {
        self.edit_draft(|editor| {
            *editor = Editor { draft, edition: editor.edition, saved: Some(editor.edition), removed: None }
        });
        self.panel = Some(Panel::Show);
    }

    pub(in crate::app) fn save_draft(&mut self, path: PathBuf) {
        self.show_effect(ShowEffect::Write(path, Box::new(self.editor.draft.clone()), self.editor.edition));
    }
}
