//! What it takes to put a shader that writes cells together from the files in `shaders/`.

use std::fmt::Display;

use crate::{
    gpu::{Packing, Reading, cells_source},
    rule::Rule,
};

pub const PLAIN_ORDER: &str = include_str!("../../../shaders/step/plain.wgsl");
const STATES: &str = include_str!("../../../shaders/step/states.wgsl");

pub fn numbers(constants: &[(&str, u32)]) -> String {
    constants.iter().map(|(name, value)| constant(name, format!("{value}u"))).collect()
}

pub fn switches(constants: &[(&str, bool)]) -> String {
    constants.iter().map(|(name, value)| constant(name, value)).collect()
}

fn constant(name: &str, value: impl Display) -> String {
    format!("const {name} = {value};\n")
}

/// What every shader that writes cells starts with.
pub fn for_writing(packing: Packing, reading: Reading) -> String {
    cells_source(packing, reading) + include_str!("../../../shaders/step/target.wgsl") + "\n"
}

/// A shader that steps, made of `files`. They may repeat lines by `counts`, and by TEXELS and SHEETS.
pub fn for_stepping(packing: Packing, reading: Reading, rule: Rule, files: &[&str], counts: &[(&str, u32)]) -> String {
    let sheets = rule.sheets() as u32;
    let counts = [counts, &[("TEXELS", packing.texels()), ("SHEETS", sheets), ("AGE_BITS", sheets - 1)]].concat();
    [
        numbers(&[("SHEETS", sheets), ("LAST_AGE", u32::from(rule.states()) - 2)]),
        for_writing(packing, reading),
        with_repeats(&[&[STATES], files].concat().join("\n"), &counts),
    ]
    .concat()
}

/// Carries out each `#repeat NAME COUNT`. One with an unknown count stays, for the compiler to refuse.
fn with_repeats(source: &str, counts: &[(&str, u32)]) -> String {
    let mut lines = source.split_inclusive('\n');
    std::iter::from_fn(|| next_expanded(&mut lines, counts)).collect()
}

fn next_expanded<'a>(lines: &mut impl Iterator<Item = &'a str>, counts: &[(&str, u32)]) -> Option<String> {
    let directive = |line: &'a str| {
        let (name, count) = line.trim().strip_prefix("#repeat ")?.split_once(' ')?;
        Some((name, counts.iter().find(|(known, _)| *known == count)?.1))
    };
    let line = lines.next()?;
    let Some((name, count)) = directive(line) else { return Some(line.to_owned()) };
    let repeated = next_expanded(lines, counts)?;
    Some((0..count).map(|index| with_word_replaced(&repeated, name, &format!("{index}u"))).collect())
}

fn with_word_replaced(text: &str, word: &str, replacement: &str) -> String {
    let ends_a_word = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let replaced = |piece: &str| match piece.trim_end_matches(ends_a_word) {
        found if found == word => piece.replacen(word, replacement, 1),
        _ => piece.to_owned(),
    };
    text.split_inclusive(ends_a_word).map(replaced).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeat_replaces_whole_words_in_the_next_line_only() {
        let source = "a TEXEL\n  #repeat TEXEL TEXELS\n  x[TEXEL] = TEXELS - TEXEL;\nb TEXEL\n#repeat A B\n";
        let expected = "a TEXEL\n  x[0u] = TEXELS - 0u;\n  x[1u] = TEXELS - 1u;\nb TEXEL\n#repeat A B\n";
        assert_eq!(with_repeats(source, &[("TEXELS", 2)]), expected);
    }

    #[test]
    fn repeats_multiply_and_may_leave_a_line_out() {
        let source = "#repeat A TWO\n#repeat B TWO\nA B;\n#repeat A NONE\ngone\nend";
        assert_eq!(with_repeats(source, &[("TWO", 2), ("NONE", 0)]), "0u 0u;\n0u 1u;\n1u 0u;\n1u 1u;\nend");
    }
}
