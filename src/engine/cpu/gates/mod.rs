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

#[cfg(test)]
mod tests {
    use super::{
        bit_select::BitSelect,
        three_inputs::{Ternary, ThreeInputs},
        two_inputs::TwoInputs,
        *,
    };
    use crate::{
        engine::cpu::circuit::{AnyRule, Circuit, Conway, DayAndNight, HighLife, Seeds},
        rule::{NAMED_RULES, Phase, Rule},
    };

    #[derive(Clone, Copy)]
    struct LookUp;

    impl Ternary<bool> for LookUp {
        fn gate<const TABLE: i32>(self, a: bool, b: bool, c: bool) -> bool {
            TABLE >> (4 * u8::from(a) + 2 * u8::from(b) + u8::from(c)) & 1 == 1
        }
    }

    fn follows(rule: Rule, gates: impl Gates<bool>, mut circuit: impl Circuit<bool>) {
        for neighbourhood in 0..512u32 {
            let cell = |index: u32| neighbourhood >> index & 1 == 1;
            let [side, middle, third] = [0, 3, 6].map(|first| gates.sum(cell(first), cell(first + 1), cell(first + 2)));
            let alive = cell(4);
            let expected = rule.next_state(Phase::Even, alive.into(), |x, y| cell((4 + 3 * x + y) as u32)) == 1;
            for (a, b) in [(side, middle), (middle, side)] {
                assert_eq!(circuit.next(gates, a, b, third, alive), expected, "{rule} on {neighbourhood:09b}");
            }
        }
    }

    fn follows_every_rule(gates: impl Gates<bool>) {
        follows(Rule::LIFE, gates, Conway);
        follows("HighLife".parse().unwrap(), gates, HighLife);
        follows("Day & Night".parse().unwrap(), gates, DayAndNight);
        follows("Seeds".parse().unwrap(), gates, Seeds);
        let births = (1..=8).map(|count| format!("B{count}/S"));
        let survivals = (0..=8).map(|count| format!("B/S{count}"));
        let single_counts = births.chain(survivals).map(|text| text.parse().unwrap());
        for rule in
            NAMED_RULES.iter().map(|named| named.rule).filter(|rule| rule.plain_counts().is_some()).chain(single_counts)
        {
            follows(rule, gates, AnyRule::new(false, rule.plain_counts().unwrap()));
        }
    }

    #[test]
    fn every_kind_of_gate_is_right_on_every_neighbourhood() {
        follows_every_rule(TwoInputs);
        follows_every_rule(BitSelect);
        follows_every_rule(ThreeInputs(LookUp));
    }
}
