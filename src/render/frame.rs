//! What a frame shows of a board, and the numbers that the drawing shaders need for it.

use bytemuck::{Pod, Zeroable};

use crate::world::{Edges, Laws, Rect, Size};

/// Blocks double in size before they get narrower than this on screen.
const LEAST_PIXELS_PER_BLOCK: f64 = 0.8;
/// From this size on, cells are drawn one by one, and the grid fades in.
pub(super) const CLOSE_UP_PIXELS: f64 = 5.0;

/// sRGB, as it is to appear.
pub type Colour = [u8; 4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    pub dead: Colour,
    /// For a zoomed-out pixel with little life under it.
    pub sparse: Colour,
    pub live: Colour,
    /// For long-lived cells, those that have just died, and zoomed-out activity. Alpha is how strongly each shows.
    pub old: Colour,
    pub trail: Colour,
    pub heat: Colour,
    pub grid: Colour,
    pub birth: Colour,
    pub death: Colour,
    pub black_counter: Colour,
    pub white_counter: Colour,
}

/// How births and deaths are previewed. The numbers are those of `shaders/draw/draw.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    None = 0,
    Rings = 1,
    Counters = 2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The pixels to draw in.
    pub viewport: Rect,
    /// The pixel at which the board's top left corner lies.
    pub corner: [f64; 2],
    pub pixels_per_cell: f64,
    pub laws: Laws,
    /// Sets the exposure when zoomed out.
    pub population: u64,
    pub marks: Marks,
    pub counts: bool,
    pub palette: Palette,
    pub memory: Memory,
}

/// How a frame builds on the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Memory {
    /// Another board, or another time: no ages or trails carry over.
    Forget,
    /// So many generations have passed. With `damped_seconds`, the time that they took, flicker is smoothed out.
    After { generations: u64, damped_seconds: Option<f64> },
}

/// `Survey` in shaders/draw/survey.wgsl.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Survey {
    first_block: [u32; 2],
    pub block_side: u32,
    dead_edges: u32,
    birth: u32,
    survival: u32,
    pub blocks: [u32; 2],
    brightest: f32,
    ageing: f32,
    fading: f32,
    following: f32,
    earlier_offset: [f32; 2],
    earlier_blocks: [f32; 2],
    earlier_scale: f32,
    pub counts_top: u32,
    padding: [f32; 2],
}

impl Survey {
    /// Frames, or generations if fewer, until a cell looks its oldest, and until a trail is gone.
    const AGEING_FRAMES: f32 = 60.0;
    const FADING_FRAMES: f32 = 20.0;
    /// Changes slower than three a second are not flicker.
    const FLICKER_SECONDS: f64 = 1.0 / 3.0;

    pub fn building_on(self, earlier: Option<&Survey>, memory: Memory) -> Self {
        let (Some(earlier), Memory::After { generations, damped_seconds }) = (earlier, memory) else { return self };
        let scale = f64::from(self.block_side) / f64::from(earlier.block_side);
        let frames = generations.min(1) as f32;
        Self {
            ageing: frames / Self::AGEING_FRAMES,
            fading: frames / Self::FADING_FRAMES,
            following: damped_seconds.map_or(1.0, |seconds| (seconds / Self::FLICKER_SECONDS).min(1.0)) as f32,
            earlier_offset: [0, 1]
                .map(|axis| (f64::from(self.first_block[axis]) * scale - f64::from(earlier.first_block[axis])) as f32),
            earlier_blocks: earlier.blocks.map(|count| count as f32),
            earlier_scale: scale as f32,
            ..self
        }
    }
}

/// `View` in shaders/draw/draw.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct View {
    origin: [f32; 2],
    last_block: [f32; 2],
    pixels_per_block: f32,
    grid_strength: f32,
    marks: u32,
    counts: u32,
    colours: [[f32; 4]; 11],
}

impl Frame {
    /// Marks need cells of about a pixel, and counts far more.
    pub const LEAST_PIXELS_FOR_MARKS: f64 = LEAST_PIXELS_PER_BLOCK;
    pub const LEAST_PIXELS_FOR_COUNTS: f64 = 16.0;

    /// The pixels that the board covers, if any.
    pub fn covered(&self, board: Size) -> Option<Rect> {
        let span = |axis: usize, cells: u32, pixels: std::ops::Range<u32>| {
            let first = (self.corner[axis] - 0.5).ceil();
            let end = (self.corner[axis] + f64::from(cells) * self.pixels_per_cell - 0.5).ceil().max(first + 1.0);
            let [first, end] = [first, end].map(|pixel| pixel.clamp(pixels.start.into(), pixels.end.into()) as u32);
            (first < end).then(|| (first, end - first))
        };
        let (x, width) = span(0, board.width, self.viewport.columns())?;
        let (y, height) = span(1, board.height, self.viewport.rows())?;
        Some(Rect { x, y, width, height })
    }

    /// The blocks under those pixels, and one more on each side for blending.
    pub(super) fn survey(&self, board: Size, covered: Rect) -> Survey {
        let block_side =
            ((LEAST_PIXELS_PER_BLOCK / self.pixels_per_cell).ceil() as u32).clamp(1, 1024).next_power_of_two();
        let span = |axis: usize, cells: u32, pixels: std::ops::Range<u32>| {
            let block =
                |pixel: u32| (f64::from(pixel) - self.corner[axis]) / self.pixels_per_cell / f64::from(block_side);
            let last = cells.div_ceil(block_side) - 1;
            let first = ((block(pixels.start) - 1.0) as u32).min(last);
            (first, ((block(pixels.end) + 1.0) as u32).min(last) - first + 1)
        };
        let ((x, width), (y, height)) =
            (span(0, board.width, covered.columns()), span(1, board.height, covered.rows()));
        Survey {
            first_block: [x, y],
            block_side,
            dead_edges: u32::from(self.laws.edges == Edges::Dead),
            birth: self.laws.rule.birth_mask(),
            survival: self.laws.rule.survival_mask(),
            blocks: [width, height],
            brightest: brightest(self.population as f64 / board.cells() as f64, (1.1 / self.pixels_per_cell).max(1.0))
                as f32,
            following: 1.0,
            ..Survey::zeroed()
        }
    }

    pub(super) fn view(&self, survey: &Survey, previewing: bool, counts: bool) -> View {
        let pixels_per_block = self.pixels_per_cell * f64::from(survey.block_side);
        let Palette { dead, sparse, live, old, trail, heat, grid, birth, death, black_counter, white_counter } =
            self.palette;
        // A preview's survey has other things in those channels, and single cells have trails in place of heat.
        let [old, trail] = if previewing { [[0; 4]; 2] } else { [old, trail] };
        let (trail, heat) = if survey.block_side == 1 { (trail, [0; 4]) } else { ([0; 4], heat) };
        View {
            origin: [0, 1]
                .map(|axis| (-self.corner[axis] / pixels_per_block - f64::from(survey.first_block[axis])) as f32),
            last_block: survey.blocks.map(|count| (count - 1) as f32),
            pixels_per_block: pixels_per_block as f32,
            grid_strength: (self.pixels_per_cell / CLOSE_UP_PIXELS - 0.7).min(1.0) as f32,
            marks: if previewing { self.marks as u32 } else { 0 },
            counts: counts.into(),
            colours: [dead, sparse, live, old, trail, heat, grid, birth, death, black_counter, white_counter]
                .map(|colour| colour.map(|channel| f32::from(channel) / 255.0)),
        }
    }
}

/// The share of live cells that makes a pixel of `side` cells fully bright. Larger pixels vary less about the
/// board's `mean`, so they get a narrower range, and on a nearly empty board one glider is enough. It has no steps,
/// so that the brightness does not jump while zooming.
fn brightest(mean: f64, side: f64) -> f64 {
    let widest = (0.4 + mean + 0.75 / side).min(1.0);
    (mean * (1.8 + 36.0 / side)).max(4.0 / (side * side)).min(widest)
}
