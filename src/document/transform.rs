//! Turning and flipping cells, and the regions that they lie in.

use crate::world::{Board, OutOfMemory, Point, Region, Tree, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    Rotate,
    FlipAcross,
    FlipDown,
}

/// How many times a stroke is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mirror {
    #[default]
    Off,
    Two,
    Four,
    Eight,
}

impl Transform {
    pub fn apply(self, cells: &Board) -> Result<Board, OutOfMemory> {
        match self {
            Self::Rotate => cells.rotated(),
            Self::FlipAcross => cells.mirrored(),
            Self::FlipDown => cells.upturned(),
        }
    }

    /// The cells, which lie in `from`, with that region's new top left at `corner`.
    pub fn apply_to_plane(self, cells: &Tree, from: Region, corner: Point) -> Result<Tree, OutOfMemory> {
        let sides = from.end - from.corner;
        let (turn, turned_corner) = match self {
            Self::Rotate => (Turn::Clockwise, Point::new(-sides.y, 0)),
            Self::FlipAcross => (Turn::LeftToRight, Point::new(-sides.x, 0)),
            Self::FlipDown => (Turn::TopToBottom, Point::new(0, -sides.y)),
        };
        let turned = cells.shifted(&(Tree::CENTRE - from.corner).into())?.turned(turn)?;
        turned.shifted(&(corner - Tree::CENTRE - turned_corner).into())
    }

    /// About the region's middle.
    pub fn apply_to_region(self, region: Region) -> Region {
        let Point { x, y } = region.end - region.corner;
        let end = if self == Self::Rotate { Point::new(y, x) } else { Point::new(x, y) };
        Region { corner: Point::ORIGIN, end }.centred_on(region.middle())
    }
}
