//! The panel of a folder or a zip: a search field, a list of which only the rows in view are made, and some facts.

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use egui::{FocusDirection, Id, Key, Rect, Response, ScrollArea, Ui, Vec2, vec2};

use super::{
    Surroundings, actions,
    collection_row::{self, ROW_HEIGHT},
    tokens::{FACTS_HEIGHT, GAP},
    widgets::{self, Button, Weight},
};
use crate::{
    app::{App, Command, FileAction},
    collection::{Collection, Glance},
    words::{counted, grouped},
};

const ROW_PITCH: f32 = ROW_HEIGHT + GAP;
/// How often the list is drawn again while its files are being read, and while some of those are in view.
const REFRESH: Duration = Duration::from_millis(500);
const REFRESH_IN_VIEW: Duration = Duration::from_millis(50);
/// In a lower panel the list needs all the room.
const LEAST_HEIGHT_FOR_FACTS: f32 = FACTS_HEIGHT + 3.0 * ROW_PITCH;

#[derive(Clone, Default, PartialEq)]
struct Filter {
    query: String,
    hides_unreadable: bool,
}

/// The state of the list of one collection.
#[derive(Default)]
struct List {
    of: Weak<Collection>,
    filter: Filter,
    /// The items that pass the filter, and how many files had been read when they were picked.
    rows: Vec<usize>,
    picked_for: Option<(Filter, usize)>,
    unreadable: usize,
    /// In points, from the top of the first row.
    scrolled: f32,
    /// By their indices in the collection.
    opened: Option<usize>,
    focused: Option<usize>,
    described: Option<usize>,
}

/// A folder's list keeps its place while a zip in it is looked through.
#[derive(Default)]
pub struct CollectionPanel(Vec<List>);

impl CollectionPanel {
    /// With `takes_focus`, the keyboard comes back to the pattern that was opened last, or else to the search field.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        app: &App,
        surroundings: &Surroundings,
        takes_focus: bool,
        commands: &mut Vec<Command>,
    ) {
        self.0.resize_with(app.collections.len(), List::default);
        let Some((collection, list)) = app.collections.last().zip(self.0.last_mut()) else {
            ui.label("Open a folder or a zip of pattern files, or drop one on the window, to look through them here.");
            return offer_others(ui, surroundings, commands);
        };
        if !list.of.ptr_eq(&Arc::downgrade(collection)) {
            *list = List { of: Arc::downgrade(collection), ..List::default() };
        }
        if let [outer, _] = &app.collections[..] {
            let back = Button::new(format!("Back to {}", outer.title)).showing(Some("Back to the folder"));
            commands.extend(ui.add(back).clicked().then_some(Command::LeaveZip));
        }
        list.show(ui, collection, takes_focus, commands);
    }
}

/// The buttons that open a collection.
pub fn offer_others(ui: &mut Ui, surroundings: &Surroundings, commands: &mut Vec<Command>) {
    ui.horizontal_wrapped(|ui| {
        Button::of(&actions::OPEN_FOLDER).weight(Weight::Raised).run(ui, &actions::OPEN_FOLDER, commands);
        offer_golly(ui, surroundings, commands);
    });
}

pub fn offer_golly(ui: &mut Ui, surroundings: &Surroundings, commands: &mut Vec<Command>) {
    if let Some(folder) = &surroundings.golly_patterns
        && ui.add(Button::new("Golly's patterns")).clicked()
    {
        commands.push(Command::FileChosen(FileAction::OpenFolder, folder.clone()));
    }
}

impl List {
    fn show(&mut self, ui: &mut Ui, collection: &Arc<Collection>, takes_focus: bool, commands: &mut Vec<Command>) {
        let width = ui.available_width() - 2.0 * GAP;
        let hint = "Search by name, folder or rule";
        let (field, entered) = widgets::field(ui, "Search the collection", hint, width, &mut self.filter.query);
        self.pick_rows(collection);
        self.summary(ui, collection);

        let has_facts = ui.available_height() >= LEAST_HEIGHT_FOR_FACTS;
        let height = ui.available_height() - if has_facts { FACTS_HEIGHT } else { GAP };
        let resumed = self.row_of(self.opened).filter(|_| takes_focus);
        let steered = resumed.or(self.steer(ui, &field, entered, (height / ROW_PITCH) as usize));
        if (takes_focus || entered) && steered.is_none() {
            field.request_focus();
        }
        if let Some(row) = steered {
            let top = row as f32 * ROW_PITCH;
            self.scrolled = self.scrolled.max(top + ROW_HEIGHT - height).min(top);
        }
        let area = ScrollArea::vertical().max_height(height).auto_shrink(false).animated(false);
        let area = area.id_salt("collection").vertical_scroll_offset(self.scrolled);
        let shown = area.show_viewport(ui, |ui, viewport| self.rows_in(ui, viewport, collection, steered, commands));
        self.scrolled = shown.state.clamped_offset().y;
        if has_facts {
            collection_row::facts(ui, self.described.map(|index| &collection.items[index]));
        }
    }

    fn pick_rows(&mut self, collection: &Collection) {
        let wanted = (self.filter.clone(), collection.glanced());
        let earlier = self.picked_for.replace(wanted.clone());
        if earlier.as_ref() == Some(&wanted) {
            return;
        }
        let is_unreadable = |index: &usize| matches!(collection.items[*index].glance(), Some(Glance::Unreadable(_)));
        self.unreadable = (0..collection.items.len()).filter(is_unreadable).count();
        self.rows = collection.search(&self.filter.query);
        self.rows.retain(|index| !(self.filter.hides_unreadable && is_unreadable(index)));
        if earlier.is_some_and(|(filter, _)| filter != self.filter) {
            self.scrolled = 0.0;
        }
    }

    fn summary(&mut self, ui: &mut Ui, collection: &Collection) {
        let all = collection.items.len();
        let mut text = match self.rows.len() {
            shown if shown == all => counted(all, "file"),
            0 => format!("Nothing matches, out of {}", counted(all, "file")),
            shown => format!("{} of {}", grouped(shown), counted(all, "file")),
        };
        // Not the collection's own count, which may have reached the end since the rows were picked.
        if let Some((_, glanced)) = self.picked_for.as_ref().filter(|(_, glanced)| *glanced < all) {
            text += &format!("  ·  reading, {}%", 100 * glanced / all);
            ui.ctx().request_repaint_after(REFRESH);
        }
        ui.horizontal(|ui| widgets::aside(ui, text));
        // It is there from the start, or the list would move under the pointer when the first bad file is read.
        let label = format!("Hide files that do not open ({})", grouped(self.unreadable));
        let hiding = egui::Checkbox::new(&mut self.filter.hides_unreadable, label);
        if ui.add_enabled(self.unreadable > 0, hiding).changed() {
            ui.ctx().request_repaint();
        }
        collection.omissions.iter().for_each(|omission| widgets::problem(ui, &omission.to_string()));
    }

    fn row_of(&self, index: Option<usize>) -> Option<usize> {
        self.rows.binary_search(&index?).ok()
    }

    /// The row that a key moves the focus to. egui would not find one that has yet to be made.
    fn steer(&self, ui: &Ui, field: &Response, entered: bool, page: usize) -> Option<usize> {
        let last = self.rows.len().checked_sub(1)?;
        let presses = |key: Key| ui.input(|input| input.num_presses(key));
        let down = presses(Key::ArrowDown) + page.max(1) * presses(Key::PageDown);
        let up = presses(Key::ArrowUp) + page.max(1) * presses(Key::PageUp);
        let target = match self.row_of(self.focused) {
            _ if entered || field.has_focus() && down > 0 => Some(0),
            Some(_) if presses(Key::Home) > 0 => Some(0),
            Some(_) if presses(Key::End) > 0 => Some(last),
            Some(0) if up > down => {
                field.request_focus();
                None
            }
            Some(row) if up + down > 0 => Some((row + down).saturating_sub(up).min(last)),
            _ => return None,
        };
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        target
    }

    fn rows_in(
        &mut self,
        ui: &mut Ui,
        viewport: Rect,
        collection: &Arc<Collection>,
        steered: Option<usize>,
        commands: &mut Vec<Command>,
    ) {
        let corner = ui.max_rect().min;
        let size = vec2(ui.available_width() - GAP, ROW_HEIGHT);
        ui.set_height((self.rows.len() as f32 * ROW_PITCH - GAP).max(0.0));
        // With one more on each side, for Tab to go to.
        let end = ((viewport.max.y / ROW_PITCH) as usize + 2).min(self.rows.len());
        let in_view = ((viewport.min.y / ROW_PITCH) as usize).saturating_sub(1).min(end)..end;
        collection.prefer(&self.rows[in_view.clone()]);
        let was_focused = self.focused.take();
        let pointer_moved = ui.input(|input| input.pointer.delta() != Vec2::ZERO || input.is_scrolling());
        for row in in_view {
            let index = self.rows[row];
            let rect = Rect::from_min_size(corner + vec2(0.0, row as f32 * ROW_PITCH), size);
            let id = Id::unique(("collection row", index));
            if collection.items[index].glance().is_none() {
                ui.ctx().request_repaint_after(REFRESH_IN_VIEW);
            }
            let card = collection_row::show(ui, id, rect, &collection.items[index], self.opened == Some(index));
            if steered == Some(row) {
                card.request_focus();
                ui.ctx().request_repaint();
            }
            if card.has_focus() {
                self.focused = Some(index);
            }
            if card.hovered() && pointer_moved || card.has_focus() && was_focused != Some(index) || card.clicked() {
                self.described = Some(index);
            }
            if card.clicked() {
                self.opened = Some(index);
                commands.push(Command::OpenItem(index));
            }
        }
    }
}
