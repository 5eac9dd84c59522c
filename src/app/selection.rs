//! What is done with the selection, and with the ghost of a pattern that is being placed.

use std::sync::Arc;

use super::{App, Command, Notice, Placing, effect::Effect, fetching::Purpose, question::Question};
use crate::{
    catalog::Entry,
    document::{Edit, Piece, Request, Transform},
    formats::Clipping,
    platform::Sound,
    rule::Rule,
    words::counted,
    world::{Pattern, PlaneSnapshot, Point, Region, Size, Space},
};

const MOST_BYTES_READ_AT_ONCE: usize = 16 << 10;

impl App {
    pub(super) fn select_all(&mut self) {
        self.selection = self.status.plane.as_ref().map_or(Some(self.area()), |plane| plane.within_reach);
        self.placing = None;
        self.tell_of_cells_beyond("selected with the rest");
    }

    pub(super) fn centre_placing_on(&mut self, place: Point) {
        let area = self.area();
        if let Some(placing) = &mut self.placing {
            placing.region = placing.region.centred_on(place).kept_in(area);
        }
    }

    pub(super) fn nudge_placing(&mut self, by: Point) {
        if let Some(middle) = self.placing.as_ref().map(|placing| placing.region.middle()) {
            self.centre_placing_on(middle + by);
            self.camera.reveal(middle + by);
        }
    }

    pub(super) fn pick(&mut self, entry: &'static Entry) {
        let placing =
            Placing { entry: Some(entry), rule: Some(Rule::LIFE), ..Placing::new(entry.cells().into(), entry.title) };
        self.offer(placing, entry.min_board());
    }

    /// Short text is read at once, so that the keys pressed right after the paste find its ghost.
    pub(super) fn paste_text(&mut self, text: String) {
        if text.len() > MOST_BYTES_READ_AT_ONCE {
            return self.effects.push(Effect::ReadPasted(text));
        }
        match Command::pasting(text.as_bytes(), self.pastes_into()) {
            Ok(pasted) => self.command(pasted),
            Err(error) => self.notice = Some(Notice::Problem(format!("cannot read the pasted text: {error}"))),
        }
    }

    /// On the start screen there is nothing to paste into, so text is opened.
    pub fn pastes_into(&self) -> Option<Space> {
        (!self.on_start_screen).then(|| self.status.space())
    }

    pub(super) fn paste_vast(&mut self, PlaneSnapshot { tree, rule, name, .. }: PlaneSnapshot) {
        match Piece::of_plane(&tree) {
            Ok(Some((piece, _))) if self.is_on_the_plane() => {
                let placing = Placing::new(piece, name.as_deref().unwrap_or("The pasted pattern"));
                self.release();
                self.show_ghost(Placing { rule: Some(rule), ..placing });
            }
            Ok(_) => self.note("The pasted pattern is too wide to be placed. Open the clipboard as a board instead."),
            Err(error) => self.notice = Some(Notice::Problem(error.to_string())),
        }
    }

    pub(super) fn has_room_for(&self, region: Region) -> bool {
        self.area().holds(region.kept_in(self.area()))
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
        let placing = Placing::new(cells.into(), pattern.name.as_deref().unwrap_or("The pasted pattern"));
        let needs = placing.region.size();
        self.offer(Placing { rule: pattern.rule, ..placing }, needs);
    }

    /// Shows the ghost, or first asks for a board that is large enough.
    fn offer(&mut self, placing: Placing, needs: Size) {
        self.release();
        if self.status.space().holds(needs) {
            self.show_ghost(placing);
        } else if self.attempt.is_some() {
            self.note(format!("{} is too large for the challenges' board.", placing.title));
        } else {
            let size = if placing.entry.is_some() { needs } else { super::boards::with_margin(needs) };
            let size = size.max_each(self.status.size);
            self.question = Some(Question::EnlargeToPlace { placing: Box::new(placing), needs, size });
        }
    }

    pub(super) fn show_ghost(&mut self, placing: Placing) {
        self.camera.stop_following();
        self.camera.close_in_on(placing.region.size());
        self.placing = Some(placing);
        self.panel = None;
        self.selection = None;
        self.cursor = None;
        self.centre_placing_on(self.camera.middle());
    }

    pub(super) fn place(&mut self) {
        self.release();
        let Some(Placing { cells, region, lifted_from, .. }) = self.placing.take() else { return };
        if let Some(from) = lifted_from {
            self.send(Request::BeginGesture);
            self.edit(Edit::Clear(from));
        }
        self.edit(Edit::Add { cells, corner: region.corner });
        if lifted_from.is_some() {
            self.send(Request::EndGesture);
            self.selection = Some(region);
        }
    }

    pub(super) fn transform(&mut self, transform: Transform) {
        if self.status.rule.is_hexagonal() {
            return self.transform_hexagons(transform);
        }
        let Some(from) = self.placing.as_ref().map(|placing| placing.region).or(self.selection) else { return };
        let to = transform.apply_to_region(from).kept_in(self.area());
        if !self.has_room_for(to) {
            return self.refuse_turn(to);
        }
        match &mut self.placing {
            Some(placing) => match placing.cells.transformed(transform) {
                Ok(cells) => {
                    placing.cells = cells;
                    placing.region = to;
                }
                Err(error) => self.notice = Some(Notice::Problem(error.to_string())),
            },
            None => {
                self.edit(Edit::Move { from, corner: to.corner, transform: Some(transform) });
                self.selection = Some(to);
            }
        }
    }

    fn refuse_turn(&mut self, to: Region) {
        self.note(format!("Turned, it would be {}, which does not fit on this board.", to.size()));
    }

    /// Their new box depends on the cells, so a selection is lifted first, and becomes a ghost.
    fn transform_hexagons(&mut self, transform: Transform) {
        let Some(placing) = self.placing.clone() else { return self.lift_selection(Some(transform)) };
        let cells = match placing.cells.transformed_as_hexagons(transform) {
            Ok(Some(cells)) => cells,
            Ok(None) => return self.note("That is too large to be turned as hexagons."),
            Err(error) => return self.notice = Some(Notice::Problem(error.to_string())),
        };
        let region = cells.region().centred_on(placing.region.middle()).kept_in(self.area());
        if !self.has_room_for(region) {
            return self.refuse_turn(region);
        }
        self.placing = Some(Placing { cells, region, ..placing });
    }

    pub(super) fn edit_selection(&mut self, edit: impl FnOnce(Region) -> Edit) {
        match self.selection {
            Some(region) => self.edit(edit(region)),
            None => self.ask_for_selection(),
        }
    }

    pub(super) fn ask_for_selection(&mut self) {
        self.note("Select some cells first.");
    }

    pub(super) fn cut(&mut self) {
        let Some(region) = self.selection else { return self.ask_for_selection() };
        self.reopen_attempt();
        self.sound(Sound::Place);
        self.send(Request::Cut(region));
    }

    pub(super) fn copied(&mut self, clipping: Option<Clipping>) {
        let Some(Clipping { rle, cells }) = clipping else { return self.note("There are no live cells to copy.") };
        self.effects.push(Effect::WriteClipboard(rle));
        self.note(format!("{} went to the clipboard.", counted(cells, "cell")));
    }

    /// The run pauses, or the cells left behind would no longer be the ones lifted.
    pub(super) fn lift_selection(&mut self, transform: Option<Transform>) {
        if let Some(region) = self.selection {
            self.travel(Request::Pause);
            self.fetch(Some(region), Purpose::Move(region, transform));
        }
    }

    pub(super) fn lifted(&mut self, region: Region, cells: Piece, corner: Point, transform: Option<Transform>) {
        if self.selection.take_if(|selection| *selection == region).is_some() {
            self.cursor = None;
            let placing = Placing::new(cells, "Selection");
            self.placing = Some(Placing { region: placing.region.moved(corner), lifted_from: Some(region), ..placing });
            transform.into_iter().for_each(|transform| self.transform(transform));
        }
    }
}
