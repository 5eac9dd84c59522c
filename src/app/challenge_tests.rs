use super::{Command::*, Mark, Phase, testing::Rig};
use crate::world::Board;

/// Its answer is a row of three.
const BLINKER: u32 = 2;

fn at_the_blinker() -> Rig {
    let mut rig = Rig::with(".", 48);
    rig.run([Challenge(Some(BLINKER))]);
    rig
}

fn pass(rig: &mut Rig) -> Option<Mark> {
    rig.run([Check]);
    rig.wait(4.0);
    assert!(matches!(&rig.app.attempt.as_ref().unwrap().phase, Phase::Judged(verdict) if verdict.passed));
    rig.app.settings.mark(BLINKER)
}

#[test]
fn the_first_hint_costs_nothing_and_a_full_mark_is_never_lost() {
    let mut rig = at_the_blinker();
    rig.run([Hint]);
    rig.drag((5, 5), (7, 5));
    assert_eq!(pass(&mut rig), Some(Mark::Unaided));
    rig.run([Hint]);
    assert_eq!(pass(&mut rig), Some(Mark::Unaided));
}

#[test]
fn only_a_fresh_try_turns_the_answers_mark_into_the_full_one() {
    let mut rig = at_the_blinker();
    rig.run([Hint, Hint, Undo, Redo]);
    assert_eq!(pass(&mut rig), Some(Mark::WithAnswer));
    rig.run([Challenge(Some(1)), Challenge(Some(BLINKER))]);
    assert_eq!(pass(&mut rig), Some(Mark::WithAnswer));
    rig.run([FreshTry, Undo]);
    assert_eq!((rig.counters(), rig.app.settings.mark(BLINKER)), ((0, 0), Some(Mark::WithAnswer)));
    rig.drag((5, 5), (7, 5));
    assert_eq!(pass(&mut rig), Some(Mark::Unaided));
}

#[test]
fn an_answer_that_was_shown_is_remembered_after_quitting() {
    let mut rig = at_the_blinker();
    rig.run([Hint, Hint, Challenge(None)]);
    let saved = serde_json::to_string(&rig.app.settings).unwrap();
    rig.app = super::App::new(rig.app.status.clone(), serde_json::from_str(&saved).unwrap(), false);
    rig.app.requests_sent = rig.app.status.requests_handled;
    rig.run([Challenge(Some(BLINKER))]);
    assert_eq!(pass(&mut rig), Some(Mark::WithAnswer));
}

#[test]
fn one_undo_brings_the_attempt_back_however_often_hint_was_pressed() {
    let mut rig = at_the_blinker();
    rig.drag((5, 5), (6, 6));
    rig.run([Hint, Hint, Hint, Step, Hint, Undo]);
    assert_eq!(rig.shape(), Board::drawn("O./.O"));
}

#[test]
fn the_users_own_cells_outlast_an_answer_that_was_only_looked_at() {
    let mut rig = at_the_blinker();
    rig.drag((5, 5), (6, 5));
    rig.run([Hint, Hint]);
    assert_eq!(rig.shape(), Board::drawn("OOO"));
    rig.run([Challenge(Some(1)), Challenge(Some(BLINKER))]);
    assert_eq!(rig.shape(), Board::drawn("OO"));
}
