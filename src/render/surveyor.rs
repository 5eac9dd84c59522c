//! The first pass: from a picture to a texel for each block in view. Each survey builds on the one before.

use wgpu::{BindingResource, TextureUsages};

use super::{
    Frame, Memory, RenderPipelines,
    passes::record_pass,
    pipelines::SURVEY_FORMAT,
    survey::{Survey, SurveyUniform},
    upload::{Layout, Upload},
};
use crate::{
    gpu::{Gpu, bindings},
    picture::Picture,
    world::{Rect, Size},
};

/// Surveying a cell costs about as much as this many steps of it.
const UPDATES_PER_SURVEYED_CELL: u64 = 8;
/// Textures are rounded up to this, so that zooming seldom needs new ones.
const TEXTURE_STEP: u32 = 256;

/// One of the two textures that take turns, and the group for a survey that builds on it.
#[derive(Clone)]
struct Side {
    view: wgpu::TextureView,
    group: wgpu::BindGroup,
}

impl Side {
    fn new(gpu: &Gpu, pipelines: &RenderPipelines, uniform: &wgpu::Buffer, least: Size) -> Self {
        let side = |side: u32| side.next_multiple_of(TEXTURE_STEP).min(gpu.device.limits().max_texture_dimension_2d);
        let size = Size::new(side(least.width), side(least.height));
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let view = gpu.plain_texture("survey", size, SURVEY_FORMAT, usage).create_view(&Default::default());
        let resources = [uniform.as_entire_binding(), BindingResource::TextureView(&view)];
        Self { group: bindings::group(&gpu.device, "survey", &pipelines.layouts.survey, resources), view }
    }

    fn size(&self) -> Size {
        Size::new(self.view.texture().width(), self.view.texture().height())
    }
}

/// How a picture is read.
struct Reader {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    held: Layout,
}

/// What the latest side holds.
#[derive(Clone, Copy)]
struct Made {
    revision: u64,
    survey: Survey,
    /// It shows a brightness that has not caught up with the board.
    lags: bool,
}

pub struct Surveyor {
    gpu: Gpu,
    pipelines: RenderPipelines,
    uniform: wgpu::Buffer,
    latest: Side,
    spare: Side,
    made: Option<Made>,
    upload: Upload,
    /// The revision of the picture that has been uploaded, and how it lies.
    uploaded: Option<(u64, Layout)>,
}

impl Surveyor {
    pub fn new(gpu: &Gpu, pipelines: RenderPipelines) -> Self {
        let uniform = gpu.uniform_buffer("survey", &[SurveyUniform::default()]);
        let [latest, spare] = [(); 2].map(|()| Side::new(gpu, &pipelines, &uniform, Size::square(1)));
        let upload = Upload::new(gpu);
        Self { gpu: gpu.clone(), pipelines, uniform, latest, spare, made: None, upload, uploaded: None }
    }

    /// The texture of the last survey.
    pub fn result(&self) -> &wgpu::TextureView {
        &self.latest.view
    }

    /// Records nothing if this `revision` of the picture has just been surveyed in the same way, and no time has passed.
    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        picture: &Picture,
        revision: u64,
        frame: &Frame,
    ) -> Survey {
        // A survey in two passes keeps its counts in the lower half of a texture.
        let texels_per_block = if self.pipelines.surveys.second_pass.is_some() { 2 } else { 1 };
        let survey = Survey::new(frame, picture, self.gpu.device.limits().max_texture_dimension_2d / texels_per_block);
        let is_damped = matches!(frame.memory, Memory::After { damped_seconds: Some(_), .. });
        let is_current = |made: Made| made.revision == revision && made.survey == survey && (is_damped || !made.lags);
        let has_aged = matches!(frame.memory, Memory::After { generations: 1.., .. });
        if self.made.is_some_and(is_current) && !has_aged {
            return survey;
        }

        let second_pass = self.pipelines.surveys.second_pass.clone().filter(|_| !survey.is_preview());
        let mut remembered = self.made.map(|made| made.survey).filter(|made| made.has_channels_of(&survey));
        let mut earlier = self.latest.clone();
        let has_grown = self.make_room(Size::new(survey.blocks.width, survey.blocks.height * texels_per_block));
        // Ages and trails carry over to larger textures, unless the earlier one must also hold the counts.
        if has_grown && second_pass.is_some() {
            earlier = self.latest.clone();
            remembered = None;
        }
        std::mem::swap(&mut self.latest, &mut self.spare);

        let reader = self.reader(picture, revision, &survey);
        let mut uniform = survey.uniform(reader.held, remembered.as_ref(), frame.memory);
        uniform.counts_top = earlier.size().height / 2;
        self.gpu.write_uniform(&self.uniform, uniform);
        let texels = survey.blocks.size().rect();
        let sheets = 1 + (frame.states - 1).next_power_of_two().ilog2();
        let reads_per_block = u64::from(survey.block_side / picture.block_side()).pow(2) * u64::from(sheets);
        if let Some(second_pass) = second_pass {
            // A pass may not be given the texture that it writes, even one that it does not read.
            let counts = Rect { y: uniform.counts_top, ..texels };
            self.record_in_bands(encoder, &reader, [&self.latest, &earlier], counts, reads_per_block);
            record_pass(encoder, &second_pass, [&earlier.group; 2], &self.latest.view, texels);
        } else {
            self.record_in_bands(encoder, &reader, [&earlier, &self.latest], texels, reads_per_block);
        }
        self.made = Some(Made { revision, survey, lags: is_damped });
        survey
    }

    /// Says whether that took new textures.
    fn make_room(&mut self, needed: Size) -> bool {
        if self.spare.size().holds(needed) {
            return false;
        }
        let size = needed.max_each(self.spare.size());
        self.latest = Side::new(&self.gpu, &self.pipelines, &self.uniform, size);
        self.spare = Side::new(&self.gpu, &self.pipelines, &self.uniform, size);
        true
    }

    fn reader(&mut self, picture: &Picture, revision: u64, survey: &Survey) -> Reader {
        let RenderPipelines { layouts, surveys, .. } = &self.pipelines;
        let device = &self.gpu.device;
        let uploaded = self.uploaded.filter(|(uploaded, _)| *uploaded == revision).map(|(_, held)| held);
        let (pipeline, held) = match picture {
            Picture::Texture(board) => {
                let group = bindings::group(device, "board", &layouts.board, board.resources());
                let pipeline = surveys.of_texture[board.packing() as usize].clone();
                return Reader { pipeline, group, held: Layout::default() };
            }
            Picture::Cells(cells) => {
                let pipeline = if survey.is_preview() { &surveys.preview } else { &surveys.of_cells };
                (pipeline, uploaded.unwrap_or_else(|| self.upload.cells(cells)))
            }
            Picture::Blocks(blocks) => (&surveys.of_blocks, uploaded.unwrap_or_else(|| self.upload.blocks(blocks))),
        };
        self.uploaded = Some((revision, held));
        let words = self.upload.view();
        let group = bindings::group(device, "picture", &layouts.words, [BindingResource::TextureView(&words)]);
        Reader { pipeline: pipeline.clone(), group, held }
    }

    /// The whole of a huge board would be too long for one submission, so then each band has its own.
    fn record_in_bands(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        reader: &Reader,
        [source, target]: [&Side; 2],
        texels: Rect,
        reads_per_block: u64,
    ) {
        let groups = [&reader.group, &source.group];
        let updates_per_row = u64::from(texels.width) * reads_per_block * UPDATES_PER_SURVEYED_CELL;
        let band_rows = (self.gpu.hardware.submission_updates() / updates_per_row).max(1);
        if band_rows >= texels.height.into() {
            return record_pass(encoder, &reader.pipeline, groups, &target.view, texels);
        }
        for y in texels.rows().step_by(band_rows as usize) {
            let band = Rect { y, height: (band_rows as u32).min(texels.rows().end - y), ..texels };
            let mut encoder = self.gpu.encoder("survey");
            record_pass(&mut encoder, &reader.pipeline, groups, &target.view, band);
            self.gpu.submit(encoder);
        }
    }
}
