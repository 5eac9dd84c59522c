//! Adders and Life's own circuit, a bit for each cell, in the gates that each kind of processor has.
//!
//! The Life circuits came from a search for the fewest gates, so only some of their wires have a meaning. The tests
//! try each on every neighbourhood.

#[cfg(any(target_arch = "aarch64", test))]
pub mod bit_select;
#[cfg(any(target_arch = "x86_64", test))]
pub mod three_inputs;
pub mod two_inputs;

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>> Bits for T {}

/// The count of three cells.
#[derive(Clone, Copy)]
pub struct Sum<B> {
    pub ones: B,
    pub twos: B,
}

pub trait Gates<B: Bits>: Copy {
    fn sum(self, a: B, b: B, c: B) -> Sum<B>;

    /// The next state of a cell that is counted in `a` or `b`. The cell beside it has the same `a` and `b`, so the
    /// compiler shares the gates that need only those.
    fn life(self, a: Sum<B>, b: Sum<B>, third: Sum<B>, alive: B) -> B;
}
