//! Keeps one of each item, and numbers them in the order that they came.

use bytemuck::Pod;
use fearless_simd::Level;

use crate::engine::{
    cpu::prefetch::prefetch,
    plane::slab::{NoRoom, Slab},
};

const LEAST_SLOTS: usize = 1 << 10;
/// An item's number must leave a bit free.
const MOST_SLOTS: usize = 1 << 31;
/// How many items ahead their slots are asked for, when all are entered again.
const LOOKAHEAD: usize = 16;

pub trait Item: Pod {
    fn hash(&self) -> u64;

    fn is_same(&self, other: &Self) -> bool;
}

/// Item 0 is all zeros, and is never looked up.
pub struct Pool<T> {
    level: Level,
    items: Slab<T>,
    /// An open table that is at most half full, with 0 for a free slot. Above an item's number, a slot has bits of its
    /// hash, so that a search seldom has to fetch an item that it does not want.
    slots: Slab<u32>,
}

impl<T: Item> Pool<T> {
    pub fn new(level: Level) -> Result<Self, NoRoom> {
        let mut items = Slab::with_capacity(1)?;
        items.push(&T::zeroed())?;
        Ok(Self { level, items, slots: Slab::zeroed(LEAST_SLOTS)? })
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// What it will take with so many more items.
    pub fn bytes_with(&self, more: usize) -> u64 {
        let count = self.len() + more;
        (count * size_of::<T>() + slots_for(count) * size_of::<u32>()) as u64
    }

    #[inline(always)]
    pub fn at(&self, number: u32) -> &T {
        self.items.at(number as usize)
    }

    /// Whatever is changed must leave the item the same to its pool.
    #[inline(always)]
    pub fn at_mut(&mut self, number: u32) -> &mut T {
        self.items.at_mut(number as usize)
    }

    #[inline(always)]
    fn number_bits(&self) -> u32 {
        self.slots.len() as u32 - 1
    }

    #[inline(always)]
    fn first_slot(&self, hash: u64) -> usize {
        (hash >> 32) as usize & self.number_bits() as usize
    }

    #[inline(always)]
    pub fn prefetch_slot(&self, hash: u64) {
        prefetch(self.level, self.slots.at(self.first_slot(hash)));
    }

    /// Of the item that most likely has this hash.
    #[inline(always)]
    pub fn prefetch_likely(&self, hash: u64) {
        self.prefetch(self.slots.at(self.first_slot(hash)) & self.number_bits());
    }

    #[inline(always)]
    pub fn prefetch(&self, number: u32) {
        prefetch(self.level, self.at(number));
    }

    #[inline(always)]
    pub fn find_or_add(&mut self, item: &T, hash: u64) -> Result<u32, NoRoom> {
        let number_bits = self.number_bits();
        let tag = hash as u32 & !number_bits;
        let mut slot = self.first_slot(hash);
        loop {
            let entry = *self.slots.at(slot);
            if entry == 0 {
                break;
            }
            if entry & !number_bits == tag && self.at(entry & number_bits).is_same(item) {
                return Ok(entry & number_bits);
            }
            slot = (slot + 1) & number_bits as usize;
        }
        let number = self.items.len() as u32;
        if 2 * number > number_bits {
            return self.add_to_larger_table(item, hash);
        }
        self.items.push(item)?;
        *self.slots.at_mut(slot) = tag | number;
        Ok(number)
    }

    #[cold]
    #[inline(never)]
    fn add_to_larger_table(&mut self, item: &T, hash: u64) -> Result<u32, NoRoom> {
        if self.slots.len() == MOST_SLOTS {
            return Err(NoRoom);
        }
        self.slots = Slab::zeroed(2 * self.slots.len())?;
        self.enter_all();
        self.find_or_add(item, hash)
    }

    /// Keeps the items that `remake` gives something for. It needs no more memory, and gives back what it can.
    pub fn retain(&mut self, remake: impl Fn(u32, &T) -> Option<T>) {
        let mut count = 0;
        for number in 0..self.len() {
            if let Some(item) = remake(number as u32, self.items.at(number)) {
                *self.items.at_mut(count) = item;
                count += 1;
            }
        }
        match Slab::zeroed(slots_for(count)) {
            Ok(slots) => self.slots = slots,
            Err(NoRoom) => self.slots.as_mut_slice().fill(0),
        }
        self.items.truncate(count);
        self.enter_all();
    }

    /// The table must be empty.
    fn enter_all(&mut self) {
        let number_bits = self.number_bits();
        for number in 1..self.len() {
            if number + LOOKAHEAD < self.len() {
                self.prefetch_slot(self.items.at(number + LOOKAHEAD).hash());
            }
            let hash = self.items.at(number).hash();
            let mut slot = self.first_slot(hash);
            while *self.slots.at(slot) != 0 {
                slot = (slot + 1) & number_bits as usize;
            }
            *self.slots.at_mut(slot) = hash as u32 & !number_bits | number as u32;
        }
    }
}

fn slots_for(items: usize) -> usize {
    (2 * items).next_power_of_two().max(LEAST_SLOTS)
}
