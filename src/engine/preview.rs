//! What the next generation will do to the cells in view. They are really stepped, so the renderer needs no rule.

use std::sync::OnceLock;

use super::{Cpu, Device, Engine, Result};
use crate::{
    picture::{CellsInView, Detail, Picture, PlanePicture, PlaneView},
    rule::Rule,
    world::{Board, Cell, Edges, Rect, Region, Size, Tree, World, reference},
};

/// How far a rule looks.
const RANGE: u32 = 1;

pub fn of(engine: &mut dyn Engine, rect: Rect, detail: Detail) -> Result<CellsInView> {
    // The margin brings in whatever lies beyond an edge, so the patch's own edges reach no cell in view.
    let patch = engine.read(Region::from(rect).grown(RANGE.into()))?;
    Ok(CellsInView { corner: rect.corner(), ..within_margin(patch, engine.rule(), detail)? })
}

pub fn picture_of_plane(tree: &Tree, rule: Rule, view: PlaneView) -> Result<PlanePicture> {
    let mut taken = PlanePicture::of(tree, view)?;
    if view.detail != Detail::Cells {
        let patch = tree.read(taken.region().grown(RANGE.into()))?;
        taken.picture = Picture::Cells(within_margin(patch, rule, view.detail)?);
    }
    Ok(taken)
}

fn within_margin(patch: Board, rule: Rule, detail: Detail) -> Result<CellsInView> {
    let Size { width, height } = patch.size();
    let inner = Rect::new(Cell::new(RANGE, RANGE), Size::new(width - 2 * RANGE, height - 2 * RANGE));
    let now = patch.cropped(inner)?;
    let neighbours = (detail == Detail::Neighbours).then(|| {
        let cells = inner.rows().flat_map(|y| inner.columns().map(move |x| Cell::new(x, y)));
        cells.map(|cell| reference::live_neighbours(&patch, cell, rule, Edges::Dead) as u8).collect()
    });
    let mut ahead = spare_thread()?.engine(&World::new(patch, Edges::Dead), rule)?;
    ahead.step(1)?;
    Ok(CellsInView { corner: Cell::default(), now, next: Some(ahead.read(inner.into())?), neighbours })
}

/// Kept, since a stroke asks for a preview at every move.
fn spare_thread() -> Result<&'static Cpu> {
    static SPARE: OnceLock<Cpu> = OnceLock::new();
    if let Some(cpu) = SPARE.get() {
        return Ok(cpu);
    }
    let cpu = Cpu::new(Some(1))?;
    Ok(SPARE.get_or_init(|| cpu))
}
