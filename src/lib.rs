//! Conway's Game of Life on any GPU, built for speed.
//!
//! The supported interface is the `petri` program: its commands, flags and JSON.

mod catalog;
mod census;
mod cli;
mod desktop;
mod engine;
mod formats;
mod game;
mod gpu;
mod life;
mod pictures;
mod platform;
mod sim;
mod ui;

/// The program's entry point, which is no part of the library's interface.
#[doc(hidden)]
pub use cli::main;
