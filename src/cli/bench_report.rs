//! What `petri bench` found, as a Markdown table and as JSON.

use std::fmt;

use serde::Serialize;

use super::printable;
use crate::{
    bench::{BaselineRow, Row},
    engine::Identity,
    words::{counted, grouped, metric},
};

#[derive(Serialize)]
pub struct Report {
    pub version: &'static str,
    pub gpu: Option<Identity>,
    /// The adapter is a driver that runs on the CPU.
    pub gpu_is_software: bool,
    pub cpu: Identity,
    pub results: Vec<Row>,
    pub baseline: Option<BaselineRow>,
    /// None if nothing was compared with a GPU.
    pub identical: Option<bool>,
    /// Ctrl+C left some timings out.
    pub interrupted: bool,
}

/// Timings wander by about this much.
const LEAST_LEAD: f64 = 1.05;

fn agreement(identical: bool) -> &'static str {
    if identical { "identical" } else { "DIFFERENT" }
}

fn times(ratio: f64) -> String {
    if ratio < 10.0 { format!("{ratio:.2}") } else { grouped(ratio.round() as u64) }
}

impl Row {
    /// Which engine won, if both were timed.
    fn verdict(&self) -> Option<String> {
        let size = self.size;
        let gpu = self.gpu_cell_updates_per_second?;
        let cpu = self.cpu_cell_updates_per_second;
        Some(if gpu > cpu * LEAST_LEAD {
            format!("At {size} the GPU engine is {} times as fast as the CPU engine.", times(gpu / cpu))
        } else if cpu > gpu * LEAST_LEAD {
            format!("At {size} the CPU engine is {} times as fast as the GPU engine.", times(cpu / gpu))
        } else {
            format!("At {size} the two engines are about as fast as each other.")
        })
    }
}

impl fmt::Display for BaselineRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size;
        let generations = counted(self.generations, "generation");
        let rate = metric(self.cell_updates_per_second);
        let boards = agreement(self.identical);
        writeln!(f, "A plain shader with one cell per texel, {size}, {generations}: {rate}, boards {boards}.")?;
        writeln!(f, "On the same adapter, the GPU engine is {} times as fast as that shader.", times(self.ratio))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Petri {}: cell updates a second on a soup with nothing skipped, best of several tries\n",
            self.version
        )?;
        for identity in self.gpu.iter().chain([&self.cpu]) {
            writeln!(f, "- {}: {} ({})", identity.label(), printable::line(&identity.adapter), identity.backend)?;
        }
        writeln!(f, "\n| Board         | Generations |    GPU |    CPU | Boards    |")?;
        writeln!(f, "| ------------- | ----------: | -----: | -----: | --------- |")?;
        for row in &self.results {
            let size = row.size.to_string();
            let generations = grouped(row.generations);
            let cpu = metric(row.cpu_cell_updates_per_second);
            let gpu = row.gpu_cell_updates_per_second.map_or("-".to_owned(), metric);
            writeln!(
                f,
                "| {size:<13} | {generations:>11} | {gpu:>6} | {cpu:>6} | {:<9} |",
                row.identical.map_or("-", agreement)
            )?;
        }
        writeln!(f)?;
        if let Some(baseline) = &self.baseline {
            writeln!(f, "{baseline}")?;
        }
        if let Some(verdict) = self.results.iter().max_by_key(|row: &&Row| row.size.cells()).and_then(Row::verdict) {
            writeln!(f, "{verdict}")?;
        }
        if self.gpu_is_software {
            writeln!(
                f,
                "This GPU is a software driver that runs on the CPU, so it says nothing of a real GPU's speed."
            )?;
        }
        if self.interrupted {
            writeln!(f, "Interrupted. Only the timings that were finished are shown.")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Size;

    fn report(gpu_rate: f64, cpu_rate: f64, gpu_is_software: bool) -> String {
        let (size, generations) = (Size::square(256), 24);
        let row = Row {
            size,
            generations,
            shape: None,
            gpu_cell_updates_per_second: Some(gpu_rate),
            cpu_cell_updates_per_second: cpu_rate,
            identical: Some(true),
        };
        let baseline =
            BaselineRow { size, generations, cell_updates_per_second: 1e7, ratio: gpu_rate / 1e7, identical: true };
        let report = Report {
            version: "1",
            gpu: Some(Identity::default()),
            gpu_is_software,
            cpu: Identity::default(),
            results: vec![row],
            baseline: Some(baseline),
            identical: Some(true),
            interrupted: false,
        };
        report.to_string()
    }

    #[test]
    fn the_closing_words_say_what_is_compared_and_who_won() {
        let software = report(4.51e9, 9.02e10, true);
        assert!(software.contains("the GPU engine is 451 times as fast as that shader"), "{software}");
        assert!(software.contains("the CPU engine is 20 times as fast as the GPU engine"), "{software}");
        assert!(software.contains("software driver"), "{software}");
        let card = report(1.5e11, 1e11, false);
        assert!(card.ends_with("the GPU engine is 1.50 times as fast as the CPU engine.\n"), "{card}");
        assert!(report(1.02e11, 1e11, false).contains("about as fast"));
    }
}
