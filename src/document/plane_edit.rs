//! What an edit makes of the plane. Regions may be vast, so only strokes and fills go by way of a board.

use super::{Edit, Error, Piece, Result, edit};
use crate::{
    rule::Rule,
    world::{Blend, Region, Size, Stamp, Tree},
};

/// A random fill has no structure to share, so it takes memory by the cell.
const MOST_CELLS_FILLED: u128 = 1 << 30;

/// `blend` is that of a stroke.
pub fn edited(tree: &Tree, edit: &Edit, blend: Blend, rule: Rule) -> Result<Tree> {
    Ok(match *edit {
        // Mirrors cross at the corner of cell (0, 0), which is the middle of a board of no size.
        Edit::Stroke { from, to, brush } => {
            let stamps = edit::stroke(from, to, brush, blend, Size::default(), rule)?;
            stamps.iter().try_fold(tree.clone(), |tree, stamp| tree.stamped(stamp))?
        }
        Edit::Add { cells: Piece::Small(ref cells), corner } => {
            tree.stamped(&Stamp::new(cells.clone(), corner, Blend::Add))?
        }
        Edit::Add { cells: Piece::Vast(ref cells), corner } => tree.with(&cells.shifted(&corner.into())?)?,
        Edit::Clear(Region::WITHIN_REACH) => Tree::default(),
        Edit::Clear(region) => tree.without(region)?,
        Edit::Fill(region, _) if u128::from(region.width()) * u128::from(region.height()) > MOST_CELLS_FILLED => {
            return Err(Error::TooLargeToFill);
        }
        Edit::Fill(region, soup) => {
            tree.stamped(&Stamp::new(soup.board(region.size())?, region.corner, Blend::Replace))?
        }
        Edit::Move { from, corner, transform } => {
            let lifted = tree.only(from)?;
            let moved = match transform {
                Some(transform) => transform.apply_to_plane(&lifted, from, corner)?,
                None => lifted.shifted(&(corner - from.corner).into())?,
            };
            tree.without(from)?.with(&moved)?
        }
    })
}
