//! Bytes on their way from the GPU, which can be waited for or looked for later.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::Duration,
};

use super::{Gpu, Submission};
use super::{GpuError, Result};

type Mapping = std::result::Result<(), wgpu::BufferAsyncError>;

pub struct Readback {
    buffer: wgpu::Buffer,
    bytes: u64,
    mapped: Receiver<Mapping>,
}

fn failed(error: impl std::error::Error) -> GpuError {
    GpuError::Lost(error.to_string())
}

impl Readback {
    /// Of the first `bytes` of a readback buffer, as they are once the encoder's commands have run.
    pub fn new(encoder: &wgpu::CommandEncoder, buffer: &wgpu::Buffer, bytes: u64) -> Self {
        let (sender, mapped) = mpsc::channel();
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, ..bytes, move |result| drop(sender.send(result)));
        Self { buffer: buffer.clone(), bytes, mapped }
    }

    /// `submission` must be that of the encoder.
    pub fn wait<T>(self, gpu: &Gpu, submission: &Submission, take: impl FnOnce(&[u8]) -> T) -> Result<T> {
        gpu.wait(submission)?;
        // Another thread's poll may be the one that runs the callback.
        loop {
            match self.mapped.recv_timeout(Duration::from_millis(1)) {
                Err(RecvTimeoutError::Timeout) => drop(gpu.is_done(submission)?),
                mapping => return self.hand_over(mapping.map_err(failed)?, take),
            }
        }
    }

    /// Gives nothing until a wait or a later submission has found the bytes ready.
    pub fn look<T>(&self, take: impl FnOnce(&[u8]) -> T) -> Result<Option<T>> {
        self.mapped.try_recv().ok().map(|mapping| self.hand_over(mapping, take)).transpose()
    }

    fn hand_over<T>(&self, mapping: Mapping, take: impl FnOnce(&[u8]) -> T) -> Result<T> {
        mapping.map_err(failed)?;
        let taken = take(&self.buffer.get_mapped_range(..self.bytes).map_err(failed)?);
        self.buffer.unmap();
        Ok(taken)
    }
}

impl Gpu {
    /// Submits commands that fill a readback buffer, and hands its first `bytes` to `take`.
    pub fn read_back<T>(
        &self,
        encoder: wgpu::CommandEncoder,
        buffer: &wgpu::Buffer,
        bytes: u64,
        take: impl FnOnce(&[u8]) -> T,
    ) -> Result<T> {
        Readback::new(&encoder, buffer, bytes).wait(self, &self.submit(encoder), take)
    }

    /// Reads a plain texture of four bytes a texel, row after row.
    pub fn read_texture(&self, texture: &wgpu::Texture) -> Result<Vec<[u8; 4]>> {
        let row_bytes = (texture.width() * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.readback_buffer("pixels", u64::from(row_bytes) * u64::from(texture.height()));
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let mut encoder = self.encoder("pixels");
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.read_back(encoder, &buffer, buffer.size(), |bytes| {
            let rows = bytes.chunks(row_bytes as usize);
            rows.flat_map(|row| &row.as_chunks().0[..texture.width() as usize]).copied().collect()
        })
    }
}
