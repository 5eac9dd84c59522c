//! Asks for words, and shows them in cells as they are typed.

use std::sync::Arc;

use egui::{Event, Key, KeyboardShortcut, Modifiers, TextEdit, Ui, vec2};

use super::{
    dialog::{Focus, WIDTH, buttons},
    pictures::{self, Silhouette},
    widgets,
};
use crate::{
    app::{App, Command},
    formats::{LetterHeight, Lettering},
    world::Pattern,
};

/// Small letters are hard to read below this.
const LOWEST_OFFERED: u32 = 9;
const HIGHEST: u32 = 200;
/// So many lines of the first letters offered would fill the view.
const LINES_IN_VIEW: f64 = 7.0;
const MOST_TYPED: usize = 200;

type Drawn = Result<(Arc<Pattern>, Silhouette), String>;

#[derive(Default)]
pub struct TextDialog {
    text: String,
    height: u32,
    /// With the text and the height that it is of.
    drawn: Option<((String, u32), Drawn)>,
}

impl TextDialog {
    /// For a dialog that is opening.
    pub fn suit(&mut self, app: &App) {
        let height = ((app.camera.rows() / LINES_IN_VIEW) as u32).clamp(LOWEST_OFFERED, HIGHEST);
        *self = Self { height, ..Self::default() };
    }

    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Vec<Command>) {
        let field = TextEdit::multiline(&mut self.text)
            .hint_text("Your name, say")
            .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
            .desired_rows(2)
            .desired_width(WIDTH)
            .margin(vec2(10.0, 9.0))
            .char_limit(MOST_TYPED);
        let field =
            egui::ScrollArea::vertical().max_height(90.0).show(ui, |ui| ui.add(field).accessible_name("Words")).inner;
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if !modifiers.shift);
        let entered = field.has_focus() && ui.input(|input| input.events.iter().any(is_enter));
        widgets::aside(ui, "Shift+Enter starts another line.");
        let label = format!("Letters: {} cells high", self.height);
        widgets::slider(ui, &label, "Letter height", &mut self.height, LetterHeight::LEAST.0..=HIGHEST, true);

        let wanted = (self.text.clone(), self.height);
        self.drawn.take_if(|(of, _)| *of != wanted);
        let (_, drawn) = self.drawn.get_or_insert_with(|| (wanted, draw(ui, &self.text, self.height)));
        let sketch = drawn.as_ref().ok().map(|(pattern, silhouette)| (silhouette, pattern.cells.size()));
        pictures::sketch(ui, vec2(WIDTH, 110.0), sketch);
        match drawn {
            Ok((pattern, _)) if !app.status.space().holds(pattern.cells.size()) => {
                widgets::aside(ui, format!("{} cells, so the board will have to grow.", pattern.cells.size()))
            }
            Ok((pattern, _)) => widgets::aside(ui, format!("{} cells", pattern.cells.size())),
            Err(_) if self.text.trim().is_empty() => widgets::aside(ui, " "),
            Err(problem) => widgets::problem(ui, problem),
        }
        let is_done = buttons(ui, "Write", drawn.is_ok(), Focus::Yes, commands) || entered;
        if let Some((pattern, _)) = drawn.as_ref().ok().filter(|_| is_done) {
            commands.extend([Command::Answer(true), Command::Pasted(pattern.clone())]);
        }
    }
}

fn draw(ui: &Ui, text: &str, height: u32) -> Drawn {
    let pattern = Lettering::new(text).and_then(|lettering| lettering.pattern(Some(LetterHeight(height)), None));
    let pattern = pattern.map_err(|error| error.to_string())?;
    let silhouette = Silhouette::new(ui.ctx(), &pattern.cells.clone().into());
    Ok((Arc::new(pattern), silhouette))
}
