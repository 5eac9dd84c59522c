//! Turns overlapping sightings into counts in which each cell is in one object at most.

use std::{cmp::Reverse, collections::HashMap};

use rayon::prelude::*;

use super::{
    Kind, MAX_PLACES, apgcode, cycle::Cycle, names, patch::Patch, plane::Plane, stepper::Stepper, tile::Sightings,
};
use crate::{
    cancel::CancelToken,
    world::{Board, Cell, OutOfMemory, Point},
};

/// One phase and orientation of an object, which lies at `cells` from each of `corners`.
struct Form<'a, P> {
    code: String,
    picture: Board,
    cells: Patch,
    corners: &'a [P],
}

/// The cells that have been counted.
pub trait Claims {
    /// Where a point lies on the board, which may wrap.
    fn place_of(&self, point: Point) -> Point;
    fn has(&self, place: Point) -> bool;
    fn add(&mut self, place: Point);
}

impl Claims for (Plane<'_>, Board) {
    fn place_of(&self, point: Point) -> Point {
        self.0.cell(point).into()
    }

    fn has(&self, Point { x, y }: Point) -> bool {
        self.1.get(Cell::new(x as u32, y as u32))
    }

    fn add(&mut self, Point { x, y }: Point) {
        self.1.set(Cell::new(x as u32, y as u32), true);
    }
}

/// The commonest kind first, or only some once it is cancelled.
pub fn kinds<P: Copy + Into<Point> + Sync>(
    stepper: &Stepper,
    sightings: &Sightings<P>,
    mut claimed: impl Claims,
    token: &CancelToken,
) -> Result<Vec<Kind>, OutOfMemory> {
    let wanted = sightings.par_iter().filter(|_| !token.is_cancelled());
    let forms = wanted.flat_map_iter(|(cycle, corners)| forms(cycle, corners, stepper));
    let mut forms = forms.collect::<Result<Vec<_>, _>>()?;
    // The largest claim their cells first, so a shuttle keeps the blocks that it only touches now and then.
    // The rest of the key only makes the order the same in every run.
    forms.sort_by_cached_key(|form| {
        (
            Reverse(form.cells.population()),
            form.corners.first().map(|&corner| corner.into()).map(|Point { x, y }| (y, x)),
            form.code.clone(),
        )
    });

    let mut kinds = HashMap::new();
    for Form { code, picture, cells, corners } in forms.into_iter().take_while(|_| !token.is_cancelled()) {
        let name = names::of(&code).filter(|_| stepper.is_life());
        let blank = Kind { code: code.clone(), name, count: 0, cells: 0, picture, places: Vec::new() };
        let kind = kinds.entry(code).or_insert(blank);
        let middle = cells.region().middle();
        let offsets: Vec<_> = cells.cells().collect();
        for corner in corners.iter().map(|&corner| corner.into()) {
            if offsets.iter().any(|&offset| claimed.has(claimed.place_of(corner + offset))) {
                continue;
            }
            offsets.iter().for_each(|&offset| claimed.add(claimed.place_of(corner + offset)));
            kind.count += 1;
            kind.cells += offsets.len() as u64;
            kind.places.push(claimed.place_of(corner + middle));
            if kind.places.len() == 2 * MAX_PLACES {
                keep_first(&mut kind.places);
            }
        }
    }

    let mut kinds: Vec<Kind> = kinds.into_values().filter(|kind| kind.count > 0).collect();
    kinds.iter_mut().for_each(|kind| keep_first(&mut kind.places));
    kinds.sort_unstable_by(|a, b| b.count.cmp(&a.count).then_with(|| a.code.cmp(&b.code)));
    Ok(kinds)
}

fn forms<'a, P>(cycle: &Cycle, corners: &'a [P], stepper: &Stepper) -> Vec<Result<Form<'a, P>, OutOfMemory>> {
    let form = |part: &Cycle| {
        let phases: Vec<apgcode::States> = part.phases.iter().map(|phase| phase.states().collect()).collect();
        let (code, picture) = apgcode::canonical(&phases, part.travels, stepper)?;
        Ok(Form { code, picture, cells: part.now().clone(), corners })
    };
    cycle.parts(stepper).iter().map(form).collect()
}

fn keep_first(places: &mut Vec<Point>) {
    places.sort_by_key(|place| (place.y, place.x));
    places.truncate(MAX_PLACES);
}
