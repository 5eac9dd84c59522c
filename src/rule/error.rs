//! Why a rule is refused.

/// Each variant holds the rule as it was spelled, cut short if it is long.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    /// It is in one of the notations, but for one thing.
    #[error("the rule {text:?} {}: {cause}", place(*.position, *.character))]
    Mistake {
        text: String,
        /// Among all the characters that were given, from 0. It is their count if the rule ends too soon.
        position: usize,
        character: Option<char>,
        cause: String,
    },
    #[error("the rule {0:?} also names a grid; leave out the colon and the rest, and set the size and edges instead")]
    NamesAGrid(String),
    #[error("unknown rule {text:?}; {}", advice(*.likely))]
    Unknown {
        text: String,
        /// A name that is spelled much like it.
        likely: Option<&'static str>,
    },
}

fn place(position: usize, character: Option<char>) -> String {
    match character {
        Some(character) => format!("is wrong at character {}, {character:?}", position + 1),
        None => "ends too soon".to_owned(),
    }
}

fn advice(likely: Option<&str>) -> String {
    match likely {
        Some(name) => format!("did you mean {name}?"),
        None => "Petri runs no rule tables, only rules such as B3/S23, 345/2/4 or Brian's Brain".to_owned(),
    }
}
