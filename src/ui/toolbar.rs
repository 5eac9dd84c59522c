//! The toolbar along the top, and its menu.

use egui::{Frame, Margin, Panel, Popup, ScrollArea, Ui};

use super::{
    actions::{self, Action},
    icons::Icon,
    tokens::{GAP, TOOLBAR_HEIGHT, Tokens},
    widgets::{Button, Weight},
};
use crate::{
    app::{self, App, Command, Settings},
    document::Speed,
};

/// Each button has padding of its own.
const SPACING: f32 = 1.0;

struct Item {
    button: Button,
    command: Command,
    /// In a narrow window, the lowest lose their words first.
    wordiness: u8,
}

pub fn show(ui: &mut Ui, app: &App, gpu_can_step: bool, commands: &mut Vec<Command>) {
    let frame = Frame::new().fill(Tokens::in_use(ui).panel).inner_margin(Margin::same(GAP as i8 + 1));
    Panel::top("toolbar").resizable(false).exact_size(TOOLBAR_HEIGHT).frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = SPACING;
            let menu_button = ui.add(Button::new("Menu").icon(Icon::MENU).icon_only().weight(Weight::Quiet));
            let room = ui.ctx().content_rect().height() - TOOLBAR_HEIGHT - 4.0 * GAP;
            let list = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
            Popup::menu(&menu_button).show(|ui| list.show(ui, |ui| menu(ui, gpu_can_step, commands)));
            let (mut items, on_left) = items(app);
            let spare = |ui: &Ui, items: &[Item]| {
                ui.available_width() - items.iter().map(|item| item.button.width(ui) + SPACING).sum::<f32>()
            };
            for level in 1..=7 {
                if spare(ui, &items) < 0.0 {
                    let shorten = |item: Item| {
                        if item.wordiness == level { Item { button: item.button.icon_only(), ..item } } else { item }
                    };
                    items = items.into_iter().map(shorten).collect();
                }
            }
            let gap = spare(ui, &items).max(0.0);
            for (index, Item { button, command, .. }) in items.into_iter().enumerate() {
                ui.add_space(if index == on_left { gap } else { 0.0 });
                commands.extend(ui.add(button).clicked().then_some(command));
            }
        });
    });
}

/// The buttons, and how many of them keep to the left.
fn items(app: &App) -> (Vec<Item>, usize) {
    let item = |wordiness: u8, action: &Action, adjust: &dyn Fn(Button) -> Button| Item {
        button: adjust(Button::of(action)),
        command: (action.command)(),
        wordiness,
    };
    let panel = |wordiness: u8, action: &Action, panel: app::Panel| {
        item(wordiness, action, &|button| button.selected(app.panel == Some(panel)))
    };
    let settings = &app.settings;
    let (play, play_icon) =
        if app.playing || app.status.is_seeking() { ("Pause", Icon::PAUSE) } else { ("Play", Icon::PLAY) };
    let (sound, sound_icon) =
        if settings.sound { ("Sound: on", Icon::SOUND_ON) } else { ("Sound: off", Icon::SOUND_OFF) };
    let mut items = vec![
        item(8, &actions::PLAY, &|button| button.label(play).icon(play_icon).weight(Weight::Primary).min_width(88.0)),
        item(0, &actions::STEP_BACK, &Button::icon_only),
        item(7, &actions::STEP, &|button| button),
        item(4, &actions::REWIND, &|button| button),
        item(8, &actions::NEXT_SPEED, &|button| button.label(format!("Speed: {}", settings.speed)).min_width(144.0)),
        item(6, &actions::TOGGLE_MAX, &|button| button.selected(settings.speed == Speed::Max)),
        item(3, &actions::PREVIEW, &|button| button.selected(settings.preview)),
    ];
    if app.is_on_the_plane() {
        let doubling = |button: Button| button.icon_only().selected(settings.speed == Speed::Doubling);
        items.insert(items.len() - 1, item(0, &actions::DOUBLING, &doubling));
    }
    let on_left = items.len();
    let sound_button = Button::new(sound).icon(sound_icon).weight(Weight::Quiet).min_width(112.0);
    items.extend([
        panel(5, &actions::LIBRARY, app::Panel::Library),
        item(1, &actions::RULES, &|button| {
            button.showing(Some("Rules")).selected(app.panel == Some(app::Panel::Rules))
        }),
        panel(8, &actions::CENSUS, app::Panel::Census),
        panel(2, &actions::SETTINGS, app::Panel::Settings),
        Item {
            button: sound_button,
            command: Command::ChangeSettings(Settings { sound: !settings.sound, ..settings.clone() }),
            wordiness: 2,
        },
        panel(1, &actions::HELP, app::Panel::Help),
    ]);
    (items, on_left)
}

fn menu(ui: &mut Ui, gpu_can_step: bool, commands: &mut Vec<Command>) {
    use actions::{
        ADD_VIEW, ANIMATION, CLEAR_BOARD, COLLECTION, COPY, CUT, DUEL, FULL_SCREEN, GO_TO, GO_TO_CELL, LAB, OPEN,
        OPEN_CLIPBOARD, OPEN_FOLDER, PASTE, PICTURE, PLAY_SHOW, QUIT, SAVE, SAVE_SELECTION, SELECT_ALL, SHOWS, START,
        TEXT,
    };
    let groups: [&[&Action]; 5] = [
        &[&START, &OPEN, &OPEN_FOLDER, &COLLECTION, &OPEN_CLIPBOARD, &SAVE, &SAVE_SELECTION, &PICTURE, &ANIMATION],
        &[&PLAY_SHOW, &ADD_VIEW, &SHOWS],
        &[&SELECT_ALL, &CUT, &COPY, &PASTE, &TEXT, &CLEAR_BOARD],
        &[&GO_TO, &GO_TO_CELL, &DUEL, &LAB, &FULL_SCREEN],
        &[&QUIT],
    ];
    ui.set_min_width(260.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().button_padding.x = 10.0;
    for (index, group) in groups.into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for action in group {
            let button = egui::Button::new(action.label).shortcut_text(action.key_text().unwrap_or_default());
            let enabled = gpu_can_step || !std::ptr::eq(*action, &DUEL);
            let button = ui.add_enabled(enabled, button).accessible_name(action.label);
            if button.gained_focus() {
                button.scroll_to_me(None);
            }
            commands.extend(button.clicked().then(action.command));
        }
    }
}
