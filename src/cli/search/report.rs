//! What `petri search` prints.

use std::fmt;

use serde::Serialize;

use crate::{
    cli::printable,
    engine::Identity,
    search::{Findings, Series, Tally, file::Record},
    words::{counted, grouped},
};

/// The commonest kinds, the rarest, and the rarest oscillators and ships that people are shown.
const COMMON_ROWS: usize = 20;
const RARE_ROWS: usize = 10;
const RARE_MOVING_ROWS: usize = 20;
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
}

impl<'a> Report<'a> {
    pub fn new(findings: &'a Findings, identity: Option<&'a Identity>, interrupted: bool) -> Self {
        let mut record = Record::from(findings);
        record.interrupted = interrupted;
        Self { findings, record, identity }
    }

    fn write_objects(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let objects = &self.findings.objects;
        let rarest = self.findings.rarest();
        let moving = rarest.iter().filter(|tally| !tally.code.starts_with("xs")).take(RARE_MOVING_ROWS);
        let rare: Vec<&Tally> = rarest.iter().take(RARE_ROWS).chain(moving).copied().collect();
        let shows_all = objects.len() <= COMMON_ROWS + 2 * RARE_ROWS;
        let is_shown = |&(rank, tally): &(usize, &Tally)| shows_all || rank < COMMON_ROWS || rare.contains(&tally);
        let shown: Vec<&Tally> = objects.iter().enumerate().filter(is_shown).map(|(_, tally)| tally).collect();
        let count_width = objects.first().map_or(0, |tally| grouped(tally.count).len()).max("Count".len());
        let soup_width = grouped(self.findings.next_soup()).len().max("First soup".len());
        writeln!(f, "\n{:>count_width$}  {:>soup_width$}  Object", "Count", "First soup")?;
        for (row, tally) in shown.iter().enumerate() {
            if row == COMMON_ROWS && shown.len() < objects.len() {
                let more = counted(objects.len() - shown.len(), "more kind");
                writeln!(f, "{:>count_width$}  {:>soup_width$}  {more}, which --json and --out list", "…", "")?;
            }
            let soup = tally.soups.first().map(u64::to_string).unwrap_or_default();
            let title = title_of(self.findings, &tally.code);
            writeln!(f, "{:>count_width$}  {soup:>soup_width$}  {title}", grouped(tally.count))?;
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
        let stopped = if self.record.interrupted { "Stopped after " } else { "" };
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
