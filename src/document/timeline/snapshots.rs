//! Takes a timeline's board and findings out as a snapshot, from which another timeline can carry on.

use std::sync::Arc;

use super::Timeline;
use crate::{
    document::Result,
    run::Repeat,
    world::{Board, Findings, Opening, Period, Rect, Snapshot},
};

/// The loop that an opening's findings tell of.
pub fn known_repeat(opening: &Opening) -> Result<Option<Repeat>> {
    let Some(Period { steps, period }) = opening.findings.repeat else { return Ok(None) };
    let board = match steps {
        _ if steps == opening.steps() => Some(opening.board.board()?),
        0 => Some(opening.start.board()?),
        _ => opening.findings.checkpoints.get(&steps).cloned(),
    };
    Ok(board.map(|board| Repeat { steps, period, board }))
}

impl Timeline {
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

    /// A snapshot whose board is cut down to `rect`.
    pub fn cells(&mut self, rect: Option<Rect>) -> Result<Snapshot> {
        let board = match rect.and_then(|rect| rect.within(self.size())) {
            Some(rect) => Arc::new(self.run.engine().read(rect)?),
            None => self.run.board()?,
        };
        Ok(self.snapshot_of(self.steps(), board))
    }

    /// The board in view or one before it, without the engine's help.
    pub fn last_checkpoint(&self) -> Result<Snapshot> {
        let (steps, cells) = self.run.last_checkpoint();
        Ok(self.snapshot_of(steps, cells.board()?))
    }

    fn snapshot_of(&self, steps: u64, board: Arc<Board>) -> Snapshot {
        let repeat = self.repeat.as_ref();
        let first_of_loop = repeat.filter(|repeat| ![0, steps].contains(&repeat.steps));
        let findings = Findings {
            furthest: self.furthest,
            repeat: repeat.map(|repeat| Period { steps: repeat.steps, period: repeat.period }),
            calm: self.calm,
            edge: self.run.edge(),
            populations: if self.furthest > 0 { self.run.populations() } else { Vec::new() },
            checkpoints: first_of_loop.map(|repeat| (repeat.steps, repeat.board.clone())).into_iter().collect(),
        };
        Snapshot {
            laws: self.laws,
            start: self.start().clone(),
            start_generation: self.origin.generation,
            board,
            generation: self.generation_at(steps),
            provenance: self.origin.provenance,
            name: self.name.clone(),
            comments: self.comments.clone(),
            findings,
        }
    }
}
