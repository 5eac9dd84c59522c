//! The GPU and the CPU stepping one board side by side, and compared as they go.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::Result;
use crate::{
    cancel::CancelToken,
    engine::{Device, Engine},
    run::{
        Pace,
        compare::{Difference, compare},
    },
    world::{Board, Cell, Rect, Snapshot},
};

/// Longer than the usual slice, since each ends with both boards being read.
const SLICE: Duration = Duration::from_millis(40);

/// In each pair, the GPU is first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub generation: u64,
    pub populations: [u64; 2],
    /// From the time that each spent stepping.
    pub cell_updates_per_second: [f64; 2],
    /// The last generation at which every cell was the same.
    pub identical_at: Option<u64>,
    pub first_difference: Option<Difference>,
    pub differing_cells: u64,
}

impl Score {
    /// Until the generation can be counted no further.
    pub fn steps_left(&self) -> u64 {
        u64::MAX - self.generation
    }
}

pub struct Duel {
    pub engines: [Box<dyn Engine>; 2],
    pub differences: Board,
    pub score: Score,
    pace: Pace,
    /// Generations and each engine's seconds, with older slices counting for less.
    lately: (f64, [f64; 2]),
}

impl Duel {
    pub fn new(devices: [&Arc<dyn Device>; 2], from: &Snapshot) -> Result<Self> {
        let engine = |device: &Arc<dyn Device>| {
            device.check_room(from.board.size())?;
            let mut engine = device.engine(&from.board, from.laws)?;
            // The engines skip settled cells on different boards, and their speeds are to be compared.
            engine.stay_awake();
            engine.warm_up().map(|()| engine)
        };
        let engines = [engine(devices[0])?, engine(devices[1])?];
        let score = Score { generation: from.generation, ..Score::default() };
        let mut duel =
            Self { engines, differences: Board::default(), score, pace: Pace::default(), lately: Default::default() };
        duel.compare_now()?;
        Ok(duel)
    }

    /// Steps by `most` generations at most, and returns how many that was.
    pub fn advance(&mut self, most: u64) -> Result<u64> {
        let most = most.min(self.score.steps_left());
        if most == 0 {
            return Ok(0);
        }
        let [gpu, cpu] = &mut self.engines;
        let wanted = self.pace.slice(SLICE, gpu.generations_per_pass() * cpu.generations_per_pass()).min(most);
        let (steps, (times, timed_steps), boards) = if self.score.differing_cells == 0 {
            // This stops at the very generation in which they part.
            let comparison = compare([gpu.as_mut(), cpu.as_mut()], wanted, None, &CancelToken::never())?;
            if comparison.boards[0] != comparison.boards[1] {
                self.score.identical_at = Some((self.score.generation + comparison.steps).saturating_sub(1));
                gpu.load(&comparison.boards[0])?;
                cpu.load(&comparison.boards[1])?;
            }
            (comparison.steps, comparison.timed, comparison.boards)
        } else {
            let timed = |engine: &mut Box<dyn Engine>| {
                let started = Instant::now();
                engine.step(wanted).map(|()| started.elapsed())
            };
            (wanted, ([timed(gpu)?, timed(cpu)?], wanted), [gpu.board()?, cpu.board()?])
        };
        self.pace.record(timed_steps, times[0] + times[1]);
        let (generations, seconds) = self.lately;
        self.lately = (
            generations * 0.9 + timed_steps as f64,
            [0, 1].map(|side| seconds[side] * 0.9 + times[side].as_secs_f64()),
        );
        self.score.cell_updates_per_second =
            self.lately.1.map(|seconds| self.lately.0 * gpu.size().cells() as f64 / seconds.max(1e-9));
        self.score.generation += steps;
        self.judge(boards);
        Ok(steps)
    }

    pub fn flip(&mut self, side: usize, cell: Cell) -> Result<()> {
        let Some(engine) = self.engines.get_mut(side).filter(|engine| engine.size().rect().contains(cell)) else {
            return Ok(());
        };
        let mut board = engine.board()?;
        board.set(cell, !board.get(cell));
        engine.write(&board, Rect::spanning(cell, cell))?;
        self.compare_now()
    }

    fn compare_now(&mut self) -> Result<()> {
        let boards = [self.engines[0].board()?, self.engines[1].board()?];
        self.judge(boards);
        Ok(())
    }

    fn judge(&mut self, [mut gpu, cpu]: [Board; 2]) {
        let Self { score, .. } = self;
        score.populations = [gpu.population(), cpu.population()];
        match gpu.first_difference(&cpu) {
            Some(cell) if score.differing_cells == 0 => {
                score.first_difference = Some(Difference { generation: score.generation, cell })
            }
            Some(_) => {}
            None => score.identical_at = Some(score.generation),
        }
        gpu.merge(&cpu, (0, 0), |a, b| a ^ b);
        score.differing_cells = gpu.population();
        self.differences = gpu;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        engine::{Cpu, testing::GLIDER},
        world::{Laws, Size, reference},
    };

    #[test]
    fn the_cells_stop_with_the_counter_at_the_last_generation() {
        let start = Board::drawn(GLIDER).centred_on(Size::square(24));
        let cpu: Arc<dyn Device> = Arc::new(Cpu::new(Some(1)).unwrap());
        let mut duel = Duel::new([&cpu, &cpu], &Snapshot::new(start.clone(), Laws::default(), u64::MAX - 3)).unwrap();
        let stepped: u64 = (0..6).map(|_| duel.advance(100).unwrap()).sum();
        assert_eq!((stepped, duel.score.generation, duel.score.identical_at), (3, u64::MAX, Some(u64::MAX)));
        for engine in &mut duel.engines {
            assert_eq!(engine.board().unwrap(), reference::after(&start, Laws::default(), 3));
        }
    }
}
