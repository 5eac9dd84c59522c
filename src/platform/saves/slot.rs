//! Which board a save belongs to, and what its file is called.

use std::hash::{BuildHasher, RandomState};

/// Names one of the recent boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SlotId(u64);

/// Where one window saves one board. Every start and every load makes a new one, so no slot has two writers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub(super) id: SlotId,
    /// The save that was loaded, whose place in the recent list this slot takes over.
    pub(super) continues: Option<SaveName>,
}

impl Slot {
    pub fn fresh() -> Self {
        Self { id: SlotId(RandomState::new().hash_one(std::process::id())), continues: None }
    }
}

/// Ordered from old to new.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SaveName {
    /// Milliseconds since 1970, or more if the clock has gone back.
    pub stamp: u64,
    pub slot: SlotId,
}

impl SaveName {
    pub fn file_name(self) -> String {
        format!("{}-{:016x}.petri", self.stamp, self.slot.0)
    }

    pub fn parse(file_name: &str) -> Option<Self> {
        let (stamp, slot) = file_name.strip_suffix(".petri")?.split_once('-')?;
        let name = Self { stamp: stamp.parse().ok()?, slot: SlotId(u64::from_str_radix(slot, 16).ok()?) };
        (name.file_name() == file_name).then_some(name)
    }
}
