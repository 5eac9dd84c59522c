//! A quick check that a device's driver computes the right cells.

use super::{Device, EngineError, Result};
use crate::world::{Board, Laws, Size, Soup, reference};

/// Three of the widest columns, so that one has no edge, by several of the strips that sleep.
const LEAST_SIZE: Size = Size { width: 496, height: 66 };

/// Steps a small soup through each kind of pass. Its width has the remainder of `width`, which decides the
/// shaders, so that those tested are those that will be used.
pub fn self_test(device: &dyn Device, width: u32, laws: Laws) -> Result<()> {
    let (soup, size) = (Soup::half(1), Size::new(LEAST_SIZE.width + width % 8, LEAST_SIZE.height));
    let mut engine = device.empty_engine(size, laws)?;
    let pass = engine.generations_per_pass();
    let mut boards: Vec<Board> = vec![soup.board(size)?];
    for generation in 0..2 * pass as usize {
        boards.push(reference::step(&boards[generation], laws)?);
    }
    // Of two passes, the second steps what the first woke. Each try starts anew, since a rule may kill the soup.
    for generations in [2 * pass, pass, 1] {
        engine.fill(soup)?;
        let digests = engine.digests(generations, 1)?;
        let expected = &boards[generations as usize];
        if engine.board()? != *expected || digests[0].population != expected.population() {
            return Err(EngineError::WrongCells(device.identity().adapter));
        }
        engine.stay_awake();
    }
    Ok(())
}
