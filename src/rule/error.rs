//! Why a rule is refused.

/// Each variant holds the rule as it was spelled, cut short if it is long.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("the rule {0:?} has B0, birth with no neighbours, which Petri does not run; {HINT}")]
    BirthFromNothing(String),
    #[error("the rule {0:?} is non-totalistic: its letters say where the neighbours stand; {HINT}")]
    NonTotalistic(String),
    #[error("the rule {0:?} is a Generations rule, with more than two states; {HINT}")]
    Generations(String),
    #[error("the rule {0:?} uses the von Neumann neighbourhood of four cells; {HINT}")]
    VonNeumann(String),
    #[error("the rule {0:?} uses the hexagonal neighbourhood of six cells; {HINT}")]
    Hexagonal(String),
    #[error("the rule {0:?} is a MAP rule, a table of every neighbourhood; {HINT}")]
    Map(String),
    #[error("the rule {0:?} is a Larger than Life rule, which looks beyond the nearest cells; {HINT}")]
    LargerThanLife(String),
    #[error("the rule {0:?} counts 9 neighbours, but a cell has eight; use the digits 0 to 8")]
    NineNeighbours(String),
    #[error("the rule {0:?} also names a grid; leave out the colon and the rest, and set the size and edges instead")]
    NamesAGrid(String),
    #[error("unknown rule {0:?}; {HINT}")]
    Unknown(String),
}

const HINT: &str = "use a rule with two states and plain counts of eight neighbours, such as B3/S23";
