use super::{Command::*, Freshness, Panel, effect::Effect, testing::Rig, tool::Tool};
use crate::{document::Event, rule::Rule, world::Point};

fn counted(picture: &str, side: u32) -> Rig {
    let mut rig = Rig::with(picture, side);
    rig.run([TogglePanel(Panel::Census)]);
    rig.answer_census();
    rig
}

fn freshness(rig: &Rig) -> Option<Freshness> {
    rig.app.census.count.as_ref().map(|count| rig.app.freshness(count))
}

fn places(rig: &Rig) -> Vec<Point> {
    let census = &rig.app.census.count.as_ref().unwrap().census;
    census.kinds.iter().flat_map(|kind| kind.places.clone()).collect()
}

fn seeds() -> Rule {
    "B2/S".parse().unwrap()
}

#[test]
fn the_census_panel_flies_to_each_object_of_a_kind_in_turn() {
    let mut rig = counted(&format!("OO{0}OO/OO{0}OO", ".".repeat(300)), 2000);
    for left in [848, 1150, 848] {
        rig.run([Visit(0)].into_iter().chain(std::iter::repeat_n(Tick(0.02), 300)));
        let Point { x, y } = rig.app.camera.middle();
        assert!((left..left + 2).contains(&x) && (999..=1000).contains(&y) && !rig.app.camera.is_moving(), "{x}, {y}");
    }
}

#[test]
fn a_change_of_rule_is_counted_again() {
    let mut rig = counted("OO/OO", 24);
    rig.run([Visit(0)]);
    rig.queue(SetRule(seeds()));
    assert_eq!((freshness(&rig), rig.app.visited()), (Some(Freshness::Edited), None));
    rig.wait(0.0);
    rig.answer_census();
    assert_eq!((freshness(&rig), places(&rig)), (Some(Freshness::Present), vec![]));
}

#[test]
fn a_move_that_keeps_the_population_is_counted_again() {
    let mut rig = counted("OO/OO", 24);
    rig.run([SetTool(Tool::Select)]);
    rig.drag((10, 10), (13, 13));
    rig.drag((12, 12), (5, 4));
    rig.answer_census();
    assert_eq!((freshness(&rig), places(&rig)), (Some(Freshness::Present), vec![Point::new(5, 4)]));
}

#[test]
fn a_playing_board_is_counted_again_after_an_edit_but_not_at_each_generation() {
    let mut rig = counted("OOO", 24);
    rig.run([PlayOrPause]);
    rig.wait(1.0);
    assert_eq!((freshness(&rig), rig.app.census.is_counting()), (Some(Freshness::MovedOn), false));
    rig.drag((2, 2), (4, 2));
    assert_eq!((freshness(&rig), rig.app.playing), (Some(Freshness::Edited), true));
    rig.answer_census();
    assert_eq!(places(&rig).len(), 2);
}

#[test]
fn an_answer_that_an_edit_overtook_is_not_taken_for_the_next() {
    let mut rig = Rig::with("OO/OO", 24);
    rig.run([TogglePanel(Panel::Census)]);
    let overtaken = rig.take_census();
    rig.run([SetRule(seeds()), overtaken]);
    assert_eq!((freshness(&rig), rig.app.census.is_counting()), (None, true));
    rig.answer_census();
    assert_eq!((freshness(&rig), places(&rig)), (Some(Freshness::Present), vec![]));
}

#[test]
fn an_answer_that_comes_during_a_stroke_is_out_of_date() {
    let mut rig = Rig::with("OO/OO", 24);
    rig.run([TogglePanel(Panel::Census), Press(rig.point((2, 2)))]);
    rig.answer_census();
    assert_eq!(freshness(&rig), Some(Freshness::Edited));
}

#[test]
fn cells_that_cannot_be_read_end_the_count() {
    let mut rig = Rig::with("OO/OO", 24);
    rig.queue(TogglePanel(Panel::Census));
    assert!(rig.app.census.is_counting());
    let mut status = rig.app.status.clone();
    status.requests_handled += 1;
    rig.app.report(status, vec![Event::Failed("there is not enough memory".to_owned())]);
    assert!(!rig.app.census.is_counting() && !rig.app.is_waiting());
}

#[test]
fn an_object_is_copied_with_the_rule_that_it_was_counted_under() {
    let mut rig = counted("OO/OO", 24);
    rig.run([SetRule(seeds()), CopyObject(0)]);
    let Some(Effect::WriteClipboard(copied)) = rig.effects.last() else { panic!("{:?}", rig.effects) };
    assert_eq!(copied, "x = 2, y = 2, rule = B3/S23\n2o$2o!\n");
}
