//! A user who does anything at all, gets late answers, and must never lose a drawing.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use rustc_hash::FxHashSet;
use tempfile::TempDir;

use super::Autosave;
use crate::{
    app::{App, Command, Effect, Notice, Question, Settings, testing::Dice},
    document::{Document, Request},
    engine::{Cpu, Device, Devices, gpu::tests::test_gpu},
    gallery::SHELVES,
    platform::{Folders, Saver, Slot, Store},
    rule::{Phase, Rule},
    world::{Board, Edges, Moment, Plan, Provenance, Size, Snapshot, Source, Tree, World, reference},
};

/// The monkey tidies up beyond this, which keeps the checks quick.
const MOST_BOARDS: usize = 30;
/// The reference step is slow.
const MOST_CELLS_CHECKED: u64 = 1 << 16;
/// Of a duel that was asked for before the app knew that the edges were gone, of a rule that would fill the plane, and
/// of cells that were copied far apart on the plane and pasted on a board.
const FAIR_REFUSALS: [&str; 3] = ["only boards with edges", "empty space comes alive", "so it needs the plane"];

/// The start of a run, and its rule.
#[derive(Clone, Debug, PartialEq)]
enum Drawing {
    OnBoard(World, Rule),
    OnPlane(Tree, Rule),
}

impl Drawing {
    fn is_empty(&self) -> bool {
        match self {
            Self::OnBoard(world, _) => world.is_empty(),
            Self::OnPlane(tree, _) => tree.is_empty(),
        }
    }
}

fn drawing_of(moment: &Moment) -> Drawing {
    match moment {
        Moment::OnBoard(snapshot) => Drawing::OnBoard(snapshot.start.clone(), snapshot.rule),
        Moment::OnPlane(snapshot) => Drawing::OnPlane(snapshot.start.clone(), snapshot.rule),
    }
}

/// Where a board that is opened comes from.
#[derive(Clone, Copy)]
enum Coming {
    FromSave(Provenance),
    FromText,
    ReadyMade,
}

impl Coming {
    fn with(request: &Request, slot: Option<Slot>) -> Option<Self> {
        match request {
            Request::OpenPlane(plane) if slot.is_some() => Some(Self::FromSave(plane.provenance)),
            Request::Open(Plan { source: Source::Saved(saved), .. }) if slot.is_some() => {
                Some(Self::FromSave(saved.provenance))
            }
            Request::OpenPlane(plane) if plane.provenance == Provenance::Own => Some(Self::FromText),
            Request::Open(_) | Request::OpenPlane(_) => Some(Self::ReadyMade),
            _ => None,
        }
    }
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
    /// The free-play board as it was opened, unless that was a drawing already, and under each rule tried on it since.
    ready_made: Vec<Drawing>,
    /// The free-play board, if the monkey made it.
    in_hand: Option<Drawing>,
    /// What it has made and put away, and not deleted.
    put_away: Vec<Drawing>,
}

impl Window {
    fn open(home: &TempDir, devices: &Devices, slot: Slot, first: Moment) -> Self {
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
        let first = Snapshot::of_board(Board::drawn("OOOOO").centred_on(Size::square(48)), 0).into();
        Self {
            in_hand: Some(drawing_of(&first)),
            window: Window::open(&home, &devices, Slot::fresh(), first),
            home,
            devices,
            now: Instant::now(),
            clipboard: "bo$2bo$3o!".to_owned(),
            ready_made: Vec::new(),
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
                Effect::Send(request @ (Request::Open(_) | Request::OpenPlane(_))) => {
                    self.window.unanswered.push((request, slot.take()))
                }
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
            let source = Coming::with(&request, slot);
            let edition = document.edition();
            let tries_a_rule = matches!(request, Request::Reshape { space, .. } if space == document.space());
            let stays_ready_made = (tries_a_rule || matches!(request, Request::MakeRoom(_)))
                && self.ready_made.contains(&drawing_of(&document.last_checkpoint()));
            autosave.handle(document, request, slot, self.now);
            if document.edition() != edition && !document.in_challenge() {
                let drawing = drawing_of(&document.last_checkpoint());
                if let Some(source) = source {
                    self.note_opened(source, &drawing);
                }
                self.ready_made.extend(stays_ready_made.then(|| drawing.clone()));
                self.in_hand = Some(drawing).filter(|now| !now.is_empty() && !self.ready_made.contains(now));
            }
        }
        self.now += Duration::from_millis(20);
        let Window { app, document, autosave, .. } = &mut self.window;
        document.tick(self.now);
        autosave.tick(document, self.now);
        app.report(document.status().unwrap(), document.take_events());
        self.carry_out_effects(None);
    }

    fn note_opened(&mut self, source: Coming, drawing: &Drawing) {
        self.put_away.extend(self.in_hand.take());
        let is_own = match source {
            // A ready-made board may be the twin of one that the monkey made.
            Coming::FromSave(provenance) => provenance == Provenance::Own && self.forget(drawing),
            Coming::FromText => true,
            Coming::ReadyMade => false,
        };
        self.ready_made = Vec::from_iter((!is_own).then(|| drawing.clone()));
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
        let saves: Vec<Moment> = store.recent().iter().map(|save| store.load(save.slot).unwrap().1).collect();
        for drawing in self.put_away.iter().chain(&self.in_hand) {
            assert!(saves.iter().any(|save| drawing_of(save) == *drawing), "round {round} lost {drawing:?}");
        }
        assert_eq!(store.take_warning(), None);
        saves.iter().take(2).for_each(|save| check_cells(save, round));
    }

    fn tidy_up(&mut self) {
        let store = self.store();
        for save in store.recent().into_iter().skip(MOST_BOARDS) {
            self.forget(&drawing_of(&store.load(save.slot).unwrap().1));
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
        let drawing = drawing_of(&snapshot);
        self.note_opened(Coming::FromSave(snapshot.provenance()), &drawing);
        self.in_hand = self.ready_made.is_empty().then_some(drawing);
        self.window = Window::open(&self.home, &self.devices, slot, snapshot);
        assert_eq!(self.window.document.attempts(), attempts);
    }
}

fn check_cells(moment: &Moment, round: u32) {
    let steps = moment.steps().saturating_u64();
    let range = moment.rule().range();
    let most_cells = MOST_CELLS_CHECKED / u64::from(range * range);
    match moment {
        Moment::OnBoard(run) if steps <= 200 && run.start.size().cells() <= most_cells => {
            let phase = run.rule.phase_after(Phase::Even, run.start_generation);
            let expected =
                reference::after_from(&run.start.board().unwrap(), run.rule, run.start.edges(), phase, steps);
            assert_eq!(run.board(), expected, "round {round}");
        }
        Moment::OnPlane(run) if steps <= 40 => {
            let region =
                run.start.box_within_reach().unwrap().unwrap_or_default().grown((steps as i64 + 1) * i64::from(range));
            if region.size().cells() <= most_cells {
                let phase = run.rule.phase_after(Phase::Even, run.start_generation.saturating_u64());
                let expected =
                    reference::after_from(&run.start.read(region).unwrap(), run.rule, Edges::Dead, phase, steps);
                let expected = Tree::of_board(&expected, region.corner).unwrap();
                assert_eq!(run.tree, expected.in_phase(run.rule.phase_after(phase, steps)), "round {round}");
            }
        }
        _ => {}
    }
}

/// Returns how many families of rules it has been through.
fn let_loose(gpu: Arc<dyn Device>, rounds: u32) -> usize {
    let (mut dice, mut monkey) = (Dice(0), Monkey::new(gpu));
    let mut duels = 0;
    let mut planes = 0;
    let mut families = FxHashSet::default();
    for round in 0..rounds {
        monkey.give(dice.anything());
        if dice.roll(3) == 0 {
            monkey.answer(dice.roll(8));
        }
        let app = &monkey.window.app;
        let is_refusal = |text: &str| FAIR_REFUSALS.iter().any(|refusal| text.contains(refusal));
        let is_problem = matches!(&app.notice, Some(Notice::Problem(text)) if !is_refusal(text));
        assert!(!is_problem, "round {round}: {:?}", app.notice);
        families.insert(app.status.rule.family());
        planes += u32::from(app.is_on_the_plane());
        duels += u32::from(app.status.duel.is_some());
        match dice.roll(400) {
            0 => monkey.quit_and_continue(),
            1 if round > 250 => monkey.open_an_earlier_board(&mut dice),
            _ => {}
        }
        if round % 250 == 0 {
            check_cells(&monkey.window.document.snapshot().unwrap(), round);
            monkey.check_that_every_drawing_opens(round);
            monkey.tidy_up();
        }
    }
    assert!(duels > 0 && planes > 0 && !monkey.put_away.is_empty());
    families.len()
}

/// A second CPU stands in for the GPU, which would compile a shader for every size and rule.
#[test]
fn a_monkey_with_late_answers_breaks_nothing_and_loses_no_drawing() {
    assert_eq!(let_loose(Arc::new(Cpu::new(Some(1)).unwrap()), 100_000), SHELVES.len());
}

#[test]
fn nor_does_one_with_a_gpu() {
    assert!(let_loose(Arc::new(test_gpu()), 1000) > 1);
}
