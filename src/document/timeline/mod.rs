//! The run that is open, on a board or on the plane, behind one set of questions.

mod board;
mod plane;

use std::time::Duration;

pub use board::{BoardTimeline, Origin};
pub use plane::PlaneTimeline;

use super::{Error, Fate, Result, Speed, Status};
use crate::{
    count::Count,
    engine::{Devices, EngineError, EngineKind},
    rule::{Phase, Rule},
    world::{Board, Cell, Moment, Point, Provenance, Region, Space},
};

pub enum Timeline {
    OnBoard(Box<BoardTimeline>),
    OnPlane(Box<PlaneTimeline>),
}

impl Timeline {
    pub fn new(devices: Devices, moment: Moment) -> Result<Self> {
        Ok(match moment {
            Moment::OnBoard(snapshot) => Self::OnBoard(Box::new(BoardTimeline::new(devices, snapshot)?)),
            Moment::OnPlane(snapshot) if !snapshot.rule.keeps_vacuum() => {
                return Err(Error::NeedsEdges(snapshot.rule.title()));
            }
            Moment::OnPlane(snapshot) => Self::OnPlane(Box::new(PlaneTimeline::new(devices, snapshot))),
        })
    }

    /// The old run stays until the new one is ready, so a failure loses nothing.
    pub fn install(&mut self, moment: impl Into<Moment>) -> Result<()> {
        let revision = self.revision() + 1;
        let edition = self.edition() + 1;
        let installed = Self::new(self.devices().clone(), moment.into())?;
        let old = std::mem::replace(self, installed);
        match self {
            Self::OnBoard(board) => {
                board.revision = revision;
                board.edition = edition;
            }
            Self::OnPlane(plane) => {
                plane.revision = revision;
                plane.edition = edition;
                if let Self::OnPlane(old) = old {
                    plane.inherit(*old);
                }
            }
        }
        Ok(())
    }

    pub fn board(&self) -> Option<&BoardTimeline> {
        if let Self::OnBoard(board) = self { Some(board) } else { None }
    }

    pub fn plane(&self) -> Option<&PlaneTimeline> {
        if let Self::OnPlane(plane) = self { Some(plane) } else { None }
    }

    pub fn plane_mut(&mut self) -> Option<&mut PlaneTimeline> {
        if let Self::OnPlane(plane) = self { Some(plane) } else { None }
    }

    pub fn devices(&self) -> &Devices {
        match self {
            Self::OnBoard(board) => board.devices(),
            Self::OnPlane(plane) => &plane.devices,
        }
    }

    /// The plane is always on the CPU.
    pub fn move_to(&mut self, preferred: EngineKind) -> Result<()> {
        if let Self::OnBoard(board) = self { board.move_to(preferred) } else { Ok(()) }
    }

    pub fn recover(&mut self, devices: Devices) -> Result<()> {
        match self {
            Self::OnBoard(board) => board.recover(devices)?,
            Self::OnPlane(plane) => plane.devices = devices,
        }
        Ok(())
    }

    /// Why the GPU was given up for this board, once.
    pub fn take_fault(&mut self) -> Option<EngineError> {
        if let Self::OnBoard(board) = self { board.fault.take() } else { None }
    }

    pub fn space(&self) -> Space {
        self.board().map_or(Space::Plane, |board| Space::Board(board.start().bounds()))
    }

    pub fn rule(&self) -> Rule {
        match self {
            Self::OnBoard(board) => board.rule(),
            Self::OnPlane(plane) => plane.first().rule,
        }
    }

    fn phase(&self) -> Phase {
        let generation = &self.start_generation() + &self.steps();
        self.rule().phase_after(Phase::Even, generation.is_odd().into())
    }

    /// Where even and odd generations are stepped differently, the cells of an odd one would be wrecked at 0.
    pub fn generation_after_an_edit(&self) -> u64 {
        u64::from(self.phase() == Phase::Odd)
    }

    pub fn provenance(&self) -> Provenance {
        match self {
            Self::OnBoard(board) => board.origin().provenance,
            Self::OnPlane(plane) => plane.first().provenance,
        }
    }

    pub fn start_generation(&self) -> Count {
        match self {
            Self::OnBoard(board) => board.origin().generation.into(),
            Self::OnPlane(plane) => plane.first().start_generation.clone(),
        }
    }

    pub fn steps(&self) -> Count {
        match self {
            Self::OnBoard(board) => board.steps().into(),
            Self::OnPlane(plane) => plane.steps().clone(),
        }
    }

    /// The steps after which the generation would have no number.
    pub fn last_step(&self) -> Count {
        match self {
            Self::OnBoard(board) => board.last_step().into(),
            Self::OnPlane(plane) => plane.last_step(),
        }
    }

    pub fn steps_to(&self, generation: &Count) -> Count {
        generation.saturating_sub(&self.start_generation()).min(self.last_step())
    }

    pub fn revision(&self) -> u64 {
        match self {
            Self::OnBoard(board) => board.revision,
            Self::OnPlane(plane) => plane.revision,
        }
    }

    /// Changes when the start, the edges or the rule do, and not with the generation.
    pub fn edition(&self) -> u64 {
        match self {
            Self::OnBoard(board) => board.edition,
            Self::OnPlane(plane) => plane.edition,
        }
    }

    pub fn read(&mut self, region: Region) -> Result<Board> {
        match self {
            Self::OnBoard(board) => board.read(region),
            Self::OnPlane(plane) => Ok(plane.near_anchor()?.read(region)?),
        }
    }

    pub fn state(&mut self, cell: Point) -> Result<u8> {
        Ok(self.read(cell.into())?.state(Cell::new(0, 0)))
    }

    pub fn fate(&mut self, cell: Point) -> Result<Fate> {
        let around = self.read(Region::from(cell).grown(self.rule().range().into()))?;
        Ok(Fate::of_middle(&around, self.rule(), self.phase()))
    }

    /// Steps for about `time`. `due` is what the speed's beat allows.
    pub fn advance(&mut self, due: u64, speed: Speed, time: Duration) -> Result<()> {
        match self {
            Self::OnBoard(board) => board.advance(due.min(board.last_step() - board.steps()), time, speed.scrutiny()),
            Self::OnPlane(plane) => plane.leap(speed.leap(due, plane.steps()), time),
        }
    }

    /// Moves towards a step for about `time`.
    pub fn seek(&mut self, target: &Count, time: Duration) -> Result<()> {
        match self {
            Self::OnBoard(board) => board.seek(target.saturating_u64(), time),
            Self::OnPlane(plane) => plane.seek(target, time),
        }
    }

    /// As [`Self::seek`], for a show, which tells of no outcome. Running ahead would take a core from its frames, and
    /// the allocator would keep memory for each scene's thread.
    pub fn keep_up(&mut self, target: &Count, time: Duration) -> Result<()> {
        match self {
            Self::OnBoard(_) => self.seek(target, time),
            Self::OnPlane(plane) => plane.seek_without_scouting(target, time),
        }
    }

    /// Goes to a moment of this same run.
    pub fn return_to(&mut self, moment: &Moment) -> Result<()> {
        match (self, moment) {
            (Self::OnBoard(board), Moment::OnBoard(snapshot)) => {
                board.jump(snapshot.steps(), snapshot.world.clone())?
            }
            (Self::OnPlane(plane), Moment::OnPlane(snapshot)) => plane.jump(snapshot.steps(), snapshot.tree.clone()),
            (timeline, _) => timeline.install(moment.clone())?,
        }
        Ok(())
    }

    /// The step from which the cells are gone or unchanging, if that is known.
    pub fn settles_at(&self) -> Option<Count> {
        match self {
            Self::OnBoard(board) => board.settles_at().map(Count::from),
            Self::OnPlane(plane) => plane.settles_at(),
        }
    }

    /// Takes in what has been found out about the run, and says whether there is more to come.
    pub fn poll_search(&mut self) -> Result<bool> {
        match self {
            Self::OnBoard(board) => board.poll_search(),
            Self::OnPlane(plane) => Ok(plane.poll_scout()),
        }
    }

    /// With what makes going back and forth quick.
    pub fn snapshot(&mut self) -> Result<Moment> {
        match self {
            Self::OnBoard(board) => board.snapshot().map(Moment::from),
            Self::OnPlane(plane) => plane.snapshot().map(Moment::from),
        }
    }

    /// The present cells with their run, or just those of a region as a world of their own.
    pub fn cells(&mut self, region: Option<Region>) -> Result<Moment> {
        match (self, region) {
            (Self::OnBoard(board), _) => board.cells(region).map(Moment::from),
            (Self::OnPlane(plane), None) => plane.snapshot().map(Moment::from),
            (Self::OnPlane(plane), Some(region)) => plane.part(region).map(Moment::from),
        }
    }

    /// The moment in view or one before it, without the engine's help.
    pub fn last_checkpoint(&self) -> Moment {
        match self {
            Self::OnBoard(board) => board.last_checkpoint().into(),
            Self::OnPlane(plane) => plane.last_checkpoint().into(),
        }
    }

    pub fn status(&mut self, racing: bool) -> Result<Status> {
        match self {
            Self::OnBoard(board) => board.status(racing),
            Self::OnPlane(plane) => plane.status(),
        }
    }
}
