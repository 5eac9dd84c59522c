//! The folder of saves. Every save is a new file, so nothing is overwritten and windows need no locks.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, BufReader},
    mem::discriminant,
    path::PathBuf,
    time::SystemTime,
};

use super::{Slot, SlotId, slot::SaveName};
use crate::{
    formats::save::{self, Contents, Opened, SaveError},
    platform::{files, warnings::Warnings},
    world::{Moment, OutOfMemory, Provenance},
};

/// Of the soups that nobody has drawn on, again of such presets, and again of the long runs of each.
const RECENT_BOARDS: usize = 8;
/// Some seconds of a CPU's work.
const LONG_RUN_CELL_UPDATES: u64 = 1_000_000_000_000;
/// Huge soups would fill a disk, so all but the newest two must fit in this many cells together.
const MOST_SOUP_CELLS: u64 = 1 << 32;
const LEAST_SOUPS: usize = 2;
const MUCH_ROOM: u64 = 2_000_000_000;
/// The newest, and one to fall back on.
const SAVES_PER_SLOT: usize = 2;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("there is no saved board to continue in {}; the window saves one as you work", .0.display())]
    NothingSaved(PathBuf),
    #[error("that board has no save left that can be opened")]
    Gone,
    #[error("cannot read {}: {reason}", .path.display())]
    Unreadable { path: PathBuf, reason: io::Error },
    #[error(transparent)]
    OutOfMemory(OutOfMemory),
}

/// What the list of recent boards shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveInfo {
    pub slot: SlotId,
    /// The room that all the board's saves take.
    pub bytes: u64,
    pub contents: Contents,
}

pub struct Store {
    pub(super) folder: PathBuf,
    warnings: Warnings,
}

impl Store {
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self::reporting_to(folder.into(), Warnings::new(|| ()))
    }

    pub(in crate::platform) fn reporting_to(folder: PathBuf, warnings: Warnings) -> Self {
        Self { folder, warnings }
    }

    /// Tells of saves that were set aside. Ask after listing or loading, whether that worked or not.
    pub fn take_warning(&self) -> Option<String> {
        self.warnings.take()
    }

    /// The recent boards, newest first, from their headers alone.
    pub fn recent(&self) -> Vec<SaveInfo> {
        self.recent_and_surplus().0
    }

    /// The board that was saved last, or the one before it if that is flawed, and the slot to go on saving it in.
    pub fn load_latest(&self) -> Result<(Slot, Moment), LoadError> {
        self.load_first(|_| true)?.ok_or_else(|| LoadError::NothingSaved(self.folder.clone()))
    }

    /// One of the recent boards, and the slot to go on saving it in.
    pub fn load(&self, slot: SlotId) -> Result<(Slot, Moment), LoadError> {
        self.load_first(|save| save.slot == slot)?.ok_or(LoadError::Gone)
    }

    fn load_first(&self, wanted: impl Fn(&SaveName) -> bool) -> Result<Option<(Slot, Moment)>, LoadError> {
        let mut tried = Vec::new();
        // Listed afresh each time, because a running window may replace a save before it can be opened.
        while let Some(save) = self.saves()?.into_iter().find(|save| wanted(save) && !tried.contains(save)) {
            match self.open(save).and_then(Opened::moment) {
                Ok(moment) => {
                    log::info!("loaded {}", save.file_name());
                    return Ok(Some((Slot { continues: Some(save), ..Slot::fresh() }, moment)));
                }
                Err(SaveError::OutOfMemory(error)) => return Err(LoadError::OutOfMemory(error)),
                Err(SaveError::Unreadable(reason)) if reason.kind() != io::ErrorKind::NotFound => {
                    return Err(LoadError::Unreadable { path: self.path(save), reason });
                }
                Err(error) => self.set_aside_if_flawed(self.path(save), error),
            }
            tried.push(save);
        }
        Ok(None)
    }

    /// Returns the bytes written.
    pub(in crate::platform) fn save(&self, slot: Slot, moment: &Moment) -> io::Result<u64> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let older = self.saves().unwrap_or_default();
        let stamp = older.first().map_or(0, |newest| newest.stamp.saturating_add(1)).max(now.as_millis() as u64);
        let name = SaveName { stamp, slot: slot.id };
        files::write_in(&self.folder, &name.file_name(), |file| save::write(file, moment, now))?;

        log::info!("saved generation {} ({}) as {}", moment.generation(), moment.space(), name.file_name());

        // The board is safe now. Whatever tidying fails is tried again at the next save.
        if let Some(loaded) = slot.continues {
            self.take_over(loaded, slot.id);
        }
        let saves = self.saves().unwrap_or_default();
        for superseded in saves.iter().filter(|save| save.slot == slot.id).skip(SAVES_PER_SLOT) {
            fs::remove_file(self.path(*superseded)).ok();
        }
        for surplus in self.recent_and_surplus().1 {
            saves.iter().filter(|save| save.slot == surplus).for_each(|&save| self.discard(save));
        }
        Ok(self.bytes_of(name))
    }

    /// Makes the loaded save the heir's previous one, so that the board is listed once. Of two windows that
    /// loaded it only the first to save finds it, and the other's work becomes a board of its own.
    fn take_over(&self, loaded: SaveName, heir: SlotId) {
        for save in self.saves().unwrap_or_default() {
            if save == loaded {
                fs::rename(self.path(save), self.path(SaveName { slot: heir, ..save })).ok();
            } else if save.slot == loaded.slot && save < loaded {
                self.discard(save);
            }
        }
    }

    /// Removes a board at the user's wish.
    pub fn delete(&self, slot: SlotId) -> io::Result<()> {
        let saves = self.saves().map_err(io::Error::other)?;
        // Oldest first, so that a failure never brings an earlier save back as the board.
        saves.into_iter().rev().filter(|save| save.slot == slot).try_for_each(|save| fs::remove_file(self.path(save)))
    }

    fn recent_and_surplus(&self) -> (Vec<SaveInfo>, Vec<SlotId>) {
        let saves = self.saves().unwrap_or_default();
        let mut unlisted_bytes = HashMap::<SlotId, u64>::new();
        for &save in &saves {
            *unlisted_bytes.entry(save.slot).or_default() += self.bytes_of(save);
        }
        let mut recent = Vec::new();
        let mut surplus = Vec::new();
        for save in saves {
            let Some(&bytes) = unlisted_bytes.get(&save.slot) else { continue };
            match self.open(save).map(|opened| SaveInfo { slot: save.slot, bytes, contents: opened.contents() }) {
                Ok(info) if has_room(&recent, &info) => recent.push(info),
                Ok(info) => surplus.push(info.slot),
                Err(error) => {
                    self.set_aside_if_flawed(self.path(save), error);
                    continue;
                }
            }
            unlisted_bytes.remove(&save.slot);
        }
        (recent, surplus)
    }

    fn bytes_of(&self, save: SaveName) -> u64 {
        fs::metadata(self.path(save)).map_or(0, |file| file.len())
    }

    /// Removes a save only once it has proved sound.
    fn discard(&self, save: SaveName) {
        match self.open(save).and_then(Opened::verify) {
            Ok(()) => drop(fs::remove_file(self.path(save))),
            Err(error) => self.set_aside_if_flawed(self.path(save), error),
        }
    }

    pub(super) fn set_aside_if_flawed(&self, path: PathBuf, error: SaveError) {
        if let SaveError::Flawed(flaw) = error {
            self.warnings.add(files::set_aside_with_message("A save", &path, flaw));
        }
    }

    /// Newest first.
    fn saves(&self) -> Result<Vec<SaveName>, LoadError> {
        let entries = match fs::read_dir(&self.folder) {
            Ok(entries) => entries.flatten(),
            Err(reason) if reason.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            Err(reason) => return Err(LoadError::Unreadable { path: self.folder.clone(), reason }),
        };
        let mut saves: Vec<_> = entries.filter_map(|entry| SaveName::parse(entry.file_name().to_str()?)).collect();
        saves.sort_by(|a, b| b.cmp(a));
        Ok(saves)
    }

    fn open(&self, save: SaveName) -> Result<Opened<BufReader<File>>, SaveError> {
        Opened::new(BufReader::with_capacity(1 << 16, File::open(self.path(save))?))
    }

    fn path(&self, save: SaveName) -> PathBuf {
        self.folder.join(save.file_name())
    }
}

/// What the user made is always kept, and a blank board only while it is the newest. Soups and presets can be made
/// again, so the older ones of each give way, but a long run only to other long runs.
fn has_room(newer: &[SaveInfo], board: &SaveInfo) -> bool {
    if board.contents.blank || board.contents.provenance == Provenance::Own {
        return newer.is_empty() || !board.contents.blank;
    }
    let is_long = |info: &SaveInfo| &info.contents.generation * cells_of(info) >= LONG_RUN_CELL_UPDATES;
    let kind = |info: &SaveInfo| (discriminant(&info.contents.provenance), is_long(info));
    let is_alike = |info: &&SaveInfo| !info.contents.blank && kind(info) == kind(board);
    let alike: Vec<&SaveInfo> = newer.iter().filter(is_alike).collect();
    let cells: u64 = alike.iter().chain([&board]).map(|info| cells_of(info)).sum();
    let affordable =
        board.contents.provenance == Provenance::Preset || alike.len() < LEAST_SOUPS || cells <= MOST_SOUP_CELLS;
    alike.len() < RECENT_BOARDS && affordable
}

/// Those of a plane are the bits of its saves.
fn cells_of(board: &SaveInfo) -> u64 {
    board.contents.space.size().map_or(8 * board.bytes, |size| size.cells())
}

/// The room that the boards take, if it is enough to ask the user which to delete.
pub fn too_much_room(boards: &[SaveInfo]) -> Option<u64> {
    Some(boards.iter().map(|board| board.bytes).sum()).filter(|&bytes| bytes > MUCH_ROOM && boards.len() > 1)
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;
    use crate::{
        formats::save::example,
        platform::files::names_in,
        world::{Bounds, Size, Snapshot, Space, World},
    };

    fn store() -> (TempDir, Store) {
        let home = tempfile::tempdir().unwrap();
        let store = Store::new(home.path().join("petri"));
        (home, store)
    }

    fn save_all(store: &Store, slot: Slot, seeds: impl IntoIterator<Item = u32>) {
        seeds.into_iter().for_each(|seed| _ = store.save(slot, &example(seed).into()).unwrap());
    }

    fn recent_seeds(store: &Store) -> Vec<u32> {
        store.recent().iter().map(|info| store.load(info.slot).unwrap().1.provenance().seed().unwrap()).collect()
    }

    /// Returns the file's new bytes.
    fn spoil_newest(store: &Store, spoil: impl Fn(&mut Vec<u8>)) -> Vec<u8> {
        let path = store.path(store.saves().unwrap()[0]);
        let mut bytes = fs::read(&path).unwrap();
        spoil(&mut bytes);
        fs::write(path, &bytes).unwrap();
        bytes
    }

    fn is_kept(store: &Store, bytes: &[u8]) -> bool {
        names_in(&store.folder).iter().any(|name| fs::read(store.folder.join(name)).unwrap() == bytes)
    }

    #[test]
    fn with_nothing_saved_there_is_nothing_to_continue() {
        let (_home, store) = store();
        assert!(matches!(store.load_latest(), Err(LoadError::NothingSaved(_))));
        assert_eq!((store.recent(), store.take_warning()), (vec![], None));
    }

    #[test]
    fn the_eight_newest_soups_are_kept_with_two_saves_each() {
        let (_home, store) = store();
        (1..=10).for_each(|board| save_all(&store, Slot::fresh(), [100, 200, board]));
        assert_eq!(recent_seeds(&store), [10, 9, 8, 7, 6, 5, 4, 3]);
        assert_eq!(names_in(&store.folder).len(), 16);
    }

    #[test]
    fn no_number_of_soups_presets_or_other_drawings_pushes_a_drawing_out() {
        let (_home, store) = store();
        let drawing = Snapshot { provenance: Provenance::Own, ..example(0) };
        store.save(Slot::fresh(), &drawing.clone().into()).unwrap();
        for seed in 1..=12 {
            for provenance in [example(seed).provenance, Provenance::Preset, Provenance::Own] {
                store.save(Slot::fresh(), &Snapshot { provenance, ..example(seed) }.into()).unwrap();
            }
        }
        let recent = store.recent();
        assert_eq!((recent.len(), store.load(recent[28].slot).unwrap().1), (8 + 8 + 13, drawing.into()));
    }

    #[test]
    fn short_runs_never_push_a_long_one_out() {
        let (_home, store) = store();
        store.save(Slot::fresh(), &Snapshot { generation: 1 << 40, ..example(0) }.into()).unwrap();
        (1..=10).for_each(|seed| save_all(&store, Slot::fresh(), [seed]));
        assert_eq!(recent_seeds(&store), [10, 9, 8, 7, 6, 5, 4, 3, 0]);
    }

    #[test]
    fn a_deleted_board_frees_the_room_that_it_was_listed_with() {
        let (_home, store) = store();
        save_all(&store, Slot::fresh(), [1, 2]);
        save_all(&store, Slot::fresh(), [3, 4]);
        let on_disk = || fs::read_dir(&store.folder).unwrap().map(|file| file.unwrap().metadata().unwrap().len()).sum();
        let (before, recent): (u64, _) = (on_disk(), store.recent());
        assert_eq!(too_much_room(&recent), None);
        let huge = SaveInfo { bytes: MUCH_ROOM, ..recent[0].clone() };
        assert_eq!(too_much_room(&[huge, recent[1].clone()]), Some(MUCH_ROOM + recent[1].bytes));
        store.delete(recent[0].slot).unwrap();
        assert_eq!((recent_seeds(&store), on_disk()), (vec![2], before - recent[0].bytes));
    }

    #[test]
    fn fewer_huge_soups_are_kept_but_every_huge_drawing() {
        let (_home, store) = store();
        save_all(&store, Slot::fresh(), [1]);
        let soup = example(1).provenance;
        for (side, provenance, kept) in [
            (16_384, soup, Some(8)),
            (32_768, soup, Some(4)),
            (131_072, soup, Some(2)),
            (131_072, Provenance::Preset, Some(8)),
            (131_072, Provenance::Own, None),
        ] {
            let mut info = store.recent().remove(0);
            info.contents =
                Contents { space: Space::Board(Bounds::wrapping(Size::square(side))), provenance, ..info.contents };
            assert_eq!((0..20).find(|&newer| !has_room(&vec![info.clone(); newer], &info)), kept);
        }
    }

    #[test]
    fn a_blank_board_can_be_continued_but_pushes_nothing_out() {
        let (_home, store) = store();
        let empty = World::empty(example(0).world.bounds()).unwrap();
        let died_out = Snapshot { world: empty.clone(), ..example(1) };
        let blank = Snapshot { world: empty.clone(), start: empty, ..example(0) };
        store.save(Slot::fresh(), &died_out.into()).unwrap();
        (2..=8).for_each(|board| save_all(&store, Slot::fresh(), [board]));
        (0..3).for_each(|_| _ = store.save(Slot::fresh(), &blank.clone().into()).unwrap());
        assert_eq!(recent_seeds(&store), [0, 8, 7, 6, 5, 4, 3, 2, 1]);
        assert_eq!(store.load_latest().unwrap().1, blank.into());
    }

    #[test]
    fn a_continued_board_is_listed_once() {
        let (_home, store) = store();
        save_all(&store, Slot::fresh(), [1, 2]);
        for seed in 3..6 {
            save_all(&store, store.load_latest().unwrap().0, [seed]);
            assert_eq!((recent_seeds(&store), names_in(&store.folder).len()), (vec![seed], 2));
        }
    }

    #[test]
    fn windows_that_share_a_save_each_keep_their_work() {
        let (_home, store) = store();
        let first = Slot::fresh();
        save_all(&store, first, [1, 2]);
        let [second, third] = [(); 2].map(|()| store.load_latest().unwrap().0);
        save_all(&store, first, [10]);
        save_all(&store, second, [20, 21, 22]);
        save_all(&store, third, [30]);
        assert_eq!(recent_seeds(&store), [30, 22, 10]);
    }

    #[test]
    fn a_flawed_save_is_kept_for_good_and_the_one_before_it_opens() {
        let cut_short: fn(&mut Vec<u8>) = |bytes| bytes.truncate(bytes.len() - 9);
        for (spoil, words) in [(cut_short, "is damaged"), (Vec::clear, "is damaged"), (|bytes| bytes[8] = 3, "newer")] {
            let (_home, store) = store();
            save_all(&store, Slot::fresh(), [1, 2]);
            let spoiled = spoil_newest(&store, spoil);
            let (slot, snapshot) = store.load_latest().unwrap();
            assert_eq!(snapshot, example(1).into());
            assert!(store.take_warning().unwrap().contains(words));

            save_all(&store, slot, [3, 4, 5]);
            (0..9).for_each(|board| save_all(&store, Slot::fresh(), [board]));
            assert!(is_kept(&store, &spoiled));
            assert_eq!(store.take_warning(), None);
        }
    }

    #[test]
    fn damage_that_nobody_has_noticed_is_not_pruned() {
        let (_home, store) = store();
        save_all(&store, Slot::fresh(), [100]);
        let spoiled = spoil_newest(&store, |bytes| bytes.truncate(bytes.len() - 9));
        (0..9).for_each(|board| save_all(&store, Slot::fresh(), [board]));
        assert!(is_kept(&store, &spoiled));
        assert!(store.take_warning().unwrap().contains("set aside"));
    }

    #[test]
    fn a_clock_that_went_back_does_not_hide_new_work() {
        let (_home, store) = store();
        save_all(&store, Slot::fresh(), [1]);
        let save = store.saves().unwrap()[0];
        fs::rename(store.path(save), store.path(SaveName { stamp: save.stamp * 2, ..save })).unwrap();
        save_all(&store, Slot::fresh(), [2]);
        assert_eq!(recent_seeds(&store), [2, 1]);
    }
}
