//! Places in a world, which may lie off a board. A [`Cell`] and a [`Rect`] always lie on one.

use std::ops::{Add, Neg, Sub};

use serde::Serialize;

use super::{Cell, Rect, Size};
use crate::words::brief;

/// A cell's position, or the way from one to another. y grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The cell that it is, unless it lies off the board.
    pub fn on(self, board: Size) -> Option<Cell> {
        Region::from(self).within(board).map(Rect::corner)
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self::new(cell.x.into(), cell.y.into())
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ORIGIN - self
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// The top left cell.
    pub corner: Point,
    /// Just past the bottom right one, in both directions.
    pub end: Point,
}

impl Region {
    /// How far from its anchor a place on the plane may lie. Such places can be added and subtracted freely.
    pub const REACH: i64 = 1 << 61;
    pub const WITHIN_REACH: Self =
        Self { corner: Point::new(-Self::REACH, -Self::REACH), end: Point::new(Self::REACH, Self::REACH) };

    pub fn new(corner: Point, size: Size) -> Self {
        let end = Point::new(corner.x.saturating_add(size.width.into()), corner.y.saturating_add(size.height.into()));
        Self { corner, end }
    }

    /// All of a board.
    pub fn of(board: Size) -> Self {
        Self::new(Point::ORIGIN, board)
    }

    /// The one whose [`Region::middle`] is `middle`.
    pub fn around(middle: Point, size: Size) -> Self {
        Self::new(middle - Self::of(size).middle(), size)
    }

    /// A box in the middle of a board, which it overlaps if it is the larger.
    pub fn centred(size: Size, board: Size) -> Self {
        Self::around(Self::of(board).middle(), size)
    }

    /// The smallest that holds both cells.
    pub fn spanning(a: Point, b: Point) -> Self {
        Self::from(a).union(b.into())
    }

    pub fn width(self) -> u64 {
        self.end.x.abs_diff(self.corner.x)
    }

    pub fn height(self) -> u64 {
        self.end.y.abs_diff(self.corner.y)
    }

    /// A side that is too long for a [`Size`] is cut short.
    pub fn size(self) -> Size {
        let side = |cells: u64| u32::try_from(cells).unwrap_or(u32::MAX);
        Size::new(side(self.width()), side(self.height()))
    }

    /// Of two middle cells, the right or lower one.
    pub fn middle(self) -> Point {
        self.corner + Point::new((self.width() / 2) as i64, (self.height() / 2) as i64)
    }

    pub fn moved(self, by: Point) -> Self {
        Self { corner: self.corner + by, end: self.end + by }
    }

    /// With a margin on every side.
    pub fn grown(self, margin: i64) -> Self {
        let margin = Point::new(margin, margin);
        Self { corner: self.corner - margin, end: self.end + margin }
    }

    /// The smallest that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            corner: Point::new(self.corner.x.min(other.corner.x), self.corner.y.min(other.corner.y)),
            end: Point::new(self.end.x.max(other.end.x), self.end.y.max(other.end.y)),
        }
    }

    /// The cells that are in both, if any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let corner = Point::new(self.corner.x.max(other.corner.x), self.corner.y.max(other.corner.y));
        let end = Point::new(self.end.x.min(other.end.x), self.end.y.min(other.end.y));
        (corner.x < end.x && corner.y < end.y).then_some(Self { corner, end })
    }

    pub fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn contains(self, point: Point) -> bool {
        self.holds(point.into())
    }

    /// The part of a board that it covers, if any.
    pub fn within(self, board: Size) -> Option<Rect> {
        let nearest = |point: Point| {
            Cell::new(point.x.clamp(0, board.width.into()) as u32, point.y.clamp(0, board.height.into()) as u32)
        };
        let corner = nearest(self.corner);
        let end = nearest(self.end);
        let size = Size::new(end.x - corner.x, end.y - corner.y);
        (size.cells() > 0).then(|| Rect::new(corner, size))
    }

    /// Moved so that its [`Region::middle`] is `middle`.
    pub fn centred_on(self, middle: Point) -> Self {
        self.moved(middle - self.middle())
    }

    /// Moved just far enough to lie in an area, if it fits there.
    pub fn kept_in(self, area: Self) -> Self {
        let to_start = area.corner - self.corner;
        let to_end = area.end - self.end;
        self.moved(Point::new(to_end.x.min(0).max(to_start.x), to_end.y.min(0).max(to_start.y)))
    }

    /// Its width and height, as a [`Size`] is written.
    pub fn sides(self) -> String {
        if self.width().max(self.height()) <= Size::MAX_SIDE.into() {
            return self.size().to_string();
        }
        format!("{} by {}", brief(self.width()), brief(self.height()))
    }
}

impl From<Point> for Region {
    fn from(cell: Point) -> Self {
        Self::new(cell, Size::square(1))
    }
}

impl From<Rect> for Region {
    fn from(rect: Rect) -> Self {
        Self::new(rect.corner().into(), rect.size())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_region_is_clipped_to_a_board_or_moved_onto_it() {
        let board = Size::new(10, 6);
        let overlapping = Region::spanning(Point::new(12, -2), Point::new(8, 1));
        assert_eq!(overlapping.within(board), Some(Rect { x: 8, y: 0, width: 2, height: 2 }));
        assert_eq!(overlapping.kept_in(Region::of(board)), Region::new(Point::new(5, 0), Size::new(5, 4)));
        assert_eq!(overlapping.moved(Point::new(1 << 61, 0)).within(board), None);
        let on_board = [(9, 5), (10, 5), (-1, 0)].map(|(x, y)| Point::new(x, y).on(board));
        assert_eq!(on_board, [Some(Cell::new(9, 5)), None, None]);
    }

    #[test]
    fn a_centred_box_shares_the_boards_middle_cell() {
        for (side, board, corner) in [(3, 24, 11), (4, 24, 10), (3, 5, 1), (4, 5, 0), (9, 4, -2)] {
            assert_eq!(Region::centred(Size::square(side), Size::square(board)).corner, Point::new(corner, corner));
        }
    }
}
