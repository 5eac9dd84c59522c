//! Compiles each compute shader once, and binds what it uses.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use wgpu::{BindingResource, BindingType, ErrorFilter, ShaderStages};

use super::{Gpu, bindings, flaws::Flaw};
use crate::{
    engine::{
        EngineError, Result,
        gpu::{Kernel, sides, sleep},
    },
    render::RenderPipelines,
    rule::Rule,
};

type Compiled = std::result::Result<wgpu::ComputePipeline, String>;

#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// Its source takes milliseconds to put together, and it is looked up for every dispatch.
    Step(Kernel),
    Source(String),
}

/// Threads compile different shaders at once, and wait for each other over the same one.
#[derive(Default)]
pub struct Pipelines {
    compute: Mutex<HashMap<Key, Arc<OnceLock<Compiled>>>>,
    pub offscreen: OnceLock<RenderPipelines>,
}

impl Gpu {
    pub fn compute_pipeline(&self, source: &str, groups: &[&[BindingType]]) -> Result<wgpu::ComputePipeline> {
        self.compiled_once(Key::Source(source.into()), || self.compile(source, groups))
    }

    pub fn step_pipeline(&self, kernel: Kernel) -> Result<wgpu::ComputePipeline> {
        self.compiled_once(Key::Step(kernel), || {
            if kernel.laws.rule != Rule::LIFE {
                self.act_out(Flaw::OtherRules);
            }
            if kernel.is_watched && self.candidate.flaw == Some(Flaw::Skipping) {
                return Err("a made-up flaw".to_owned());
            }
            let source_types = sides::source_types(self.hardware.reading);
            self.compile(&kernel.source(), &[&source_types, &sides::target_types(), &sleep::step_types()])
        })
    }

    /// A shader that the driver refuses is an error, and leaves the device fit for others.
    fn compiled_once(&self, key: Key, compile: impl FnOnce() -> Compiled) -> Result<wgpu::ComputePipeline> {
        let cell =
            self.pipelines.compute.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        let compiled = cell.get_or_init(|| self.compiling(compile)).clone();
        self.check()?;
        compiled.map_err(|cause| EngineError::ShaderRefused { adapter: self.candidate.info.name.clone(), cause })
    }

    fn compile(&self, source: &str, groups: &[&[BindingType]]) -> Compiled {
        self.act_out(Flaw::Compute);
        let invalid = self.device.push_error_scope(ErrorFilter::Validation);
        let refused = self.device.push_error_scope(ErrorFilter::Internal);
        let layouts: Vec<wgpu::BindGroupLayout> = groups.iter().map(|types| self.compute_layout(types)).collect();
        let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&self.pipeline_layout(&layouts.iter().collect::<Vec<_>>())),
            module: &self.shader(source),
            entry_point: Some("main"),
            compilation_options: Default::default(),
            cache: None,
        });
        let errors = [pollster::block_on(refused.pop()), pollster::block_on(invalid.pop())];
        errors.into_iter().flatten().next().map_or(Ok(pipeline), |error| Err(error.to_string().trim().to_owned()))
    }

    /// wgpu takes layouts with equal entries for one and the same.
    fn compute_layout(&self, types: &[BindingType]) -> wgpu::BindGroupLayout {
        bindings::layout(&self.device, ShaderStages::COMPUTE, types)
    }

    pub fn compute_group<const N: usize>(
        &self,
        types: [BindingType; N],
        resources: [BindingResource<'_>; N],
    ) -> wgpu::BindGroup {
        bindings::group(&self.device, &self.compute_layout(&types), resources)
    }
}
