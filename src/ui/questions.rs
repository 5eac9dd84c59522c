//! The dialogs that must be answered before anything else.

use std::{
    mem::Discriminant,
    path::{Path, PathBuf},
    time::Duration,
};

use egui::{Context, ProgressBar, Ui};
use num_bigint::BigInt;

use super::{
    Progress, Surroundings,
    dialog::{Focus, WIDTH, buttons, dialog},
    film_dialog::FilmDialog,
    text_dialog::TextDialog,
    tokens::Tokens,
    trace_dialog::TraceDialog,
    widgets::{self, Button},
};
use crate::{
    app::{App, Command, FileAction, Question},
    count::{Count, CountError},
    words::{brief, counted},
    world::{Bounds, FarPoint, Size},
};

#[derive(Default)]
pub struct Questions {
    /// The kind of question that was open in the last frame.
    open: Option<Discriminant<Question>>,
    text: String,
    /// Of a second field.
    other_text: String,
    words: TextDialog,
    trace: Option<TraceDialog>,
    film: Option<FilmDialog>,
}

impl Questions {
    pub fn show(&mut self, context: &Context, app: &App, surroundings: &Surroundings, commands: &mut Vec<Command>) {
        if let Some(Progress { name, share, .. }) = &surroundings.loading {
            context.request_repaint_after(Duration::from_millis(100));
            dialog(context, app, "Opening", |ui| {
                ui.add(egui::Label::new(name).truncate());
                ui.add(ProgressBar::new(share.unwrap_or(0.0)).desired_height(8.0).fill(Tokens::in_use(ui).accent));
                let cancelled =
                    ui.add(Button::new("Cancel")).clicked() || ui.input(|input| input.key_pressed(egui::Key::Escape));
                commands.extend(cancelled.then_some(Command::CancelLoading));
            });
        }
        let kind = app.question.as_ref().map(std::mem::discriminant);
        let opening = std::mem::replace(&mut self.open, kind) != kind;
        if opening {
            self.trace = None;
            self.film = None;
        }
        let Some(question) = &app.question else { return };
        if opening {
            self.words.suit(app);
            self.text.clear();
            self.other_text.clear();
            context.memory_mut(|memory| memory.stop_text_input());
        }
        let is_for_good =
            matches!(question, Question::ResetChallenges | Question::DeleteBoard { .. } | Question::ReplaceShow(_));
        let focus = if is_for_good { Focus::Cancel } else { Focus::Yes };
        let mut confirm = |title: &str, text: String, yes: String| {
            dialog(context, app, title, |ui| {
                ui.label(text);
                let agreed = buttons(ui, &yes, true, focus, commands);
                commands.extend(agreed.then_some(Command::Answer(true)));
            });
        };
        let mut enlarge = |name: &str, needs: Size, size: Size| {
            let text = format!("{name} needs a board of at least {needs}, and this one is {}.", app.status.size);
            confirm("A bigger board is needed", text, format!("Enlarge to {size}"));
        };
        match question {
            Question::EnlargeToPlace { placing, needs, size } => enlarge(&placing.title, *needs, *size),
            Question::EnlargeToOpen { pattern, needs, size } => {
                enlarge(pattern.name.as_deref().unwrap_or("This pattern"), *needs, *size)
            }
            Question::DropCells { bounds: Bounds { size, .. }, cells } => {
                let text = format!(
                    "A {size} board has no room for {} near the edges. Undo brings them back.",
                    counted(cells, "live cell")
                );
                confirm("Shrink the board?", text, "Shrink".to_owned());
            }
            Question::ResetChallenges => {
                let text = "Every mark and every attempt will be cleared, ready for the next player. \
                            Undo cannot bring them back.";
                confirm("Reset the challenges?", text.to_owned(), "Reset".to_owned());
            }
            Question::DeleteBoard { title, .. } => {
                let text = format!("Petri's copy of \"{title}\" will be gone for good. No pattern file is touched.");
                confirm("Delete this board?", text, "Delete".to_owned());
            }
            Question::ReplaceShow(_) => {
                let scenes = counted(app.editor.draft.len(), "scene");
                let text = format!(
                    "Your show of {scenes} may have changes that are in no file. To keep them, cancel and save it."
                );
                confirm("Discard your show?", text, "Discard".to_owned());
            }
            Question::Text => dialog(context, app, "Write words", |ui| self.words.show(ui, app, commands)),
            Question::Trace { image, name, as_board } => {
                self.trace.take_if(|trace| !trace.is_of(image));
                let trace = self.trace.get_or_insert_with(|| TraceDialog::new(image, app, *as_board));
                dialog(context, app, "Turn the image into cells", |ui| trace.show(ui, name, commands));
            }
            &Question::Film { of_the_show } => {
                let film = self.film.get_or_insert_with(|| FilmDialog::new(app, of_the_show));
                let title = if of_the_show { "Save the show as a video" } else { "Save a video or a GIF" };
                dialog(context, app, title, |ui| film.show(ui, commands));
            }
            Question::Generation => dialog(context, app, "Go to generation", |ui| self.generation(ui, app, commands)),
            Question::Cell => dialog(context, app, "Go to cell", |ui| self.cell(ui, app, commands)),
            &Question::Path(action) => dialog(context, app, action.title(), |ui| self.path(ui, action, commands)),
        }
    }

    /// A field that has the focus unless a button does. Says whether Enter was pressed in it.
    fn field(&mut self, ui: &mut Ui, label: &str, hint: &str) -> bool {
        let (field, entered) = widgets::field(ui, label, hint, WIDTH, &mut self.text);
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        entered
    }

    fn generation(&mut self, ui: &mut Ui, app: &App, commands: &mut Vec<Command>) {
        let on_plane = app.is_on_the_plane();
        let entered = self.field(ui, "Generation to go to", if on_plane { "1,000, or 1e9, or 2^40" } else { "1,000" });
        let first = &app.status.start_generation;
        let typed = match self.text.trim().strip_prefix('+') {
            Some(more) => more.parse::<Count>().map(|more| &app.status.generation + &more),
            None => self.text.parse(),
        };
        let generation = match typed {
            Ok(generation) if generation > u64::MAX && !on_plane => {
                Err("only a board with no edges counts that far".to_owned())
            }
            Ok(generation) if generation >= *first => Ok(generation),
            Err(error @ CountError::TooLarge) => Err(error.to_string()),
            _ => Err(format!("write a whole number, {} or more", brief(first))),
        };
        conclude(ui, generation.map(Command::GoTo), !self.text.is_empty(), entered, commands);
    }

    fn cell(&mut self, ui: &mut Ui, app: &App, commands: &mut Vec<Command>) {
        let mut entered = self.field(ui, "Column", "x, which grows to the right");
        let (row, row_entered) = widgets::field(ui, "Row", "y, which grows downwards", WIDTH, &mut self.other_text);
        if entered && self.other_text.is_empty() {
            row.request_focus();
        }
        entered |= row_entered;
        let cell = coordinate(&self.text).and_then(|x| Ok(FarPoint { x, y: coordinate(&self.other_text)? }));
        let cell = match cell {
            Ok(cell) if app.is_on_the_plane() || cell.near().is_some_and(|cell| app.is_on_board(cell)) => Ok(cell),
            Ok(_) => Err(format!("that is not on this {} board", app.status.size)),
            Err(CountError::Malformed) => Err("write whole numbers, such as -250, 1e9 or 2^40".to_owned()),
            Err(error) => Err(error.to_string()),
        };
        let is_filled_in = !self.text.is_empty() && !self.other_text.is_empty();
        conclude(ui, cell.map(Command::GoToCell), is_filled_in, entered, commands);
    }

    fn path(&mut self, ui: &mut Ui, action: FileAction, commands: &mut Vec<Command>) {
        let folder = std::env::current_dir().unwrap_or_default();
        widgets::aside(
            ui,
            format!("This desktop has no file dialog, so type a path. A bare name is in {}.", folder.display()),
        );
        let stem = match action {
            FileAction::Chart => "chart",
            FileAction::Findings | FileAction::Table => "results",
            FileAction::OpenShow | FileAction::SaveShow => "show",
            FileAction::Animation(_) => "film",
            _ => "pattern",
        };
        let example = format!(
            "{stem}.{}",
            action.extension().unwrap_or(if action == FileAction::OpenShow { "toml" } else { "rle" })
        );
        let entered = self.field(ui, "File path", if action == FileAction::OpenFolder { "patterns" } else { &example });
        let typed = self.text.trim();
        let in_home = typed.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let path = action.completed(folder.join(in_home.unwrap_or_else(|| PathBuf::from(typed))));
        let replaces = action.extension().is_some() && path.is_file();
        let (yes, obstacle) = match action {
            FileAction::Open | FileAction::OpenShow => {
                ("Open", (!path.exists()).then_some("There is no file by that name."))
            }
            FileAction::OpenFolder => ("Open", (!path.exists()).then_some("There is no such folder.")),
            _ => (
                if replaces { "Replace" } else { "Save" },
                (!path.parent().is_some_and(Path::is_dir)).then_some("There is no such folder."),
            ),
        };
        if let Some(remark) = obstacle.or(replaces.then_some("That file exists already.")).filter(|_| !typed.is_empty())
        {
            widgets::aside(ui, remark);
        }
        let ready = !typed.is_empty() && obstacle.is_none();
        // Enter alone never replaces a file.
        if buttons(ui, yes, ready, Focus::Yes, commands) || entered && ready && !replaces {
            commands.push(Command::FileChosen(action, path));
        }
    }
}

fn coordinate(text: &str) -> Result<BigInt, CountError> {
    match text.trim().strip_prefix(['-', '−']) {
        Some(distance) => Ok(-distance.parse::<Count>()?.signed()),
        None => Ok(text.parse::<Count>()?.signed()),
    }
}

/// Ends a dialog that goes somewhere, or says what is wrong with what has been filled in.
fn conclude(
    ui: &mut Ui,
    going: Result<Command, String>,
    is_filled_in: bool,
    entered: bool,
    commands: &mut Vec<Command>,
) {
    if let Some(problem) = going.as_ref().err().filter(|_| is_filled_in) {
        widgets::problem(ui, problem);
    }
    if buttons(ui, "Go", going.is_ok(), Focus::Yes, commands) || entered {
        commands.extend(going.into_iter().flat_map(|going| [Command::Answer(true), going]));
    }
}
