//! Asks how an image is to become cells, and shows the result of each choice.

use std::sync::Arc;

use egui::{Ui, vec2};

use super::{
    dialog::{Focus, WIDTH, buttons},
    pictures::{self, Silhouette},
    tokens::GAP,
    widgets,
};
use crate::{
    app::{App, Command},
    formats::{Across, Image, Threshold, Tracing},
    world::{Board, Pattern, Size},
};

/// Larger would not follow a slider.
const LONGEST_SIDE: u32 = 2048;
/// An image that is no larger is first offered with a cell for each pixel.
const FIRST_ROOM: Size = Size::square(480);

type Traced = Result<(Board, Silhouette), String>;

pub struct TraceDialog {
    original: Arc<Image>,
    /// No larger than can be asked for.
    working: Arc<Image>,
    as_board: bool,
    tracing: Tracing,
    traced: Option<(Tracing, Traced)>,
}

/// The width at which an image just fits.
fn width_within(image: &Image, room: Size) -> u32 {
    let Size { width, height } = image.size();
    (u64::from(room.height) * u64::from(width) / u64::from(height)).clamp(1, room.width.into()) as u32
}

impl TraceDialog {
    pub fn new(image: &Arc<Image>, app: &App, as_board: bool) -> Self {
        let widest = width_within(image, Size::square(LONGEST_SIDE));
        let smaller = (widest < image.size().width).then(|| image.scaled(Across(widest)).ok()).flatten();
        let board = app.status.space().size().filter(|board| !as_board && board.width.min(board.height) >= 96);
        let across = width_within(image, FIRST_ROOM).min(board.map_or(u32::MAX, |board| width_within(image, board)));
        let mut tracing = Tracing { across: Some(Across(across.min(image.size().width))), ..Tracing::default() };
        // A light logo on a clear ground has nothing dark in it.
        if image.traced(tracing).is_ok_and(|cells| cells.population() == 0) {
            tracing.threshold = Threshold(100.0);
        }
        Self {
            original: image.clone(),
            working: smaller.map_or(image.clone(), Arc::new),
            as_board,
            tracing,
            traced: None,
        }
    }

    pub fn is_of(&self, image: &Arc<Image>) -> bool {
        Arc::ptr_eq(&self.original, image)
    }

    pub fn show(&mut self, ui: &mut Ui, name: &Option<String>, commands: &mut Vec<Command>) {
        self.traced.take_if(|(of, _)| *of != self.tracing);
        let (_, traced) = self.traced.get_or_insert_with(|| (self.tracing, trace(ui, &self.working, self.tracing)));
        let height = (ui.ctx().content_rect().height() - 380.0).clamp(100.0, 260.0);
        pictures::sketch(
            ui,
            vec2(WIDTH, height),
            traced.as_ref().ok().map(|(cells, silhouette)| (silhouette, cells.size())),
        );

        let tracing = &mut self.tracing;
        let mut across = tracing.across.map_or(1, |across| across.0);
        let widest = width_within(&self.working, Size::square(LONGEST_SIDE));
        let label = format!("Size: {} cells", self.working.size_at(Across(across)));
        widgets::slider(ui, &label, "Cells across", &mut across, 1..=widest, true);
        tracing.across = Some(Across(across));
        let mut threshold = tracing.threshold.0 as u32;
        let label = format!("Live up to a brightness of {threshold}%");
        widgets::slider(ui, &label, "Threshold", &mut threshold, 0..=100, false);
        tracing.threshold = Threshold(threshold.into());
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0 * GAP;
            ui.checkbox(&mut tracing.dither, "Dither, for a photograph");
            ui.checkbox(&mut tracing.invert, "Swap live and dead");
        });

        let cells = match traced {
            Ok((cells, _)) if cells.live_cells().next().is_some() => Some(&*cells),
            Ok(_) => {
                widgets::aside(ui, "No cell is live. Try another brightness.");
                None
            }
            Err(problem) => {
                widgets::problem(ui, problem);
                None
            }
        };
        let is_done = buttons(ui, if self.as_board { "Open" } else { "Paste" }, cells.is_some(), Focus::Yes, commands);
        if let Some(cells) = cells.filter(|_| is_done) {
            let name = name.clone().or((!self.as_board).then(|| "The image".to_owned()));
            let pattern = Arc::new(Pattern { cells: cells.clone(), name, ..Pattern::default() });
            commands.extend([
                Command::Answer(true),
                if self.as_board { Command::Opened(pattern) } else { Command::Pasted(pattern) },
            ]);
        }
    }
}

fn trace(ui: &Ui, image: &Image, tracing: Tracing) -> Traced {
    let cells = image.traced(tracing).map_err(|error| error.to_string())?;
    let silhouette = Silhouette::new(ui.ctx(), &cells.clone().into());
    Ok((cells, silhouette))
}
