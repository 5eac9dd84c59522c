use std::{sync::Arc, time::Instant};

use super::{
    Document, Edit, Event, Request, Source, Speed, Status,
    testing::{ask, come_to_rest},
};
use crate::{
    engine::{
        self, Cpu, Device, Devices, Engine, EngineError, EngineKind, Identity, gpu::tests::test_gpu, self_test,
        testing::GLIDER,
    },
    gpu::{self, Gpu},
    world::{Board, Edges, Laws, Opening, Size, Snapshot, Soup, reference},
};

fn devices(gpu: impl Device + 'static, may_fall_back: bool) -> Devices {
    Devices {
        cpu: Arc::new(Cpu::new(Some(1)).unwrap()),
        gpu: Some(Arc::new(gpu)),
        preferred: EngineKind::Gpu,
        may_fall_back,
    }
}

fn own_gpu() -> Gpu {
    Gpu::open(gpu::first_named(&gpu::candidates(&gpu::instance(None)), None).unwrap()).unwrap()
}

fn soup() -> Snapshot {
    let opening = Opening::of_soup(Soup::half(6), Size::new(200, 150), Laws::default());
    let board = opening.board.board().unwrap();
    opening.with_board(board)
}

fn go_to(document: &mut Document, generation: u64) {
    ask(document, Request::GoTo(generation));
}

#[test]
fn a_run_whose_device_is_destroyed_ends_on_the_same_board() {
    let doomed = own_gpu();
    let mut document = Document::new(devices(doomed.clone(), false), soup(), Speed::Max).unwrap();
    go_to(&mut document, 123);
    document.handle(Request::GoTo(300), Instant::now());
    doomed.device.destroy();
    come_to_rest(&mut document);
    assert!(document.status().is_err());
    document.recover(devices(own_gpu(), false), false, Instant::now()).unwrap();
    go_to(&mut document, 300);
    assert_eq!(*document.snapshot().unwrap().board, reference::after(&soup().board, Laws::default(), 300));
    assert_eq!((document.status().unwrap().identity.engine, document.take_events().len()), (EngineKind::Gpu, 0));
}

#[test]
fn an_edit_that_meets_a_lost_device_is_kept_and_restarts_the_run() {
    let doomed = own_gpu();
    let block = Snapshot::new(Board::drawn("OO/OO").centred_on(Size::square(24)), Laws::default(), 0);
    let mut document = Document::new(devices(doomed.clone(), false), block, Speed::Max).unwrap();
    go_to(&mut document, 500);
    document.snapshot().unwrap();
    doomed.device.destroy();
    document.handle(Request::Edit(Edit::Add { cells: Board::drawn("OOO").into(), corner: (2, 2) }), Instant::now());
    assert_eq!(document.last_checkpoint().unwrap().board.population(), 7);
    document.recover(devices(own_gpu(), false), false, Instant::now()).unwrap();
    go_to(&mut document, 500);
    let Status { population, outcome, .. } = document.status().unwrap();
    assert_eq!((population, outcome.and_then(|outcome| outcome.period)), (7, Some(2)));
}

#[test]
fn a_continued_board_is_known_to_be_calm_but_not_since_when() {
    let start = Arc::new(Board::drawn(GLIDER).centred_on(Size::new(601, 607)));
    let board = Arc::new(reference::after(&start, Laws::default(), 10));
    let saved = Snapshot { start: start.into(), board, generation: 10, ..soup() };
    let mut document = Document::new(devices(Card::Small, true), saved, Speed::Max).unwrap();
    go_to(&mut document, 2000);
    let Status { calm_by, outcome, .. } = document.status().unwrap();
    assert_eq!((calm_by, outcome), (Some(25), None));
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

    fn check_room(&self, _: Size) -> engine::Result<()> {
        Ok(())
    }

    fn verify(&self, size: Size, laws: Laws) -> engine::Result<()> {
        self_test(self, size.width, laws)
    }

    fn empty_engine(&self, size: Size, laws: Laws) -> engine::Result<Box<dyn Engine>> {
        if size.height > 256 {
            return Err(EngineError::TooLargeForAdapter { size, adapter: String::new(), largest: Size::square(256) });
        }
        let edges = match self {
            Self::Bad => Edges::Dead,
            Self::Partial => Edges::Wrap,
            Self::Small => laws.edges,
        };
        Cpu::new(Some(1))?.empty_engine(size, Laws { edges, ..laws })
    }
}

#[test]
fn a_card_that_runs_out_of_memory_keeps_the_old_board_or_hands_over_to_the_cpu() {
    for (may_fall_back, engine, width) in [(false, EngineKind::Gpu, 200), (true, EngineKind::Cpu, 300)] {
        let mut document = Document::new(devices(Card::Small, may_fall_back), soup(), Speed::Max).unwrap();
        document.handle(Request::Open(Source::Empty, Size::square(300), Laws::default()), Instant::now());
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
        matches!(&document.take_events()[..], [Event::Failed(notice)] if notice.contains("a bad card computes wrong cells"))
    );
    assert!(Document::new(devices(Card::Bad, false), soup(), Speed::Max).is_err());
}

#[test]
fn a_driver_that_fails_only_under_later_laws_is_caught_then() {
    let mut document = Document::new(devices(Card::Partial, true), soup(), Speed::Max).unwrap();
    assert_eq!((document.status().unwrap().identity.engine, document.take_events().len()), (EngineKind::Gpu, 0));
    let laws = Laws { edges: Edges::Dead, ..Laws::default() };
    document.handle(Request::Reshape { size: soup().board.size(), laws, may_drop_cells: false }, Instant::now());
    go_to(&mut document, 30);
    assert!(matches!(&document.take_events()[..], [Event::Failed(notice)] if notice.contains("wrong cells")));
    assert_eq!(*document.snapshot().unwrap().board, reference::after(&soup().board, laws, 30));
}

#[test]
fn a_racing_run_reports_true_counts_and_goes_back_exactly_with_no_copy_of_its_soup() {
    let (soup, size) = (Soup::half(2), Size::new(700, 500));
    let opening = Opening::of_soup(soup, size, Laws::default());
    let mut document = Document::new(devices(test_gpu(), false), opening, Speed::Max).unwrap();
    document.handle(Request::Play, Instant::now());
    let mut check = Cpu::new(Some(1)).unwrap().engine(&soup.board(size).unwrap(), Laws::default()).unwrap();
    let mut checked = 0;
    while checked < 3000 {
        document.tick(Instant::now());
        let Status { generation, population, .. } = document.status().unwrap();
        check.step(generation - checked).unwrap();
        assert_eq!(population, check.digest().unwrap().population, "generation {generation}");
        checked = generation;
    }
    for generation in [checked - 1, 1501, 0] {
        go_to(&mut document, generation);
        check.fill(soup).unwrap();
        check.step(generation).unwrap();
        let snapshot = document.snapshot().unwrap();
        assert_eq!((&*snapshot.board, snapshot.start.bytes()), (&check.board().unwrap(), 0));
    }
}
