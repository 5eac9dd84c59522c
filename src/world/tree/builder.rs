//! Makes nodes so that equal ones are shared, and so that too many are an error and not the end of the program.

use rustc_hash::FxHashMap;

use super::{Fingerprint, Node, Quarters, Rows};
use crate::world::{OutOfMemory, memory};

const BYTES_BETWEEN_LOOKS: u64 = 32 << 20;

#[derive(Default)]
pub struct Builder {
    known: FxHashMap<Fingerprint, Node>,
    bytes: u64,
    bytes_at_last_look: u64,
}

impl Builder {
    pub fn leaf(&mut self, rows: &Rows) -> Result<Node, OutOfMemory> {
        self.shared(Node::leaf(rows), 0)
    }

    pub fn branch(&mut self, quarters: Quarters) -> Result<Node, OutOfMemory> {
        let node = Node::branch(quarters);
        let population_bytes = node.population().log2() / 8;
        self.shared(node, population_bytes.into())
    }

    fn shared(&mut self, node: Node, extra_bytes: u64) -> Result<Node, OutOfMemory> {
        if let Some(known) = self.known.get(&node.fingerprint()) {
            return Ok(known.clone());
        }
        self.bytes += Node::BYTES + extra_bytes;
        if self.bytes - self.bytes_at_last_look > BYTES_BETWEEN_LOOKS {
            self.bytes_at_last_look = self.bytes;
            // Before the next look, this table and those of its caller may each double.
            memory::ensure(3 * BYTES_BETWEEN_LOOKS + self.bytes)?;
        }
        self.known.insert(node.fingerprint(), node.clone());
        Ok(node)
    }
}
