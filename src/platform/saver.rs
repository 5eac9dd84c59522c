//! Writes boards, settings and the user's show on a thread of its own, so that the window never waits for the disk.

use std::{
    collections::{BTreeMap, VecDeque},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use serde::Serialize;

use super::{Folders, Slot, Store, kept_show, settings, too_much_room, warnings::Warnings};
use crate::{
    words::byte_count,
    world::{Moment, Provenance, World},
};

/// A failed write is tried again after this long, or at the next save.
const RETRY: Duration = Duration::from_secs(30);
/// Each holds a board in memory.
const MOST_FAILED_BOARDS: usize = 4;
/// A save this large is worth adding up the room that they all take.
const LARGE_SAVE_BYTES: u64 = 1 << 20;

/// What it took to write a board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub time: Duration,
    pub bytes: u64,
}

enum Job {
    Board(Slot, Box<Moment>),
    Attempt(u32, Option<World>),
    Settings(io::Result<String>),
    Show(String),
}

impl Job {
    fn replaces(&self, other: &Job) -> bool {
        match (self, other) {
            (Self::Board(slot, _), Self::Board(other, _)) => slot == other,
            (Self::Attempt(number, _), Self::Attempt(other, _)) => number == other,
            (Self::Settings(_), Self::Settings(_)) | (Self::Show(_), Self::Show(_)) => true,
            _ => false,
        }
    }
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Job>,
    failed: Vec<Job>,
    busy: bool,
    last_cost: Cost,
}

impl Queue {
    /// Returns the job that this one makes needless.
    fn push(&mut self, job: Job) -> Option<Job> {
        self.retry();
        let stale = self.waiting.iter().position(|old| job.replaces(old)).and_then(|index| self.waiting.remove(index));
        self.waiting.push_back(job);
        self.busy = true;
        stale
    }

    fn retry(&mut self) {
        self.busy |= !self.failed.is_empty();
        self.failed.drain(..).rev().for_each(|job| self.waiting.push_front(job));
    }

    fn keep_failed(&mut self, job: Job) {
        if !self.waiting.iter().any(|newer| newer.replaces(&job)) {
            self.failed.push(job);
        }
        let is_board = |job: &Job| matches!(job, Job::Board(..));
        if self.failed.iter().filter(|job| is_board(job)).count() > MOST_FAILED_BOARDS {
            // A soup or a preset gives way before anything that the user made.
            let can_be_made_again =
                |job: &Job| matches!(job, Job::Board(_, board) if board.provenance() != Provenance::Own);
            let oldest = self.failed.iter().position(can_be_made_again).or(self.failed.iter().position(is_board));
            oldest.map(|index| self.failed.remove(index));
        }
    }

    fn pop(&mut self) -> Option<Job> {
        self.busy = !self.waiting.is_empty();
        self.waiting.pop_front()
    }
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it waits until all that it was given has been written.
pub struct Saver {
    queue: Arc<Mutex<Queue>>,
    /// The thread works through the queue at each ring of the bell, and ends when the bell is dropped.
    writer: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
    warnings: Warnings,
    data_folder: PathBuf,
}

impl Saver {
    /// `wake` is called, on any thread, when there is a warning to take.
    pub fn new(folders: Folders, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let queue = Arc::<Mutex<Queue>>::default();
        let warnings = Warnings::new(wake);
        let data_folder = folders.data.clone();
        let (bell, rings) = mpsc::channel();
        let spawned = thread::Builder::new().name("saver".to_owned()).spawn({
            let queue = queue.clone();
            let warnings = warnings.clone();
            move || write_jobs(&folders, &queue, rings, &warnings)
        });
        if let Err(error) = &spawned {
            warnings.add(format!("Nothing will be saved, because saving could not start: {error}."));
        }
        Self { queue, writer: spawned.ok().map(|thread| (bell, thread)), warnings, data_folder }
    }

    /// Takes the place of any moment for this slot that is still waiting.
    pub fn save(&self, slot: Slot, moment: impl Into<Moment>) {
        self.submit(Job::Board(slot, Box::new(moment.into())));
    }

    pub fn save_attempt(&self, challenge: u32, cells: Option<World>) {
        self.submit(Job::Attempt(challenge, cells));
    }

    /// Reads them on the caller's thread.
    pub fn saved_attempts(&self) -> BTreeMap<u32, World> {
        Store::reporting_to(self.data_folder.clone(), self.warnings.clone()).attempts()
    }

    pub fn save_settings(&self, settings: &impl Serialize) {
        self.submit(Job::Settings(settings::to_text(settings)));
    }

    /// The text of the show that the user is working on.
    pub fn save_show(&self, text: String) {
        self.submit(Job::Show(text));
    }

    fn submit(&self, job: Job) {
        if let Some((bell, _)) = &self.writer {
            // Held until the lock is released, since freeing a huge board takes a while.
            let _stale = lock(&self.queue).push(job);
            bell.send(()).ok();
        }
    }

    pub fn is_busy(&self) -> bool {
        lock(&self.queue).busy
    }

    /// Of the last board, for spacing out the saves of a huge one.
    pub fn last_cost(&self) -> Cost {
        lock(&self.queue).last_cost
    }

    /// A failure is reported once, and not again until after a success.
    pub fn take_warning(&self) -> Option<String> {
        self.warnings.take()
    }

    /// Gives the failed writes a last try, waits, and says if anything is wrong.
    pub fn finish(&self) -> Option<String> {
        lock(&self.queue).retry();
        self.writer.as_ref().map(|(bell, _)| bell.send(()));
        self.wait();
        let unsaved = !lock(&self.queue).failed.is_empty();
        self.take_warning().or(unsaved.then(|| "The last changes could not be saved.".to_owned()))
    }

    /// Waits until everything is written, or has failed.
    pub fn wait(&self) {
        while self.is_busy() && self.writer.as_ref().is_some_and(|(_, thread)| !thread.is_finished()) {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        if let Some((bell, thread)) = self.writer.take() {
            drop(bell);
            thread.join().ok();
        }
    }
}

fn write_jobs(folders: &Folders, queue: &Mutex<Queue>, rings: mpsc::Receiver<()>, warnings: &Warnings) {
    let store = Store::reporting_to(folders.data.clone(), warnings.clone());
    let mut boards_failing = false;
    let mut settings_failing = false;
    let mut show_failing = false;
    let mut has_asked_for_room = false;
    let report = |failing: &mut bool, what: &str, folder: &Path, outcome: io::Result<()>| {
        if let (Err(error), false) = (&outcome, *failing) {
            let advice = match error.kind() {
                io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "Free some space on that disk.",
                _ => "Check that the folder can be written to.",
            };
            warnings.add(format!("{what} could not be saved in {}: {error}. {advice}", folder.display()));
        }
        *failing = outcome.is_err();
    };
    loop {
        match rings.recv_timeout(RETRY) {
            Ok(()) => {}
            Err(mpsc::RecvTimeoutError::Timeout) => lock(queue).retry(),
            Err(mpsc::RecvTimeoutError::Disconnected) => return,
        }
        for job in std::iter::from_fn(|| lock(queue).pop()) {
            let failed = match &job {
                Job::Board(slot, snapshot) => {
                    let began = Instant::now();
                    let saved = store.save(*slot, snapshot);
                    let bytes = saved.as_ref().copied().unwrap_or(0);
                    lock(queue).last_cost = Cost { time: began.elapsed(), bytes };
                    report(&mut boards_failing, "The board", &folders.data, saved.map(drop));
                    if bytes >= LARGE_SAVE_BYTES && !has_asked_for_room {
                        let question = question_of_room(&store);
                        has_asked_for_room = question.is_some();
                        question.into_iter().for_each(|question| warnings.add(question));
                    }
                    boards_failing
                }
                Job::Attempt(challenge, cells) => {
                    let saved = store.save_attempt(*challenge, cells.as_ref());
                    report(&mut boards_failing, "The board", &folders.data, saved);
                    boards_failing
                }
                Job::Settings(text) => {
                    let text = text.as_ref().map_err(|error| io::Error::other(error.to_string()));
                    let set_aside = text.and_then(|text| settings::write(&folders.config, text));
                    let outcome =
                        set_aside.map(|warning| warning.into_iter().for_each(|warning| warnings.add(warning)));
                    report(&mut settings_failing, "The settings", &folders.config, outcome);
                    settings_failing
                }
                Job::Show(text) => {
                    report(&mut show_failing, "Your show", &folders.config, kept_show::write(&folders.config, text));
                    show_failing
                }
            };
            if failed {
                lock(queue).keep_failed(job);
            }
        }
    }
}

/// Only about the boards that nothing but the user ever deletes.
fn question_of_room(store: &Store) -> Option<String> {
    let mut boards = store.recent();
    boards.retain(|board| board.contents.provenance == Provenance::Own);
    let room = byte_count(too_much_room(&boards)?);
    Some(format!(
        "Your saved boards take {room}. Could some of them go? \"Tidy up\" on the start screen deletes boards."
    ))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{formats::save::example, platform::load_settings};

    fn folders_in(home: &Path) -> Folders {
        Folders { data: home.join("data"), config: home.join("config") }
    }

    fn save_and_wait(saver: &Saver, seed: u32) {
        saver.save(Slot::fresh(), example(seed));
        saver.wait();
    }

    #[test]
    fn only_the_newest_snapshot_of_each_slot_waits() {
        let (mut queue, a, b) = (Queue::default(), Slot::fresh(), Slot::fresh());
        for (slot, seed) in [(a, 1), (b, 2), (a, 3)] {
            queue.push(Job::Board(slot, Box::new(example(seed).into())));
        }
        let seed = |job| if let Job::Board(_, snapshot) = job { snapshot.provenance().seed() } else { None };
        assert_eq!(std::iter::from_fn(|| queue.pop()).filter_map(seed).collect::<Vec<_>>(), [2, 3]);
    }

    #[test]
    fn dropping_it_writes_all_that_is_waiting() {
        let home = tempfile::tempdir().unwrap();
        let (folders, slot) = (folders_in(home.path()), Slot::fresh());
        let saver = Saver::new(folders.clone(), || ());
        for seed in 1..=20 {
            saver.save(slot, example(seed));
            saver.save_settings(&seed);
        }
        drop(saver);
        assert_eq!(Store::new(folders.data).load_latest().unwrap().1, example(20).into());
        assert_eq!(load_settings(&folders.config), (20, None));
    }

    #[test]
    fn a_folder_that_cannot_be_written_gets_one_warning_and_is_tried_again() {
        let home = tempfile::tempdir().unwrap();
        let folders = folders_in(home.path());
        // Permissions would not stop a test that runs as root.
        fs::write(&folders.data, "a file where the folder should be").unwrap();
        let (wake, wakes) = mpsc::channel();
        let saver = Saver::new(folders.clone(), move || wake.send(()).unwrap());

        save_and_wait(&saver, 1);
        assert!(saver.take_warning().unwrap().contains("could not be saved"));
        save_and_wait(&saver, 2);
        assert_eq!((saver.take_warning(), wakes.try_iter().count()), (None, 1));

        assert!(saver.finish().unwrap().contains("could not be saved"));

        fs::remove_file(&folders.data).unwrap();
        assert_eq!(saver.finish(), None);
        assert_eq!(Store::new(&folders.data).load_latest().unwrap().1, example(2).into());
        save_and_wait(&saver, 3);
        assert!(saver.last_cost().bytes > 0);
        assert_eq!(Store::new(folders.data).load_latest().unwrap().1, example(3).into());
    }
}
