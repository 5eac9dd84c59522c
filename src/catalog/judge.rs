//! Plays an attempt at a challenge, and says in plain words how it went.

use serde::Serialize;

use super::{
    CHALLENGE_BOARD, CellCount, Challenge,
    challenge::{Aim, Shape},
    small,
    story::{Ending, Story, same_shape},
};
use crate::{
    words::counted,
    world::{Board, Edges},
};

/// How long a shape gets to show that it travels. The ships that a few cells can make take 4 generations.
const LONGEST_SHIP_PERIOD: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Verdict {
    pub passed: bool,
    /// Where the verdict became clear.
    pub generation: u64,
    pub reason: String,
}

fn pass(generation: usize, reason: String) -> Verdict {
    Verdict { passed: true, generation: generation as u64, reason }
}

fn fail(generation: usize, reason: String) -> Verdict {
    Verdict { passed: false, ..pass(generation, reason) }
}

impl Challenge {
    /// Takes a whole [`CHALLENGE_BOARD`], or a pattern's box, which is centred on one.
    pub fn judge(&self, attempt: &Board) -> Verdict {
        if !CHALLENGE_BOARD.holds(attempt.size()) {
            return fail(0, format!("The drawing is {}, too big for the {CHALLENGE_BOARD} board.", attempt.size()));
        }
        let start = small::centred(attempt, CHALLENGE_BOARD);
        match self.cell_count.objection_to(&start) {
            Some(reason) => fail(0, reason),
            None => self.aim.judge(&start),
        }
    }
}

impl CellCount {
    fn objection_to(self, start: &Board) -> Option<String> {
        let placed = start.population();
        let wrong_count =
            |needed| format!("At generation 0 you have {}, but you need {needed}.", counted(placed, "cell"));
        match self {
            Self::Exactly(count) => (placed != u64::from(count)).then(|| wrong_count(format!("exactly {count}"))),
            Self::LineOfUpTo(most) if placed == 0 || placed > u64::from(most) => {
                Some(wrong_count(format!("1 to {most}")))
            }
            Self::LineOfUpTo(_) => {
                let line = |cell: &str| small::centred(&small::drawn(&cell.repeat(placed as usize)), CHALLENGE_BOARD);
                let lines = ["O", "O\n"].map(line);
                let unbroken = lines.iter().any(|line| same_shape(line, start));
                (!unbroken).then(|| "At generation 0 the cells are not in one unbroken row or column.".to_owned())
            }
        }
    }
}

impl Aim {
    fn judge(self, start: &Board) -> Verdict {
        // A repeat that begins on the deadline shows only a period later.
        let (deadline, extra) = match self {
            Self::NeverChanges => (1, 0),
            Self::Blinks => (2, 0),
            Self::Travels { by } => (by, LONGEST_SHIP_PERIOD),
            Self::Oscillates { period, by } => (by, period),
            Self::Becomes { by, .. } | Self::Vanishes { by, .. } | Self::NeverRepeats { within: by } => (by, 0),
        };
        let story = Story::of(start, deadline + extra);
        self.success(&story).unwrap_or_else(|| self.failure(&story, deadline))
    }

    fn success(self, story: &Story) -> Option<Verdict> {
        let last = story.boards.len() - 1;
        let reason = match (self, story.ending) {
            (Self::NeverChanges, Ending::Repeats { start: 0, period: 1, travels: false }) => {
                "Generation 1 is just the same as generation 0, so it will never change.".to_owned()
            }
            (Self::Blinks, Ending::Repeats { start: 0, period: 2, travels: false }) => {
                "It changed at generation 1 and was back at generation 2.".to_owned()
            }
            (Self::Travels { by }, Ending::Repeats { start, travels: true, .. }) if start <= by => {
                format!("It travels! At generation {last} it has the shape of generation {start}, in a new place.")
            }
            (Self::Becomes { shape, .. }, _) => {
                let generation = shape.first_in(&story.boards)?;
                return Some(pass(
                    generation,
                    format!("At generation {generation} it is {}, and nothing else.", shape.name),
                ));
            }
            (Self::Vanishes { alive_at, .. }, Ending::Died { generation }) if generation > alive_at => {
                format!("It was still alive at generation {alive_at}, and it vanished at generation {generation}.")
            }
            (Self::NeverRepeats { within }, Ending::StillChanging) => {
                format!("It reached generation {within} without repeating a single shape.")
            }
            (Self::Oscillates { period, by }, Ending::Repeats { start, period: found, travels: false })
                if found == period && start <= by =>
            {
                format!(
                    "Generation {last} is the same as generation {start}, so it repeats every {period} generations."
                )
            }
            _ => return None,
        };
        Some(pass(last, reason))
    }

    fn failure(self, story: &Story, deadline: usize) -> Verdict {
        let last = story.boards.len() - 1;
        match story.ending {
            Ending::Died { generation } if generation <= deadline => {
                let died = format!("Every cell had died by generation {generation}.");
                match self {
                    Self::Vanishes { alive_at, .. } => {
                        fail(generation, format!("{died} Some must still be alive at generation {alive_at}."))
                    }
                    _ => fail(generation, died),
                }
            }
            Ending::Repeats { start, period, travels } if last <= deadline => {
                let familiar = Shape::FAMILIAR.iter().find(|shape| shape.first_in(&story.boards[start..]).is_some());
                let name = familiar.map(|shape| format!("It is {}. ", shape.name)).unwrap_or_default();
                let same = format!("Generation {last} is the same as generation {start}");
                let (generation, what) = match (period, travels) {
                    (_, true) => (last, format!("{same}, only in a new place.")),
                    (1, false) if start > 0 => (start, format!("It stopped changing at generation {start}.")),
                    (1, false) => (last, format!("{same}, so it never changes.")),
                    (_, false) => (last, format!("{same}, so it repeats every {period} generations.")),
                };
                fail(generation, format!("{what} {name}{}", self.reminder()))
            }
            _ => fail(deadline, self.missed_deadline(&story.boards[0], &story.boards[deadline])),
        }
    }

    /// Follows the news that an attempt has fallen into a loop.
    fn reminder(self) -> String {
        match self {
            Self::NeverChanges => "It has to stay as it is.".to_owned(),
            Self::Blinks => "It has to change and then come back.".to_owned(),
            Self::Travels { .. } => "It will never travel.".to_owned(),
            Self::Becomes { shape, .. } => format!("The goal is {}, and nothing else.", shape.name),
            Self::Vanishes { .. } => "It will never vanish.".to_owned(),
            Self::NeverRepeats { within } => format!("The goal is {within} generations with no shape repeated."),
            Self::Oscillates { period, .. } => format!("The goal is a loop of {period} generations."),
        }
    }

    fn missed_deadline(self, start: &Board, end: &Board) -> String {
        let cells = counted(end.population(), "cell");
        match self {
            Self::NeverChanges => {
                let survivors = start.live_cells().filter(|&cell| end.get(cell)).count() as u64;
                let deaths = start.population() - survivors;
                let births = end.population() - survivors;
                let died = format!("{} died", counted(deaths, "cell"));
                let born = format!("{} {} born", counted(births, "cell"), if births == 1 { "was" } else { "were" });
                match (deaths, births) {
                    (_, 0) => format!("At generation 1, {died}."),
                    (0, _) => format!("At generation 1, {born}."),
                    _ => format!("At generation 1, {died} and {born}."),
                }
            }
            Self::Blinks => "At generation 2 it was not back where it began.".to_owned(),
            Self::Travels { by } => format!("At generation {by} it had {cells}, and was not a shape that travels."),
            Self::Becomes { shape, by } => {
                format!("At generation {by} it had {cells}, and was not just {}.", shape.name)
            }
            Self::Vanishes { by, .. } => format!("At generation {by} it still had {cells} left."),
            Self::NeverRepeats { within } => format!("It repeated a shape by generation {within}."),
            Self::Oscillates { period, by } => {
                format!("At generation {by} it had {cells}, and was not repeating every {period} generations.")
            }
        }
    }
}

impl Shape {
    /// The first of some challenge boards that holds this shape alone, in any position, turn or phase.
    fn first_in(self, boards: &[Board]) -> Option<usize> {
        // Each familiar shape has at most two phases, and is its own mirror image.
        let phases = small::generations(small::centred(&small::drawn(self.picture), CHALLENGE_BOARD), Edges::Wrap);
        let turns = |phase| std::iter::successors(Some(phase), |turn: &Board| turn.rotated().ok()).take(4);
        let looks: Vec<Board> = phases.take(2).flat_map(turns).collect();
        boards.iter().position(|board| looks.iter().any(|look| same_shape(look, board)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{catalog::CHALLENGES, world::Cell};

    const GLIDER: &str = ".O./..O/OOO";
    const R_PENTOMINO: &str = ".OO/OO./.O.";

    fn verdict(number: usize, picture: &str) -> Verdict {
        CHALLENGES[number - 1].judge(&Board::drawn(picture))
    }

    /// Moves the middle of the board to its corners.
    fn across_the_edges(board: &Board) -> Board {
        let mut moved = Board::new(CHALLENGE_BOARD).unwrap();
        board.live_cells().for_each(|Cell { x, y }| moved.set(Cell::new((x + 24) % 48, (y + 24) % 48), true));
        moved
    }

    #[test]
    fn every_sample_passes_turned_mirrored_and_across_the_edges() {
        for (challenge, generation) in CHALLENGES.iter().zip([1, 2, 4, 1, 2, 6, 12, 100, 17]) {
            let sample = challenge.solution();
            let turned = sample.rotated().unwrap();
            for attempt in [across_the_edges(&sample), across_the_edges(&turned), turned.mirrored().unwrap(), sample] {
                let verdict = challenge.judge(&attempt);
                assert_eq!((verdict.passed, verdict.generation), (true, generation), "{verdict:?} for {attempt:?}");
            }
        }
    }

    #[test]
    fn other_right_answers_pass_also_across_the_edges() {
        let answers = [
            (1, ".O./O.O/.O."),
            (2, "O/O/O"),
            (3, "...O/O.../.OOO"),
            (4, "OO/.O"),
            (5, "OOO/O.."),
            (6, ".O./OOO/.O."),
            (7, "...O/.OOO/OO.."),
            (7, "...O/OOOO/O..."),
            (8, "...O/...O/OOO."),
            (9, "O/O/O/O/O/O/O/O/O/O"),
        ];
        for (number, picture) in answers {
            let attempt = Board::drawn(picture).centred_on(CHALLENGE_BOARD);
            for attempt in [across_the_edges(&attempt), attempt] {
                let verdict = CHALLENGES[number - 1].judge(&attempt);
                assert!(verdict.passed, "{picture} for {number}: {verdict:?}");
            }
        }
    }

    #[test]
    fn near_misses_fail_for_the_right_reason() {
        let misses = [
            (1, "OOOO", 1, "2 cells died and 4 cells were born"),
            (1, "O.O.O.O", 1, "Every cell had died by generation 1."),
            (2, "O../.O./..O", 2, "Every cell had died by generation 2."),
            (2, "OO/O.", 1, "stopped changing at generation 1. It is a block."),
            (3, "OO./O.O/.O.", 1, "never changes. It is a boat."),
            (3, "OOOOO", 8, "repeats every 2 generations. It is traffic lights."),
            (3, R_PENTOMINO, 10, "not a shape that travels"),
            (4, "OOO", 2, "It is a blinker. The goal is a block"),
            (5, "OOO/.O.", 11, "It is traffic lights. The goal is a beehive"),
            (5, ".O./O.O/.O.", 1, "It is a tub."),
            (6, "OOO....O.O", 3, "It is a blinker."),
            (6, R_PENTOMINO, 30, "not just traffic lights"),
            (7, "OO..OO..OO", 1, "Some must still be alive at generation 5."),
            (7, "...O/..O./OOOO", 5, "Some must still be alive at generation 5."),
            (7, ".OOO/OOO.", 2, "never vanish"),
            (7, ".OO....O/OO./.O.", 50, "still had"),
            (8, GLIDER, 4, "the same as generation 0, only in a new place"),
            (8, "O..../.O.../..O../...O./....O", 3, "Every cell had died"),
            (8, "OOOOO", 8, "repeats every 2 generations"),
            (9, "OOO", 2, "repeats every 2 generations"),
            (9, "OOOOOO", 12, "Every cell had died"),
            (9, "OOOOO.OOOOO", 0, "unbroken"),
            (9, "..O....O../OO.OOOO.OO/..O....O..", 0, "unbroken"),
        ];
        for (number, picture, generation, words) in misses {
            let verdict = verdict(number, picture);
            assert_eq!(
                (verdict.passed, verdict.generation),
                (false, generation),
                "{picture} for {number}: {verdict:?}"
            );
            assert!(verdict.reason.contains(words), "{picture} for {number}: {verdict:?}");
            assert!(verdict.reason.to_lowercase().contains(&format!("generation {generation}")), "{verdict:?}");
        }
    }

    #[test]
    fn a_wrong_count_fails_even_if_the_goal_is_met() {
        let boat = verdict(1, "OO./O.O/.O.");
        assert_eq!(boat, fail(0, "At generation 0 you have 5 cells, but you need exactly 4.".to_owned()));
        assert!(verdict(9, &"O".repeat(21)).reason.contains("21 cells, but you need 1 to 20"));
        for challenge in &CHALLENGES {
            assert!(challenge.judge(&Board::default()).reason.contains("you have 0 cells"));
        }
    }

    #[test]
    fn a_drawing_too_big_for_the_board_is_never_cut_to_fit() {
        assert!(verdict(2, &format!("O{0}OOO{0}O", ".".repeat(30))).reason.contains("too big"));
    }

    #[test]
    fn only_a_line_of_ten_has_period_15() {
        let passing: Vec<usize> = (1..=20).filter(|&length| verdict(9, &"O".repeat(length)).passed).collect();
        assert_eq!(passing, [10]);
    }

    #[test]
    fn a_goal_met_on_its_deadline_passes_and_one_later_fails() {
        let passes = |aim: Aim, picture| aim.judge(&Board::drawn(picture).centred_on(CHALLENGE_BOARD)).passed;
        let either_side = |aim: &dyn Fn(usize) -> Aim, at, picture| [at - 1, at].map(|by| passes(aim(by), picture));
        assert_eq!(either_side(&|by| Aim::Oscillates { period: 15, by }, 2, "OOOOOOOOOO"), [false, true]);
        assert_eq!(either_side(&|by| Aim::Vanishes { alive_at: 5, by }, 12, "OOOOOO"), [false, true]);
        assert_eq!(either_side(&|alive_at| Aim::Vanishes { alive_at, by: 50 }, 12, "OOOOOO"), [true, false]);
        assert_eq!(either_side(&|by| Aim::Travels { by }, 1, ".O.....O/..O/OOO"), [false, true]);
        assert_eq!(either_side(&|within| Aim::NeverRepeats { within }, 4, GLIDER), [true, false]);
    }

    #[test]
    fn traffic_lights_count_in_either_phase_but_four_other_blinkers_do_not() {
        let Aim::Becomes { shape, .. } = CHALLENGES[5].aim else { panic!("not a shape") };
        let is_lights = |picture| shape.first_in(&[Board::drawn(picture).centred_on(CHALLENGE_BOARD)]).is_some();
        assert!(is_lights("..OOO..//O.....O/O.....O/O.....O//..OOO.."));
        assert!(is_lights("....O/....O/....O//OOO...OOO//....O/....O/....O"));
        assert!(!is_lights("OOO...OOO/////OOO...OOO"));
    }
}
