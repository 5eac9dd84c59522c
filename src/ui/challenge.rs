//! The challenges' panel.

use egui::{RichText, Ui};

use super::{
    actions,
    icons::Icon,
    tokens::{GAP, LARGE_TEXT, Tokens},
    widgets::{self, Button, Weight},
};
use crate::{
    catalog::{CHALLENGES, CellCount, Verdict},
    game::{Attempt, Command, Game, Phase},
    life::counted,
};

pub fn show(ui: &mut Ui, game: &Game, attempt: &Attempt, commands: &mut Vec<Command>) {
    let (challenge, solved, tokens) = (attempt.challenge, &game.settings.solved_challenges, Tokens::in_use(ui));
    ui.horizontal_wrapped(|ui| {
        for number in CHALLENGES.iter().map(|challenge| challenge.number) {
            let label = format!("Challenge {number}{}", if solved.contains(&number) { ", solved" } else { "" });
            let button = Button::new(label)
                .showing(Some(&number.to_string()))
                .selected(number == challenge.number)
                .min_width(52.0);
            let button = if solved.contains(&number) { button.icon(Icon::TICK) } else { button };
            commands.extend(ui.add(button).clicked().then_some(Command::Challenge(Some(number))));
        }
    });
    widgets::section(ui, &format!("{}. {}", challenge.number, challenge.title));
    ui.label(challenge.goal);
    ui.add_space(GAP);
    let left = cells_left(attempt, game.status.attempt_population);
    if game.status.attempt_population > challenge.cells_allowed().into() {
        widgets::message(ui, Icon::WARNING, tokens.bad, &left);
    } else {
        ui.label(RichText::new(left).size(LARGE_TEXT).color(tokens.accent));
    }
    ui.add_space(GAP);

    let mut button =
        |ui: &mut Ui, button: Button, command: Command| commands.extend(ui.add(button).clicked().then_some(command));
    let next = CHALLENGES.iter().map(|next| next.number).find(|&next| next > challenge.number);
    ui.horizontal_wrapped(|ui| match (&attempt.phase, next) {
        (Phase::Judged(Verdict { passed: true, .. }), Some(next)) => {
            button(ui, Button::new("Next challenge").weight(Weight::Primary), Command::Challenge(Some(next)));
            button(ui, Button::new("Edit again").icon(Icon::PEN), Command::EditAgain);
        }
        (phase, _) => {
            match phase {
                Phase::Editing => button(
                    ui,
                    Button::of(&actions::CHECK).label("Check").weight(Weight::Primary).min_width(120.0),
                    Command::Check,
                ),
                _ => button(
                    ui,
                    Button::new("Edit again").icon(Icon::PEN).weight(Weight::Primary).min_width(120.0),
                    Command::EditAgain,
                ),
            }
            button(ui, Button::of(&actions::HINT).weight(Weight::Raised), Command::Hint);
        }
    });
    ui.add_space(GAP);
    match &attempt.phase {
        Phase::Editing => {}
        Phase::Fetching | Phase::Playing(_) => drop(ui.label("Checking…")),
        Phase::Judged(Verdict { passed: true, reason, .. }) => {
            widgets::message(ui, Icon::TICK, tokens.good, &format!("Solved! {reason}"))
        }
        Phase::Judged(Verdict { reason, .. }) => {
            widgets::message(ui, Icon::WARNING, tokens.bad, &format!("Not yet. {reason}"))
        }
    }
    if solved.len() >= CHALLENGES.len() && matches!(attempt.phase, Phase::Judged(Verdict { passed: true, .. })) {
        widgets::message(ui, Icon::TICK, tokens.good, "You have solved all nine. Well done!");
    }
    if attempt.hints > 0 {
        ui.add_space(GAP);
        widgets::message(ui, Icon::HINT, tokens.marker, challenge.hint);
        let after = if attempt.hints == 1 {
            "Press Hint again to lay out an answer."
        } else {
            "An answer was laid out. Undo brings yours back."
        };
        widgets::aside(ui, after);
    }
}

fn cells_left(attempt: &Attempt, placed: u64) -> String {
    let allowed = u64::from(attempt.challenge.cells_allowed());
    match (allowed.checked_sub(placed), attempt.challenge.cell_count) {
        (None, _) => format!("{} too many", counted(placed - allowed, "cell")),
        (Some(0), _) => "No cells left to place".to_owned(),
        (Some(left), CellCount::Exactly(_)) => format!("{} left to place", counted(left, "cell")),
        (Some(left), CellCount::LineOfUpTo(_)) => format!("Up to {} left to place", counted(left, "cell")),
    }
}
