//! Files, dialogs and the census, each handled on a thread of its own.

mod lab;
mod reading;
mod rules;
mod show;
mod task;
mod writing;

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
    thread::JoinHandle,
    time::{Duration, Instant},
};

use self::task::{PATIENCE, Task};
use super::{Proxy, Wake};
use crate::{
    app::{Command, FileAction, Notice, Question},
    cancel::CancelToken,
    census,
    document::Ticket,
    engine::Device,
    platform::{SaveInfo, Slot, SlotId, Store},
    ui::Surroundings,
    world::Moment,
};

/// No person closes a dialog this quickly, so it never opened.
const MISSING_DIALOG: Duration = Duration::from_millis(400);

pub enum Finished {
    Nothing,
    Command(Command),
    /// The load that this is the end of, and what came of it.
    Loaded(Arc<Task>, Command, Option<Slot>),
    Listed(Vec<SaveInfo>),
}

fn problem(text: String) -> Command {
    Command::Notify(Notice::Problem(text))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub struct Tasks {
    proxy: Proxy,
    saves: Option<PathBuf>,
    /// The one load whose result is still wanted.
    loading: Option<Arc<Task>>,
    /// Quitting waits for these.
    writing: Vec<(Arc<Task>, JoinHandle<()>)>,
    counting: Option<(Arc<Task>, JoinHandle<()>)>,
    surprise: CancelToken,
    experiment: Option<lab::Running>,
}

impl Tasks {
    pub fn new(proxy: Proxy, saves: Option<PathBuf>) -> Self {
        Self {
            proxy,
            saves,
            loading: None,
            writing: Vec::new(),
            counting: None,
            surprise: CancelToken::default(),
            experiment: None,
        }
    }

    fn spawn(
        &self,
        work: impl FnOnce(&(dyn Fn(Command) + Sync)) -> Finished + Send + 'static,
    ) -> Option<JoinHandle<()>> {
        let proxy = self.proxy.clone();
        let run = move || {
            let finished = work(&|command| drop(proxy.send_event(Wake::Command(command))));
            proxy.send_event(Wake::Task(finished)).ok();
        };
        let failed = |error: &io::Error| {
            drop(self.proxy.send_event(Wake::Command(problem(format!("cannot start a thread: {error}")))))
        };
        std::thread::Builder::new().spawn(run).inspect_err(failed).ok()
    }

    /// Tells the controls how far the slow ones have got.
    pub fn show_in(&self, surroundings: &mut Surroundings) {
        surroundings.loading = self.loading.as_ref().and_then(|task| task.progress());
        surroundings.writing = self.write_in_hand().and_then(|task| task.progress());
        surroundings.counting = self.count_in_hand().and_then(|task| task.progress());
    }

    /// How soon that is worth telling again, if it is.
    pub fn next_news(&self) -> Option<Duration> {
        self.loading.as_ref().or(self.write_in_hand()).or(self.count_in_hand()).map(|_| PATIENCE)
    }

    /// `after` waits for whatever is being saved. `unwanted` is deleted first.
    pub fn list_saves(&self, unwanted: Option<SlotId>, after: impl FnOnce() + Send + 'static) {
        let Some(store) = self.saves.clone().map(Store::new) else { return };
        self.spawn(move |tell| {
            after();
            if let Some(Err(error)) = unwanted.map(|slot| store.delete(slot)) {
                tell(problem(format!("cannot delete that board: {error}")));
            }
            let recent = store.recent();
            store.take_warning().into_iter().for_each(|warning| tell(problem(warning)));
            Finished::Listed(recent)
        });
    }

    fn count_in_hand(&self) -> Option<&Arc<Task>> {
        self.counting.as_ref().filter(|(_, thread)| !thread.is_finished()).map(|(task, _)| task)
    }

    pub fn cancel_census(&mut self) {
        if let Some((task, _)) = self.counting.take() {
            task.token.cancel();
        }
    }

    /// A census that is still going is given up.
    pub fn take_census(&mut self, ticket: Ticket, moment: Moment, cpu: Arc<dyn Device>) {
        self.cancel_census();
        let task = Arc::new(Task::new("the census".to_owned()));
        task.set_total(census::work_for(&moment));
        let watched = task.clone();
        let thread = self.spawn(move |tell| match census::of(&moment, cpu.as_ref(), &task.token) {
            Ok(None) => Finished::Nothing,
            Ok(census) => Finished::Command(Command::Counted(ticket, census.map(Arc::new))),
            Err(error) => {
                tell(problem(format!("the census failed: {error}")));
                Finished::Command(Command::Counted(ticket, None))
            }
        });
        self.counting = thread.map(|thread| (watched, thread));
    }

    /// The dialog is made here because macOS wants that on the main thread.
    pub fn choose_file(&self, action: FileAction) {
        let dialog = rfd::AsyncFileDialog::new().set_title(action.title());
        let chosen: std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match action.extension() {
            None if action == FileAction::OpenFolder => Box::pin(dialog.pick_folder()),
            None if action == FileAction::OpenShow => Box::pin(dialog.add_filter("Shows", &["toml"]).pick_file()),
            None => Box::pin(dialog.pick_file()),
            Some(extension) => Box::pin(dialog.set_file_name(format!("petri.{extension}")).save_file()),
        };
        let began = Instant::now();
        self.spawn(move |_| {
            Finished::Command(match pollster::block_on(chosen) {
                Some(file) => Command::FileChosen(action, file.path().to_owned()),
                None if began.elapsed() < MISSING_DIALOG => Command::Ask(Question::Path(action)),
                None => Command::Answer(false),
            })
        });
    }

    pub fn finish(mut self) {
        self.cancel_surprise();
        self.cancel_census();
        self.experiment.into_iter().for_each(lab::Running::finish);
        self.writing.into_iter().for_each(|(_, thread)| drop(thread.join()));
    }
}
