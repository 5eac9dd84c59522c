//! Numbers as people read them.

/// Writes a count for people to read: `12,480`.
pub fn grouped(count: impl Into<u64>) -> String {
    let digits = count.into().to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Writes a count with its noun: `1 cell`, `1,200 cells`.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{} {noun}s", grouped(count)),
    }
}

/// Writes a rate to three figures with a metric prefix: `41.7 G`.
pub fn metric(value: f64) -> String {
    let (scale, prefix) = [(1e15, " P"), (1e12, " T"), (1e9, " G"), (1e6, " M"), (1e3, " k")]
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
        assert_eq!(metric(41.66e9), "41.7 G");
        assert_eq!(metric(999.9e9), "1.00 T");
        assert_eq!(metric(120.0), "120");
        assert_eq!([byte_count(999), byte_count(2_410_000_000)], ["999 bytes", "2.41 GB"]);
    }
}
