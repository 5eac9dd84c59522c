//! What Petri asks of the computer it runs on: folders, saves, settings and sound.

mod files;
mod folders;
#[cfg(windows)]
pub mod logoff;
mod saver;
mod saves;
mod settings;
pub mod signals;
mod sound;
mod tuning;
mod warnings;

pub use folders::Folders;
pub use saver::Saver;
pub use saves::{SaveInfo, Slot, SlotId, Store, too_much_room};
pub use settings::load_settings;
pub use sound::{Sound, Speaker};
pub use tuning::Tuning;
