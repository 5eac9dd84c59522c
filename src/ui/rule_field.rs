//! The field in which a rule is typed. It shows which character of a mistyped one is wrong.

use egui::{
    FontId, Stroke, TextEdit, TextFormat, Ui,
    text::{CCursor, CCursorRange, LayoutJob},
};

use super::{
    tokens::{FIELD_WIDTH, TEXT, Tokens},
    widgets::{self, Button},
};
use crate::{
    app::Command,
    rule::{Rule, RuleError},
};

/// On each side of a wrong character.
const CHARACTERS_SHOWN: usize = 13;

#[derive(Default)]
pub struct RuleField {
    text: String,
    problem: Option<RuleError>,
    /// The rule in use when it was last shown.
    rule: Rule,
}

impl RuleField {
    pub fn show(&mut self, ui: &mut Ui, rule: Rule, commands: &mut Vec<Command>) {
        // What was typed must not pass for a rule that came another way.
        if std::mem::replace(&mut self.rule, rule) != rule && self.text.parse() != Ok(rule) {
            *self = Self { rule, ..Self::default() };
        }
        let row = ui.horizontal(|ui| {
            let (field, entered) =
                widgets::field(ui, "Custom rule", "Any rule, such as B36/S23", FIELD_WIDTH, &mut self.text);
            (field, ui.add(Button::new("Apply the rule").showing(Some("Apply"))).clicked() || entered)
        });
        let (field, applied) = row.inner;
        if field.changed() || applied {
            self.problem = None;
        }
        match applied.then(|| self.text.parse::<Rule>()) {
            Some(Ok(rule)) => commands.push(Command::SetRule(rule)),
            Some(Err(error)) => {
                field.request_focus();
                if let RuleError::Mistake { position, character, .. } = error {
                    select(ui, field.id, position, position + usize::from(character.is_some()));
                }
                self.problem = Some(error);
            }
            None => {}
        }
        if let Some(RuleError::Mistake { position, .. }) = self.problem {
            ui.label(marked(&self.text, position, Tokens::in_use(ui)));
        }
        self.problem.iter().for_each(|problem| widgets::problem(ui, &problem.to_string()));
    }
}

/// So that typing replaces it.
fn select(ui: &Ui, field: egui::Id, start: usize, end: usize) {
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(start), CCursor::new(end))));
    TextEdit::store_state(ui.ctx(), field, state);
}

/// The text around a position, with the character there in a box. Past the end, the box is empty.
fn marked(text: &str, position: usize, tokens: &Tokens) -> LayoutJob {
    let characters: Vec<char> = text.chars().collect();
    let part = |from: usize, to: usize| characters.iter().take(to).skip(from).collect::<String>();
    let first = position.saturating_sub(CHARACTERS_SHOWN);
    let end = position + 1 + CHARACTERS_SHOWN;
    let plain = TextFormat::simple(FontId::monospace(TEXT), tokens.text);
    let wrong = TextFormat {
        color: tokens.panel,
        background: tokens.bad,
        underline: Stroke::new(2.0, tokens.text),
        ..plain.clone()
    };
    let ellipsis = |is_cut: bool| if is_cut { "…" } else { "" };
    let mut job = LayoutJob::default();
    job.append(&format!("{}{}", ellipsis(first > 0), part(first, position)), 0.0, plain.clone());
    job.append(&characters.get(position).unwrap_or(&'_').to_string(), 0.0, wrong);
    job.append(&format!("{}{}", part(position + 1, end), ellipsis(end < characters.len())), 0.0, plain);
    job
}
