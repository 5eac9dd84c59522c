//! apgsearch's soups, so that anyone can check a find.

use sha2::{Digest, Sha256};

use crate::{
    count::Count,
    engine::rooms::{QUAD_ROWS, Swatch},
    rule::Rule,
    world::{Board, OutOfMemory, PlaneSnapshot, Point, Provenance, Region, SoupSymmetry, Tree},
};

const SIDE: usize = 16;
/// With no letters or digits that are easily mistaken.
const PREFIX_LETTERS: &[u8] = b"abcdefghijkmnpqrstuvwxyz23456789";

/// An endless row of numbered soups, and the rule that they run under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub prefix: String,
    pub symmetry: SoupSymmetry,
    pub rule: Rule,
}

impl Series {
    pub fn fresh_prefix() -> String {
        let mut random = fastrand::Rng::with_seed(std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()));
        let letters: String =
            (0..10).map(|_| char::from(PREFIX_LETTERS[random.usize(..PREFIX_LETTERS.len())])).collect();
        // The underscore keeps the prefix apart from the number that follows.
        format!("p{letters}_")
    }

    pub fn ladle(&self) -> Ladle {
        let cells_for = |bit: i64| self.cells_for(Point::new(bit % SIDE as i64, bit / SIDE as i64)).collect();
        let copies = (self.symmetry != SoupSymmetry::NONE).then(|| (0..(SIDE * SIDE) as i64).map(cells_for).collect());
        Ladle { hasher: Sha256::new().chain_update(&self.prefix), copies }
    }

    /// The cells that apgsearch brings to life for a bit of the hash.
    fn cells_for(&self, Point { x, y }: Point) -> impl Iterator<Item = Point> {
        let name = self.symmetry.name();
        let cell = match name {
            // An early apgluxe, whose prefixes start with l_, left this one unturned.
            "C2_2" if !self.prefix.starts_with("l_") => Some((y, x)),
            // The bits below the diagonal fill the other two quarters.
            "D4_x1" if x < y => Some((x, -y)),
            "D4_x4" if x < y => Some((x, -1 - y)),
            _ if x < y && self.symmetry.has_diagonal_mirror() => None,
            _ => Some((x, y)),
        };
        // Those on it serve all four.
        let again = (x == y && name.starts_with("D4_x")).then(|| (x, -i64::from(name == "D4_x4") - y));
        cell.into_iter().chain(again).flat_map(|(x, y)| self.symmetry.copies(Point::new(x, y)))
    }

    /// Where every soup lies.
    pub fn region(&self) -> Region {
        let corners = self.symmetry.copies(Point::new(SIDE as i64 - 1, SIDE as i64 - 1));
        corners.into_iter().fold(Region::from(Point::ORIGIN), |region, corner| region.union(corner.into()))
    }

    /// The soup in a tight box, and where the top left cell of that lies.
    pub fn board(&self, number: u64) -> Result<(Board, Point), OutOfMemory> {
        let swatches = self.ladle().swatches(number);
        Board::boxed(|| swatches.iter().flat_map(|swatch| swatch.cells()).map(|cell| (cell, 1)))
    }

    pub fn tree(&self, number: u64) -> Result<Tree, OutOfMemory> {
        let (board, corner) = self.board(number)?;
        Tree::of_board(&board, corner)
    }

    /// With a name and a comment that say which it is.
    pub fn snapshot(&self, number: u64) -> Result<PlaneSnapshot, OutOfMemory> {
        let Self { prefix, symmetry, rule } = self;
        Ok(PlaneSnapshot {
            name: Some(format!("Soup {prefix},{number}")),
            comments: vec![format!("apgsearch's {symmetry} soup for the seed {prefix}{number}")],
            provenance: Provenance::Preset,
            ..PlaneSnapshot::new(self.tree(number)?, *rule, Count::ZERO)
        })
    }
}

/// Makes the soups of a series, with all that they share worked out once.
pub struct Ladle {
    /// It has had the prefix.
    hasher: Sha256,
    /// With a symmetry, the cells for each bit of the hash.
    copies: Option<Vec<Vec<Point>>>,
}

impl Ladle {
    /// The 256 bits lie right of and below (0, 0), and a symmetry copies them to the left and above.
    pub fn swatches(&self, number: u64) -> Vec<Swatch> {
        let digest = self.hasher.clone().chain_update(number.to_string()).finalize();
        let drawn = digest.as_chunks().0.iter().map(|&bytes| u16::from_be_bytes(bytes).reverse_bits());
        let corner = Point::new(-(SIDE as i64), -(SIDE as i64));
        let mut rows = [0; 2 * SIDE];
        for (y, bits) in drawn.enumerate() {
            let Some(copies) = &self.copies else {
                rows[SIDE + y] = u32::from(bits) << SIDE;
                continue;
            };
            for (x, cells) in copies[y * SIDE..][..SIDE].iter().enumerate() {
                for cell in cells.iter().map(|&cell| cell - corner) {
                    rows[cell.y as usize] |= u32::from(bits >> x & 1) << cell.x;
                }
            }
        }
        let quads = (0..).step_by(QUAD_ROWS).zip(rows.as_chunks().0).filter(|(_, rows)| **rows != [0; QUAD_ROWS]);
        quads.map(|(y, &rows)| Swatch { corner: corner + Point::new(0, y), rows }).collect()
    }
}
