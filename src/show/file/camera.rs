//! Reads how a scene is filmed.

use super::{
    cast::Casting,
    keys::{Keys, Result},
};
use crate::{
    show::shot::{MOST_MEASURED_CELLS, Move, Pose, ROWS, Shot, Waypoint},
    world::Tiling,
};

pub const KEYS: [&str; 5] = ["camera", "x", "y", "rows", "waypoints"];
/// For waypoints with no time that a shortened scene has no room for.
const LEAST_FLIGHT_SECONDS: f64 = 0.1;
const PLACES: [f64; 2] = [-1e15, 1e15];

#[derive(Clone, Copy, clap::ValueEnum)]
enum Camera {
    Hold,
    Fit,
    Follow,
}

/// Whatever the keys leave out stays as in `usual`.
fn pose(keys: &Keys, usual: Pose) -> Result<Pose> {
    Ok(Pose {
        x: keys.number("x", PLACES)?.unwrap_or(usual.x),
        y: keys.number("y", PLACES)?.unwrap_or(usual.y),
        rows: keys.number("rows", ROWS)?.unwrap_or(usual.rows),
    })
}

pub fn shot(keys: &Keys, seconds: f64, casting: &Casting) -> Result<Shot> {
    let tiling = Tiling::of(casting.rule);
    let is_aimed = ["x", "y", "rows", "waypoints"].iter().any(|key| keys.has(key));
    let is_all_of_a_board = casting.covering.is_some_and(|board| casting.cells.size() == board);
    let framed = Pose::framing(casting.cells, tiling);
    let usual = match (is_all_of_a_board, is_aimed) {
        (true, _) => Pose::on(casting.cells),
        (false, true) => Pose { rows: framed.rows, ..Pose::on(casting.cells) },
        (false, false) => framed,
    };
    let first = pose(keys, usual)?;
    let is_measured = casting.space.size().is_none_or(|board| board.cells() <= MOST_MEASURED_CELLS);
    let motion = match keys.choice("camera")? {
        _ if keys.has("waypoints") => {
            keys.forbid(&["camera"], "has no part in a scene with waypoints; leave one of them out")?;
            Move::Through(waypoints(keys, seconds, first)?)
        }
        Some(Camera::Fit | Camera::Follow) if !is_measured => {
            return Err(keys.blame("camera", "on a board of over 4096×4096 cells, the camera holds or takes waypoints"));
        }
        Some(Camera::Fit) => {
            keys.forbid(&["x", "y", "rows"], "is chosen by a camera that fits; leave it out")?;
            Move::Fit
        }
        Some(Camera::Follow) => {
            keys.forbid(&["x", "y"], "is chosen by a camera that follows; leave it out")?;
            Move::Follow
        }
        None if is_measured && !is_aimed && !is_all_of_a_board && !casting.is_a_card => Move::Fit,
        None | Some(Camera::Hold) => Move::Hold,
    };
    Ok(Shot { first, motion, tiling, covering: casting.covering })
}

/// Those with no time are spread evenly over what is left of the scene.
fn waypoints(keys: &Keys, length: f64, first: Pose) -> Result<Vec<Waypoint>> {
    let tables =
        keys.tables("waypoints", "waypoints = [{ at = 0, rows = 50 }, { at = 10, x = 20, y = 30, rows = 500 }]")?;
    let mut waypoints: Vec<Waypoint> = Vec::new();
    for (index, keys) in tables.iter().enumerate() {
        keys.allow_only(&["at", "x", "y", "rows"], "a waypoint")?;
        let last = waypoints.last();
        let time_left = |last: &Waypoint| (length - last.seconds).max(LEAST_FLIGHT_SECONDS);
        let evenly = last.map_or(0.0, |last| last.seconds + time_left(last) / (tables.len() - index) as f64);
        let seconds = keys.number("at", [0.0, f64::from(u32::MAX)])?.unwrap_or(evenly);
        if last.is_some_and(|last| seconds <= last.seconds) {
            return Err(keys.blame("at", "each waypoint must come later than the one before"));
        }
        waypoints.push(Waypoint { seconds, pose: pose(keys, last.map_or(first, |last| last.pose))? });
    }
    Ok(waypoints)
}
