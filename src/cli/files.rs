//! Reading and writing a pattern file, which can take minutes, with its progress shown.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use anyhow::{Result, bail};

use super::{bar::Bar, interrupts::interrupted};
use crate::{
    formats::{self, Export},
    words::byte_count,
    world::Pattern,
};

/// Between looks at a read. A file that takes less is read whatever the signals, so that the run has a result.
const LOOK: Duration = Duration::from_millis(250);

struct Counted<R> {
    input: R,
    bytes_read: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.bytes_read.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

pub fn read_standard_input() -> Result<Pattern> {
    // Someone may be typing, and a bar would draw over that.
    let is_typed = io::IsTerminal::is_terminal(&io::stdin());
    let bar = (!is_typed).then(|| Bar::new("Reading", None)).transpose()?;
    read(bar, || Ok(io::stdin()))
}

pub fn read_file(path: &Path) -> Result<Pattern> {
    let metadata = path.metadata()?;
    let bar = Bar::new("Reading", metadata.is_file().then_some(metadata.len()))?;
    let path = path.to_owned();
    read(Some(bar), move || File::open(path))
}

/// On another thread, since a pipe or a terminal can block for ever, and a signal does not wake the reader.
fn read<R: Read>(bar: Option<Bar>, open: impl FnOnce() -> io::Result<R> + Send + 'static) -> Result<Pattern> {
    let bytes_read = Arc::new(AtomicU64::new(0));
    let counter = bytes_read.clone();
    let read_all = move || -> Result<Pattern> { Ok(formats::read(Counted { input: open()?, bytes_read: counter })?) };
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(read_all())))?;
    loop {
        match receiver.recv_timeout(LOOK) {
            Err(RecvTimeoutError::Timeout) if interrupted() => bail!("interrupted before the end of the pattern"),
            Err(RecvTimeoutError::Timeout) => {}
            outcome => return outcome?,
        }
        if let Some(bar) = &bar {
            let bytes = bytes_read.load(Ordering::Relaxed);
            bar.set_position(bytes);
            bar.set_message(format_args!("Reading, {} so far", byte_count(bytes)));
        }
    }
}

/// This is the run's result, so only a second Ctrl+C stops it.
pub fn save(path: &Path, export: &Export) -> Result<()> {
    let bar = Bar::new("Saving", None)?;
    let show = |bytes: u64| {
        bar.set_message(format_args!("Saving, {} so far", byte_count(bytes)));
        true
    };
    Ok(formats::write_file(path, export, &show)?)
}
