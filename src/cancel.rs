//! The one way to stop a long job, and to learn how far it has got.

use std::{
    io::{self, Read, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

/// Clones are the same token: the job holds one, and whoever waits for it another. Cancelling cannot be taken back.
#[derive(Clone, Debug, Default)]
pub struct CancelToken {
    cancelled: Arc<AtomicBool>,
    /// In the job's own unit: steps, cells or bytes.
    done: Arc<AtomicU64>,
    grace_ends: Option<Instant>,
    #[cfg(test)]
    cancel_at: Option<u64>,
}

impl CancelToken {
    /// For a job that nobody can stop.
    pub fn never() -> Self {
        Self::default()
    }

    /// For another job that is cancelled along with this one, and has its own progress.
    pub fn for_another_job(&self) -> Self {
        Self { done: Arc::default(), ..self.clone() }
    }

    /// The job gets this long from now, even if it is cancelled sooner.
    pub fn with_grace(self, grace: Duration) -> Self {
        Self { grace_ends: Some(Instant::now() + grace), ..self }
    }

    /// Cancels itself once this much is done.
    #[cfg(test)]
    pub fn cancelling_at(done: u64) -> Self {
        Self { cancel_at: Some(done), ..Self::default() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        #[cfg(test)]
        if self.cancel_at.is_some_and(|limit| self.done() >= limit) {
            self.cancel();
        }
        self.cancelled.load(Relaxed) && self.grace_ends.is_none_or(|end| Instant::now() >= end)
    }

    /// Notes how much is done, and says whether to do more.
    pub fn allows_more(&self, done: u64) -> bool {
        self.done.store(done, Relaxed);
        !self.is_cancelled()
    }

    /// For a job whose parts are done on several threads.
    pub fn add_done(&self, more: u64) {
        self.done.fetch_add(more, Relaxed);
    }

    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// The stream's bytes count as done, and it fails once the job is cancelled.
    pub fn watch<T>(&self, stream: T) -> Watched<'_, T> {
        Watched { stream, token: self }
    }
}

pub struct Watched<'a, T> {
    stream: T,
    token: &'a CancelToken,
}

impl<T> Watched<'_, T> {
    fn count(&self, bytes: usize) -> io::Result<usize> {
        self.token.add_done(bytes as u64);
        if self.token.is_cancelled() { Err(io::Error::other("cancelled")) } else { Ok(bytes) }
    }
}

impl<T: Read> Read for Watched<'_, T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.stream.read(buffer)?;
        self.count(bytes)
    }
}

impl<T: Write> Write for Watched<'_, T> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        let bytes = self.stream.write(buffer)?;
        self.count(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jobs_are_cancelled_together_but_counted_apart() {
        let first = CancelToken::default();
        let second = first.for_another_job();
        let spared = first.for_another_job().with_grace(Duration::from_secs(3600));
        assert!(first.allows_more(7) && second.allows_more(2));
        first.cancel();
        assert_eq!((first.done(), second.done()), (7, 2));
        assert!(second.is_cancelled() && !spared.is_cancelled());
        assert!(spared.with_grace(Duration::ZERO).is_cancelled());
    }

    #[test]
    fn an_endless_stream_ends_when_it_is_cancelled() {
        let token = CancelToken::cancelling_at(100_000);
        assert!(io::copy(&mut token.watch(io::repeat(0)), &mut io::sink()).is_err());
        assert!(token.done() >= 100_000);
    }
}
