//! `petri run`

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::{
    Answer,
    args::RunArgs,
    files,
    output::{self, Output},
    recorder::Recorder,
    stepping::{Stepped, step},
};
use crate::{
    atomic_file::cannot_write,
    formats::{self, Export, PlaneExport},
    world::Moment,
};

pub fn run(arguments: &RunArgs, output: Output) -> Result<Answer> {
    if let Some(path) = &arguments.out {
        formats::check_writable(path).with_context(|| cannot_write(path))?;
    }
    let board = &arguments.step.board;
    let mut recorder = Recorder::new(&arguments.trace, arguments.plot.as_deref())?;
    let Stepped { summary, last, failure } = step(&arguments.step, board.engine.cpu()?, recorder.as_mut())?;
    let save = |path: &Path| match &last {
        Moment::OnBoard(last) => files::save(path, &Export::whole_board(last)?),
        Moment::OnPlane(last) => files::save(path, &PlaneExport::whole(last)),
    };
    let saved = arguments.out.as_deref().map(|path| save(path).with_context(|| cannot_write(path))).transpose();
    let recorded = recorder.map_or(Ok(()), |recorder| recorder.finish(&summary.subject(board.source_name())));
    // The run's result is worth having even if it could not be saved.
    output.print(&summary)?;
    match (failure, saved?.and(arguments.out.as_ref())) {
        (None, path) => {
            path.and_then(|path| formats::warning_for(path, last.rule())).into_iter().for_each(output::note);
            recorded.map(|()| Answer::Yes)
        }
        (Some(failure), Some(path)) => bail!("{failure}. That generation is saved in {}", path.display()),
        (Some(failure), None) => bail!("{failure}. With --out FILE.mc, that generation would have been saved"),
    }
}
