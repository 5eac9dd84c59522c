//! Gathers the awake strips of several rooms, steps them together, and puts them back.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, prelude::*, u64x4, u64x8};

use super::{
    kernel::{self, BORDER_ROWS},
    room::{COLUMN_CELLS, COLUMN_QUADS, LEFT_CELLS, MARGIN, OWN_CELLS, PANEL_QUADS, Quad, RIGHT_CELLS, Room},
    swatch::QUAD_ROWS,
};
use crate::{
    engine::{
        Cpu,
        cpu::{
            gates::{self, Gates},
            logic::Stepping,
        },
    },
    rule::{Phase, Rule, Table},
};

/// As many as a column's margins and a strip's extra quads allow.
pub const PASS_GENERATIONS: u64 = MARGIN as u64;

const BORDER_QUADS: usize = BORDER_ROWS / QUAD_ROWS;
/// The quads whose changes are looked at together.
const BATCH_QUADS: usize = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([Quad; 2]);

/// Quads that lie one under another in a panel. The tape has one more above and below them, which go stale.
struct Strip {
    room: usize,
    first: usize,
    count: usize,
    on_tape: usize,
}

pub struct Tape {
    level: Level,
    stepping: Stepping,
    strips: Vec<Strip>,
    /// Each generation is stepped from one of these into the next.
    reels: [Vec<Line>; 3],
    /// For each quad, the columns in which a cell has changed.
    changes: Vec<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Work {
    Pass,
    /// The cells of the next generation join those that are there.
    Smear,
}

impl Tape {
    /// The rule has two states, and these tables.
    pub fn new(cpu: &Cpu, rule: Rule, tables: [Table; 2]) -> Self {
        // A circuit's columns are the tape's rows.
        let stepping = Stepping::new(rule, tables.map(Table::transposed));
        Self { level: cpu.level, stepping, strips: Vec::new(), reels: Default::default(), changes: Vec::new() }
    }

    /// Takes each room from an even generation to [`PASS_GENERATIONS`] later.
    pub fn pass(&mut self, rooms: &mut [Room]) {
        self.run(Work::Pass, rooms);
    }

    /// Gives `envelope` the cells of a room that are alive now or in the next generation.
    pub fn envelope(&mut self, room: &mut Room, envelope: &mut Room) {
        envelope.copy(room);
        self.run(Work::Smear, std::slice::from_mut(envelope));
    }

    #[inline(never)]
    fn run(&mut self, work: Work, rooms: &mut [Room]) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = self.level.as_avx512() {
            return avx512.vectorize(
                #[inline(always)]
                || self.run_with(avx512, gates::three_inputs::ThreeInputs(avx512), work, rooms),
            );
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(neon) = self.level.as_neon() {
            return self.run_with(neon, gates::bit_select::BitSelect, work, rooms);
        }
        dispatch!(self.level, simd => self.run_with(simd, gates::two_inputs::TwoInputs, work, rooms))
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, gates: impl Gates<u64x8<S>>, work: Work, rooms: &mut [Room]) {
        let rows = self.list_strips(rooms);
        gather(simd, &self.strips, rooms, bytemuck::cast_slice_mut(&mut self.reels[0]));
        let [first, second, third] = self.reels.each_mut().map(|reel| &mut bytemuck::cast_slice_mut(reel)[..rows]);

        let generations = if work == Work::Pass { PASS_GENERATIONS as usize } else { 1 };
        for generation in 0..generations {
            // The second generation is kept, to be compared with the fourth.
            let (from, to) = match generation {
                0 => (&*first, &mut *second),
                1 => (&*second, &mut *third),
                2 => (&*third, &mut *second),
                _ => (&*second, &mut *first),
            };
            kernel::step(simd, gates, self.stepping.logic(Phase::Even, generation), from, to);
        }
        if work == Work::Smear {
            first.iter_mut().zip(second).for_each(|(row, next)| *row |= *next);
        } else {
            find_changes(first, third, &mut self.changes);
            wake(simd, &self.strips, &self.changes, rooms);
        }
        scatter(simd, &self.strips, bytemuck::cast_slice(first), rooms);
    }

    /// Returns the rows of tape that they take, with its borders.
    #[inline(always)]
    fn list_strips(&mut self, rooms: &mut [Room]) -> usize {
        self.strips.clear();
        let mut end = BORDER_QUADS;
        for (index, room) in rooms.iter_mut().enumerate() {
            while let Some((panel, mut quads)) = room.take_awake() {
                while quads != 0 {
                    let first = quads.trailing_zeros() as usize;
                    let count = (quads >> first).trailing_ones() as usize;
                    // The carry runs through the lowest stretch of ones.
                    quads &= quads.wrapping_add(1 << first);
                    self.strips.push(Strip {
                        room: index,
                        first: panel * PANEL_QUADS + first,
                        count,
                        on_tape: end + 1,
                    });
                    end += count + 2;
                }
            }
        }
        let at_a_time = [0, 1].map(|generation| kernel::rows_at_a_time(self.stepping.logic(Phase::Even, generation)));
        let stepped = ((end - BORDER_QUADS) * QUAD_ROWS).next_multiple_of(at_a_time[0].max(at_a_time[1]));
        let rows = stepped + 2 * BORDER_ROWS;
        let quads = (rows / QUAD_ROWS).next_multiple_of(BATCH_QUADS) + BATCH_QUADS;
        if self.changes.len() < quads {
            self.changes.resize(quads, 0);
            self.reels.iter_mut().for_each(|reel| reel.resize(quads / 2, Line::zeroed()));
        }
        rows
    }
}

/// Each strip is copied in whole batches, which spares a branch that cannot be foreseen. The next one covers the excess.
#[inline(always)]
fn gather<S: Simd>(simd: S, strips: &[Strip], rooms: &[Room], tape: &mut [Quad]) {
    for &Strip { room, first, count, on_tape } in strips {
        for done in (0..count + 2).step_by(BATCH_QUADS) {
            let quads = &rooms[room].quads[first - 1 + done - COLUMN_QUADS..][..2 * COLUMN_QUADS + BATCH_QUADS];
            for (index, quad) in tape[on_tape - 1 + done..][..BATCH_QUADS].iter_mut().enumerate() {
                let left = u64x4::load_array_ref(simd, &quads[index].0);
                let own = u64x4::load_array_ref(simd, &quads[index + COLUMN_QUADS].0);
                let right = u64x4::load_array_ref(simd, &quads[index + 2 * COLUMN_QUADS].0);
                (left >> COLUMN_CELLS as u32 | own | right << COLUMN_CELLS as u32).store_array(&mut quad.0);
            }
        }
    }
}

#[inline(always)]
fn scatter<S: Simd>(simd: S, strips: &[Strip], tape: &[Quad], rooms: &mut [Room]) {
    for &Strip { room, first, count, on_tape } in strips {
        let quads = &mut rooms[room].quads[first..][..count];
        let stepped = &tape[on_tape..][..count];
        for done in (0..count).step_by(BATCH_QUADS) {
            for index in done..done + BATCH_QUADS {
                // Copying the last again is quicker than a branch.
                let index = index.min(count - 1);
                (u64x4::load_array_ref(simd, &stepped[index].0) & OWN_CELLS).store_array(&mut quads[index].0);
            }
        }
    }
}

#[inline(always)]
fn find_changes(now: &[u64], before: &[u64], changes: &mut [u64]) {
    let quads = now.as_chunks::<QUAD_ROWS>().0.iter().zip(before.as_chunks::<QUAD_ROWS>().0);
    for (change, (now, before)) in changes.iter_mut().zip(quads) {
        *change = now.iter().zip(before).fold(0, |change, (now, before)| change | now ^ before);
    }
}

#[inline(always)]
fn wake<S: Simd>(simd: S, strips: &[Strip], changes: &[u64], rooms: &mut [Room]) {
    for &Strip { room, first, count, on_tape } in strips {
        let mut changed = [0; 3];
        for done in (0..count).step_by(BATCH_QUADS) {
            let batch = u64x8::from_slice(simd, &changes[on_tape + done..][..BATCH_QUADS]);
            for (quads, cells) in changed.iter_mut().zip([LEFT_CELLS, OWN_CELLS, RIGHT_CELLS]) {
                let unchanged = (batch & cells).simd_eq(0).to_bitmask();
                *quads |= (unchanged ^ 0xFF) << done;
            }
        }
        let own_quads = u64::MAX >> (PANEL_QUADS - count);
        rooms[room].wake(first / PANEL_QUADS, changed.map(|quads| (quads & own_quads) << (first % PANEL_QUADS)));
    }
}
