use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use tempfile::TempDir;

use super::Autosave;
use crate::{
    count::Count,
    document::{
        Document, Edit, Request, Speed,
        testing::{R_PENTOMINO, boiling, drawing, endless_run, on_cpu},
    },
    platform::{Folders, Saver, Slot, Store},
    rule::Rule,
    world::{Board, Bounds, Edges, PlaneSnapshot, Point, Provenance, Region, Size, Snapshot, Soup, Space, Tree, World},
};

/// A window's document and its saving, by a made-up clock.
struct Window {
    document: Document,
    autosave: Autosave,
    saver: Arc<Saver>,
    now: Instant,
}

impl Window {
    fn open(home: &TempDir, opening: Snapshot) -> Self {
        let saver = Arc::new(Saver::new(Folders { data: home.path().into(), config: home.path().into() }, || ()));
        let mut autosave = Autosave::new(Some(saver.clone()), Slot::fresh(), None);
        let mut document = on_cpu(opening);
        autosave.restore_attempts(&mut document);
        Self { document, autosave, saver, now: Instant::now() }
    }

    fn ask(&mut self, requests: impl IntoIterator<Item = Request>) {
        requests.into_iter().for_each(|request| self.autosave.handle(&mut self.document, request, None, self.now));
    }

    fn wait(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.document.tick(self.now);
            self.autosave.tick(&mut self.document, self.now);
            self.saver.wait();
            self.now += Duration::from_secs(1);
        }
    }

    fn quit(mut self) {
        self.document.stop(self.now);
        self.autosave.flush(&mut self.document);
        assert_eq!(self.saver.finish(), None);
    }
}

fn latest(home: &TempDir) -> Snapshot {
    Store::new(home.path()).load_latest().unwrap().1.on_board()
}

fn add(picture: &str) -> Request {
    Request::Edit(Edit::Add { cells: Board::drawn(picture).into(), corner: Point::new(5, 5) })
}

#[test]
fn nothing_that_a_seek_passes_is_saved_but_an_edit_before_it_is() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(&home, endless_run());
    window.ask([Request::StepBack]);
    window.wait(10);
    assert!(window.document.status().unwrap().is_seeking());
    assert_eq!(latest(&home).generation, endless_run().generation);
    window.quit();
    assert_eq!((latest(&home).generation, latest(&home).board()), (endless_run().generation, endless_run().board()));

    let mut window = Window::open(&home, boiling(256));
    window.ask([add("OOOOOOOO")]);
    let edited = window.document.snapshot().unwrap().on_board().board();
    window.ask([Request::GoTo((1 << 50).into())]);
    window.wait(4);
    assert_eq!((latest(&home).generation, latest(&home).board()), (0, edited));
}

#[test]
fn the_board_that_a_seek_leaves_in_view_after_the_challenges_is_the_one_saved() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(&home, boiling(256));
    window.ask([Request::GoTo((1 << 50).into())]);
    window.wait(4);
    window.ask([Request::Challenge(Some(1)), Request::Challenge(None)]);
    let in_view = window.document.status().unwrap();
    window.quit();
    assert!(in_view.furthest_generation > 0);
    let saved = latest(&home);
    assert_eq!(
        (saved.generation.into(), saved.findings.furthest.into()),
        (in_view.generation, in_view.furthest_generation)
    );
}

#[test]
fn a_drawing_stays_as_a_board_when_its_run_is_changed_or_it_is_cleared() {
    let drawn = drawing(R_PENTOMINO, 64, Edges::Wrap);
    let size = drawn.world.size();
    let with_rule = |rule: &str| Request::Reshape {
        space: Space::Board(drawn.world.bounds()),
        rule: rule.parse().unwrap(),
        may_drop_cells: false,
    };
    for (requests, boards) in [
        (vec![Request::Step, with_rule("B36/S23"), Request::Step, with_rule("B2/S"), Request::Step, add("O")], 2),
        (vec![Request::Step, add("OO/OO"), Request::Step, add("O.O.O"), Request::Step, with_rule("B2/S")], 2),
        (vec![Request::Edit(Edit::Clear(Region::of(size))), add("OOO"), Request::Step, add("OO/OO")], 3),
    ] {
        let home = tempfile::tempdir().unwrap();
        let mut window = Window::open(&home, drawn.clone());
        for request in requests {
            window.ask([request]);
            window.wait(4);
        }
        let last = window.document.snapshot().unwrap().on_board().board();
        window.quit();
        let store = Store::new(home.path());
        let recent = store.recent();
        let oldest = store.load(recent[recent.len() - 1].slot).unwrap().1;
        assert_eq!((recent.len(), latest(&home).board()), (boards, last));
        let oldest = oldest.on_board();
        assert!(oldest.start == drawn.start && oldest.rule == drawn.rule);
    }
}

#[test]
fn a_drawing_outlasts_a_rule_that_lacks_its_states_and_trying_rules_on_a_soup_makes_no_drawing() {
    let bounds = Bounds::wrapping(Size::square(32));
    let fading = Board::drawn("OOO").centred_on(bounds.size).in_state(3).unwrap();
    let first_rule = "345/2/4".parse().unwrap();
    let drawn = Snapshot::new(World::new(fading, bounds.edges), first_rule, 0);
    let soup = Snapshot::of_soup(Soup::half(1), bounds, first_rule);
    for (first, steps, later) in [(drawn, 0, Provenance::Own), (soup, 1, Provenance::Preset)] {
        let home = tempfile::tempdir().unwrap();
        let mut window = Window::open(&home, first.clone());
        for rule in ["/2/3", "12/34/3", "345/2/4"] {
            window.ask((0..steps).map(|_| Request::Step));
            window.ask([Request::Reshape {
                space: Space::Board(bounds),
                rule: rule.parse().unwrap(),
                may_drop_cells: false,
            }]);
            window.wait(4);
        }
        window.quit();
        let store = Store::new(home.path());
        let recent = store.recent();
        let kinds: Vec<Provenance> = recent.iter().map(|save| save.contents.provenance).collect();
        assert_eq!(kinds, [later, first.provenance]);
        let oldest = store.load(recent[1].slot).unwrap().1.on_board();
        assert_eq!((oldest.start.board().unwrap(), oldest.rule), (first.start.board().unwrap(), first.rule));
    }
}

#[test]
fn a_running_board_writes_under_a_gigabyte_an_hour_and_an_edit_is_saved_within_five_seconds() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(&home, boiling(4096));
    window.ask([Request::SetSpeed(Speed::PerSecond(0.2)), Request::Play]);
    let mut written = BTreeMap::new();
    let seconds = 300;
    for _ in 0..seconds {
        window.wait(1);
        let files = std::fs::read_dir(home.path()).unwrap().map(Result::unwrap);
        written.extend(files.map(|file| (file.file_name(), file.metadata().unwrap().len())));
    }
    let bytes_an_hour = written.values().sum::<u64>() * 3600 / seconds;
    assert!(written.len() > 2 && bytes_an_hour < 1_000_000_000, "{} saves, {bytes_an_hour} an hour", written.len());

    window.ask([add("OOOOOOOO")]);
    let edited = window.document.snapshot().unwrap().on_board().start;
    window.wait(4);
    assert!(latest(&home).start == edited);
}

#[test]
fn attempts_outlast_a_kill_or_quitting_until_they_are_forgotten() {
    let home = tempfile::tempdir().unwrap();
    let open = || Window::open(&home, drawing("OO/OO", 24, Edges::Wrap));
    let attempt_populations = || {
        let mut window = open();
        [1, 2, 3].map(|number| {
            window.ask([Request::Challenge(Some(number))]);
            window.document.status().unwrap().population
        })
    };
    let mut window = open();
    window.ask([Request::Challenge(Some(1)), add("OO")]);
    window.wait(4);
    drop(window);
    let mut window = open();
    window.ask([Request::Challenge(Some(3)), add("OOOOO"), Request::Step]);
    window.quit();
    assert_eq!((attempt_populations(), latest(&home).world.population()), ([2, 0, 5].map(Count::from), 4));

    let mut window = open();
    window.ask([Request::Challenge(Some(1)), Request::ForgetAttempts]);
    window.quit();
    assert_eq!(attempt_populations(), [0, 0, 0]);
}

fn visit() -> Request {
    Request::Visit(Box::new(PlaneSnapshot::new(Tree::drawn(R_PENTOMINO, 0, 0), Rule::LIFE, Count::ZERO)))
}

#[test]
fn a_visit_is_not_saved_and_the_board_behind_it_is() {
    let endings = [vec![], vec![Request::EndVisit], vec![Request::Challenge(Some(1)), Request::Challenge(None)]];
    for ending in endings {
        let home = tempfile::tempdir().unwrap();
        let mut window = Window::open(&home, drawing("OO/OO", 24, Edges::Wrap));
        window.ask([add("OOO"), visit(), Request::Step, visit(), Request::Step]);
        window.wait(5);
        window.ask(ending);
        window.wait(5);
        window.quit();
        assert_eq!((latest(&home).world.population(), Store::new(home.path()).recent().len()), (7, 1));
    }
}

#[test]
fn a_visit_that_is_edited_becomes_a_board_of_its_own() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(&home, drawing("OO/OO", 24, Edges::Wrap));
    window.ask([visit(), Request::Undo, add("OOOOOOO"), Request::EndVisit]);
    window.quit();
    let store = Store::new(home.path());
    let populations = store.recent().into_iter().map(|save| store.load(save.slot).unwrap().1.population());
    assert_eq!(populations.collect::<Vec<_>>(), [12, 4]);
}
