//! A user who does anything at all, gets late answers, and must never lose a drawing.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use tempfile::TempDir;

use super::Autosave;
use crate::{
    app::{App, Command, Effect, Notice, Question, Settings, testing::Dice},
    document::{Document, Request},
    engine::{Cpu, Device, Devices, gpu::tests::test_gpu},
    platform::{Folders, Saver, Slot, Store},
    rule::Rule,
    world::{Board, Size, Snapshot, Source, World, reference},
};

/// The monkey tidies up beyond this, which keeps the checks quick.
const MOST_BOARDS: usize = 30;

/// The start of a run, and its rule.
type Drawing = (World, Rule);

fn drawing_of(snapshot: &Snapshot) -> Drawing {
    (snapshot.start.clone(), snapshot.rule)
}

/// One launch of the program.
struct Window {
    app: App,
    document: Document,
    autosave: Autosave,
    saver: Arc<Saver>,
    unanswered: Vec<(Request, Option<Slot>)>,
}

struct Monkey {
    home: TempDir,
    devices: Devices,
    window: Window,
    now: Instant,
    clipboard: String,
    /// The free-play board as it was opened, unless that was a drawing already.
    ready_made: Option<Drawing>,
    /// The free-play board, if the monkey made it.
    in_hand: Option<Drawing>,
    /// What it has made and put away, and not deleted.
    put_away: Vec<Drawing>,
}

impl Window {
    fn open(home: &TempDir, devices: &Devices, slot: Slot, first: Snapshot) -> Self {
        let saver = Arc::new(Saver::new(Folders { data: home.path().into(), config: home.path().into() }, || ()));
        let settings = Settings::default();
        let mut document = Document::new(devices.clone(), first, settings.speed).unwrap();
        let mut autosave = Autosave::new(Some(saver.clone()), slot, None);
        autosave.restore_attempts(&mut document);
        let app = App::new(document.status().unwrap(), settings, false);
        Self { app, document, autosave, saver, unanswered: Vec::new() }
    }
}

impl Monkey {
    fn new(gpu: Arc<dyn Device>) -> Self {
        let devices = Devices { gpu: Some(gpu), ..Devices::only(Cpu::new(Some(1)).unwrap()) };
        let home = tempfile::tempdir().unwrap();
        let first = Snapshot::of_board(Board::drawn("OOOOO").centred_on(Size::square(48)), 0);
        Self {
            in_hand: Some(drawing_of(&first)),
            window: Window::open(&home, &devices, Slot::fresh(), first),
            home,
            devices,
            now: Instant::now(),
            clipboard: "bo$2bo$3o!".to_owned(),
            ready_made: None,
            put_away: Vec::new(),
        }
    }

    fn store(&self) -> Store {
        self.window.saver.wait();
        Store::new(self.home.path())
    }

    fn give(&mut self, command: Command) {
        self.window.app.command(command);
        self.carry_out_effects(None);
    }

    fn carry_out_effects(&mut self, mut slot: Option<Slot>) {
        for effect in self.window.app.take_effects() {
            match effect {
                Effect::Send(request @ Request::Open(..)) => self.window.unanswered.push((request, slot.take())),
                Effect::Send(request) => self.window.unanswered.push((request, None)),
                Effect::WriteClipboard(text) => self.clipboard = text,
                Effect::ReadClipboard { .. } => self.give(Command::PasteText(self.clipboard.clone())),
                Effect::DeleteSave(slot) => self.store().delete(slot).unwrap(),
                _ => {}
            }
        }
    }

    /// Lets the document handle up to `count` requests, and a little time pass.
    fn answer(&mut self, count: usize) {
        let count = count.min(self.window.unanswered.len());
        for (request, slot) in self.window.unanswered.drain(..count).collect::<Vec<_>>() {
            let Window { document, autosave, .. } = &mut self.window;
            let source = if let Request::Open(plan) = &request { Some(plan.source.clone()) } else { None };
            let edition = document.edition();
            autosave.handle(document, request, slot, self.now);
            if document.edition() != edition && !document.in_challenge() {
                let drawing = drawing_of(&document.last_checkpoint().on_board());
                if let Some(source) = source {
                    self.note_opened(&source, &drawing);
                }
                self.in_hand =
                    Some(drawing).filter(|now| now.0.population() > 0 && Some(now) != self.ready_made.as_ref());
            }
        }
        self.now += Duration::from_millis(20);
        let Window { app, document, autosave, .. } = &mut self.window;
        document.tick(self.now);
        autosave.tick(document, self.now);
        app.report(document.status().unwrap(), document.take_events());
        self.carry_out_effects(None);
    }

    fn note_opened(&mut self, source: &Source, drawing: &Drawing) {
        self.put_away.extend(self.in_hand.take());
        let is_own = match source {
            Source::Saved(_) => self.forget(drawing),
            Source::InMargin(_) => true,
            Source::Empty | Source::Soup(_) | Source::Pattern(_) => false,
        };
        self.ready_made = (!is_own).then(|| drawing.clone());
    }

    /// Says whether it was one that the monkey had put away.
    fn forget(&mut self, drawing: &Drawing) -> bool {
        self.put_away.iter().position(|kept| kept == drawing).map(|index| self.put_away.remove(index)).is_some()
    }

    fn catch_up(&mut self) {
        (0..3).for_each(|_| self.answer(usize::MAX));
    }

    /// After the five seconds that an edit may wait.
    fn check_that_every_drawing_opens(&mut self, round: u32) {
        self.catch_up();
        for _ in 0..5 {
            self.window.saver.wait();
            self.window.autosave.tick(&mut self.window.document, self.now);
            self.now += Duration::from_secs(1);
        }
        let store = self.store();
        let saves: Vec<Snapshot> =
            store.recent().iter().map(|save| store.load(save.slot).unwrap().1.on_board()).collect();
        for drawing in self.put_away.iter().chain(&self.in_hand) {
            assert!(saves.iter().any(|save| drawing_of(save) == *drawing), "round {round} lost {drawing:?}");
        }
        assert_eq!(store.take_warning(), None);
        saves.iter().take(2).for_each(|save| check_cells(save, round));
    }

    fn tidy_up(&mut self) {
        let store = self.store();
        for save in store.recent().into_iter().skip(MOST_BOARDS) {
            self.forget(&drawing_of(&store.load(save.slot).unwrap().1.on_board()));
            self.give(Command::Ask(Question::DeleteBoard { slot: save.slot, title: String::new(), is_latest: false }));
            self.give(Command::Answer(true));
        }
    }

    fn open_an_earlier_board(&mut self, dice: &mut Dice) {
        self.catch_up();
        self.window.autosave.flush(&mut self.window.document);
        let store = self.store();
        let (slot, snapshot) = store.load(dice.pick(&store.recent()).slot).unwrap();
        self.window.app.command(Command::Resumed(snapshot.into()));
        self.carry_out_effects(Some(slot));
        self.catch_up();
    }

    fn quit_and_continue(&mut self) {
        self.answer(usize::MAX);
        let Window { document, autosave, saver, .. } = &mut self.window;
        document.stop(self.now);
        autosave.flush(document);
        assert_eq!(saver.finish(), None);
        let attempts: BTreeMap<u32, World> = document.attempts();

        let (slot, snapshot) = self.store().load_latest().unwrap();
        let snapshot = snapshot.on_board();
        let drawing = drawing_of(&snapshot);
        self.note_opened(&Source::Saved(snapshot.clone().into()), &drawing);
        self.in_hand = self.ready_made.is_none().then_some(drawing);
        self.window = Window::open(&self.home, &self.devices, slot, snapshot);
        assert_eq!(self.window.document.attempts(), attempts);
    }
}

fn check_cells(snapshot: &Snapshot, round: u32) {
    if snapshot.steps() <= 200 {
        let expected =
            reference::after(&snapshot.start.board().unwrap(), snapshot.rule, snapshot.start.edges(), snapshot.steps());
        assert_eq!(snapshot.board(), expected, "round {round}");
    }
}

fn let_loose(gpu: Arc<dyn Device>, rounds: u32) {
    let (mut dice, mut monkey) = (Dice(0), Monkey::new(gpu));
    let mut duels = 0;
    for round in 0..rounds {
        monkey.give(dice.anything());
        if dice.roll(3) == 0 {
            monkey.answer(dice.roll(8));
        }
        let app = &monkey.window.app;
        assert!(!matches!(app.notice, Some(Notice::Problem(_))), "round {round}: {:?}", app.notice);
        duels += u32::from(app.status.duel.is_some());
        match dice.roll(400) {
            0 => monkey.quit_and_continue(),
            1 if round > 250 => monkey.open_an_earlier_board(&mut dice),
            _ => {}
        }
        if round % 250 == 0 {
            check_cells(&monkey.window.document.snapshot().unwrap().on_board(), round);
            monkey.check_that_every_drawing_opens(round);
            monkey.tidy_up();
        }
    }
    assert!(duels > 0 && !monkey.put_away.is_empty());
}

/// A second CPU stands in for the GPU, which would compile a shader for every size and rule.
#[test]
fn a_monkey_with_late_answers_breaks_nothing_and_loses_no_drawing() {
    let_loose(Arc::new(Cpu::new(Some(1)).unwrap()), 100_000);
}

#[test]
fn nor_does_one_with_a_gpu() {
    let_loose(Arc::new(test_gpu()), 1000);
}
