//! What the next generation will do to the cells in view. They are really stepped, so the renderer needs no rule.

use std::sync::OnceLock;

use super::{Cpu, Device, Engine, Result};
use crate::{
    picture::{CellsInView, Detail, Picture, PlanePicture, PlaneView},
    rule::{Phase, Rule},
    world::{Board, Cell, Edges, Rect, Region, Size, Tree, World, reference},
};

pub fn of(engine: &mut dyn Engine, rect: Rect, detail: Detail) -> Result<CellsInView> {
    let rule = engine.rule();
    // The margin brings in whatever lies beyond an edge, so the patch's own edges reach no cell in view.
    let patch = engine.read(Region::from(rect).grown(rule.range().into()))?;
    Ok(CellsInView { corner: rect.corner(), ..within_margin(patch, rule, engine.phase(), detail)? })
}

pub fn picture_of_plane(tree: &Tree, rule: Rule, view: PlaneView) -> Result<PlanePicture> {
    let mut taken = PlanePicture::of(tree, view)?;
    if view.detail != Detail::Cells {
        let patch = tree.read(taken.region().grown(rule.range().into()))?;
        taken.picture = Picture::Cells(within_margin(patch, rule, tree.phase(), view.detail)?);
    }
    Ok(taken)
}

fn within_margin(patch: Board, rule: Rule, phase: Phase, detail: Detail) -> Result<CellsInView> {
    let Size { width, height } = patch.size();
    let range = rule.range();
    let inner = Rect::new(Cell::new(range, range), Size::new(width - 2 * range, height - 2 * range));
    let now = patch.cropped(inner)?;
    // A cell has room for one digit.
    let neighbours = (detail == Detail::Neighbours && range == 1).then(|| {
        let cells = inner.rows().flat_map(|y| inner.columns().map(move |x| Cell::new(x, y)));
        cells.map(|cell| reference::live_neighbours(&patch, cell, rule, Edges::Dead) as u8).collect()
    });
    let mut ahead = spare_thread()?.engine(&World::new(patch, Edges::Dead).in_phase(phase), rule)?;
    ahead.step(1)?;
    let later = ahead.read(inner.into())?;
    let next = Board::from_rows(now.size(), |y, row| {
        for (index, word) in row.iter_mut().enumerate() {
            let dying = now.row(y)[index] & !now.firing_word(y, index);
            *word = later.firing_word(y, index) | dying;
        }
    })?;
    Ok(CellsInView { corner: Cell::default(), now, next: Some(next), neighbours })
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
