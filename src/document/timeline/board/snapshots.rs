//! Takes a timeline's board and findings out as a snapshot, from which another timeline can carry on.

use super::BoardTimeline;
use crate::{
    document::Result,
    run::Repeat,
    world::{Edges, Findings, Period, Region, Snapshot, World},
};

/// The loop that a snapshot's findings tell of.
pub fn known_repeat(snapshot: &Snapshot) -> Option<Repeat> {
    let Period { steps, period } = snapshot.findings.repeat?;
    let world = match steps {
        _ if steps == snapshot.steps() => &snapshot.world,
        0 => &snapshot.start,
        _ => snapshot.findings.checkpoints.get(&steps)?,
    };
    Some(Repeat { steps, period, world: world.clone() })
}

impl BoardTimeline {
    /// With the boards that make going back and forth quick.
    pub fn snapshot(&mut self) -> Result<Snapshot> {
        let landmarks = self.run.landmarks()?;
        let mut snapshot = self.cells(None)?;
        // Within a short loop, its first board is the way to anywhere.
        let short_loop = self.repeat.as_ref().filter(|repeat| repeat.period <= super::SHORT_PERIOD);
        let needed = landmarks.into_iter().filter(|(steps, _)| short_loop.is_none_or(|repeat| *steps < repeat.steps));
        snapshot.findings.checkpoints.extend(needed);
        Ok(snapshot)
    }

    /// The present world with its run, or just the cells of a region as a world of their own.
    pub fn cells(&mut self, region: Option<Region>) -> Result<Snapshot> {
        let Some(region) = region else {
            let world = self.run.world()?;
            return Ok(self.snapshot_of(self.steps(), world));
        };
        // It may have been chosen on the plane, before the window knew of this board.
        let cells = region.within(self.size()).map(|rect| self.read(rect.into())).transpose()?;
        let part = World::new(cells.unwrap_or_default(), Edges::Dead);
        Ok(Snapshot::new(part, self.rule, self.generation_at(self.steps())))
    }

    /// The world in view or one before it, without the engine's help.
    pub fn last_checkpoint(&self) -> Snapshot {
        let (steps, world) = self.run.last_checkpoint();
        self.snapshot_of(steps, world.clone())
    }

    fn snapshot_of(&self, steps: u64, world: World) -> Snapshot {
        let repeat = self.repeat.as_ref();
        let first_of_loop = repeat.filter(|repeat| ![0, steps].contains(&repeat.steps));
        let findings = Findings {
            furthest: self.furthest,
            repeat: repeat.map(|repeat| Period { steps: repeat.steps, period: repeat.period }),
            calm: self.calm,
            edge: self.run.edge(),
            populations: if self.furthest > 0 { self.run.populations() } else { Vec::new() },
            checkpoints: first_of_loop.map(|repeat| (repeat.steps, repeat.world.clone())).into_iter().collect(),
        };
        Snapshot {
            rule: self.rule,
            start: self.start().clone(),
            start_generation: self.origin.generation,
            world,
            generation: self.generation_at(steps),
            provenance: self.origin.provenance,
            name: self.name.clone(),
            comments: self.comments.clone(),
            findings,
        }
    }
}
