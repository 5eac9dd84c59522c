//! The edits that a user can make, and the stamps that a stroke is made of.

use std::{ops::Range, sync::Arc};

use crate::world::{Blend, Board, FarPoint, OutOfMemory, Point, Region, Size, Soup, Stamp, Tree, Turn};

/// A long stroke is cut into pieces of this length, so that its stamps stay small.
const PIECE_CELLS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Alive,
    Dead,
    /// The opposite of the gesture's first cell.
    Flip,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mirror {
    #[default]
    Off,
    Two,
    Four,
    Eight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brush {
    pub ink: Ink,
    /// The round tip's width in cells.
    pub size: u32,
    pub mirror: Mirror,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    Rotate,
    FlipAcross,
    FlipDown,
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

/// Cells to be placed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Small(Arc<Board>),
    /// For the plane. The box of its live cells has its top left at (0, 0), and is within reach.
    Vast(Tree),
}

impl Piece {
    /// A larger box is quicker to handle as a tree.
    pub const MOST_SMALL_CELLS: u64 = 1 << 26;

    /// The live cells, and where their box was. Gives nothing if there are none, or if they reach too far.
    pub fn of_plane(tree: &Tree) -> Result<Option<(Self, FarPoint)>, OutOfMemory> {
        let Some(live) = tree.bounding_box() else { return Ok(None) };
        let at_origin = tree.shifted(&-&live.corner())?;
        let Some(region) = at_origin.bounding_box().and_then(|live| live.near()) else { return Ok(None) };
        let is_small = region.size().cells() <= Self::MOST_SMALL_CELLS;
        let piece = if is_small { at_origin.read(region)?.into() } else { Self::Vast(at_origin) };
        Ok(Some((piece, live.corner())))
    }

    /// Quick, since it compares no cells. Equal copies of a small one count as different.
    pub fn is_same(&self, other: &Self) -> bool {
        if let (Self::Small(own), Self::Small(other)) = (self, other) { Arc::ptr_eq(own, other) } else { self == other }
    }

    /// With its top left at (0, 0).
    pub fn region(&self) -> Region {
        match self {
            Self::Small(cells) => Region::of(cells.size()),
            Self::Vast(tree) => tree.bounding_box().and_then(|live| live.near()).unwrap_or_default(),
        }
    }

    pub fn transformed(&self, transform: Transform) -> Result<Self, OutOfMemory> {
        Ok(match self {
            Self::Small(cells) => transform.apply(cells)?.into(),
            Self::Vast(tree) => Self::Vast(transform.apply_to_plane(tree, self.region(), Point::ORIGIN)?),
        })
    }

    /// Of a part of its region.
    pub fn read(&self, part: Region) -> Result<Board, OutOfMemory> {
        match self {
            Self::Small(cells) => cells.reframed(part.size(), -part.corner),
            Self::Vast(tree) => tree.read(part),
        }
    }
}

impl From<Board> for Piece {
    fn from(cells: Board) -> Self {
        Self::Small(Arc::new(cells))
    }
}

impl From<Arc<Board>> for Piece {
    fn from(cells: Arc<Board>) -> Self {
        Self::Small(cells)
    }
}

#[derive(Clone, Debug)]
pub enum Edit {
    Stroke {
        from: Point,
        to: Point,
        brush: Brush,
    },
    /// Adds live cells.
    Add {
        cells: Piece,
        corner: Point,
    },
    Clear(Region),
    Fill(Region, Soup),
    /// Takes the cells of a rectangle away, and adds them elsewhere.
    Move {
        from: Region,
        corner: Point,
        transform: Option<Transform>,
    },
}

/// The cells of a straight line, each touching the last.
pub fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let way = to - from;
    let length = way.x.abs().max(way.y.abs());
    // `distance * step / length`, rounded to the nearest cell.
    let along = move |distance: i64, step: i64| (2 * distance * step + length).div_euclid(2 * length.max(1));
    (0..=length).map(move |step| from + Point::new(along(way.x, step), along(way.y, step)))
}

pub(super) fn stroke(
    from: Point,
    to: Point,
    brush: Brush,
    blend: Blend,
    board: Size,
) -> Result<Vec<Stamp>, OutOfMemory> {
    let tip = round_tip(brush.size);
    // The tip's top left lies this far from the cell that it is on. An even tip has more cells after it than before.
    let before = i64::from(brush.size - 1) / 2;
    let centres: Vec<Point> = line(from, to).collect();
    let mut stamps = Vec::new();
    for piece in centres.chunks(PIECE_CELLS) {
        let path = Region::spanning(piece[0], piece[piece.len() - 1]);
        let Size { width, height } = path.size();
        let mut cells = Board::new(Size::new(width + brush.size - 1, height + brush.size - 1))?;
        for &centre in piece {
            let Point { x, y } = centre - path.corner;
            for (row, run) in (y as u32..).zip(&tip) {
                cells.set_run(row, x as u32 + run.start..x as u32 + run.end, true);
            }
        }
        let stamp = Stamp::new(cells, path.corner - Point::new(before, before), blend);
        stamps.extend(with_reflections(stamp, brush.mirror, board)?);
    }
    Ok(stamps)
}

/// The columns that each row of the tip covers.
fn round_tip(size: u32) -> Vec<Range<u32>> {
    // Measured in half cells, so that tips of even and odd width are both centred. The radius is then `size`, less a
    // little that takes the corners off a tip of three.
    let radius_squared = size * size - if size > 2 { 2 } else { 0 };
    let run = |row: u32| {
        let from_middle = (2 * row + 1).abs_diff(size);
        let reach = (radius_squared - from_middle * from_middle).isqrt();
        (size - reach) / 2..(size + reach).div_ceil(2)
    };
    (0..size).map(run).collect()
}

/// Each mirror doubles the stamps so far: about the diagonal, then top to bottom, then left to right.
fn with_reflections(stamp: Stamp, mirror: Mirror, board: Size) -> Result<Vec<Stamp>, OutOfMemory> {
    let width = i64::from(board.width);
    let height = i64::from(board.height);
    let mut stamps = vec![stamp];
    for axis in [Mirror::Eight, Mirror::Four, Mirror::Two].into_iter().filter(|&axis| axis <= mirror) {
        for stamp in stamps.clone() {
            let Region { corner, end } = stamp.region();
            let (cells, corner) = match axis {
                Mirror::Eight => {
                    // The diagonal goes through the middle of a board that is not square.
                    let offset = (width - height) / 2;
                    (stamp.cells.rotated()?.mirrored()?, Point::new(corner.y + offset, corner.x - offset))
                }
                Mirror::Four => (stamp.cells.upturned()?, Point::new(corner.x, height - end.y)),
                Mirror::Two | Mirror::Off => (stamp.cells.mirrored()?, Point::new(width - end.x, corner.y)),
            };
            stamps.push(Stamp::new(cells, corner, stamp.blend));
        }
    }
    Ok(stamps)
}
