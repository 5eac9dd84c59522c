//! Writes a rule as a short expression of the nine cells' total, since shader compilers do not find one themselves.

use std::fmt;

use super::Rule;

/// The parameters of `fate` in shaders/step/rule.wgsl: the bits of the total, and the middle cell.
const INPUTS: [&str; 5] = ["ones", "twos", "fours", "eights", "alive"];
/// A case is one way to set the inputs: the total, plus 16 if the cell is alive. A set of cases has a bit for each.
/// These are the cases in which each input is set.
const WHERE_SET: [u32; 5] = [0xAAAA_AAAA, 0xCCCC_CCCC, 0xF0F0_F0F0, 0xFF00_FF00, 0xFFFF_0000];
const LIVE_CASES_START: u32 = 16;
/// A bit for each of 0 to 8 neighbours.
const ANY_COUNT: u32 = 0x1FF;

#[derive(Clone, Debug)]
pub enum Formula {
    Constant(bool),
    /// True when that input has that value.
    Input(usize, bool),
    Gate(char, Box<[Formula; 2]>),
}

/// The cases that must give true, and false. The rest cannot happen, and may give either.
#[derive(Clone, Copy)]
struct Wanted {
    on: u32,
    off: u32,
}

impl Wanted {
    /// What is wanted when an input has a value, copied to the cases in which it has the other.
    fn given(self, input: usize, value: bool) -> Self {
        let distance = 1 << input;
        let copied = |cases: u32| {
            let lower = if value { cases >> distance } else { cases } & !WHERE_SET[input];
            lower | lower << distance
        };
        Self { on: copied(self.on), off: copied(self.off) }
    }

    /// What satisfies both, unless they disagree in some case.
    fn merged(self, other: Self) -> Option<Self> {
        Some(Self { on: self.on | other.on, off: self.off | other.off }).filter(|both| both.on & both.off == 0)
    }

    /// What must be XORed with a formula that is true in `cases` to give this.
    fn against(self, cases: u32) -> Self {
        Self { on: (self.on & !cases) | (self.off & cases), off: (self.off & !cases) | (self.on & cases) }
    }
}

impl Formula {
    pub fn of(rule: Rule) -> Self {
        // A live cell counts itself in the total.
        let live_cases = |neighbour_counts: u32| neighbour_counts << (1 + LIVE_CASES_START);
        let on = rule.birth_mask() | live_cases(rule.survival_mask());
        let possible = ANY_COUNT | live_cases(ANY_COUNT);
        shortest(Wanted { on, off: possible & !on }, &[0, 1, 2, 3, 4])
    }

    /// Leaves out a gate whose result is plain without it.
    fn gate(symbol: char, left: Self, right: Self) -> Self {
        match (symbol, left, right) {
            ('&', other, Self::Constant(true)) | ('|' | '^', other, Self::Constant(false)) => other,
            ('&', _, Self::Constant(false)) => Self::Constant(false),
            ('|', _, Self::Constant(true)) => Self::Constant(true),
            ('^', Self::Input(input, value), Self::Constant(true)) => Self::Input(input, !value),
            (symbol, left, right) => Self::Gate(symbol, Box::new([left, right])),
        }
    }

    /// In half gates. Inverting an input is often free.
    fn cost(&self) -> u32 {
        match self {
            Self::Constant(_) | Self::Input(_, true) => 0,
            Self::Input(_, false) => 1,
            Self::Gate(_, sides) => 2 + sides[0].cost() + sides[1].cost(),
        }
    }

    fn cases(&self) -> u32 {
        match self {
            Self::Constant(value) => u32::MAX * u32::from(*value),
            Self::Input(input, true) => WHERE_SET[*input],
            Self::Input(input, false) => !WHERE_SET[*input],
            Self::Gate('&', sides) => sides[0].cases() & sides[1].cases(),
            Self::Gate('|', sides) => sides[0].cases() | sides[1].cases(),
            Self::Gate(_, sides) => sides[0].cases() ^ sides[1].cases(),
        }
    }
}

/// Splits on each input in turn, in every way that fits, and keeps the cheapest.
fn shortest(wanted: Wanted, inputs: &[usize]) -> Formula {
    if wanted.on == 0 || wanted.off == 0 {
        return Formula::Constant(wanted.on != 0);
    }
    let mut formulas = Vec::new();
    for &input in inputs {
        let others: Vec<usize> = inputs.iter().copied().filter(|&other| other != input).collect();
        let solve = |wanted: Wanted| shortest(wanted, &others);
        let [if_clear, if_set] = [false, true].map(|value| wanted.given(input, value));
        // The input may not matter at all, or it may only invert the result.
        formulas.extend(if_clear.merged(if_set).map(solve));
        let when_flipped = if_clear.merged(if_set.against(u32::MAX));
        formulas.extend(when_flipped.map(|rest| Formula::gate('^', Formula::Input(input, true), solve(rest))));

        // Otherwise one half is solved alone, and then corrected for the other.
        for (value, half, rest) in [(true, if_set, if_clear), (false, if_clear, if_set)] {
            let base = solve(rest);
            if rest.off == 0 {
                formulas.push(Formula::gate('|', Formula::Input(input, !value), solve(half)));
            }
            let correction = Formula::gate('&', Formula::Input(input, value), solve(half.against(base.cases())));
            formulas.push(Formula::gate('^', correction, base));
        }
    }
    formulas.into_iter().min_by_key(Formula::cost).unwrap_or(Formula::Constant(false))
}

/// As WGSL.
impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(true) => write!(f, "ALL"),
            Self::Constant(false) => write!(f, "vec4(0u)"),
            Self::Input(input, true) => write!(f, "{}", INPUTS[*input]),
            Self::Input(input, false) => write!(f, "~{}", INPUTS[*input]),
            Self::Gate(symbol, sides) => write!(f, "({} {symbol} {})", sides[0], sides[1]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::mix;

    #[test]
    fn formulas_give_each_rules_fates_in_few_gates() {
        let digits = |mask: u32| (0..9).filter(|n| mask >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
        let extremes = [(0, 0), (0x1FE, 0x1FF), (0, 0x1FF), (0x1FE, 0)];
        let random = (1..300).map(mix).map(|bits| (bits & 0x1FE, bits >> 9 & 0x1FF));
        for (birth, survival) in extremes.into_iter().chain(random) {
            let rule = format!("B{}/S{}", digits(birth), digits(survival));
            let formula = Formula::of(rule.parse().unwrap());
            for neighbours in 0..9 {
                assert_eq!(formula.cases() >> neighbours & 1, birth >> neighbours & 1, "{rule}");
                assert_eq!(formula.cases() >> (16 + neighbours + 1) & 1, survival >> neighbours & 1, "{rule}");
            }
            assert!(formula.cost() <= 32, "{rule}: {formula}");
        }
    }
}
