//! Finds the machine's GPUs and ranks them.

use wgpu::{Backend, DeviceType};

use super::{
    AdapterError, Layout, Packing,
    flaws::{self, Flaw},
    packing::LAYER_ROWS,
};
use crate::world::{Board, Size, memory};

/// Software drivers address a texture with 32-bit offsets, and some stop at this size.
const SOFTWARE_TEXTURE_BYTES: u64 = 1 << 30;
const WHOLE_BUDGET_PERCENT: u8 = 100;

/// OpenGL can only draw in a window if it is given the display here.
pub fn instance(display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>) -> wgpu::Instance {
    let defaults = wgpu::InstanceDescriptor::new_without_display_handle();
    // Beyond its budget Windows pages video memory out, and a board would crawl where it should be refused.
    let for_resource_creation = cfg!(windows).then_some(WHOLE_BUDGET_PERCENT);
    let memory_budget_thresholds = wgpu::MemoryBudgetThresholds { for_resource_creation, for_device_loss: None };
    // Labels are for wgpu's errors. `WGPU_DISCARD_HAL_LABELS=0` hands them on to the driver, for a frame debugger.
    let flags = wgpu::InstanceFlags::DISCARD_HAL_LABELS;
    wgpu::Instance::new(wgpu::InstanceDescriptor { display, flags, memory_budget_thresholds, ..defaults }.with_env())
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub adapter: wgpu::Adapter,
    pub info: wgpu::AdapterInfo,
    pub flaw: Option<Flaw>,
}

/// The adapters, with the likely fastest first.
pub fn candidates(instance: &wgpu::Instance) -> Vec<Candidate> {
    let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    let mut all: Vec<Candidate> =
        adapters.into_iter().map(|adapter| Candidate { info: adapter.get_info(), adapter, flaw: None }).collect();
    all.splice(..0, all.first().map(mock_cards).unwrap_or_default());
    all.sort_by_key(|candidate| {
        let class = match candidate.info.device_type {
            DeviceType::DiscreteGpu => 0,
            DeviceType::IntegratedGpu => 1,
            _ => 2,
        };
        (candidate.is_software(), !candidate.can_compute(), class, candidate.info.backend == Backend::Gl)
    });
    for candidate in &all {
        log::info!("found {}, {}, driver {:?}", candidate.title(), candidate.kind(), candidate.driver());
    }
    all
}

/// The adapters for work that needs no window.
pub fn windowless_candidates() -> Vec<Candidate> {
    candidates(&instance(None))
}

fn mock_cards(real: &Candidate) -> Vec<Candidate> {
    let card = |(number, flaw): (u32, Option<Flaw>)| {
        let mut card = real.clone();
        card.info.name = format!("Card {number}");
        card.info.device_type = DeviceType::DiscreteGpu;
        card.flaw = flaw;
        card
    };
    (1..).zip(flaws::of_mock_cards()).map(card).collect()
}

/// The candidates with `wanted` in their names, in any case.
pub fn named<'a>(candidates: &'a [Candidate], wanted: Option<&str>) -> impl Iterator<Item = &'a Candidate> {
    let wanted = wanted.unwrap_or_default().to_lowercase();
    candidates.iter().filter(move |candidate| candidate.info.name.to_lowercase().contains(&wanted))
}

/// The first candidate, or the first with `wanted` in its name.
pub fn first_named(candidates: &[Candidate], wanted: Option<&str>) -> Result<Candidate, AdapterError> {
    match named(candidates, wanted).next() {
        Some(candidate) => Ok(candidate.clone()),
        None if candidates.is_empty() => Err(AdapterError::NoDriver),
        None => {
            let mut found: Vec<String> = candidates.iter().map(|candidate| candidate.info.name.clone()).collect();
            found.dedup();
            Err(AdapterError::NoMatch { wanted: wanted.unwrap_or_default().to_owned(), found })
        }
    }
}

impl Candidate {
    pub fn is_software(&self) -> bool {
        self.info.device_type == DeviceType::Cpu
    }

    /// Tells adapters apart in stored tuning.
    pub fn key(&self) -> String {
        format!("{} {}", self.info.name, self.info.backend.to_str())
    }

    /// Tells adapters apart for people.
    pub fn title(&self) -> String {
        let interface = match self.info.backend {
            Backend::Vulkan => "Vulkan",
            Backend::Dx12 => "Direct3D 12",
            Backend::Metal => "Metal",
            Backend::Gl => "OpenGL",
            other => other.to_str(),
        };
        format!("{} on {interface}", self.info.name)
    }

    /// The driver's name and version.
    pub fn driver(&self) -> String {
        format!("{} {}", self.info.driver, self.info.driver_info).trim().to_owned()
    }

    pub fn kind(&self) -> &'static str {
        match self.info.device_type {
            DeviceType::DiscreteGpu => "discrete",
            DeviceType::IntegratedGpu => "integrated",
            DeviceType::VirtualGpu => "virtual",
            DeviceType::Cpu => "software",
            DeviceType::Other => "other",
        }
    }

    pub fn can_compute(&self) -> bool {
        let limits = self.adapter.limits();
        self.adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
            && limits.max_storage_textures_per_shader_stage >= 1
            && limits.max_storage_buffers_per_shader_stage >= 3
            // Older versions may offer compute shaders as an extension, in a language that lacks what they need.
            && self.opengl_version().is_none_or(|version| version >= (4, 3))
    }

    /// Whether all of a shader's textures are bound to one slot, and all its uniforms. wgpu takes the extension for
    /// compute shaders to mean that shaders can name their slots, which they cannot before OpenGL 4.2.
    pub fn has_one_slot(&self) -> bool {
        self.opengl_version().is_some_and(|version| version < (4, 2))
            && self.adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
    }

    /// None for OpenGL ES too, whose version starts with its name.
    fn opengl_version(&self) -> Option<(u32, u32)> {
        let mut numbers = self.info.driver_info.split(['.', ' ']).map(|number| number.parse().ok());
        Some((numbers.next()??, numbers.next()??)).filter(|_| self.info.backend == Backend::Gl)
    }

    pub fn can_dispatch_indirectly(&self) -> bool {
        self.adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::INDIRECT_EXECUTION)
    }

    /// Whether its textures come out of the machine's own memory.
    pub fn shares_memory(&self) -> bool {
        matches!(self.info.device_type, DeviceType::Cpu | DeviceType::IntegratedGpu)
    }

    /// Whether one board fits in a texture. A card's free memory cannot be asked for, only tried.
    pub fn holds(&self, size: Size, sheets: usize) -> bool {
        let mut limits = self.adapter.limits();
        if self.is_software() {
            limits.max_buffer_size = limits.max_buffer_size.min(SOFTWARE_TEXTURE_BYTES);
        }
        fits_in_a_texture(size, sheets, &limits)
    }

    /// The machine's memory that an engine and one copy of its board take.
    pub fn host_bytes(&self, size: Size, sheets: usize) -> u64 {
        let textures = if self.shares_memory() { 2 * Layout::new(size, Packing::Narrow, sheets).bytes() } else { 0 };
        Board::bytes_for(size) * sheets as u64 + textures
    }

    /// The largest square board, to a multiple of 1,024.
    pub fn largest_board(&self, sheets: usize) -> Size {
        let available = memory::available_bytes();
        let mut sizes = (1..=Size::MAX_SIDE / 1024).rev().map(|side| Size::square(side * 1024));
        sizes
            .find(|&size| self.holds(size, sheets) && self.host_bytes(size, sheets) <= available)
            .unwrap_or(Size::square(1024))
    }
}

/// wgpu knows no limit on a texture's bytes. That on a buffer's is what the driver promises for one allocation, or
/// else the 2 GiB that Direct3D and Vulkan promise for one resource.
fn fits_in_a_texture(size: Size, sheets: usize, limits: &wgpu::Limits) -> bool {
    Packing::ALL.into_iter().all(|packing| {
        let layout = Layout::new(size, packing, sheets);
        let extent = layout.extent();
        extent.width.max(LAYER_ROWS) <= limits.max_texture_dimension_2d
            && extent.depth_or_array_layers <= limits.max_texture_array_layers
            && layout.bytes() <= limits.max_buffer_size
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_fits_only_within_the_bytes_that_the_driver_promises() {
        let fits = |side: u32, sheets: usize, max_buffer_size: u64| {
            fits_in_a_texture(Size::square(side), sheets, &wgpu::Limits { max_buffer_size, ..Default::default() })
        };
        assert!(fits(121_856, 1, 1 << 31) && !fits(122_880, 1, 1 << 31));
        assert!(fits(60_416, 4, 1 << 31) && !fits(61_440, 4, 1 << 31));
        assert!(fits(Size::MAX_SIDE, 1, 1 << 32));
    }
}
