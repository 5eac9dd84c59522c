//! The file of `--each`: a line for each soup, with its number and then `code=count` for each kind, between tabs.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Seek, Write},
    path::Path,
};

use anyhow::{Result, bail};

use crate::{
    atomic_file::AtomicFile,
    search::{Entry, Findings},
    words::grouped,
};

pub enum EachFile {
    /// It appears when the search ends.
    Whole(BufWriter<AtomicFile>),
    /// It grows along with `--out`, and is cut back to that when a search goes on.
    Growing(BufWriter<File>),
}

impl EachFile {
    pub fn whole(path: &Path) -> Result<Self> {
        Ok(Self::Whole(BufWriter::new(AtomicFile::create(path)?)))
    }

    /// Keeps the lines of the soups that are in the findings.
    pub fn growing(path: &Path, findings: &Findings) -> Result<Self> {
        AtomicFile::check(path)?;
        let is_new = findings.soups() == 0;
        let lacking = || {
            format!(
                "it lacks some of the {} soups that --out has; leave out --each, or start afresh with another --out",
                grouped(findings.soups())
            )
        };
        if !is_new && !path.exists() {
            bail!(lacking());
        }
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            bail!("another search is writing it");
        }
        let mut reader = BufReader::new(&file);
        let mut line = Vec::new();
        let mut kept_bytes = 0;
        let mut kept_counts: u64 = 0;
        for number in findings.first_soup()..findings.next_soup() {
            line.clear();
            kept_bytes += reader.read_until(b'\n', &mut line)? as u64;
            let first_field = line.split(u8::is_ascii_whitespace).next().unwrap_or_default();
            if first_field != number.to_string().as_bytes() || !line.ends_with(b"\n") {
                bail!(lacking());
            }
            kept_counts = counts_in(&line).fold(kept_counts, u64::saturating_add);
        }
        if kept_counts != findings.object_count().saturating_add(findings.unsettled.len() as u64) {
            bail!("its lines do not add up to what --out has, so they are of another search; choose another --each");
        }
        file.set_len(kept_bytes)?;
        file.seek(io::SeekFrom::End(0))?;
        Ok(Self::Growing(BufWriter::new(file)))
    }

    pub fn add(&mut self, entry: &Entry) -> io::Result<()> {
        let file: &mut dyn Write = match self {
            Self::Whole(file) => file,
            Self::Growing(file) => file,
        };
        let mut objects: Vec<(&str, u32)> = entry.objects().collect();
        objects.extend((!entry.is_settled()).then_some(("unsettled", 1)));
        objects.sort_unstable();
        write!(file, "{}", entry.number)?;
        objects.iter().try_for_each(|(code, count)| write!(file, "\t{code}={count}"))?;
        writeln!(file)
    }

    /// It comes before `--out` is written, so that the lines are never the fewer.
    pub fn secure(&mut self) -> io::Result<()> {
        let Self::Growing(file) = self else { return Ok(()) };
        file.flush()?;
        file.get_ref().sync_data()
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.secure()?;
        match self {
            Self::Whole(file) => file.into_inner().map_err(io::IntoInnerError::into_error)?.commit(),
            Self::Growing(_) => Ok(()),
        }
    }
}

fn counts_in(line: &[u8]) -> impl Iterator<Item = u64> {
    let fields = std::str::from_utf8(line).unwrap_or_default().split_ascii_whitespace();
    fields.filter_map(|field| field.split_once('=')?.1.parse().ok())
}
