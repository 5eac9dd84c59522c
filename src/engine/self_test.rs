//! A quick check that a device's driver computes the right cells.

use super::{Device, Result};
use crate::{
    gpu::GpuError,
    rule::{Phase, Rule},
    world::{Board, Bounds, Size, Soup, reference},
};

/// Three of the widest columns, so that one has no edge, by several of the strips that sleep.
const LEAST_SIZE: Size = Size { width: 496, height: 66 };

/// Steps a small soup through each kind of pass. Its width has the same remainder as that of `bounds`,
/// which decides the shaders, so that those tested are those that will be used.
pub fn self_test(device: &dyn Device, bounds: Bounds, rule: Rule) -> Result<()> {
    let soup = Soup::half(1);
    let size = Size::new(LEAST_SIZE.width + bounds.size.width % 8, LEAST_SIZE.height);
    let mut engine = device.dense_engine(Bounds { size, ..bounds }, rule)?;
    let pass = engine.generations_per_pass();
    let mut boards: Vec<Board> = vec![soup.board(size)?];
    for generation in 0..2 * pass as usize {
        let phase = rule.phase_after(Phase::Even, generation as u64);
        boards.push(reference::step(&boards[generation], rule, bounds.edges, phase)?);
    }
    // Of two passes, the second steps what the first woke. Each try starts anew, since a rule may kill the soup.
    for generations in [2 * pass, pass, 1] {
        engine.fill(soup)?;
        let digests = engine.start(generations, 1, Phase::Even)?.finish()?;
        let expected = &boards[generations as usize];
        if engine.read(size.rect())? != *expected || digests[0].population != expected.population() {
            return Err(GpuError::WrongCells(device.identity().adapter).into());
        }
        engine.stay_awake();
    }
    Ok(())
}
