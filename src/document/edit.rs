//! The edits that a user can make, each broken down into stamps: small boards merged in at a place.

use std::sync::Arc;

use crate::world::{Board, OutOfMemory, Rect, Size, Soup};

/// A long stroke is cut into pieces of this length, so that its stamps stay small.
const PIECE_CELLS: i64 = 256;

/// A cell's position that may lie off the board.
pub type Place = (i64, i64);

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

    pub fn size_of(self, size: Size) -> Size {
        if self == Self::Rotate { Size::new(size.height, size.width) } else { size }
    }
}

#[derive(Clone, Debug)]
pub enum Edit {
    Stroke {
        from: Place,
        to: Place,
        brush: Brush,
    },
    /// Adds live cells.
    Add {
        cells: Arc<Board>,
        corner: Place,
    },
    Clear(Rect),
    Fill(Rect, Soup),
    /// Takes the cells of a rectangle away, and adds them elsewhere.
    Move {
        from: Rect,
        corner: Place,
        transform: Option<Transform>,
    },
}

#[derive(Clone)]
pub(super) struct Stamp {
    cells: Arc<Board>,
    corner: Place,
    mix: fn(u64, u64) -> u64,
}

fn add(old: u64, new: u64) -> u64 {
    old | new
}

fn erase(old: u64, new: u64) -> u64 {
    old & !new
}

impl Stamp {
    pub fn adding(cells: Arc<Board>, corner: Place) -> Self {
        Self { cells, corner, mix: add }
    }

    pub fn replacing(cells: Board, rect: Rect) -> Self {
        Self { cells: Arc::new(cells), corner: rect.top_left(), mix: |_, new| new }
    }

    /// The part of a board that it covers, if any.
    pub fn rect_on(&self, board: Size) -> Option<Rect> {
        board.clip(self.corner, self.cells.size())
    }

    pub fn apply(&self, board: &mut Board) {
        board.merge(&self.cells, self.corner, self.mix);
    }

    /// Itself and its reflections about the board's middle.
    fn reflections(self, mirror: Mirror, board: Size) -> Result<Vec<Self>, OutOfMemory> {
        let (width, height) = (i64::from(board.width), i64::from(board.height));
        let mut stamps = vec![self];
        for axis in [Mirror::Eight, Mirror::Four, Mirror::Two].into_iter().filter(|&axis| axis <= mirror) {
            for Self { cells, corner: (x, y), mix } in stamps.clone() {
                let (cells, corner) = match axis {
                    Mirror::Eight => {
                        (cells.rotated()?.mirrored()?, (y + (width - height) / 2, x - (width - height) / 2))
                    }
                    Mirror::Four => (cells.upturned()?, (x, height - y - i64::from(cells.size().height))),
                    _ => (cells.mirrored()?, (width - x - i64::from(cells.size().width), y)),
                };
                stamps.push(Self { cells: Arc::new(cells), corner, mix });
            }
        }
        Ok(stamps)
    }
}

/// The cells of a straight line, each touching the last.
pub fn line((x, y): Place, to: Place) -> impl Iterator<Item = Place> {
    let (dx, dy) = (to.0 - x, to.1 - y);
    let length = dx.abs().max(dy.abs());
    let along = move |distance: i64, step: i64| (2 * distance * step + length).div_euclid(2 * length.max(1));
    (0..=length).map(move |step| (x + along(dx, step), y + along(dy, step)))
}

pub(super) fn stroke(
    from: Place,
    to: Place,
    brush: Brush,
    alive: bool,
    board: Size,
) -> Result<Vec<Stamp>, OutOfMemory> {
    let size = i64::from(brush.size);
    // Measured in half cells, so that tips of even and odd width are both centred.
    let tip_row = |row: i64| {
        let reach = (size * size - 2 * i64::from(size > 2) - (2 * row + 1 - size).pow(2)).isqrt();
        (size - reach) / 2..(size + reach + 1) / 2
    };
    let tip: Vec<_> = (0..size).map(tip_row).collect();
    let centres: Vec<Place> = line(from, to).collect();
    let mut stamps = Vec::new();
    for piece in centres.chunks(PIECE_CELLS as usize) {
        let (first, last) = (piece[0], piece[piece.len() - 1]);
        let (left, top) = (first.0.min(last.0), first.1.min(last.1));
        let extent = |a: i64, b: i64| a.abs_diff(b) as u32 + brush.size;
        let mut cells = Board::new(Size::new(extent(first.0, last.0), extent(first.1, last.1)))?;
        for &(x, y) in piece {
            for (row, run) in (y - top..).zip(&tip) {
                cells.set_run(row as u32, (x - left + run.start) as u32..(x - left + run.end) as u32, true);
            }
        }
        let corner = (left - (size - 1) / 2, top - (size - 1) / 2);
        let stamp = Stamp { cells: Arc::new(cells), corner, mix: if alive { add } else { erase } };
        stamps.extend(stamp.reflections(brush.mirror, board)?);
    }
    Ok(stamps)
}
