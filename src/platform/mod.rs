//! What Petri asks of the computer it runs on: folders, saves, settings, sound and a waking display.

mod files;
mod folders;
mod kept_show;
#[cfg(windows)]
pub mod logoff;
mod saver;
mod saves;
mod settings;
pub mod signals;
mod sound;
mod tuning;
mod wakefulness;
mod warnings;

pub use folders::Folders;
pub use kept_show::load_show;
pub use saver::Saver;
pub use saves::{SaveInfo, Slot, SlotId, Store, too_much_room};
pub use settings::load_settings;
pub use sound::{Sound, Speaker};
pub use tuning::Tuning;
pub use wakefulness::Wakefulness;
