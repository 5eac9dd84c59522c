//! Tests of the notations, and random rules of every family for other tests. The canonical spellings are bgolly's.

use proptest::prelude::*;

use super::{table::FULL, *};
use crate::world::mix;

/// Its methods give spellings, which are not always canonical.
pub struct Dice(pub u32);

impl Dice {
    pub fn roll(&mut self, sides: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        mix(self.0) % sides
    }

    fn list(&mut self, neighbourhood: Neighbourhood, least: u32, has_letters: bool) -> String {
        let mut list = String::new();
        for count in least..=neighbourhood.size() {
            if self.roll(5) < 2 {
                list += &count.to_string();
                let arrangements = letters::arrangements(neighbourhood, count).filter(|_| has_letters);
                list.extend(arrangements.map(|(letter, _)| letter).filter(|_| self.roll(2) == 0));
            }
        }
        list
    }

    fn lists(&mut self, neighbourhood: Neighbourhood, has_letters: bool, birth: &str, states: u32) -> String {
        let ending = ["", "H", "V"][neighbourhood as usize];
        let births = self.list(neighbourhood, 1, has_letters);
        format!("B{birth}{births}/S{}/{states}{ending}", self.list(neighbourhood, 0, has_letters))
    }

    /// Its first digit has the bit for B0.
    fn map(&mut self, digits: usize, first: char, states: u32) -> String {
        let alphabet: Vec<char> = base64::alphabet::STANDARD.as_str().chars().collect();
        let rest: String = (1..digits).map(|_| alphabet[self.roll(64) as usize]).collect();
        format!("MAP{first}{rest}/{states}")
    }

    /// With spans near those of Bosco's rule, so that a soup lasts.
    fn larger(&mut self, range: u32, outline: Outline, states: u32, least_birth: Option<u32>) -> String {
        let cells = LongRange { range, outline, counts_middle: true, survival: [0; 2], birth: [0; 2] }.cells();
        let mut share = |percent: u32| (cells * (percent + self.roll(10)) / 100).max(1);
        let survival = format!("{}..{}", share(15), share(45));
        let birth = format!("{}..{}", least_birth.unwrap_or(share(15)), share(40));
        format!("R{range},C{states},M{},S{survival},B{birth},N{}", self.roll(2), outline.letter())
    }
}

/// One of each kind that an engine may treat in its own way. Larger than Life has ranges of up to 5.
pub fn rules_of_every_family(seed: u32) -> Vec<Rule> {
    use Neighbourhood::{Hexagonal, Moore, VonNeumann};
    let mut dice = Dice(mix(seed));
    let some_states = 5 + dice.roll(12);
    let range = 2 + dice.roll(4);
    let spellings = [
        dice.lists(Moore, false, "", 2),
        dice.lists(Moore, true, "", 2),
        dice.lists(Hexagonal, seed % 2 == 1, "", 2),
        dice.lists(VonNeumann, false, "", 2),
        dice.map([86, 22, 6][seed as usize % 3], 'F', 2),
        format!("W{}", 2 * dice.roll(128)),
        format!("B0{}/S{}", dice.list(Moore, 1, false), dice.list(Hexagonal, 0, false)),
        format!("B0{}/S{}8", dice.list(Moore, 1, true), dice.list(Hexagonal, 0, false)),
        dice.map(86, 'l', 2),
        dice.lists(Moore, false, "2", 3),
        dice.lists(Moore, false, "2", 4),
        dice.lists(Moore, true, "", some_states),
        dice.lists(Hexagonal, false, "2", 256),
        dice.lists(Moore, false, "0", 4),
        dice.larger(1, Outline::ALL[seed as usize % 3], 3, None),
        dice.larger(range, Outline::Square, 0, None),
        dice.larger(range, Outline::Diamond, 0, None),
        dice.larger(range, Outline::Circle, 0, None),
        dice.larger(2, Outline::ALL[seed as usize % 3], some_states, None),
        dice.larger(2, Outline::Square, 0, Some(0)),
    ];
    spellings.iter().map(|text| rule(text)).collect()
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

const LIFE_AS_MAP: &str = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

#[test]
fn every_usual_spelling_is_read_and_written_as_golly_does() {
    let life = ["B3/S23", "b3s23", "s23/b3", "S32B3", "23/3", " B3 / S23 ", "B3/23", "23/3/2", "LIFE", "LifeHistory"];
    let bosco = ["5,34,45,34,58", "r5,c1,m1,s34..58,b34..45,nm", "R5,C2,M1,S34..58,B34..45", "Bosco’s Rule", "bugs"];
    for (written, spellings) in [
        ("B3/S23", &life[..]),
        ("B2/S", &["/2", "B2"]),
        ("B/S0", &["0/"]),
        ("B3678/S34678", &["day and night", "DayNight", "B3678/S34678Super"]),
        ("B3/S2a34", &["b3/2a34"]),
        ("B23/S", &["B2-3/S", "B2aceikn3/S"]),
        ("B3/S", &["B2-aceikn3/S"]),
        ("B2-a/S12", &["B2cekin/S12", "b2-a_s12", "JustFriends"]),
        ("B2ac/S", &["B2c2A/S"]),
        ("B4aceikny/S", &["B4-qjrtwz/S"]),
        ("B4-jrtwz/S3aceik", &["B4aceiknyq/S3-jnqry"]),
        ("B0/S", &["/0"]),
        ("B3/S23H", &["b3s23h"]),
        ("B2/S013V", &["013/2v"]),
        ("/2/3", &["B2/S/3", "B2/S/C3", "g3b2s", "b2s/c3", "Brians-Brain"]),
        ("34/2/256H", &["B2/S34H/256", "34/2/256h"]),
        ("2a/3-k/5", &["B3-k/S2a/G5"]),
        ("W110", &["w110", "rule 110"]),
        (LIFE_AS_MAP, &[&format!("{LIFE_AS_MAP}==History")]),
        ("MAPAAD//w/5", &["mapAAD//w==/5"]),
        ("R5,C0,M1,S34..58,B34..45,NM", &bosco),
        ("R2,C7,M0,S3..3,B2..12,NN", &["R2,C7,S3,B2-12,NN"]),
    ] {
        for text in spellings.iter().chain([&written]) {
            assert_eq!(rule(text).to_string(), written, "{text}");
        }
    }
    assert_eq!(rule(LIFE_AS_MAP).transition(), Rule::LIFE.transition());
    assert_eq!(rule("1,3,3,3,4").transition(), Rule::LIFE.transition());
    assert_eq!(rule("B0123478/S01234678").transition(), Rule::LIFE.transition());
    assert_eq!(Rule::with_markers("tlifeSuper"), Ok((rule("tlife"), Some(Markers::Super))));
    assert_eq!(Rule::with_markers("MAPASuper").map(|(rule, markers)| (rule.to_string().len(), markers)), Ok((9, None)));
}

#[test]
fn b0_becomes_the_two_rules_of_gollys_help() {
    for (text, even, odd) in
        [("B03/S23", "B1245678/S0145678", "B56/S58"), ("B0124-k/S1c25", "B34k5678/S01-c34678", "B367c/S4-k678")]
    {
        let table =
            |text: &str| if let Transition::Near([table, _]) = rule(text).transition() { table } else { panic!() };
        assert_eq!(rule(text).transition(), Transition::Near([table(even), table(odd)]));
    }
}

#[test]
fn the_letters_name_every_arrangement_once() {
    for (neighbourhood, classes) in [(Neighbourhood::Moore, 51), (Neighbourhood::Hexagonal, 13)] {
        let class =
            |square: u16| ((square & neighbourhood.cells()).count_ones(), letters::letter_of(neighbourhood, square));
        assert_eq!((0..=FULL).map(class).collect::<std::collections::HashSet<_>>().len(), classes);
    }
}

#[test]
fn a_slip_is_shown_at_its_character() {
    // The rule's text is split where it goes wrong.
    for (before, after, cause) in [
        ("B3", "9/S23", "9 neighbours"),
        (" B3 / S2", "x3", "aceikn"),
        ("B1", "a/S", "are ce"),
        ("B0", "c/S", "no letter"),
        ("B2a", "-c/S", "a count"),
        ("B2-a", "2c/S", "twice"),
        ("B3S23C", "3", "twice"),
        ("B", "7/S2H", "has 6"),
        ("B3", "V/S23", "very end"),
        ("B3/", "B3", "one list"),
        ("B3/S2", "é", "letters"),
        ("B3", ",S23", "a count"),
        ("23/3/", "257", "2 to 256"),
        ("B3/S23/", "", "states"),
        ("W", "31", "even"),
        ("MAPAAD", "!/w", "digits"),
        ("MAPAAD//wAAA", "", "86 digits"),
        ("R", "501,C0,M1,S3..4,B3..3,NM", "1 to 500"),
        ("R2,C0,M0,S2..", "13,B1..3,NN", "2 to 12"),
        ("R2,C0,M0,S2..3,B1..3,N", "X", "circle"),
        ("R2,C2,S2-3,", "5,B3", "one span"),
        ("R2,C0,M0,S2..3", "", "birth"),
        ("5,34,", "33,34,58", "34 to 121"),
    ] {
        let error = format!("{before}{after}").parse::<Rule>().unwrap_err();
        let RuleError::Mistake { position, character, .. } = error else { panic!("{error}") };
        assert_eq!((position, character), (before.len(), after.chars().next()), "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn other_things_are_refused_by_name() {
    for (cause, spellings) in [
        ("names a grid", &["B3/S23:T9,9", "Life:P9"][..]),
        ("rule tables", &["", "3", "Banks-I", "Sand", "WireWorld", "Maple", "History"]),
        ("did you mean Brian's Brain?", &["brains brain"]),
    ] {
        for text in spellings {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(cause) && message.contains(text), "{message}");
        }
    }
    for long in ["\u{1b}é".repeat(500), format!("B3/S{}4", "23".repeat(5000))] {
        let message = long.parse::<Rule>().unwrap_err().to_string();
        assert!(message.len() < 400 && !message.contains('\u{1b}'), "{message}");
    }
}

#[test]
fn each_rule_has_the_symmetries_of_its_table() {
    for (text, count) in
        [("Life", 8), ("tlife", 8), ("Bosco", 8), ("B2/S3V", 8), ("Hex Life", 12), ("W90", 2), ("W30", 1)]
    {
        assert_eq!(rule(text).symmetries().len(), count, "{text}");
    }
}

#[test]
fn printing_a_rule_and_reading_it_gives_the_same_rule() {
    for rule in (0..100).flat_map(rules_of_every_family) {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: prop::test_runner::RngSeed::Fixed(14), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_is_refused_or_read_as_a_rule_that_reads_back(
        text in "(MAP|R[0-9],C|W|B|[0-9],|)([0-9/,.=:_ BSCGHVMNacekiomp+é-]{0,12}|\\.\\.|,[MSBN][0-9]|History|\\PC){0,4}"
    ) {
        match text.parse::<Rule>() {
            Ok(rule) => prop_assert_eq!(rule.to_string().parse(), Ok(rule)),
            Err(RuleError::Mistake { position, character, .. }) => prop_assert_eq!(text.chars().nth(position), character),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}
