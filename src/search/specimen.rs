//! A soup that is got ready to be looked at, perhaps with one of its objects pointed out.

use super::{plane::OpenSpace, soups::Series};
use crate::{
    cancel::CancelToken,
    census,
    engine::{Cpu, PlaneWishes, Result},
    formats::{self, Reach},
    world::{Board, PlaneSnapshot, Point, Region, Size},
};

/// A ship that has only just formed may be too near the ash for a census to tell it apart.
const WAITS_AFTER_SETTLING: [u64; 3] = [0, 120, 1200];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Specimen {
    /// Its run starts from the soup.
    pub snapshot: PlaneSnapshot,
    /// The middle and the size of the object.
    pub object: Option<(Point, Size)>,
    /// Round the soup and all that it leaves, but for its ships.
    pub ash: Region,
}

impl Specimen {
    /// At generation 0. It leaves no ash to be found, so it is not run.
    pub fn unsettled(series: &Series, number: u64) -> Result<Self> {
        Ok(Self { snapshot: series.snapshot(number)?, object: None, ash: series.region() })
    }

    /// At generation 0, or with a code as it has just settled, with such an object pointed out if a census finds one.
    pub fn new(series: &Series, number: u64, code: Option<&str>, cpu: &Cpu) -> Result<Self> {
        let token = CancelToken::never();
        let mut snapshot = series.snapshot(number)?;
        let open_space = OpenSpace::new(cpu.clone(), PlaneWishes::default(), series.clone());
        let mut engine = open_space.when_counted(number, &token)?;
        let settled = engine.steps().clone();
        let mut kinds = Vec::new();
        let mut object = None;
        for wait in WAITS_AFTER_SETTLING {
            engine.step_to(&(&settled + wait), &token)?;
            kinds = census::of_tree(&engine.tree()?, series.rule, cpu, &token)?.unwrap_or_default().kinds;
            let kind = kinds.iter().find(|kind| Some(kind.code.as_str()) == code);
            object = kind.and_then(|kind| Some((*kind.places.first()?, kind.picture.size())));
            if object.is_some() || code.is_none() {
                break;
            }
        }
        if code.is_some() {
            snapshot = PlaneSnapshot { tree: engine.tree()?, generation: engine.steps().clone(), ..snapshot };
        }
        let places = kinds.iter().filter(|kind| !kind.code.starts_with("xq")).flat_map(|kind| &kind.places);
        let ash = places.fold(series.region(), |region, &place| region.union(place.into()));
        Ok(Self { snapshot, object, ash })
    }
}

/// The cells that an apgcode spells.
pub fn picture_of(code: &str) -> Option<Board> {
    Some(formats::read_within(code.as_bytes(), Reach::Board).ok()?.boxed().ok()?.cells)
}
