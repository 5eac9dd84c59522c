//! `petri run`

use std::path::Path;

use anyhow::{Context, Result};

use super::{Answer, args::RunArgs, files, output::Output, stepping::step};
use crate::formats::{self, Export};

pub fn run(arguments: &RunArgs, output: Output) -> Result<Answer> {
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    if let Some(path) = &arguments.out {
        formats::check_writable(path).with_context(|| cannot_write(path))?;
    }
    let (summary, last) = step(&arguments.step, arguments.step.board.engine.cpu()?)?;
    let save = |path: &Path| files::save(path, &Export::whole_board(&last)?).with_context(|| cannot_write(path));
    let saved = arguments.out.as_deref().map(save).transpose();
    // The run's result is worth having even if it could not be saved.
    output.print(&summary)?;
    saved?;
    Ok(Answer::Yes)
}
