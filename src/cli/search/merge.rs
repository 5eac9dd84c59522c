//! `petri search --merge`

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use crate::{
    cli::output,
    search::{Findings, file},
    words::counted,
};

pub fn merged(paths: &[PathBuf]) -> Result<Findings> {
    let mut all: Option<Findings> = None;
    // The series and ranges of each part so far, so that the one to blame can be named.
    let mut parts: Vec<(&PathBuf, Findings)> = Vec::new();
    for path in paths {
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
    for gap in all.gaps() {
        let count = gap.end - gap.start;
        let soups = counted(count, "soup");
        output::note(format_args!("warning: no part has the {soups} of --from {} --soups {count}", gap.start));
    }
    Ok(all)
}
