//! Shows a chart in the theme's colours, and draws it anew only when it changes.

use egui::{Color32, ColorImage, Role, Sense, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo};

use crate::{
    chart::{Chart, Palette},
    render::Theme,
    ui::{tokens::Tokens, widgets},
};

/// In points. A chart that filled a large screen would be slow to draw, and hard to take in.
const LARGEST: Vec2 = Vec2::new(1280.0, 800.0);

/// What a picture was drawn from.
type Order = (Chart, Vec2, f32, Theme);

#[derive(Default)]
pub struct ChartView(Option<(Order, TextureHandle)>);

impl ChartView {
    /// It takes all the room that is left.
    pub fn show(&mut self, ui: &mut Ui, chart: Chart, theme: Theme) {
        let room = ui.available_size();
        if room.min_elem() < 1.0 {
            return;
        }
        let order = (chart, room.min(LARGEST).floor(), ui.pixels_per_point(), theme);
        if self.0.as_ref().is_none_or(|(drawn, _)| *drawn != order) {
            match order.0.pixels(order.1.into(), order.2, &palette(Tokens::of(theme))) {
                Ok(pixels) => {
                    let size = [pixels.width as usize, pixels.height as usize];
                    let image = ColorImage::from_rgba_premultiplied(size, &pixels.rgba);
                    self.0 = Some((order, ui.ctx().load_texture("chart", image, TextureOptions::LINEAR)));
                }
                Err(error) => return widgets::problem(ui, &error.to_string()),
            }
        }
        let (rect, response) = ui.allocate_exact_size(room, Sense::hover());
        if let Some(((chart, size, ..), texture)) = &self.0 {
            response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Chart: {}", chart.title())));
            let corner = (rect.center_top() - Vec2::new(size.x / 2.0, 0.0)).round();
            egui::Image::new((texture.id(), *size)).paint_at(ui, egui::Rect::from_min_size(corner, *size));
        }
    }
}

fn palette(tokens: &Tokens) -> Palette {
    let rgb = |colour: Color32| [colour.r(), colour.g(), colour.b()];
    Palette {
        background: rgb(tokens.panel),
        text: rgb(tokens.text),
        grid: rgb(tokens.border),
        series: [rgb(tokens.accent), rgb(tokens.second_series)],
    }
}
