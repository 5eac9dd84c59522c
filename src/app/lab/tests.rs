use super::*;
use crate::{
    app::{Command, Tool, testing::Rig},
    document::Speed,
    engine::Cpu,
    search::{
        Specimen,
        tests::{searched, series},
    },
    world::Size,
};

impl Rig {
    fn lab_effects(&mut self) -> Vec<LabEffect> {
        self.effects
            .drain(..)
            .filter_map(|effect| if let Effect::Lab(effect) = effect { Some(effect) } else { None })
            .collect()
    }

    /// Plays the part of the search that was started last, which finds the pulsar of soup 321.
    pub fn answer_search(&mut self) {
        let findings = searched(&series("B3/S23", "C1", "petri_"), 315..325, false).0;
        self.run([Command::Lab(LabCommand::Heard(Ticket(self.app.lab.ticket), News::Findings(Arc::new(findings))))]);
    }

    pub fn answer_fetch(&mut self) {
        let mut fetches = 0;
        for effect in self.lab_effects() {
            let LabEffect::Fetch(series, soup, sight) = effect else { continue };
            let specimen = Specimen::new(&series, soup, sight.code(), &Cpu::new(Some(1)).unwrap()).unwrap();
            self.run([Command::Lab(LabCommand::Fetched(soup, sight, Ok(Box::new(specimen))))]);
            fetches += 1;
        }
        assert!(fetches > 0, "no soup was asked for");
    }
}

fn lab(rig: &mut Rig, command: LabCommand) -> Vec<LabEffect> {
    rig.run([Command::Lab(command)]);
    rig.lab_effects()
}

#[test]
fn the_search_runs_just_while_it_can_be_seen_and_goes_on_from_its_findings() {
    let mut rig = Rig::with("OOO", 24);
    let [LabEffect::Start(first, Experiment::Search(_, _, None))] = lab(&mut rig, LabCommand::Open)[..] else {
        panic!()
    };
    rig.answer_search();
    assert!(matches!(lab(&mut rig, LabCommand::ShowTab(Tab::Speed))[..], [LabEffect::Stop]));
    let resumed = lab(&mut rig, LabCommand::ShowTab(Tab::Soups));
    assert!(matches!(resumed[..], [LabEffect::Start(_, Experiment::Search(_, _, Some(_)))]));
    lab(&mut rig, LabCommand::Heard(first, News::Ended(Some("late".to_owned()))));
    assert!(rig.app.lab.is_running && rig.app.lab.problem.is_none());
    rig.run([Command::Escape]);
    assert!(matches!(rig.lab_effects()[..], [LabEffect::Stop]) && !rig.app.on_start_screen);
}

#[test]
fn a_rule_that_fails_is_not_tried_again_and_again() {
    let mut rig = Rig::with("OOO", 24);
    lab(&mut rig, LabCommand::Open);
    rig.answer_search();
    let chosen = lab(&mut rig, LabCommand::Choose("B2/S".parse().unwrap(), SoupSymmetry::NONE));
    let [LabEffect::Stop, LabEffect::Start(ticket, Experiment::Search(_, _, None))] = chosen[..] else { panic!() };
    assert!(lab(&mut rig, LabCommand::Heard(ticket, News::Ended(Some("it explodes".to_owned())))).is_empty());
    assert_eq!((rig.app.lab.problem.as_deref(), rig.app.lab.findings.is_none()), (Some("it explodes"), true));
}

#[test]
fn a_visit_leaves_the_board_its_history_and_its_speed_as_they_were() {
    let mut rig = Rig::with(".", 24);
    rig.drag((3, 3), (9, 3));
    rig.run([Command::Step, Command::SetSpeed(Speed::PerSecond(2.0))]);
    let before = (rig.board(), rig.counters());
    for sight in [Sight::Soup, Sight::Life(5000), Sight::Object("xs4_33".to_owned())] {
        rig.run([Command::Lab(LabCommand::Open)]);
        rig.answer_search();
        rig.run([Command::Lab(LabCommand::Look(321, sight.clone()))]);
        rig.answer_fetch();
        assert!(rig.app.is_on_the_plane() && !rig.app.on_start_screen && !rig.app.lab.is_running);
        let is_object = matches!(sight, Sight::Object(_));
        assert_eq!((rig.app.pointed_out().is_some(), rig.app.playing), (is_object, !is_object));
        assert_ne!(rig.app.settings.speed, Speed::PerSecond(2.0));
        assert_eq!(rig.app.settings_to_keep().speed, Speed::PerSecond(2.0));
        rig.run([Command::Escape]);
        assert!(rig.app.is_in_the_lab() && rig.app.lab.is_running);
        rig.run([Command::Lab(LabCommand::Leave)]);
        assert!(!rig.app.on_start_screen && rig.app.tool == Tool::Pen);
        assert_eq!(((rig.board(), rig.counters()), rig.app.settings.speed), (before.clone(), Speed::PerSecond(2.0)));
    }
    rig.run([Command::Undo]);
    assert_eq!(rig.counters(), (0, 0));
}

#[test]
fn a_soup_that_comes_after_the_lab_was_left_is_not_opened() {
    let mut rig = Rig::with("OOO", 24);
    rig.run([Command::Lab(LabCommand::Open)]);
    rig.answer_search();
    rig.run([Command::Lab(LabCommand::Look(321, Sight::Soup)), Command::Escape, Command::Escape]);
    rig.answer_fetch();
    assert!(!rig.app.is_on_the_plane());
}

#[test]
fn the_last_of_two_clicks_on_one_soup_is_shown() {
    let mut rig = Rig::with("OOO", 24);
    rig.run([Command::Lab(LabCommand::Open)]);
    rig.answer_search();
    let pulsar = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
    rig.run(["xs4_33", pulsar].map(|code| Command::Lab(LabCommand::Look(321, Sight::Object(code.to_owned())))));
    rig.answer_fetch();
    assert_eq!(rig.app.pointed_out().map(|(_, size)| size), Some(Size::square(13)));
    rig.run([Command::Lab(LabCommand::CopyCode)]);
    assert!(rig.effects.iter().any(|effect| matches!(effect, Effect::WriteClipboard(text) if text == pulsar)));
}

#[test]
fn a_life_is_watched_from_one_place_and_its_speed_ends_with_it() {
    let mut rig = Rig::with("OOO", 24);
    rig.run([Command::SetSpeed(Speed::PerSecond(2.0)), Command::Lab(LabCommand::Open)]);
    rig.answer_search();
    rig.run([Command::Lab(LabCommand::Look(321, Sight::Life(5000)))]);
    rig.answer_fetch();
    assert!(!rig.app.camera.is_following() && rig.app.tool == Tool::Hand);
    rig.run([Command::Begin(crate::app::Beginning::Empty, None)]);
    assert!(rig.app.lab.visit.is_none() && rig.app.settings.speed == Speed::PerSecond(2.0));
}

#[test]
fn the_lab_opens_on_what_it_searched_last() {
    let chosen = ("B36/S23".parse().unwrap(), "D8_1".parse().unwrap());
    let mut yesterday = Rig::with("OOO", 24);
    yesterday.run([Command::Lab(LabCommand::Open), Command::Lab(LabCommand::Choose(chosen.0, chosen.1))]);
    let mut today = Rig::with("OOO", 24);
    today.app.settings = yesterday.app.settings_to_keep();
    let effects = lab(&mut today, LabCommand::Open);
    assert!(
        matches!(effects[..], [LabEffect::Start(_, Experiment::Search(rule, symmetry, _))] if (rule, symmetry) == chosen)
    );
}
