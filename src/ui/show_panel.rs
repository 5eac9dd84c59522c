//! The panel in which the user plays shows, and puts their own together.

use egui::{DragValue, Frame, Ui, Vec2, vec2};

use super::{
    actions,
    icons::Icon,
    pictures,
    tokens::{GAP, RADIUS, Tokens},
    widgets::{self, Button, Weight},
};
use crate::{
    app::{App, Command, FileAction, Question, ShowCommand},
    show::{Draft, Heading},
    words::counted,
};

const PICTURE: Vec2 = vec2(72.0, 76.0);

#[derive(Default)]
pub struct ShowPanel {
    /// The scenes in the last frame.
    scenes: Option<usize>,
}

fn offer(ui: &mut Ui, button: Button, command: Command, commands: &mut Vec<Command>) {
    commands.extend(ui.add(button).clicked().then_some(command));
}

impl ShowPanel {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Vec<Command>) {
        let draft = &app.editor.draft;
        let play = |label: &str, is_first_choice: bool| {
            Button::new(label).icon(Icon::PLAY).weight(if is_first_choice { Weight::Primary } else { Weight::Raised })
        };
        if app.show.as_ref().is_some_and(|show| show.is_a_kiosk()) {
            offer(ui, play("Go on with the show", true), Command::Show(ShowCommand::Play(0)), commands);
            return widgets::aside(ui, "Nothing is saved here. Shows are made in Petri's ordinary window.");
        }
        offer(ui, play("Play Petri's show", draft.is_empty()), Command::Show(ShowCommand::PlayBuiltIn), commands);
        widgets::aside(ui, "A show fills the screen. Arrows or a clicker move between its scenes, and Escape ends it.");

        widgets::section(ui, "Your show");
        if !draft.is_empty() {
            offer(ui, play("Play your show", true), Command::Show(ShowCommand::Play(0)), commands);
        }
        if !app.on_start_screen {
            Button::of(&actions::ADD_VIEW).weight(Weight::Raised).run(ui, &actions::ADD_VIEW, commands);
        }
        files(ui, draft, commands);
        if draft.is_empty() {
            widgets::aside(
                ui,
                "Draw something, write a word or open a picture. Get it into view, and add it as a scene.",
            );
            offer(ui, Button::new("Start from Petri's show"), Command::Show(ShowCommand::CopyBuiltIn), commands);
        } else {
            let seconds: f64 =
                (0..draft.len()).filter_map(|index| draft.heading(index)).map(|heading| heading.seconds).sum();
            widgets::aside(ui, format!("{}, {}", counted(draft.len(), "scene"), counted(seconds.round(), "second")));
            let mut is_manual = draft.is_manual();
            if ui.checkbox(&mut is_manual, "For a talk: each scene waits for a key").changed() {
                commands.push(Command::Show(ShowCommand::SetManual(is_manual)));
            }
        }
        for index in 0..=draft.len() {
            if app.editor.gap() == Some(index) {
                let put_back = Button::new("Put the scene back").icon(Icon::UNDO);
                offer(ui, put_back, Command::Show(ShowCommand::PutBack), commands);
            }
            ui.push_id(index, |ui| scene(ui, draft, index, commands));
        }
        if self.scenes.replace(draft.len()).is_some_and(|before| before + 1 == draft.len()) {
            ui.scroll_to_cursor(None);
        }
    }
}

fn files(ui: &mut Ui, draft: &Draft, commands: &mut Vec<Command>) {
    let short = |label: &str, shown: &str| Button::new(label).showing(Some(shown));
    ui.horizontal_wrapped(|ui| {
        offer(ui, short("Open a show…", "Open…"), Command::ChooseFile(FileAction::OpenShow), commands);
        ui.add_enabled_ui(!draft.is_empty(), |ui| {
            offer(ui, short("Save the show…", "Save…"), Command::ChooseFile(FileAction::SaveShow), commands);
            offer(
                ui,
                short("Save the show as a video…", "Video…"),
                Command::Ask(Question::Film { of_the_show: true }),
                commands,
            );
            offer(ui, short("Start a new show", "New"), Command::Show(ShowCommand::Replace(Box::default())), commands);
        });
    });
}

fn scene(ui: &mut Ui, draft: &Draft, index: usize, commands: &mut Vec<Command>) {
    let Some(before) = draft.heading(index) else { return };
    let mut heading = before.clone();
    let number = index + 1;
    Frame::new().stroke((1.0, Tokens::in_use(ui).border)).corner_radius(RADIUS).inner_margin(GAP).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            match draft.thumbnail(index) {
                Some(thumbnail) => pictures::thumbnail(ui, PICTURE, thumbnail),
                None => pictures::symbol(ui, PICTURE, Some((Icon::SHOW, Tokens::in_use(ui).weak_text))),
            }
            ui.vertical(|ui| {
                let width = ui.available_width();
                let subject = draft.subject(index);
                let hint = if subject.is_empty() { "Title".to_owned() } else { format!("Title, for {subject}") };
                widgets::field(ui, &format!("Title of scene {number}"), &hint, width, &mut heading.title);
                widgets::field(ui, &format!("Caption of scene {number}"), "Caption", width, &mut heading.caption);
            });
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.label(format!("{number}.  "));
            let seconds = DragValue::new(&mut heading.seconds).range(Heading::SECONDS[0]..=Heading::SECONDS[1]);
            let seconds = seconds.clamp_existing_to_range(false).speed(0.2).max_decimals(1).suffix(" s");
            ui.add(seconds).accessible_name(format!("Seconds of scene {number}"));
            let buttons = [
                (format!("Play from scene {number}"), Icon::PLAY, Some(ShowCommand::Play(index))),
                (
                    format!("Move scene {number} up"),
                    Icon::UP,
                    index.checked_sub(1).map(|above| ShowCommand::Swap(index, above)),
                ),
                (
                    format!("Move scene {number} down"),
                    Icon::DOWN,
                    (number < draft.len()).then_some(ShowCommand::Swap(index, number)),
                ),
                (format!("Remove scene {number}"), Icon::CLEAR, Some(ShowCommand::Remove(index))),
            ];
            let buttons = buttons.map(|(label, icon, command)| {
                (Button::new(label).icon(icon).icon_only().small().weight(Weight::Quiet), command)
            });
            ui.add_space(
                (ui.available_width() - buttons.iter().map(|(button, _)| button.width(ui) + 2.0).sum::<f32>()).max(0.0),
            );
            for (button, command) in buttons {
                let is_pressed = ui.add_enabled(command.is_some(), button).clicked();
                commands.extend(command.filter(|_| is_pressed).map(Command::Show));
            }
        });
    });
    if heading != before {
        commands.push(Command::Show(ShowCommand::SetHeading(index, heading)));
    }
}
