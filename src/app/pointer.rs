//! Drawing and selecting with the pointer, a finger, or the keyboard's cell cursor.

use super::{App, Command, ScreenPoint, Tool};
use crate::{
    document::{Brush, Edit, Ink, Request},
    platform::Sound,
    world::{Point, Region, Size},
};

const LONGEST_STROKE: i64 = 8 * Size::MAX_SIDE as i64;

/// What is happening between a press and its release.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Drawing {
        last: Point,
    },
    Line {
        from: Point,
        to: Point,
    },
    Selecting {
        from: Point,
        to: Point,
    },
    /// Dragging the selection, which was grabbed at `from`.
    Moving {
        from: Point,
        to: Point,
    },
    Placing,
    Panning {
        last: ScreenPoint,
    },
}

impl App {
    pub(super) fn set_tool(&mut self, tool: Tool) {
        self.release();
        self.tool = tool;
        self.placing = None;
        self.selection = self.selection.filter(|_| matches!(tool, Tool::Select | Tool::Hand));
    }

    pub(super) fn reset_tools(&mut self) {
        self.set_tool(Tool::Pen);
        self.brush_size = 1;
        self.chosen_state = 1;
        self.mirror = Default::default();
    }

    pub fn last_state(&self) -> u8 {
        (self.status.rule.states() - 1) as u8
    }

    pub fn pen_state(&self) -> u8 {
        if (1..=self.last_state()).contains(&self.chosen_state) { self.chosen_state } else { 1 }
    }

    /// Whoever picks a state wants to draw it.
    pub(super) fn set_pen_state(&mut self, state: u8) {
        self.chosen_state = state.clamp(1, self.last_state());
        if self.last_state() > 1 && !matches!(self.tool, Tool::Pen | Tool::Line) {
            self.set_tool(Tool::Pen);
        }
    }

    /// A wide pen always adds cells: on a soup, the one cell that would decide cannot be seen.
    fn brush(&self) -> Brush {
        let ink = match self.tool {
            Tool::Eraser => Ink::Dead,
            Tool::Pen if self.brush_size == 1 => Ink::Flip,
            _ => Ink::Alive,
        };
        self.visitors_brush(Brush { ink, state: self.pen_state(), size: self.brush_size, mirror: self.mirror })
    }

    /// Every change to the cells is asked for here.
    pub(super) fn edit(&mut self, edit: Edit) {
        self.reopen_attempt();
        self.camera.stop_following();
        self.sound(if matches!(edit, Edit::Stroke { .. }) { Sound::Draw } else { Sound::Place });
        self.send(Request::Edit(edit));
    }

    pub(super) fn press_pointer(&mut self, point: ScreenPoint) {
        self.release();
        self.cursor = None;
        self.camera.halt();
        self.camera.stop_following();
        self.make_way_for_a_stroke(point);
        let place = self.camera.place_at(point);
        self.pointed = Some(place);
        if self.placing.is_some() {
            self.gesture = Some(Gesture::Placing);
            self.drag(place);
        } else if self.tool == Tool::Hand {
            self.gesture = Some(Gesture::Panning { last: point });
        } else {
            self.press(place);
        }
    }

    fn press(&mut self, place: Point) {
        if self.status.duel.is_some() && self.is_on_board(place) {
            return self.send(Request::FlipOneSide(1, place));
        }
        // What the attempt has grown into cannot be edited, so the first press only brings the attempt back.
        if self.attempt.is_some() && self.status.generation > 0 && !self.is_waiting() {
            return self.edit_again();
        }
        if matches!(self.tool, Tool::Pen | Tool::Eraser | Tool::Line) && self.is_too_far_out_to_draw() {
            return self.note("Zoom in to draw.");
        }
        let in_selection = self.selection.is_some_and(|selection| selection.contains(place));
        self.gesture = Some(match self.tool {
            Tool::Select if in_selection && self.selection != Some(self.area()) => {
                Gesture::Moving { from: place, to: place }
            }
            Tool::Select => Gesture::Selecting { from: place, to: place },
            Tool::Line => Gesture::Line { from: place, to: place },
            Tool::Pen | Tool::Eraser | Tool::Hand => {
                self.send(Request::BeginGesture);
                self.edit(Edit::Stroke { from: place, to: place, brush: self.brush() });
                Gesture::Drawing { last: place }
            }
        });
        if !matches!(self.gesture, Some(Gesture::Moving { .. })) {
            self.selection = None;
        }
    }

    pub(super) fn move_pointer(&mut self, point: Option<ScreenPoint>) {
        let place = point.map(|point| self.camera.place_at(point));
        self.pointed = place;
        if std::mem::replace(&mut self.pointer, point) != point {
            self.cursor_moved_last = false;
        }
        match (&mut self.gesture, point.zip(place)) {
            (Some(Gesture::Panning { last }), Some((point, _))) => {
                self.camera.pan(point.x - last.x, point.y - last.y);
                *last = point;
            }
            // While the cursor shows, the gesture is the keyboard's.
            (_, Some((_, place))) if self.cursor.is_none() => self.drag(place),
            _ => {}
        }
    }

    fn drag(&mut self, place: Point) {
        match &mut self.gesture {
            // The view may have flown far away in the middle of a stroke.
            Some(Gesture::Drawing { last: from } | Gesture::Line { from, .. })
                if !Region::from(*from).grown(LONGEST_STROKE).contains(place) => {}
            Some(Gesture::Drawing { last }) if *last != place => {
                let from = std::mem::replace(last, place);
                self.edit(Edit::Stroke { from, to: place, brush: self.brush() });
            }
            Some(Gesture::Line { to, .. } | Gesture::Selecting { to, .. } | Gesture::Moving { to, .. }) => *to = place,
            Some(Gesture::Placing) => self.centre_placing_on(place),
            _ => {}
        }
    }

    pub(super) fn release(&mut self) {
        let outline = self.outline();
        match self.gesture.take() {
            Some(Gesture::Drawing { .. }) => self.send(Request::EndGesture),
            Some(Gesture::Line { from, to }) => self.edit(Edit::Stroke { from, to, brush: self.brush() }),
            // A plain click only clears the selection.
            Some(Gesture::Selecting { from, to }) => self.selection = outline.filter(|_| from != to),
            Some(Gesture::Moving { .. }) => {
                if let Some((from, to)) = self.selection.zip(outline).filter(|(from, to)| from != to) {
                    self.edit(Edit::Move { from, corner: to.corner, transform: None });
                    self.selection = outline;
                }
            }
            _ => {}
        }
    }

    pub(super) fn cancel_gesture(&mut self) {
        if let Some(Gesture::Drawing { .. }) = self.gesture.take() {
            self.send(Request::CancelGesture);
        }
    }

    /// The selection as it would be if the gesture ended now.
    pub fn outline(&self) -> Option<Region> {
        match self.gesture {
            Some(Gesture::Selecting { from, to }) => {
                Some(Region::spanning(self.nearest_cell(from), self.nearest_cell(to)))
            }
            Some(Gesture::Moving { from, to }) => {
                self.selection.map(|region| region.moved(to - from).kept_in(self.area()))
            }
            _ => self.selection,
        }
    }

    /// The cell of the pointer or of the keyboard's cursor, whichever moved last.
    pub fn indicated_cell(&self) -> Option<Point> {
        let pointed = self.pointed.filter(|&place| self.is_on_board(place));
        if self.cursor_moved_last { self.cursor.or(pointed) } else { pointed.or(self.cursor) }
    }

    fn nearest_cell(&self, place: Point) -> Point {
        Region::from(place).kept_in(self.area()).corner
    }

    /// The first press only shows the cursor.
    pub(super) fn arrow(&mut self, by: Point) {
        if self.placing.is_some() {
            return self.nudge_placing(by);
        }
        let cell = self.nearest_cell(self.cursor.map_or(self.camera.middle(), |cell| cell + by));
        self.cursor = Some(cell);
        self.cursor_moved_last = true;
        self.camera.stop_following();
        self.camera.reveal(cell);
        self.drag(cell);
    }

    /// For a line or a selection, one press starts it at the cursor and the next ends it.
    pub(super) fn enter(&mut self) {
        match self.cursor {
            _ if self.placing.is_some() => self.place(),
            None => self.command(Command::PlayOrPause),
            Some(_) if self.gesture.is_some() => self.release(),
            Some(cell) => {
                self.press(cell);
                if let Some(Gesture::Drawing { .. }) = self.gesture {
                    self.release();
                }
            }
        }
    }
}
