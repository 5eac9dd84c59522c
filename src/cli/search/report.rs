//! What `petri search` prints.

use std::fmt;

use serde::Serialize;

use crate::{
    cli::printable,
    engine::Identity,
    search::{Findings, Series, file::Record},
    words::{counted, grouped},
};

/// The commonest and the rarest kinds that people are shown.
const COMMON_ROWS: usize = 20;
const RARE_ROWS: usize = 10;
const MOST_LISTED_SOUPS: usize = 10;

#[derive(Serialize)]
pub struct Report<'a> {
    #[serde(skip)]
    findings: &'a Findings,
    #[serde(flatten)]
    record: Record,
    /// A merge has none.
    #[serde(flatten)]
    identity: Option<&'a Identity>,
    interrupted: bool,
}

impl<'a> Report<'a> {
    pub fn new(findings: &'a Findings, identity: Option<&'a Identity>, interrupted: bool) -> Self {
        Self { findings, record: findings.into(), identity, interrupted }
    }

    fn write_objects(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let objects = &self.findings.objects;
        let hidden = COMMON_ROWS..objects.len().saturating_sub(RARE_ROWS);
        let count_width = objects.first().map_or(0, |tally| grouped(tally.count).len()).max("Count".len());
        let soup_width = grouped(self.findings.next_soup()).len().max("First soup".len());
        writeln!(f, "\n{:>count_width$}  {:>soup_width$}  Object", "Count", "First soup")?;
        for (rank, tally) in objects.iter().enumerate() {
            if !hidden.contains(&rank) {
                let soup = tally.soups.first().map(u64::to_string).unwrap_or_default();
                let title = title_of(self.findings, &tally.code);
                writeln!(f, "{:>count_width$}  {soup:>soup_width$}  {title}", grouped(tally.count))?;
            } else if rank == hidden.start {
                let more = counted(hidden.len(), "more kind");
                writeln!(f, "{:>count_width$}  {:>soup_width$}  {more}, which --json and --out list", "…", "")?;
            }
        }
        Ok(())
    }
}

pub fn title_of(findings: &Findings, code: &str) -> String {
    findings.name_of(code).map_or_else(|| printable::line(code), |name| format!("{name} ({code})"))
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let findings = self.findings;
        let Series { prefix, symmetry, rule } = &findings.series;
        let stopped = if self.interrupted { "Stopped after " } else { "" };
        let prefix = printable::line(prefix);
        let from = findings.first_soup();
        writeln!(
            f,
            "{stopped}{} of {rule}, symmetry {symmetry}, prefix {prefix}, from number {from}",
            counted(findings.soups(), "soup")
        )?;
        write!(f, "{} soups a second", grouped(findings.soups_per_second().round()))?;
        match self.identity {
            Some(identity) => writeln!(
                f,
                " on the {} ({}, {})",
                identity.label(),
                printable::line(&identity.adapter),
                identity.backend
            )?,
            None => writeln!(f, " in each search")?,
        }
        writeln!(f, "{} of {}", counted(findings.object_count(), "object"), counted(findings.objects.len(), "kind"))?;
        if !findings.objects.is_empty() {
            self.write_objects(f)?;
        }
        if !findings.longest.is_empty() {
            writeln!(f, "\nLifespan  Soup")?;
        }
        for life in &findings.longest {
            writeln!(f, "{:>8}  {}", grouped(life.lifespan), life.soup)?;
        }
        if !findings.unsettled.is_empty() {
            let listed: Vec<String> = findings.unsettled.iter().take(MOST_LISTED_SOUPS).map(u64::to_string).collect();
            let more = if findings.unsettled.len() > listed.len() { ", …" } else { "" };
            let soups = counted(findings.unsettled.len(), "soup");
            writeln!(f, "\n{soups} did not settle: {}{more}", listed.join(", "))?;
        }
        Ok(())
    }
}
