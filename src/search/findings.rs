//! What a search has found, in the form that is printed and saved. A saved one is carried on, or merged with others.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use serde::{Deserialize, Serialize};

use super::soups::Series;
use crate::{
    census::names,
    chart::Chart,
    rule::Rule,
    words::{counted, grouped},
};

/// The soups that are kept for each kind of object, and the longest lives.
pub const SAMPLE_SOUPS: usize = 10;
pub const LONGEST_LIVES: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    pub series: Series,
    /// The soups that have been searched: in order, and with gaps between them. Only a sole one may be empty.
    pub ranges: Vec<Range<u64>>,
    /// The commonest first, and ties by code.
    pub objects: Vec<Tally>,
    /// The longest first, and ties by number.
    pub longest: Vec<Life>,
    pub unsettled: Vec<u64>,
    /// Of all the runs that it came from.
    pub seconds: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub code: String,
    pub count: u64,
    /// The lowest numbers of those that have it.
    pub soups: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Life {
    pub soup: u64,
    pub lifespan: u64,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error("their {what} differ: {ours} and {theirs}")]
    Series { what: &'static str, ours: String, theirs: String },
    #[error("both have soups {} to {}", grouped(.0.start), grouped(.0.end - 1))]
    Overlap(Range<u64>),
    #[error("together they have more than can be counted")]
    TooMany,
}

impl Findings {
    /// Of a search that will start at this soup.
    pub fn empty(series: Series, from: u64) -> Self {
        let ranges = std::iter::once(from..from).collect();
        Self { series, ranges, objects: Vec::new(), longest: Vec::new(), unsettled: Vec::new(), seconds: 0.0 }
    }

    pub fn first_soup(&self) -> u64 {
        self.ranges.first().map_or(0, |range| range.start)
    }

    /// The one after the last.
    pub fn next_soup(&self) -> u64 {
        self.ranges.last().map_or(0, |range| range.end)
    }

    pub fn soups(&self) -> u64 {
        self.ranges.iter().map(|range| range.end - range.start).sum()
    }

    pub fn gaps(&self) -> impl Iterator<Item = Range<u64>> + '_ {
        self.ranges.array_windows().map(|[before, after]| before.end..after.start)
    }

    pub fn object_count(&self) -> u64 {
        self.objects.iter().fold(0, |all, tally| all.saturating_add(tally.count))
    }

    pub fn soups_per_second(&self) -> f64 {
        if self.seconds > 0.0 { self.soups() as f64 / self.seconds } else { 0.0 }
    }

    /// Only Life's objects have names.
    pub fn name_of(&self, code: &str) -> Option<&'static str> {
        names::of(code)
            .filter(|_| self.series.rule.states() == 2 && self.series.rule.transition() == Rule::LIFE.transition())
    }

    /// The rarest first. Of equally rare ones, ships and oscillators come before still lifes, and large before small.
    pub fn rarest(&self) -> Vec<&Tally> {
        let mut objects: Vec<&Tally> = self.objects.iter().collect();
        objects.sort_by_key(|tally| (tally.count, tally.code.starts_with("xs"), Reverse(tally.code.len())));
        objects
    }

    pub fn chart(&self) -> Chart {
        let Series { prefix, symmetry, rule } = &self.series;
        let subtitle =
            format!("{} of {}, symmetry {symmetry}, prefix {prefix}", counted(self.soups(), "soup"), rule.title());
        let label = |tally: &Tally| self.name_of(&tally.code).unwrap_or(&tally.code).to_owned();
        Chart::frequencies(
            "Objects by frequency",
            &subtitle,
            self.objects.iter().map(|tally| (label(tally), tally.count)),
        )
    }

    pub fn check_series(&self, other: &Series) -> Result<(), Mismatch> {
        let facts = |Series { prefix, symmetry, rule }: &Series| {
            [("rules", rule.to_string()), ("symmetries", symmetry.to_string()), ("prefixes", format!("\"{prefix}\""))]
        };
        match facts(&self.series).into_iter().zip(facts(other)).find(|(ours, theirs)| ours != theirs) {
            Some(((what, ours), (_, theirs))) => Err(Mismatch::Series { what, ours, theirs }),
            None => Ok(()),
        }
    }

    /// Whether every soup of the other is among these.
    pub fn covers(&self, other: &Self) -> bool {
        let has =
            |theirs: &Range<u64>| self.ranges.iter().any(|ours| ours.start <= theirs.start && theirs.end <= ours.end);
        other.soups() == 0 || (self.series == other.series && other.ranges.iter().all(has))
    }

    /// Whether [`Findings::merged`] would take the two.
    pub fn check_apart(&self, other: &Self) -> Result<(), Mismatch> {
        self.check_series(&other.series)?;
        let pairs = self.ranges.iter().flat_map(|ours| other.ranges.iter().map(move |theirs| (ours, theirs)));
        let mut shared = pairs.map(|(ours, theirs)| ours.start.max(theirs.start)..ours.end.min(theirs.end));
        shared.find(|range| !range.is_empty()).map_or(Ok(()), |range| Err(Mismatch::Overlap(range)))
    }

    pub fn merged(mut self, other: Self) -> Result<Self, Mismatch> {
        self.check_apart(&other)?;
        self.ranges = joined([self.ranges, other.ranges].concat());
        let mut by_code = BTreeMap::<String, Tally>::new();
        for Tally { code, count, soups } in self.objects.drain(..).chain(other.objects) {
            let tally = by_code.entry(code.clone()).or_insert(Tally { code, ..Tally::default() });
            tally.count = tally.count.checked_add(count).ok_or(Mismatch::TooMany)?;
            tally.soups.extend(soups);
        }
        self.objects = by_code.into_values().collect();
        self.longest.extend(other.longest);
        self.unsettled.extend(other.unsettled);
        self.seconds += other.seconds;
        Ok(self.tidied())
    }

    /// With its lists in order, and no longer than they may be.
    pub(super) fn tidied(mut self) -> Self {
        for tally in &mut self.objects {
            tally.soups.sort_unstable();
            tally.soups.truncate(SAMPLE_SOUPS);
        }
        self.objects.sort_unstable_by(|a, b| b.count.cmp(&a.count).then_with(|| a.code.cmp(&b.code)));
        keep_longest(&mut self.longest);
        self.unsettled.sort_unstable();
        self
    }
}

pub(super) fn keep_longest(lives: &mut Vec<Life>) {
    lives.sort_unstable_by_key(|life| (Reverse(life.lifespan), life.soup));
    lives.truncate(LONGEST_LIVES);
}

/// They do not overlap.
fn joined(mut ranges: Vec<Range<u64>>) -> Vec<Range<u64>> {
    ranges.sort_unstable_by_key(|range| (range.is_empty(), range.start));
    ranges.dedup_by(|later, earlier| {
        let follows = later.start == earlier.end;
        if follows {
            earlier.end = later.end;
        }
        follows || later.is_empty()
    });
    ranges
}
