//! A quick check that a processor's driver computes the right cells.

use super::{EngineError, Processor, Result};
use crate::life::{Laws, Size, Soup, reference};

/// Steps a small soup through a full pass and a short one. Its width has the remainder of `width`, which decides
/// the shader, so that the one tested is the one that will be used.
pub fn self_test(processor: &dyn Processor, width: u32, laws: Laws) -> Result<()> {
    let mut expected = Soup::half(1).board(Size::new(116 + width % 4, 40))?;
    let mut engine = processor.engine(&expected, laws)?;
    let generations = engine.generations_per_pass() + 1;
    let digests = engine.digests(generations, 1)?;
    for _ in 0..generations {
        expected = reference::step(&expected, laws)?;
    }
    let right = engine.board()? == expected && digests[0].population == expected.population();
    if right { Ok(()) } else { Err(EngineError::WrongCells(processor.identity().adapter)) }
}
