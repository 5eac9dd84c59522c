//! Shifting and turning a whole plane. Equal nodes are done once.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::{Builder, Fingerprint, LEAF_LEVEL, LEAF_SIDE, Node, Quarters, Rows, Tree, place_of};
use crate::world::{FarPoint, OutOfMemory};

/// About [`Tree::CENTRE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    LeftToRight,
    TopToBottom,
}

impl Turn {
    /// The column and row from which a place in a square of this side gets its contents.
    fn source(self, x: usize, y: usize, side: usize) -> (usize, usize) {
        match self {
            Self::Clockwise => (y, side - 1 - x),
            Self::LeftToRight => (side - 1 - x, y),
            Self::TopToBottom => (x, side - 1 - y),
        }
    }
}

impl Tree {
    /// Quickest by multiples of a large power of two, since the nodes below that size stay as they are.
    pub fn shifted(&self, by: &FarPoint) -> Result<Self, OutOfMemory> {
        self.by_sheets(1, |sheet, _| sheet.sheet_shifted(by))
    }

    fn sheet_shifted(&self, by: &FarPoint) -> Result<Self, OutOfMemory> {
        if by.is_origin() || self.is_empty() {
            return Ok(self.clone());
        }
        // The result is a square of this level, which is cut out of one of twice the side.
        let level = self.level.max(by.x.bits().max(by.y.bits()) as u32 + 1) + 1;
        let offset = [&by.x, &by.y].map(|by| (BigInt::from(1) << (level - 1)) - by);
        let aligned_level = offset.iter().filter_map(BigInt::trailing_zeros).min().unwrap_or(0) as u32;
        let mut shifting = Shifting { offset, aligned_level, builder: Builder::default(), done: FxHashMap::default() };
        Ok(Self::new(shifting.cut(&self.root_at(level + 1).quarters().each_ref(), level)?, level))
    }

    pub fn turned(&self, turn: Turn) -> Result<Self, OutOfMemory> {
        self.by_sheets(1, |sheet, _| sheet.sheet_turned(turn))
    }

    fn sheet_turned(&self, turn: Turn) -> Result<Self, OutOfMemory> {
        let mut builder = Builder::default();
        let mut turned = FxHashMap::<Fingerprint, Node>::default();
        for (node, level) in self.distinct_nodes(&mut Default::default()) {
            let quarter = |index: usize| {
                let (x, y) = place_of(index);
                let (x, y) = turn.source(x, y, 2);
                turned.get(&node.quarters()[2 * y + x].fingerprint()).cloned().unwrap_or_default()
            };
            let result = match level {
                LEAF_LEVEL => builder.leaf(&turned_rows(node.rows(), turn))?,
                _ => builder.branch(std::array::from_fn(quarter))?,
            };
            turned.insert(node.fingerprint(), result);
        }
        Ok(Self::new(turned.remove(&self.root.fingerprint()).unwrap_or_default(), self.level))
    }
}

fn turned_rows(rows: &Rows, turn: Turn) -> Rows {
    let cell = |(x, y): (usize, usize)| rows[y] >> x & 1;
    std::array::from_fn(|y| (0..LEAF_SIDE).fold(0, |row, x| row | cell(turn.source(x, y, LEAF_SIDE)) << x))
}

struct Shifting {
    /// Of the square that is wanted, in x and y. At each level only the bits below that level count.
    offset: [BigInt; 2],
    /// Up to this level the offset is zero.
    aligned_level: u32,
    builder: Builder,
    done: FxHashMap<[Fingerprint; 4], Node>,
}

impl Shifting {
    /// The square of `level` at the offset from the corner of four others.
    fn cut(&mut self, four: &[&Node; 4], level: u32) -> Result<Node, OutOfMemory> {
        if let Some(plain) = self.without_descending(four, level)? {
            return Ok(plain);
        }
        let mut quarters = Quarters::default();
        for (index, quarter) in quarters.iter_mut().enumerate() {
            *quarter = self.cut(&self.under_quarter(four, level, index), level - 1)?;
        }
        self.finish(four, &mut quarters)
    }

    // These three are kept out of the recursion, so that its frames stay small.
    #[inline(never)]
    fn without_descending(&mut self, four: &[&Node; 4], level: u32) -> Result<Option<Node>, OutOfMemory> {
        if level <= self.aligned_level || four.iter().all(|node| node.is_empty()) {
            return Ok(Some(four[0].clone()));
        }
        if level > LEAF_LEVEL {
            return Ok(self.done.get(&four.map(Node::fingerprint)).cloned());
        }
        let low_bits = |offset: &BigInt| offset.iter_u32_digits().next().unwrap_or(0) as usize % LEAF_SIDE;
        let [right, down] = self.offset.each_ref().map(low_bits);
        let rows = std::array::from_fn(|y| {
            let pair = &four[2 * ((y + down) / LEAF_SIDE)..];
            let [west, east] = [pair[0], pair[1]].map(|leaf| u64::from(leaf.rows()[(y + down) % LEAF_SIDE]));
            ((east << LEAF_SIDE | west) >> right) as u32
        });
        self.builder.leaf(&rows).map(Some)
    }

    /// Of the sixteen quarters of `four`, those that one quarter of the result overlaps.
    #[inline(never)]
    fn under_quarter<'a>(&self, four: &[&'a Node; 4], level: u32, quarter: usize) -> [&'a Node; 4] {
        let [right, down] = self.offset.each_ref().map(|offset| usize::from(offset.bit(u64::from(level) - 1)));
        std::array::from_fn(|part| {
            let x = right + place_of(quarter).0 + place_of(part).0;
            let y = down + place_of(quarter).1 + place_of(part).1;
            &four[2 * (y / 2) + x / 2].quarters()[2 * (y % 2) + x % 2]
        })
    }

    #[inline(never)]
    fn finish(&mut self, four: &[&Node; 4], quarters: &mut Quarters) -> Result<Node, OutOfMemory> {
        let cut = self.builder.branch(std::mem::take(quarters))?;
        self.done.insert(four.map(Node::fingerprint), cut.clone());
        Ok(cut)
    }
}
