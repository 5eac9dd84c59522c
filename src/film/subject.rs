//! What a film is of: a run on a board, or on the plane.

use crate::{
    cancel::CancelToken,
    count::Count,
    engine::{Digest, Engine, PlaneEngine, Result, picture_of_plane},
    picture::Picture,
    render::{Frame, Palette},
    run::leap::{self, Travelled},
    world::EdgeContact,
};

/// More would take long to step and draw one generation at a time.
const MOST_CELLS_FOR_RUN_UP: u64 = 1 << 24;
const MOST_LEAVES_FOR_RUN_UP: u64 = MOST_CELLS_FOR_RUN_UP >> 10;

pub trait Subject {
    /// Steps count from the film's first generation. Returns those that it has got to.
    fn travel(&mut self, steps: u64, token: &CancelToken) -> Result<u64>;
    fn is_small(&self) -> bool;
    fn states(&self) -> u16;
    fn digest(&mut self) -> Result<Digest>;
    /// Completes a frame that has no board yet.
    fn picture(&mut self, frame: Frame, digest: Digest) -> Result<(Picture, Frame)>;
}

pub struct OnBoard<'a> {
    engine: &'a mut dyn Engine,
    pub travelled: Travelled,
}

impl<'a> OnBoard<'a> {
    /// `edge` is counted from the film's first generation.
    pub fn new(engine: &'a mut dyn Engine, edge: EdgeContact) -> Self {
        Self { engine, travelled: Travelled::new(0, edge) }
    }
}

impl Subject for OnBoard<'_> {
    fn travel(&mut self, steps: u64, token: &CancelToken) -> Result<u64> {
        self.travelled = leap::travel(self.engine, self.travelled, steps, token)?;
        Ok(self.travelled.steps)
    }

    fn is_small(&self) -> bool {
        self.engine.bounds().size.cells() <= MOST_CELLS_FOR_RUN_UP
    }

    fn states(&self) -> u16 {
        self.engine.rule().states()
    }

    fn digest(&mut self) -> Result<Digest> {
        self.engine.digest()
    }

    fn picture(&mut self, frame: Frame, digest: Digest) -> Result<(Picture, Frame)> {
        let board = self.engine.bounds().size;
        let frame = Frame { board, density: digest.population as f64 / board.cells() as f64, ..frame };
        Ok((self.engine.picture(frame.view())?, frame))
    }
}

pub struct OnPlane<'a> {
    engine: &'a mut PlaneEngine,
    first: Count,
}

impl<'a> OnPlane<'a> {
    pub fn new(engine: &'a mut PlaneEngine) -> Self {
        Self { first: engine.steps().clone(), engine }
    }
}

impl Subject for OnPlane<'_> {
    fn travel(&mut self, steps: u64, token: &CancelToken) -> Result<u64> {
        self.engine.step_to(&(&self.first + steps), token)?;
        Ok(self.engine.steps().saturating_sub(&self.first).saturating_u64())
    }

    fn is_small(&self) -> bool {
        self.engine.last_tree().1.leaves() <= MOST_LEAVES_FOR_RUN_UP
    }

    fn states(&self) -> u16 {
        self.engine.rule().states()
    }

    fn digest(&mut self) -> Result<Digest> {
        let tree = self.engine.tree()?;
        Ok(Digest { population: tree.population().saturating_u64(), hash: tree.fingerprint() as u64 })
    }

    fn picture(&mut self, frame: Frame, _: Digest) -> Result<(Picture, Frame)> {
        let taken = picture_of_plane(&self.engine.tree()?, self.engine.rule(), frame.plane_view())?;
        // Beyond the picture, the plane is only dead cells.
        let frame = Frame { palette: Palette { backdrop: frame.palette.dead, ..frame.palette }, ..frame.over(&taken) };
        Ok((taken.picture, frame))
    }
}
