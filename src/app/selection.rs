//! The selection, and the ghost of a pattern that is being placed.

use std::sync::Arc;

use super::{App, Effect, Notice, Question};
use crate::{
    catalog::Entry,
    document::{Edit, Place, Purpose, Request, Transform},
    formats::{self, Clipping},
    platform::Sound,
    rule::Rule,
    words::counted,
    world::{Board, Cell, Pattern, Rect, Size},
};

const MOST_BYTES_READ_AT_ONCE: usize = 16 << 10;

#[derive(Clone, Debug)]
pub struct Placing {
    pub cells: Arc<Board>,
    /// Where it would land. It is always wholly on the board.
    pub rect: Rect,
    pub title: String,
    /// The library's entry, if it came from there.
    pub entry: Option<&'static Entry>,
    /// The rule that it was made for, if its file said.
    pub rule: Option<Rule>,
    /// The selection that it was lifted from, which is cleared when it lands.
    pub lifted_from: Option<Rect>,
}

impl Placing {
    fn new(cells: Arc<Board>, title: &str) -> Self {
        let rect = cells.size().rect();
        Self { cells, rect, title: title.to_owned(), entry: None, rule: None, lifted_from: None }
    }
}

fn middle(rect: Rect) -> Place {
    ((rect.x + rect.width / 2).into(), (rect.y + rect.height / 2).into())
}

impl App {
    pub(super) fn kept_on_board(&self, (x, y): Place, size: Size) -> Rect {
        let board = self.status.size;
        let kept = |start: i64, length: u32, side: u32| start.clamp(0, side.saturating_sub(length).into()) as u32;
        Rect::new(Cell::new(kept(x, size.width, board.width), kept(y, size.height, board.height)), size)
    }

    fn centred_on(&self, (x, y): Place, size: Size) -> Rect {
        self.kept_on_board((x - i64::from(size.width / 2), y - i64::from(size.height / 2)), size)
    }

    pub(super) fn centre_placing_on(&mut self, place: Place) {
        self.placing =
            self.placing.take().map(|placing| Placing { rect: self.centred_on(place, placing.rect.size()), ..placing });
    }

    pub(super) fn nudge_placing(&mut self, dx: i64, dy: i64) {
        if let Some((x, y)) = self.placing.as_ref().map(|placing| middle(placing.rect)) {
            self.centre_placing_on((x + dx, y + dy));
            self.camera.reveal((x + dx, y + dy));
        }
    }

    pub(super) fn pick(&mut self, entry: &'static Entry) {
        let placing = Placing {
            entry: Some(entry),
            rule: Some(Rule::LIFE),
            ..Placing::new(Arc::new(entry.cells()), entry.title)
        };
        self.offer(placing, entry.min_board());
    }

    /// Short text is read at once, so that the keys pressed right after the paste find its ghost.
    pub(super) fn paste_text(&mut self, text: String) {
        if text.len() > MOST_BYTES_READ_AT_ONCE {
            return self.effects.push(Effect::ReadPasted(text));
        }
        match formats::read(text.as_bytes()) {
            Ok(pattern) => self.paste(Arc::new(pattern)),
            Err(error) => self.notice = Some(Notice::Problem(format!("cannot read the pasted text: {error}"))),
        }
    }

    pub(super) fn paste(&mut self, pattern: Arc<Pattern>) {
        if self.on_start_screen {
            return self.open_pattern(pattern);
        }
        let cells = match pattern.cells.bounding_box().map(|live| pattern.cells.cropped(live)) {
            Some(Ok(cells)) => cells,
            Some(Err(error)) => return self.notice = Some(Notice::Problem(error.to_string())),
            None => return self.note("The pasted pattern has no live cells."),
        };
        let placing = Placing::new(Arc::new(cells), pattern.name.as_deref().unwrap_or("The pasted pattern"));
        let needs = placing.rect.size();
        self.offer(Placing { rule: pattern.rule, ..placing }, needs);
    }

    /// Shows the ghost, or first asks for a board that is large enough.
    fn offer(&mut self, placing: Placing, needs: Size) {
        self.release();
        if self.status.size.holds(needs) {
            self.show_ghost(placing);
        } else if self.attempt.is_some() {
            self.note(format!("{} is too large for the challenges' board.", placing.title));
        } else {
            let size = if placing.entry.is_some() { needs } else { super::boards::with_margin(needs) };
            let size = size.max_each(self.status.size);
            self.question = Some(Question::EnlargeToPlace { placing, needs, size });
        }
    }

    pub(super) fn show_ghost(&mut self, placing: Placing) {
        self.camera.close_in_on(placing.rect.size());
        (self.placing, self.panel, self.selection, self.cursor) = (Some(placing), None, None, None);
        self.centre_placing_on(self.camera.middle());
    }

    pub(super) fn place(&mut self) {
        self.release();
        let Some(Placing { cells, rect, lifted_from, .. }) = self.placing.take() else { return };
        if let Some(from) = lifted_from {
            self.send(Request::BeginGesture);
            self.edit(Edit::Clear(from));
        }
        self.edit(Edit::Add { cells, corner: rect.top_left() });
        if lifted_from.is_some() {
            self.send(Request::EndGesture);
            self.selection = Some(rect);
        }
    }

    pub(super) fn transform(&mut self, transform: Transform) {
        let Some(from) = self.placing.as_ref().map(|placing| placing.rect).or(self.selection) else { return };
        let to = self.centred_on(middle(from), transform.size_of(from.size()));
        if !self.status.size.holds(to.size()) {
            return self.note(format!("Turned, it would be {}, which does not fit on this board.", to.size()));
        }
        match &mut self.placing {
            Some(placing) => match transform.apply(&placing.cells) {
                Ok(cells) => (placing.cells, placing.rect) = (Arc::new(cells), to),
                Err(error) => self.notice = Some(Notice::Problem(error.to_string())),
            },
            None => {
                self.edit(Edit::Move { from, corner: to.top_left(), transform: Some(transform) });
                self.selection = Some(to);
            }
        }
    }

    pub(super) fn edit_selection(&mut self, edit: impl FnOnce(Rect) -> Edit) {
        match self.selection {
            Some(rect) => self.edit(edit(rect)),
            None => self.ask_for_selection(),
        }
    }

    pub(super) fn ask_for_selection(&mut self) {
        self.note("Select some cells first.");
    }

    pub(super) fn cut(&mut self) {
        let Some(rect) = self.selection else { return self.ask_for_selection() };
        self.reopen_attempt();
        self.sound(Sound::Place);
        self.send(Request::Cut(rect));
    }

    pub(super) fn copied(&mut self, clipping: Option<Clipping>) {
        let Some(Clipping { rle, cells }) = clipping else { return self.note("There are no live cells to copy.") };
        self.effects.push(Effect::WriteClipboard(rle));
        self.note(format!("{} went to the clipboard.", counted(cells, "cell")));
    }

    /// The run pauses, or the cells left behind would no longer be the ones lifted.
    pub(super) fn lift_selection(&mut self) {
        if let Some(rect) = self.selection {
            self.travel(Request::Pause);
            self.send(Request::Fetch(Purpose::Move(rect), Some(rect)));
        }
    }

    pub(super) fn lifted(&mut self, rect: Rect, cells: Arc<Board>) {
        if self.selection.take_if(|selection| *selection == rect).is_some() {
            self.cursor = None;
            self.placing = Some(Placing { rect, lifted_from: Some(rect), ..Placing::new(cells, "Selection") });
        }
    }
}
