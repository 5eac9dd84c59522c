//! Takes a run's populations to the file of `--trace`, and to the chart of `--plot`.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail};

use super::{args::TraceArgs, bar::Bar, interrupts, output, side_files};
use crate::{
    atomic_file::{AtomicFile, cannot_write},
    cancel::CancelToken,
    chart::{Chart, PopulationCurve},
    count::Count,
    run::trace::{Spacing, Trace},
    words::{brief, counted, grouped},
};

/// Going over a search again gets this long in spite of Ctrl+C, so that one that was stopped still has its trace.
const GRACE: Duration = Duration::from_secs(3);

/// Its cells are all digits, so none needs quoting.
struct TraceFile {
    path: PathBuf,
    /// After an error the draft is gone, and any old file is left as it was.
    rows: io::Result<BufWriter<AtomicFile>>,
}

impl TraceFile {
    fn create(path: &Path) -> Result<Self> {
        let mut rows = BufWriter::new(AtomicFile::create(path).with_context(|| cannot_write(path))?);
        writeln!(rows, "generation,population")?;
        Ok(Self { path: path.to_owned(), rows: Ok(rows) })
    }

    fn add(&mut self, generation: &Count, population: &Count) {
        if let Ok(rows) = &mut self.rows
            && let Err(error) = writeln!(rows, "{generation},{population}")
        {
            self.rows = Err(error);
            // The run stops as at Ctrl+C, and still reports and saves what it has.
            interrupts::token().cancel();
        }
    }

    fn finish(self) -> Result<()> {
        let commit = |rows: BufWriter<AtomicFile>| rows.into_inner()?.commit();
        self.rows.and_then(commit).with_context(|| cannot_write(&self.path))
    }
}

pub struct Recorder {
    file: Option<TraceFile>,
    plot: Option<PathBuf>,
    /// None leaves it to what suits a chart.
    stride: Option<Count>,
    curve: PopulationCurve,
}

impl Recorder {
    /// There is none if the flags ask for nothing.
    pub fn new(arguments: &TraceArgs, plot: Option<&Path>) -> Result<Option<Self>> {
        let TraceArgs { trace, every } = arguments;
        if trace.is_none() && plot.is_none() {
            if every.is_some() {
                bail!("--every spaces the rows of a trace, so it needs --trace FILE.csv too");
            }
            return Ok(None);
        }
        side_files::check_chart(plot)?;
        side_files::check_table(trace.as_deref())?;
        Ok(Some(Self {
            file: trace.as_deref().map(TraceFile::create).transpose()?,
            plot: plot.map(Path::to_owned),
            stride: every.clone().or(trace.is_some().then(|| 1.into())),
            curve: PopulationCurve::new(Count::ZERO, false),
        }))
    }

    /// Has `step` take a run's steps, and records what it counts on the way.
    pub fn follow<T>(&mut self, way: &Way, step: impl FnOnce(Trace) -> T) -> T {
        let spacing = self.stride.clone().map_or_else(|| Spacing::for_a_chart(&way.steps, way.cells), Spacing::Every);
        self.curve = PopulationCurve::new(way.first_generation.clone(), matches!(spacing, Spacing::Widening { .. }));
        let mut take = |steps: &Count, population: &Count| {
            if let Some(file) = &mut self.file {
                file.add(&(&way.first_generation + steps), population);
            }
            if self.plot.is_some() {
                self.curve.add(steps, population);
            }
        };
        step(Trace::new(spacing, &mut take))
    }

    /// A search goes back and forth, and past its answer, so its steps are taken again once their number is known.
    /// `step` returns how many it took.
    pub fn retrace(&mut self, way: &Way, step: impl FnOnce(Trace, &CancelToken) -> Result<Count>) -> Result<()> {
        let token = interrupts::token().with_grace(GRACE);
        let describe = |steps: u64| format!("Counting the population, {} steps", grouped(steps));
        let bar = Bar::following(&token, way.steps.to_u64(), describe)?;
        let steps = self.follow(way, |trace| step(trace, &token))?;
        drop(bar);
        if steps < way.steps {
            let generation = brief(&way.first_generation + &steps);
            output::note(format_args!(
                "warning: interrupted, so the population is counted only to generation {generation}"
            ));
        }
        Ok(())
    }

    /// Saves what it can of both. The subject says what was run.
    pub fn finish(self, subject: &str) -> Result<()> {
        let subtitle = match &self.stride {
            Some(stride) if *stride > 1 => format!("{subject}, counted every {}", counted(stride, "generation")),
            None if self.curve.thins_out() => format!("{subject}, counted at widening intervals"),
            _ => subject.to_owned(),
        };
        let traced = self.file.map_or(Ok(()), TraceFile::finish);
        traced.and(side_files::save_chart(self.plot.as_deref(), || Chart::population(&subtitle, self.curve)))
    }
}

/// The steps that are to be recorded.
pub struct Way {
    pub first_generation: Count,
    pub steps: Count,
    /// About as many as each step works on.
    pub cells: u64,
}
