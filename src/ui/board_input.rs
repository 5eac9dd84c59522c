//! Turns the pointer and fingers on the board into commands.
//!
//! It reads raw events: to egui, a very fast drag is neither a click nor a drag.

use egui::{CursorIcon, Event, MouseWheelUnit, PointerButton, Popup, Pos2, Rect, Ui};

use super::tools;
use crate::app::{App, Command, ScreenPoint, Tool, Viewport};

const ZOOM_PER_NOTCH: f64 = 1.2;
const POINTS_PER_NOTCH: f64 = 50.0;
/// A press that moves further than this is a stroke, and not a shaky click.
const CLICK_POINTS: f32 = 6.0;

#[derive(Default)]
pub struct BoardInput {
    pressed: bool,
    /// Where the pointer last was, during a drag with the middle or right button.
    panning: Option<Pos2>,
    /// A menu or a list, but not a tool's flyout, whose next click is meant to use the tool.
    menu_was_open: bool,
    /// The press that closed a menu. It draws only if it turns into a stroke.
    held_back: Option<Pos2>,
}

pub fn point(position: Pos2) -> ScreenPoint {
    ScreenPoint::new(position.x.into(), position.y.into())
}

impl BoardInput {
    /// Input counts within `area`, and the board is laid out in `view`.
    pub fn commands(&mut self, ui: &Ui, area: Rect, mut view: Rect, app: &App) -> Vec<Command> {
        let context = ui.ctx();
        let split = app.status.duel.is_some();
        if split {
            view.max.x = view.center().x;
        }
        // Both sides of a split view show the same cells, so a position on the second stands for one on the first.
        let side = |position: Pos2| usize::from(split && position.x > view.right());
        let point = |position: Pos2| point(position - egui::vec2(side(position) as f32 * view.width(), 0.0));
        let width = view.width().max(1.0).into();
        let height = view.height().max(1.0).into();
        let viewport =
            Viewport { middle: point(view.center()), width, height, pixels_per_point: ui.pixels_per_point().into() };
        let mut commands = vec![Command::SetViewport(viewport)];
        let press = |position: Pos2| {
            if split { Command::FlipOneSide(side(position), point(position)) } else { Command::Press(point(position)) }
        };
        let on_board = |position: Pos2| {
            app.question.is_none()
                && area.contains(position)
                && context.layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        let (events, pinch, hover) =
            ui.input(|input| (input.events.clone(), input.multi_touch(), input.pointer.latest_pos()));
        let hover = hover.filter(|&position| on_board(position));

        if let Some(pinch) = pinch.filter(|pinch| on_board(pinch.start_pos)) {
            self.held_back = None;
            commands.extend(std::mem::take(&mut self.pressed).then_some(Command::CancelPress));
            commands.push(Command::Pan(pinch.translation_delta.x.into(), pinch.translation_delta.y.into()));
            commands.push(Command::Pinch(pinch.zoom_delta.into(), point(pinch.center_pos)));
            return commands;
        }
        for event in events {
            // egui closes a popup on a click, but would leave it open through a drag.
            if matches!(event, Event::PointerButton { pos, pressed: true, .. } if on_board(pos)) {
                Popup::close_all(context);
            }
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } if on_board(pos) => {
                    context.memory_mut(|memory| memory.stop_text_input());
                    if self.menu_was_open {
                        self.held_back = Some(pos);
                    } else {
                        self.pressed = true;
                        commands.push(press(pos));
                    }
                }
                Event::PointerButton { button: PointerButton::Primary, pressed: false, .. }
                | Event::WindowFocused(false) => {
                    self.held_back = None;
                    commands.extend(std::mem::take(&mut self.pressed).then_some(Command::Release));
                }
                Event::PointerButton {
                    pos, button: PointerButton::Middle | PointerButton::Secondary, pressed, ..
                } => {
                    self.panning = Some(pos).filter(|_| pressed && on_board(pos));
                }
                Event::PointerMoved(pos) => {
                    if let Some(start) = self.held_back.take_if(|start| start.distance(pos) > CLICK_POINTS) {
                        self.pressed = true;
                        commands.push(press(start));
                    }
                    if let Some(last) = &mut self.panning {
                        let moved = pos - std::mem::replace(last, pos);
                        commands.push(Command::Pan(moved.x.into(), moved.y.into()));
                    }
                    commands.push(Command::Point((self.pressed || on_board(pos)).then(|| point(pos))));
                }
                // A cancelled touch leaves no release behind.
                Event::Touch { phase: egui::TouchPhase::Cancel, .. } => {
                    self.held_back = None;
                    commands.extend(std::mem::take(&mut self.pressed).then_some(Command::CancelPress));
                }
                Event::PointerGone => commands.push(Command::Point(None)),
                Event::MouseWheel { unit, delta, .. } => {
                    let notches =
                        f64::from(delta.y) / if unit == MouseWheelUnit::Point { POINTS_PER_NOTCH } else { 1.0 };
                    commands.extend(hover.map(|at| Command::Zoom(ZOOM_PER_NOTCH.powf(notches), Some(point(at)))));
                }
                Event::Zoom(factor) => commands.extend(hover.map(|at| Command::Pinch(factor.into(), point(at)))),
                _ => {}
            }
        }
        self.menu_was_open = Popup::is_any_open(context) && !tools::flyout_is_open(context);
        if let Some(at) = hover {
            // The board may have moved under a pointer that did not.
            commands.extend((!self.pressed).then(|| Command::Point(Some(point(at)))));
            context.set_cursor_icon(match app.tool {
                _ if self.panning.is_some() => CursorIcon::Grabbing,
                _ if app.placing.is_some() => CursorIcon::Move,
                Tool::Hand => CursorIcon::Grab,
                _ => CursorIcon::Crosshair,
            });
        }
        commands
    }
}
