//! A soup that is got ready to be looked at, perhaps with one of its objects pointed out.

use super::{plane::OpenSpace, soups::Series};
use crate::{
    cancel::CancelToken,
    census,
    engine::{Cpu, PlaneWishes, Result},
    formats::{self, Reach},
    world::{Board, PlaneSnapshot, Point, Size},
};

/// A ship that has only just formed may be too near the ash for a census to tell it apart.
const WAITS_AFTER_SETTLING: [u64; 3] = [0, 120, 1200];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Specimen {
    /// Its run starts from the soup.
    pub snapshot: PlaneSnapshot,
    /// The middle and the size of the object.
    pub object: Option<(Point, Size)>,
}

impl Specimen {
    /// At generation 0.
    pub fn fresh(series: &Series, number: u64) -> Result<Self> {
        Ok(Self { snapshot: series.snapshot(number)?, object: None })
    }

    /// As it has just settled, with an object of this code pointed out if a census finds one.
    pub fn with_object(series: &Series, number: u64, code: &str, cpu: &Cpu, token: &CancelToken) -> Result<Self> {
        let fresh = series.snapshot(number)?;
        let open_space = OpenSpace::new(cpu.clone(), PlaneWishes::default(), series.clone());
        let mut engine = open_space.when_counted(number, token)?;
        let settled = engine.steps().clone();
        let mut object = None;
        for wait in WAITS_AFTER_SETTLING {
            engine.step_to(&(&settled + wait), token)?;
            let kinds = census::of_tree(&engine.tree()?, series.rule, cpu, token)?.unwrap_or_default().kinds;
            let kind = kinds.into_iter().find(|kind| kind.code == code);
            object = kind.and_then(|kind| Some((*kind.places.first()?, kind.picture.size())));
            if object.is_some() {
                break;
            }
        }
        Ok(Self {
            snapshot: PlaneSnapshot { tree: engine.tree()?, generation: engine.steps().clone(), ..fresh },
            object,
        })
    }
}

/// The cells that an apgcode spells.
pub fn picture_of(code: &str) -> Option<Board> {
    Some(formats::read_within(code.as_bytes(), Reach::Board).ok()?.boxed().ok()?.cells)
}
