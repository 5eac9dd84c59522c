//! The start screen.

use egui::{CentralPanel, Frame, RichText, ScrollArea, Ui, vec2};

use super::{
    Surroundings, actions, collection, pictures,
    recent::{self, Recent},
    tokens::{GAP, LARGE_TEXT, TITLE, Tokens},
    widgets::{self, Button, Weight},
};
use crate::{
    app::{App, Beginning, Command},
    catalog::{self, Entry},
    document::Speed,
    rule::{Phase, Rule},
    words::brief,
    world::{Board, Density, Edges, Size, Soup, reference},
};

const WIDEST: f32 = 1000.0;

#[derive(Default)]
pub struct Start {
    pictures: Vec<Board>,
    recent: Recent,
}

/// One for each way in, in their order.
fn make_pictures() -> Vec<Board> {
    let named = |name: &str| catalog::find(name).map(Entry::cells).unwrap_or_default();
    let soup = |width: u32, height: u32, generations: u32| {
        let start = Soup::half(7).board(Size::new(width, height));
        (0..generations)
            .fold(start, |board, _| reference::step(&board?, Rule::LIFE, Edges::Wrap, Phase::Even))
            .unwrap_or_default()
    };
    vec![named("glider"), soup(22, 16, 4), named("gosper-gun"), soup(100, 72, 30), named("acorn"), named("pulsar")]
}

fn ways_in(app: &App, huge: Size) -> [(&'static str, String, Vec<Command>); 6] {
    let soup =
        |percent: f64| Beginning::Random(Soup { density: Density::from_percent(percent), seed: Soup::fresh_seed() });
    let play = |beginning: Beginning, size: Size, speed: Speed| {
        vec![Command::Begin(beginning, Some(size)), Command::SetSpeed(speed), Command::PlayOrPause]
    };
    let normal = Command::SetSpeed(Speed::NORMAL);
    let fast = Speed::PerSecond(Speed::NAMED[2].1);
    let fastest = Speed::PerSecond(Speed::NAMED[3].1);
    let challenges = vec![Command::Challenge(Some(app.settings.first_unsolved())), normal.clone()];
    let solved = match app.settings.solved_challenges.len() {
        0 => "Nine puzzles".to_owned(),
        solved => format!("{solved} of 9 solved"),
    };
    [
        ("Draw", "An empty board".to_owned(), vec![Command::Begin(Beginning::Empty, Some(Size::square(48))), normal]),
        ("Random soup", "Watch it settle".to_owned(), play(soup(35.0), Size::square(96), fast)),
        ("Glider gun", "It fires gliders".to_owned(), play(Beginning::Gun, Size::square(96), fast)),
        (
            "Huge soup",
            format!("{} million cells", (huge.cells() + 500_000) / 1_000_000),
            play(soup(50.0), huge, Speed::Max),
        ),
        (
            "No edges",
            "A seed spreads".to_owned(),
            vec![Command::Begin(Beginning::Acorn, None), Command::SetSpeed(fastest), Command::PlayOrPause],
        ),
        ("Challenges", solved, challenges),
    ]
}

impl Start {
    pub fn show(&mut self, ui: &mut Ui, app: &App, surroundings: &Surroundings, commands: &mut Vec<Command>) {
        if self.pictures.is_empty() {
            self.pictures = make_pictures();
        }
        CentralPanel::default().frame(Frame::new().fill(Tokens::in_use(ui).panel)).show(ui, |ui| {
            let room = ui.available_size();
            let width = (ui.available_width() - 48.0).clamp(200.0, WIDEST);
            let height = if surroundings.recent.len() > 1 { 640.0 } else { 480.0 };
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.add_space(((room.y - height) / 2.0).max(12.0));
                ui.horizontal_top(|ui| {
                    ui.add_space((room.x - width) / 2.0);
                    ui.vertical(|ui| {
                        ui.set_width(width);
                        self.contents(ui, app, surroundings, commands);
                    });
                });
            });
        });
    }

    fn contents(&mut self, ui: &mut Ui, app: &App, surroundings: &Surroundings, commands: &mut Vec<Command>) {
        ui.label(RichText::new("Petri").size(TITLE));
        let tagline = "Conway's Game of Life: draw a few cells, press Play, and see what grows.";
        ui.label(RichText::new(tagline).size(LARGE_TEXT).color(Tokens::in_use(ui).weak_text));
        ui.add_space(3.0 * GAP);
        ui.spacing_mut().item_spacing = vec2(2.0 * GAP, 2.0 * GAP);
        let full_width = ui.available_width();
        let width = |columns: usize| (full_width - 2.0 * GAP * (columns - 1) as f32) / columns as f32;

        let latest = surroundings.recent.first();
        let mut cards: Vec<_> =
            ways_in(app, surroundings.huge_soup).into_iter().zip(self.pictures.iter().map(Some)).collect();
        if let Some(latest) = latest {
            let word = if latest.contents.generation < 1_000_000 { "Generation" } else { "Gen" };
            let way = (
                "Continue",
                format!("{word} {}", brief(&latest.contents.generation)),
                vec![Command::OpenRecent(latest.slot)],
            );
            cards.insert(0, (way, None));
        }
        let columns = if full_width >= 130.0 * cards.len() as f32 { cards.len() } else { cards.len().div_ceil(2) };
        if ui.input(|input| input.key_pressed(egui::Key::Enter))
            && !ui.ctx().egui_wants_keyboard_input()
            && app.question.is_none()
        {
            commands.extend(cards[0].0.2.clone());
        }
        for row in cards.chunks(columns) {
            ui.horizontal_top(|ui| {
                for ((title, caption, chosen), picture) in row {
                    let card = widgets::card(ui, title, width(columns), |ui| {
                        let room = vec2(ui.available_width(), (ui.available_width() * 0.76).round().min(110.0));
                        match (picture, latest) {
                            (Some(board), _) => pictures::board(ui, room, board),
                            (None, latest) => latest
                                .into_iter()
                                .for_each(|save| pictures::thumbnail(ui, room, &save.contents.thumbnail)),
                        }
                        widgets::captions(ui, RichText::new(*title).size(LARGE_TEXT - 1.0), [caption.clone()]);
                    });
                    let card = match latest.filter(|_| picture.is_none()) {
                        Some(save) => card.on_hover_text(recent::title(save)),
                        None => card,
                    };
                    commands.extend(chosen.iter().filter(|_| card.clicked()).cloned());
                }
            });
        }
        ui.horizontal_wrapped(|ui| {
            let button = |action: &actions::Action| Button::of(action).weight(Weight::Raised).min_width(90.0);
            button(&actions::OPEN).run(ui, &actions::OPEN, commands);
            // Beside a panel there may be no room for it.
            if app.panel.is_none() {
                collection::offer_golly(ui, surroundings, commands);
            }
            button(&actions::SHOWS).run(ui, &actions::SHOWS, commands);
            button(&actions::LAB).run(ui, &actions::LAB, commands);
            button(&actions::HELP).run(ui, &actions::HELP, commands);
            self.recent.tidy_button(ui, &surroundings.recent);
        });
        self.recent.show(ui, &surroundings.recent, commands);
    }
}
