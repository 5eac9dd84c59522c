//! What Petri asks of the computer it runs on: folders, saves, settings and sound.

mod files;
mod folders;
#[cfg(windows)]
pub mod logoff;
mod saver;
pub mod saves;
mod settings;
pub mod signals;
mod sound;
mod tuning;
mod warnings;

pub use files::Flaw;
pub use folders::Folders;
pub use saver::Saver;
pub use saves::{Slot, SlotId, Store, too_much_room};
pub use settings::load_settings;
pub use sound::{Sound, Speaker};
pub use tuning::Tuning;
