//! Ships that have been lifted out of a room, and fly on by arithmetic.

use std::sync::Arc;

use super::kinds::Kind;
use crate::{
    census::ash::Orbit,
    world::{Point, Region},
};

/// Cells this far apart share no neighbour, and so leave each other alone for a generation.
const SAFE_DISTANCE: f64 = 3.0;
/// Covers rounding, on the safe side.
const SLACK: f64 = 1e-6;

/// The least and the greatest coordinate along one axis.
type Span = [f64; 2];

/// Anything that travels, from one phase on.
#[derive(Debug)]
pub struct Ship {
    orbit: Orbit,
    /// Ships that fly close together may have been taken for one.
    pub objects: Vec<Kind>,
    /// In cells a generation, across and down.
    velocity: [f64; 2],
    /// A box that holds it in every phase while it moves smoothly at that velocity.
    hull: [Span; 2],
}

impl Ship {
    pub fn new(orbit: Orbit, objects: Vec<Kind>) -> Self {
        let velocity = coordinates(orbit.shift).map(|cells| cells / orbit.phases.len() as f64);
        let mut hull = [[f64::MAX, f64::MIN]; 2];
        for (generation, cells) in orbit.phases.iter().enumerate() {
            for (axis, [least, greatest]) in hull.iter_mut().enumerate() {
                for &cell in cells {
                    let place = coordinates(cell)[axis] - velocity[axis] * generation as f64;
                    *least = least.min(place - SLACK);
                    *greatest = greatest.max(place + SLACK);
                }
            }
        }
        Self { orbit, objects, velocity, hull }
    }
}

#[derive(Clone, Debug)]
pub struct Flight {
    pub ship: Arc<Ship>,
    /// Where the (0, 0) of its first phase was, and when.
    pub from: Point,
    pub since: u64,
}

impl Flight {
    fn hull(&self, generation: u64) -> [Span; 2] {
        let flown = (generation - self.since) as f64;
        let Ship { velocity, hull, .. } = &*self.ship;
        [0, 1].map(|axis| hull[axis].map(|place| place + coordinates(self.from)[axis] + velocity[axis] * flown))
    }

    pub fn cells(&self, generation: u64) -> impl Iterator<Item = Point> + '_ {
        let Orbit { phases, shift } = &self.ship.orbit;
        let flown = (generation - self.since) as usize;
        let periods = (flown / phases.len()) as i64;
        let corner = self.from + Point::new(shift.x * periods, shift.y * periods);
        phases[flown % phases.len()].iter().map(move |&cell| corner + cell)
    }

    /// The sides are left, top, right and bottom.
    pub fn heads_for(&self, side: usize) -> bool {
        let speed = self.ship.velocity[side % 2];
        if side < 2 { speed < 0.0 } else { speed > 0.0 }
    }

    /// For each side that it heads for, how much more than a safe distance it is beyond that side of a region, and its
    /// speed that way.
    fn leads(&self, region: Region, generation: u64) -> impl Iterator<Item = (f64, f64)> + '_ {
        let hull = self.hull(generation);
        let least = coordinates(region.corner);
        let greatest = coordinates(region.end).map(|end| end - 1.0);
        (0..4).filter(|&side| self.heads_for(side)).map(move |side| {
            let axis = side % 2;
            let distance = if side < 2 { least[axis] - hull[axis][1] } else { hull[axis][0] - greatest[axis] };
            (distance - SAFE_DISTANCE, self.ship.velocity[axis].abs())
        })
    }

    /// The generations for which nothing that is now in a region can touch it, even at the speed of light.
    pub fn safe_from(&self, region: Region, generation: u64) -> u64 {
        self.leads(region, generation).map(|(lead, _)| lead as u64).max().unwrap_or(0)
    }

    /// The generations until nothing within a region can touch it any more.
    pub fn time_to_leave(&self, region: Region, generation: u64) -> u64 {
        self.leads(region, generation).map(|(lead, speed)| (-lead / speed).ceil() as u64).min().unwrap_or(u64::MAX)
    }

    /// Whether their hulls keep a safe distance from this generation on.
    pub fn never_meets(&self, other: &Self, generation: u64) -> bool {
        let own = self.hull(generation);
        let others = other.hull(generation);
        let mut first_near = 0.0_f64;
        let mut last_near = f64::MAX;
        for axis in 0..2 {
            // They are near along this axis while the way that this one has gained on the other is between these.
            let least = others[axis][0] - own[axis][1] - SAFE_DISTANCE;
            let greatest = others[axis][1] - own[axis][0] + SAFE_DISTANCE;
            let gain = self.ship.velocity[axis] - other.ship.velocity[axis];
            if gain != 0.0 {
                first_near = first_near.max((least / gain).min(greatest / gain));
                last_near = last_near.min((least / gain).max(greatest / gain));
            } else if least >= 0.0 || greatest <= 0.0 {
                return true;
            }
        }
        first_near > last_near
    }
}

fn coordinates(Point { x, y }: Point) -> [f64; 2] {
    [x as f64, y as f64]
}
