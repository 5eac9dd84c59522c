//! The edits that a user can make, and the stamps that a stroke is made of.

use std::ops::Range;

use super::{Mirror, Piece, Transform, hexagons};
use crate::{
    rule::Rule,
    world::{Blend, Board, Cell, OutOfMemory, Point, Region, Size, Soup, Stamp, Tiling, mix},
};

/// A long stroke is cut into pieces of this length, so that its stamps stay small.
const PIECE_CELLS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Alive,
    Dead,
    /// Dead if the gesture's first cell is in the brush's state, and else alive.
    Flip,
    /// Random cells, as dense as this soup. A wide stroke that was solid would mostly die at once.
    Scatter(Soup),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brush {
    pub ink: Ink,
    /// That of the cells which it brings to life.
    pub state: u8,
    /// The round tip's width in cells.
    pub size: u32,
    pub mirror: Mirror,
}

impl Brush {
    /// It may have been picked before the window knew of this rule.
    pub(super) fn state_under(self, rule: Rule) -> u8 {
        if u16::from(self.state) < rule.states() { self.state } else { 1 }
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
pub fn line(from: Point, to: Point, tiling: Tiling) -> impl Iterator<Item = Point> {
    let way = to - from;
    // Hexagons do not touch to the north-east, so that way takes a step for each column and another for each row.
    let takes_stairs = tiling == Tiling::Hexagons && way.x.signum() == -way.y.signum();
    let length = if takes_stairs { way.x.abs() + way.y.abs() } else { way.x.abs().max(way.y.abs()) };
    // `distance * step / length`, rounded to the nearest cell.
    let along = move |distance: i64, step: i64| (2 * distance * step + length).div_euclid(2 * length.max(1));
    (0..=length).map(move |step| {
        let x = along(way.x, step);
        from + Point::new(x, if takes_stairs { way.y.signum() * (step - x.abs()) } else { along(way.y, step) })
    })
}

pub(super) fn stroke(
    from: Point,
    to: Point,
    brush: Brush,
    blend: Blend,
    board: Size,
    rule: Rule,
) -> Result<Vec<Stamp>, OutOfMemory> {
    let tip = if rule.is_hexagonal() { hexagons::round_tip(brush.size) } else { round_tip(brush.size) };
    let side = tip.len() as u32;
    // The tip's top left lies this far from the cell that it is on. An even tip has more cells after it than before.
    let before = i64::from(side - 1) / 2;
    let centres: Vec<Point> = line(from, to, Tiling::of(rule)).collect();
    let mut stamps = Vec::new();
    for piece in centres.chunks(PIECE_CELLS) {
        let path = Region::spanning(piece[0], piece[piece.len() - 1]);
        let Size { width, height } = path.size();
        let mut cells = Board::new(Size::new(width + side - 1, height + side - 1))?;
        for &centre in piece {
            let Point { x, y } = centre - path.corner;
            for (row, run) in (y as u32..).zip(&tip).filter(|(_, run)| !run.is_empty()) {
                cells.set_run(row, x as u32 + run.start..x as u32 + run.end, true);
            }
        }
        if let Ink::Scatter(soup) = brush.ink {
            cells.merge(&scattered(soup, Region::new(path.corner, cells.size()))?, Point::ORIGIN, |tip, soup| {
                tip & soup
            });
        }
        let stamp =
            Stamp::new(cells.in_state(brush.state_under(rule))?, path.corner - Point::new(before, before), blend);
        stamps.extend(if rule.is_hexagonal() {
            hexagons::with_reflections(stamp, brush.mirror, Region::of(board).middle())?
        } else {
            with_reflections(stamp, brush.mirror, board)?
        });
    }
    Ok(stamps)
}

/// Each cell goes by its own place, so a stroke gets no denser where it crosses itself.
fn scattered(soup: Soup, region: Region) -> Result<Board, OutOfMemory> {
    Board::from_cells(region.size(), |cell: Cell| {
        let Point { x, y } = region.corner + cell.into();
        mix(mix(y as u32 ^ soup.seed).wrapping_add(x as u32)) % 256 < soup.density.in_256ths()
    })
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
