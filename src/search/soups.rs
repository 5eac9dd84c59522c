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

    /// The 256 bits lie right of and below (0, 0), and a symmetry copies them to the left and above.
    pub fn swatches(&self, number: u64) -> Vec<Swatch> {
        let digest = Sha256::new().chain_update(&self.prefix).chain_update(number.to_string()).finalize();
        let mut rows = [0; 2 * SIDE];
        for (y, &bytes) in digest.as_chunks().0.iter().enumerate() {
            rows[SIDE + y] = u32::from(u16::from_be_bytes(bytes).reverse_bits()) << SIDE;
        }
        let corner = Point::new(-(SIDE as i64), -(SIDE as i64));
        let swatches = |rows: [u32; 2 * SIDE]| -> Vec<Swatch> {
            let quads = (0..).step_by(QUAD_ROWS).zip(rows.as_chunks().0).filter(|(_, rows)| **rows != [0; QUAD_ROWS]);
            quads.map(|(y, &rows)| Swatch { corner: corner + Point::new(0, y), rows }).collect()
        };
        let drawn = swatches(rows);
        if self.symmetry == SoupSymmetry::NONE {
            return drawn;
        }
        let mut rows = [0; 2 * SIDE];
        for cell in drawn.into_iter().flat_map(Swatch::cells).flat_map(|bit| self.cells_for(bit)) {
            let Point { x, y } = cell - corner;
            rows[y as usize] |= 1 << x;
        }
        swatches(rows)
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

    /// About the middle of every soup.
    pub fn middle(&self) -> Point {
        let corners = self.symmetry.copies(Point::new(SIDE as i64 - 1, SIDE as i64 - 1));
        corners.into_iter().fold(Region::from(Point::ORIGIN), |region, corner| region.union(corner.into())).middle()
    }

    /// The soup in a tight box, and where the top left cell of that lies.
    pub fn board(&self, number: u64) -> Result<(Board, Point), OutOfMemory> {
        let swatches = self.swatches(number);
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
            name: Some(format!("Soup {prefix}{number}")),
            comments: vec![format!("apgsearch's {symmetry} soup for the seed {prefix}{number}")],
            provenance: Provenance::Preset,
            ..PlaneSnapshot::new(self.tree(number)?, *rule, Count::ZERO)
        })
    }
}
