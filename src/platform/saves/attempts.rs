//! The drawings for the challenges, each a save in a folder of their own, apart from the recent boards.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, BufReader},
    path::PathBuf,
    time::SystemTime,
};

use super::Store;
use crate::{
    formats::save::{self, Opened},
    platform::files,
    rule::Rule,
    world::{Moment, Snapshot, World},
};

impl Store {
    fn attempts_folder(&self) -> PathBuf {
        self.folder.join("challenges")
    }

    /// By the challenge's number.
    pub fn attempts(&self) -> BTreeMap<u32, World> {
        let mut attempts = BTreeMap::new();
        for entry in fs::read_dir(self.attempts_folder()).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let number = name.to_str().and_then(|name| name.strip_suffix(".petri")?.parse::<u32>().ok());
            let Some(number) = number else { continue };
            let read = || Opened::new(BufReader::new(File::open(entry.path())?))?.moment();
            match read() {
                Ok(Moment::OnBoard(snapshot)) => drop(attempts.insert(number, snapshot.start)),
                Ok(Moment::OnPlane(_)) => {}
                Err(error) => self.set_aside_if_flawed(entry.path(), error),
            }
        }
        attempts
    }

    /// A challenge with no drawing has no file.
    pub(in crate::platform) fn save_attempt(&self, number: u32, attempt: Option<&World>) -> io::Result<()> {
        let name = format!("{number}.petri");
        let Some(attempt) = attempt else {
            return match fs::remove_file(self.attempts_folder().join(name)) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
                removed => removed,
            };
        };
        let snapshot = Snapshot::new(attempt.clone(), Rule::LIFE, 0).into();
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        files::write_in(&self.attempts_folder(), &name, |file| save::write(file, &snapshot, now))
    }
}
