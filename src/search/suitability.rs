//! Whether a rule's soups can be searched.

use super::soups::Series;
use crate::{
    engine::{
        Cpu,
        rooms::{PASS_GENERATIONS, Room, Tape},
    },
    rule::{Rule, Table, Transition},
    words::grouped,
    world::SoupSymmetry,
};

/// The same soups are tried whatever is to be searched, so that a rule always gets the same answer.
const TRIAL_PREFIX: &str = "trial_";
const TRIAL_SOUPS: u64 = 32;
const TRIAL_GENERATIONS: u64 = 2048;
/// Life's soups stay far below this.
const EXPLODED_CELLS: u64 = 3000;
const MOST_EXPLODED: u64 = TRIAL_SOUPS / 4;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsuitable {
    #[error("a search takes rules with two states, and {} has {}", .0.title(), .0.states())]
    States(Box<Rule>),
    #[error("a search takes rules of the nearest 3×3 cells, and {} has a range of {}", .0.title(), .0.range())]
    Range(Box<Rule>),
    #[error(
        "soups explode under {}, so there is no ash to count: over a quarter of those tried grow past {} cells",
        .0.title(), grouped(EXPLODED_CELLS)
    )]
    Explodes(Box<Rule>),
}

/// For even and for odd generations.
pub fn tables_of(rule: Rule) -> Result<[Table; 2], Unsuitable> {
    match rule.transition() {
        Transition::Far(_) => Err(Unsuitable::Range(rule.into())),
        Transition::Near(_) if rule.states() > 2 => Err(Unsuitable::States(rule.into())),
        Transition::Near(tables) => Ok(tables),
    }
}

/// As [`tables_of`], and tries some soups too.
pub fn check(rule: Rule, cpu: &Cpu) -> Result<[Table; 2], Unsuitable> {
    let tables = tables_of(rule)?;
    let ladle = Series { prefix: TRIAL_PREFIX.to_owned(), symmetry: SoupSymmetry::NONE, rule }.ladle();
    let mut tape = Tape::new(cpu, rule, tables);
    let mut room = Room::new();
    let mut exploded = (0..TRIAL_SOUPS).filter(|&number| {
        room.fill(ladle.swatches(number));
        explodes(&mut room, &mut tape)
    });
    match exploded.nth(MOST_EXPLODED as usize) {
        Some(_) => Err(Unsuitable::Explodes(rule.into())),
        None => Ok(tables),
    }
}

fn explodes(room: &mut Room, tape: &mut Tape) -> bool {
    const SPACING: u64 = 32;
    for look in 1..=TRIAL_GENERATIONS / SPACING {
        (0..SPACING / PASS_GENERATIONS).for_each(|_| tape.pass(std::slice::from_mut(room)));
        let Some(field) = room.extremes().filter(|_| !room.is_asleep()) else { return false };
        let cells = room.digest().1;
        if cells > EXPLODED_CELLS {
            return true;
        }
        if !Room::SPACE.holds(field.region().grown(SPACING as i64)) {
            // What spreads at the speed of light is out of room early, and is judged by its growth so far.
            return cells * TRIAL_GENERATIONS / (look * SPACING) > EXPLODED_CELLS;
        }
    }
    false
}
