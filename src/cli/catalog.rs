//! `petri patterns` and `petri challenge`

use std::{fmt, path::Path};

use anyhow::{Context, Result};
use serde::Serialize;

use super::{Answer, output::Output, start::read_pattern};
use crate::{
    catalog::{CHALLENGE_BOARD, CHALLENGES, LIBRARY, Verdict},
    words::counted,
    world::Size,
};

#[derive(Serialize)]
struct Listed {
    name: &'static str,
    title: &'static str,
    family: &'static str,
    cells: u64,
    #[serde(flatten)]
    size: Size,
    period: Option<u32>,
    facts: String,
}

#[derive(Serialize)]
struct Library {
    patterns: Vec<Listed>,
}

impl fmt::Display for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for family in self.patterns.chunk_by(|a, b| a.family == b.family) {
            writeln!(f, "{}", family[0].family)?;
            for Listed { name, cells, facts, .. } in family {
                writeln!(f, "  {name:<15} {:>8}  {facts}", counted(*cells, "cell"))?;
            }
        }
        Ok(())
    }
}

pub fn patterns(output: Output) -> Result<Answer> {
    let patterns = LIBRARY.iter().map(|entry| Listed {
        name: entry.name,
        title: entry.title,
        family: entry.family.title(),
        cells: entry.cells().population(),
        size: entry.cells().size(),
        period: entry.period,
        facts: entry.caveat().map_or(entry.facts.to_owned(), |caveat| format!("{} {caveat}", entry.facts)),
    });
    output.print(&Library { patterns: patterns.collect() })?;
    Ok(Answer::Yes)
}

#[derive(Serialize)]
struct Judged(Verdict);

impl fmt::Display for Judged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.0.passed { "Passed." } else { "Not yet." }, self.0.reason)
    }
}

pub fn challenge(number: u32, file: &Path, output: Output) -> Result<Answer> {
    let challenge = CHALLENGES.iter().find(|challenge| challenge.number == number).context("no such challenge")?;
    let cells = read_pattern(file)?.cells;
    let attempt = cells.cropped(cells.bounding_box().unwrap_or_default())?;
    if !CHALLENGE_BOARD.holds(attempt.size()) {
        anyhow::bail!("the pattern is {}, too large for the challenges' board of {CHALLENGE_BOARD}", attempt.size());
    }
    let judged = Judged(challenge.judge(&attempt));
    output.print(&judged)?;
    Ok(judged.0.passed.into())
}
