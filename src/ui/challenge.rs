//! The challenges' panel.

use egui::{RichText, Ui};

use super::{
    actions,
    icons::Icon,
    tokens::{GAP, LARGE_TEXT, Tokens},
    widgets::{self, Button, Weight},
};
use crate::{
    app::{App, Attempt, Command, LaidAnswer, Mark, Phase, Question},
    catalog::{CHALLENGES, CellCount, Verdict},
    words::counted,
};

pub fn show(ui: &mut Ui, app: &App, attempt: &Attempt, commands: &mut Vec<Command>) {
    let challenge = attempt.challenge;
    let tokens = Tokens::in_use(ui);
    numbers(ui, app, challenge.number, commands);
    widgets::section(ui, &format!("{}. {}", challenge.number, challenge.title));
    ui.label(challenge.goal);
    ui.add_space(GAP);
    let left = cells_left(attempt, app.status.attempt_population);
    if app.status.attempt_population > challenge.cells_allowed().into() {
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
    let solved = app.settings.solved_challenges.len();
    if solved >= CHALLENGES.len() && matches!(attempt.phase, Phase::Judged(Verdict { passed: true, .. })) {
        widgets::message(ui, Icon::TICK, tokens.good, "You have solved all nine. Well done!");
    }
    hints(ui, app, attempt, commands);
    ui.add_space(3.0 * GAP);
    ui.separator();
    let reset = ui.add(Button::new("Reset the challenges…").icon(Icon::REWIND).weight(Weight::Quiet));
    commands.extend(reset.clicked().then_some(Command::Ask(Question::ResetChallenges)));
}

fn numbers(ui: &mut Ui, app: &App, current: u32, commands: &mut Vec<Command>) {
    ui.horizontal_wrapped(|ui| {
        for number in CHALLENGES.iter().map(|challenge| challenge.number) {
            let button = match app.settings.mark(number) {
                None => Button::new(format!("Challenge {number}")),
                Some(Mark::Unaided) => Button::new(format!("Challenge {number}, solved")).icon(Icon::TICK),
                Some(Mark::WithAnswer) => {
                    Button::new(format!("Challenge {number}, solved with the answer shown")).icon(Icon::HINT)
                }
            };
            let button = button.showing(Some(&number.to_string())).selected(number == current).min_width(53.0);
            commands.extend(ui.add(button).clicked().then_some(Command::Challenge(Some(number))));
        }
    });
}

fn hints(ui: &mut Ui, app: &App, attempt: &Attempt, commands: &mut Vec<Command>) {
    if attempt.shows_hint {
        ui.add_space(GAP);
        widgets::message(ui, Icon::HINT, Tokens::in_use(ui).marker, attempt.challenge.hint);
        let next = match app.laid_answer() {
            None => "Press Hint again to lay out an answer.",
            Some(LaidAnswer { replaced_cells: true, .. }) => "An answer is laid out. Undo brings yours back.",
            Some(_) => "An answer is laid out.",
        };
        widgets::aside(ui, next);
    }
    let number = attempt.challenge.number;
    let mark = app.settings.mark(number);
    let answer_shown = app.settings.answers_shown.contains(&number);
    if answer_shown && mark != Some(Mark::Unaided) {
        ui.add_space(GAP);
        widgets::aside(ui, "With the answer shown, this try earns a light bulb. Solve a fresh one for a tick.");
        commands.extend(ui.add(Button::new("Start a fresh try")).clicked().then_some(Command::FreshTry));
    } else if mark == Some(Mark::WithAnswer) {
        ui.add_space(GAP);
        widgets::aside(ui, "Solve it by yourself to turn its light bulb into a tick.");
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
