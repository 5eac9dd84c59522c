//! Puts Rust structs into uniform buffers. encase lays them out by WGSL's rules, so none has padding of its own.

use encase::{DynamicUniformBuffer, ShaderType, internal::WriteInto, vector::AsRefVectorParts, vector::VectorScalar};

use super::{Gpu, bindings::OFFSET_ALIGNMENT};

/// WGSL's `vec2`. A plain array would be laid out as WGSL's `array`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2<T>(pub [T; 2]);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec4<T>(pub [T; 4]);

impl<T: VectorScalar> AsRefVectorParts<T, 2> for Vec2<T> {
    fn as_ref_parts(&self) -> &[T; 2] {
        &self.0
    }
}

impl<T: VectorScalar> AsRefVectorParts<T, 4> for Vec4<T> {
    fn as_ref_parts(&self) -> &[T; 4] {
        &self.0
    }
}

encase::impl_vector!(2, Vec2<T>);
encase::impl_vector!(4, Vec4<T>);

impl Gpu {
    /// Value n lies at the dynamic offset of n times [`OFFSET_ALIGNMENT`].
    pub fn uniform_buffer<T: ShaderType + WriteInto>(&self, label: &str, values: &[T]) -> wgpu::Buffer {
        self.filled_buffer(label, &self.laid_out(values), wgpu::BufferUsages::UNIFORM)
    }

    pub fn write_uniform<T: ShaderType + WriteInto>(&self, buffer: &wgpu::Buffer, value: T) {
        self.queue.write_buffer(buffer, 0, &self.laid_out(&[value]));
    }

    fn laid_out<T: ShaderType + WriteInto>(&self, values: &[T]) -> Vec<u8> {
        let mut buffer = DynamicUniformBuffer::new_with_alignment(Vec::new(), OFFSET_ALIGNMENT.into());
        for value in values {
            if let Err(error) = buffer.write(value) {
                self.fail(&error.to_string());
            }
        }
        // A binding takes a whole slot, even the last.
        let mut bytes = buffer.into_inner();
        bytes.resize(bytes.len().next_multiple_of(OFFSET_ALIGNMENT as usize), 0);
        bytes
    }
}
