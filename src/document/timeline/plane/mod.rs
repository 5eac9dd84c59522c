//! One run on the plane. The window's places are counted from an anchor, which can be anywhere.

mod checkpoints;
mod scout;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use checkpoints::Checkpoints;
use scout::{Scout, Settled};

use crate::{
    count::Count,
    document::{
        Result,
        status::{PlaneStatus, Status},
    },
    engine::{Devices, PlaneEngine, picture_of_plane},
    picture::{PlanePicture, PlaneView},
    run::{OutcomeKind, Populations},
    world::{Edges, FarPoint, PlaneFindings, PlaneSnapshot, Region, Tree},
};

/// The way back to a step passes a multiple of this, which is kept, so that the next steps back are quick.
const WAYPOINT_SPACING: u64 = 64;

pub struct PlaneTimeline {
    pub(super) devices: Devices,
    /// The run before its first step, with no findings.
    first: PlaneSnapshot,
    engine: PlaneEngine,
    anchor: FarPoint,
    furthest: Count,
    populations: Populations,
    checkpoints: Checkpoints,
    /// The end of a leap that takes more than one slice.
    leaping_to: Option<Count>,
    scout: Scout,
    pub(super) revision: u64,
    pub(super) edition: u64,
}

impl PlaneTimeline {
    pub fn new(devices: Devices, snapshot: PlaneSnapshot) -> Self {
        let steps = snapshot.steps();
        let PlaneSnapshot { rule, start, start_generation, tree, provenance, name, comments, findings, .. } = snapshot;
        let mut engine = devices.plane.engine(&tree, rule);
        engine.restore(steps.clone(), tree);
        let mut populations = Populations::default();
        findings.populations.iter().for_each(|&(steps, population)| populations.observe(steps, population));
        let mut timeline = Self {
            devices,
            first: PlaneSnapshot { provenance, name, comments, ..PlaneSnapshot::new(start, rule, start_generation) },
            engine,
            anchor: FarPoint::default(),
            furthest: findings.furthest.max(steps),
            populations,
            checkpoints: Checkpoints::of(findings.checkpoints),
            leaping_to: None,
            scout: Scout::default(),
            revision: 0,
            edition: 0,
        };
        timeline.note_population(&Count::ZERO, &timeline.first.start.population());
        if !timeline.steps().is_zero() {
            timeline.send_scout();
        }
        timeline
    }

    /// Keeps the anchor of the run that it replaces, and what that one's engine has learnt.
    pub fn inherit(&mut self, old: Self) {
        self.anchor = old.anchor;
        if old.first.rule == self.first.rule {
            let (steps, tree) = self.engine.last_tree().clone();
            self.engine = old.engine;
            self.engine.restore(steps, tree);
        }
    }

    pub fn first(&self) -> &PlaneSnapshot {
        &self.first
    }

    pub fn steps(&self) -> &Count {
        self.engine.steps()
    }

    pub fn last_step(&self) -> Count {
        Count::most().saturating_sub(&self.first.start_generation)
    }

    pub fn has_ever_run(&self) -> bool {
        !self.furthest.is_zero()
    }

    pub fn anchor(&self) -> &FarPoint {
        &self.anchor
    }

    pub fn set_anchor(&mut self, anchor: FarPoint) {
        self.anchor = anchor;
    }

    /// The present cells, moved so that the anchor is at (0, 0).
    pub fn near_anchor(&mut self) -> Result<Tree> {
        Ok(self.present()?.shifted(&-&self.anchor)?)
    }

    /// Taking the cells from the engine is slow, so the run's records are made whenever that is done anyway.
    fn present(&mut self) -> Result<Tree> {
        let tree = self.engine.tree()?;
        let steps = self.steps().clone();
        self.note_population(&steps, &tree.population());
        self.checkpoints.offer(steps, &tree);
        Ok(tree)
    }

    fn note_population(&mut self, steps: &Count, population: &Count) {
        if let Some((steps, population)) = steps.to_u64().zip(population.to_u64()) {
            self.populations.observe(steps, population);
        }
    }

    /// Begins a new run from an edit of [`Self::near_anchor`].
    pub fn restart_from(&mut self, edited: &Tree, generation: Count) -> Result<()> {
        let tree = edited.shifted(&self.anchor)?;
        let first = PlaneSnapshot { tree, ..self.first.clone() }.restarted(self.first.rule, generation)?;
        let fresh =
            Self { revision: self.revision + 1, edition: self.edition + 1, ..Self::new(self.devices.clone(), first) };
        let old = std::mem::replace(self, fresh);
        self.inherit(old);
        Ok(())
    }

    pub fn is_leaping(&self) -> bool {
        self.leaping_to.is_some()
    }

    pub fn give_up_leaping(&mut self) {
        self.leaping_to = None;
    }

    /// Works for about `time` on the leap that is under way, or else on one of this length.
    pub fn leap(&mut self, length: Count, time: Duration) -> Result<()> {
        self.send_scout();
        let goal = self.leaping_to.take().unwrap_or_else(|| (self.steps() + &length).min(self.last_step()));
        self.work_towards(&goal, time)?;
        self.leaping_to = Some(goal).filter(|goal| goal > self.steps());
        // Many leaps may go by between two frames.
        if self.steps().to_u64().is_some_and(|steps| self.populations.lacks(steps)) {
            let population = self.engine.population()?;
            self.note_population(&self.steps().clone(), &population);
        }
        Ok(())
    }

    fn work_towards(&mut self, goal: &Count, time: Duration) -> Result<()> {
        let before = self.steps().clone();
        let started = Instant::now();
        let worked = self.engine.work_towards(goal, started + time);
        self.checkpoints.count_work(started.elapsed());
        if *self.steps() != before {
            self.moved();
        }
        Ok(worked?)
    }

    fn moved(&mut self) {
        self.revision += 1;
        self.furthest = self.steps().max(&self.furthest).clone();
    }

    /// Goes to a plane that is known to lie at `steps`.
    pub fn jump(&mut self, steps: Count, tree: Tree) {
        self.engine.restore(steps, tree);
        self.leaping_to = None;
        self.moved();
    }

    pub fn seek(&mut self, target: &Count, time: Duration) -> Result<()> {
        if !target.is_zero() {
            self.send_scout();
        }
        self.seek_without_scouting(target, time)
    }

    pub fn seek_without_scouting(&mut self, target: &Count, time: Duration) -> Result<()> {
        let (known_steps, known) = self.last_known_by(target);
        if self.steps() > target || known_steps > *self.steps() {
            let tree = self.present()?;
            // Coming forward again should not take as long as getting here did.
            if *self.steps() == self.furthest {
                self.checkpoints.keep(self.furthest.clone(), &tree);
            }
            self.jump(known_steps, known);
        }
        let waypoint = &(target / WAYPOINT_SPACING) * WAYPOINT_SPACING;
        if *self.steps() < waypoint && waypoint < *target && *target < self.furthest {
            self.work_towards(&waypoint, time)?;
            if *self.steps() == waypoint {
                self.checkpoints.keep(waypoint, &self.engine.tree()?);
            }
        } else if self.steps() < target {
            self.work_towards(target, time)?;
        }
        Ok(())
    }

    /// The latest plane that takes no stepping, and its steps.
    fn last_known_by(&self, target: &Count) -> (Count, Tree) {
        let settled = self.scout.settled().and_then(|settled| settled.last_round_by(target));
        let known = [self.checkpoints.last_by(target), settled].into_iter().flatten().max_by(|a, b| a.0.cmp(&b.0));
        known.unwrap_or_else(|| (Count::ZERO, self.first.start.clone()))
    }

    fn send_scout(&mut self) {
        self.scout.set_out(&self.devices.plane, &self.first);
    }

    pub fn poll_scout(&mut self) -> bool {
        let had_settled = self.scout.settled().is_some();
        let is_out = self.scout.poll();
        self.revision += u64::from(had_settled != self.scout.settled().is_some());
        is_out
    }

    pub fn settles_at(&self) -> Option<Count> {
        let outcome = &self.scout.settled()?.outcome;
        matches!(outcome.kind, OutcomeKind::Extinct | OutcomeKind::Still).then(|| outcome.start.clone())
    }

    pub fn snapshot(&mut self) -> Result<PlaneSnapshot> {
        self.present()?;
        Ok(self.last_checkpoint())
    }

    /// The last plane that was taken from the engine, with one way back.
    pub fn last_checkpoint(&self) -> PlaneSnapshot {
        let (steps, tree) = self.engine.last_tree();
        let way_back = self.checkpoints.last_by(&steps.saturating_sub(&1.into()));
        let findings = PlaneFindings {
            furthest: self.furthest.clone(),
            populations: if self.has_ever_run() { self.populations.points() } else { Vec::new() },
            checkpoints: way_back.into_iter().collect(),
        };
        PlaneSnapshot { tree: tree.clone(), generation: self.generation_at(steps), findings, ..self.first.clone() }
    }

    /// The cells of a region, in their places from the anchor.
    pub fn part(&mut self, region: Region) -> Result<PlaneSnapshot> {
        Ok(PlaneSnapshot::new(self.near_anchor()?.only(region)?, self.first.rule, self.generation_at(self.steps())))
    }

    pub fn picture(&mut self, view: PlaneView) -> Result<PlanePicture> {
        Ok(picture_of_plane(&self.near_anchor()?, self.first.rule, view)?)
    }

    fn generation_at(&self, steps: &Count) -> Count {
        &self.first.start_generation + steps
    }

    pub fn status(&mut self) -> Result<Status> {
        let near = self.near_anchor()?;
        let within_reach = near.box_within_reach()?;
        let far_cell = if within_reach.is_none() { self.present()?.first_cell() } else { None };
        let PlaneSnapshot { rule, start_generation, provenance, name, comments, .. } = &self.first;
        let outcome = self.scout.settled().and_then(|settled: &Settled| settled.shown_by(self.steps()));
        let outcome = outcome.map(|outcome| outcome.counted_from(start_generation));
        let by_generation = |(steps, population): (u64, u64)| Some(((start_generation + steps).to_u64()?, population));
        Ok(Status {
            plane: Some(PlaneStatus {
                anchor: self.anchor.clone(),
                within_reach,
                has_cells_beyond: near.has_cells_beyond_reach(),
                far_cell,
                algorithm: self.engine.algorithm(),
            }),
            edges: Edges::Dead,
            rule: *rule,
            identity: self.devices.plane.identity(),
            generation: self.generation_at(self.steps()),
            start_generation: start_generation.clone(),
            furthest_generation: self.generation_at(&self.furthest),
            population: near.population(),
            populations: Arc::new(self.populations.points().into_iter().filter_map(by_generation).collect()),
            revision: self.revision,
            calm_by: outcome
                .as_ref()
                .filter(|outcome| outcome.kind == OutcomeKind::Calm)
                .map(|calm| calm.start.clone()),
            calm_is_first: true,
            outcome,
            seed: provenance.seed(),
            density: provenance.density(),
            name: name.clone(),
            comments: comments.clone(),
            ..Status::default()
        })
    }
}
