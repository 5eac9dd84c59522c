//! The GPU and the CPU stepping one board side by side, and compared as they go.

use std::time::{Duration, Instant};

use super::{Document, Error, Motion, Result};
use crate::{
    cancel::CancelToken,
    engine::{Device, Devices, Engine},
    run::{
        Pace,
        compare::{Comparison, Difference, compare},
    },
    world::{Moment, Point, Snapshot, Stamp, World},
};

/// Longer than the usual slice, since each ends with both boards being read.
const SLICE: Duration = Duration::from_millis(40);
/// How much the slices so far still count for in the speeds, at each new one.
const FADING: f64 = 0.9;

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
    /// Alive where the two differ.
    pub differences: World,
    pub score: Score,
    pace: Pace,
    recent_generations: f64,
    recent_seconds: [f64; 2],
}

impl Duel {
    pub fn new(devices: [&dyn Device; 2], from: &Snapshot) -> Result<Self> {
        // The engines skip settled cells on different boards, and their speeds are to be compared.
        let engine = |device: &dyn Device| {
            device.check_room(from.world.size(), from.rule)?;
            device.wakeful_engine(&from.world, from.rule)
        };
        let mut duel = Self {
            engines: [engine(devices[0])?, engine(devices[1])?],
            differences: from.world.clone(),
            score: Score { generation: from.generation, ..Score::default() },
            pace: Pace::default(),
            recent_generations: 0.0,
            recent_seconds: [0.0; 2],
        };
        duel.compare_now()?;
        Ok(duel)
    }

    /// Steps by `most` generations at most, and returns how many that was.
    pub fn advance(&mut self, most: u64) -> Result<u64> {
        let most = most.min(self.score.steps_left());
        if most == 0 {
            return Ok(0);
        }
        let whole_passes = self.engines.iter().map(|engine| engine.generations_per_pass()).product();
        let wanted = self.pace.slice(SLICE, whole_passes).min(most);
        let comparison =
            if self.score.differing_cells == 0 { self.step_until_they_part(wanted) } else { self.step_apart(wanted) }?;
        self.record_speeds(comparison.timed_steps, comparison.times);
        self.score.generation += comparison.steps;
        self.judge(comparison.worlds)?;
        Ok(comparison.steps)
    }

    fn step_until_they_part(&mut self, most: u64) -> Result<Comparison> {
        let [gpu, cpu] = &mut self.engines;
        let comparison = compare([gpu.as_mut(), cpu.as_mut()], most, None, &CancelToken::never())?;
        let [on_gpu, on_cpu] = &comparison.worlds;
        if on_gpu != on_cpu {
            self.score.identical_at = Some((self.score.generation + comparison.steps).saturating_sub(1));
            // Finding that very generation has left the engines at others.
            gpu.restore(on_gpu)?;
            cpu.restore(on_cpu)?;
        }
        Ok(comparison)
    }

    fn step_apart(&mut self, steps: u64) -> Result<Comparison> {
        let mut times = [Duration::ZERO; 2];
        for (engine, time) in self.engines.iter_mut().zip(&mut times) {
            let started = Instant::now();
            engine.step(steps)?;
            *time = started.elapsed();
        }
        Ok(Comparison { steps, worlds: self.capture()?, times, timed_steps: steps })
    }

    fn record_speeds(&mut self, steps: u64, times: [Duration; 2]) {
        self.pace.record(steps, times[0] + times[1]);
        self.recent_generations = self.recent_generations * FADING + steps as f64;
        for (seconds, time) in self.recent_seconds.iter_mut().zip(times) {
            *seconds = *seconds * FADING + time.as_secs_f64();
        }
        let updates = self.recent_generations * self.differences.size().cells() as f64;
        self.score.cell_updates_per_second = self.recent_seconds.map(|seconds| updates / seconds.max(1e-9));
    }

    pub fn flip(&mut self, side: usize, cell: Point) -> Result<()> {
        let Some(engine) = self.engines.get_mut(side) else { return Ok(()) };
        let stamp = Stamp::flipping(cell)?;
        let mut world = engine.capture()?;
        world.stamp(&stamp)?;
        engine.amend(&world, stamp.region())?;
        self.compare_now()
    }

    fn capture(&mut self) -> Result<[World; 2]> {
        Ok([self.engines[0].capture()?, self.engines[1].capture()?])
    }

    fn compare_now(&mut self) -> Result<()> {
        let worlds = self.capture()?;
        self.judge(worlds)
    }

    fn judge(&mut self, [gpu, cpu]: [World; 2]) -> Result<()> {
        let score = &mut self.score;
        score.populations = [gpu.population(), cpu.population()];
        match gpu.first_difference(&cpu) {
            Some(cell) if score.differing_cells == 0 => {
                score.first_difference = Some(Difference { generation: score.generation, cell })
            }
            Some(_) => {}
            None => score.identical_at = Some(score.generation),
        }
        self.differences = World::new(gpu.board()?.differences(&*cpu.board()?)?, gpu.edges());
        score.differing_cells = self.differences.population();
        Ok(())
    }
}

impl Document {
    pub(super) fn set_duel(&mut self, on: bool) -> Result<()> {
        self.duel = None;
        self.motion = Motion::Paused;
        self.extra_revisions += 1;
        let Devices { gpu, cpu, .. } = self.timeline.devices().clone();
        if let Some(gpu) = gpu.filter(|_| on) {
            let Moment::OnBoard(from) = self.timeline.cells(None)? else { return Err(Error::NoDuelOnThePlane) };
            self.duel = Some(Duel::new([gpu.as_ref(), cpu.as_ref()], &from)?);
        }
        Ok(())
    }

    pub(super) fn flip_one_side(&mut self, side: usize, cell: Point) -> Result<()> {
        self.extra_revisions += 1;
        self.duel.as_mut().map_or(Ok(()), |duel| duel.flip(side, cell))
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::{
        engine::{Cpu, testing::GLIDER},
        world::{Board, Size, reference},
    };

    #[test]
    fn cells_that_are_alive_on_both_sides_differ_if_their_states_do() {
        let cpu = Cpu::new(Some(1)).unwrap();
        let block = Board::drawn("OO/OO").centred_on(Size::square(24));
        let from = Snapshot { rule: "23/3/9".parse().unwrap(), ..Snapshot::of_board(block.clone(), 0) };
        let mut duel = Duel::new([&cpu, &cpu], &from).unwrap();
        duel.engines[1].restore(&World::new(block.in_state(5).unwrap(), from.world.edges())).unwrap();
        duel.compare_now().unwrap();
        assert_eq!((duel.score.differing_cells, duel.score.populations), (4, [4, 4]));
    }

    #[test]
    fn the_cells_stop_with_the_counter_at_the_last_generation() {
        let start = Board::drawn(GLIDER).centred_on(Size::square(24));
        let cpu = Cpu::new(Some(1)).unwrap();
        let mut duel = Duel::new([&cpu, &cpu], &Snapshot::of_board(start.clone(), u64::MAX - 3)).unwrap();
        let stepped: u64 = (0..6).map(|_| duel.advance(100).unwrap()).sum();
        assert_eq!((stepped, duel.score.generation, duel.score.identical_at), (3, u64::MAX, Some(u64::MAX)));
        for engine in &mut duel.engines {
            assert_eq!(engine.board().unwrap(), reference::life_after(&start, 3));
        }
    }
}
