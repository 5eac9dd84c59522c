//! Runs the built program as a user would. One binary, because each links the whole graphics stack.

// A test fails by panicking, and so may its helpers.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod charts;
mod commands;
#[cfg(target_os = "linux")]
mod drivers;
mod errors;
mod home;
mod imports;
mod layout;
mod library;
mod outcomes;
mod output;
mod plane;
#[cfg(windows)]
mod roaming;
mod rules;
mod search;
mod shows;
#[cfg(target_os = "linux")]
mod stopping;
#[cfg(target_os = "linux")]
mod window;
