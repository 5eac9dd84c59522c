//! Writing and putting away Petri's own files, so that a kill or a power cut loses nothing.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use crate::atomic_file::AtomicFile;
use crate::formats::save::Unusable;

/// No living writer leaves its temporary file alone for this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);
/// A writer locks its temporary file just after making it, and before the first byte.
const LOCKED_WITHIN: Duration = Duration::from_secs(10);

/// Writes an [`AtomicFile`] in one of Petri's own folders, which is made if need be and kept tidy.
pub fn write_in(folder: &Path, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    remove_abandoned(folder, Path::new(name).extension().unwrap_or_default().to_string_lossy().as_ref());
    let file = AtomicFile::replacing(&folder.join(name))?;
    let mut buffered = BufWriter::with_capacity(1 << 18, file);
    write(&mut buffered)?;
    buffered.into_inner()?.commit()
}

/// Removes what killed writers left behind: `.NAME.EXTENSION.XXXXXX`, as their drafts are named.
fn remove_abandoned(folder: &Path, extension: &str) {
    let is_temporary = |name: &str| name.starts_with('.') && name.rsplit('.').nth(1) == Some(extension);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_temporary) && is_abandoned(&entry.path()).unwrap_or(false) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn is_abandoned(path: &Path) -> io::Result<bool> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    let age = metadata.modified()?.elapsed().unwrap_or_default();
    let should_be_locked = metadata.len() > 0 || age > LOCKED_WITHIN;
    Ok(should_be_locked && file.try_lock_shared().is_ok() || age > ABANDONED_AFTER)
}

/// Gives the file a name that nothing reads, replaces or removes, and returns that.
pub fn set_aside(path: &Path, flaw: Unusable) -> io::Result<PathBuf> {
    let label = match flaw {
        Unusable::Damaged => "damaged",
        Unusable::Newer => "newer",
    };
    let mut aside = path.with_added_extension(label);
    let mut number = 1;
    while aside.try_exists()? {
        number += 1;
        aside = path.with_added_extension(format!("{label}-{number}"));
    }
    fs::rename(path, &aside)?;
    Ok(aside)
}

/// Sets a file aside if it can, and says what happened. `what` begins the message: "A save".
pub fn set_aside_with_message(what: &str, path: &Path, flaw: Unusable) -> String {
    match set_aside(path, flaw) {
        Ok(aside) => format!("{what} {flaw}, so it was set aside as {}.", aside.display()),
        Err(error) => format!("{what} {flaw}, so it was passed over. {} could not be moved: {error}.", path.display()),
    }
}

#[cfg(test)]
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        write_in(folder.path(), "a.txt", |file| file.write_all(b"old")).unwrap();
        let failure = write_in(folder.path(), "a.txt", |file| {
            file.write_all(b"half of the n")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(failure.is_err());
        assert_eq!(fs::read(folder.path().join("a.txt")).unwrap(), b"old");
        assert_eq!(names_in(folder.path()), ["a.txt"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_file_of_our_own_is_replaced_even_if_it_is_read_only() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.txt");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
        write_in(folder.path(), "a.txt", |file| file.write_all(b"new")).unwrap();
        assert_eq!(fs::read(path).unwrap(), b"new");
    }

    #[test]
    fn leftovers_of_a_killed_writer_go_but_a_living_writer_is_not_disturbed() {
        let folder = tempfile::tempdir().unwrap();
        for name in [".killed.txt.Ab12Cd", ".DS_Store"] {
            fs::write(folder.path().join(name), "some").unwrap();
        }
        let slow_writer = |file: &mut dyn Write| {
            file.write_all(b"begun")?;
            file.flush()?;
            write_in(folder.path(), "quick.txt", |_| Ok(()))
        };
        write_in(folder.path(), "slow.txt", slow_writer).unwrap();
        assert_eq!(names_in(folder.path()), [".DS_Store", "quick.txt", "slow.txt"]);
    }
}
