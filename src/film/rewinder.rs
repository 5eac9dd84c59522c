//! A scene's board on an engine, which can be brought to any step, earlier ones too.

use anyhow::Result;

use super::{OnBoard, OnPlane, Subject};
use crate::{
    cancel::CancelToken,
    count::Count,
    engine::{self, Devices, Engine, PlaneEngine},
    rule::Rule,
    world::{EdgeContact, Region, Space, Start, Tree, World},
};

/// On the way back, no checkpoint is taken so few steps before the goal.
const SHORT_WAY: u64 = 8;

/// With checkpoints, by their steps. The first is the start, and each later one halves the way that is left.
enum Holder {
    Board(Box<dyn Engine>, Vec<(u64, World)>),
    Plane(Box<PlaneEngine>, Vec<(u64, Tree)>),
}

pub struct Rewinder {
    holder: Holder,
    steps: u64,
    first_generation: Count,
    pub rule: Rule,
    pub space: Space,
}

/// The last checkpoint by that step. Later ones are dropped.
fn last_by<T>(checkpoints: &mut Vec<(u64, T)>, steps: u64) -> &(u64, T) {
    checkpoints.retain(|(taken_at, _)| *taken_at <= steps);
    &checkpoints[checkpoints.len() - 1]
}

impl Rewinder {
    pub fn new(start: Start, devices: &mut Devices) -> Result<Self> {
        Ok(match start {
            Start::Board(plan) => {
                let (rule, space) = (plan.rule, Space::Board(plan.bounds));
                let choice = engine::choose(devices, plan.bounds, rule)?;
                let first = plan.fill()?;
                let holder = Holder::Board(choice.start(&first.world)?, vec![(0, first.world)]);
                Self { holder, steps: 0, first_generation: first.generation.into(), rule, space }
            }
            Start::Plane(first) => {
                let holder =
                    Holder::Plane(Box::new(devices.plane.engine(&first.tree, first.rule)), vec![(0, first.tree)]);
                Self { holder, steps: 0, first_generation: first.generation, rule: first.rule, space: Space::Plane }
            }
        })
    }

    pub fn subject(&mut self) -> Box<dyn Subject + '_> {
        match &mut self.holder {
            Holder::Board(engine, _) => Box::new(OnBoard::new(engine.as_mut(), EdgeContact::Unwatched)),
            Holder::Plane(engine, _) => Box::new(OnPlane::new(engine)),
        }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn generation(&self) -> Count {
        &self.first_generation + self.steps
    }

    pub fn population(&mut self) -> Result<Count> {
        Ok(match &mut self.holder {
            Holder::Board(engine, _) => engine.digest()?.population.into(),
            Holder::Plane(engine, _) => engine.population()?,
        })
    }

    pub fn live_cells(&mut self) -> Result<Option<Region>> {
        Ok(match &mut self.holder {
            Holder::Board(engine, _) => engine.read(self.space.area())?.bounding_box().map(Region::from),
            Holder::Plane(engine, _) => engine.tree()?.box_within_reach()?,
        })
    }

    /// It falls short if it is cancelled.
    pub fn go_to(&mut self, steps: u64, token: &CancelToken) -> Result<()> {
        if steps < self.steps {
            self.restore_by(steps)?;
            while steps - self.steps > SHORT_WAY && !token.is_cancelled() {
                self.advance((steps - self.steps) / 2, token)?;
                self.take_checkpoint()?;
            }
        }
        self.advance(steps - self.steps, token)
    }

    fn advance(&mut self, steps: u64, token: &CancelToken) -> Result<()> {
        let taken = self.subject().travel(steps, token)?;
        self.steps += taken;
        Ok(())
    }

    fn take_checkpoint(&mut self) -> Result<()> {
        match &mut self.holder {
            Holder::Board(engine, checkpoints) => checkpoints.push((self.steps, engine.capture()?)),
            Holder::Plane(engine, checkpoints) => checkpoints.push((self.steps, engine.tree()?)),
        }
        Ok(())
    }

    fn restore_by(&mut self, steps: u64) -> Result<()> {
        self.steps = match &mut self.holder {
            Holder::Board(engine, checkpoints) => {
                let (taken_at, world) = last_by(checkpoints, steps);
                engine.restore(world)?;
                *taken_at
            }
            Holder::Plane(engine, checkpoints) => {
                let (taken_at, tree) = last_by(checkpoints, steps);
                engine.restore((*taken_at).into(), tree.clone());
                *taken_at
            }
        };
        Ok(())
    }
}
