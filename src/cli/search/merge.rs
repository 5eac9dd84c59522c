//! `petri search --merge`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use crate::{
    cli::{args::SearchArgs, output},
    search::{Findings, file},
    words::counted,
};

pub fn merged(arguments: &SearchArgs) -> Result<Findings> {
    let mut all: Option<Findings> = None;
    // The series and ranges of each part so far, so that the one to blame can be named.
    let mut parts: Vec<(&PathBuf, Findings)> = Vec::new();
    for path in &arguments.merge {
        let part = file::read(path).with_context(|| format!("cannot read {}", path.display()))?;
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
    if let Some(path) = super::filled_out_file(arguments) {
        check_nothing_is_lost(path, &all)?;
    }
    for gap in all.gaps() {
        let count = gap.end - gap.start;
        let soups = counted(count, "soup");
        output::note(format_args!("warning: no part has the {soups} of --from {} --soups {count}", gap.start));
    }
    Ok(all)
}

/// A search may have taken days, so its file is replaced only by one that has all its soups.
fn check_nothing_is_lost(path: &Path, all: &Findings) -> Result<()> {
    let old = file::read(path)
        .map_err(|error| anyhow!("cannot replace {}: {error}; choose another --out", path.display()))?;
    let is_kept =
        |old: &std::ops::Range<u64>| all.ranges.iter().any(|new| new.start <= old.start && old.end <= new.end);
    if old.soups() > 0 && (old.series != all.series || !old.ranges.iter().all(is_kept)) {
        bail!("{} has soups that these parts lack; merge it too, or choose another --out", path.display());
    }
    Ok(())
}
