//! A list in memory of its own. Room that is not yet used costs nothing, large ones get huge pages, and all of it
//! goes back to the system at once. HashLife looks all over its tables, and ordinary pages would slow that.

use std::marker::PhantomData;

use bytemuck::Pod;
use memmap2::MmapMut;

/// A smaller list would leave most of a huge page unused.
const LEAST_BYTES_FOR_HUGE_PAGES: usize = 2 << 20;
const LEAST_BYTES: usize = 256 << 10;
/// Growing copies the list, so it is done seldom.
const GROWTH: usize = 8;

/// The engine's share of the memory is used up, or the system has no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoRoom;

pub struct Slab<T> {
    memory: MmapMut,
    length: usize,
    items: PhantomData<T>,
}

impl<T: Pod> Slab<T> {
    pub fn zeroed(length: usize) -> Result<Self, NoRoom> {
        Ok(Self { length, ..Self::with_capacity(length)? })
    }

    pub fn with_capacity(capacity: usize) -> Result<Self, NoRoom> {
        let bytes = (capacity * size_of::<T>()).max(LEAST_BYTES);
        let has_huge_pages = bytes >= LEAST_BYTES_FOR_HUGE_PAGES;
        let bytes = if has_huge_pages { bytes.next_multiple_of(LEAST_BYTES_FOR_HUGE_PAGES) } else { bytes };
        let memory = MmapMut::map_anon(bytes).map_err(|_| NoRoom)?;
        #[cfg(target_os = "linux")]
        if has_huge_pages {
            // Without them it is only slower.
            memory.advise(memmap2::Advice::HugePage).ok();
        }
        Ok(Self { memory, length: 0, items: PhantomData })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn as_slice(&self) -> &[T] {
        bytemuck::cast_slice(&self.memory[..self.length * size_of::<T>()])
    }

    pub fn as_mut_slice(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.memory[..self.length * size_of::<T>()])
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> &T {
        bytemuck::from_bytes(&self.memory[index * size_of::<T>()..][..size_of::<T>()])
    }

    #[inline(always)]
    pub fn at_mut(&mut self, index: usize) -> &mut T {
        bytemuck::from_bytes_mut(&mut self.memory[index * size_of::<T>()..][..size_of::<T>()])
    }

    #[inline(always)]
    pub fn push(&mut self, item: &T) -> Result<(), NoRoom> {
        if (self.length + 1) * size_of::<T>() > self.memory.len() {
            self.grow()?;
        }
        *self.at_mut(self.length) = *item;
        self.length += 1;
        Ok(())
    }

    /// The memory of the items that go is given back, if the system has room for a copy of the rest.
    pub fn truncate(&mut self, length: usize) {
        let capacity = std::mem::replace(&mut self.length, length);
        self.move_to(capacity).ok();
    }

    #[cold]
    fn grow(&mut self) -> Result<(), NoRoom> {
        // Under a cap on address space, a little more may still be had.
        self.move_to(GROWTH * self.length).or_else(|NoRoom| self.move_to(self.length * 3 / 2))
    }

    fn move_to(&mut self, capacity: usize) -> Result<(), NoRoom> {
        let mut moved = Self { length: self.length, ..Self::with_capacity(capacity)? };
        moved.as_mut_slice().copy_from_slice(self.as_slice());
        *self = moved;
        Ok(())
    }
}
