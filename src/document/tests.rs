use std::time::{Duration, Instant};

use super::{
    Document, Edit, Event, Request, Speed, Status,
    testing::{ask, come_to_rest, devices},
};
use crate::{
    engine::{
        self, Cpu, DenseEngine, Device, EngineKind, Identity, Wishes,
        gpu::{GpuDevice, tests::test_gpu},
        self_test,
        testing::{GLIDER, wrapping},
    },
    gpu::GpuError,
    rule::Rule,
    world::{Board, Bounds, Edges, Plan, Point, Region, Size, Snapshot, Soup, Source, Space, World, reference},
};

fn own_gpu() -> GpuDevice {
    Wishes::default().open_without_fallback().unwrap()
}

fn soup() -> Snapshot {
    Snapshot::of_soup(Soup::half(6), Bounds::wrapping(Size::new(200, 150)), Rule::LIFE)
}

fn go_to(document: &mut Document, generation: u64) {
    ask(document, Request::GoTo(generation.into()));
}

#[test]
fn a_run_whose_device_is_destroyed_ends_on_the_same_board() {
    let doomed = own_gpu();
    let mut document = Document::new(devices(doomed.clone(), false), soup(), Speed::Max).unwrap();
    go_to(&mut document, 123);
    document.handle(Request::GoTo(300.into()), Instant::now());
    doomed.gpu.device.destroy();
    come_to_rest(&mut document);
    assert!(document.status().is_err());
    document.recover(devices(own_gpu(), false), false, Instant::now()).unwrap();
    go_to(&mut document, 300);
    assert_eq!(document.snapshot().unwrap().on_board().board(), reference::life_after(&soup().board(), 300));
    assert_eq!((document.status().unwrap().identity.engine, document.take_events().len()), (EngineKind::Gpu, 0));
}

#[test]
fn an_edit_that_meets_a_lost_device_is_kept_and_restarts_the_run() {
    let doomed = own_gpu();
    let block = Snapshot::of_board(Board::drawn("OO/OO").centred_on(Size::square(24)), 0);
    let mut document = Document::new(devices(doomed.clone(), false), block, Speed::Max).unwrap();
    go_to(&mut document, 500);
    document.snapshot().unwrap();
    doomed.gpu.device.destroy();
    document.handle(
        Request::Edit(Edit::Add { cells: Board::drawn("OOO").into(), corner: Point::new(2, 2) }),
        Instant::now(),
    );
    assert_eq!(document.last_checkpoint().on_board().world.population(), 7);
    document.recover(devices(own_gpu(), false), false, Instant::now()).unwrap();
    go_to(&mut document, 500);
    let Status { population, outcome, .. } = document.status().unwrap();
    assert_eq!((population, outcome.and_then(|outcome| outcome.period)), (7.into(), Some(2)));
}

#[test]
fn a_continued_board_is_known_to_be_calm_but_not_since_when() {
    let start = Board::drawn(GLIDER).centred_on(Size::new(601, 607));
    let world = wrapping(&reference::life_after(&start, 10));
    let saved = Snapshot { start: wrapping(&start), world, generation: 10, ..soup() };
    let mut document = Document::new(devices(Card::Small, true), saved, Speed::Max).unwrap();
    go_to(&mut document, 2000);
    let Status { calm_by, outcome, .. } = document.status().unwrap();
    assert_eq!((calm_by, outcome), (Some(25.into()), None));
}

#[derive(Clone, Copy)]
enum Card {
    /// Forgets that the edges wrap.
    Bad,
    /// Computes wrong cells with dead edges only.
    Partial,
    /// Runs out of memory, without warning, for boards taller than 256.
    Small,
}

impl Device for Card {
    fn identity(&self) -> Identity {
        Identity { engine: EngineKind::Gpu, adapter: "a bad card".to_owned(), backend: String::new() }
    }

    fn check_room(&self, _: Size, _: Rule) -> engine::Result<()> {
        Ok(())
    }

    fn verify(&self, bounds: Bounds, rule: Rule) -> engine::Result<()> {
        self_test(self, bounds, rule)
    }

    fn dense_engine(&self, Bounds { size, edges }: Bounds, rule: Rule) -> engine::Result<Box<dyn DenseEngine>> {
        if size.height > 256 {
            return Err(GpuError::TooLarge { size, adapter: String::new(), largest: Size::square(256) }.into());
        }
        let edges = match self {
            Self::Bad => Edges::Dead,
            Self::Partial => Edges::Wrap,
            Self::Small => edges,
        };
        Cpu::new(Some(1))?.dense_engine(Bounds { size, edges }, rule)
    }
}

#[test]
fn a_card_that_runs_out_of_memory_keeps_the_old_board_or_hands_over_to_the_cpu() {
    for (may_fall_back, engine, width) in [(false, EngineKind::Gpu, 200), (true, EngineKind::Cpu, 300)] {
        let mut document = Document::new(devices(Card::Small, may_fall_back), soup(), Speed::Max).unwrap();
        let plan = Plan { source: Source::Empty, bounds: Bounds::wrapping(Size::square(300)), rule: Rule::LIFE };
        document.handle(Request::Open(plan), Instant::now());
        let status = document.status().unwrap();
        assert_eq!((status.identity.engine, status.size.width), (engine, width));
        let told = matches!(&document.take_events()[..], [Event::Failed(notice)] if notice.contains("256×256"));
        assert_eq!(told, !may_fall_back);
    }
}

#[test]
fn a_driver_that_computes_wrong_cells_gives_way_to_the_cpu_unless_it_was_demanded() {
    let mut document = Document::new(devices(Card::Bad, true), soup(), Speed::Max).unwrap();
    assert_eq!(document.status().unwrap().identity.engine, EngineKind::Cpu);
    assert!(
        matches!(&document.take_events()[..], [Event::Warned(notice)] if notice.contains("a bad card computes wrong cells"))
    );
    assert!(Document::new(devices(Card::Bad, false), soup(), Speed::Max).is_err());
}

#[test]
fn a_driver_that_fails_only_with_later_edges_is_caught_then() {
    let mut document = Document::new(devices(Card::Partial, true), soup(), Speed::Max).unwrap();
    assert_eq!((document.status().unwrap().identity.engine, document.take_events().len()), (EngineKind::Gpu, 0));
    let bounds = Bounds::new(soup().world.size(), Edges::Dead);
    document.handle(
        Request::Reshape { space: Space::Board(bounds), rule: Rule::LIFE, may_drop_cells: false },
        Instant::now(),
    );
    go_to(&mut document, 30);
    assert!(matches!(&document.take_events()[..], [Event::Warned(notice)] if notice.contains("wrong cells")));
    assert_eq!(
        document.snapshot().unwrap().on_board().board(),
        reference::after(&soup().board(), Rule::LIFE, Edges::Dead, 30)
    );
}

#[test]
fn a_racing_run_reports_true_counts_and_goes_back_exactly_with_no_copy_of_its_soup() {
    let (soup, size) = (Soup::half(2), Size::new(700, 500));
    let opening = Snapshot::of_soup(soup, Bounds::wrapping(size), Rule::LIFE);
    let mut document = Document::new(devices(test_gpu(), false), opening, Speed::Max).unwrap();
    document.handle(Request::Play, Instant::now());
    let mut check = Cpu::new(Some(1)).unwrap().engine(&wrapping(&soup.board(size).unwrap()), Rule::LIFE).unwrap();
    let mut checked = 0;
    while checked < 3000 {
        document.tick(Instant::now());
        let Status { generation, population, .. } = document.status().unwrap();
        let generation = generation.saturating_u64();
        check.step(generation - checked).unwrap();
        assert_eq!(population, check.digest().unwrap().population, "generation {generation}");
        checked = generation;
    }
    for generation in [checked - 1, 1501, 0] {
        go_to(&mut document, generation);
        check.restore(&World::of_soup(soup, Bounds::wrapping(size))).unwrap();
        check.step(generation).unwrap();
        let snapshot = document.snapshot().unwrap().on_board();
        assert_eq!((snapshot.world, snapshot.start.bytes()), (check.capture().unwrap(), 0));
    }
}

#[test]
fn a_run_that_changes_engine_on_its_way_goes_on_exactly_and_can_still_go_back_and_undo() {
    let mut document = Document::new(devices(test_gpu(), false), soup(), Speed::Max).unwrap();
    ask(&mut document, Request::Edit(Edit::Clear(Region::of(Size::square(40)))));
    let start = document.snapshot().unwrap().on_board();
    document.handle(Request::SetSpeed(Speed::PerSecond(5000.0)), Instant::now());
    document.handle(Request::Play, Instant::now());
    let mut now = Instant::now();
    for engine in [EngineKind::Cpu, EngineKind::Gpu, EngineKind::Cpu] {
        let before = document.snapshot().unwrap().on_board().generation;
        document.handle(Request::UseEngine(engine), now);
        for _ in 0..3 {
            now += Duration::from_millis(5);
            document.tick(now);
        }
        let status = document.status().unwrap();
        assert!(status.playing && status.identity.engine == engine);
        let reached = document.snapshot().unwrap().on_board();
        assert!(reached.generation > before);
        assert_eq!(reached.board(), start.board_after(reached.generation));
    }
    go_to(&mut document, 2);
    assert_eq!(document.snapshot().unwrap().on_board().board(), start.board_after(2));
    ask(&mut document, Request::Undo);
    assert_eq!(document.snapshot().unwrap().on_board().world, soup().world);
}
