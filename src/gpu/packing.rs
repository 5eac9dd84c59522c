//! Converts between a board's plain rows and the texels that `shaders/shared/cells.wgsl` describes.

use crate::world::{Board, Columns, or_bits};

pub const LAYER_ROWS: u32 = 512;
pub const GHOSTS: u32 = 8;

/// How many cells of a row one invocation of the step shader holds. A wide window wastes less on its margins, and
/// takes twice the registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Packing {
    #[default]
    Narrow,
    Wide,
}

impl Packing {
    pub const ALL: [Self; 2] = [Self::Narrow, Self::Wide];

    /// The texels in a window.
    pub fn texels(self) -> u32 {
        match self {
            Self::Narrow => 1,
            Self::Wide => 2,
        }
    }

    pub fn words(self) -> u32 {
        4 * self.texels()
    }

    pub fn cells(self) -> u32 {
        32 * self.words() - 2 * GHOSTS
    }

    pub fn columns(self, width: u32) -> Columns {
        Columns::new(width, 32 * self.words(), GHOSTS)
    }

    pub fn texels_across(self, width: u32) -> u32 {
        self.columns(width).count * self.texels()
    }

    /// Fills one window's words from row `y`.
    pub fn pack(self, board: &Board, window_x: i64, y: u32, window: &mut [u32]) {
        match self {
            Self::Narrow => window.copy_from_slice(&pack::<4>(board, window_x, y, &DEAL_TO_FOUR)),
            Self::Wide => window.copy_from_slice(&pack::<8>(board, window_x, y, &DEAL_TO_EIGHT)),
        }
    }

    /// Adds the cells in one window's bytes to a row.
    pub fn unpack(self, window: &[u8], window_x: i64, row: &mut [u64]) {
        match self {
            Self::Narrow => unpack::<4>(bytemuck::pod_read_unaligned(window), window_x, row, &DEAL_TO_FOUR),
            Self::Wide => unpack::<8>(bytemuck::pod_read_unaligned(window), window_x, row, &DEAL_TO_EIGHT),
        }
    }
}

/// Exchanges two bits of every bit's index, given as the lower bits that move and how far.
type Swap = (u64, u32);

/// In this order they take bit i of 64 to bit `i / 4` of quarter `i % 4`.
const DEAL_TO_FOUR: [Swap; 4] =
    [(0x0A0A_0A0A_0A0A_0A0A, 3), (0x0000_F0F0_0000_F0F0, 12), (0x00CC_00CC_00CC_00CC, 6), (0x0000_0000_FF00_FF00, 24)];
/// These take bit i to bit `i / 8` of byte `i % 8`.
const DEAL_TO_EIGHT: [Swap; 3] = [(0x00AA_00AA_00AA_00AA, 7), (0x0000_CCCC_0000_CCCC, 14), (0x0000_0000_F0F0_F0F0, 28)];

fn swap(bits: u64, &(mask, distance): &Swap) -> u64 {
    let differing = (bits ^ bits >> distance) & mask;
    bits ^ differing ^ differing << distance
}

/// Each stretch of 64 cells gives every word an equal share of its bits.
#[inline(always)]
fn pack<const WORDS: usize>(board: &Board, window_x: i64, y: u32, deal: &[Swap]) -> [u32; WORDS] {
    let share = 64 / WORDS;
    let mut words = [0; WORDS];
    for stretch in 0..WORDS / 2 {
        let mut cells = board.bits(window_x + 64 * stretch as i64, y);
        if stretch == 0 {
            cells &= u64::MAX << GHOSTS;
        }
        if stretch == WORDS / 2 - 1 {
            cells &= u64::MAX >> GHOSTS;
        }
        let dealt = deal.iter().fold(cells, swap);
        for (index, word) in words.iter_mut().enumerate() {
            *word |= lowest((dealt >> (share * index)) as u32, share) << (share * stretch);
        }
    }
    words
}

#[inline(always)]
fn unpack<const WORDS: usize>(words: [u32; WORDS], window_x: i64, row: &mut [u64], deal: &[Swap]) {
    let share = 64 / WORDS;
    for stretch in 0..WORDS / 2 {
        let dealt =
            words.iter().rfold(0, |all, word| all << share | u64::from(lowest(word >> (share * stretch), share)));
        or_bits(row, window_x + 64 * stretch as i64, deal.iter().rfold(dealt, swap));
    }
}

fn lowest(bits: u32, count: usize) -> u32 {
    bits & ((1 << count) - 1)
}
