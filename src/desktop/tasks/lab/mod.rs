//! Runs the Lab's experiments, one after another, and gets its soups and files ready.

mod search;

use std::{
    path::Path,
    sync::Arc,
    thread::JoinHandle,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

use super::{Finished, Tasks, file_name};
use crate::{
    app::{Command, Experiment, LabCommand, LabEffect, LabFile, News, Sight, Speeds},
    bench::Bench,
    cancel::CancelToken,
    document::Ticket,
    engine::{Devices, EngineKind},
    search::{Series, Specimen, file},
    sweep::{self, Sweep, Table},
    world::{Size, Soup},
};

/// A chart is drawn anew with each piece of news.
const SWEEP_NEWS_SPACING: Duration = Duration::from_millis(300);
/// Larger boards take minutes on a slow machine, and say little more.
const LARGEST_BENCH: Size = Size::square(16_384);

/// The experiment that was started last.
pub struct Running {
    token: CancelToken,
    thread: JoinHandle<()>,
}

impl Tasks {
    pub fn for_the_lab(&mut self, effect: LabEffect, devices: &Devices) {
        match effect {
            LabEffect::Start(ticket, experiment) => self.start_experiment(ticket, experiment, devices.clone()),
            LabEffect::Stop => self.experiment.iter().for_each(|running| running.token.cancel()),
            LabEffect::Fetch(series, soup, sight) => self.fetch_specimen(series, soup, sight, devices),
            LabEffect::Write(path, file) => self.write(path, None, move |path, _| {
                write(path, &file).map(|()| true).with_context(|| format!("cannot write {}", file_name(path)))
            }),
        }
    }

    fn start_experiment(&mut self, ticket: Ticket, experiment: Experiment, devices: Devices) {
        let earlier = self.experiment.take();
        let folder = self.saves.as_ref().map(|saves| saves.join("lab"));
        let token = CancelToken::default();
        let own_token = token.clone();
        let thread = self.spawn(move |tell| {
            // It may still be storing its findings, and would spoil a timing.
            earlier.into_iter().for_each(Running::finish);
            let report = |news: News| tell(Command::Lab(LabCommand::Heard(ticket, news)));
            let ended = match experiment {
                _ if token.is_cancelled() => Ok(()),
                Experiment::Search(rule, symmetry, findings) => {
                    let shelf = search::Shelf::new(folder.as_deref(), rule, symmetry, tell);
                    search::run(shelf, findings, &devices, &token, &report)
                }
                Experiment::Sweep(settings) => run_sweep(settings, devices, &token, &report),
                Experiment::Bench => run_bench(&devices, &token, &report),
            };
            report(News::Ended(ended.err().map(|error| format!("{error:#}"))));
            Finished::Nothing
        });
        self.experiment = thread.map(|thread| Running { token: own_token, thread });
    }

    fn fetch_specimen(&self, series: Series, soup: u64, sight: Sight, devices: &Devices) {
        let cpu = devices.plane.cpu().clone();
        self.spawn(move |_| {
            let specimen = match sight {
                Sight::Unsettled => Specimen::unsettled(&series, soup),
                _ => Specimen::new(&series, soup, sight.code(), &cpu),
            };
            let specimen = specimen.map(Box::new).map_err(|error| format!("cannot open soup {soup}: {error}"));
            Finished::Command(Command::Lab(LabCommand::Fetched(soup, sight, specimen)))
        });
    }
}

impl Running {
    /// Waits until it has stored what it found.
    pub fn finish(self) {
        self.token.cancel();
        self.thread.join().ok();
    }
}

fn run_sweep(
    settings: sweep::Settings,
    mut devices: Devices,
    token: &CancelToken,
    report: &dyn Fn(News),
) -> Result<()> {
    if settings.is_small() {
        devices.preferred = EngineKind::Cpu;
    }
    let mut table = Table::new(settings.clone());
    let mut next_news = Instant::now();
    let ended = Sweep::new(&mut devices, settings)?.run(token, |row| {
        table.add(row);
        if Instant::now() >= next_news {
            report(News::Sweep(Arc::new(table.clone())));
            next_news = Instant::now() + SWEEP_NEWS_SPACING;
        }
    });
    if table.finished() > 0 {
        report(News::Sweep(Arc::new(table)));
    }
    Ok(ended?)
}

fn run_bench(devices: &Devices, token: &CancelToken, report: &dyn Fn(News)) -> Result<()> {
    let gpu = devices.gpu.as_ref().and_then(|device| device.as_gpu()).cloned();
    let bench = Bench { cpu: devices.plane.cpu().clone(), gpu, soup: Soup::half(1), generations: None };
    let sizes: Vec<Size> = bench.usual_sizes().into_iter().filter(|&size| LARGEST_BENCH.holds(size)).collect();
    let mut rows = Vec::new();
    let ended = bench.run(&sizes, token, |row| {
        rows.push(row);
        report(News::Speeds(Arc::new(Speeds { rows: rows.clone(), sizes: sizes.len(), chart: bench.chart(&rows) })));
    });
    match ended {
        // A card's memory is only known by running out of it.
        Err(error) if !error.is_lack_of_room() || rows.is_empty() => Err(error.into()),
        _ => Ok(()),
    }
}

fn write(path: &Path, contents: &LabFile) -> Result<()> {
    match contents {
        LabFile::Chart(chart) => chart.save(path)?,
        LabFile::Findings(findings) => file::write(path, &file::Record::from(&**findings))?,
        LabFile::Table(table) => table.save_csv(path)?,
    }
    Ok(())
}
