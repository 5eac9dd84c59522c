//! `petri search --merge`

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use super::session::Ending;
use crate::{
    cli::{args::SearchArgs, output},
    search::{Findings, file},
    words::counted,
};

pub fn merged(arguments: &SearchArgs) -> Result<Ending> {
    let mut all: Option<Findings> = None;
    // The series and ranges of each part so far, so that the one to blame can be named.
    let mut parts: Vec<(&PathBuf, Findings)> = Vec::new();
    let mut stopped_at: Vec<(&PathBuf, u64)> = Vec::new();
    for path in &arguments.merge {
        let read = file::read_record(path).and_then(|record| Ok((record.interrupted, Findings::try_from(record)?)));
        let (was_stopped, part) = read.with_context(|| format!("cannot read {}", path.display()))?;
        stopped_at.extend(was_stopped.then(|| (path, part.next_soup())));
        for (earlier_path, earlier) in &parts {
            let refusal =
                |mismatch| anyhow!("cannot merge {} and {}: {mismatch}", earlier_path.display(), path.display());
            earlier.check_apart(&part).map_err(refusal)?;
        }
        parts.push((path, Findings { ranges: part.ranges.clone(), ..Findings::empty(part.series.clone(), 0) }));
        all = Some(match all {
            Some(all) => {
                all.merged(part).with_context(|| format!("cannot merge {} with the others", path.display()))?
            }
            None => part,
        });
    }
    let all = all.context("--merge needs the files to join")?;
    if let Some(path) = &arguments.out {
        let refusal = |error| anyhow!("cannot replace {}: {error}; choose another --out", path.display());
        file::check_nothing_is_lost(path, &all).map_err(refusal)?;
    }
    for gap in all.gaps() {
        let count = gap.end - gap.start;
        let soups = counted(count, "soup");
        output::note(format_args!("warning: no part has the {soups} of --from {} --soups {count}", gap.start));
    }
    // What any other part left undone is a gap, or has been done since.
    let stopped = stopped_at.into_iter().find(|&(_, next_soup)| next_soup >= all.next_soup());
    if let Some((path, next_soup)) = stopped {
        output::note(format_args!("warning: {} was stopped, or is still running, at soup {next_soup}", path.display()));
    }
    Ok(Ending { findings: all, identity: None, interrupted: stopped.is_some(), failure: None })
}
