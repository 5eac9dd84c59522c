//! What the user asks of the plane's engines, and making one accordingly.

use std::fmt;

use serde::Serialize;

use super::PlaneEngine;
use crate::{
    engine::{Cpu, Device, Identity},
    rule::Rule,
    world::{Tree, memory},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Algorithm {
    #[default]
    Tiles,
    HashLife,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Tiles { "tiles" } else { "HashLife" })
    }
}

/// Whatever is left out is Petri's to choose.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlaneWishes {
    pub algorithm: Option<Algorithm>,
    pub most_bytes: Option<u64>,
}

impl PlaneWishes {
    /// The most that the plane's engines may hold.
    pub fn bytes(self) -> u64 {
        self.most_bytes.unwrap_or_else(|| memory::obtainable_bytes() / 2)
    }
}

#[derive(Clone)]
pub struct PlaneDevice {
    cpu: Cpu,
    wishes: PlaneWishes,
}

impl PlaneDevice {
    pub fn new(cpu: Cpu, wishes: PlaneWishes) -> Self {
        Self { cpu, wishes }
    }

    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    pub fn identity(&self) -> Identity {
        self.cpu.identity()
    }

    /// For one of several engines that are to hold no more together than one may.
    pub fn with_share(&self, share: f64) -> Self {
        let most_bytes = Some((self.wishes.bytes() as f64 * share) as u64);
        Self::new(self.cpu.clone(), PlaneWishes { most_bytes, ..self.wishes })
    }

    pub fn with_algorithm(&self, algorithm: Option<Algorithm>) -> Self {
        Self::new(self.cpu.clone(), PlaneWishes { algorithm, ..self.wishes })
    }

    pub fn engine(&self, tree: &Tree, rule: Rule) -> PlaneEngine {
        PlaneEngine::new(tree, rule, self.cpu.clone(), self.wishes.algorithm, self.wishes.bytes())
    }
}
