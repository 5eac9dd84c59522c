//! What the next generation does to one cell, and why.

use crate::{
    rule::{Phase, Rule, Transition},
    world::{Board, Cell, Edges, Region, reference},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub state: u8,
    pub next_state: u8,
    /// Those in state 1.
    pub live_neighbours: u32,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// How many neighbours it has, and nothing more can be said.
    Count,
    /// As many neighbours, standing otherwise, would give it another fate.
    Arrangement,
    /// It does not survive, and only cells with more neighbours do.
    TooFew,
    TooMany,
    /// It does not survive, and no cell ever does.
    NoneSurvive,
    /// The rule's counts take in a background that is not shown.
    Background,
}

impl Fate {
    /// Of the middle cell of a board that holds its whole neighbourhood.
    pub(super) fn of_middle(around: &Board, rule: Rule, phase: Phase) -> Self {
        let middle = Region::of(around.size()).middle();
        let middle = Cell::new(middle.x as u32, middle.y as u32);
        let state = around.state(middle);
        let next_state = reference::next_state(around, middle, &rule, Edges::Dead, phase);
        let live_neighbours = reference::live_neighbours(around, middle, rule, Edges::Dead);
        let outcomes = outcomes(rule, phase, state);
        let living = || outcomes.iter().filter(|(_, lives)| *lives).map(|(count, _)| *count);
        let cause = match (living().min(), living().max()) {
            _ if rule.hides_background() => Cause::Background,
            _ if outcomes.contains(&(live_neighbours, next_state != 1)) && state <= 1 => Cause::Arrangement,
            _ if state != 1 || next_state == 1 => Cause::Count,
            (Some(least), _) if live_neighbours < least => Cause::TooFew,
            (_, Some(most)) if live_neighbours > most => Cause::TooMany,
            (None, _) => Cause::NoneSurvive,
            _ => Cause::Count,
        };
        Self { state, next_state, live_neighbours, cause }
    }
}

/// Every way for a cell in that state to have live neighbours: their count, and whether it is alive next.
fn outcomes(rule: Rule, phase: Phase, state: u8) -> Vec<(u32, bool)> {
    if let Transition::Far(far) = rule.transition() {
        let lives = |count: u32| far.totals(state == 1).contains(&(count + u32::from(state == 1)));
        return (0..far.cells()).map(|count| (count, lives(count))).collect();
    }
    let neighbours = rule.neighbours();
    let outcome = |live: u32| {
        let fires = |x, y| neighbours.iter().position(|&at| at == (x, y)).is_some_and(|bit| live >> bit & 1 == 1);
        (live.count_ones(), rule.next_state(phase, state, fires) == 1)
    };
    (0..1 << neighbours.len()).map(outcome).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_death_is_blamed_only_on_what_caused_it() {
        let five_by_five = "O...O/...../.OOO./...../O...O";
        for (rule, picture, live_neighbours, next_state, cause) in [
            ("Life", ".../OO./...", 1, 0, Cause::TooFew),
            ("Life", "OOO/OO./...", 4, 0, Cause::TooMany),
            ("Life", ".../OOO/...", 2, 1, Cause::Count),
            ("B36/S125", "OOO/.O./...", 3, 0, Cause::Count),
            ("B2/S", "OOO/OOO/OOO", 8, 0, Cause::NoneSurvive),
            ("B3/S2-i34q", ".../OOO/...", 2, 0, Cause::Arrangement),
            ("B2-a/S12", "OO./.../...", 2, 0, Cause::Arrangement),
            ("345/2/4", ".../OOO/...", 2, 2, Cause::TooFew),
            ("B2/S34H", "O.O/.O./O.O", 2, 0, Cause::TooFew),
            ("B0124/S0", ".../.O./...", 0, 0, Cause::Background),
            ("B2/S1V", "OOO/.O./O.O", 1, 1, Cause::Count),
            ("R2,C0,M1,S4..6,B3..3,NM", five_by_five, 6, 0, Cause::TooMany),
            ("R2,C0,M0,S4..6,B3..3,NM", five_by_five, 6, 1, Cause::Count),
            ("R2,C0,M0,S4..6,B3..3,NN", five_by_five, 2, 0, Cause::TooFew),
        ] {
            let fate = Fate::of_middle(&Board::drawn(picture), rule.parse().unwrap(), Phase::Even);
            assert_eq!(
                (fate.live_neighbours, fate.next_state, fate.cause),
                (live_neighbours, next_state, cause),
                "{rule}"
            );
        }
    }
}
