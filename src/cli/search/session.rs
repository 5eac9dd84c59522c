//! Sees a search through: shows its progress and its finds, and saves it as it goes.

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use indicatif::HumanDuration;

use super::{
    each::EachFile,
    report::{Report, title_of},
};
use crate::{
    atomic_file::cannot_write,
    cli::{args::SearchArgs, bar::Bar, interrupts, output},
    engine::Identity,
    search::{Entry, Findings, Search, file},
    words::{counted, grouped},
};

const LOOK_EVERY: Duration = Duration::from_millis(50);
/// Saves are this far apart at first, and further as the search gets older.
const SHORTEST_SAVE_SPACING: Duration = Duration::from_millis(250);
const LONGEST_SAVE_SPACING: Duration = Duration::from_secs(20);
/// Before so many soups, a first sighting is no news.
const RARE_AFTER: u64 = 10_000;
const RARE_STILL_LIFE_AFTER: u64 = 100_000;
const MOST_UNSETTLED_ANNOUNCED: u64 = 20;
/// Where no bar is seen, as in a batch job's log, a line tells the progress this often.
const LOG_EVERY: Duration = Duration::from_secs(60);

pub struct Ending {
    pub findings: Findings,
    /// A merge has none.
    pub identity: Option<Identity>,
    pub interrupted: bool,
    /// Why it stopped short, with findings that are still worth having.
    pub failure: Option<anyhow::Error>,
}

pub struct Session<'a> {
    pub arguments: &'a SearchArgs,
    pub search: Search,
    pub identity: Identity,
    pub each: Option<EachFile>,
    /// As last saved, or as it began.
    pub latest: Findings,
}

impl Session<'_> {
    pub fn run(mut self) -> Ending {
        let failure = self.follow().err();
        let interrupted = !self.search.is_finished();
        let ranked = self.search.finish().map(drop).context("the longest lives could not all be found");
        let each = self.each.zip(self.arguments.each.as_deref());
        let listed = each.map_or(Ok(()), |(each, path)| each.finish().with_context(|| cannot_write(path)));
        let flaw = ranked.and(listed).err();
        // A search goes on only from soups that have all been ranked, and whose lines are all there.
        let goes_back = flaw.is_some() && self.arguments.out.is_some();
        Ending {
            findings: if goes_back { self.latest } else { self.search.unranked_findings() },
            identity: Some(self.identity),
            interrupted: interrupted || goes_back,
            failure: failure.or(flaw),
        }
    }

    fn follow(&mut self) -> Result<()> {
        let token = interrupts::token();
        let started = Instant::now();
        let first = self.latest.first_soup();
        let done_before = self.latest.soups();
        let total = self.arguments.soups;
        let describe = move |done: u64| describe(done, done_before, total, started.elapsed());
        token.allows_more(done_before);
        let _bar = Bar::following(&token, total, describe)?;
        let mut unsettled = 0;
        let mut next_save = started;
        let mut next_log = started + LOG_EVERY;
        while !self.search.is_finished() && token.allows_more(self.search.next_soup() - first) {
            if Instant::now() >= next_save {
                self.save()?;
                next_save = Instant::now() + (started.elapsed() / 4).clamp(SHORTEST_SAVE_SPACING, LONGEST_SAVE_SPACING);
            }
            if Instant::now() >= next_log && !io::stderr().is_terminal() {
                output::note(describe(token.done()));
                next_log = Instant::now() + LOG_EVERY;
            }
            self.collect(&mut unsettled)?;
        }
        Ok(())
    }

    fn collect(&mut self, unsettled: &mut u64) -> Result<()> {
        let mut written = Ok(());
        let collected = self.search.collect(LOOK_EVERY, |entry: Entry| {
            announce(&entry, &self.latest, unsettled);
            if let Some(each) = self.each.as_mut().filter(|_| written.is_ok()) {
                written = each.add(&entry);
            }
        });
        if let Some(error) = self.search.take_gpu_failure() {
            output::note(format_args!("Going on with the CPU alone: {error}"));
            self.identity = self.search.cpu_identity();
        }
        if let Some(path) = &self.arguments.each {
            written.with_context(|| cannot_write(path))?;
        }
        Ok(collected?)
    }

    fn save(&mut self) -> Result<()> {
        let Some(path) = &self.arguments.out else { return Ok(()) };
        if let Some((each, path)) = self.each.as_mut().zip(self.arguments.each.as_deref()) {
            each.secure().with_context(|| cannot_write(path))?;
        }
        self.latest = self.search.findings()?;
        let report = Report::new(&self.latest, Some(&self.identity), true);
        file::update(path, &self.latest, &report).with_context(|| cannot_write(path))
    }
}

/// `unsettled` counts those soups that this run has met.
fn announce(entry: &Entry, findings: &Findings, unsettled: &mut u64) {
    let number = entry.number;
    let soups_before = number - findings.first_soup();
    let is_rare = |code: &&str| soups_before >= if code.starts_with("xs") { RARE_STILL_LIFE_AFTER } else { RARE_AFTER };
    for code in entry.firsts().filter(is_rare) {
        output::note(format_args!("Soup {number} has the first {}", title_of(findings, code)));
    }
    *unsettled += u64::from(!entry.is_settled());
    if !entry.is_settled() && *unsettled <= MOST_UNSETTLED_ANNOUNCED {
        output::note(format_args!("Soup {number} does not settle"));
    }
}

fn describe(done: u64, done_before: u64, total: Option<u64>, took: Duration) -> String {
    let rate = done.saturating_sub(done_before) as f64 / took.as_secs_f64();
    let mut message = format!("{}, {} a second", counted(done, "soup"), grouped(rate.round()));
    let seconds_left = total.map(|total| total.saturating_sub(done) as f64 / rate);
    if let Some(left) = seconds_left.filter(|&seconds| seconds < 1e12).map(Duration::from_secs_f64) {
        message += &format!(", {} left", HumanDuration(left));
    }
    message
}
