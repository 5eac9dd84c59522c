//! Where a scene's camera points.

use crate::world::{Region, Size, Tiling};

/// A scene is composed for a screen of this shape.
const WIDE_SCREEN: f64 = 16.0 / 9.0;
/// The live cells of a larger board are not looked for, so a camera that would go by them stays still.
pub const MOST_MEASURED_CELLS: u64 = 1 << 24;
pub const ROWS: [f64; 2] = [2.0, 1e15];
/// Cells that are framed take this share of the screen's width or height, and are no fewer than so many rows.
const FRAMED_SHARE: (f64, f64) = (0.8, 0.66);
const LEAST_FRAMED_ROWS: f64 = 14.0;
/// They lie this share of the screen above its middle, clear of the captions.
const FRAMED_LIFT: f64 = 0.06;
/// How quickly a camera takes up the cells' motion, and the longest time over which that is worked out at once.
const CHASING_RATE: f64 = 0.9;
const LONGEST_CHASE_SECONDS: f64 = 0.1;
/// As a share of the rows in view, and as a logarithm of the zoom.
const MOST_LAG: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The place in the middle of the screen.
    pub x: f64,
    pub y: f64,
    /// From the top of the screen to the bottom.
    pub rows: f64,
}

impl Pose {
    pub fn framing(cells: Region, tiling: Tiling) -> Self {
        let (columns, rows) = (cells.width() as f64, cells.height() as f64);
        let (width, height) = tiling.box_round((columns, rows));
        let in_view =
            (width / WIDE_SCREEN / FRAMED_SHARE.0).max(height / FRAMED_SHARE.1).clamp(LEAST_FRAMED_ROWS, ROWS[1]);
        Self { rows: in_view, ..Self::on(cells) }.lifted(tiling)
    }

    /// It shows all their rows.
    pub fn on(cells: Region) -> Self {
        let middle = |start: i64, length: u64| start as f64 + length as f64 / 2.0;
        let rows = (cells.height() as f64).clamp(ROWS[0], ROWS[1]);
        Self { x: middle(cells.corner.x, cells.width()), y: middle(cells.corner.y, cells.height()), rows }
    }

    pub fn lifted(self, tiling: Tiling) -> Self {
        let (right, down) = tiling.in_cells((0.0, FRAMED_LIFT * self.rows));
        Self { x: self.x + right, y: self.y + down, ..self }
    }

    /// A narrower screen shows more rows, so that nothing is cut off at its sides.
    pub fn widened_for(self, aspect: f64) -> Self {
        Self { rows: self.rows * (WIDE_SCREEN / aspect).max(1.0), ..self }
    }

    /// Moved and zoomed as little as it takes to see nothing beyond a board.
    pub fn covered_by(self, board: Size, tiling: Tiling, aspect: f64) -> Self {
        let (width, height) = (f64::from(board.width), f64::from(board.height));
        let (across, down) = tiling.in_cells((aspect, 1.0));
        let rows = self.rows.min(width / across).min(height / down);
        let within = |place: f64, seen: f64, side: f64| place.max(seen / 2.0).min(side - seen / 2.0);
        Self { x: within(self.x, rows * across, width), y: within(self.y, rows * down, height), rows }
    }

    /// The way to the goal shrinks evenly on the screen, however far the zoom changes.
    fn towards(self, goal: Self, share: f64) -> Self {
        let rows = self.rows * (goal.rows / self.rows).powf(share);
        let is_a_zoom = (goal.rows / self.rows - 1.0).abs() > 1e-3;
        let along = if is_a_zoom { (rows - self.rows) / (goal.rows - self.rows) } else { share };
        Self { x: self.x + (goal.x - self.x) * along, y: self.y + (goal.y - self.y) * along, rows }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    pub seconds: f64,
    pub pose: Pose,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    Hold,
    /// Keeps all the live cells in view.
    Fit,
    /// Keeps their middle in view, at one zoom.
    Follow,
    /// In the order of their times.
    Through(Vec<Waypoint>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    pub first: Pose,
    pub motion: Move,
    pub tiling: Tiling,
    /// A board that is to fill the screen.
    pub covering: Option<Size>,
}

impl Shot {
    pub fn watches_the_cells(&self) -> bool {
        matches!(self.motion, Move::Fit | Move::Follow)
    }

    /// Where the camera would be if it had no weight. It stays where it is while there are no cells to go by.
    fn goal(&self, seconds: f64, live: Option<Region>) -> Option<Pose> {
        match &self.motion {
            Move::Hold => None,
            Move::Fit => live.map(|live| Pose::framing(live, self.tiling)),
            Move::Follow => live.map(|live| Pose { rows: self.first.rows, ..Pose::on(live) }.lifted(self.tiling)),
            Move::Through(waypoints) => along(waypoints, seconds),
        }
    }
}

fn along(waypoints: &[Waypoint], seconds: f64) -> Option<Pose> {
    let reached = waypoints.partition_point(|waypoint| waypoint.seconds <= seconds);
    let (Some(from), Some(to)) = (reached.checked_sub(1).map(|index| waypoints[index]), waypoints.get(reached)) else {
        return waypoints.get(reached.saturating_sub(1)).map(|waypoint| waypoint.pose);
    };
    let share = (seconds - from.seconds) / (to.seconds - from.seconds);
    Some(from.pose.towards(to.pose, share * share * (3.0 - 2.0 * share)))
}

/// A shot's camera, in motion.
#[derive(Clone, Debug)]
pub struct Dolly {
    pub pose: Pose,
    /// Of x, y and the logarithm of the rows. It learns them, so that it does not trail behind a ship.
    speeds: [f64; 3],
}

impl Dolly {
    pub fn new(shot: &Shot, live: Option<Region>) -> Self {
        Self { pose: shot.goal(0.0, live).unwrap_or(shot.first), speeds: [0.0; 3] }
    }

    /// Moves on by `passed` seconds, to the scene's time `seconds`.
    pub fn roll(&mut self, shot: &Shot, seconds: f64, passed: f64, live: Option<Region>) {
        let Some(goal) = shot.goal(seconds, live) else { return };
        if shot.watches_the_cells() {
            let parts = (passed / LONGEST_CHASE_SECONDS).ceil();
            (0..parts as u32).for_each(|_| self.chase(goal, passed / parts));
        } else {
            self.pose = goal;
        }
    }

    fn chase(&mut self, goal: Pose, seconds: f64) {
        let chased = |now: f64, goal: f64, speed: &mut f64, most_lag: f64| {
            let lag = goal - now;
            *speed += CHASING_RATE * CHASING_RATE * lag * seconds;
            (now + (*speed + 2.0 * CHASING_RATE * lag) * seconds).clamp(goal - most_lag, goal + most_lag)
        };
        let [x_speed, y_speed, zoom_speed] = &mut self.speeds;
        // When cells die off, a lurch inwards would be worse than some empty space.
        let wanted_rows = goal.rows.ln().max(self.pose.rows.ln() - MOST_LAG);
        let rows = chased(self.pose.rows.ln(), wanted_rows, zoom_speed, 2.0 * MOST_LAG).exp().clamp(ROWS[0], ROWS[1]);
        let x = chased(self.pose.x, goal.x, x_speed, MOST_LAG * rows * WIDE_SCREEN);
        let y = chased(self.pose.y, goal.y, y_speed, MOST_LAG * rows * WIDE_SCREEN);
        self.pose = Pose { x, y, rows };
    }
}
