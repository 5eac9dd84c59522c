//! The tables and charts that a command writes besides its result.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::{
    atomic_file::{AtomicFile, cannot_write},
    chart::{self, Chart},
};

/// The name must say what it is, so that a slip of the hand does not put a table in a pattern's or a chart's place.
pub fn check_table(path: Option<&Path>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
        bail!("{}: a table is saved as .csv; end the name with that", cannot_write(path));
    }
    AtomicFile::check(path).with_context(|| cannot_write(path))
}

pub fn check_chart(path: Option<&Path>) -> Result<()> {
    path.map_or(Ok(()), |path| chart::check_writable(path).with_context(|| cannot_write(path)))
}

/// The chart is made only if there is a file for it.
pub fn save_chart(path: Option<&Path>, chart: impl FnOnce() -> Chart) -> Result<()> {
    path.map_or(Ok(()), |path| chart().save(path).with_context(|| cannot_write(path)))
}
