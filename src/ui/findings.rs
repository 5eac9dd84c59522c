//! What the run has found out, in pills at the top of the board: its loop, its calm, and the edge.

use egui::{Rect, Ui};

use super::{icons::Icon, pill::offer, tokens::Tokens};
use crate::{
    app::{App, Command, Notice},
    document::Status,
    run::{Outcome, OutcomeKind},
    words::{brief, counted, grouped},
};

#[derive(Default)]
pub struct Findings {
    /// The board, by the count of those opened, whose edge the user has accepted.
    edge_accepted_on: Option<u64>,
}

impl Findings {
    pub fn show(&mut self, ui: &Ui, area: Rect, mut inset: f32, app: &App, commands: &mut Vec<Command>) {
        let status = &app.status;
        let tokens = Tokens::in_use(ui);
        if let Some(generation) = status.reached_edge.filter(|_| self.edge_accepted_on != Some(status.opened)) {
            let text = format!(
                "The pattern reached the edge at generation {}. In open space it may go on differently.",
                grouped(generation)
            );
            let labels = ["Use no edges", "Give it room", "Keep this board"];
            let (height, pressed) = offer(ui, "edge", (area, inset), (Icon::WARNING, tokens.marker, &text), &labels);
            inset += height;
            match pressed {
                Some(0) => commands.push(Command::RestartOnThePlane),
                Some(1) => commands.push(Command::MakeRoom),
                Some(_) => self.edge_accepted_on = Some(status.opened),
                None => {}
            }
        }

        let Some(outcome) = status.outcome.clone().or(status.calm_by.clone().map(Outcome::calm)) else { return };
        let icon =
            if matches!(outcome.kind, OutcomeKind::Extinct | OutcomeKind::Still) { Icon::PAUSE } else { Icon::LOOP };
        let labels: &[&str] = match outcome.kind {
            OutcomeKind::Loop if app.attempt.is_none() => &["Go to its start"],
            // By now its ships may have drawn the camera far out.
            OutcomeKind::Calm if app.is_on_the_plane() && status.generation > outcome.start => &["Go back to it"],
            _ => &[],
        };
        let text = outcome_text(outcome.clone(), status);
        if offer(ui, "outcome", (area, inset), (icon, tokens.accent, &text), labels).1.is_some() {
            let note = format!("Generation {} is the first of the loop.", brief(&outcome.start));
            commands.push(Command::GoTo(outcome.start));
            commands.extend((outcome.kind == OutcomeKind::Loop).then_some(Command::Notify(Notice::Note(note))));
        }
    }
}

/// The calm stays in the words once a loop is found, since a fast run passes the one on its way to the other.
fn outcome_text(Outcome { kind, start, period, shift }: Outcome, status: &Status) -> String {
    let generation = brief(&start);
    let settled = status
        .calm_by
        .as_ref()
        .map(|calm| format!("Settled {} generation {}. ", if status.calm_is_first { "at" } else { "by" }, brief(calm)));
    let settled = settled.unwrap_or_default();
    match kind {
        OutcomeKind::Extinct if start == status.start_generation => {
            "The board is empty. Click on it to draw some cells.".to_owned()
        }
        OutcomeKind::Extinct => format!("The board is empty: every cell had died by generation {generation}."),
        OutcomeKind::Still => format!("The board stopped changing at generation {generation}."),
        OutcomeKind::Ship => {
            let way = |cells: i64, [back, forth]: [&str; 2]| {
                (cells != 0)
                    .then(|| format!("{} {}", grouped(cells.unsigned_abs()), if cells < 0 { back } else { forth }))
            };
            let ways =
                shift.into_iter().flat_map(|shift| [way(shift.dx, ["left", "right"]), way(shift.dy, ["up", "down"])]);
            let ways = ways.flatten().collect::<Vec<String>>().join(" and ");
            format!(
                "A spaceship from generation {generation}: it moves {ways} every {}.",
                counted(period.unwrap_or_default(), "generation")
            )
        }
        OutcomeKind::Calm => settled.trim_end().to_owned(),
        OutcomeKind::Loop => {
            format!(
                "{settled}A loop from generation {generation}, with period {}.",
                grouped(period.unwrap_or_default())
            )
        }
    }
}
