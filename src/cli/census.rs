//! `petri census`

use std::{
    fmt,
    time::{Duration, Instant},
};

use anyhow::Result;
use serde::Serialize;

use super::{
    Answer,
    args::CensusArgs,
    bar::Bar,
    interrupts,
    output::Output,
    recorder::Recorder,
    side_files,
    stepping::{Stepped, step_from},
    summary::Summary,
};
use crate::{
    census::{self, Census},
    chart::Chart,
    engine::Cpu,
    words::{brief, grouped},
    world::{Moment, Start},
};

/// A census gets this long in spite of Ctrl+C, so that a run that was stopped is still counted if that is quick.
const GRACE: Duration = Duration::from_secs(1);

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
    /// False if the census was given up. It has then found no objects, and all cells are unsettled.
    counted: bool,
    objects: Vec<Object>,
    unsettled_cells: u64,
    census_seconds: f64,
}

impl Report {
    fn chart(&self, subject: &str) -> Chart {
        let subtitle = format!("{subject}, at generation {}", brief(&self.summary.generation));
        let counts = self.objects.iter().map(|object| (object.name.unwrap_or(&object.code).to_owned(), object.count));
        Chart::frequencies("Objects by frequency", &subtitle, counts)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.counted {
            return write!(f, "{}Objects     not counted: the census was interrupted", self.summary);
        }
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

fn take(last: &Moment, cpu: &Cpu) -> Result<Option<Census>> {
    let token = interrupts::token().with_grace(GRACE);
    let cells = census::work_for(last).max(1);
    let describe = move |searched: u64| format!("Counting the objects, {}%", 100 * searched / cells);
    let _bar = Bar::following(&token, Some(cells), describe)?;
    Ok(census::of(last, cpu, &token)?)
}

pub fn run(CensusArgs { plot, trace, step: arguments }: &CensusArgs, output: Output) -> Result<Answer> {
    side_files::check_chart(plot.as_deref())?;
    let mut recorder = Recorder::new(trace, None)?;
    let cpu = arguments.board.engine.cpu()?;
    let start = arguments.board.start(arguments.gens.as_ref())?;
    census::check(match &start {
        Start::Board(plan) => plan.rule,
        Start::Plane(from) => from.rule,
    })?;
    let Stepped { mut summary, last, failure } = step_from(start, arguments, cpu.clone(), recorder.as_mut())?;
    let subject = summary.subject(arguments.board.source_name());
    let recorded = recorder.map_or(Ok(()), |recorder| recorder.finish(&subject));
    failure.map_or(Ok(()), Err)?;
    let started = Instant::now();
    let census = take(&last, &cpu)?;
    let counted = census.is_some();
    summary.interrupted |= !counted;
    let census =
        census.unwrap_or_else(|| Census { unsettled_cells: last.population().saturating_u64(), ..Census::default() });
    let objects = census.kinds.into_iter().map(|kind| Object {
        code: kind.code,
        name: kind.name,
        count: kind.count,
        cells: kind.cells,
    });
    let census_seconds = started.elapsed().as_secs_f64();
    let report = Report {
        summary,
        counted,
        objects: objects.collect(),
        unsettled_cells: census.unsettled_cells,
        census_seconds,
    };
    let plotted = side_files::save_chart(plot.as_deref().filter(|_| counted), || report.chart(&subject));
    output.print(&report)?;
    recorded.and(plotted)?;
    Ok(Answer::Yes)
}
