//! Looking through a folder or a zip.

use std::{path::Path, sync::Arc};

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::{Surroundings, testing::Window};
use crate::{
    app::{Command, Effect},
    cancel::CancelToken,
    collection::{
        Collection,
        testing::{folder_of, glanced_through, zip_of},
    },
    world::Provenance,
};

fn browsing(path: &Path) -> Window {
    let mut window = Window::sized(1000.0, 700.0);
    window.rig().run([Command::Browse(glanced_through(path))]);
    window.wait(0.0);
    window
}

/// The name of the file that the window last asked to have read.
fn asked_for(window: &mut Window) -> String {
    match window.rig().effects.pop() {
        Some(Effect::ReadFile(path)) => path.file_name().unwrap().to_str().unwrap().to_owned(),
        Some(Effect::ReadItem(collection, index)) => collection.items[index].file_name.clone(),
        other => panic!("{other:?}"),
    }
}

fn numbered(count: u32) -> Vec<(String, &'static str)> {
    (1..=count).map(|number| (format!("p{number}.rle"), "x = 3, y = 1\n3o!")).collect()
}

#[test]
fn a_search_narrows_the_list_and_a_bad_file_says_why() {
    let files =
        [("a.rle", "#N Blinker\nx = 3, y = 1\n3o!"), ("b.rle", "#N Block\nx = 2, y = 2\n2o$2o!"), ("c.rle", "")];
    let folder = folder_of(&files);
    let mut window = browsing(folder.path());
    window.shows("3 files");
    window.shows("It is empty");
    window.0.get_by_label("Hide files that do not open (1)").click();
    window.wait(0.0);
    window.hides("It is empty");
    window.type_into("Search the collection", "BLO");
    window.shows("1 of 3 files");
    window.hides("Blinker");
    window.click("Block");
    assert_eq!(asked_for(&mut window), "b.rle");
}

#[test]
fn the_keyboard_reaches_the_end_of_a_long_list_of_which_few_rows_are_made() {
    let folder = folder_of(&[("all.zip", zip_of(&numbered(1000)))]);
    let mut window = browsing(&folder.path().join("all.zip"));
    assert!(window.0.query_all_by_role(egui::Role::Button).count() < 50);
    window.keys(&[Key::Tab, Key::ArrowDown, Key::End, Key::ArrowUp]);
    window.paints_whole("p999.rle");
    window.keys(&[Key::Enter]);
    assert_eq!(asked_for(&mut window), "p999.rle");

    // The board has the keys again, and Tab goes back to the same row.
    window.keys(&[Key::N]);
    window.keys(&[Key::Tab, Key::ArrowUp, Key::Enter]);
    assert_eq!(asked_for(&mut window), "p998.rle");
    window.keys(&[Key::Tab, Key::Home]);
    window.keys(&[Key::Tab; 20]);
    window.keys(&[Key::Enter]);
    assert_eq!(asked_for(&mut window), "p21.rle");
}

#[test]
fn a_zip_in_a_folder_has_a_way_back() {
    let folder = folder_of(&[("inner.zip", zip_of(&numbered(2)))]);
    let mut window = browsing(folder.path());
    window.press("inner.zip");
    assert_eq!(asked_for(&mut window), "inner.zip");
    let inner = Collection::open(&folder.path().join("inner.zip"), &CancelToken::never()).unwrap();
    window.rig().run([Command::Browse(Arc::new(inner))]);
    window.wait(0.0);
    window.shows("2 files  ·  reading, 0%");
    window.press(&format!("Back to {}", folder.path().file_name().unwrap().display()));
    window.shows("A zip. Open it");
}

#[test]
fn gollys_patterns_are_offered_only_where_they_are_installed() {
    let mut window = Window::new();
    window.keys(&[Key::K]);
    window.shows("Open a folder");
    window.hides("Golly");
    let surroundings = Surroundings { golly_patterns: Some("golly/Patterns".into()), ..Default::default() };
    let mut window = Window::among(surroundings, 1000.0, 700.0);
    window.rig().run([Command::ShowStart]);
    window.wait(0.0);
    window.press("Golly's patterns");
    assert_eq!(asked_for(&mut window), "Patterns");
}

#[test]
fn a_pattern_that_is_only_looked_at_becomes_the_users_own_when_it_is_edited() {
    for text in ["x = 3, y = 1\n3o!", "x = 3, y = 1, rule = B3/S23:T9,9\n3o!"] {
        let mut opening = Command::opening(text.as_bytes(), None).unwrap();
        opening.mark_ready_made();
        let mut window = Window::new();
        window.rig().run([opening]);
        assert_eq!(window.rig().document.provenance(), Provenance::Preset);
        window.rig().drag((2, 2), (2, 2));
        assert_eq!(window.rig().document.provenance(), Provenance::Own);
    }
}
