use std::{path::Path, sync::Arc};

use egui::{Color32, ColorImage, Event, Key};

use super::{actions, testing::Window};
use crate::{
    app::{Command, Effect, FileAction, FilmOrder, ShowCommand, ShowEffect, Venue},
    film::Format,
    formats::{LetterHeight, Lettering},
    show::{Draft, Show},
    world::{Board, Size},
};

/// Does what the window's tasks would.
fn carry_out(window: &mut Window) {
    for effect in std::mem::take(&mut window.rig().effects) {
        let answer = match effect {
            Effect::Show(ShowEffect::Describe(view, moment)) => {
                ShowCommand::Described(Box::new(Draft::of_view(view, &moment).unwrap()))
            }
            Effect::Show(ShowEffect::Prepare(text, index)) => {
                ShowCommand::Ready(Arc::new(Show::parse(&text, Path::new("")).unwrap()), index)
            }
            _ => continue,
        };
        window.rig().run([Command::Show(answer)]);
    }
    (0..8).for_each(|_| window.wait(0.0));
}

fn titles(window: &mut Window) -> Vec<String> {
    let draft = &window.rig().app.editor.draft;
    (0..draft.len()).map(|index| draft.heading(index).unwrap().title).collect()
}

#[test]
fn a_word_is_typed_placed_and_undone() {
    let mut window = Window::new();
    window.press("Write words…");
    window.type_into("Words", "Zoé");
    window.press("Place");
    assert_eq!(
        window.rig().shape(),
        Lettering::new("Zoé").unwrap().pattern(Some(LetterHeight(9)), None).unwrap().cells
    );
    window.press("Undo");
    assert_eq!(window.rig().counters().1, 0);
}

#[test]
fn a_pasted_image_is_traced_as_the_user_chooses() {
    let mut window = Window::new();
    let pixels = vec![Color32::BLACK, Color32::WHITE, Color32::TRANSPARENT, Color32::DARK_GRAY];
    window.0.input_mut().events.push(Event::PasteImage(Arc::new(ColorImage::new([2, 2], pixels))));
    window.wait(0.0);
    window.toggle("Swap live and dead");
    window.press("Paste");
    window.press("Place");
    assert_eq!(window.rig().shape(), Board::drawn(".O/O."));
}

#[test]
fn a_show_is_put_together_played_and_not_lost_by_a_slip() {
    let mut window = Window::new();
    for (number, title) in [(1, "First"), (2, "Second")] {
        window.drag((5, 5 * number), (12, 5 * number));
        window.keys(&[Key::A]);
        carry_out(&mut window);
        window.type_into(&format!("Title of scene {number}"), title);
    }
    window.press("Move scene 2 up");
    assert_eq!(
        [0, 1].map(|index| window.rig().app.editor.draft.thumbnail(index).unwrap().size),
        [Size::new(8, 6), Size::new(8, 1)]
    );
    assert_eq!(titles(&mut window), ["Second", "First"]);
    window.press("Remove scene 1");
    window.press("Put the scene back");
    window.press("Start a new show");
    window.press("Cancel");
    assert_eq!(titles(&mut window), ["Second", "First"]);

    let first_cells = |window: &mut Window| window.rig().document.snapshot().unwrap().on_board().start.population();
    window.press("Play your show");
    carry_out(&mut window);
    window.paints_whole("Second");
    assert_eq!(first_cells(&mut window), 16);
    window.keys(&[Key::PageDown]);
    carry_out(&mut window);
    window.paints_whole("First");
    window.hides("Menu");
    assert_eq!(first_cells(&mut window), 8);
    window.keys(&[Key::Escape]);
    window.shows("Play your show");
    assert_eq!(window.rig().counters().1, 16);
}

#[test]
fn the_export_asks_for_its_size_length_and_speed() {
    let mut window = Window::new();
    window.rig().run([(actions::ANIMATION.command)()]);
    window.wait(0.0);
    window.press("WebM");
    window.press("720p");
    window.toggle("Hold the first frame for a moment");
    window.press("Save…");
    let expected = FilmOrder {
        format: Format::Webm,
        image: Size::new(1280, 720),
        is_of_the_show: false,
        seconds: 10.0,
        generations_per_second: 8.0,
        hold_seconds: 2.0,
    };
    window.rig().run([Command::FileChosen(FileAction::Animation(Format::Webm), "talk".into())]);
    let last = window.rig().effects.pop();
    assert!(
        matches!(&last, Some(Effect::WritePicture(path, _, Some(order))) if path == "talk.webm" && *order == expected),
        "{last:?}"
    );
}

#[test]
fn a_presenter_who_has_clicked_on_a_scene_keeps_its_title_and_the_clicker() {
    let mut window = Window::new();
    let text = "manual = true\n[[scene]]\ntitle = 'Talk'\npattern = 'block'\nsize = 20\n[[scene]]\ntext = 'B'";
    window.rig().app.start_show(Arc::new(Show::parse(text, Path::new("")).unwrap()), 0, Venue::Window);
    carry_out(&mut window);
    window.keys(&[Key::Period, Key::B]);
    window.hover(egui::pos2(300.0, 300.0));
    window.hides("Menu");
    window.drag((7, 7), (7, 7));
    carry_out(&mut window);
    window.paints_whole("Talk");
    window.keys(&[Key::ArrowDown]);
    assert_eq!(window.rig().app.show.as_ref().unwrap().director.index, 1);
}

#[test]
fn a_locked_show_lets_visitors_draw_and_nothing_more() {
    let mut window = Window::new();
    let show = Show::parse("[[scene]]\npattern = 'block'\nsize = 20\nseconds = 99", Path::new("")).unwrap();
    window.rig().app.start_show(Arc::new(show), 0, Venue::Kiosk { full_screen: false, locked: true });
    carry_out(&mut window);
    let dropped = Command::FileChosen(FileAction::Open, "dropped.rle".into());
    window.rig().run(actions::all().map(|action| (action.command)()).chain([Command::Escape, dropped]));
    let rig = window.rig();
    assert!(rig.effects.is_empty() && rig.app.panel.is_none() && rig.app.question.is_none(), "{:?}", rig.effects);
    window.drag((7, 7), (12, 7));
    assert!(window.rig().counters().1 > 4);
    window.hides("Menu");
}
