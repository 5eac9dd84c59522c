//! What `petri sweep` found, as a Markdown table and as JSON.

use std::{fmt, time::Duration};

use serde::Serialize;

use super::printable;
use crate::{
    chart::Spread,
    count::Count,
    engine::Identity,
    run::OutcomeKind,
    sweep::{Group, Row, Settings, Table, Until},
    words::{grouped, roughly},
    world::{Edges, Size},
};

#[derive(Serialize)]
struct RunReport<'a> {
    soup: f64,
    seed: u32,
    generation: &'a Count,
    population: &'a Count,
    kind: Option<OutcomeKind>,
    period: Option<u64>,
    final_density: f64,
}

#[derive(Serialize)]
pub struct Report<'a> {
    #[serde(skip)]
    settings: &'a Settings,
    #[serde(flatten)]
    identity: &'a Identity,
    #[serde(flatten)]
    size: Size,
    edges: &'static str,
    rule: String,
    seeds: u32,
    until: Option<Until>,
    densities: Vec<Group>,
    runs: Vec<RunReport<'a>>,
    seconds: f64,
    /// Ctrl+C left some runs out.
    interrupted: bool,
}

impl<'a> Report<'a> {
    pub fn new(identity: &'a Identity, table: &'a Table, took: Duration, interrupted: bool) -> Self {
        let settings = table.settings();
        let run = |row: &'a Row| RunReport {
            soup: row.soup.density.percent(),
            seed: row.soup.seed,
            generation: &row.generation,
            population: &row.population,
            kind: row.kind,
            period: row.period,
            final_density: settings.final_density(row),
        };
        Self {
            settings,
            identity,
            size: settings.size,
            edges: Edges::name_of(settings.edges),
            rule: settings.rule.to_string(),
            seeds: settings.seeds,
            until: settings.until,
            densities: table.groups(),
            runs: table.rows().map(run).collect(),
            seconds: took.as_secs_f64(),
            interrupted,
        }
    }

    /// Each has its heading first.
    fn columns(&self) -> Vec<Vec<String>> {
        let column = |heading: &str, cell: &dyn Fn(&Group) -> String| {
            [heading.to_owned()].into_iter().chain(self.densities.iter().map(cell)).collect()
        };
        let percentage = |percent: f64| if percent < 1000.0 { format!("{percent:.2}") } else { roughly(percent) };
        let mut columns =
            vec![column("Soup", &|group| format!("{}%", group.soup)), column("Runs", &|group| grouped(group.runs))];
        if self.until.is_some() {
            columns.push(column("Settled", &|group| grouped(group.settled)));
            columns.push(column("Generations to settle", &|group| in_words(group.settling_time, roughly)));
        }
        columns.push(column("Final density (%)", &|group| in_words(group.final_density, percentage)));
        columns
    }
}

fn in_words(spread: Option<Spread>, number: impl Fn(f64) -> String) -> String {
    match spread {
        Some(Spread { mean, standard_deviation: Some(deviation), .. }) => {
            format!("{} ± {}", number(mean), number(deviation))
        }
        Some(Spread { mean, .. }) => number(mean),
        None => "-".to_owned(),
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Identity { adapter, backend, .. } = self.identity;
        writeln!(f, "Sweep       {}", self.settings.in_words())?;
        writeln!(f, "Engine      {}: {} ({backend})", self.identity.label(), printable::line(adapter))?;
        let interrupted = if self.interrupted { " (interrupted)" } else { "" };
        writeln!(f, "Runs        {} of {}{interrupted}", grouped(self.runs.len()), grouped(self.settings.runs()))?;
        writeln!(f, "Time        {:.3} s\n", self.seconds)?;

        let columns = self.columns();
        let width_of = |column: &Vec<String>| column.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = columns.iter().map(width_of).collect();
        for line in 0..=self.densities.len() {
            for (column, width) in columns.iter().zip(&widths) {
                write!(f, "| {:>width$} ", column[line])?;
            }
            writeln!(f, "|")?;
            if line == 0 {
                widths.iter().try_for_each(|width| write!(f, "| {:->width$} ", ":"))?;
                writeln!(f, "|")?;
            }
        }
        if self.seeds > 1 {
            writeln!(f, "\nEach figure is a mean ± a standard deviation.")?;
        }
        if self.until.is_some() && self.densities.iter().any(|group| group.settled < group.runs) {
            writeln!(f, "Runs that did not settle count in the final density, but not in the generations to settle.")?;
        }
        Ok(())
    }
}
