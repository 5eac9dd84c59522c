//! Small pictures of boards, for cards and ghosts.

use egui::{Color32, ColorImage, Painter, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2};

use super::{
    icons::Icon,
    tokens::{ICON_SIDE, RADIUS, Tokens, opaque},
};
use crate::{
    document::Piece,
    render::Theme,
    rule::Rule,
    world::{Board, Cell, Size, Thumbnail, Tiling},
};

const LARGEST_CELL: f32 = 14.0;
const SHARP: TextureOptions = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };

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

fn paint_cells(painter: &Painter, first: Rect, cells: impl Iterator<Item = (Cell, Color32)>) {
    // egui's smoothing makes a rectangle of a pixel or two vanish.
    let mut unsmoothed = egui::Mesh::default();
    for (cell, colour) in cells {
        let rect = first.translate(vec2(cell.x as f32, cell.y as f32) * first.width());
        if first.width() >= 5.0 {
            painter.rect_filled(Rect::from_min_max(rect.min, rect.max - Vec2::splat(1.0)), first.width() / 6.0, colour);
        } else {
            unsmoothed.add_colored_rect(rect, colour);
        }
    }
    painter.add(unsmoothed);
}

/// In the place of a picture that there is none of.
pub fn symbol(ui: &mut Ui, room: Vec2, icon: Option<(Icon, Color32)>) {
    if let Some((middle, (icon, colour))) = frame(ui, room, Size::square(1)).zip(icon) {
        icon.paint(ui.painter(), Rect::from_center_size(middle.center(), Vec2::splat(1.4 * ICON_SIDE)), colour);
    }
}

pub fn board(ui: &mut Ui, room: Vec2, board: &Board) {
    if let Some(first) = frame(ui, room, board.size()) {
        let colour = Tokens::in_use(ui).live;
        paint_cells(ui.painter(), first, board.live_cells().map(|live| (live, colour)));
    }
}

/// With its states, and with its cells in the shape that the rule gives them.
pub fn object(ui: &mut Ui, room: Vec2, cells: &Board, rule: Rule, theme: Theme) {
    let colour = |cell: Cell| opaque(theme.palette().state_colour(cells.state(cell), rule.states()));
    if !rule.is_hexagonal() {
        if let Some(first) = frame(ui, room, cells.size()) {
            paint_cells(ui.painter(), first, cells.live_cells().map(|cell| (cell, colour(cell))));
        }
        return;
    }
    let middle = |cell: Cell| {
        let (right, down) = Tiling::Hexagons.shown((cell.x.into(), cell.y.into()));
        pos2(right as f32, down as f32)
    };
    let extent = Rect::from_points(&cells.live_cells().map(middle).collect::<Vec<_>>());
    let sides = extent.size().ceil() + Vec2::splat(1.0);
    let Some(first) = frame(ui, room, Size::new(sides.x as u32, sides.y as u32)) else { return };
    let centre = first.min + sides * first.width() / 2.0;
    for cell in cells.live_cells() {
        let place = centre + (middle(cell) - extent.center()) * first.width();
        ui.painter().circle_filled(place, (0.47 * first.width()).max(0.6), colour(cell));
    }
}

/// Any life at all is plainly visible, and more is brighter.
fn strength(density: u8) -> f32 {
    if density == 0 { 0.0 } else { 0.3 + 0.7 * (f32::from(density) / 255.0).sqrt() }
}

pub fn thumbnail(ui: &mut Ui, room: Vec2, thumbnail: &Thumbnail) {
    let Some(first) = frame(ui, room, thumbnail.size) else { return };
    let tokens = Tokens::in_use(ui);
    let width = thumbnail.size.width;
    let lit = (0..).zip(&thumbnail.densities).filter(|(_, density)| **density > 0);
    let coloured = lit.map(|(index, &density): (u32, _)| {
        (Cell::new(index % width, index / width), tokens.dead.lerp_to_gamma(tokens.live, strength(density)))
    });
    paint_cells(ui.painter(), first, coloured);
}

/// Shows one frame of a film at a time.
#[derive(Default)]
pub struct Screen(Option<(TextureHandle, (usize, Theme))>);

impl Screen {
    /// The frame comes with its number, and is stretched over all the room.
    pub fn show(&mut self, ui: &mut Ui, room: Vec2, (number, cells): (usize, &Board), rule: Rule, theme: Theme) {
        let (rect, _) = ui.allocate_exact_size(room, Sense::hover());
        if !ui.is_rect_visible(rect) {
            return;
        }
        let kept = self.0.take().filter(|(_, shown)| *shown == (number, theme)).map(|(texture, _)| texture);
        let texture = kept.unwrap_or_else(|| ui.ctx().load_texture("film", image(cells, rule, theme), SHARP));
        egui::Image::new((texture.id(), room)).corner_radius(RADIUS - 4).paint_at(ui, rect);
        self.0 = Some((texture, (number, theme)));
    }
}

/// Each cell is two pixels wide, so that a row of hexagons can lie half a cell to the left of the one above.
fn image(cells: &Board, rule: Rule, theme: Theme) -> ColorImage {
    let Size { width, height } = cells.size();
    let palette = theme.palette();
    let pixel = |x: u32, y: u32| {
        let slant = if rule.is_hexagonal() { 2 * width + y - height / 2 } else { 0 };
        opaque(palette.state_colour(cells.state(Cell::new((x + slant) / 2 % width, y)), rule.states()))
    };
    let pixels = (0..height).flat_map(|y| (0..2 * width).map(move |x| pixel(x, y)));
    ColorImage::new([2 * width as usize, height as usize], pixels.collect())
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
        Self(context.load_texture("ghost", image, SHARP))
    }

    /// The corners go clockwise from the top left.
    pub fn paint(&self, painter: &Painter, corners: [egui::Pos2; 4], color: Color32) {
        let mut mesh = egui::Mesh::with_texture(self.0.id());
        let places = corners.into_iter().zip([pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)]);
        mesh.vertices.extend(places.map(|(pos, uv)| egui::epaint::Vertex { pos, uv, color }));
        mesh.indices.extend([0, 1, 2, 0, 2, 3]);
        painter.add(mesh);
    }
}

/// Cells of any number, as large as the room allows.
pub fn sketch(ui: &mut Ui, room: Vec2, silhouette: Option<(&Silhouette, Size)>) {
    let first = frame(ui, room, silhouette.map_or(Size::square(1), |(_, size)| size));
    if let Some((first, (silhouette, size))) = first.zip(silhouette) {
        let rect = Rect::from_min_size(first.min, first.size() * vec2(size.width as f32, size.height as f32));
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
        silhouette.paint(ui.painter(), corners, Tokens::in_use(ui).live);
    }
}
