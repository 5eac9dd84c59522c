//! Takes pictures of the document for the window, on the document's thread, and only when the last ones will not do.

use std::sync::Arc;

use super::boards::Shown;
use crate::{
    document::{self, Document},
    picture::View,
    world::Size,
};

/// What pictures were taken of.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Subject {
    revision: u64,
    view: View,
}

#[derive(Default)]
pub struct Photographer {
    /// What the window last looked at, and the size of the board that it had then.
    looked_at: Option<(View, Size)>,
    last: Option<(Subject, Shown)>,
    taken: u64,
}

impl Photographer {
    pub fn look_at(&mut self, view: View, board: Size) {
        self.looked_at = Some((view, board));
    }

    /// The last pictures may be on a GPU that has been lost.
    pub fn forget(&mut self) {
        self.last = None;
    }

    fn subject(&self, document: &Document) -> Subject {
        let board = document.size();
        let view = self.looked_at.filter(|(_, size)| *size == board).map_or(View::overview(board), |(view, _)| view);
        Subject { revision: document.picture_revision(), view: view.with_margin(board) }
    }

    pub fn is_up_to_date(&self, document: &Document) -> bool {
        self.last.as_ref().is_some_and(|(subject, _)| *subject == self.subject(document))
    }

    pub fn shown(&mut self, document: &mut Document) -> Result<Shown, document::Error> {
        let subject = self.subject(document);
        let shown = match self.last.take() {
            Some((last, shown)) if last == subject => shown,
            _ => {
                self.taken += 1;
                Shown { pictures: Arc::new(document.pictures(subject.view)?), revision: self.taken }
            }
        };
        self.last = Some((subject, shown.clone()));
        Ok(shown)
    }
}
