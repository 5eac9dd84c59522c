//! HashLife's recursion: the middle of a square, some generations later, from the futures of smaller ones.

use std::time::Instant;

use fearless_simd::Simd;

use super::{
    leaf::{self, Leaf},
    store::{EMPTY, Id, LEAF, ODD_STEP, Quarters, Store, UNKNOWN},
};
use crate::{
    engine::plane::{
        kernel::{Job, Kernel, Stepper},
        slab::NoRoom,
    },
    rule::Phase,
    world::tree::LEAF_LEVEL,
};

/// Branches of this level are stepped by the kernel.
const KERNEL_LEVEL: u32 = LEAF_LEVEL + 1;
/// The futures that are worked out between looks at the clock and the memory.
const WORK_BETWEEN_LOOKS: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    OutOfTime,
    NoRoom,
}

impl From<NoRoom> for Halt {
    fn from(_: NoRoom) -> Self {
        Self::NoRoom
    }
}

/// One try at a stride. If it halts, what it has learnt stays in the store, so the next try soon gets as far.
pub struct Attempt<'a> {
    store: &'a mut Store,
    kernel: &'a Kernel,
    /// The logarithm of the generations to take. It is 0 if the phase is odd.
    stride: u32,
    phase: Phase,
    /// What the kernel last gave, a leaf for each sheet.
    middle: Vec<Leaf>,
    most_bytes: u64,
    until: Instant,
    work_before_look: u32,
    /// After a halt, the nodes that were in use.
    pub in_use: Vec<Id>,
}

impl<'a> Attempt<'a> {
    pub fn new(
        store: &'a mut Store,
        kernel: &'a Kernel,
        stride: u32,
        phase: Phase,
        most_bytes: u64,
        until: Instant,
    ) -> Self {
        let middle = vec![bytemuck::Zeroable::zeroed(); kernel.sheets()];
        Self {
            store,
            kernel,
            stride,
            phase,
            middle,
            most_bytes,
            until,
            work_before_look: WORK_BETWEEN_LOOKS,
            in_use: Vec::new(),
        }
    }

    /// The middle of a branch after the stride, which is at most a quarter of its side.
    pub fn after_stride(&mut self, branch: Id, level: u32) -> Result<Id, Halt> {
        // However little time there is, the way back down to where the last try halted is not counted.
        self.work_before_look += level;
        self.nearer_future(branch, level)
    }

    #[inline(always)]
    fn count_work(&mut self) -> Result<(), Halt> {
        self.work_before_look -= 1;
        if self.work_before_look == 0 { self.look() } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn look(&mut self) -> Result<(), Halt> {
        self.work_before_look = WORK_BETWEEN_LOOKS;
        if self.store.bytes_with(WORK_BETWEEN_LOOKS as usize) > self.most_bytes {
            Err(Halt::NoRoom)
        } else if Instant::now() >= self.until {
            Err(Halt::OutOfTime)
        } else {
            Ok(())
        }
    }

    #[cold]
    #[inline(never)]
    fn halted(&mut self, halt: Halt, in_use: &[Id]) -> Halt {
        self.in_use.extend(in_use);
        halt
    }

    /// Puts each branch's future in its place.
    #[inline(always)]
    fn futures<const N: usize>(&mut self, branches: [Id; N], level: u32) -> Result<[Id; N], Halt> {
        let mut futures = [UNKNOWN; N];
        for (future, &branch) in futures.iter_mut().zip(&branches) {
            *future = self.store.branches.at(branch).future;
            if *future == UNKNOWN {
                let worked_out =
                    if level == KERNEL_LEVEL { self.by_kernel(branch) } else { self.by_parts(branch, level) };
                *future = worked_out.map_err(|halt| self.halted(halt, &branches))?;
                self.store.branches.at_mut(branch).future = *future;
            }
        }
        Ok(futures)
    }

    #[inline(never)]
    fn by_kernel(&mut self, branch: Id) -> Result<Id, Halt> {
        self.count_work()?;
        Ok(self.step_leaves(self.store.quarters(branch), 1 << (KERNEL_LEVEL - 2))?)
    }

    #[inline(always)]
    fn step_leaves(&mut self, leaves: Quarters, generations: u32) -> Result<Id, NoRoom> {
        self.kernel.run(self.phase, StepMiddle { store: self.store, leaves, generations, middle: &mut self.middle });
        let mut stack = EMPTY;
        for sheet in self.middle.iter().rev() {
            let leaf = self.store.leaf(sheet)?;
            stack = self.store.stack(leaf, stack)?;
        }
        Ok(stack)
    }

    /// Under which a future after this stride is remembered.
    fn key_of(&self, branch: Id) -> (Id, u32) {
        (branch, if self.phase == Phase::Odd { ODD_STEP } else { self.stride })
    }

    /// Nine overlapping squares go half the way, and four that are made of those go the rest.
    fn by_parts(&mut self, branch: Id, level: u32) -> Result<Id, Halt> {
        self.count_work()?;
        let nine = self.nine_parts(branch, level)?;
        let halfway = self.futures(nine, level - 1)?;
        let four = self.four_of(&halfway)?;
        let quarters = self.futures(four, level - 1).map_err(|halt| self.halted(halt, &nine))?;
        Ok(self.store.branch(quarters)?)
    }

    // The helpers are kept out of the recursion, so that its frames stay small.
    #[inline(never)]
    fn nine_parts(&mut self, branch: Id, level: u32) -> Result<[Id; 9], NoRoom> {
        let corners = self.store.quarters(branch);
        let sixteen = corners.map(|corner| self.store.quarters(corner));
        if level == KERNEL_LEVEL + 1 && self.middle.len() == 1 {
            sixteen.as_flattened().iter().for_each(|leaf| self.store.leaves.prefetch(leaf & !LEAF));
        }
        let [north, west, middle, east, south] = self.store.branches(between(sixteen))?;
        let [north_west, north_east, south_west, south_east] = corners;
        Ok([north_west, north, north_east, west, middle, east, south_west, south, south_east])
    }

    /// The four overlapping squares that nine make, row by row.
    #[inline(never)]
    fn four_of(&mut self, nine: &[Id; 9]) -> Result<Quarters, NoRoom> {
        self.store.branches([0, 1, 3, 4].map(|corner| [0, 1, 3, 4].map(|offset| nine[corner + offset])))
    }

    fn nearer_future(&mut self, branch: Id, level: u32) -> Result<Id, Halt> {
        if let Some(future) = self.without_descending(branch, level)? {
            return Ok(future);
        }
        let middles = self.nine_middles(branch, level)?;
        let four = self.four_of(&middles)?;
        let mut quarters = four;
        for index in 0..4 {
            let future = self.nearer_future(four[index], level - 1);
            quarters[index] = future.map_err(|halt| self.halted(halt, [four, quarters].as_flattened()))?;
        }
        Ok(self.remember_nearer(branch, quarters)?)
    }

    #[inline(never)]
    fn without_descending(&mut self, branch: Id, level: u32) -> Result<Option<Id>, Halt> {
        if level == self.stride + 2 && level >= KERNEL_LEVEL || branch == EMPTY {
            return self.futures([branch], level).map(|[future]| Some(future));
        }
        if let Some(&future) = self.store.nearer_futures.get(&self.key_of(branch)) {
            return Ok(Some(future));
        }
        self.count_work()?;
        if level > KERNEL_LEVEL {
            return Ok(None);
        }
        let future = self.step_leaves(self.store.quarters(branch), 1 << self.stride)?;
        self.store.nearer_futures.insert(self.key_of(branch), future);
        Ok(Some(future))
    }

    /// Of the nine overlapping squares, as they are now.
    #[inline(never)]
    fn nine_middles(&mut self, branch: Id, level: u32) -> Result<[Id; 9], NoRoom> {
        let sixteen = self.store.quarters(branch).map(|corner| self.store.quarters(corner));
        let [north, west, middle, east, south] = between(sixteen);
        let [north_west, north_east, south_west, south_east] = sixteen;
        let nine = [north_west, north, north_east, west, middle, east, south_west, south, south_east];
        if level > KERNEL_LEVEL + 1 {
            let inner = |quarters: Quarters| std::array::from_fn(|at| self.store.quarters(quarters[at])[3 - at]);
            return self.store.branches(nine.map(inner));
        }
        let mut middles = [EMPTY; 9];
        for (middle, leaves) in middles.iter_mut().zip(nine).filter(|(_, leaves)| *leaves != [EMPTY; 4]) {
            *middle = self.step_leaves(leaves, 0)?;
        }
        Ok(middles)
    }

    #[inline(never)]
    fn remember_nearer(&mut self, branch: Id, quarters: Quarters) -> Result<Id, NoRoom> {
        let future = self.store.branch(quarters)?;
        self.store.nearer_futures.insert(self.key_of(branch), future);
        Ok(future)
    }
}

/// Gives the middle of four leaves or stacks, up to 16 generations later.
struct StepMiddle<'a> {
    store: &'a Store,
    leaves: Quarters,
    generations: u32,
    middle: &'a mut [Leaf],
}

impl Job for StepMiddle<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, mut stepper: impl Stepper<S>) {
        let Self { store, leaves, generations, middle } = self;
        let has_stacks = stepper.sheets() > 1;
        stepper.step(
            #[inline(always)]
            |sheet| {
                leaf::window(
                    simd,
                    leaves.map(|id| store.cells(if has_stacks { store.sheet_of(id, sheet) } else { id })),
                )
            },
            generations,
            #[inline(always)]
            |sheet, window| middle[sheet] = leaf::middle_of(window),
        );
    }
}

/// From the quarters of a square's quarters, those of the squares between them: north, west, middle, east and south.
#[inline(always)]
fn between([north_west, north_east, south_west, south_east]: [Quarters; 4]) -> [Quarters; 5] {
    [
        [north_west[1], north_east[0], north_west[3], north_east[2]],
        [north_west[2], north_west[3], south_west[0], south_west[1]],
        [north_west[3], north_east[2], south_west[1], south_east[0]],
        [north_east[2], north_east[3], south_east[0], south_east[1]],
        [south_west[1], south_east[0], south_west[3], south_east[2]],
    ]
}
