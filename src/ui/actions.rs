//! The things that have a button or a key. Toolbars, the menu, the keyboard and the help all read this list.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::icons::Icon;
use crate::{
    app::{Command, FileAction, LabCommand, Panel, Question, ShowCommand, Tool},
    document::{Speed, Transform},
};

pub struct Action {
    pub label: &'static str,
    pub icon: Option<Icon>,
    /// The first is the one that is shown.
    pub keys: &'static [KeyboardShortcut],
    pub command: fn() -> Command,
}

const fn key(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

const fn named_speed(index: usize) -> Command {
    Command::SetSpeed(Speed::PerSecond(Speed::NAMED[index].1))
}

/// Declares a static for each action, and `GROUPS`, which lists them under their headings.
macro_rules! actions {
    ($($heading:literal { $($name:ident: $label:literal, $icon:expr, $keys:expr, $command:expr;)* })*) => {
        $($(pub static $name: Action = Action { label: $label, icon: $icon, keys: &$keys, command: || $command };)*)*
        pub static GROUPS: &[(&str, &[&Action])] = &[$(($heading, &[$(&$name),*])),*];
    };
}

actions! {
    "Playing" {
        PLAY: "Play or pause", Some(Icon::PLAY), [key(Key::Space)], Command::PlayOrPause;
        STEP: "Step", Some(Icon::STEP), [key(Key::N)], Command::Step;
        STEP_BACK: "Step back", Some(Icon::STEP_BACK), [key(Key::Backspace)], Command::StepBack;
        REWIND: "Back to gen 0", Some(Icon::REWIND), [ctrl(Key::R)], Command::Rewind;
        GO_TO: "Go to generation…", None, [key(Key::G)], Command::Ask(Question::Generation);
        PREVIEW: "Preview next gen", Some(Icon::PREVIEW), [key(Key::P)], Command::TogglePreview;
        NEXT_SPEED: "Speed", Some(Icon::SPEED), [], Command::NextSpeed;
        TOGGLE_MAX: "Max", Some(Icon::MAX), [], Command::ToggleMax;
        SLOW: "Slow", None, [key(Key::Num1)], named_speed(0);
        NORMAL: "Normal", None, [key(Key::Num2)], named_speed(1);
        FAST: "Fast", None, [key(Key::Num3)], named_speed(2);
        FASTEST: "Fastest", None, [key(Key::Num4)], named_speed(3);
        MAX: "Max speed", None, [key(Key::Num5)], Command::SetSpeed(Speed::Max);
        DOUBLING: "Keep doubling the speed", Some(Icon::DOUBLING), [key(Key::Num6)], Command::ToggleDoubling;
        FASTER: "Double the speed", None, [key(Key::Plus), key(Key::Equals)], Command::ScaleSpeed(2.0);
        SLOWER: "Halve the speed", None, [key(Key::Minus)], Command::ScaleSpeed(0.5);
    }
    "Drawing" {
        PEN: "Pen", Some(Icon::PEN), [key(Key::B)], Command::SetTool(Tool::Pen);
        ERASER: "Eraser", Some(Icon::ERASER), [key(Key::E)], Command::SetTool(Tool::Eraser);
        LINE: "Line", Some(Icon::LINE), [key(Key::I)], Command::SetTool(Tool::Line);
        TEXT: "Write words…", Some(Icon::TEXT), [key(Key::W)], Command::Ask(Question::Text);
        SELECT: "Select", Some(Icon::SELECT), [key(Key::S)], Command::SetTool(Tool::Select);
        NEXT_STATE: "Draw the next state", None, [key(Key::CloseBracket), key(Key::Period)], Command::ShiftPenState(1);
        EARLIER_STATE: "Draw the state before", None, [key(Key::OpenBracket), key(Key::Comma)], Command::ShiftPenState(-1);
        UNDO: "Undo", Some(Icon::UNDO), [ctrl(Key::Z)], Command::Undo;
        REDO: "Redo", Some(Icon::REDO), [ctrl_shift(Key::Z), ctrl(Key::Y)], Command::Redo;
        CLEAR_BOARD: "Clear the board", None, [], Command::ClearBoard;
    }
    "Patterns and selections" {
        LIBRARY: "Pattern library", Some(Icon::LIBRARY), [key(Key::L)], Command::TogglePanel(Panel::Library);
        ROTATE: "Rotate", Some(Icon::LOOP), [key(Key::R)], Command::Transform(Transform::Rotate);
        FLIP_ACROSS: "Flip left to right", Some(Icon::MIRROR), [key(Key::X)], Command::Transform(Transform::FlipAcross);
        FLIP_DOWN: "Flip top to bottom", Some(Icon::FLIP_DOWN), [key(Key::Y)], Command::Transform(Transform::FlipDown);
        PLACE: "Place", Some(Icon::TICK), [], Command::Place;
        SELECT_ALL: "Select all", None, [ctrl(Key::A)], Command::SelectAll;
        COPY: "Copy", Some(Icon::COPY), [ctrl(Key::C)], Command::Copy;
        CUT: "Cut", Some(Icon::CUT), [ctrl(Key::X)], Command::Cut;
        PASTE: "Paste", None, [ctrl(Key::V)], Command::Paste;
        MOVE: "Move", Some(Icon::MOVE), [key(Key::M)], Command::MoveSelection;
        DELETE: "Clear", Some(Icon::CLEAR), [key(Key::Delete)], Command::Delete;
    }
    "Looking around" {
        HAND: "Pan", Some(Icon::MOVE), [key(Key::H)], Command::SetTool(Tool::Hand);
        ZOOM_IN: "Zoom in", Some(Icon::ZOOM_IN), [key(Key::PageUp), ctrl(Key::Plus), ctrl(Key::Equals)], Command::Zoom(2.0, None);
        ZOOM_OUT: "Zoom out", Some(Icon::ZOOM_OUT), [key(Key::PageDown), ctrl(Key::Minus)], Command::Zoom(0.5, None);
        FIT: "Fit the board", Some(Icon::FIT), [key(Key::F)], Command::Fit;
        GO_TO_CELL: "Go to cell…", None, [ctrl(Key::G)], Command::Ask(Question::Cell);
        FULL_SCREEN: "Full screen", None, [key(Key::F11)], Command::ToggleFullScreen;
    }
    "Shows" {
        SHOWS: "Shows", Some(Icon::SHOW), [key(Key::V)], Command::TogglePanel(Panel::Show);
        PLAY_SHOW: "Play the show", Some(Icon::PLAY), [key(Key::F5)], Command::Show(ShowCommand::Play(0));
        ADD_VIEW: "Add this view to a show", Some(Icon::ADD), [key(Key::A)], Command::Show(ShowCommand::AddView);
    }
    "Challenges" {
        CHECK: "Check, or edit again", Some(Icon::TICK), [key(Key::C)], Command::Check;
        HINT: "Hint", Some(Icon::HINT), [key(Key::T)], Command::Hint;
    }
    "Files and the rest" {
        START: "Start screen", None, [ctrl(Key::N)], Command::ShowStart;
        OPEN: "Open…", None, [ctrl(Key::O)], Command::ChooseFile(FileAction::Open);
        OPEN_FOLDER: "Open a folder…", None, [ctrl_shift(Key::O)], Command::ChooseFile(FileAction::OpenFolder);
        COLLECTION: "Collection", None, [key(Key::K)], Command::TogglePanel(Panel::Collection);
        OPEN_CLIPBOARD: "Open the clipboard as a board", None, [], Command::OpenClipboard;
        SAVE: "Save as…", None, [ctrl(Key::S)], Command::ChooseFile(FileAction::Save);
        SAVE_SELECTION: "Save the selection…", Some(Icon::SAVE), [ctrl_shift(Key::S)], Command::ChooseFile(FileAction::SaveSelection);
        PICTURE: "Save a picture…", None, [], Command::ChooseFile(FileAction::Picture);
        ANIMATION: "Save a video or a GIF…", None, [], Command::Ask(Question::Film { of_the_show: false });
        CENSUS: "Census", Some(Icon::CENSUS), [key(Key::O)], Command::TogglePanel(Panel::Census);
        DUEL: "Run the GPU against the CPU", None, [], Command::Duel(true);
        LAB: "Lab", Some(Icon::LAB), [ctrl(Key::L)], Command::Lab(LabCommand::Open);
        RULES: "Rule picker", Some(Icon::RULES), [key(Key::U)], Command::TogglePanel(Panel::Rules);
        SETTINGS: "Settings", Some(Icon::SETTINGS), [ctrl(Key::Comma)], Command::TogglePanel(Panel::Settings);
        HELP: "Help", Some(Icon::HELP), [key(Key::Questionmark), key(Key::F1)], Command::TogglePanel(Panel::Help);
        QUIT: "Quit", None, [ctrl(Key::Q)], Command::Quit;
    }
}

pub fn all() -> impl Iterator<Item = &'static Action> {
    GROUPS.iter().flat_map(|(_, actions)| actions.iter().copied())
}

impl Action {
    /// Shift counts only with letters: on many keyboards, digits and signs need it.
    pub fn answers_to(&self, pressed: Key, modifiers: Modifiers) -> bool {
        let is_letter = (Key::A..=Key::Z).contains(&pressed);
        self.keys.iter().any(|wanted| {
            wanted.logical_key == pressed
                && wanted.modifiers.command == modifiers.command
                && !modifiers.alt
                && (!is_letter || !modifiers.command || wanted.modifiers.shift == modifiers.shift)
        })
    }

    pub fn key_text(&self) -> Option<String> {
        let KeyboardShortcut { modifiers, logical_key } = self.keys.first()?;
        let command = if cfg!(target_os = "macos") { "Cmd+" } else { "Ctrl+" };
        let name = match logical_key {
            Key::PageUp => "Page Up",
            Key::PageDown => "Page Down",
            key => key.symbol_or_name(),
        };
        Some([if modifiers.command { command } else { "" }, if modifiers.shift { "Shift+" } else { "" }, name].concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_belongs_to_one_action() {
        for shortcut in all().flat_map(|action| action.keys) {
            let owners = all().filter(|action| action.answers_to(shortcut.logical_key, shortcut.modifiers));
            assert_eq!(owners.count(), 1, "{shortcut:?}");
        }
    }
}
