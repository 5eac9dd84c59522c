//! The rows of a sweep so far, summed up, as a chart and as CSV.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io::{self, Write},
    path::Path,
};

use serde::Serialize;

use super::{Row, Settings};
use crate::{
    atomic_file::{AtomicFile, CreateError},
    chart::{Chart, DensityRuns, Spread, SweepRuns},
    run::OutcomeKind,
    words::grouped,
    world::Edges,
};

const HEADER: [&str; 11] =
    ["soup", "seed", "generation", "population", "kind", "period", "final_density", "width", "height", "edges", "rule"];

/// The runs from one density. Densities are in percent.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Group {
    pub soup: f64,
    pub runs: usize,
    pub settled: usize,
    /// In generations, of the runs that settled.
    pub settling_time: Option<Spread>,
    /// Of all the runs.
    pub final_density: Option<Spread>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    settings: Settings,
    /// For each density of the settings, by seed.
    rows: Vec<BTreeMap<u32, Row>>,
}

impl Settings {
    /// In percent of the board's cells, or on the plane of the soup's.
    pub fn final_density(&self, row: &Row) -> f64 {
        (100.0 * row.population.to_f64() / self.size.cells() as f64).min(f64::MAX)
    }
}

impl Table {
    pub fn new(settings: Settings) -> Self {
        Self { rows: vec![BTreeMap::new(); settings.densities.len()], settings }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// A row from a density that the settings lack is not of this sweep, and is left out.
    pub fn add(&mut self, row: Row) {
        if let Some(index) = self.settings.densities.iter().position(|&density| density == row.soup.density) {
            self.rows[index].insert(row.soup.seed, row);
        }
    }

    /// In the order of the densities, and then of the seeds.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().flat_map(BTreeMap::values)
    }

    pub fn finished(&self) -> u64 {
        self.rows.iter().map(|rows| rows.len() as u64).sum()
    }

    /// One for each density that has a row.
    pub fn groups(&self) -> Vec<Group> {
        let group = |runs: DensityRuns| Group {
            soup: runs.starting_density,
            runs: runs.final_densities.len(),
            settled: runs.settling_times.len(),
            settling_time: Spread::of(&runs.settling_times),
            final_density: Spread::of(&runs.final_densities),
        };
        self.measurements().map(group).collect()
    }

    fn measurements(&self) -> impl Iterator<Item = DensityRuns> {
        let begun = self.settings.densities.iter().zip(&self.rows).filter(|(_, rows)| !rows.is_empty());
        begun.map(|(density, rows)| {
            let times = |has_settled: bool| {
                let such_rows = rows.values().filter(|row| row.kind.is_some() == has_settled);
                such_rows.map(|row| row.generation.to_f64()).collect()
            };
            DensityRuns {
                starting_density: density.percent(),
                settling_times: times(true),
                given_up_at: times(false),
                final_densities: rows.values().map(|row| self.settings.final_density(row)).collect(),
            }
        })
    }

    pub fn chart(&self) -> Chart {
        let mut subtitle = self.settings.in_words();
        if self.finished() < self.settings.runs() {
            subtitle += &format!(" ({} of {} runs)", grouped(self.finished()), grouped(self.settings.runs()));
        }
        let runs = SweepRuns {
            were_watched: self.settings.until.is_some(),
            whole: if self.settings.edges.is_some() { "cells" } else { "soup's area" }.to_owned(),
            densities: self.measurements().collect(),
        };
        Chart::sweep(&subtitle, runs)
    }

    pub fn write_csv(&self, stream: impl Write) -> io::Result<()> {
        let settings = &self.settings;
        let rule = settings.rule.to_string();
        let mut writer = csv::Writer::from_writer(stream);
        writer.write_record(HEADER)?;
        for row in self.rows() {
            writer.write_record([
                row.soup.density.percent().to_string().as_str(),
                &row.soup.seed.to_string(),
                &row.generation.to_string(),
                &row.population.to_string(),
                row.kind.map_or("", name_of),
                &row.period.map(|period| period.to_string()).unwrap_or_default(),
                &settings.final_density(row).to_string(),
                &settings.size.width.to_string(),
                &settings.size.height.to_string(),
                Edges::name_of(settings.edges),
                &never_a_formula(&rule),
            ])?;
        }
        writer.flush()
    }

    pub fn save_csv(&self, path: &Path) -> Result<(), CreateError> {
        let mut file = AtomicFile::create(path)?;
        self.write_csv(&mut file)?;
        Ok(file.commit()?)
    }
}

/// As JSON spells it.
fn name_of(kind: OutcomeKind) -> &'static str {
    match kind {
        OutcomeKind::Extinct => "extinct",
        OutcomeKind::Still => "still",
        OutcomeKind::Loop => "loop",
        OutcomeKind::Ship => "ship",
        OutcomeKind::Calm => "calm",
    }
}

/// A spreadsheet runs a cell that starts with one of these, even in quotes, unless an apostrophe comes first.
pub(super) fn never_a_formula(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}").into() } else { text.into() }
}
