//! Ctrl+C and its kin ask a command to stop with what it has. A second Ctrl+C ends the program.

use std::sync::LazyLock;

use anyhow::Result;

use super::ERROR_STATUS;
use crate::{
    atomic_file::AtomicFile,
    cancel::CancelToken,
    platform::signals::{self, Request},
};

static INTERRUPT: LazyLock<CancelToken> = LazyLock::new(CancelToken::default);

/// From now on the command must heed a [`token`], or ask [`interrupted`] often.
pub fn catch_interrupts(before_exit: fn()) -> Result<()> {
    signals::on_request(move |request: Request| match request {
        Request::Stop => INTERRUPT.cancel(),
        Request::Abort => {
            before_exit();
            AtomicFile::discard_all_before(|| signals::exit_at_once(ERROR_STATUS));
        }
    })
}

/// For one job of a command.
pub fn token() -> CancelToken {
    INTERRUPT.for_another_job()
}

pub fn interrupted() -> bool {
    INTERRUPT.is_cancelled()
}
