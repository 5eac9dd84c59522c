//! What Petri asks of the computer it runs on: folders, saves, settings and sound.

mod files;
mod folders;
mod saver;
mod saves;
mod settings;
mod sound;
mod warnings;

pub use folders::{Folders, NoHomeFolder};
pub use saver::Saver;
pub use saves::{LoadError, SaveInfo, Slot, SlotId, Store, Thumbnail};
pub use settings::load_settings;
pub use sound::{Sound, Speaker};
