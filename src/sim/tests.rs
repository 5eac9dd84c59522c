use std::{sync::Arc, time::Instant};

use super::{Event, Processors, Request, Simulation, Speed};
use crate::{
    engine::{self, Cpu, Engine, EngineKind, Identity, Processor, self_test},
    gpu::{self, Gpu},
    life::{Edges, Laws, Size, Snapshot, Soup, reference},
};

fn processors(gpu: impl Processor + 'static, may_fall_back: bool) -> Processors {
    Processors {
        cpu: Arc::new(Cpu::new(Some(1)).unwrap()),
        gpu: Some(Arc::new(gpu)),
        preferred: EngineKind::Gpu,
        may_fall_back,
    }
}

fn soup() -> Snapshot {
    Snapshot::of_soup(Soup::half(6), Size::new(200, 150), Laws::default()).unwrap()
}

fn go_to(simulation: &mut Simulation, generation: u64) {
    simulation.handle(Request::GoTo(generation), Instant::now());
    while simulation.tick(Instant::now()).is_some() {}
}

#[test]
fn a_run_whose_device_is_destroyed_ends_on_the_same_board() {
    let own_gpu = || Gpu::open(gpu::choose(&gpu::candidates(&gpu::instance(None)), None).unwrap()).unwrap();
    let doomed = own_gpu();
    let mut simulation = Simulation::new(processors(doomed.clone(), false), soup(), Speed::Max).unwrap();
    go_to(&mut simulation, 123);
    doomed.device.destroy();
    go_to(&mut simulation, 300);
    assert!(simulation.status().is_err());
    simulation.recover(processors(own_gpu(), false), false, Instant::now()).unwrap();
    go_to(&mut simulation, 300);
    assert_eq!(*simulation.snapshot().unwrap().board, reference::after(&soup().board, Laws::default(), 300));
    assert_eq!((simulation.status().unwrap().identity.engine, simulation.take_events().len()), (EngineKind::Gpu, 0));
}

/// Forgets that the edges wrap.
struct BadDriver;

impl Processor for BadDriver {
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
        Cpu::new(Some(1))?.empty_engine(size, Laws { edges: Edges::Dead, ..laws })
    }
}

#[test]
fn a_driver_that_computes_wrong_cells_gives_way_to_the_cpu_unless_it_was_demanded() {
    let mut simulation = Simulation::new(processors(BadDriver, true), soup(), Speed::Max).unwrap();
    assert_eq!(simulation.status().unwrap().identity.engine, EngineKind::Cpu);
    assert!(
        matches!(&simulation.take_events()[..], [Event::Failed(notice)] if notice.contains("a bad card computes wrong cells"))
    );
    assert!(Simulation::new(processors(BadDriver, false), soup(), Speed::Max).is_err());
}
