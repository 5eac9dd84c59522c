//! Larger than Life on the CPU. One [`Field`] serves boards and the plane alike.

mod field;
mod tile;
mod totals;
mod trees;

pub use field::Field;

use self::tile::{SIDE, Tile};
use super::Cpu;
use crate::{
    engine::{DenseEngine, Pending, Result},
    rule::{LongRange, Phase, Rule},
    world::{Board, Bounds, Cells, Point, Rect, Region, Size, Soup},
};

pub struct FarEngine {
    rule: Rule,
    bounds: Bounds,
    field: Field,
    may_sleep: bool,
}

impl FarEngine {
    pub fn new(cpu: Cpu, bounds: Bounds, rule: Rule, far: LongRange) -> Self {
        let mut field = Field::new(cpu, rule, far, Some(bounds));
        if !rule.keeps_vacuum() {
            field.wake_around(Region::of(bounds.size));
        }
        Self { rule, bounds, field, may_sleep: true }
    }

    /// The most that it holds, in the middle of a step.
    pub fn bytes_for(size: Size, rule: Rule) -> u64 {
        let tiles = Size::new(size.width.div_ceil(SIDE as u32), size.height.div_ceil(SIDE as u32));
        tiles.cells() * Tile::bytes(rule.sheets() + 1)
    }

    fn step(&mut self, generations: u64) -> Result<()> {
        for _ in 0..generations {
            if !self.may_sleep {
                self.field.wake_around(Region::of(self.bounds.size));
            }
            if self.field.is_asleep() {
                break;
            }
            self.field.step()?;
        }
        Ok(())
    }
}

impl DenseEngine for FarEngine {
    fn rule(&self) -> Rule {
        self.rule
    }

    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn generations_per_pass(&self) -> u64 {
        1
    }

    fn write(&mut self, board: &Board, rect: Rect) -> Result<()> {
        Ok(self.field.write(board, Point::ORIGIN, rect.into())?)
    }

    fn fill(&mut self, soup: Soup) -> Result<()> {
        let whole = self.bounds.size.rect();
        for y in whole.rows().step_by(SIDE as usize) {
            let band = Rect { y, height: (whole.height - y).min(SIDE as u32), ..whole };
            self.field.write(&Cells::Soup(soup, whole.size()).cropped(band)?, band.corner().into(), band.into())?;
        }
        Ok(())
    }

    fn read(&mut self, rect: Rect) -> Result<Board> {
        Ok(self.field.read(rect.into())?)
    }

    fn into_board(mut self: Box<Self>) -> Result<Board> {
        self.read(self.bounds.size.rect())
    }

    fn stay_awake(&mut self) {
        self.may_sleep = false;
    }

    fn start(&mut self, spacing: u64, count: usize, _phase: Phase) -> Result<Pending> {
        if count == 0 {
            self.step(spacing)?;
        }
        let digests = (0..count).map(|_| self.step(spacing).map(|()| self.field.digest()));
        Ok(Pending::Done(digests.collect::<Result<_>>()?))
    }
}
