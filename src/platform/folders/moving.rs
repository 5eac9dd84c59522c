//! Moves saves from the folder that an earlier version kept them in.
//!
//! Every save is put in the new folder before any is removed from the old, so a move that is cut short loses nothing,
//! and the next one finishes it.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io,
    path::Path,
};

use crate::platform::files;

const LOCK_NAME: &str = "moving.lock";

/// Returns the folder to use: `new`, unless the saves could not be moved and `old` still has them all.
pub fn move_saves<'a>(old: &'a Path, new: &'a Path) -> &'a Path {
    move_saves_by(link_or_copy, old, new)
}

fn move_saves_by<'a>(bring: impl Fn(&Path, &Path, &str) -> io::Result<()>, old: &'a Path, new: &'a Path) -> &'a Path {
    if old == new || saves_in(old).is_empty() {
        return new;
    }
    let old_has_all = || saves_in(new).is_subset(&saves_in(old));
    let Ok(_lock) = wait_for_turn(new) else { return if old_has_all() { old } else { new } };
    // The two are one folder under two names, so each "copy" would be the only one.
    if old.join(LOCK_NAME).exists() {
        return new;
    }

    let (arrived, left_behind): (Vec<_>, Vec<_>) =
        saves_in(old).into_iter().partition(|name| is_in_both(old, new, name) || bring(old, new, name).is_ok());
    let stays = !left_behind.is_empty() && old_has_all();
    let (used, unused) = if stays { (old, new) } else { (new, old) };
    for name in arrived.iter().filter(|name| is_in_both(old, new, name)) {
        fs::remove_file(unused.join(name)).ok();
    }
    used
}

/// Two windows that start at once move one after the other. The turn lasts until the file is dropped.
fn wait_for_turn(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::options().write(true).create(true).truncate(false).open(folder.join(LOCK_NAME))?;
    file.lock()?;
    Ok(file)
}

fn saves_in(folder: &Path) -> BTreeSet<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).filter(|name| name.ends_with(".petri")).collect()
}

/// A save never changes and its name is never used again, so only a copy that was cut short can differ.
fn is_in_both(old: &Path, new: &Path, name: &str) -> bool {
    let length_in = |folder: &Path| fs::metadata(folder.join(name)).map(|file| file.len());
    matches!((length_in(old), length_in(new)), (Ok(old_length), Ok(new_length)) if old_length == new_length)
}

/// A link takes no time and no room, but cannot reach another drive.
fn link_or_copy(old: &Path, new: &Path, name: &str) -> io::Result<()> {
    fs::hard_link(old.join(name), new.join(name)).or_else(|_| copy(old, new, name))
}

fn copy(old: &Path, new: &Path, name: &str) -> io::Result<()> {
    let mut original = File::open(old.join(name))?;
    // What is there is not a copy of this, and either may be the one that is whole.
    if new.join(name).try_exists()? {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    files::write_in(new, name, |copy| io::copy(&mut original, copy).map(drop))?;
    // The copy's name must reach its disk too, before the original leaves the other.
    File::options().write(true).open(new.join(name))?.sync_all()
}

#[cfg(test)]
mod tests {
    use std::{cell::Cell, panic, path::PathBuf, sync::Barrier, thread};

    use tempfile::TempDir;

    use super::*;
    use crate::platform::Store;

    const SAVE: &[u8] = include_bytes!("../../../tests/fixtures/saves/version-1.petri");
    const NAMES: [&str; 3] = ["1-000000000000000a.petri", "2-000000000000000b.petri", "3-000000000000000c.petri"];

    struct Profile {
        _home: TempDir,
        old: PathBuf,
        new: PathBuf,
    }

    impl Profile {
        fn with_old_saves() -> Self {
            let home = tempfile::tempdir().unwrap();
            let old = home.path().join("roaming");
            let new = home.path().join("local");
            fs::create_dir(&old).unwrap();
            fs::write(old.join("settings.json"), "{}").unwrap();
            NAMES.iter().for_each(|name| fs::write(old.join(name), SAVE).unwrap());
            Self { _home: home, old, new }
        }

        #[track_caller]
        fn assert_moved(&self) {
            assert_has_all(&self.new);
            assert_eq!(files::names_in(&self.old), ["settings.json"]);
        }
    }

    #[track_caller]
    fn assert_has_all(folder: &Path) {
        assert!(NAMES.iter().all(|name| fs::read(folder.join(name)).unwrap() == SAVE));
    }

    fn copy_all_but_the_second(old: &Path, new: &Path, name: &str) -> io::Result<()> {
        if name == NAMES[1] { Err(io::ErrorKind::StorageFull.into()) } else { copy(old, new, name) }
    }

    #[test]
    fn old_saves_are_listed_and_continued_on_the_same_drive_or_another() {
        for bring in [link_or_copy, copy] {
            let profile = Profile::with_old_saves();
            let recent = Store::new(&profile.old).recent();
            let store = Store::new(move_saves_by(bring, &profile.old, &profile.new));
            profile.assert_moved();
            assert_eq!(store.recent(), recent);
            assert!(store.load_latest().is_ok());
        }
    }

    #[test]
    fn with_no_old_saves_nothing_is_written() {
        let home = tempfile::tempdir().unwrap();
        let new = home.path().join("local");
        assert_eq!(move_saves(&home.path().join("roaming"), &new), new);
        assert!(files::names_in(home.path()).is_empty());
    }

    #[test]
    fn a_move_that_was_cut_short_while_copying_is_finished() {
        for copies_before_the_cut in 0..NAMES.len() {
            let profile = Profile::with_old_saves();
            let copies = Cell::new(0);
            let copy_until_cut = |old: &Path, new: &Path, name: &str| {
                assert!(copies.replace(copies.get() + 1) < copies_before_the_cut, "the cut");
                copy(old, new, name)
            };
            let first_try = panic::AssertUnwindSafe(|| move_saves_by(copy_until_cut, &profile.old, &profile.new));
            assert!(panic::catch_unwind(first_try).is_err());
            assert_has_all(&profile.old);

            assert_eq!(move_saves(&profile.old, &profile.new), profile.new);
            profile.assert_moved();
        }
    }

    #[test]
    fn a_move_that_was_cut_short_while_removing_is_finished() {
        let profile = Profile::with_old_saves();
        NAMES.iter().for_each(|name| copy(&profile.old, &profile.new, name).unwrap());
        fs::remove_file(profile.old.join(NAMES[0])).unwrap();
        assert_eq!(move_saves(&profile.old, &profile.new), profile.new);
        profile.assert_moved();
    }

    #[test]
    fn the_old_folder_stays_in_use_until_all_its_saves_can_move() {
        let profile = Profile::with_old_saves();
        assert_eq!(move_saves_by(copy_all_but_the_second, &profile.old, &profile.new), profile.old);
        assert_has_all(&profile.old);
        assert!(saves_in(&profile.new).is_empty());

        assert_eq!(move_saves(&profile.old, &profile.new), profile.new);
        profile.assert_moved();
    }

    #[test]
    fn the_old_folder_stays_in_use_if_the_new_cannot_be_made() {
        let profile = Profile::with_old_saves();
        fs::write(&profile.new, "a file where the folder should be").unwrap();
        assert_eq!(move_saves(&profile.old, &profile.new), profile.old);
        assert_has_all(&profile.old);
    }

    #[test]
    fn a_save_that_cannot_move_does_not_hide_work_in_the_new_folder() {
        let profile = Profile::with_old_saves();
        fs::create_dir(&profile.new).unwrap();
        fs::write(profile.new.join("4-000000000000000d.petri"), SAVE).unwrap();
        assert_eq!(move_saves_by(copy_all_but_the_second, &profile.old, &profile.new), profile.new);
        assert_eq!(files::names_in(&profile.old), [NAMES[1], "settings.json"]);
        assert_eq!(saves_in(&profile.new).len(), 3);
    }

    #[test]
    fn different_files_of_one_name_are_both_kept() {
        let profile = Profile::with_old_saves();
        fs::create_dir(&profile.new).unwrap();
        fs::write(profile.new.join(NAMES[0]), &SAVE[..9]).unwrap();
        assert_has_all(move_saves(&profile.old, &profile.new));
        assert_eq!(fs::read(profile.new.join(NAMES[0])).unwrap(), &SAVE[..9]);
    }

    #[test]
    fn one_folder_under_two_names_keeps_its_saves() {
        let profile = Profile::with_old_saves();
        assert_has_all(move_saves(&profile.old, &profile.old.join("../roaming")));
    }

    #[test]
    fn windows_that_start_at_once_each_find_every_save() {
        let profile = Profile::with_old_saves();
        let start = Barrier::new(8);
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    start.wait();
                    assert_eq!(move_saves_by(copy, &profile.old, &profile.new), profile.new);
                    profile.assert_moved();
                });
            }
        });
    }
}
