//! Compiles each compute shader once, and binds what it uses.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, OnceLock, PoisonError},
    time::Instant,
};

use wgpu::{BindingResource, BindingType, ErrorFilter, ShaderStages};

use super::{Gpu, GpuError, Result, bindings, flaws::Flaw};

/// The error is the driver's complaint.
pub type Compiled = std::result::Result<wgpu::ComputePipeline, String>;

/// The pipelines of one GPU. Threads compile different shaders at once, and wait for each other over the same one.
pub struct PipelineCache<Key>(Mutex<HashMap<Key, Arc<OnceLock<Compiled>>>>);

impl<Key> Default for PipelineCache<Key> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Key: Eq + Hash> PipelineCache<Key> {
    /// A shader that the driver refuses is an error, and leaves the device fit for others.
    pub fn get(&self, gpu: &Gpu, key: Key, compile: impl FnOnce() -> Compiled) -> Result<wgpu::ComputePipeline> {
        let cell = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        let compiled = cell.get_or_init(|| gpu.compiling(compile)).clone();
        gpu.check()?;
        compiled.map_err(|cause| GpuError::ShaderRefused { adapter: gpu.candidate.info.name.clone(), cause })
    }
}

impl Gpu {
    pub fn compute_pipeline(
        &self,
        label: &str,
        source: &str,
        groups: &[&[BindingType]],
    ) -> Result<wgpu::ComputePipeline> {
        self.entry_pipeline(label, source, "main", groups)
    }

    pub fn entry_pipeline(
        &self,
        label: &str,
        source: &str,
        entry_point: &'static str,
        groups: &[&[BindingType]],
    ) -> Result<wgpu::ComputePipeline> {
        self.pipelines.get(self, (source.to_owned(), entry_point), || self.compile(label, source, entry_point, groups))
    }

    /// For a [`PipelineCache`].
    pub fn compile(&self, label: &str, source: &str, entry_point: &str, groups: &[&[BindingType]]) -> Compiled {
        self.act_out(Flaw::Compute);
        let started = Instant::now();
        let invalid = self.device.push_error_scope(ErrorFilter::Validation);
        let refused = self.device.push_error_scope(ErrorFilter::Internal);
        let layouts: Vec<_> = groups.iter().map(|types| self.compute_layout(label, types)).collect();
        let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(label),
            layout: Some(&self.pipeline_layout(label, &layouts.iter().collect::<Vec<_>>())),
            module: &self.shader(label, source),
            entry_point: Some(entry_point),
            compilation_options: Default::default(),
            cache: None,
        });
        let errors = [pollster::block_on(refused.pop()), pollster::block_on(invalid.pop())];
        if let Some(error) = errors.into_iter().flatten().next() {
            log::error!("the {label} shader was refused: {error}");
            return Err(error.to_string().trim().to_owned());
        }
        log::debug!("compiled the {label} shader in {:.0?}", started.elapsed());
        Ok(pipeline)
    }

    /// wgpu takes layouts with equal entries for one and the same.
    fn compute_layout(&self, label: &str, types: &[BindingType]) -> wgpu::BindGroupLayout {
        bindings::layout(&self.device, label, ShaderStages::COMPUTE, types)
    }

    pub fn compute_group<const N: usize>(
        &self,
        label: &str,
        types: [BindingType; N],
        resources: [BindingResource<'_>; N],
    ) -> wgpu::BindGroup {
        bindings::group(&self.device, label, &self.compute_layout(label, &types), resources)
    }
}
