//! `petri census`

use std::{fmt, time::Instant};

use anyhow::{Context, Result};
use serde::Serialize;

use super::{Answer, args::StepArgs, output::Output, run::step, summary::Summary};
use crate::{census, life::grouped};

#[derive(Serialize)]
struct Object {
    code: String,
    name: Option<&'static str>,
    count: u64,
    /// In all of them together.
    cells: u64,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Summary,
    objects: Vec<Object>,
    unsettled_cells: u64,
    census_seconds: f64,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let objects: u64 = self.objects.iter().map(|object| object.count).sum();
        writeln!(
            f,
            "{}Objects     {}\nUnsettled   {} cells\n",
            self.summary,
            grouped(objects),
            grouped(self.unsettled_cells)
        )?;
        for Object { code, name, count, .. } in &self.objects {
            writeln!(f, "{:>10}  {:<24}  {code}", grouped(*count), name.unwrap_or_default())?;
        }
        Ok(())
    }
}

pub fn run(arguments: &StepArgs, output: Output) -> Result<Answer> {
    let cpu = arguments.board.engine.cpu()?;
    let (summary, last) = step(arguments, cpu.clone())?;
    let started = Instant::now();
    let census = census::take(&last.board, last.laws, &cpu, &|| false)?.context("the census was stopped")?;
    let objects = census.kinds.into_iter().map(|kind| Object {
        code: kind.code,
        name: kind.name,
        count: kind.count,
        cells: kind.cells,
    });
    let census_seconds = started.elapsed().as_secs_f64();
    output.print(&Report {
        summary,
        objects: objects.collect(),
        unsettled_cells: census.unsettled_cells,
        census_seconds,
    })?;
    Ok(Answer::Yes)
}
