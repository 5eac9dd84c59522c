//! One board on its engine: where it started, how far it has run, and what is known of where it ends up.

mod outcome;
mod search;
mod snapshots;

use std::{sync::Arc, time::Duration};

use self::search::Search;
use crate::{
    document::{Result, Status},
    engine::{self, Device, Devices, Engine, EngineError, EngineKind, Pending},
    picture::{Picture, View},
    rule::{Phase, Rule},
    run::{Repeat, Run, Scrutiny},
    world::{Board, Calmed, EdgeContact, Provenance, Region, Size, Snapshot, Stamp, World},
};

/// Going once round a loop this short takes no time to speak of.
const SHORT_PERIOD: u64 = 120;
/// A population changes most in these first steps, so the graph gets each of them, unless that would take long.
const OPENING_STEPS: u64 = 24;
const MOST_CELLS_FOR_OPENING: u64 = 1 << 24;

/// What an edit resets besides the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub generation: u64,
    pub provenance: Provenance,
}

/// A world on its engine.
struct Started {
    device: Arc<dyn Device>,
    engine: Box<dyn Engine>,
    /// Why the GPU has just been given up for good, if it has.
    fault: Option<EngineError>,
}

impl Started {
    fn new(devices: &mut Devices, world: &World, rule: Rule) -> Result<Self> {
        let mut choice = engine::choose(devices, world.bounds(), rule)?;
        let fault = choice.passed_over.take().filter(EngineError::is_driver_fault);
        Ok(Self { device: choice.device.clone(), engine: choice.start(world)?, fault })
    }
}

pub struct BoardTimeline {
    devices: Devices,
    device: Arc<dyn Device>,
    run: Run,
    rule: Rule,
    origin: Origin,
    name: Option<String>,
    comments: Vec<String>,
    furthest: u64,
    repeat: Option<Repeat>,
    calm: Option<Calmed>,
    /// The run was resumed on its way, so it may have calmed down before it was watched.
    watched_late: bool,
    search: Option<Search>,
    /// A search has just ended, and a calm may have been waiting for that.
    may_have_suspect: bool,
    pub(super) revision: u64,
    pub(super) edition: u64,
    population: Option<u64>,
    /// A count of the board at some steps, which the next status of a racing run will give.
    counting: Option<(u64, Pending)>,
    /// Why the GPU was given up for this board, until the user has been told.
    pub fault: Option<EngineError>,
}

impl BoardTimeline {
    pub fn new(mut devices: Devices, snapshot: Snapshot) -> Result<Self> {
        let repeat = snapshots::known_repeat(&snapshot);
        let steps = snapshot.steps();
        let Snapshot { rule, start, start_generation, world, provenance, name, comments, findings, .. } = snapshot;
        let Started { device, engine, fault } = Started::new(&mut devices, &world, rule)?;
        Ok(Self {
            devices,
            device,
            run: Run::resumed(engine, start, steps, world, &findings),
            rule,
            origin: Origin { generation: start_generation, provenance },
            name,
            comments,
            furthest: findings.furthest.max(steps),
            repeat,
            calm: findings.calm,
            watched_late: steps > 0,
            search: None,
            may_have_suspect: false,
            revision: 0,
            edition: 0,
            population: None,
            counting: None,
            fault,
        })
    }

    pub fn move_to(&mut self, preferred: EngineKind) -> Result<()> {
        let devices = Devices { preferred, may_fall_back: false, ..self.devices.clone() };
        let moved = Self::new(devices, self.snapshot()?)?;
        *self = Self { revision: self.revision + 1, edition: self.edition, ..moved };
        Ok(())
    }

    /// A run on the GPU goes back to its last checkpoint.
    pub fn recover(&mut self, devices: Devices) -> Result<()> {
        self.search = None;
        self.counting = None;
        let preferred = if devices.gpu.is_some() { self.devices.preferred } else { EngineKind::Cpu };
        self.devices = Devices { preferred, ..devices };
        // A CPU engine's board has come through whole.
        if self.device.identity().engine == EngineKind::Cpu {
            self.device = self.devices.cpu.clone();
        } else {
            let Started { device, engine, fault } =
                Started::new(&mut self.devices, self.run.last_checkpoint().1, self.rule)?;
            self.device = device;
            self.fault = fault;
            self.run.replace_engine(engine);
        }
        self.changed();
        Ok(())
    }

    pub fn devices(&self) -> &Devices {
        &self.devices
    }

    pub fn size(&self) -> Size {
        self.start().size()
    }

    pub fn start(&self) -> &World {
        self.run.start()
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    pub fn steps(&self) -> u64 {
        self.run.steps()
    }

    pub fn has_ever_run(&self) -> bool {
        self.furthest > 0
    }

    fn generation_at(&self, steps: u64) -> u64 {
        self.origin.generation.saturating_add(steps)
    }

    /// The steps after which the generation would have no number.
    pub fn last_step(&self) -> u64 {
        u64::MAX - self.origin.generation
    }

    pub fn read(&mut self, region: Region) -> Result<Board> {
        Ok(self.run.engine().read(region)?)
    }

    pub fn picture(&mut self, view: View) -> Result<Picture> {
        Ok(self.run.engine().picture(view)?)
    }

    /// Every edit of cells comes through here. The world as it is, with the stamp on it, becomes the start, and
    /// whatever was known of the old run is dropped.
    pub fn edit(&mut self, stamp: &Stamp, origin: Origin) -> Result<()> {
        self.search = None;
        self.counting = None;
        // Once the world has been read, the run restarts even if the rest of the edit fails.
        let current = self.run.world()?.in_phase(self.rule.phase_after(Phase::Even, origin.generation));
        let edited = self.run.edit(current, stamp);
        self.origin = origin;
        self.furthest = 0;
        self.repeat = None;
        self.calm = None;
        self.watched_late = false;
        self.edition += 1;
        self.changed();
        Ok(edited?)
    }

    fn changed(&mut self) {
        self.revision += 1;
        self.population = None;
        self.furthest = self.furthest.max(self.steps());
    }

    /// Steps for about `time`, by at least one generation and at most `most`.
    pub fn advance(&mut self, most: u64, time: Duration, scrutiny: Scrutiny) -> Result<()> {
        let is_opening = self.steps() < OPENING_STEPS && self.size().cells() <= MOST_CELLS_FOR_OPENING;
        let most = if is_opening { most.min(OPENING_STEPS - self.steps()) } else { most };
        let scrutiny = match scrutiny {
            _ if self.repeat.is_some() => Scrutiny::None,
            Scrutiny::Sampled if is_opening => Scrutiny::EveryGeneration,
            Scrutiny::Sampled if self.calm.is_none() => Scrutiny::Calm,
            scrutiny => scrutiny,
        };
        // While a search runs, a loop's every digest would match, and each match costs a copy of the board.
        self.run.set_suspicious(self.search.is_none());
        let suspect = self.run.advance(most, time, scrutiny);
        self.changed();
        self.look_into(suspect?)
    }

    /// Goes to a board that is known to lie at `steps`.
    pub fn jump(&mut self, steps: u64, world: World) -> Result<()> {
        self.run.jump(steps, world)?;
        self.moved();
        Ok(())
    }

    fn moved(&mut self) {
        self.counting = None;
        self.changed();
    }

    /// Moves towards a step for about `time`. A known loop is leapt over.
    pub fn seek(&mut self, target: u64, time: Duration) -> Result<()> {
        let before = self.steps();
        // The last step before the target at which the loop's first world comes round.
        let same_phase = |repeat: &Repeat| {
            let into_round = target.checked_sub(repeat.steps)? % repeat.period;
            Some((target - into_round, repeat.world.clone()))
        };
        match self.repeat.as_ref().and_then(same_phase) {
            Some((steps, world)) if steps > self.run.nearest(target) => self.run.jump(steps, world)?,
            _ => self.run.approach(target)?,
        }
        if self.steps() != before {
            self.moved();
        }
        match target - self.steps() {
            0 => Ok(()),
            left => self.advance(left, time, Scrutiny::Sampled),
        }
    }

    /// The steps of a board, and its population. A racing run gives those of its last status, since waiting for
    /// the current board would empty the engine's queue.
    fn count(&mut self, racing: bool) -> Result<(u64, u64)> {
        let steps = self.steps();
        let earlier = self.counting.take();
        if racing && self.run.is_in_flight() {
            self.counting = Some((steps, self.run.engine().start(0, 1)?));
            if let Some((steps, count)) = earlier {
                return Ok((steps, count.finish()?[0].population));
            }
        }
        let population = match self.population {
            Some(population) => population,
            None => *self.population.insert(self.run.engine().digest()?.population),
        };
        Ok((steps, population))
    }

    pub fn status(&mut self, racing: bool) -> Result<Status> {
        let (steps, population) = self.count(racing)?;
        self.run.note_population(steps, population);
        let mut populations = self.run.populations();
        if let Err(index) = populations.binary_search(&(steps, population)) {
            populations.insert(index, (steps, population));
        }
        let by_generation = populations.into_iter().map(|(steps, population)| (self.generation_at(steps), population));
        let calm = self.calm_by(steps);
        let reached_edge = match self.run.edge() {
            EdgeContact::At(contact) if contact < steps => Some(self.generation_at(contact)),
            _ => None,
        };
        Ok(Status {
            size: self.size(),
            edges: self.start().edges(),
            rule: self.rule,
            identity: self.device.identity(),
            generation: self.generation_at(steps).into(),
            start_generation: self.origin.generation.into(),
            furthest_generation: self.generation_at(self.furthest).into(),
            population: population.into(),
            populations: Arc::new(by_generation.collect()),
            revision: self.revision,
            outcome: self.outcome_by(steps),
            calm_by: calm.map(|calm| self.generation_at(calm.steps).into()),
            calm_is_first: calm.is_some_and(|calm| calm.is_first),
            reached_edge,
            seed: self.origin.provenance.seed(),
            density: self.origin.provenance.density(),
            name: self.name.clone(),
            comments: self.comments.clone(),
            ..Status::default()
        })
    }
}
