//! Decides which of an image's pixels become live cells.

use std::{borrow::Cow, str::FromStr};

use image::{
    GrayAlphaImage, GrayImage, Luma, LumaA,
    imageops::{self, BiLevel},
};

use super::{Image, ImageError, MAX_PIXELS, check_size};
use crate::{
    formats::ReadError,
    world::{Board, Cell, Size},
};

/// The brightness below which a pixel is dark, in percent. At 100, even white is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threshold(pub f64);

impl Default for Threshold {
    fn default() -> Self {
        Self(50.0)
    }
}

impl FromStr for Threshold {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let percent = text.trim().trim_end_matches('%').parse().ok().filter(|percent| (0.0..=100.0).contains(percent));
        percent.map(Self).ok_or("write a brightness as a percentage from 0 to 100")
    }
}

/// The cells that an image is scaled to, from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Across(pub u32);

impl FromStr for Across {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let cells = text.trim().parse().ok().filter(|cells| (1..=Size::MAX_SIDE).contains(cells));
        cells.map(Self).ok_or("write a number of cells from 1 to 131072")
    }
}

/// By default a pixel is a cell, live where it is dark and opaque.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tracing {
    pub across: Option<Across>,
    pub threshold: Threshold,
    /// Greys become a scatter of live cells.
    pub dither: bool,
    /// Exchanges live and dead.
    pub invert: bool,
}

impl Image {
    pub fn size_at(&self, Across(width): Across) -> Size {
        let height = f64::from(self.0.height()) * f64::from(width) / f64::from(self.0.width());
        Size::new(width, (height.round() as u32).max(1))
    }

    pub fn scaled(&self, across: Across) -> Result<Self, ImageError> {
        let size = self.size_at(across);
        check_size(size, MAX_PIXELS)?;
        // The pixels under a new one, of which there is always at least one. `imageops` would take 16 bytes for each.
        let under = |new: u32, new_side: u32, old_side: u32| {
            let old = |new: u32| (u64::from(new) * u64::from(old_side) / u64::from(new_side)) as u32;
            old(new)..old(new + 1).max(old(new) + 1)
        };
        let mean = |x: u32, y: u32| {
            let (columns, rows) = (under(x, size.width, self.0.width()), under(y, size.height, self.0.height()));
            let count = (columns.len() * rows.len()) as u64;
            let pixels = rows.flat_map(|y: u32| columns.clone().map(move |x: u32| self.0[(x, y)].0.map(u64::from)));
            let totals = pixels.fold([0; 2], |[ink, opacity], pixel| [ink + pixel[0], opacity + pixel[1]]);
            LumaA(totals.map(|total: u64| ((total + count / 2) / count) as u8))
        };
        Ok(Self(GrayAlphaImage::from_fn(size.width, size.height, mean)))
    }

    pub fn traced(&self, tracing: Tracing) -> Result<Board, ReadError> {
        let scaled = match tracing.across.filter(|across| across.0 != self.0.width()) {
            Some(across) => Cow::Owned(self.scaled(across)?),
            None => Cow::Borrowed(self),
        };
        let size = scaled.size();
        let least_darkness = 1.0 - tracing.threshold.0 / 100.0;
        // The ditherer needs a second column to pass its errors to.
        if tracing.dither && size.width > 1 {
            let dots = scaled.dithered(least_darkness);
            return Ok(Board::from_cells(size, |Cell { x, y }: Cell| (dots[(x, y)][0] > 0) != tracing.invert)?);
        }
        let is_dark =
            |LumaA([ink, opacity]): LumaA<u8>| opacity >= 128 && f64::from(ink) >= least_darkness * f64::from(opacity);
        Ok(Board::from_cells(size, |Cell { x, y }: Cell| is_dark(scaled.0[(x, y)]) != tracing.invert)?)
    }

    /// Half the cells are live where the image has this darkness. Black and white stay as they are.
    fn dithered(&self, middle_darkness: f64) -> GrayImage {
        let bend = 0.5_f64.ln() / middle_darkness.clamp(0.01, 0.99).ln();
        let shares: [u8; 256] =
            std::array::from_fn(|ink: usize| (255.0 * (ink as f64 / 255.0).powf(bend)).round() as u8);
        let share = |x: u32, y: u32| Luma([shares[usize::from(self.0[(x, y)][0])]]);
        let mut dots = GrayImage::from_fn(self.0.width(), self.0.height(), share);
        imageops::dither(&mut dots, &BiLevel);
        dots
    }
}
