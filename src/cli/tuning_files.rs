//! Keeps an adapter's tuning in the user's settings folder.

use std::{io, path::Path};

use super::output;
use crate::{
    engine::gpu::{TunedShape, TuningRecord},
    gpu::Candidate,
    platform::Tuning,
};

pub struct TuningFiles {
    adapter: String,
    of_this_driver: Tuning,
    of_any_driver: Tuning,
}

impl TuningFiles {
    pub fn new(folder: &Path, candidate: &Candidate) -> Self {
        Self {
            adapter: candidate.info.name.clone(),
            of_this_driver: Tuning::new(folder, &candidate.key(), Some(&candidate.driver())),
            of_any_driver: Tuning::new(folder, &candidate.key(), None),
        }
    }
}

impl TuningRecord for TuningFiles {
    fn recall(&self) -> Vec<TunedShape> {
        self.of_this_driver.recall().unwrap_or_default()
    }

    fn inherited(&self) -> Vec<TunedShape> {
        self.of_any_driver.recall().unwrap_or_default()
    }

    fn remember(&self, entries: &[TunedShape]) -> io::Result<()> {
        self.of_this_driver.remember(&entries)
    }

    fn announce(&self) {
        output::note(format_args!(
            "Finding the fastest way for {} to step boards this large. It will be remembered.",
            self.adapter
        ));
    }
}
