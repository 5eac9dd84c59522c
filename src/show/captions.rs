//! Paints words that carry across a room, over the foot of the screen.

use std::sync::Arc;

use egui::{Align, Color32, FontId, Galley, Mesh, Painter, Rect, pos2, text::LayoutJob};

use super::Scene;
use crate::{
    count::Count,
    render::{Colour, Theme},
    words::{brief, counted},
};

/// Sizes are in units, of which a wide screen is 54 across and about 30 down.
const MARGIN: f32 = 1.6;
const TITLE: f32 = 2.0;
const CARD_TITLE: f32 = 1.7;
const CAPTION: f32 = 1.05;
const COUNTERS: f32 = 0.8;
const LARGE_COUNTERS: f32 = 1.2;
/// The room that is kept for the counters, which would otherwise rewrap the caption as they grow.
const COUNTERS_WIDTH: f32 = 12.0;
/// The shade reaches this far above the words, and is this dark behind them.
const SHADE_REACH: f32 = 6.0;
const SHADE: f32 = 0.8;
const SHADE_BANDS: u32 = 12;

#[derive(Clone, Copy, Default)]
pub struct Captions<'a> {
    pub title: &'a str,
    pub caption: &'a str,
    /// The generation and the population.
    pub counters: Option<(&'a Count, &'a Count)>,
    pub is_centred: bool,
    /// For a board that is in no show, and has nothing else to say.
    pub has_large_counters: bool,
}

impl<'a> Captions<'a> {
    pub fn of(scene: &'a Scene, generation: &'a Count, population: &'a Count) -> Self {
        let counters = scene.has_counters.then_some((generation, population));
        Self {
            title: &scene.title,
            caption: &scene.caption,
            counters,
            is_centred: scene.is_a_card,
            has_large_counters: false,
        }
    }

    /// `shown` is from 0 to 1.
    pub fn paint(self, painter: &Painter, screen: Rect, theme: Theme, shown: f32) {
        let has_words = !self.title.is_empty() || !self.caption.is_empty();
        if shown <= 0.0 || !has_words && self.counters.is_none() {
            return;
        }
        let palette = theme.palette();
        let unit = (screen.height() / 30.0).min(screen.width() / 54.0);
        let inside = screen.shrink(MARGIN * unit);
        let kept_clear = if self.counters.is_some() { COUNTERS_WIDTH * unit } else { 0.0 };
        let (align, x, width) = match self.is_centred {
            true => (Align::Center, inside.center().x, inside.width() - 2.0 * kept_clear),
            false => (Align::Min, inside.left(), inside.width() - kept_clear),
        };
        let lay_out = |text: &str, size: f32, align: Align| laid_out(painter, text, size * unit, width, align);

        let mut lines = Vec::new();
        let mut top = inside.bottom();
        let title_size = if self.is_centred { CARD_TITLE } else { TITLE };
        for (text, size, strength) in [(self.caption, CAPTION, 0.9), (self.title, title_size, 1.0)] {
            if !text.is_empty() {
                let galley = lay_out(text, size, align);
                top -= galley.size().y;
                lines.push((pos2(x, top), galley, strength));
                top -= 0.25 * unit;
            }
        }
        if let Some((generation, population)) = self.counters {
            let text = format!("Generation {}\n{}", brief(generation), counted(population, "live cell"));
            let galley = lay_out(&text, if self.has_large_counters { LARGE_COUNTERS } else { COUNTERS }, Align::Max);
            let place = pos2(inside.right(), inside.bottom() - galley.size().y);
            top = top.min(place.y);
            lines.push((place, galley, 0.85));
        }

        painter.add(shade(screen, top + 1.5 * unit, SHADE_REACH * unit, faded(palette.dead, SHADE * shown)));
        for (place, galley, strength) in lines {
            painter.galley(place, galley, faded(palette.words, strength * shown));
        }
    }
}

fn faded([red, green, blue, _]: Colour, strength: f32) -> Color32 {
    Color32::from_rgb(red, green, blue).gamma_multiply(strength)
}

/// Long text is set smaller, and is never cut.
fn laid_out(painter: &Painter, text: &str, size: f32, width: f32, halign: Align) -> Arc<Galley> {
    let at = |size: f32| {
        let font = FontId::proportional(size.round().max(1.0));
        painter
            .layout_job(LayoutJob { halign, ..LayoutJob::simple(text.to_owned(), font, Color32::PLACEHOLDER, width) })
    };
    Some(at(size)).filter(|galley| galley.rows.len() <= 2).unwrap_or_else(|| at(0.7 * size))
}

/// It is full from `y` down, and dies away over `reach` above that.
fn shade(screen: Rect, y: f32, reach: f32, colour: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    let edge = (0..=SHADE_BANDS).map(|band: u32| band as f32 / SHADE_BANDS as f32);
    let edge = edge.map(|share: f32| (y - reach * (1.0 - share), share * share * (3.0 - 2.0 * share)));
    for (y, strength) in edge.chain([(screen.bottom(), 1.0)]) {
        for x in [screen.left(), screen.right()] {
            mesh.colored_vertex(pos2(x, y), colour.gamma_multiply(strength));
        }
    }
    (0..mesh.vertices.len() as u32 - 2).for_each(|first: u32| mesh.add_triangle(first, first + 1, first + 2));
    mesh
}
