//! Places on the plane, however far out. A [`Point`] serves within [`Region::REACH`] of an anchor.

use std::ops::{Add, Neg};

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};
use serde::Serialize;

use super::{Point, Rect, Region};
use crate::count::as_json_integer;

/// Anchors lie two to this power apart.
const ANCHOR_SPACING_LOG2: u32 = 61;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct FarPoint {
    #[serde(serialize_with = "as_json_integer")]
    pub x: BigInt,
    #[serde(serialize_with = "as_json_integer")]
    pub y: BigInt,
}

impl FarPoint {
    pub fn is_origin(&self) -> bool {
        self.x.is_zero() && self.y.is_zero()
    }

    /// As a [`Point`], if it is within reach.
    pub fn near(&self) -> Option<Point> {
        let within_reach = |big: &BigInt| big.to_i64().filter(|small| small.unsigned_abs() <= Region::REACH as u64);
        Some(Point::new(within_reach(&self.x)?, within_reach(&self.y)?))
    }

    /// As a [`Point`] that is counted from an anchor, if it is within reach of that.
    pub fn seen_from(&self, anchor: &Self) -> Option<Point> {
        (self + &-anchor).near()
    }

    /// A place that has this one well within reach, and by which a tree is quick to shift.
    pub fn nearest_anchor(&self) -> Self {
        let half = 1_i64 << (ANCHOR_SPACING_LOG2 - 1);
        let rounded = |value: &BigInt| (value + half) >> ANCHOR_SPACING_LOG2 << ANCHOR_SPACING_LOG2;
        Self { x: rounded(&self.x), y: rounded(&self.y) }
    }

    /// The way to it, so many times over.
    pub fn times(&self, factor: &BigInt) -> Self {
        Self { x: &self.x * factor, y: &self.y * factor }
    }
}

impl From<Point> for FarPoint {
    fn from(point: Point) -> Self {
        Self { x: point.x.into(), y: point.y.into() }
    }
}

impl Add for &FarPoint {
    type Output = FarPoint;

    fn add(self, other: Self) -> FarPoint {
        FarPoint { x: &self.x + &other.x, y: &self.y + &other.y }
    }
}

impl Neg for &FarPoint {
    type Output = FarPoint;

    fn neg(self) -> FarPoint {
        FarPoint { x: -&self.x, y: -&self.y }
    }
}

/// A rectangle of cells, with the fields of a [`Rect`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct FarRect {
    #[serde(serialize_with = "as_json_integer")]
    pub x: BigInt,
    #[serde(serialize_with = "as_json_integer")]
    pub y: BigInt,
    #[serde(serialize_with = "as_json_integer")]
    pub width: BigInt,
    #[serde(serialize_with = "as_json_integer")]
    pub height: BigInt,
}

impl FarRect {
    pub fn corner(&self) -> FarPoint {
        FarPoint { x: self.x.clone(), y: self.y.clone() }
    }

    pub fn middle(&self) -> FarPoint {
        FarPoint { x: &self.x + &self.width / 2, y: &self.y + &self.height / 2 }
    }

    /// As a [`Region`], if all of it is within reach.
    pub fn near(&self) -> Option<Region> {
        let end = FarPoint { x: &self.x + &self.width, y: &self.y + &self.height };
        Some(Region { corner: self.corner().near()?, end: end.near()? })
    }
}

impl From<Rect> for FarRect {
    fn from(rect: Rect) -> Self {
        Self { x: rect.x.into(), y: rect.y.into(), width: rect.width.into(), height: rect.height.into() }
    }
}
