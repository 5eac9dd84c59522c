//! What the window asks before it goes on.

use std::sync::Arc;

use super::{FileAction, Placing};
use crate::{
    count::Count,
    platform::SlotId,
    world::{Bounds, Pattern, Size},
};

#[derive(Clone, Debug)]
pub enum Question {
    DropCells {
        bounds: Bounds,
        cells: Count,
    },
    EnlargeToPlace {
        placing: Box<Placing>,
        needs: Size,
        size: Size,
    },
    EnlargeToOpen {
        pattern: Arc<Pattern>,
        needs: Size,
        size: Size,
    },
    Generation,
    Cell,
    ResetChallenges,
    DeleteBoard {
        slot: SlotId,
        title: String,
        /// Then it is also the board behind the start screen.
        is_latest: bool,
    },
    /// For systems that have no file dialog.
    Path(FileAction),
}
