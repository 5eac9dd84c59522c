//! Large allocations that fail with a message instead of ending the program.

use bytemuck::Zeroable;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::words::byte_count;

/// Below this, asking the system how much is free costs more than it saves.
const ALWAYS_FITS_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board is too large for the free memory: it needs another {}; choose a smaller size", byte_count(*.needed_bytes))]
pub struct OutOfMemory {
    pub needed_bytes: u64,
}

/// The memory that this process could still fill, within the limits of its container, service or batch job.
pub fn available_bytes() -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    let this = Pid::from_u32(std::process::id());
    let nothing_else = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[this]), false, nothing_else);
    // Not `free_memory`, which counts the page cache as used.
    let limits = system.process(this).and_then(|process| process.cgroup_limits());
    let contained = limits.map(|limits| limits.total_memory.saturating_sub(limits.rss));
    match system.available_memory() {
        // The system does not say, so the allocator decides.
        0 => u64::MAX,
        available => available.min(contained.unwrap_or(u64::MAX)),
    }
}

/// As [`available_bytes`], within any cap on address space too, to the nearest half.
pub fn obtainable_bytes() -> u64 {
    let mut halves = std::iter::successors(Some(available_bytes()), |bytes| Some(bytes / 2));
    halves.find(|&bytes| can_reserve(bytes)).unwrap_or(0)
}

fn can_reserve(bytes: u64) -> bool {
    // An unused allocation would be optimised away, and a cap on address space missed.
    let reserve = |bytes: usize| std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok();
    usize::try_from(bytes).is_ok_and(reserve)
}

/// Refuses early, because a system that overcommits would grant the memory and kill us later.
pub fn ensure(needed_bytes: u64) -> Result<(), OutOfMemory> {
    let fits = needed_bytes <= ALWAYS_FITS_BYTES || needed_bytes <= available_bytes() && can_reserve(needed_bytes);
    if fits { Ok(()) } else { Err(OutOfMemory { needed_bytes }) }
}

pub fn zeroed<T: Zeroable>(count: usize) -> Result<Vec<T>, OutOfMemory> {
    let needed_bytes = count as u64 * size_of::<T>() as u64;
    ensure(needed_bytes)?;
    bytemuck::try_zeroed_vec(count).map_err(|()| OutOfMemory { needed_bytes })
}
