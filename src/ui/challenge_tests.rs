use super::testing::Window;
use crate::app::{Command, Settings};

const PROMISE: &str = "Undo brings yours back";

fn with_the_answer_laid_over_an_attempt() -> Window {
    let mut window = Window::new();
    window.rig().run([Command::Challenge(Some(2))]);
    window.wait(0.0);
    window.drag((5, 5), (6, 6));
    window.press("Hint");
    window.press("Hint");
    window
}

#[test]
fn undo_is_promised_only_while_it_would_bring_the_attempt_back() {
    let endings: [fn(&mut Window); 3] =
        [|window| window.press("Undo"), |window| window.drag((9, 9), (9, 9)), |window| window.press("Challenge 2")];
    for end in endings {
        let mut window = with_the_answer_laid_over_an_attempt();
        window.press("Step");
        window.press("Back to gen 0");
        window.shows(PROMISE);
        end(&mut window);
        window.hides(PROMISE);
    }
}

#[test]
fn a_fresh_try_replaces_the_answers_mark() {
    let mut window = with_the_answer_laid_over_an_attempt();
    window.press("Check");
    window.wait(2.0);
    window.shows("Challenge 2, solved with the answer shown");
    window.press("Start a fresh try");
    window.drag((5, 5), (7, 5));
    window.press("Check");
    window.wait(2.0);
    window.shows("Challenge 2, solved");
    window.hides("answer shown");
}

#[test]
fn resetting_asks_and_then_clears_every_mark_and_attempt() {
    let mut window = with_the_answer_laid_over_an_attempt();
    window.press("Check");
    window.wait(2.0);
    window.press("Challenge 1");
    window.drag((5, 5), (6, 5));
    window.press("Hint");
    window.press("Reset the challenges…");
    window.press("Cancel");
    window.shows("Challenge 2, solved");
    window.shows("2 cells left to place");

    window.press("Reset the challenges…");
    window.press("Reset");
    assert_eq!(window.rig().app.settings, Settings::default());
    window.shows("4 cells left to place");
    window.hides("Press Hint again");
    window.press("Challenge 2");
    window.shows("3 cells left to place");
}
