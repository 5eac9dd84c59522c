//! Turns key presses, the clipboard's events and dropped files into commands.

use std::sync::Arc;

use egui::{Color32, ColorImage, Context, Event, FocusDirection, InputState, Key, Modifiers, Popup, Ui, vec2};
use rustc_hash::FxHashMap;

use super::actions;
use crate::{
    app::{App, Command, FileAction, Notice, Panel, ShowCommand},
    formats::Image,
    world::Size,
};

const PAN_POINTS: f64 = 80.0;
/// The cells that an arrow moves with Ctrl held.
const STRIDE: i64 = 10;

/// Who has first claim on the keys.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Board,
    /// The arrows and Enter are kept for an open menu.
    Menu,
    /// Space, Enter and the arrows work the focused control.
    Control,
    /// Only what makes sense with no board in sight.
    StartScreen,
    Typing,
}

#[derive(Default)]
pub struct Keys {
    /// egui has dropped the focus by the time that Escape is seen here.
    had_focus: bool,
    /// The panel that was open in the last frame.
    panel: Option<Panel>,
    /// A panel has opened, and nothing has had the focus since.
    panel_awaits_tab: bool,
    /// What each key on the keyboard typed when it last went down.
    typed_by: FxHashMap<Key, Key>,
}

impl Keys {
    pub fn end_frame(&mut self, context: &Context) {
        self.had_focus = context.egui_wants_keyboard_input();
        context.input_mut(|input| self.release_what_was_typed(input));
    }

    /// If Shift comes up first, + comes up as =. egui would hold + down for ever, and take each press for a repeat.
    fn release_what_was_typed(&mut self, input: &mut InputState) {
        for event in &input.events {
            let Event::Key { key, physical_key: Some(physical), pressed, .. } = *event else { continue };
            let earlier = if pressed { self.typed_by.insert(physical, key) } else { self.typed_by.remove(&physical) };
            if let Some(earlier) = earlier.filter(|&earlier| earlier != key) {
                input.keys_down.remove(&earlier);
            }
        }
    }

    /// A panel does not take the focus as it opens, or Space would no longer play. The first Tab goes to it instead.
    pub fn tab_enters_panel(&mut self, context: &Context, panel: Option<Panel>) -> bool {
        if std::mem::replace(&mut self.panel, panel) != panel {
            self.panel_awaits_tab = panel.is_some();
        }
        self.panel_awaits_tab &= !context.egui_wants_keyboard_input();
        let tabbed = context.input(|input| input.key_pressed(Key::Tab) && !input.modifiers.shift);
        let enters = self.panel_awaits_tab && tabbed && !Popup::is_any_open(context);
        if enters {
            context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        enters
    }

    /// For a panel that has given the keys back to the board, and stays open.
    pub fn await_tab(&mut self) {
        self.panel_awaits_tab = true;
    }

    pub fn commands(&self, context: &Context, app: &App) -> Vec<Command> {
        commands(context, app, self.had_focus && app.panel.is_none() && app.question.is_none())
    }
}

fn commands(context: &Context, app: &App, escape_frees_focus: bool) -> Vec<Command> {
    let menu_open = Popup::is_any_open(context);
    let claim = if context.text_edit_focused() || app.question.is_some() {
        Claim::Typing
    } else if app.on_start_screen {
        Claim::StartScreen
    } else if context.egui_wants_keyboard_input() {
        Claim::Control
    } else if menu_open {
        Claim::Menu
    } else {
        Claim::Board
    };
    context.input(|input| {
        let from_event = |event: &Event| match *event {
            Event::Key { key: Key::Escape, pressed: true, repeat: false, .. } => {
                (!menu_open && !escape_frees_focus).then_some(Command::Escape)
            }
            Event::Key { pressed, repeat, .. }
                if let Some(heading) = scene_turn(event, app).filter(|_| claim == Claim::Board) =>
            {
                (pressed && !repeat).then_some(Command::Show(ShowCommand::Turn(heading)))
            }
            _ if is_blanking(event, app) => None,
            Event::Key { key, physical_key, pressed: true, repeat, modifiers } => {
                // On some layouts the row of digits types other signs.
                let digit = physical_key.filter(|key| (Key::Num1..=Key::Num6).contains(key) && !modifiers.any());
                let command = for_key(key, modifiers, claim).or_else(|| for_key(digit?, modifiers, claim));
                command
                    .filter(|command| !repeat || repeats(command))
                    .filter(|command| !scrolls_panel(app, claim, command))
            }
            Event::Copy if claim <= Claim::Control => Some(Command::Copy),
            Event::Cut if claim <= Claim::Control => Some(Command::Cut),
            Event::Paste(ref text) if claim < Claim::Typing => Some(Command::PasteText(text.clone())),
            Event::PasteImage(ref image) if claim < Claim::Typing => Some(pasted_image(image)),
            _ => None,
        };
        let dropped =
            input.raw.dropped_files.first().map(|file| Command::FileChosen(FileAction::Open, file.path().to_owned()));
        input.events.iter().filter_map(from_event).chain(dropped).collect()
    })
}

/// Presenters' clickers send Page Up and Page Down, or arrows. A visitor keeps the keys that they are using.
pub fn scene_turn(event: &Event, app: &App) -> Option<isize> {
    let director = &app.show.as_ref().filter(|_| app.panel.is_none())?.director;
    let Event::Key { key, modifiers: Modifiers::NONE, .. } = *event else { return None };
    let are_arrows_free = app.cursor.is_none() && app.placing.is_none();
    let is_presented = director.is_manual() || !director.has_visitor();
    match key {
        Key::PageDown => Some(1),
        Key::PageUp => Some(-1),
        Key::Space if director.is_manual() && !director.has_visitor() => Some(1),
        Key::ArrowRight if are_arrows_free => Some(1),
        Key::ArrowLeft if are_arrows_free => Some(-1),
        Key::ArrowDown if are_arrows_free && is_presented => Some(1),
        Key::ArrowUp if are_arrows_free && is_presented => Some(-1),
        _ => None,
    }
}

/// A clicker's button for a blank screen, which must not hand the board to a visitor.
pub fn is_blanking(event: &Event, app: &App) -> bool {
    matches!(event, Event::Key { key: Key::B | Key::Period, .. })
        && app.show.as_ref().is_some_and(|show| !show.director.has_visitor())
}

pub fn pasted_image(image: &ColorImage) -> Command {
    let size = Size::new(image.width() as u32, image.height() as u32);
    match Image::of_pixels(size, image.pixels().iter().flat_map(Color32::to_srgba_unmultiplied).collect()) {
        Ok(image) => Command::PastedImage(Arc::new(image)),
        Err(error) => Command::Notify(Notice::Problem(error.to_string())),
    }
}

fn for_key(key: Key, modifiers: Modifiers, claim: Claim) -> Option<Command> {
    let direction = match key {
        Key::ArrowLeft => Some((-1, 0)),
        Key::ArrowRight => Some((1, 0)),
        Key::ArrowUp => Some((0, -1)),
        Key::ArrowDown => Some((0, 1)),
        _ => None,
    };
    let moves_or_enters = direction.is_some() || key == Key::Enter;
    if claim >= Claim::Menu && moves_or_enters || claim >= Claim::Control && key == Key::Space {
        return None;
    }
    let command = match direction {
        Some((dx, dy)) if modifiers.shift => Command::Pan(-dx as f64 * PAN_POINTS, -dy as f64 * PAN_POINTS),
        Some((dx, dy)) if modifiers.command => Command::Arrow(dx * STRIDE, dy * STRIDE),
        Some((dx, dy)) => Command::Arrow(dx, dy),
        None if key == Key::Enter => Command::Enter,
        None => (actions::all().find(|action| action.answers_to(key, modifiers))?.command)(),
    };
    let allowed = match command {
        Command::Quit | Command::ToggleFullScreen | Command::Show(ShowCommand::Play(_)) => true,
        Command::ChooseFile(FileAction::Open | FileAction::OpenFolder)
        | Command::ShowStart
        | Command::Lab(_)
        | Command::TogglePanel(Panel::Help | Panel::Collection | Panel::Show) => claim < Claim::Typing,
        _ => claim <= Claim::Control,
    };
    allowed.then_some(command)
}

/// Holding a key down repeats a movement, never a switch.
fn repeats(command: &Command) -> bool {
    use Command::{Arrow, Pan, Redo, Step, StepBack, Undo, Zoom};
    matches!(command, Arrow(..) | Pan(..) | Zoom(..) | Step | StepBack | Undo | Redo)
}

/// The help has little that takes the focus, so Page Up and Page Down scroll it instead of zooming.
/// They scroll a collection only while it has the focus.
fn scrolls_panel(app: &App, claim: Claim, command: &Command) -> bool {
    let is_in_a_list = app.panel == Some(Panel::Collection) && claim == Claim::Control;
    (app.panel == Some(Panel::Help) || is_in_a_list) && matches!(command, Command::Zoom(..))
}

pub fn scroll_panel(ui: &Ui, app: &App) {
    let pages = ui.input(|input| input.num_presses(Key::PageUp) as f32 - input.num_presses(Key::PageDown) as f32);
    if app.panel == Some(Panel::Help) && pages != 0.0 {
        ui.scroll_with_delta(vec2(0.0, pages * 0.8 * ui.clip_rect().height()));
    }
}
