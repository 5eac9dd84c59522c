//! Findings as JSON, which is both what `petri search` prints and what it keeps in a file.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, BufReader, Write},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytes;
use serde::{Deserialize, Serialize};

use super::{
    findings::{Findings, Life, Tally},
    soups::Series,
};
use crate::atomic_file::{AtomicFile, CreateError};

/// The field names are a released format.
#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    prefix: String,
    #[serde(default)]
    from: u64,
    soups: u64,
    /// Stretches after `from` that no merged part had.
    #[serde(default)]
    gaps: Vec<Gap>,
    rule: String,
    symmetry: String,
    objects: Vec<Object>,
    longest: Vec<Life>,
    unsettled: Vec<u64>,
    #[serde(default)]
    seconds: f64,
    #[serde(skip_deserializing)]
    soups_per_second: f64,
    #[serde(default)]
    pub interrupted: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct Gap {
    from: u64,
    soups: u64,
}

#[derive(Debug, Serialize, Deserialize)]
struct Object {
    code: String,
    #[serde(skip_deserializing)]
    name: Option<&'static str>,
    count: u64,
    soups: Vec<u64>,
}

/// The messages leave the file's name to the caller.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not the result of a search ({0})")]
    NotFindings(serde_json::Error),
    #[error("it has soups that this result lacks, perhaps from another search that is running")]
    HasOtherSoups,
    #[error(transparent)]
    Create(#[from] CreateError),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl From<&Findings> for Record {
    fn from(findings: &Findings) -> Self {
        let object = |Tally { code, count, soups }: &Tally| Object {
            code: code.clone(),
            name: findings.name_of(code),
            count: *count,
            soups: soups.clone(),
        };
        Self {
            prefix: findings.series.prefix.clone(),
            from: findings.first_soup(),
            soups: findings.soups(),
            gaps: findings.gaps().map(|gap| Gap { from: gap.start, soups: gap.end - gap.start }).collect(),
            rule: findings.series.rule.to_string(),
            symmetry: findings.series.symmetry.to_string(),
            objects: findings.objects.iter().map(object).collect(),
            longest: findings.longest.clone(),
            unsettled: findings.unsettled.clone(),
            seconds: findings.seconds,
            soups_per_second: findings.soups_per_second(),
            interrupted: false,
        }
    }
}

impl TryFrom<Record> for Findings {
    type Error = FileError;

    fn try_from(record: Record) -> Result<Self, FileError> {
        let damaged = |cause: &str| FileError::Damaged(cause.to_owned());
        let ranges = ranges_of(&record).ok_or_else(|| damaged("its numbers of soups do not add up"))?;
        let rule = record.rule.parse().map_err(|error| damaged(&format!("{error}")))?;
        let symmetry = record.symmetry.parse().map_err(FileError::Damaged)?;
        let objects = record.objects.into_iter().map(|Object { code, count, soups, .. }| Tally { code, count, soups });
        let findings = Self {
            series: Series { prefix: record.prefix, symmetry, rule },
            ranges,
            objects: objects.collect(),
            longest: record.longest,
            unsettled: record.unsettled,
            seconds: record.seconds.max(0.0),
        };
        let mut codes = HashSet::new();
        if let Some(twice) = findings.objects.iter().find(|tally| !codes.insert(&tally.code)) {
            return Err(damaged(&format!("it lists {} twice", twice.code)));
        }
        let samples = findings.objects.iter().flat_map(|tally| &tally.soups);
        let mut named = samples.chain(&findings.unsettled).chain(findings.longest.iter().map(|life| &life.soup));
        if let Some(stray) = named.find(|soup| !findings.ranges.iter().any(|range| range.contains(soup))) {
            return Err(damaged(&format!("it names soup {stray}, which is not among those that it covers")));
        }
        Ok(findings.tidied())
    }
}

fn ranges_of(record: &Record) -> Option<Vec<std::ops::Range<u64>>> {
    let mut ranges = Vec::new();
    let mut start = record.from;
    let mut soups_left = record.soups;
    for gap in &record.gaps {
        let before =
            gap.from.checked_sub(start).filter(|&before| before > 0 && before < soups_left && gap.soups > 0)?;
        ranges.push(start..gap.from);
        soups_left -= before;
        start = gap.from.checked_add(gap.soups)?;
    }
    ranges.push(start..start.checked_add(soups_left)?);
    Some(ranges)
}

pub fn read(path: &Path) -> Result<Findings, FileError> {
    read_record(path)?.try_into()
}

/// It may have been through an editor, or a shell that writes UTF-16.
pub fn read_record(path: &Path) -> Result<Record, FileError> {
    let text = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(path)?);
    let text: BufReader<DecodeReaderBytes<File, Vec<u8>>> = BufReader::new(text);
    serde_json::from_reader(text).map_err(|error: serde_json::Error| {
        if error.is_io() { FileError::Io(error.into()) } else { FileError::NotFindings(error) }
    })
}

pub fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

/// A search may have taken days, so its file is replaced only by findings that have all its soups.
pub fn check_nothing_is_lost(path: &Path, findings: &Findings) -> Result<(), FileError> {
    if has_content(path) && !findings.covers(&read(path)?) { Err(FileError::HasOtherSoups) } else { Ok(()) }
}

/// As [`write()`], if nothing is lost by it.
pub fn update(path: &Path, findings: &Findings, report: &impl Serialize) -> Result<(), FileError> {
    check_nothing_is_lost(path, findings)?;
    Ok(write(path, report)?)
}

/// `report` holds a [`Record`], and perhaps more.
pub fn write(path: &Path, report: &impl Serialize) -> Result<(), CreateError> {
    let mut file = AtomicFile::create(path)?;
    let mut json = serde_json::to_vec(report).map_err(io::Error::from)?;
    json.push(b'\n');
    file.write_all(&json)?;
    Ok(file.commit()?)
}
