//! The soups that are settling before the user's eyes.

use egui::{Align2, FontId, Id, Rect, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, vec2};

use crate::{
    app::{App, Command, LabCommand, Sight},
    search::Dish,
    ui::{
        pictures::Screen,
        tokens::{GAP, RADIUS, SMALL_TEXT, Tokens},
    },
    words::counted,
};

/// In points. Any smaller, and a cell would be too small to see.
const LEAST_SIDE: f32 = 160.0;
const CAPTION_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub struct Wall(Vec<Screen>);

impl Wall {
    /// It takes all the room that is left.
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Vec<Command>) {
        let dishes = &app.lab.wall;
        self.0.resize_with(dishes.len(), Screen::default);
        let area = ui.available_rect_before_wrap();
        let (columns, rows, side) = grid(area.size(), dishes.len());
        let pitch = vec2(side + GAP, side + CAPTION_HEIGHT + GAP);
        for (index, (dish, screen)) in dishes.iter().zip(&mut self.0).take(columns * rows).enumerate() {
            let corner = area.min + pitch * vec2((index % columns) as f32, (index / columns) as f32);
            let rect = Rect::from_min_size(corner, pitch - Vec2::splat(GAP));
            let frame = (dish.soup as usize).rotate_left(16) ^ dish.generation as usize;
            let mut inside = ui.new_child(UiBuilder::new().max_rect(rect));
            screen.show(&mut inside, Vec2::splat(side), (frame, &dish.cells), app.lab.rule, app.settings.theme);
            if face(ui, index, rect, dish) {
                commands.push(Command::Lab(LabCommand::Look(dish.soup, Sight::Soup)));
            }
        }
    }
}

/// The columns, rows and side of the dishes that fill the most of the room.
fn grid(room: Vec2, dishes: usize) -> (usize, usize, f32) {
    let layout = |(columns, rows): (usize, usize)| {
        let each = (room + Vec2::splat(GAP)) / vec2(columns as f32, rows as f32) - vec2(GAP, GAP + CAPTION_HEIGHT);
        (columns, rows, each.min_elem().floor().max(1.0))
    };
    let shapes = (1..=dishes).flat_map(|columns| (1..=dishes / columns).map(move |rows| (columns, rows)));
    let roomy = shapes.map(layout).filter(|(_, _, side)| *side >= LEAST_SIDE);
    roomy.max_by_key(|&(columns, rows, side)| (columns * rows, side as u32)).unwrap_or(layout((1, 1)))
}

/// Writes the caption, and says whether the dish was pressed.
fn face(ui: &Ui, index: usize, rect: Rect, dish: &Dish) -> bool {
    let tokens = Tokens::in_use(ui);
    let response = ui.interact(rect, Id::unique(("dish", index)), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("Soup {}", dish.soup)));
    let (state, colour) = match dish.objects {
        Some(0) => ("died out".to_owned(), tokens.text),
        Some(objects) => (counted(objects, "object"), tokens.text),
        None => (format!("gen {}", dish.generation), tokens.weak_text),
    };
    let caption = rect.with_min_y(rect.bottom() - CAPTION_HEIGHT).shrink2(vec2(2.0 * GAP, 0.0));
    let font = FontId::proportional(SMALL_TEXT);
    ui.painter().text(
        caption.left_center(),
        Align2::LEFT_CENTER,
        format!("#{}", dish.soup),
        font.clone(),
        tokens.weak_text,
    );
    ui.painter().text(caption.right_center(), Align2::RIGHT_CENTER, state, font, colour);
    let outline = match (response.has_focus(), response.hovered()) {
        (true, _) => Stroke::new(2.0, tokens.marker),
        (false, true) => Stroke::new(2.0, tokens.accent),
        (false, false) => Stroke::new(1.0, tokens.border),
    };
    ui.painter().rect_stroke(rect.with_max_y(caption.top()), RADIUS - 4, outline, StrokeKind::Inside);
    response.clicked()
}
