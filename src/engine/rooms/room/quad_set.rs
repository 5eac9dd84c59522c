//! Some quads of a room, as a word for each panel.

use super::{PANEL_QUADS, PANELS};
use crate::engine::rooms::swatch::ones;

pub struct QuadSet {
    /// A bit for each panel that may have any.
    pub panels: u128,
    pub quads: [u64; PANELS],
}

impl QuadSet {
    pub const EMPTY: Self = Self { panels: 0, quads: [0; PANELS] };

    #[inline(always)]
    pub fn add(&mut self, panel: usize, quads: u64) {
        self.quads[panel % PANELS] |= quads;
        self.panels |= u128::from(quads != 0) << (panel % PANELS);
    }

    #[inline(always)]
    pub fn take_panel(&mut self) -> Option<(usize, u64)> {
        let panel = (self.panels != 0).then(|| self.panels.trailing_zeros() as usize)?;
        self.panels &= self.panels - 1;
        Some((panel, std::mem::take(&mut self.quads[panel])))
    }

    pub fn each_panel(&self) -> impl Iterator<Item = (usize, u64)> + '_ {
        let panels = ones(self.panels as u64).chain(ones((self.panels >> 64) as u64).map(|panel| panel + 64));
        panels.map(|panel| (panel, self.quads[panel]))
    }

    pub fn each_quad(&self) -> impl Iterator<Item = usize> + '_ {
        self.each_panel().flat_map(|(panel, quads)| ones(quads).map(move |quad| panel * PANEL_QUADS + quad))
    }
}
