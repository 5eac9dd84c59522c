//! Reading and writing a pattern file, which can take minutes, with its progress shown.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::Path,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::{Result, bail};

use super::{bar::Bar, interrupts::interrupted, output};
use crate::{
    cancel::CancelToken,
    formats::{self, Reach, Reading, Tracing, Writable},
    words::byte_count,
};

/// Between looks at a read. A file that takes less is read whatever the signals, so that the run has a result.
const LOOK: Duration = Duration::from_millis(250);

fn bar(verb: &'static str, token: &CancelToken, total: Option<u64>) -> Result<Bar> {
    Bar::following(token, total, move |bytes: u64| format!("{verb}, {} so far", byte_count(bytes)))
}

pub fn read_standard_input(reach: Reach, tracing: Tracing) -> Result<Reading> {
    let token = CancelToken::default();
    // Someone may be typing, and a bar would draw over that.
    let _bar = if io::stdin().is_terminal() { None } else { Some(bar("Reading", &token, None)?) };
    read(&token, reach, tracing, || Ok(io::stdin()))
}

pub fn read_file(path: &Path, reach: Reach, tracing: Tracing) -> Result<Reading> {
    let token = CancelToken::default();
    let metadata = path.metadata()?;
    let _bar = bar("Reading", &token, metadata.is_file().then_some(metadata.len()))?;
    let path = path.to_owned();
    read(&token, reach, tracing, move || File::open(path))
}

/// On another thread, since a pipe or a terminal can block for ever, and a signal does not wake the reader.
fn read<R: Read>(
    token: &CancelToken,
    reach: Reach,
    tracing: Tracing,
    open: impl FnOnce() -> io::Result<R> + Send + 'static,
) -> Result<Reading> {
    let its_token = token.clone();
    let read_all = move || -> Result<Reading> { Ok(formats::find(its_token.watch(open()?), reach)?.traced(tracing)?) };
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(read_all())))?;
    loop {
        match receiver.recv_timeout(LOOK) {
            Err(RecvTimeoutError::Timeout) if interrupted() => {
                token.cancel();
                bail!("interrupted before the end of the pattern");
            }
            Err(RecvTimeoutError::Timeout) => {}
            outcome => return outcome?.inspect(|reading| reading.warning().into_iter().for_each(output::note)),
        }
    }
}

/// This is the run's result, so only a second Ctrl+C stops it.
pub fn save(path: &Path, export: &impl Writable) -> Result<()> {
    let token = CancelToken::never();
    let _bar = bar("Saving", &token, None)?;
    Ok(formats::write_file(path, export, &token)?)
}
