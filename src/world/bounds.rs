//! How large a board is, and what lies beyond it.

use std::{ops::Range, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Blend, Board, OutOfMemory, Point, Rect, Region, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edges {
    /// Opposite sides are joined.
    #[default]
    Wrap,
    /// Cells beyond the border are empty at every generation.
    Dead,
}

impl Edges {
    /// As `--edges` and JSON spell them. The plane has none.
    pub fn name_of(edges: Option<Self>) -> &'static str {
        match edges {
            Some(Self::Wrap) => "wrap",
            Some(Self::Dead) => "dead",
            None => "infinite",
        }
    }
}

impl FromStr for Edges {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named =
            [Self::Wrap, Self::Dead].into_iter().find(|&edges| text.eq_ignore_ascii_case(Self::name_of(Some(edges))));
        named.ok_or("edges are either wrap or dead")
    }
}

/// What `--edges` and a scene can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeChoice {
    Bounded(Edges),
    Infinite,
}

impl FromStr for EdgeChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case(Edges::name_of(None)) {
            return Ok(Self::Infinite);
        }
        text.parse().map(Self::Bounded).map_err(|_| "edges are either wrap or dead, or infinite for none")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub size: Size,
    pub edges: Edges,
}

impl Bounds {
    pub const fn new(size: Size, edges: Edges) -> Self {
        Self { size, edges }
    }

    pub const fn wrapping(size: Size) -> Self {
        Self::new(size, Edges::Wrap)
    }

    /// The cells of any region, put together from the parts of the board that `read` gives. Beyond a wrapping edge
    /// the board comes again, and beyond a dead one there is nothing.
    pub fn gather<E: From<OutOfMemory>>(
        self,
        region: Region,
        mut read: impl FnMut(Rect) -> Result<Board, E>,
    ) -> Result<Board, E> {
        if let Some(rect) = region.within(self.size).filter(|&rect| Region::from(rect) == region) {
            return read(rect);
        }
        let mut cells = Board::new(region.size())?;
        for y in self.copies(region.corner.y..region.end.y, self.size.height) {
            for x in self.copies(region.corner.x..region.end.x, self.size.width) {
                let in_copy = region.moved(-Point::new(x, y));
                if let Some(rect) = in_copy.within(self.size) {
                    cells.blend(&read(rect)?, Point::from(rect.corner()) - in_copy.corner, Blend::Replace)?;
                }
            }
        }
        Ok(cells)
    }

    /// Where each copy of the board starts that may lie under a span of one axis.
    fn copies(self, span: Range<i64>, side: u32) -> impl Iterator<Item = i64> {
        let side = i64::from(side);
        let laps = match self.edges {
            Edges::Wrap => span.start.div_euclid(side)..=span.end.div_euclid(side),
            Edges::Dead => 0..=0,
        };
        laps.map(move |lap| lap * side)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn beyond_the_edge_lies_the_board_again_or_nothing() {
        let board = Board::drawn("OO./..O/O..");
        let region = Region::new(Point::new(-1, -1), Size::new(8, 3));
        let gathered = |edges| Bounds::new(board.size(), edges).gather(region, |rect| board.cropped(rect)).unwrap();
        assert_eq!(gathered(Edges::Wrap), Board::drawn(".O..O..O/.OO.OO.O/O..O..O."));
        assert_eq!(gathered(Edges::Dead), Board::drawn("......../.OO...../...O...."));
    }
}
