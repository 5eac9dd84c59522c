use std::sync::Arc;

use egui::{Key, Pos2, Rect, Shape};

use super::testing::Window;
use crate::app::Effect;

/// A soup that loses most of its cells in a thousand generations, and then runs on for a billion.
fn decay(start: u64) -> Vec<(u64, u64)> {
    let steps = [0, 1, 10, 100, 1000, 10_000, 1_000_000, 1_000_000_000];
    let populations = [524_000, 287_000, 210_000, 99_000, 45_000, 30_104, 30_104, 30_104];
    steps.into_iter().map(|steps| start + steps).zip(populations).collect()
}

fn graph_of(samples: Vec<(u64, u64)>) -> Window {
    let mut window = Window::new();
    window.press("Census");
    plot(&mut window, samples);
    window
}

fn plot(window: &mut Window, samples: Vec<(u64, u64)>) {
    window.pretend(|status| {
        status.start_generation = samples[0].0.into();
        let (generation, population) = samples[samples.len() - 1];
        status.generation = generation.into();
        status.population = population.into();
        status.furthest_generation = status.generation.clone();
        status.populations = Arc::new(samples);
    });
}

/// The graph's frame and the points of its line, which is told from the icons by having a frame of its own.
fn line(window: &Window, points: usize) -> (Rect, Vec<Pos2>) {
    let found = window.shapes().into_iter().find_map(|(clip, shape)| match shape {
        Shape::Path(path) if path.points.len() == points && (100.0..200.0).contains(&clip.height()) => {
            Some((clip, path.points))
        }
        _ => None,
    });
    found.expect("no line was drawn")
}

#[test]
fn the_decay_stays_in_view_after_a_billion_generations_from_any_start() {
    for start in [0, u64::MAX - 1_000_000_000] {
        let window = graph_of(decay(start));
        let (frame, points) = line(&window, 8);
        assert!(points.iter().all(|point| frame.contains(*point)));
        let decay = points[4] - points[0];
        assert!(decay.x > frame.width() / 4.0 && decay.y > frame.height() * 0.8, "{decay} in {frame}");
        for tick in ["500k", "10k", "100M"] {
            window.paints_whole(tick);
        }
    }
}

#[test]
fn the_graph_gives_the_values_under_the_pointer() {
    let mut window = graph_of(decay(7000));
    window.shows("30,104 cells at generation 1,000,007,000");
    let (frame, points) = line(&window, 8);
    window.0.hover_at(Pos2::new(points[3].x + 2.0, frame.top() + 9.0));
    window.0.run_steps(2);
    window.shows("99,000 cells at generation 7,100");
}

#[test]
fn a_logarithmic_population_has_a_place_for_none() {
    let mut window = Window::new();
    window.press("Census");
    window.press("Logarithmic population");
    plot(&mut window, vec![(0, 1_000_000), (1, 1000), (2, 0)]);
    let (frame, points) = line(&window, 3);
    assert!(points.iter().all(|point| frame.contains(*point)));
    assert!((points[1].y - frame.center().y).abs() < 1.0);
}

#[test]
fn a_count_that_is_not_of_the_present_board_says_so() {
    let mut window = Window::new();
    window.drag((20, 20), (22, 20));
    window.press("Census");
    window.rig().answer_census();
    window.wait(0.0);
    window.shows("1 object at generation 0");
    window.hides("Count again");
    window.keys(&[Key::Space]);
    window.shows("Out of date: the board has moved on");
    window.shows("Count again");
    window.drag((5, 5), (7, 5));
    window.shows("Out of date: the board was changed");
}

#[test]
fn one_click_copies_an_object_and_does_not_fly_to_it() {
    let mut window = Window::new();
    window.drag((20, 20), (21, 20));
    window.drag((20, 21), (21, 21));
    window.press("Census");
    window.rig().answer_census();
    window.wait(0.0);
    window.click("Copy Block");
    let rig = window.rig();
    let [Effect::WriteClipboard(copied)] = &rig.effects[..] else { panic!("{:?}", rig.effects) };
    assert_eq!((copied.as_str(), rig.app.visited()), ("x = 2, y = 2, rule = B3/S23\n2o$2o!\n", None));
}
