//! A soup whose density drifts across the board, so that from afar it has lands, seas and coasts.

use super::{Board, OutOfMemory, Size, Soup, mix};

/// The largest features from the top of the board to its bottom.
const FEATURES_DOWN: f32 = 4.0;
const OCTAVES: u32 = 4;
/// How far the map is bent into swirls, as a share of a feature.
const SWIRL: f32 = 1.1;
/// Without this the octaves would average out, and leave no sea.
const CONTRAST: f32 = 3.2;
/// So many cells in a row share one density, and each takes a byte of one draw.
const RUN: u32 = 8;

/// Smooth noise that joins up at the board's edges. Places are counted in features.
struct Map {
    seed: u32,
    features: [i32; 2],
}

impl Map {
    /// From -0.5 to 0.5.
    fn octave(&self, layer: u32, octave: u32, place: [f32; 2]) -> f32 {
        let [x, y] = place.map(|along: f32| along * (1 << octave) as f32);
        let key = mix(self.seed ^ mix(layer * OCTAVES + octave + 1));
        let at = |right: i32, down: i32| {
            let column = (x.floor() as i32 + right).rem_euclid(self.features[0] << octave);
            let row = (y.floor() as i32 + down).rem_euclid(self.features[1] << octave);
            mix(key.wrapping_add((row << 20 | column) as u32)) as f32 / u32::MAX as f32 - 0.5
        };
        let between = |from: f32, to: f32, along: f32| {
            let share = along - along.floor();
            from + (to - from) * share * share * (3.0 - 2.0 * share)
        };
        between(between(at(0, 0), at(1, 0), x), between(at(0, 1), at(1, 1), x), y)
    }

    /// From 0 to 2, and 1 on average.
    fn crowding(&self, [x, y]: [f32; 2]) -> f32 {
        let bent = [x + SWIRL * self.octave(1, 1, [x, y]), y + SWIRL * self.octave(2, 1, [x, y])];
        let height: f32 = (0..OCTAVES).map(|octave: u32| self.octave(0, octave, bent) / (1 << octave) as f32).sum();
        1.0 + (CONTRAST * height).clamp(-1.0, 1.0)
    }
}

/// Its density runs from nothing to twice the soup's.
pub fn board(soup: Soup, size: Size) -> Result<Board, OutOfMemory> {
    let features_across = (FEATURES_DOWN * size.width as f32 / size.height as f32).round().clamp(1.0, 1000.0);
    let map = Map { seed: soup.seed, features: [features_across as i32, FEATURES_DOWN as i32] };
    Board::from_rows(size, |y: u32, row: &mut [u64]| {
        let row_key = mix(y ^ mix(soup.seed));
        for (run, cells) in (0_u32..).zip(bytemuck::cast_slice_mut::<u64, u8>(row)) {
            let place = [
                (run * RUN) as f32 / size.width as f32 * features_across,
                y as f32 / size.height as f32 * FEATURES_DOWN,
            ];
            let threshold = map.crowding(place) * soup.density.in_256ths() as f32;
            let draws = [2 * run, 2 * run + 1].map(|index: u32| mix(mix(row_key.wrapping_add(index))).to_le_bytes());
            let is_alive = draws.as_flattened().iter().map(|&draw| f32::from(draw) < threshold);
            *cells = is_alive.rev().fold(0, |cells: u8, alive: bool| cells << 1 | u8::from(alive));
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Density, Thumbnail};

    #[test]
    fn it_has_empty_seas_and_crowded_lands_that_its_seed_gives_again() {
        for seed in 0..8 {
            let soup = Soup { density: Density::from_percent(25.0), seed };
            let cells = board(soup, Size::new(1000, 560)).unwrap();
            assert_eq!(cells, board(soup, cells.size()).unwrap());
            let densities = Thumbnail::with_population(&cells, 40).0.densities;
            let (least, most) = (*densities.iter().min().unwrap(), *densities.iter().max().unwrap());
            assert!(least < 5 && (115..160).contains(&most), "{seed}: {least} to {most} of 255");
        }
    }
}
