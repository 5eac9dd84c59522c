//! How cells go through their dying states, a bit of each at a time.

use super::cpu::gates::Bits;
use crate::rule::Rule;

/// A cell's age is its state less one.
#[derive(Clone, Copy, Debug)]
pub struct Decay {
    pub sheets: usize,
    oldest: u16,
}

impl Decay {
    pub fn of(rule: Rule) -> Self {
        Self { sheets: rule.sheets(), oldest: rule.states() - 2 }
    }

    /// Moves the sheets of some cells on by a generation, and returns those that then fire. `lives` is what the rule
    /// makes of the ones that fire now.
    #[inline(always)]
    pub fn advance<B: Bits>(self, sheets: &mut [B], lives: B) -> B {
        let Some((not_dead, ages)) = sheets.split_first_mut() else { return lives };
        let mut fires = lives;
        // No age is above the oldest, so only that has all of its bits.
        let mut is_oldest = *not_dead;
        for (bit, &age) in ages.iter().enumerate() {
            fires = fires & !age;
            if self.oldest >> bit & 1 == 1 {
                is_oldest = is_oldest & age;
            }
        }
        let grows_older = *not_dead & !fires & !is_oldest;
        let mut carry = grows_older;
        for age in ages {
            let before = *age;
            *age = (before ^ carry) & grows_older;
            carry = carry & before;
        }
        *not_dead = fires | grows_older;
        fires
    }
}

/// The cells in state 1, from at least one sheet.
#[inline(always)]
pub fn firing<B: Bits>(sheets: &[B]) -> B {
    let mut fires = sheets[0];
    for &age in &sheets[1..] {
        fires = fires & !age;
    }
    fires
}
