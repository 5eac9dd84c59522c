//! Generations and populations, which on the plane have no upper bound.

use std::{
    cmp::Ordering,
    fmt,
    iter::Sum,
    ops::{Add, AddAssign, Div, Mul, Rem},
    str::FromStr,
};

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::value::RawValue;

/// A whole number from 0 up. One that fits a word takes no allocation.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CountError {
    #[error("write a whole number from 0 up, such as 1000, 1e9 or 2^40")]
    Malformed,
    #[error("that number is too large; the most is 2^{}", Count::MOST_DOUBLINGS)]
    TooLarge,
}

impl Count {
    pub const ZERO: Self = Self(BigUint::ZERO);
    /// No run is longer than two to this power. Each doubling takes a level of the tree, and so a frame of the stack.
    pub const MOST_DOUBLINGS: u32 = 2000;

    pub fn power_of_two(exponent: u32) -> Self {
        Self(BigUint::from(1_u8) << exponent)
    }

    pub fn most() -> Self {
        Self::power_of_two(Self::MOST_DOUBLINGS)
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    pub fn saturating_u64(&self) -> u64 {
        self.to_u64().unwrap_or(u64::MAX)
    }

    /// The nearest that is finite.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::MAX).min(f64::MAX)
    }

    /// The exponent of the largest power of two that is no larger. For 0 it is 0.
    pub fn log2(&self) -> u32 {
        self.0.bits().saturating_sub(1) as u32
    }

    /// The exponent of the largest power of two that divides it. For 0 it is 0.
    pub fn trailing_zeros(&self) -> u32 {
        self.0.trailing_zeros().unwrap_or(0) as u32
    }

    pub fn is_odd(&self) -> bool {
        self.0.bit(0)
    }

    pub fn saturating_sub(&self, other: &Self) -> Self {
        if self > other { Self(&self.0 - &other.0) } else { Self::ZERO }
    }

    /// From 0 to 1, to about nine figures.
    pub fn share_of(&self, whole: &Self) -> f64 {
        const PARTS: u64 = 1 << 32;
        if self >= whole { 1.0 } else { Self(&self.0 * PARTS / &whole.0).to_f64() / PARTS as f64 }
    }

    /// The nearest to a share of it, from 0 to 1.
    pub fn scaled(&self, share: f64) -> Self {
        const PARTS: u64 = 1 << 52;
        Self((&self.0 * (share * PARTS as f64) as u64 + PARTS / 2) / PARTS)
    }

    pub fn signed(&self) -> BigInt {
        self.0.clone().into()
    }

    /// Plain digits only, and no more of them than any population has.
    pub fn from_digits(digits: &str) -> Result<Self, CountError> {
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(CountError::Malformed);
        }
        if digits.trim_start_matches('0').len() > Self::MOST_DOUBLINGS as usize {
            return Err(CountError::TooLarge);
        }
        digits.parse().map(Self).map_err(|_| CountError::Malformed)
    }

    fn power(base: &Self, exponent: &str) -> Result<Self, CountError> {
        let exponent = Self::from_digits(exponent.strip_prefix('+').unwrap_or(exponent))?.saturating_u64();
        if u64::from(base.log2().max(1)).saturating_mul(exponent) > Self::MOST_DOUBLINGS.into() {
            return Err(CountError::TooLarge);
        }
        Ok(Self(base.0.pow(exponent as u32)))
    }

    /// Such as `2.5e9`, which must come out whole.
    fn scientific(mantissa: &str, exponent: &str) -> Result<Self, CountError> {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let scaled = Self::from_digits(&format!("{whole}{fraction}"))?.0 * Self::power(&10.into(), exponent)?.0;
        let divisor = Self::power(&10.into(), &fraction.len().to_string())?.0;
        if (&scaled % &divisor).is_zero() { Ok(Self(scaled / divisor)) } else { Err(CountError::Malformed) }
    }
}

/// As people type a number of generations: `1,000`, `1e9`, `2^40` or `30*10^30`.
impl FromStr for Count {
    type Err = CountError;

    fn from_str(text: &str) -> Result<Self, CountError> {
        let factor = |text: &str| match (text.split_once('^'), text.split_once(['e', 'E'])) {
            (Some((base, exponent)), _) => Self::power(&Self::from_digits(base)?, exponent),
            (None, Some((mantissa, exponent))) => Self::scientific(mantissa, exponent),
            (None, None) => Self::from_digits(text),
        };
        // In `2,5e9` the comma is more likely a decimal one than a way to write 25.
        if text.contains(',') && text.contains(['e', 'E']) {
            return Err(CountError::Malformed);
        }
        let text = text.replace([',', '_', ' '], "");
        text.split(['*', '×', '·']).try_fold(Self::from(1), |product, text| {
            Some(Self(product.0 * factor(text)?.0))
                .filter(|product| *product <= Self::most())
                .ok_or(CountError::TooLarge)
        })
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl PartialOrd<u64> for Count {
    fn partial_cmp(&self, other: &u64) -> Option<Ordering> {
        Some(self.to_u64().map_or(Ordering::Greater, |own| own.cmp(other)))
    }
}

impl Add for &Count {
    type Output = Count;

    fn add(self, other: Self) -> Count {
        Count(&self.0 + &other.0)
    }
}

impl Add<u64> for &Count {
    type Output = Count;

    fn add(self, other: u64) -> Count {
        Count(&self.0 + other)
    }
}

impl AddAssign<&Count> for Count {
    fn add_assign(&mut self, other: &Count) {
        self.0 += &other.0;
    }
}

impl Mul<u64> for &Count {
    type Output = Count;

    fn mul(self, factor: u64) -> Count {
        Count(&self.0 * factor)
    }
}

impl Div<u64> for &Count {
    type Output = Count;

    fn div(self, divisor: u64) -> Count {
        Count(&self.0 / divisor)
    }
}

impl Rem<u64> for &Count {
    type Output = u64;

    fn rem(self, divisor: u64) -> u64 {
        Count(&self.0 % divisor).saturating_u64()
    }
}

impl Sum for Count {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        Self(counts.map(|count| count.0).sum())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Writes a whole number of any length as a plain JSON integer.
pub fn as_json_integer<S: Serializer>(number: &impl fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    RawValue::from_string(number.to_string()).map_err(ser::Error::custom)?.serialize(serializer)
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        as_json_integer(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_digits(Box::<RawValue>::deserialize(deserializer)?.get()).map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_type_them() {
        let thirty_nonillion = format!("3{}", "0".repeat(31));
        for (text, digits) in [
            ("1,000", "1000"),
            ("1_000", "1000"),
            ("2^40", "1099511627776"),
            ("1e9", "1000000000"),
            ("2.5E+3", "2500"),
            ("0", "0"),
            ("30e30", &thirty_nonillion),
            ("30*10^30", &thirty_nonillion),
        ] {
            assert_eq!(text.parse::<Count>().unwrap().to_string(), digits);
        }
        for text in ["", "-1", "1.5", "1.25e1", "2,5e9", "2^", "^2", "1e-3", "2^3^4", "ten", "2**4"] {
            assert_eq!(text.parse::<Count>(), Err(CountError::Malformed), "{text}");
        }
        for text in ["2^2001", "1e603", "9^99999999999999999999999", "2^2000*2", &"9".repeat(1 << 20)] {
            assert_eq!(text.parse::<Count>(), Err(CountError::TooLarge));
        }
        assert_eq!("2^2000".parse(), Ok(Count::most()));
    }

    #[test]
    fn json_has_plain_integers_of_any_length() {
        let counts = [Count::ZERO, Count::power_of_two(100)];
        let json = serde_json::to_string(&counts).unwrap();
        assert_eq!(json, "[0,1267650600228229401496703205376]");
        assert_eq!(serde_json::from_str::<[Count; 2]>(&json).unwrap(), counts);
    }

    #[test]
    fn shares_hold_beyond_the_range_of_a_float() {
        assert_eq!(Count::power_of_two(1998).share_of(&Count::most()), 0.25);
        assert_eq!(Count::most().scaled(0.25), Count::power_of_two(1998));
        assert_eq!(Count::from(7).scaled(3.0 / 7.0), 3);
    }
}
