use super::*;
use crate::{
    engine::{
        Cpu, Device,
        gpu::{Shaders, tests::test_gpu},
        testing::{self, BOTH_EDGES, rule, world},
    },
    gpu::{Layout, Packing},
    rule::{LongRange, Outline, Transition},
    world::{Blend, Board, Bounds, Edges, Point, Size, Soup, reference},
};

/// In a soup of one half, about half of the cells live, and many are a neighbour away from the other fate.
fn on_a_knife_edge(range: u32, outline: Outline, states: u16) -> Rule {
    let cells = LongRange { range, outline, counts_middle: true, survival: [0; 2], birth: [0; 2] }.cells();
    let half = cells / 2;
    rule(&format!("R{range},C{states},M0,S{}..{half},B{half}..{},N{}", cells / 8, cells - 1, outline.letter()))
}

#[test]
fn every_outline_matches_the_reference_around_every_boundary() {
    let wide = test_gpu().with_shape("1,2,1,240".parse().unwrap());
    for (outline, edges) in Outline::ALL.into_iter().flat_map(|outline| BOTH_EDGES.map(|edges| (outline, edges))) {
        let sizes = [(3, 3), (31, 9), (33, 35), (115, 8), (243, 5)];
        testing::soups_match_the_reference(&test_gpu(), on_a_knife_edge(2, outline, 2), edges, &sizes);
        testing::soups_match_the_reference(&test_gpu(), on_a_knife_edge(8, outline, 2), edges, &[(5, 4), (70, 19)]);
        testing::soups_match_the_reference(&wide, on_a_knife_edge(3, outline, 7), edges, &[(245, 9)]);
    }
}

#[test]
fn a_neighbourhood_far_larger_than_the_board_counts_cells_as_often_as_it_covers_them() {
    let board = Board::drawn("OO../.O.O/..OO");
    for outline in Outline::ALL {
        let rule = on_a_knife_edge(LongRange::MOST_RANGE, outline, 2);
        let mut engine = test_gpu().engine(&world(&board, Edges::Wrap), rule).unwrap();
        engine.step(1).unwrap();
        assert_eq!(engine.board().unwrap(), reference::after(&board, rule, Edges::Wrap, 1), "{rule}");
    }
}

#[test]
fn long_ranges_match_the_reference() {
    testing::long_ranges_match_the_reference(&test_gpu());
}

#[test]
fn boards_of_several_tiles_and_long_ranges_match_the_cpu() {
    for (width, height, range, outline, edges) in [
        (8301, 70, 5, Outline::Square, Edges::Wrap),
        (50, 8250, 40, Outline::Circle, Edges::Wrap),
        (4200, 4130, 33, Outline::Diamond, Edges::Wrap),
        (1500, 1201, 500, Outline::Square, Edges::Wrap),
        (1203, 1500, 499, Outline::Diamond, Edges::Wrap),
        (700, 600, 500, Outline::Circle, Edges::Wrap),
        (900, 700, 150, Outline::Diamond, Edges::Dead),
    ] {
        let start = world(&Soup::half(range).board(Size::new(width, height)).unwrap(), edges);
        let rule = on_a_knife_edge(range, outline, 2);
        let [on_gpu, on_cpu] = [&test_gpu() as &dyn Device, &Cpu::new(None).unwrap()].map(|device| {
            let mut engine = device.engine(&start, rule).unwrap();
            engine.step(1).unwrap();
            engine.board().unwrap()
        });
        assert!(on_gpu == on_cpu && on_gpu.population() > 0, "{rule} on {width}×{height}");
    }
}

/// A cell makes its whole neighbourhood come alive, so the change goes as fast as any can, and round the edges.
#[test]
fn a_change_at_the_speed_of_light_wakes_rows_in_time() {
    let size = Size::new(3, 1030);
    for (range, y) in [(2, 0), (31, 31), (32, 992), (33, 1029), (64, 980), (100, 3)] {
        let board = Board::drawn("O").reframed(size, Point::new(0, y)).unwrap();
        let most = (2 * range + 1) * (2 * range + 1);
        let growth = rule(&format!("R{range},C0,M1,S0..{most},B1..{most},NM"));
        let mut engine = test_gpu().engine(&world(&board, Edges::Wrap), growth).unwrap();
        let generations = 500 / range;
        let populations = engine.digests(1, generations as usize).unwrap().into_iter().map(|digest| digest.population);
        assert!(populations.eq((1..=generations).map(|generation| 3 * (2 * generation * range + 1))), "{growth}");
    }
}

/// Only rows that are stepped are written, so a mark in the spare texture stays where they sleep.
#[test]
fn rows_far_from_any_change_are_not_stepped() {
    let gpu = test_gpu().gpu;
    let (size, rule) = (Size::new(40, 640), rule("Bosco"));
    let Transition::Far(far) = rule.transition() else { panic!() };
    let plan = Plan::new(gpu.hardware, Packing::Narrow, Bounds::wrapping(size), &far);
    let mut stepper = FarStepper::new(&gpu, plan, rule).unwrap().unwrap();
    let mut sides = Sides::new(&gpu, Layout::new(size, Packing::Narrow, 1), &stepper.uniforms()).unwrap();
    let board = Soup::half(1).board(Size::square(40)).unwrap().reframed(size, Point::ORIGIN).unwrap();
    let mark = Board::drawn("O").reframed(size, Point::new(9, 320)).unwrap();
    sides.current.texture.write(&gpu, &board, size.rect()).unwrap();
    for is_marked in [false, true] {
        if is_marked {
            sides.spare.texture.write(&gpu, &mark, size.rect()).unwrap();
        }
        let mut batch = Batch::new(&gpu);
        stepper.record_steps(&mut batch, &mut sides, 1, Phase::Even).unwrap();
        batch.finish().unwrap();
    }
    let mut expected = reference::after(&board, rule, Edges::Wrap, 2);
    expected.blend(&mark, Point::ORIGIN, Blend::Add).unwrap();
    assert_eq!(sides.current.texture.read(&gpu, size.rect()).unwrap(), expected);
}

#[test]
fn the_self_test_takes_a_short_range_for_each_set_of_shaders() {
    let mut device = test_gpu();
    device.tested = Default::default();
    for outline in Outline::ALL {
        device
            .verify(Bounds::wrapping(Size::square(2000)), on_a_knife_edge(LongRange::MOST_RANGE, outline, 5))
            .unwrap();
    }
    let tested = device.tested.lock().unwrap();
    let is_short =
        |shaders: &Shaders| matches!(shaders, Shaders::Far(_, rule) if rule.range() < 8 && rule.states() == 5);
    assert!(tested.len() == 2 && tested.iter().all(is_short));
}
