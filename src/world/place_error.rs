//! Why cells cannot go on a board, or under a rule.

use super::{OutOfMemory, Size};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlaceError {
    #[error("the pattern is {pattern}, too large for a board of {board}; choose a larger size")]
    DoesNotFit { pattern: Size, board: Size },
    #[error("the pattern has cells in states that the rule {0} does not have; choose a rule with more states")]
    LacksStates(String),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}
