//! Which part of the board is in view. Screen positions are in points, and board positions in cells.

#[cfg(test)]
mod tests;

use crate::{
    rule::Rule,
    world::{Point, Region, Size, Spot, Tiling},
};

const MOST_POINTS_PER_CELL: f64 = 160.0;
/// Fitting stops here, so that a tiny board does not become a wall of tiles.
const MOST_FITTED_POINTS_PER_CELL: f64 = 64.0;
/// How quickly the view follows the wheel.
const ZOOM_RATE: f64 = 22.0;
/// A motion ends when no more than this is left: of its way on screen, and of the logarithm of its zoom.
const UNSEEN_POINTS: f64 = 0.3;
const UNSEEN_ZOOM: f64 = 0.004;
const FIT_MARGIN: f64 = 12.0;
/// The plane's widest view holds a square of this side, and its empty one a square of that.
const WIDEST_SIDE: f64 = (1_u64 << 60) as f64;
const LEAST_FOLLOWED_SIDE: f64 = 48.0;
/// The share of the view that a followed pattern is given, and how small it may get before the camera closes in.
const FOLLOWED_SHARE: f64 = 0.7;
const LEAST_FOLLOWED_SHARE: f64 = 0.2;
const FOLLOW_RATE: f64 = 5.0;
/// From this far out, the wheel zooms faster the further it goes, or the way to the widest view would take minutes.
const HASTE_BEGINS_POINTS_PER_CELL: f64 = 1.0 / 512.0;
const MOST_HASTE: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScreenPoint {
    pub x: f64,
    pub y: f64,
}

impl ScreenPoint {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

/// The part of the window that shows the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub middle: ScreenPoint,
    pub width: f64,
    pub height: f64,
    pub pixels_per_point: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    viewport: Viewport,
    /// The plane has none.
    board: Option<Size>,
    tiling: Tiling,
    /// The spot on the board that is in the middle of the view.
    focus: Spot,
    points_per_cell: f64,
    /// Until the user moves it, the camera keeps the whole board in view, or all the live cells of the plane.
    fitted: bool,
    followed: Region,
    motion: Option<Motion>,
}

#[derive(Clone, Copy, Debug)]
enum Motion {
    /// The logarithm of the zoom that is still to come, and the point that it is about.
    Zooming(f64, ScreenPoint),
    /// To a focus and a scale. In one second the distance left shrinks by e to the power `rate`.
    Flying { focus: Spot, points_per_cell: f64, rate: f64 },
}

impl Default for Camera {
    fn default() -> Self {
        let viewport =
            Viewport { middle: ScreenPoint::new(400.0, 300.0), width: 800.0, height: 600.0, pixels_per_point: 1.0 };
        Self {
            viewport,
            board: Some(Size::square(1)),
            tiling: Tiling::Squares,
            focus: Spot::default(),
            points_per_cell: 1.0,
            fitted: true,
            followed: Point::ORIGIN.into(),
            motion: None,
        }
    }
}

impl Camera {
    pub fn points_per_cell(&self) -> f64 {
        self.points_per_cell
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn set_viewport(&mut self, viewport: Viewport) {
        if std::mem::replace(&mut self.viewport, viewport) != viewport && self.fitted {
            self.fit(self.board);
        }
    }

    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// Its cells may be of another shape.
    pub fn set_rule(&mut self, rule: Rule) {
        let tiling = Tiling::of(rule);
        if std::mem::replace(&mut self.tiling, tiling) != tiling && self.fitted {
            self.fit(self.board);
        }
    }

    /// The columns and rows of a way on screen.
    fn in_cells(&self, dx: f64, dy: f64) -> (f64, f64) {
        self.tiling.in_cells((dx / self.points_per_cell, dy / self.points_per_cell))
    }

    fn scale_to_hold(&self, columns: f64, rows: f64) -> f64 {
        let (width, height) = self.tiling.box_round((columns, rows));
        let room = |side: f64, cells: f64| (side - 2.0 * FIT_MARGIN).max(64.0) / cells.max(1.0);
        room(self.viewport.width, width).min(room(self.viewport.height, height)).min(MOST_FITTED_POINTS_PER_CELL)
    }

    fn scale_to_hold_all(&self) -> f64 {
        let (width, height) =
            self.board.map_or((WIDEST_SIDE, WIDEST_SIDE), |size| (size.width.into(), size.height.into()));
        self.scale_to_hold(width, height)
    }

    fn scale_to_follow(&self) -> f64 {
        let side = |cells: u64| (cells as f64 / FOLLOWED_SHARE).clamp(LEAST_FOLLOWED_SIDE, WIDEST_SIDE);
        self.in_whole_pixels(self.scale_to_hold(side(self.followed.width()), side(self.followed.height())))
    }

    /// Whole pixels make every cell the same size.
    fn in_whole_pixels(&self, points_per_cell: f64) -> f64 {
        let pixels = points_per_cell * self.viewport.pixels_per_point;
        if pixels >= 5.0 { pixels.floor() / self.viewport.pixels_per_point } else { points_per_cell }
    }

    /// Shows all of a board, or with none all that is followed on the plane.
    pub fn fit(&mut self, board: impl Into<Option<Size>>) {
        *self = Self { board: board.into(), fitted: true, motion: None, ..*self };
        self.focus = Spot::middle_of(self.board.map_or(self.followed, Region::of));
        self.points_per_cell =
            if self.board.is_some() { self.in_whole_pixels(self.scale_to_hold_all()) } else { self.scale_to_follow() };
    }

    pub fn is_following(&self) -> bool {
        self.fitted && self.board.is_none()
    }

    pub fn stop_following(&mut self) {
        if self.is_following() {
            self.fitted = false;
            self.motion = None;
        }
    }

    /// Takes the box of the plane's live cells. It moves only once they leave the view or get lost in it, so that a
    /// restless pattern does not shake the picture.
    pub fn follow(&mut self, live: Region) {
        self.followed = live;
        if !self.is_following() {
            return;
        }
        let (focus, scale) = match self.motion {
            Some(Motion::Flying { focus, points_per_cell, .. }) => (focus, points_per_cell),
            _ => (self.focus, self.points_per_cell),
        };
        let is_in_view = |corner: Point| {
            let (dx, dy) = self.tiling.shown(Spot::from(corner).way_from(focus));
            let has_room = |cells: f64, side: f64| 2.0 * (cells.abs() * scale + FIT_MARGIN) <= side;
            has_room(dx, self.viewport.width) && has_room(dy, self.viewport.height)
        };
        let points_per_cell = self.scale_to_follow();
        let is_lost = scale / points_per_cell < LEAST_FOLLOWED_SHARE / FOLLOWED_SHARE;
        let goal = Spot::middle_of(live);
        // These two corners are the ones that reach furthest when rows are slanted.
        let corners = [Point::new(live.end.x, live.corner.y), Point::new(live.corner.x, live.end.y)];
        if (is_lost || !corners.into_iter().all(is_in_view)) && (goal, points_per_cell) != (focus, scale) {
            self.motion = Some(Motion::Flying { focus: goal, points_per_cell, rate: FOLLOW_RATE });
        }
    }

    /// With `rows` cells from the top of the view to the bottom.
    pub fn look_at(&mut self, focus: impl Into<Spot>, rows: f64) {
        let points_per_cell = self.viewport.height / rows;
        *self = Self { focus: focus.into(), points_per_cell, fitted: false, motion: None, ..*self };
    }

    pub fn fly_to(&mut self, focus: impl Into<Spot>, rows: f64, rate: f64) {
        self.motion = Some(Motion::Flying { focus: focus.into(), points_per_cell: self.viewport.height / rows, rate });
        self.fitted = false;
    }

    pub fn zoom_smoothly(&mut self, factor: f64, about: ScreenPoint) {
        let pending = if let Some(Motion::Zooming(pending, _)) = self.motion { pending } else { 0.0 };
        let doublings_out = (HASTE_BEGINS_POINTS_PER_CELL / (self.points_per_cell * pending.exp())).log2();
        let haste = if self.board.is_some() { 1.0 } else { (1.0 + doublings_out / 4.0).clamp(1.0, MOST_HASTE) };
        self.stop_following();
        self.motion = Some(Motion::Zooming(pending + haste * factor.ln(), about)).filter(|_| factor.ln().is_finite());
    }

    pub fn is_moving(&self) -> bool {
        self.motion.is_some()
    }

    /// A zoom that is under way is finished, and a flight ends where it is.
    pub fn halt(&mut self) {
        if let Some(Motion::Zooming(pending, about)) = self.motion.take() {
            self.zoom(pending.exp(), about);
        }
    }

    pub fn animate(&mut self, seconds: f64) {
        match self.motion {
            Some(Motion::Zooming(pending, about)) => self.go_on_zooming(pending, about, seconds),
            Some(Motion::Flying { focus, points_per_cell, rate }) => {
                self.go_on_flying(focus, points_per_cell, (-rate * seconds).exp())
            }
            None => {}
        }
    }

    fn go_on_zooming(&mut self, pending: f64, about: ScreenPoint, seconds: f64) {
        let left = pending * (-ZOOM_RATE * seconds).exp();
        let is_over = left.abs() <= UNSEEN_ZOOM;
        self.zoom(if is_over { pending } else { pending - left }.exp(), about);
        self.motion = (!is_over).then_some(Motion::Zooming(left, about));
    }

    /// `share_left` is how much of the way there remains after this move.
    fn go_on_flying(&mut self, goal: Spot, goal_scale: f64, share_left: f64) {
        let (dx, dy) = self.focus.way_from(goal);
        let distance = dx.hypot(dy);
        // For a long way it pulls back, so that the journey can be followed.
        let scale_that_shows_goal = (self.viewport.width / distance).max(self.scale_to_hold_all());
        let wanted = goal_scale.min(scale_that_shows_goal);
        let scale = wanted * (self.points_per_cell / wanted).powf(share_left);
        // The goal draws nearer on screen even while the zoom would push it away.
        let way_left = share_left * (self.points_per_cell / scale).min(1.0);
        self.focus = goal.moved((dx * way_left, dy * way_left));
        self.points_per_cell = scale;
        if distance * scale < UNSEEN_POINTS && (scale / goal_scale).ln().abs() < UNSEEN_ZOOM / 2.0 {
            self.focus = goal;
            self.points_per_cell = goal_scale;
            self.motion = None;
        }
    }

    /// Zooms in, if need be, until a box of this size takes up a fair share of the view.
    pub fn close_in_on(&mut self, size: Size) {
        let wanted = (self.scale_to_hold(size.width.into(), size.height.into()) / 3.0).min(8.0);
        if self.points_per_cell < wanted / 4.0 {
            self.zoom(wanted / self.points_per_cell, self.viewport.middle);
        }
    }

    /// The spot under `about` stays where it is.
    pub fn zoom(&mut self, factor: f64, about: ScreenPoint) {
        if factor.is_finite() && factor > 0.0 {
            let before = self.points_per_cell;
            let least = self.scale_to_hold_all() / if self.board.is_some() { 2.0 } else { 1.0 };
            self.points_per_cell = (self.points_per_cell * factor).clamp(least, MOST_POINTS_PER_CELL);
            let ScreenPoint { x, y } = self.viewport.middle;
            let growth = self.points_per_cell / before - 1.0;
            self.pan((x - about.x) * growth, (y - about.y) * growth);
        }
    }

    /// Moves the board on screen. Its edge stops at the middle of the view, so it cannot be lost.
    pub fn pan(&mut self, dx: f64, dy: f64) {
        let moved = self.focus.moved(self.in_cells(-dx, -dy));
        self.focus = self.board.map_or(moved, |board| moved.kept_in(Region::of(board)));
        self.fitted = false;
        self.motion = self.motion.filter(|motion| matches!(motion, Motion::Zooming(..)));
    }

    /// Pans just far enough to bring a cell into view.
    pub fn reveal(&mut self, cell: Point) {
        let Viewport { middle, width, height, .. } = self.viewport;
        let point = self.point_of(Spot::middle_of(cell.into()));
        let excess = |offset: f64, side: f64| {
            let reach = ((side - self.points_per_cell) / 2.0).max(0.0);
            offset.clamp(-reach, reach) - offset
        };
        let dx = excess(point.x - middle.x, width);
        let dy = excess(point.y - middle.y, height);
        if (dx, dy) != (0.0, 0.0) {
            self.pan(dx, dy);
        }
    }

    pub fn place_at(&self, point: ScreenPoint) -> Point {
        let ScreenPoint { x, y } = self.viewport.middle;
        let spot = self.focus.moved(self.in_cells(point.x - x, point.y - y));
        // A stroke to the pointer is never longer than a few boards, wherever the pointer claims to be.
        let near = Region::default().grown((4 * Size::MAX_SIDE).into());
        if self.board.is_some() { spot.kept_in(near) } else { spot }.cell_under(self.tiling)
    }

    pub fn middle(&self) -> Point {
        self.focus.cell
    }

    pub fn focus(&self) -> Spot {
        self.focus
    }

    /// From the top of the view to its bottom.
    pub fn rows(&self) -> f64 {
        self.viewport.height / self.points_per_cell
    }

    pub fn cells_across(&self) -> f64 {
        self.viewport.width / self.points_per_cell
    }

    pub fn point_of(&self, spot: impl Into<Spot>) -> ScreenPoint {
        let ScreenPoint { x, y } = self.viewport.middle;
        let (dx, dy) = self.tiling.shown(spot.into().way_from(self.focus));
        ScreenPoint::new(x + dx * self.points_per_cell, y + dy * self.points_per_cell)
    }
}
