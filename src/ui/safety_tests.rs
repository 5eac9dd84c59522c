//! Nothing is lost without the user's say, every long job can be stopped, and a run's findings can be acted on.

use std::sync::Arc;

use egui::Key;

use super::{Progress, Surroundings, testing::Window};
use crate::{
    app::{Command, Effect, Extent, FileAction, Notice, testing::Rig},
    document::testing::{boiling, endless_run},
    engine::{EngineKind, testing::GLIDER},
    platform::{Folders, Saver, Slot, Store},
    world::{Board, Bounds, Pattern, Plan, Provenance, Size, Snapshot, Soup},
};

fn progress(name: &str) -> Option<Progress> {
    Some(Progress { name: name.to_owned(), done: 30, share: Some(0.25) })
}

#[test]
fn a_cut_that_the_clipboard_cannot_take_erases_nothing() {
    let soup = Soup::half(1).board(Size::square(4800)).unwrap();
    let mut rig = Rig::on(EngineKind::Cpu, soup.clone());
    for command in [Command::Copy, Command::Cut] {
        rig.run([Command::DismissNotice, Command::SelectAll, command]);
        assert!(matches!(&rig.app.notice, Some(Notice::Problem(why)) if why.contains("Save the selection")));
        assert!(rig.effects.is_empty() && rig.board() == soup);
    }
}

#[test]
fn a_selection_is_saved_without_the_rest() {
    let mut window = Window::new();
    window.drag((2, 2), (9, 2));
    window.keys(&[Key::S]);
    window.drag((1, 1), (4, 3));
    window.press("Save the selection…");
    let rig = window.rig();
    assert!(matches!(rig.effects.pop(), Some(Effect::ChooseFile(FileAction::SaveSelection))));
    rig.run([Command::FileChosen(FileAction::SaveSelection, "part".into())]);
    let Some(Effect::WriteFile(path, part, Extent::Selection)) = rig.effects.pop() else {
        panic!("nothing is written")
    };
    assert_eq!((path.to_str(), &part.clone().on_board().board()), (Some("part.rle"), &Board::drawn("..../.OOO/....")));
}

#[test]
fn a_board_is_deleted_only_after_a_question_which_much_room_invites() {
    let home = tempfile::tempdir().unwrap();
    let saver = Saver::new(Folders { data: home.path().into(), config: home.path().into() }, || ());
    let soup = boiling(30);
    let named = Snapshot { name: Some("rabbits.lif".to_owned()), provenance: Provenance::Own, ..soup.clone() };
    [named, soup].into_iter().for_each(|snapshot| saver.save(Slot::fresh(), snapshot));
    saver.wait();
    let mut recent = Store::new(home.path()).recent();
    recent[0].bytes = 3_000_000_000;
    let slot = recent[1].slot;

    let mut window = Window::among(Surroundings { recent, ..Default::default() }, 1280.0, 900.0);
    window.rig().run([Command::ShowStart]);
    window.wait(0.0);
    window.shows("Recent 1: rabbits.lif");
    window.shows("take 3.00 GB");
    window.hides("Delete 1");
    window.press("Choose boards to delete");
    window.shows("Delete 2: Seeds: 30×30 soup, 50%");
    window.rig().effects.clear();
    window.click("Delete 1: rabbits.lif");
    window.keys(&[Key::Space]);
    assert!(window.rig().app.question.is_none());
    for answer in ["Cancel", "Delete"] {
        assert!(window.rig().effects.is_empty());
        window.click("Delete 1: rabbits.lif");
        window.press(answer);
    }
    assert!(matches!(window.rig().effects[..], [Effect::DeleteSave(deleted)] if deleted == slot));

    window.click("Delete 2: Seeds: 30×30 soup, 50%");
    window.press("Delete");
    window.keys(&[Key::Escape, Key::Escape]);
    assert!(window.rig().app.on_start_screen, "the deleted board is back");
}

#[test]
fn the_edge_warning_is_short_in_a_small_window_with_a_panel() {
    let mut window = Window::sized(800.0, 600.0);
    window.drag((2, 2), (9, 2));
    window.keys(&[Key::L]);
    window.pretend(|status| status.reached_edge = Some(2148));
    let is_the_warning = |text: &egui::epaint::TextShape| text.galley.text().contains("reached the edge");
    let rows = window.shapes().into_iter().find_map(|(_, shape)| match shape {
        egui::Shape::Text(text) if is_the_warning(&text) => Some(text.galley.rows.len()),
        _ => None,
    });
    assert!(rows.is_some_and(|rows| rows <= 3), "{rows:?}");
}

#[test]
fn an_export_a_census_and_a_seek_show_their_progress_and_stop() {
    let surroundings = Surroundings { writing: progress("film.gif"), counting: progress(""), ..Default::default() };
    let mut window = Window::among(surroundings, 1280.0, 900.0);
    window.paints_whole("Saving film.gif… 25%");
    window.click("Cancel");
    assert!(matches!(window.rig().effects.pop(), Some(Effect::CancelWriting)));
    assert_eq!(window.rig().app.status.population, 0);

    window.press("Census");
    window.shows("Counting… 25%");
    window.press("Stop counting");
    assert!(matches!(window.rig().effects.pop(), Some(Effect::CancelCensus)));
    window.press("Count again");
    window.press("Close");
    assert!(matches!(window.rig().effects[..], [.., Effect::TakeCensus(..), Effect::CancelCensus]));

    window.rig().run([Command::Resumed(Box::new(endless_run().into()))]);
    window.rig().queue(Command::StepBack);
    window.rig().answer(1);
    window.0.run_steps(5);
    window.shows("Going to generation 1,125,899,906,842,623… 0%");
    window.press("Stop");
    assert_eq!(window.rig().app.status.generation, endless_run().generation);
}

#[test]
fn an_opened_pattern_is_offered_room_at_the_edge_and_the_start_of_its_loop() {
    let mut window = Window::new();
    let glider = Pattern { cells: Board::drawn(GLIDER), ..Pattern::default() };
    let in_margin = Plan { bounds: Bounds::wrapping(Size::square(48)), ..Plan::of_pattern(Arc::new(glider), 0) };
    let opened = Command::Resumed(Box::new(in_margin.fill().unwrap().into()));
    window.rig().run([opened.clone(), Command::GoTo(500.into())]);
    window.wait(0.0);
    window.paints_whole("reached the edge at generation");
    window.paints_whole("A loop from generation 0, with period 192.");
    window.click("Go to its start");
    assert_eq!(window.rig().counters(), (0, 5));

    window.rig().run([Command::DismissNotice, Command::GoTo(500.into())]);
    window.wait(0.0);
    window.click("Give it room");
    assert_eq!((window.rig().app.status.size, window.rig().counters()), (Size::square(1024), (0, 5)));
    window.rig().run([Command::GoTo(500.into())]);
    window.wait(0.0);
    window.hides("reached the edge");
    window.rig().run([Command::GoTo(100_000.into())]);
    window.wait(0.0);
    window.paints_whole("Settled at generation 0. A loop from generation 0, with period 4,096.");
    window.click("Keep this board");
    window.hides("reached the edge");

    window.rig().run([opened, Command::GoTo(500.into())]);
    window.wait(0.0);
    window.click("Use no edges");
    assert_eq!((window.rig().app.is_on_the_plane(), window.rig().counters()), (true, (0, 5)));
}
