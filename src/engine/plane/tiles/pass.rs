//! One pass over the tiles that are awake, shared out among threads.

use fearless_simd::prelude::*;

use super::tile::{self, AROUND, Cells, Reach};
use crate::{
    engine::plane::kernel::{Job, Kernel, Stepper},
    rule::Phase,
};

/// The number of the tile that stands for all the missing ones. It is always empty.
pub const MISSING: u32 = 0;
const TILES_PER_WORD: usize = u64::BITS as usize;

/// A bit for each tile.
#[derive(Clone, Default)]
pub struct TileSet(Vec<u64>);

impl TileSet {
    pub fn make_room(&mut self, tiles: usize) {
        self.0.resize(tiles.div_ceil(TILES_PER_WORD), 0);
    }

    #[inline(always)]
    pub fn add(&mut self, tile: u32) {
        self.0[tile as usize / TILES_PER_WORD] |= 1 << (tile as usize % TILES_PER_WORD);
    }

    pub fn has(&self, tile: u32) -> bool {
        self.0[tile as usize / TILES_PER_WORD] >> (tile as usize % TILES_PER_WORD) & 1 == 1
    }

    /// Removes and returns one that is about as near to `tile` as any.
    pub fn take_near(&mut self, tile: u32) -> Option<u32> {
        let middle = tile as usize / TILES_PER_WORD;
        let mut outwards = (0..self.0.len()).flat_map(|away| [middle + away, middle.wrapping_sub(away + 1)]);
        let index = outwards.find(|&index| self.0.get(index).is_some_and(|&word| word != 0))?;
        let bit = self.0[index].trailing_zeros();
        self.0[index] &= !(1 << bit);
        Some((index * TILES_PER_WORD) as u32 + bit)
    }

    pub fn count(&self) -> usize {
        count(&self.0)
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Leaves the other empty.
    pub fn take_from(&mut self, other: &mut Self) {
        self.0.iter_mut().zip(&mut other.0).for_each(|(own, other)| *own |= std::mem::take(other));
    }
}

fn count(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// The tiles that one share's changes have reached. Each has a line of the cache to itself.
#[derive(Clone, Default)]
#[repr(align(128))]
pub struct Reached {
    pub tiles: TileSet,
    /// Those that do not exist yet, each as a tile and the place around it.
    pub missing: Vec<(u32, usize)>,
}

impl Reached {
    #[inline(always)]
    pub fn add(&mut self, tile: u32, around: &[u32; AROUND], mut reach: Reach) {
        while reach != 0 {
            let place = reach.trailing_zeros() as usize;
            match around[place] {
                MISSING => self.missing.push((tile, place)),
                neighbour => self.tiles.add(neighbour),
            }
            reach &= reach - 1;
        }
    }
}

#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub kernel: &'a Kernel,
    pub phase: Phase,
    pub generations: u32,
    pub source: &'a [Cells],
    pub around: &'a [[u32; AROUND]],
}

impl Pass<'_> {
    /// Divides the work into a share for each of `reached`.
    pub fn run(self, awake: &TileSet, target: &mut [Cells], reached: &mut [Reached]) {
        self.share_out(&awake.0, 0, target, reached);
    }

    /// `awake` and `target` both begin at tile `first`.
    fn share_out(self, awake: &[u64], first: usize, target: &mut [Cells], reached: &mut [Reached]) {
        if let [reached] = reached {
            return self.kernel.run(self.phase, Share { pass: self, awake, first, target, reached });
        }
        let shares = reached.len();
        let (left_reached, right_reached) = reached.split_at_mut(shares / 2);
        let left_words = words_holding(awake, count(awake) * left_reached.len() / shares);
        let (left_awake, right_awake) = awake.split_at(left_words);
        let left_tiles = (target.len() / self.kernel.sheets()).min(left_words * TILES_PER_WORD);
        let (left_target, right_target) = target.split_at_mut(left_tiles * self.kernel.sheets());
        rayon::join(
            || self.share_out(left_awake, first, left_target, left_reached),
            || self.share_out(right_awake, first + left_tiles, right_target, right_reached),
        );
    }
}

/// How many of the first words it takes to hold so many tiles.
fn words_holding(words: &[u64], tiles: usize) -> usize {
    let mut so_far = 0;
    let is_short = |word: &&u64| {
        let is_short = so_far < tiles;
        so_far += word.count_ones() as usize;
        is_short
    };
    words.iter().take_while(is_short).count()
}

struct Share<'a> {
    pass: Pass<'a>,
    awake: &'a [u64],
    first: usize,
    target: &'a mut [Cells],
    reached: &'a mut Reached,
}

impl Job for Share<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, mut stepper: impl Stepper<S>) {
        let Pass { generations, source, around, .. } = self.pass;
        let sheets = stepper.sheets();
        for (word_index, &word) in self.awake.iter().enumerate() {
            let mut left = word;
            while left != 0 {
                let index = word_index * TILES_PER_WORD + left.trailing_zeros() as usize;
                left &= left - 1;
                let tile = self.first + index;
                let mut reach = 0;
                stepper.step(
                    #[inline(always)]
                    |sheet| {
                        let mut cells = [&source[0]; AROUND];
                        for (cells, &neighbour) in cells.iter_mut().zip(&around[tile]) {
                            *cells = &source[neighbour as usize * sheets + sheet];
                        }
                        tile::window(simd, cells)
                    },
                    generations,
                    #[inline(always)]
                    |sheet, window| {
                        reach |= self.target[index * sheets + sheet].take(simd, window, &source[tile * sheets + sheet]);
                    },
                );
                self.reached.add(tile as u32, &around[tile], reach);
            }
        }
    }
}
