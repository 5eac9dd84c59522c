use std::sync::LazyLock;

use super::{Gpu, Shape, baseline::Baseline, candidates, choose, instance};
use crate::{
    engine::{
        Cpu, Processor,
        testing::{self, BOTH_EDGES, laws},
    },
    life::{Edges, Laws, Size, Soup, reference},
};

/// The best adapter. Without one, every test that asks for it fails.
pub fn gpu() -> Gpu {
    static GPU: LazyLock<Gpu> =
        LazyLock::new(|| Gpu::open(choose(&candidates(&instance(None)), None).unwrap()).unwrap());
    GPU.clone()
}

fn shaped(shape: &str) -> Gpu {
    gpu().with_shapes(vec![(0, shape.parse::<Shape>().unwrap())])
}

#[test]
fn sizes_around_every_boundary_match_the_reference() {
    let widths = (3..13).chain(108..124).chain(222..234).map(|width| (width, 9));
    let heights = [3, 4, 7, 8, 17, 33, 511, 512, 513, 1025, 3072].map(|height| (20, height));
    let sizes: Vec<_> = widths.chain(heights).chain([(336, 3), (130, 140)]).collect();
    for edges in BOTH_EDGES {
        testing::soups_match_the_reference(&gpu(), laws("B3/S23", edges), &sizes);
    }
}

#[test]
fn other_rules_match_the_reference() {
    for (rule, edges) in [("B36/S23", Edges::Wrap), ("B1357/S02468", Edges::Dead), ("B2468/S1357", Edges::Wrap)] {
        testing::soups_match_the_reference(&gpu(), laws(rule, edges), &[(121, 37)]);
    }
}

#[test]
fn other_kernel_shapes_match_the_reference() {
    for shape in ["1,2,1", "3,7,32", "4,8,64", "6,512,128", "8,16,64"] {
        testing::soups_match_the_reference(&shaped(shape), Laws::default(), &[(229, 65), (9, 17)]);
    }
}

#[test]
fn a_board_taller_than_any_texture_and_split_into_parts_matches_the_cpu() {
    let board = Soup::half(3).board(Size::new(1500, 131_072)).unwrap();
    let [on_gpu, on_cpu] = [&gpu() as &dyn Processor, &Cpu::new(None).unwrap()].map(|processor| {
        let mut engine = processor.engine(&board, Laws::default()).unwrap();
        engine.step(17).unwrap();
        engine.board().unwrap()
    });
    assert_eq!(on_gpu, on_cpu);
}

#[test]
fn sleeping_regions_stay_exact() {
    for edges in BOTH_EDGES {
        for (width, height) in [(452, 97), (564, 33)] {
            testing::sleeping_regions_stay_exact(&shaped("8,16,64"), Size::new(width, height), edges);
        }
    }
}

#[test]
fn regions_are_read_and_written_in_place() {
    testing::regions_are_read_and_written_in_place(&gpu());
}

#[test]
fn repeats_are_exact_up_to_the_limit() {
    testing::repeats_are_exact_up_to_the_limit(&gpu());
}

#[test]
fn known_answers_hold() {
    testing::known_answers_hold(&gpu());
}

#[test]
fn the_baseline_shader_matches_the_reference() {
    let board = Soup::half(1).board(Size::new(70, 19)).unwrap();
    let mut baseline = Baseline::new(&gpu(), &board).unwrap();
    baseline.step(5).unwrap();
    assert_eq!(baseline.board().unwrap(), reference::after(&board, Laws::default(), 5));
}

#[test]
fn library_facts_hold() {
    testing::library_facts_hold(&gpu());
}

#[test]
fn calms_are_exact_up_to_the_limit() {
    testing::calms_are_exact_up_to_the_limit(&gpu());
}
