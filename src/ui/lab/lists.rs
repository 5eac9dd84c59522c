//! The lists beside the wall: the census, the rarest objects and the longest lives.

use std::sync::Arc;

use egui::{Id, Rect, RichText, ScrollArea, Ui, Vec2, vec2};
use rustc_hash::FxHashMap;

use crate::{
    app::{App, Command, LabCommand, Sight},
    render::Theme,
    search::{self, Findings, Tally},
    ui::{
        census::in_words,
        pictures,
        tokens::GAP,
        widgets::{self, TILE_PADDING, aside},
    },
    words::{counted, grouped},
    world::Board,
};

const PICTURE_SIDE: f32 = 40.0;
const ROW_HEIGHT: f32 = PICTURE_SIDE + 2.0 * TILE_PADDING;
const MOST_RAREST: usize = 100;
const MOST_UNSETTLED: usize = 100;
/// Beyond this many, the pictures that are remembered are forgotten again.
const MOST_PICTURES: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum List {
    #[default]
    Census,
    Rarest,
    Longest,
}

enum Row<'a> {
    Object(&'a Tally),
    Life { soup: u64, lifespan: u64 },
    Unsettled(u64),
}

#[derive(Default)]
pub struct Lists {
    /// By an object's code or a soup's number.
    pictures: FxHashMap<String, Board>,
    /// What each list showed last. One that is pointed at stays so, or its rows would move from under the pointer.
    shown: FxHashMap<List, Arc<Findings>>,
}

impl Lists {
    /// It takes all the room that is left.
    pub fn show(&mut self, ui: &mut Ui, list: List, app: &App, commands: &mut Vec<Command>) {
        let Some(latest) = &app.lab.findings else { return };
        let is_held =
            list != List::Census && app.lab.is_running && ui.rect_contains_pointer(ui.available_rect_before_wrap());
        let held = self.shown.remove(&list).filter(|shown| is_held && shown.series == latest.series);
        let findings = held.unwrap_or_else(|| latest.clone());
        let rows = rows_of(list, &findings);
        if rows.is_empty() {
            aside(ui, "Nothing yet.");
        }
        ScrollArea::vertical().id_salt(list).auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, in_view| {
            for index in in_view {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width() - GAP, ROW_HEIGHT));
                let id = Id::unique((list, index));
                commands.extend(self.row(ui, id, rect, &rows[index], &findings, app.settings.theme).map(Command::Lab));
            }
        });
        self.shown.insert(list, findings);
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        id: Id,
        rect: Rect,
        row: &Row,
        findings: &Findings,
        theme: Theme,
    ) -> Option<LabCommand> {
        let (title, detail, look) = match *row {
            Row::Object(Tally { code, count, soups }) => {
                let name = findings.name_of(code);
                let kind = if name.is_some() { code.clone() } else { in_words(code) };
                let look = soups.first().map(|&soup| LabCommand::Look(soup, Sight::Object(code.clone())));
                (name.map_or(code.clone(), widgets::capitalised), format!("{}  ·  {kind}", grouped(count)), look)
            }
            Row::Life { soup, lifespan } => (
                counted(lifespan, "generation"),
                format!("Soup {soup}"),
                Some(LabCommand::Look(soup, Sight::Life(lifespan))),
            ),
            Row::Unsettled(soup) => {
                ("Does not settle".to_owned(), format!("Soup {soup}"), Some(LabCommand::Look(soup, Sight::Unsettled)))
            }
        };
        let picture = self.picture(row, findings);
        let card = widgets::card_at(ui, id, rect, &title, false, |ui| {
            pictures::object(ui, Vec2::splat(PICTURE_SIDE), picture, findings.series.rule, theme);
            widgets::captions(ui, RichText::new(&title), [detail]);
        });
        // A long code does not fit the row.
        let card = if let Row::Object(tally) = row { card.on_hover_text(&tally.code) } else { card };
        look.filter(|_| card.clicked())
    }

    fn picture(&mut self, row: &Row, findings: &Findings) -> &Board {
        if self.pictures.len() >= MOST_PICTURES {
            self.pictures.clear();
        }
        let series = &findings.series;
        match *row {
            Row::Object(Tally { code, .. }) => {
                self.pictures.entry(code.clone()).or_insert_with(|| search::picture_of(code).unwrap_or_default())
            }
            Row::Life { soup, .. } | Row::Unsettled(soup) => {
                let key = format!("{} {} {soup}", series.symmetry, series.prefix);
                self.pictures.entry(key).or_insert_with(|| series.board(soup).unwrap_or_default().0)
            }
        }
    }
}

fn rows_of(list: List, findings: &Findings) -> Vec<Row<'_>> {
    match list {
        List::Census => findings.objects.iter().map(Row::Object).collect(),
        List::Rarest => findings.rarest().into_iter().take(MOST_RAREST).map(Row::Object).collect(),
        List::Longest => {
            let lives = findings.longest.iter().map(|life| Row::Life { soup: life.soup, lifespan: life.lifespan });
            lives.chain(findings.unsettled.iter().take(MOST_UNSETTLED).map(|&soup| Row::Unsettled(soup))).collect()
        }
    }
}
