//! The words for what the next generation does to a cell.

use crate::{
    document::{Cause, Fate},
    words::counted,
};

pub fn text(Fate { state, next_state, live_neighbours, cause }: Fate) -> String {
    let standing = if cause == Cause::Arrangement { " standing like this" } else { "" };
    let neighbours = counted(live_neighbours, "live neighbour") + standing;
    let end = if next_state == 0 { "dies" } else { "begins to fade" };
    match (state, next_state, cause) {
        (_, _, Cause::Background) => {
            let fate = [["stays unlit", "lights up"], ["goes out", "stays lit"]][usize::from(state != 0)]
                [usize::from(next_state != 0)];
            format!("Under B0, a lit cell is one that differs from the background. This one {fate}.")
        }
        (0, 0, _) => format!("With {neighbours}, this cell stays empty."),
        (0, _, _) => format!("Birth: with {neighbours}, this cell comes alive."),
        (1, 1, _) => format!("Survival: with {neighbours}, this cell lives on."),
        (1, _, Cause::TooFew) => format!("Underpopulation: with {neighbours}, this cell {end}."),
        (1, _, Cause::TooMany) => format!("Overcrowding: with {neighbours}, this cell {end}."),
        (1, _, Cause::NoneSurvive) => format!("No cell survives under this rule, so this one {end}."),
        (1, _, Cause::Count | Cause::Arrangement) => format!("With {neighbours}, this cell {end}."),
        (_, 0, _) => format!("Fading: state {state} is the last, so this cell will be empty."),
        _ => format!("Fading: this cell goes from state {state} to {next_state}, whatever its neighbours do."),
    }
}
