//! Short films of the library's patterns.

use super::{
    Entry, Family,
    small::{allocated, centred, generations},
};
use crate::world::{Board, Edges, Rect, Region, Size};

/// By then the gun's stream of gliders reaches out of the frame, so every period looks the same.
const GUN_WARM_UP: usize = 60;
/// The gun, centred on its smallest board, and the first stretch of its stream.
const GUN_FRAME: Rect = Rect { x: 5, y: 18, width: 38, height: 22 };

/// A short flight that starts over: a spaceship that wrapped round would be in pieces for much of its lap.
const SPACESHIP_FRAMES: usize = 20;
const METHUSELAH_FRAMES: usize = 60;
/// Neither feels this board's edges within those frames.
const OPEN_BOARD: Size = Size::square(56);

impl Entry {
    /// Consecutive generations, all of one size. For a pattern that stays in place, the first follows from the last.
    ///
    /// They take some milliseconds to make, so keep them.
    pub fn thumbnail_frames(&self) -> Vec<Board> {
        let run = |size, edges| generations(centred(&self.cells(), size), edges);
        let period = self.period.unwrap_or(1) as usize;
        match self.family {
            Family::StillLife | Family::Oscillator => {
                trimmed(run(self.min_board(), Edges::Dead).take(period).collect())
            }
            Family::Spaceship => trimmed(run(OPEN_BOARD, Edges::Dead).take(SPACESHIP_FRAMES).collect()),
            Family::Gun => {
                let firing = run(self.min_board(), Edges::Dead).skip(GUN_WARM_UP).take(period);
                firing.map(|board| allocated(board.cropped(GUN_FRAME))).collect()
            }
            Family::Methuselah => trimmed(run(OPEN_BOARD, Edges::Dead).take(METHUSELAH_FRAMES).collect()),
        }
    }
}

/// Crops to all that ever lives, with a margin of one cell.
fn trimmed(frames: Vec<Board>) -> Vec<Board> {
    let used = frames.iter().filter_map(Board::bounding_box).reduce(Rect::union).unwrap_or_default();
    let size = Size::new(used.width + 2, used.height + 2);
    frames.iter().map(|frame| allocated(frame.reframed(size, -Region::from(used).grown(1).corner))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        catalog::{LIBRARY, find},
        rule::Rule,
        world::reference,
    };

    #[test]
    fn frames_are_small_and_equal_and_follow_the_rule_round_the_loop() {
        for entry in &LIBRARY {
            let frames = entry.thumbnail_frames();
            let size = frames[0].size();
            assert!(Size::square(48).holds(size) && frames.iter().all(|frame| frame.size() == size), "{}", entry.name);

            let starts_over = matches!(entry.family, Family::Spaceship | Family::Methuselah);
            let steps = frames.len() - usize::from(starts_over);
            // Gliders leave the gun's frame, so its last row depends on cells that are not shown.
            let shown = Size::new(size.width, size.height - u32::from(entry.family == Family::Gun)).rect();
            for index in 0..steps {
                let stepped = reference::after(&frames[index], Rule::LIFE, Edges::Dead, 1);
                let next = &frames[(index + 1) % frames.len()];
                assert_eq!(stepped.cropped(shown), next.cropped(shown), "{} after frame {index}", entry.name);
            }
        }
    }

    #[test]
    fn a_film_is_one_period_or_a_short_run() {
        let lengths = ["block", "pulsar", "glider", "lwss", "gosper-gun", "acorn"]
            .map(|name| find(name).unwrap().thumbnail_frames().len());
        assert_eq!(lengths, [1, 3, 20, 20, 30, 60]);
    }
}
