//! Conway's Game of Life on any GPU, built for speed.
//!
//! ```
//! use petri::{Device, Life};
//!
//! let mut life = Life::read(&Device::cpu()?, "b2o$2o$bo!".as_bytes(), 512)?;
//! life.step(1103)?;
//! assert_eq!(life.population()?, 116);
//!
//! let mut saved = Vec::new();
//! life.write_rle(&mut saved)?;
//! let mut on_gpu = Life::read(&Device::gpu()?, &saved[..], 0)?;
//! assert_eq!((on_gpu.generation(), on_gpu.live_cells()?), (1103, life.live_cells()?));
//!
//! let mut soup = Life::soup(&Device::cpu()?, 24, 24, 50.0, 1)?;
//! soup.step(637)?;
//! assert_eq!(soup.population()?, 8);
//! # Ok::<(), petri::Error>(())
//! ```

#![warn(missing_docs)]

mod api;
mod app;
mod atomic_file;
mod bench;
mod cancel;
mod catalog;
mod census;
mod chart;
mod cli;
mod collection;
mod count;
mod desktop;
mod document;
mod engine;
mod film;
mod font;
mod formats;
mod gallery;
mod gpu;
mod guard;
mod picture;
mod platform;
mod render;
mod rule;
mod run;
mod search;
mod show;
mod sweep;
mod ui;
mod words;
mod world;

pub use api::{Count, Device, Error, Life, Plane};
// The program's entry point is no part of the library's interface.
#[doc(hidden)]
pub use cli::main;
