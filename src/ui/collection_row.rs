//! How one file of a collection is shown.

use egui::{Id, Label, Rect, Response, RichText, Ui, Vec2, text::LayoutJob};

use super::{
    icons::Icon,
    pictures,
    tokens::{SMALL_TEXT, Tokens},
    widgets,
};
use crate::{
    collection::{Glance, Item},
    words::{byte_count, counted},
};

pub const ROW_HEIGHT: f32 = 70.0;
const PICTURE: Vec2 = Vec2::splat(62.0);

fn caption(glance: Option<&Glance>) -> String {
    match glance {
        None => String::new(),
        Some(Glance::Pattern(facts)) => format!("{}  ·  {}", counted(&facts.population, "cell"), facts.rule.title()),
        Some(Glance::Zip) => "A zip. Open it to look inside.".to_owned(),
        Some(Glance::Large { bytes }) => format!("Too many cells to preview  ·  {}", byte_count(*bytes)),
        Some(Glance::Unreadable(why)) => widgets::sentence(why),
    }
}

pub fn show(ui: &mut Ui, id: Id, rect: Rect, item: &Item, is_open: bool) -> Response {
    let tokens = Tokens::in_use(ui);
    let glance = item.glance();
    let card = widgets::card_at(ui, id, rect, item.title(), is_open, |ui| {
        match glance {
            Some(Glance::Pattern(facts)) => pictures::thumbnail(ui, PICTURE, &facts.thumbnail),
            Some(Glance::Zip) => pictures::symbol(ui, PICTURE, Some((Icon::FOLDER, tokens.weak_text))),
            Some(Glance::Unreadable(_)) => pictures::symbol(ui, PICTURE, Some((Icon::WARNING, tokens.bad))),
            Some(Glance::Large { .. }) | None => pictures::symbol(ui, PICTURE, None),
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(Label::new(RichText::new(item.title())).truncate().show_tooltip_when_elided(false));
            if let Some(Glance::Unreadable(_)) = glance {
                return small_lines(ui, caption(glance), 2);
            }
            small_lines(ui, caption(glance), 1);
            small_lines(ui, if item.title() == item.file_name { item.folder.clone() } else { item.shown_path() }, 1);
        });
    });
    ui.ctx().accesskit_node_builder(card.id, |node| node.set_description(caption(glance)));
    card
}

/// Under the list, for the file that was last pointed at.
pub fn facts(ui: &mut Ui, item: Option<&Item>) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.separator();
    let Some(item) = item else {
        return widgets::aside(ui, "Point at a pattern to read about it. Click it to open it.");
    };
    small_lines(ui, item.shown_path(), 2);
    let remarks = item.glance().and_then(Glance::facts).map(|facts| facts.remarks.clone());
    small_lines(ui, remarks.filter(|remarks| !remarks.is_empty()).unwrap_or(caption(item.glance())), 5);
}

/// What does not fit in that many rows is left out.
fn small_lines(ui: &mut Ui, text: String, most_rows: usize) {
    let font = egui::FontId::proportional(SMALL_TEXT);
    let mut job = LayoutJob::simple(text, font, Tokens::in_use(ui).weak_text, ui.available_width());
    job.wrap.max_rows = most_rows;
    job.wrap.break_anywhere = most_rows == 1;
    let galley = ui.painter().layout_job(job);
    ui.add(Label::new(galley).show_tooltip_when_elided(false));
}
