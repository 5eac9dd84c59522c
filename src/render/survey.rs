//! Which blocks the first pass surveys, and the numbers that it needs for them.

use encase::ShaderType;

use super::{Frame, Memory, upload::Layout};
use crate::{
    gpu::Vec2,
    picture::{Detail, Picture, Placement},
    world::{Rect, Size},
};

/// Frames, or generations if fewer, until a cell looks its oldest, and until a trail is gone.
const AGEING_FRAMES: f32 = 60.0;
const FADING_FRAMES: f32 = 20.0;
/// While flicker is damped, those frames are counted by the clock, so that a show looks the same on any screen.
const DAMPED_FRAME_RATE: f64 = 30.0;
/// Eight bits would round a smaller step away.
const LEAST_DAMPED_FRAMES: f64 = 0.25;
/// Changes slower than three a second are not flicker.
const FLICKER_SECONDS: f64 = 1.0 / 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Survey {
    board: Size,
    placement: Placement,
    /// Counted in blocks from the board's corner.
    pub blocks: Rect,
    pub block_side: u32,
    pub detail: Detail,
    brightest: f32,
    /// In 255ths: a whole number, so that a survey holds a single cell's state exactly. It is 0 with two states.
    decay_per_state: u32,
}

/// `Survey` in shaders/draw/survey.wgsl.
#[derive(Clone, Copy, Default, ShaderType)]
pub struct SurveyUniform {
    held: Layout,
    #[shader(align(16))]
    board: Vec2<u32>,
    first_block: Vec2<u32>,
    block_side: u32,
    brightest: f32,
    ageing: f32,
    fading: f32,
    following: f32,
    earlier_scale: f32,
    earlier_offset: Vec2<f32>,
    earlier_blocks: Vec2<f32>,
    pub counts_top: u32,
    decay_per_state: u32,
}

impl Survey {
    /// A picture that was taken for another view gives what it can.
    pub fn new(frame: &Frame, picture: &Picture, most_blocks: u32) -> Self {
        let block_side = frame.block_side().max(picture.block_side());
        let wanted = frame.blocks(block_side);
        let blocks = Rect { width: wanted.width.min(most_blocks), height: wanted.height.min(most_blocks), ..wanted };
        let detail = match (frame.detail(), picture) {
            (Detail::Neighbours, Picture::Cells(cells)) if cells.neighbours.is_some() => Detail::Neighbours,
            (Detail::Neighbours | Detail::Next, Picture::Cells(cells)) if cells.next.is_some() => Detail::Next,
            _ => Detail::Cells,
        };
        Self {
            board: frame.board,
            placement: frame.placement,
            blocks,
            block_side,
            detail,
            brightest: frame.brightest() as f32,
            decay_per_state: u32::from(u8::MAX).checked_div(u32::from(frame.states) - 2).unwrap_or(0),
        }
    }

    fn true_block_side(&self) -> f64 {
        f64::from(self.block_side) * f64::from(self.placement.shrink).exp2()
    }

    pub fn is_preview(&self) -> bool {
        self.detail != Detail::Cells
    }

    /// A preview, and a survey of dying states, have other things in their channels than ages and trails.
    pub fn has_channels_of(&self, other: &Survey) -> bool {
        self.is_preview() == other.is_preview() && self.decay_per_state == other.decay_per_state
    }

    /// How many states beyond the first a full channel of decay stands for.
    pub fn states_per_decay(&self) -> f32 {
        if self.decay_per_state == 0 { 0.0 } else { f32::from(u8::MAX) / self.decay_per_state as f32 }
    }

    pub fn uniform(&self, held: Layout, earlier: Option<&Survey>, memory: Memory) -> SurveyUniform {
        let afresh = SurveyUniform {
            held,
            board: Vec2([self.board.width, self.board.height]),
            first_block: Vec2([self.blocks.x, self.blocks.y]),
            block_side: self.block_side,
            brightest: self.brightest,
            following: 1.0,
            decay_per_state: self.decay_per_state,
            ..SurveyUniform::default()
        };
        let (Some(earlier), Memory::After { generations, damped_seconds }) = (earlier, memory) else { return afresh };
        let most_frames = damped_seconds.map_or(1.0, |seconds| (seconds * DAMPED_FRAME_RATE).max(LEAST_DAMPED_FRAMES));
        let frames = (generations as f64).min(most_frames) as f32;
        let scale = self.true_block_side() / earlier.true_block_side();
        let moved = self.placement.origin - earlier.placement.origin;
        let offset = |moved: i64, own: u32, before: u32| {
            (moved as f64 / earlier.true_block_side() + f64::from(own) * scale - f64::from(before)) as f32
        };
        SurveyUniform {
            ageing: frames / AGEING_FRAMES,
            fading: frames / FADING_FRAMES,
            following: damped_seconds.map_or(1.0, |seconds| (seconds / FLICKER_SECONDS).min(1.0)) as f32,
            earlier_scale: scale as f32,
            earlier_offset: Vec2([
                offset(moved.x, self.blocks.x, earlier.blocks.x),
                offset(moved.y, self.blocks.y, earlier.blocks.y),
            ]),
            earlier_blocks: Vec2([earlier.blocks.width as f32, earlier.blocks.height as f32]),
            ..afresh
        }
    }
}
