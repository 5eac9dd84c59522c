//! The census panel: the population graph, and the objects on the board.

use egui::{Label, RichText, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};

use super::{
    pictures,
    tokens::{RADIUS, Tokens},
    widgets::{self, Button, aside, section},
};
use crate::{
    census::Census,
    game::{Command, Game},
    life::{counted, grouped},
};

const MOST_KINDS_SHOWN: usize = 150;

pub fn show(ui: &mut Ui, game: &Game, commands: &mut Vec<Command>) {
    let instruments = &game.instruments;
    section(ui, "Population");
    graph(ui, &instruments.populations, game.status.generation);
    section(ui, "Objects");
    if instruments.counting {
        ui.label("Counting…");
    } else if game.playing {
        commands.extend(ui.add(Button::new("Count again")).clicked().then_some(Command::CountObjects));
    }
    if let Some((generation, census)) = &instruments.census {
        objects(ui, *generation, census, instruments.visiting, commands);
    }
}

fn graph(ui: &mut Ui, points: &[(u64, u64)], now: u64) {
    let (frame, _) = ui.allocate_exact_size(vec2(ui.available_width(), 96.0), Sense::hover());
    let (tokens, plot) = (Tokens::in_use(ui), frame.shrink(8.0));
    ui.painter().rect_filled(frame, RADIUS, tokens.dead);
    let (Some(&(first, _)), Some(&(last, _))) = (points.first(), points.last()) else { return };
    // A soup's first generations would flatten all the rest.
    let settled_in = points.iter().filter(|(at, _)| at - first >= (last - first) / 50);
    let top = settled_in.map(|(_, population)| *population).max().unwrap_or(0).max(1);
    let place = |&(at, population): &(u64, u64)| {
        let x = plot.left() + plot.width() * (at - first) as f32 / (last - first).max(1) as f32;
        pos2(x, plot.bottom() - plot.height() * (population as f32 / top as f32).min(1.0))
    };
    ui.painter().add(Shape::line(points.iter().map(place).collect(), Stroke::new(1.5, tokens.accent)));
    points
        .iter()
        .filter(|(at, _)| *at == now)
        .for_each(|point| _ = ui.painter().circle_filled(place(point), 3.5, tokens.marker));
    aside(ui, format!("Generations {} to {}. The top is {}.", grouped(first), grouped(last), counted(top, "cell")));
}

fn objects(
    ui: &mut Ui,
    generation: u64,
    census: &Census,
    visiting: Option<(usize, usize)>,
    commands: &mut Vec<Command>,
) {
    let total: u64 = census.kinds.iter().map(|kind| kind.count).sum();
    let share = 100.0 * census.unsettled_cells as f64 / census.population.max(1) as f64;
    ui.label(format!("{} at generation {}.", counted(total, "object"), grouped(generation)));
    ui.label(match census.unsettled_cells {
        0 => "No cells are unsettled.".to_owned(),
        _ => format!("{:.1}% of the live cells are unsettled.", share.max(0.1)),
    });
    if total > 0 {
        aside(ui, "Click a kind to fly to the next one.");
    }
    for (index, kind) in census.kinds.iter().enumerate().take(MOST_KINDS_SHOWN) {
        let title = kind.name.map_or(kind.code.clone(), widgets::capitalised);
        let count = match visiting.filter(|(visited, _)| *visited == index) {
            Some((_, which)) => format!("{} of {}", grouped(which as u64 + 1), grouped(kind.count)),
            None => grouped(kind.count),
        };
        let card = widgets::card(ui, &title, ui.available_width(), |ui| {
            ui.horizontal(|ui| {
                pictures::board(ui, Vec2::splat(40.0), &kind.picture);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.add(Label::new(&title).truncate());
                    let code = if kind.name.is_some() { format!("  ·  {}", kind.code) } else { String::new() };
                    ui.add(Label::new(RichText::new(count + &code).small().weak()).truncate());
                });
            });
        });
        commands.extend(card.clicked().then_some(Command::Visit(index)));
    }
    if census.kinds.len() > MOST_KINDS_SHOWN {
        aside(
            ui,
            format!(
                "And {}; petri census lists them all.",
                counted((census.kinds.len() - MOST_KINDS_SHOWN) as u64, "rarer kind")
            ),
        );
    }
}
