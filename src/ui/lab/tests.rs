use egui::Key;

use crate::{
    app::{Command, Effect, Experiment, FileAction, LabEffect, LabFile},
    ui::testing::Window,
    world::Size,
};

fn in_the_lab(width: f32, height: f32) -> Window {
    let mut window = Window::sized(width, height);
    window.rig().run([Command::ShowStart]);
    window.wait(0.0);
    window.press("Lab");
    window.rig().answer_search();
    window.wait(0.0);
    window
}

#[test]
fn a_rare_find_opens_on_the_plane_and_leads_back() {
    for (width, height) in [(1280.0, 800.0), (720.0, 560.0)] {
        let mut window = in_the_lab(width, height);
        window.paints_whole("10 soups have left");
        window.press("Rarest");
        window.0.run_steps(2);
        let pulsar = *window.rig().app.lab.findings.clone().unwrap().rarest()[0].soups.first().unwrap();
        assert_eq!(pulsar, 321);
        window.press_last("Pulsar");
        window.rig().answer_fetch();
        window.wait(0.0);
        window.paints_whole("Pulsar in soup 321");
        assert_eq!(window.rig().app.pointed_out().map(|(_, size)| size), Some(Size::square(13)));
        window.press("Back to the Lab");
        window.press("Longest");
        window.shows("generations");
    }
}

#[test]
fn the_chart_that_is_shown_is_the_one_that_is_saved() {
    let mut window = in_the_lab(1280.0, 800.0);
    window.press("Chart");
    window.shows("Chart: Objects by frequency");
    window.press("Save chart…");
    assert!(matches!(window.rig().effects.last(), Some(Effect::ChooseFile(FileAction::Chart))));
    window.rig().run([Command::FileChosen(FileAction::Chart, "ash".into())]);
    let Some(Effect::Lab(LabEffect::Write(path, LabFile::Chart(chart)))) = window.rig().effects.pop() else { panic!() };
    assert_eq!((path, Some(chart)), ("ash.png".into(), window.rig().app.lab.chart()));
}

#[test]
fn a_sweep_takes_the_choices_on_its_tab() {
    let mut window = in_the_lab(1280.0, 800.0);
    for label in ["Densities", "Board", "64×64", "Rule", "HighLife", "Sweep"] {
        window.press(label);
    }
    let Some(Effect::Lab(LabEffect::Start(_, Experiment::Sweep(settings)))) = window.rig().effects.pop() else {
        panic!()
    };
    assert_eq!((settings.size, settings.rule.name(), settings.runs()), (Size::square(64), Some("HighLife"), 380));
    window.press("Stop");
    assert!(matches!(window.rig().effects.pop(), Some(Effect::Lab(LabEffect::Stop))));
    window.keys(&[Key::Escape]);
    window.shows("Random soup");
}

#[test]
fn the_settings_make_a_symmetric_soup_on_the_board_or_in_open_space() {
    let mut window = Window::sized(1280.0, 2000.0);
    for label in ["Settings", "Kaleidoscope"] {
        window.press(label);
    }
    let board = window.rig().board();
    assert!(board.population() > 400 && board == board.mirrored().unwrap() && board == board.rotated().unwrap());
    window.toggle("A patch in open space");
    window.press("16×16");
    let live = window.rig().app.status.plane.as_ref().unwrap().within_reach.unwrap().size();
    assert!(live.width == live.height && (10..=16).contains(&live.width), "{live}");
}
