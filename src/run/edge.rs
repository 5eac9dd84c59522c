//! Finds the exact step at which a pattern reaches the edge of its board, in a few looks.
//!
//! A pattern that is n ranges from the edge cannot reach it in fewer than n steps, so the next look waits that long.

use crate::{
    engine::{Engine, Result},
    world::{Cell, EdgeContact, Rect, Size},
};

/// The bands that are read along the sides. A deeper one is read only if the last was empty.
const BAND_DEPTHS: [u32; 3] = [64, 512, 4096];

/// Looks at the engine's board, which lies at `steps`, if a look is due. Returns the most steps until the next.
pub fn watch(contact: &mut EdgeContact, engine: &mut dyn Engine, steps: u64) -> Result<u64> {
    if *contact == EdgeContact::NotBefore(steps) {
        let clear = EdgeContact::steps_across(gap(engine)?, engine.rule());
        // A pass of another length would wake what has settled.
        let pass = engine.generations_per_pass();
        let wait = if clear < pass { clear } else { clear - clear % pass };
        *contact = if clear == 0 { EdgeContact::At(steps) } else { EdgeContact::NotBefore(steps.saturating_add(wait)) };
    }
    Ok(match *contact {
        EdgeContact::NotBefore(due) if due > steps => due - steps,
        _ => u64::MAX,
    })
}

/// At most the cells from the nearest live one to the outermost ones, and exact up to the deepest band.
fn gap(engine: &mut dyn Engine) -> Result<u32> {
    let size = engine.bounds().size;
    let mut empty_depth = 0;
    for depth in BAND_DEPTHS {
        let mut gaps = Vec::new();
        for band in bands(size, depth) {
            let on_board = |live: Rect| Rect { x: band.x + live.x, y: band.y + live.y, ..live };
            gaps.extend(engine.read(band.into())?.bounding_box().map(|live| EdgeContact::gap(on_board(live), size)));
        }
        if let Some(least) = gaps.into_iter().min() {
            return Ok(least);
        }
        empty_depth = depth;
    }
    Ok(empty_depth)
}

fn bands(board: Size, depth: u32) -> Vec<Rect> {
    // On a small board one read is quicker than four.
    if board.width.min(board.height) <= 4 * depth {
        return vec![board.rect()];
    }
    let across = Size::new(board.width, depth);
    let down = Size::new(depth, board.height);
    vec![
        Rect::new(Cell::new(0, 0), across),
        Rect::new(Cell::new(0, board.height - depth), across),
        Rect::new(Cell::new(0, 0), down),
        Rect::new(Cell::new(board.width - depth, 0), down),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        engine::{
            Cpu, Device,
            testing::{GLIDER, world},
        },
        rule::Rule,
        world::{Board, Edges, Point, reference},
    };

    #[test]
    fn the_contact_is_found_at_its_very_step_on_every_side() {
        let cpu = Cpu::new(Some(1)).unwrap();
        let mut glider = Board::drawn(GLIDER);
        for (size, rule) in
            [(Size::new(270, 301), "B3/S23"), (Size::new(281, 259), "B2/S"), (Size::new(70, 41), "B3/S23")]
        {
            for corner in [(20, 20), (60, 9), (11, 30), (size.width as i64 - 30, size.height as i64 - 21)] {
                glider = glider.rotated().unwrap();
                let start = glider.reframed(size, Point::new(corner.0, corner.1)).unwrap();
                let rule: Rule = rule.parse().unwrap();
                let edges = Edges::Wrap;
                let on_edge =
                    |cell: Cell| [0, size.width - 1].contains(&cell.x) || [0, size.height - 1].contains(&cell.y);
                let boards =
                    std::iter::successors(Some(start.clone()), |board| Some(reference::after(board, rule, edges, 1)));
                let expected = boards.take(1500).position(|board| board.live_cells().any(on_edge)).unwrap() as u64;

                let mut engine = cpu.engine(&world(&start, edges), rule).unwrap();
                let (mut contact, mut steps) = (EdgeContact::watching(&start, rule), 0);
                while steps < 1500 {
                    let allowed = watch(&mut contact, engine.as_mut(), steps).unwrap().min(1500);
                    engine.step(allowed).unwrap();
                    steps += allowed;
                }
                assert_eq!(contact, EdgeContact::At(expected), "{size} from {corner:?}");
            }
        }
    }
}
