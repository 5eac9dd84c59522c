//! The boards that the window saves as the user works. `docs/saves.md` describes the files.

mod attempts;
mod slot;
mod store;

pub use slot::{Slot, SlotId};
pub use store::{SaveInfo, Store, too_much_room};
