//! A small picture of a whole board.

use std::ops::Range;

use num_bigint::BigInt;

use super::{
    Board, Cell, OutOfMemory, Size, Tree,
    board::{is_blank, last_word_mask},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thumbnail {
    /// In pixels: in the board's proportions.
    pub size: Size,
    /// Row by row, the share of live cells under each pixel, out of 255. It is 0 only where there are none.
    pub densities: Vec<u8>,
}

fn cells_per_pixel(board: Size, longest_side: u32) -> u32 {
    board.width.max(board.height).div_ceil(longest_side).max(1)
}

impl Thumbnail {
    pub fn size_for(board: Size, longest_side: u32) -> Size {
        let scale = cells_per_pixel(board, longest_side);
        Size::new(board.width.div_ceil(scale), board.height.div_ceil(scale))
    }

    /// At this scale, the densest part of a soup is one that is still active.
    pub const BUSY_SIDE: u32 = 96;

    /// The middle of the densest square of about [`Self::BUSY_SIDE`] cells.
    pub fn busiest_cell(board: &Board) -> Cell {
        let Size { width, height } = board.size();
        let longest_side = width.max(height).div_ceil(Self::BUSY_SIDE);
        let (Self { size, densities }, _) = Self::with_population(board, longest_side);
        let scale = cells_per_pixel(board.size(), longest_side);
        let index = (0..).zip(densities).max_by_key(|(_, density)| *density).map_or(0, |(index, _)| index);
        let middle = |pixel: u32, side: u32| (pixel * scale + scale / 2).min(side - 1);
        Cell::new(middle(index % size.width, width), middle(index / size.width, height))
    }

    /// Also gives the population, which saves a pass over what may be gigabytes.
    pub fn with_population(board: &Board, longest_side: u32) -> (Self, u64) {
        let size = Self::size_for(board.size(), longest_side);
        let scale = cells_per_pixel(board.size(), longest_side);
        let span = |pixel: u32, side: u32| pixel * scale..side.min((pixel + 1) * scale);
        let mut densities = Vec::new();
        let mut population = 0;
        for rows in (0..size.height).map(|y| span(y, board.size().height)) {
            let mut counts: Vec<_> = (0..size.width).map(|x| (span(x, board.size().width), 0)).collect();
            for row in rows.clone().map(|y| board.row(y)).filter(|row| !is_blank(row)) {
                counts.iter_mut().for_each(|(columns, live)| *live += live_cells_in(row, columns));
            }
            for (columns, live) in counts {
                densities.push((live * 255).div_ceil((columns.len() * rows.len()) as u64) as u8);
                population += live;
            }
        }
        (Self { size, densities }, population)
    }
}

fn live_cells_in(row: &[u64], columns: &Range<u32>) -> u64 {
    let words = &row[columns.start as usize / 64..columns.end.div_ceil(64) as usize];
    let before = words[0] & !(u64::MAX << (columns.start % 64));
    let after = words[words.len() - 1] & !last_word_mask(columns.end);
    (words.iter().map(|word| word.count_ones()).sum::<u32>() - before.count_ones() - after.count_ones()).into()
}

impl Thumbnail {
    /// Of the live cells in their box, with the densest pixel at full strength if pixels are wider than cells.
    pub fn of_plane(tree: &Tree, longest_side: u32) -> Result<Self, OutOfMemory> {
        let Some(live) = tree.bounding_box() else { return Ok(Self { size: Size::square(1), densities: vec![0] }) };
        let widest = live.width.clone().max(live.height.clone());
        let level = ((widest - 1_u8) / longest_side).bits() as u32;
        let side = |cells: &BigInt| u32::try_from((cells - 1_u8) >> level).unwrap_or(0) + 1;
        let size = Size::new(side(&live.width), side(&live.height));
        let from_centre = tree.shifted(&(&-&live.corner() + &Tree::CENTRE.into()))?;
        let pixels = size.rect().rows().flat_map(|y| size.rect().columns().map(move |x| Cell::new(x, y)));
        let shares: Vec<f64> = pixels.map(|pixel| from_centre.density_of(pixel, level)).collect();
        let densest = shares.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        Ok(Self { size, densities: shares.iter().map(|share| (255.0 * share / densest).ceil() as u8).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Density, Soup};

    #[test]
    fn a_lone_cell_shows_in_the_right_pixel() {
        let mut board = Board::new(Size::new(4800, 1000)).unwrap();
        board.set(Cell::new(699, 200), true);
        let (thumbnail, _) = Thumbnail::with_population(&board, 48);
        assert_eq!(thumbnail.size, Size::new(48, 10));
        let lit: Vec<_> = (0..480).filter(|&index| thumbnail.densities[index] > 0).collect();
        assert_eq!(lit, [2 * 48 + 6]);
    }

    #[test]
    fn every_cell_counts_once_whatever_the_size() {
        for size in [Size::square(3), Size::new(49, 5), Size::new(128, 64), Size::new(3, 1000), Size::new(9001, 7)] {
            let soup = Soup::half(1).board(size).unwrap();
            assert_eq!(Thumbnail::with_population(&soup, 48).1, soup.population(), "{size}");
            let full = Soup { density: Density::from_percent(100.0), seed: 1 }.board(size).unwrap();
            assert!(Thumbnail::with_population(&full, 48).0.densities.iter().all(|&density| density == 255), "{size}");
        }
    }
}
