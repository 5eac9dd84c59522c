//! The notations of Larger than Life.

use super::cursor::{Cursor, Result};
use crate::rule::{Law, LongRange, Outline, Rule};

/// MCell's `R5,C0,M1,S34..58,B34..45,NM`, or the shorter `R5,C2,S33-57,B34-45` of later programs.
pub fn by_letters(mut cursor: Cursor<'_>) -> Result<Rule> {
    cursor.skip("R".len());
    let range = cursor.number("the range", 1..=LongRange::MOST_RANGE)?;
    cursor.require(",C", "the number of states")?;
    let states = cursor.number("the number of states", 0..=Rule::MOST_STATES.into())?.max(2) as u16;
    let counts_middle = cursor.take(",M") && cursor.number("the number after M", 0..=1)? == 1;
    // The outline comes last, but decides how high the counts may go.
    let has_outline = |outline: &Outline| { cursor }.take_ending(&format!(",N{}", outline.letter()));
    let outline = Outline::ALL.into_iter().find(has_outline).unwrap_or(Outline::Square);
    let mut far = LongRange { range, outline, counts_middle, survival: [0; 2], birth: [0; 2] };
    let most = far.cells() - u32::from(!counts_middle);
    cursor.require(",S", "the counts for survival")?;
    far.survival = span(&mut cursor, most)?;
    cursor.require(",B", "the counts for birth")?;
    far.birth = span(&mut cursor, most)?;
    if !cursor.is_empty() {
        cursor.require(",N", "the neighbourhood's letter")?;
        if !Outline::ALL.iter().any(|outline| cursor.take(&outline.letter().to_string())) {
            return Err(cursor.slip("the neighbourhood is M for a square, N for a diamond or C for a circle"));
        }
    }
    cursor.require_end()?;
    Ok(Rule { law: Law::Far(far), states })
}

fn span(cursor: &mut Cursor<'_>, most: u32) -> Result<[u32; 2]> {
    let least = cursor.number("a count in this neighbourhood", 0..=most)?;
    let has_end = cursor.take("..") || cursor.take("-");
    let greatest = if has_end { cursor.number("the end of this span", least..=most)? } else { least };
    let mut ahead = *cursor;
    if ahead.take(",") && ahead.is_at_digit() {
        return Err(ahead.slip("Larger than Life has one span of counts for survival, and one for birth"));
    }
    Ok([least, greatest])
}

/// Kellie Evans's `5,34,45,34,58`: the range, and the spans for birth and for survival.
pub fn by_five_numbers(mut cursor: Cursor<'_>) -> Result<Rule> {
    let range = cursor.number("the range", 1..=LongRange::MOST_RANGE)?;
    let mut far = LongRange { range, outline: Outline::Square, counts_middle: true, survival: [0; 2], birth: [0; 2] };
    let most = far.cells();
    for (span, what) in [(&mut far.birth, "birth"), (&mut far.survival, "survival")] {
        for (index, end) in ["least", "most"].into_iter().enumerate() {
            let what = format!("the {end} for {what}");
            cursor.require(",", &what)?;
            span[index] = cursor.number(&what, span[0]..=most)?;
        }
    }
    cursor.require_end()?;
    Ok(Rule { law: Law::Far(far), states: 2 })
}
