//! The one way to write a file: whole and on the disk, or not at all, and leaving nothing else behind.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use atomic_write_file::AtomicWriteFile;

/// The messages leave the file's name to the caller.
#[derive(Debug, thiserror::Error)]
pub enum CreateError {
    #[error("its folder does not exist; create the folder or choose another")]
    MissingFolder,
    #[error("it is a folder, a pipe or a device, not a file; choose another name")]
    NotAFile,
    #[error("the file is read-only; choose another name")]
    ReadOnly,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What goes before the cause.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The hidden file that takes the bytes, until it is committed or discarded.
type Draft = Mutex<Option<AtomicWriteFile>>;

static DRAFTS: Mutex<Vec<Weak<Draft>>> = Mutex::new(Vec::new());

/// Takes the place of any old file at [`AtomicFile::commit`]. Dropped before that, it leaves no trace. It has no buffer.
pub struct AtomicFile(Arc<Draft>);

impl AtomicFile {
    /// For a name that the user gave. A link is written through, even if its file has yet to be made.
    pub fn create(path: &Path) -> Result<Self, CreateError> {
        check_replaceable(path)?;
        let real_path = behind_links(path);
        if real_path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(CreateError::NotAFile);
        }
        Self::replacing(&real_path).map_err(|error: io::Error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => CreateError::MissingFolder,
            _ => error.into(),
        })
    }

    /// For Petri's own files. It takes the place of whatever has the name, such as a file left by `sudo petri`.
    pub fn replacing(path: &Path) -> io::Result<Self> {
        let mut drafts = locked(&DRAFTS);
        let file = AtomicWriteFile::open(path)?;
        // The lock only tells other programs that the draft is in use, and some file systems have none.
        file.lock().ok();
        let draft = Arc::new(Mutex::new(Some(file)));
        drafts.retain(|other: &Weak<Draft>| other.strong_count() > 0);
        drafts.push(Arc::downgrade(&draft));
        Ok(Self(draft))
    }

    /// Finds out whether the file could be written, before any work is spent on it.
    pub fn check(path: &Path) -> Result<(), CreateError> {
        Self::create(path).map(drop)
    }

    pub fn commit(self) -> io::Result<()> {
        let mut draft = locked(&self.0);
        draft.take().ok_or_else(discarded)?.commit()
    }

    /// Removes the unfinished files of all threads, for an `exit` that runs no destructors.
    pub fn discard_all_before(exit: impl FnOnce()) {
        // Held to the end, so that no other file is begun.
        let drafts = locked(&DRAFTS);
        for draft in drafts.iter().filter_map(Weak::upgrade) {
            *locked(&draft) = None;
        }
        exit();
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        locked(&self.0).as_mut().ok_or_else(discarded)?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn discarded() -> io::Error {
    io::Error::other("the program is ending")
}

/// A rename asks only the folder's permission, so it would replace anything.
fn check_replaceable(path: &Path) -> Result<(), CreateError> {
    let is_forbidden = |error: io::Error| error.kind() == ErrorKind::PermissionDenied;
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(CreateError::NotAFile),
        // The first test holds back even an administrator, and the second knows whose file it is.
        Ok(old) if old.permissions().readonly() || File::options().write(true).open(path).is_err_and(is_forbidden) => {
            Err(CreateError::ReadOnly)
        }
        Err(error) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Err(error.into()),
        _ => Ok(()),
    }
}

/// The same for all the names of a file that could be written, whether or not it is there yet.
pub fn full_path(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(behind_links(path))?;
    Ok(path.parent().unwrap_or(&path).canonicalize()?.join(path.file_name().unwrap_or_default()))
}

/// Renaming over a link would replace the link instead of the file that it names.
fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}
