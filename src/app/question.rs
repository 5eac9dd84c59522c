//! What the window asks before it goes on.

use std::sync::Arc;

use super::{FileAction, Placing};
use crate::{
    count::Count,
    formats::Image,
    platform::SlotId,
    show::Draft,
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
    /// Which words to draw in cells.
    Text,
    /// How an image is to become cells, which then open as a board, or else are placed.
    Trace {
        image: Arc<Image>,
        name: Option<String>,
        as_board: bool,
    },
    /// What kind of film to make of the view, or of the user's show.
    Film {
        of_the_show: bool,
    },
    /// The user's show has scenes that no file of theirs has.
    ReplaceShow(Box<Draft>),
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
