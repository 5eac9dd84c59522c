//! Ctrl+C and its kin ask a command to stop with what it has. A second Ctrl+C ends the program.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

use super::{ERROR_STATUS, bar};
use crate::{
    atomic_file::AtomicFile,
    platform::signals::{self, Request},
};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on the command must ask [`interrupted`] often.
pub fn catch_interrupts() -> Result<()> {
    signals::on_request(|request: Request| match request {
        Request::Stop => INTERRUPTED.store(true, Ordering::Relaxed),
        Request::Abort => {
            bar::clear();
            AtomicFile::discard_all_before(|| signals::exit_at_once(ERROR_STATUS));
        }
    })
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
