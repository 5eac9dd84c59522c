//! Numbers as people read them.

use std::fmt::Display;

/// Longer numbers are written with a power of ten where there is little room.
const MOST_BRIEF_DIGITS: usize = 20;

/// Writes a count for people to read: `12,480`.
pub fn grouped(count: impl Display) -> String {
    let digits = count.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// As [`grouped`], but a vast count has only its first four figures: `1.574×10²¹`.
pub fn brief(count: impl Display) -> String {
    let digits = count.to_string();
    if digits.len() <= MOST_BRIEF_DIGITS {
        return grouped(digits);
    }
    with_power_of_ten(&digits)
}

/// There must be at least four digits.
fn with_power_of_ten(digits: &str) -> String {
    format!("{}.{}×10{}", &digits[..1], &digits[1..4], raised(digits.len() - 1))
}

/// Writes a measure whose last digits say nothing: `1,280` or `1.152×10¹⁸`.
pub fn roughly(value: f64) -> String {
    let digits = format!("{value:.0}");
    if value.is_finite() && value >= 1e9 { with_power_of_ten(&digits) } else { grouped(digits) }
}

/// Writes an exponent: `²¹`.
pub fn raised(exponent: impl Display) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    exponent.to_string().chars().filter_map(|digit| Some(DIGITS[digit.to_digit(10)? as usize])).collect()
}

/// Writes a count with its noun: `1 cell`, `1,200 cells`.
pub fn counted(count: impl Display, noun: &str) -> String {
    match brief(count).as_str() {
        "1" => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// Writes a rate to three figures with a metric prefix: `41.7 G`.
pub fn metric(value: f64) -> String {
    if value >= 1e21 {
        return roughly(value);
    }
    let (scale, prefix) = [(1e18, " E"), (1e15, " P"), (1e12, " T"), (1e9, " G"), (1e6, " M"), (1e3, " k")]
        .into_iter()
        .find(|(scale, _)| value >= scale * 0.9995)
        .unwrap_or((1.0, ""));
    let scaled = value / scale;
    let decimals = usize::from(scaled < 99.95) + usize::from(scaled < 9.995);
    format!("{scaled:.decimals$}{prefix}")
}

/// Writes a size in bytes: `2.41 GB`.
pub fn byte_count(bytes: u64) -> String {
    if bytes < 1000 { counted(bytes, "byte") } else { metric(bytes as f64) + "B" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!(grouped(999u32), "999");
        assert_eq!(grouped(1_234_567u32), "1,234,567");
        assert_eq!(counted(1u32, "cell"), "1 cell");
        assert_eq!(counted(1200u32, "cell"), "1,200 cells");
        assert_eq!(brief(1_574_122_161_887_697_318_401_u128), "1.574×10²¹");
        assert_eq!(brief(999_999_999_999_999_u64), "999,999,999,999,999");
        assert_eq!(byte_count(u64::MAX), "18.4 EB");
        assert_eq!(metric(41.66e9), "41.7 G");
        assert_eq!(metric(999.9e9), "1.00 T");
        assert_eq!(metric(120.0), "120");
        assert_eq!([byte_count(999), byte_count(2_410_000_000)], ["999 bytes", "2.41 GB"]);
    }
}
