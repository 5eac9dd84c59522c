//! Small pictures of boards, for cards and ghosts.

use egui::{Color32, ColorImage, Painter, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2};

use super::tokens::{RADIUS, Tokens};
use crate::{
    document::Piece,
    world::{Board, Size, Thumbnail},
};

const LARGEST_CELL: f32 = 14.0;

/// Makes room for a picture of `size`, paints the dead background, and returns where its first cell goes.
fn frame(ui: &mut Ui, room: Vec2, size: Size) -> Option<Rect> {
    let (rect, _) = ui.allocate_exact_size(room, Sense::hover());
    ui.painter().rect_filled(rect, RADIUS - 2, Tokens::in_use(ui).dead);
    let cells = vec2(size.width as f32, size.height as f32);
    let pixels = ((room - Vec2::splat(6.0)) / cells).min_elem().min(LARGEST_CELL) * ui.pixels_per_point();
    let side = if pixels >= 2.0 { pixels.floor() } else { pixels } / ui.pixels_per_point();
    ui.is_rect_visible(rect)
        .then(|| Rect::from_min_size((rect.center() - cells * side / 2.0).round(), Vec2::splat(side)))
}

fn cell(painter: &Painter, first: Rect, x: u32, y: u32, colour: Color32) {
    let rect = first.translate(vec2(x as f32, y as f32) * first.width());
    if first.width() >= 5.0 {
        painter.rect_filled(Rect::from_min_max(rect.min, rect.max - Vec2::splat(1.0)), first.width() / 6.0, colour);
    } else {
        // egui's smoothing makes a rectangle of a pixel or two vanish.
        let mut mesh = egui::Mesh::default();
        mesh.add_colored_rect(rect, colour);
        painter.add(mesh);
    }
}

pub fn board(ui: &mut Ui, room: Vec2, board: &Board) {
    if let Some(first) = frame(ui, room, board.size()) {
        board.live_cells().for_each(|live| cell(ui.painter(), first, live.x, live.y, Tokens::in_use(ui).live));
    }
}

/// Any life at all is plainly visible, and more is brighter.
fn strength(density: u8) -> f32 {
    if density == 0 { 0.0 } else { 0.3 + 0.7 * (f32::from(density) / 255.0).sqrt() }
}

pub fn thumbnail(ui: &mut Ui, room: Vec2, thumbnail: &Thumbnail) {
    let Some(first) = frame(ui, room, thumbnail.size) else { return };
    let tokens = Tokens::in_use(ui);
    for (index, &density) in (0..).zip(&thumbnail.densities).filter(|(_, density)| **density > 0) {
        let colour = tokens.dead.lerp_to_gamma(tokens.live, strength(density));
        cell(ui.painter(), first, index % thumbnail.size.width, index / thumbnail.size.width, colour);
    }
}

/// A white picture of a pattern of any size, to be tinted and stretched over its place on the board.
pub struct Silhouette(TextureHandle);

impl Silhouette {
    pub fn new(context: &egui::Context, cells: &Piece) -> Self {
        const LONGEST_SIDE: u32 = 1024;
        let Thumbnail { size, densities } = match cells {
            Piece::Small(cells) => Thumbnail::with_population(cells, LONGEST_SIDE).0,
            Piece::Vast(tree) => Thumbnail::of_plane(tree, LONGEST_SIDE)
                .unwrap_or(Thumbnail { size: Size::square(1), densities: vec![0] }),
        };
        let pixels = densities.into_iter().map(|density| Color32::WHITE.gamma_multiply(strength(density))).collect();
        let image = ColorImage::new([size.width as usize, size.height as usize], pixels);
        Self(context.load_texture(
            "ghost",
            image,
            TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST },
        ))
    }

    pub fn paint(&self, painter: &Painter, rect: Rect, tint: Color32) {
        painter.image(self.0.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), tint);
    }
}
