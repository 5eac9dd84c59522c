use std::sync::LazyLock;

use super::{
    GpuDevice, Kernel, Shaders, Shape, baseline::Baseline, engine::GpuEngine, parts::Mode, shape::CIRCUITS,
    sleep::Skipping, tuner, untuned,
};
use crate::{
    engine::{
        Cpu, DenseEngine, Device,
        testing::{self, BOTH_EDGES, GLIDER, rule, wrapping},
    },
    gpu::{Class, Flaw, Gpu, GpuError, Hardware, Reading, Vendor, first_named, windowless_candidates},
    rule::{Phase, Rule},
    world::{Board, Bounds, Edges, Point, Size, Soup, reference},
};

/// The best adapter. Without one, every test that asks for it fails.
pub fn test_gpu() -> GpuDevice {
    static GPU: LazyLock<GpuDevice> =
        LazyLock::new(|| GpuDevice::new(Gpu::open(first_named(&windowless_candidates(), None).unwrap()).unwrap()));
    GPU.clone()
}

/// It reads the board as hardware does, and lets strips sleep on any board.
pub fn shaped(shape: &str) -> GpuDevice {
    let mut device = test_gpu().with_shape(shape.parse().unwrap()).with_skipping(Skipping::Always);
    device.gpu.hardware.reading = Reading::Sampled;
    device
}

/// Every kernel that a vendor or the tuner can pick, in strips of several heights and workgroups of each size.
fn pickable_shapes() -> Vec<Shape> {
    let hardware = Hardware::typical(None);
    let first = untuned::shape(hardware, Size::square(4096));
    let kernels = tuner::other_kernels(hardware, first).into_iter().filter(|shape| shape.circuit.is_none());
    let with_circuits = |kernel: Shape| CIRCUITS.map(|circuit| Shape { circuit: Some(circuit), ..kernel });
    let varied = |(index, shape): (usize, Shape)| {
        Shape { workgroup_size: 32 << (index / 3 % 3), ..shape }.with_strip_rows([2, 19, 64, 1024][index % 4])
    };
    kernels.chain([first]).flat_map(with_circuits).enumerate().map(varied).collect()
}

/// For boards that are too large for the reference step.
fn assert_matches_the_cpu(device: &GpuDevice, board: &Board, generations: u64) {
    let [on_gpu, on_cpu] = [device as &dyn Device, &Cpu::new(None).unwrap()].map(|device| {
        let mut engine = device.engine(&wrapping(board), Rule::LIFE).unwrap();
        engine.step(generations).unwrap();
        engine.into_world().unwrap()
    });
    assert_eq!(on_gpu, on_cpu);
}

/// The checks that depend on the kernel, for one kind of edge and one remainder of the width.
fn check_kernel(device: &GpuDevice, edges: Edges, phase: u32) {
    let sizes = [(8 + phase, 17), (240 + phase, 9), (488 + phase, 65)];
    testing::soups_match_the_reference(&device.clone().with_skipping(Skipping::Never), Rule::LIFE, edges, &sizes);
    testing::sleeping_regions_stay_exact(device, Size::new(728 + phase, 97), Rule::LIFE, edges);
}

#[test]
fn sizes_around_every_boundary_match_the_reference() {
    let widths = (3..13).chain(108..124).chain(222..234).map(|width| (width, 9));
    let heights = [3, 4, 7, 8, 17, 33, 511, 512, 513, 1025, 3072].map(|height| (20, height));
    let sizes: Vec<_> = widths.chain(heights).chain([(336, 3), (130, 140)]).collect();
    for edges in BOTH_EDGES {
        testing::soups_match_the_reference(&test_gpu(), Rule::LIFE, edges, &sizes);
    }
}

#[test]
fn other_rules_match_the_reference() {
    for (text, edges) in [("B36/S23", Edges::Wrap), ("B1357/S02468", Edges::Dead), ("B2468/S1357", Edges::Wrap)] {
        testing::soups_match_the_reference(&test_gpu(), rule(text), edges, &[(121, 37)]);
    }
}

#[test]
fn odd_shapes_match_the_reference() {
    for shape in ["1,2,1", "3,7,32", "5,512,100,240"] {
        testing::soups_match_the_reference(&shaped(shape), Rule::LIFE, Edges::Wrap, &[(229, 65), (5, 17)]);
    }
}

#[test]
fn each_vendors_kernel_matches_the_reference() {
    for (phase, vendor) in (0..).zip(Vendor::ALL) {
        let shape = untuned::shape(Hardware::typical(Some(vendor)), Size::square(65_536));
        check_kernel(&shaped(&shape.to_string()), Edges::Wrap, phase);
    }
}

/// One circuit for each kernel, in turn.
#[test]
fn the_tuners_kernels_match_the_reference() {
    for (index, shapes) in pickable_shapes().chunks(3).enumerate() {
        check_kernel(&shaped(&shapes[index % 3].to_string()), BOTH_EDGES[index % 2], index as u32);
    }
}

#[test]
#[ignore = "it compiles hundreds of shaders; run it after a change to one"]
fn every_pickable_shape_passes_the_whole_suite() {
    for (index, shape) in (0..).zip(pickable_shapes()) {
        let device = shaped(&shape.to_string());
        BOTH_EDGES.into_iter().for_each(|edges| check_kernel(&device, edges, index % 8));
        testing::soups_are_filled_in_place(&device);
        testing::regions_are_read_and_written_in_place(&device);
        testing::known_answers_hold(&device);
        testing::repeats_are_exact_up_to_the_limit(&device);
        testing::calms_are_exact_up_to_the_limit(&device);
        testing::library_facts_hold(&device);
    }
}

#[test]
fn wide_windows_match_the_reference_around_every_boundary() {
    let device = shaped("2,16,64,240").with_skipping(Skipping::Never);
    let sizes: Vec<_> = (3..12).chain(238..250).chain(479..490).map(|width| (width, 7)).collect();
    for edges in BOTH_EDGES {
        testing::soups_match_the_reference(&device, Rule::LIFE, edges, &sizes);
    }
    testing::regions_are_read_and_written_in_place(&device);
}

#[test]
fn soups_are_filled_in_place() {
    testing::soups_are_filled_in_place(&test_gpu());
    testing::soups_are_filled_in_place(&shaped("4,8,64,240"));
}

#[test]
fn a_busy_board_is_stepped_plainly_and_a_quiet_one_by_its_list() {
    let size = Size::new(1120, 1024);
    // On a shared one, another test's thread might still be handing over the count.
    let mut device = GpuDevice::new(Gpu::open(test_gpu().gpu.candidate).unwrap());
    device.gpu.hardware.class = Class::Software;
    let mut engine = GpuEngine::new(&device, Bounds::wrapping(size), Rule::LIFE).unwrap();
    let soup = Soup::half(1).board(size).unwrap();
    let glider = Board::drawn(GLIDER).centred_on(size);
    for (board, mode) in [(&soup, Mode::Plain), (&glider, Mode::Listed), (&soup, Mode::Plain)] {
        engine.write(board, size.rect()).unwrap();
        engine.start(16, 0, Phase::Even).unwrap().finish().unwrap();
        assert_eq!(engine.next_mode(), mode);
        engine.start(48, 0, Phase::Even).unwrap().finish().unwrap();
        let mut check = Cpu::new(Some(1)).unwrap().engine(&wrapping(board), Rule::LIFE).unwrap();
        check.step(64).unwrap();
        assert_eq!(engine.read(size.rect()).unwrap(), check.board().unwrap());
    }
}

/// A square grows from one cell, and meets each border between strips at every stage of a pass.
#[test]
fn a_change_at_the_speed_of_light_wakes_its_neighbours_in_time() {
    let size = Size::new(723, 200);
    for shape in ["8,16,64", "3,16,64", "6,16,64,240"] {
        for (x, y) in (0..8).flat_map(|offset| [(200 + offset, 40 + offset), (40 + offset, 190 + offset)]) {
            let board = Board::drawn("O").reframed(size, Point::new(x, y)).unwrap();
            let mut engine = shaped(shape).engine(&wrapping(&board), rule("B12345678/S012345678")).unwrap();
            engine.step(72).unwrap();
            assert_eq!(engine.digest().unwrap().population, 145 * 145, "{shape} from {x}, {y}");
        }
    }
}

/// On a software adapter, the awake strips fill one part, some of a second and none of the third.
#[test]
fn a_list_that_spans_several_parts_is_stepped_whole() {
    let size = Size::new(8000, 40_000);
    let mut board = Board::new(size).unwrap();
    board.merge(&Soup::half(1).board(Size::new(8000, 8000)).unwrap(), Point::new(0, 32_000), |_, new| new);
    board.merge(&Soup::half(2).board(Size::new(7000, 14_000)).unwrap(), Point::new(500, 9), |_, new| new);
    assert_matches_the_cpu(&test_gpu().with_skipping(Skipping::Always), &board, 24);
}

#[test]
fn a_kept_board_comes_back_on_any_engine() {
    let board = Soup::half(5).board(Size::new(300, 600)).unwrap();
    let mut engine = test_gpu().engine(&wrapping(&board), Rule::LIFE).unwrap();
    let kept = engine.keep().unwrap().unwrap();
    engine.step(16).unwrap();
    let others = [&shaped("4,8,64,240") as &dyn Device, &Cpu::new(Some(1)).unwrap()];
    let others = others.map(|device| device.empty_engine(Bounds::wrapping(board.size()), Rule::LIFE).unwrap());
    for mut engine in others.into_iter().chain([engine]) {
        engine.restore_kept(kept.as_ref()).unwrap();
        assert_eq!(engine.board().unwrap(), board);
    }
}

#[test]
fn digests_in_flight_are_those_of_their_own_generations() {
    let board = Soup::half(5).board(Size::new(120, 40)).unwrap();
    let mut engine = test_gpu().engine(&wrapping(&board), Rule::LIFE).unwrap();
    let pending = [600, 1, 3].map(|count| engine.start(1, count).unwrap());
    let mut expected = board;
    for digest in pending.into_iter().flat_map(|pending| pending.finish().unwrap()) {
        expected = reference::life_after(&expected, 1);
        assert_eq!(digest.population, expected.population());
    }
    assert_eq!(engine.board().unwrap(), expected);
}

#[test]
fn each_new_rule_edge_and_width_is_tested_once() {
    let mut device = test_gpu().with_shape("2,16,64".parse().unwrap());
    device.tested = Default::default();
    let boards = [
        (64, "B3/S23", Edges::Wrap),
        (65, "B3/S23", Edges::Wrap),
        (64, "B3/S23", Edges::Dead),
        (64, "B36/S23", Edges::Wrap),
    ];
    for (count, (width, text, edges)) in (1..).zip(boards) {
        for width in [width, width + 8] {
            let bounds = Bounds::new(Size::square(width), edges);
            device.verify(bounds, rule(text)).unwrap();
            let kernel = Kernel::new(device.gpu.hardware, device.shape_for(Size::square(width)), bounds, rule(text));
            let tested = device.tested.lock().unwrap();
            assert_eq!((tested.len(), tested.contains(&Shaders::Near(kernel))), (count, true));
        }
    }
}

#[test]
fn a_shader_that_is_refused_leaves_the_device_working() {
    assert!(test_gpu().gpu.compute_pipeline("nonsense", "not a shader", &[]).is_err());
    test_gpu().verify(Bounds::wrapping(Size::square(64)), Rule::LIFE).unwrap();
}

#[test]
fn a_failure_that_wgpu_does_not_report_counts_as_a_loss() {
    let gpu = Gpu::open(test_gpu().gpu.candidate).unwrap();
    gpu.guarded::<()>(|| Err(GpuError::Lost("a readback failed".to_owned()))).unwrap_err();
    assert!(gpu.check().is_err());
}

#[test]
fn a_driver_that_refuses_to_skip_steps_every_cell() {
    let mut candidate = test_gpu().gpu.candidate;
    candidate.flaw = Some(Flaw::Skipping);
    let device = GpuDevice::new(Gpu::open(candidate).unwrap()).with_skipping(Skipping::Always);
    let board = Board::drawn(GLIDER).centred_on(Size::square(512));
    assert!(device.engine(&wrapping(&board), Rule::LIFE).and_then(|mut engine| engine.warm_up()).is_err());
    device.verify(Bounds::wrapping(board.size()), Rule::LIFE).unwrap();
    assert_matches_the_cpu(&device, &board, 100);
}

#[test]
fn a_board_taller_than_any_texture_and_split_into_parts_matches_the_cpu() {
    let board = Soup::half(3).board(Size::new(1500, 131_072)).unwrap();
    assert_matches_the_cpu(&test_gpu(), &board, 17);
}

#[test]
fn sleeping_regions_stay_exact() {
    for edges in BOTH_EDGES {
        for (width, height) in [(452, 97), (564, 33)] {
            testing::sleeping_regions_stay_exact(&shaped("8,16,64"), Size::new(width, height), Rule::LIFE, edges);
        }
        for other in ["HighLife", "2x2"] {
            testing::sleeping_regions_stay_exact(&shaped("8,16,64"), Size::new(452, 97), rule(other), edges);
        }
    }
}

#[test]
fn regions_are_read_and_written_in_place() {
    testing::regions_are_read_and_written_in_place(&test_gpu());
}

#[test]
fn repeats_are_exact_up_to_the_limit() {
    testing::repeats_are_exact_up_to_the_limit(&test_gpu());
}

#[test]
fn known_answers_hold() {
    testing::known_answers_hold(&test_gpu());
}

#[test]
fn the_baseline_shader_matches_the_reference() {
    let board = Soup::half(1).board(Size::new(70, 19)).unwrap();
    let mut baseline = Baseline::new(&test_gpu().gpu, &board).unwrap();
    baseline.step(5).unwrap();
    assert_eq!(baseline.board().unwrap(), reference::life_after(&board, 5));
}

#[test]
fn library_facts_hold() {
    testing::library_facts_hold(&test_gpu());
}

#[test]
fn calms_are_exact_up_to_the_limit() {
    testing::calms_are_exact_up_to_the_limit(&test_gpu());
}
