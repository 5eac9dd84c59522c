// Ends a compute pass by counting it, so that gpu/tally.rs can tell if the GPU dropped one.

@group(0) @binding(0) var<storage, read_write> passes: u32;

@compute @workgroup_size(1)
fn main() {
    passes += 1u;
}
