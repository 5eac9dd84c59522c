//! Times a plain shader with one cell per texel, to set the GPU engine against.

use std::time::Instant;

use super::{BaselineRow, Bench, Row, TIMING, Timed, heed, step, unless_cancelled};
use crate::{
    cancel::CancelToken,
    engine::{
        Device, EngineError,
        gpu::{GpuDevice, baseline::Baseline},
        timing::update_rate,
    },
    rule::Rule,
    run::Pace,
    world::{Edges, Size, World},
};

/// At four bytes a cell, the plain shader needs 32 times the memory.
const LARGEST: Size = Size::square(4096);

impl Bench {
    /// At the largest of the rows' sizes that suits it. There is none if there is no GPU, or if it is cancelled.
    pub fn baseline(&self, rows: &[Row], token: &CancelToken) -> Result<Option<BaselineRow>, EngineError> {
        self.gpu.as_ref().map_or(Ok(None), |device| unless_cancelled(self.time_baseline(device, rows, token)))
    }

    fn time_baseline(&self, device: &GpuDevice, rows: &[Row], token: &CancelToken) -> Timed<BaselineRow> {
        heed(token)?;
        let timed = rows.iter().filter(|row| LARGEST.holds(row.size)).max_by_key(|row| row.size.cells());
        let (size, packed_rate) = match timed {
            Some(row) => (row.size, row.gpu_cell_updates_per_second),
            None => (LARGEST, self.row(LARGEST, token)?.gpu_cell_updates_per_second),
        };
        let board = self.soup.board(size)?;
        let mut baseline = Baseline::new(&device.gpu, &board)?;
        baseline.step(1)?;
        let started = Instant::now();
        let mut generations = 0;
        while started.elapsed() < TIMING {
            heed(token)?;
            let slice = generations / 4 + 1;
            baseline.step(slice)?;
            generations += slice;
        }
        let rate = update_rate(size, generations, started.elapsed());
        let mut check = self.cpu.engine(&World::new(board, Edges::Wrap), Rule::LIFE)?;
        step(check.as_mut(), &mut Pace::default(), generations + 1, token)?;
        let ratio = packed_rate.unwrap_or_default() / rate;
        let identical = baseline.board()? == *check.capture()?.board()?;
        Ok(BaselineRow { size, generations, cell_updates_per_second: rate, ratio, identical })
    }
}
