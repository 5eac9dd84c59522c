//! The GPU against the CPU.

use super::{App, ScreenPoint};
use crate::document::Request;

impl App {
    pub(super) fn set_duel(&mut self, on: bool) {
        if on && self.is_on_the_plane() {
            return self
                .note("The GPU steps only boards with edges. Choose Wrap-around or Dead edges in Settings first.");
        }
        self.release();
        self.placing = None;
        self.selection = None;
        self.panel = None;
        self.send(Request::Duel(on));
    }

    pub(super) fn flip_one_side(&mut self, side: usize, point: ScreenPoint) {
        let cell = self.camera.place_at(point);
        if self.is_on_board(cell) {
            self.send(Request::FlipOneSide(side, cell));
        }
    }

    pub(super) fn pause_spent_duel(&mut self) {
        if self.playing && !self.is_waiting() && self.status.duel.is_some_and(|score| score.steps_left() == 0) {
            self.send(Request::Pause);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        app::{Command, testing::Rig},
        engine::{EngineKind, testing::GLIDER},
        world::{Board, Size, Snapshot},
    };

    #[test]
    fn a_step_back_does_not_end_the_comparison() {
        let mut rig = Rig::on(EngineKind::Gpu, Board::drawn(GLIDER).centred_on(Size::square(24)));
        rig.run([Command::Duel(true), Command::Step, Command::StepBack]);
        assert_eq!(rig.app.status.duel.map(|score| score.generation), Some(1));
    }

    #[test]
    fn the_comparison_pauses_at_the_last_generation() {
        let board = Board::drawn(GLIDER).centred_on(Size::square(24));
        let mut rig = Rig::resuming(EngineKind::Gpu, Snapshot::of_board(board, u64::MAX - 3));
        rig.run([Command::Duel(true), Command::PlayOrPause]);
        rig.wait(1.0);
        assert_eq!((rig.app.status.duel.unwrap().generation, rig.app.status.playing), (u64::MAX, false));
    }
}
