use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use super::{Frame, Marks, Memory, Offscreen, Palette};
use crate::{
    engine::{
        Cpu, Device, Engine,
        gpu::tests::test_gpu,
        testing::{BOTH_EDGES, GLIDER, rule, world, wrapping},
    },
    picture::{Detail, Picture, View},
    rule::Rule,
    world::{Blend, Board, Cell, Density, Point, Rect, Region, Size, Soup, Stamp, Tiling, World, reference},
};

pub static OFFSCREEN: LazyLock<Offscreen> = LazyLock::new(|| Offscreen::new(&test_gpu().gpu));

pub const PALETTE: Palette = Palette {
    backdrop: [9; 4],
    dead: [0, 0, 20, 255],
    sparse: [0, 0, 110, 255],
    live: [0, 0, 255, 255],
    dying: [[0, 200, 200, 255], [120, 120, 120, 255], [200, 0, 60, 255]],
    old: [0; 4],
    trail: [0; 4],
    heat: [0; 4],
    halo: [255, 0, 255, 255],
    words: [255; 4],
    grid: [0, 0, 40, 255],
    birth: [0, 255, 0, 255],
    death: [255, 0, 0, 255],
    black_counter: [0, 0, 0, 255],
    white_counter: [255, 255, 255, 255],
};

#[derive(PartialEq)]
pub struct Image {
    width: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.width + x) as usize]
    }
}

pub fn frame(board: &Board, pixels_per_cell: f64, marks: Marks) -> Frame {
    let pixels = |cells: u32| (f64::from(cells) * pixels_per_cell) as u32;
    Frame {
        viewport: Size::new(pixels(board.size().width), pixels(board.size().height)).rect(),
        board: board.size(),
        corner: [0.0; 2],
        pixels_per_cell,
        placement: Default::default(),
        tiling: Tiling::Squares,
        states: 2,
        density: board.population() as f64 / board.size().cells() as f64,
        marks,
        counts: false,
        palette: PALETTE,
        memory: Memory::Forget,
    }
}

pub fn draw(picture: &Picture, frame: &Frame) -> Image {
    let pixels = OFFSCREEN.canvas(frame.viewport.size()).draw(picture, frame).unwrap();
    Image { width: frame.viewport.width, pixels }
}

/// The CPU's engine, and the GPU's in both packings.
fn engines(world: &World, rule: Rule) -> [Box<dyn Engine>; 3] {
    let wide = test_gpu().with_shape("4,8,64,240".parse().unwrap());
    [&Cpu::new(Some(2)).unwrap() as &dyn Device, &test_gpu(), &wide].map(|device| device.engine(world, rule).unwrap())
}

/// Every engine must give the same image.
#[track_caller]
pub fn render_frame(world: &World, rule: Rule, frame: &Frame) -> Image {
    let [cpu, narrow, wide] =
        engines(world, rule).map(|mut engine| draw(&engine.picture(frame.view()).unwrap(), frame));
    assert!(cpu == narrow && cpu == wide, "the engines' pictures differ in {frame:?}");
    cpu
}

fn render(board: &Board, pixels_per_cell: f64) -> Image {
    render_frame(&wrapping(board), Rule::LIFE, &frame(board, pixels_per_cell, Marks::None))
}

/// The frames of a run, one for each generation from 0.
fn film(board: &Board, frame: Frame, generations: u64) -> Vec<Image> {
    let mut canvas = OFFSCREEN.canvas(frame.viewport.size());
    let draw = |generation| {
        let picture = Picture::of(&wrapping(&reference::life_after(board, generation)), frame.view()).unwrap();
        Image { width: frame.viewport.width, pixels: canvas.draw(&picture, &frame).unwrap() }
    };
    (0..=generations).map(draw).collect()
}

pub fn cells(size: Size) -> impl Iterator<Item = Cell> {
    (0..size.height).flat_map(move |y| (0..size.width).map(move |x| Cell::new(x, y)))
}

#[test]
fn marks_lie_on_exactly_the_cells_that_change() {
    const SIDE: u32 = 20;
    let board = Soup::half(3).board(Size::new(115, 7)).unwrap();
    for (rule, edges) in BOTH_EDGES.into_iter().flat_map(|edges| [(Rule::LIFE, edges), (rule("B36/S125"), edges)]) {
        let next = reference::after(&board, rule, edges, 1);
        let [rings, counters] = [Marks::Rings, Marks::Counters]
            .map(|marks| render_frame(&world(&board, edges), rule, &frame(&board, SIDE.into(), marks)));
        for cell in cells(board.size()) {
            let (born, dies) = (!board.get(cell) && next.get(cell), board.get(cell) && !next.get(cell));
            let has = |colour| {
                cells(Size::square(SIDE)).any(|at| rings.at(cell.x * SIDE + at.x, cell.y * SIDE + at.y) == colour)
            };
            assert_eq!((has(PALETTE.birth), has(PALETTE.death)), (born, dies), "{cell:?} under {rule} {edges:?}");
            let middle = |image: &Image| image.at(cell.x * SIDE + SIDE / 2, cell.y * SIDE + SIDE / 2);
            let plain = if board.get(cell) { PALETTE.live } else { PALETTE.dead };
            // A ring is hollow, and a cross is not.
            assert_eq!(middle(&rings), if dies { PALETTE.death } else { plain });
            let counter = [(born, PALETTE.white_counter), (dies, PALETTE.black_counter), (true, plain)];
            assert_eq!(middle(&counters), counter.iter().find(|(applies, _)| *applies).unwrap().1);
        }
    }
}

#[test]
fn cells_are_drawn_in_place_across_columns_and_layers() {
    let board = Soup::half(5).board(Size::new(230, 520)).unwrap();
    for side in [1, 6] {
        let image = render(&board, side.into());
        for cell in cells(board.size()) {
            let expected = if board.get(cell) { PALETTE.live } else { PALETTE.dead };
            assert_eq!(image.at(cell.x * side + side / 2, cell.y * side + side / 2), expected, "{cell:?}");
        }
    }
}

#[test]
fn a_lone_glider_shows_on_a_huge_board() {
    let mut board = Board::new(Size::new(8192, 20_480)).unwrap();
    // On a software adapter, the second is in another band of the survey.
    [1030, 20_000].into_iter().for_each(|y| board.merge(&Board::drawn(GLIDER), Point::new(5000, y), |_, new| new));
    let image = render(&board, 1.0 / 32.0);
    let lit: Vec<Cell> = cells(Size::new(256, 640)).filter(|at| image.at(at.x, at.y)[2] > 150).collect();
    assert_eq!(lit, [1030, 20_000].map(|y| Cell::new(5000 / 32, y / 32)));
}

#[test]
fn zoomed_out_denser_regions_are_brighter() {
    let mut board = Board::new(Size::new(1024, 256)).unwrap();
    for (quarter, percent) in (0..).zip([0.0, 3.0, 12.0, 30.0]) {
        let soup = Soup { density: Density::from_percent(percent), seed: 1 }.board(Size::square(256)).unwrap();
        board.merge(&soup, Point::new(256 * quarter, 0), |_, new| new);
    }
    let image = render(&board, 1.0 / 16.0);
    let mean = |quarter: u32| {
        cells(Size::square(16)).map(|at| u32::from(image.at(16 * quarter + at.x, at.y)[2])).sum::<u32>() / 256
    };
    assert!((0..3).all(|quarter| mean(quarter) + 20 < mean(quarter + 1)), "{:?}", [0, 1, 2, 3].map(mean));
}

#[test]
fn cells_age_and_leave_trails_that_fade() {
    let board = Board::drawn("......../.OO...../.OO...O./........");
    let palette = Palette { old: [255, 0, 0, 255], trail: [0, 255, 0, 255], ..PALETTE };
    let memory = Memory::After { generations: 1, damped_seconds: None };
    let frames = film(&board, Frame { palette, memory, ..frame(&board, 10.0, Marks::None) }, 30);
    let [age, trail] =
        [(15, 0), (65, 1)].map(|(x, channel)| [0, 1, 10, 30].map(|frame| frames[frame].at(x, 25)[channel]));
    assert!(age[0] == 0 && age.is_sorted_by(|a, b| a < b), "{age:?}");
    assert!(trail[1] == 255 && (1..128).contains(&trail[2]) && trail[3] == 0, "{trail:?}");
}

#[test]
fn reducing_flicker_damps_a_blinker() {
    let board = Board::drawn("OOO").centred_on(Size::square(5));
    let swing = |damped_seconds| {
        let memory = Memory::After { generations: 1, damped_seconds };
        let frames = film(&board, Frame { memory, ..frame(&board, 10.0, Marks::None) }, 40);
        frames[39].at(15, 25)[2].abs_diff(frames[40].at(15, 25)[2])
    };
    assert_eq!(swing(None), 235);
    assert!(swing(Some(0.05)) < 24);
}

/// A window of 150×100 pixels whose top left corner lies at a cell.
pub fn window_on(board: &Board, pixels_per_cell: f64, (x, y): (f64, f64)) -> Frame {
    let corner = [-x * pixels_per_cell, -y * pixels_per_cell];
    Frame { viewport: Size::new(150, 100).rect(), corner, ..frame(board, pixels_per_cell, Marks::None) }
}

#[test]
fn any_view_is_drawn_alike_from_every_engine_and_from_any_picture_that_holds_it() {
    let board = Soup { density: Density::from_percent(20.0), seed: 9 }.board(Size::new(4483, 4001)).unwrap();
    let world = wrapping(&board);
    let mut engines = engines(&world, Rule::LIFE);
    for pixels_per_cell in [9.0, 1.0, 0.45, 0.25, 0.11, 0.06, 0.03, 0.013, 0.007, 0.001] {
        for corner in [(-3.0, -2.0), (1234.5, 2047.0), (4470.0, 3993.0)] {
            let frame = window_on(&board, pixels_per_cell, corner);
            let view = frame.view();
            let finer = View { block_side: (view.block_side / 2).max(1), ..view };
            let mut pictures: Vec<_> = engines.iter_mut().map(|engine| engine.picture(view).unwrap()).collect();
            pictures.extend([view.with_margin(board.size()), finer].map(|view| Picture::of(&world, view).unwrap()));
            let images: Vec<_> = pictures.iter().map(|picture| draw(picture, &frame)).collect();
            assert!(pictures.iter().all(|picture| picture.covers(view, board.size())));
            assert!(images.iter().all(|image| *image == images[0]), "{pixels_per_cell} at {corner:?}");
            let shows_life = |pixel: &[u8; 4]| pixel[2] > PALETTE.grid[2];
            assert!(frame.covered().is_none() || images[0].pixels.iter().any(shows_life));
        }
    }
}

#[test]
fn a_picture_of_another_view_shows_what_it_has_in_the_right_place() {
    let full = Board::from_rows(Size::square(4096), |_, row| row.fill(u64::MAX)).unwrap();
    let frame = window_on(&full, 1.0, (1000.0, 1000.0));
    for block_side in [1, 16] {
        let left_part = View { region: Region::new(Point::ORIGIN, Size::new(1072, 4096)), block_side, ..frame.view() };
        let picture = Picture::of(&wrapping(&full), left_part).unwrap();
        let image = draw(&picture, &frame);
        assert!(!picture.covers(frame.view(), full.size()));
        assert_eq!([image.at(70, 50), image.at(74, 50)], [PALETTE.live, PALETTE.backdrop], "blocks of {block_side}");
    }
}

#[test]
fn a_cell_shows_the_count_of_its_neighbours_wherever_it_lies() {
    const SIDE: u32 = 20;
    let board = Soup::half(4).board(Size::new(70, 9)).unwrap();
    for edges in BOTH_EDGES {
        let frame = Frame { counts: true, ..frame(&board, SIDE.into(), Marks::None) };
        let image = render_frame(&world(&board, edges), Rule::LIFE, &frame);
        let mut looks = HashMap::new();
        for cell in cells(board.size()) {
            // Shades at a digit's edge may differ by rounding, so only the middles of its strokes are compared.
            let pixel = |(x, y)| image.at(cell.x * SIDE + x, cell.y * SIDE + y)[2] / 100;
            let look = [(10, 7), (10, 10), (10, 13), (9, 8), (12, 8), (9, 12), (12, 12)].map(pixel);
            let meaning = (board.get(cell), reference::live_neighbours(&board, cell, Rule::LIFE, edges));
            assert_eq!(*looks.entry(meaning).or_insert(look), look, "{cell:?} with {edges:?} edges");
        }
        assert!(looks.values().collect::<HashSet<_>>().len() > 10);
    }
}

#[test]
fn counts_follow_edits_and_steps() {
    let mut world = wrapping(&Soup::half(2).board(Size::new(1000, 2100)).unwrap());
    let mut engine = Cpu::new(Some(1)).unwrap().engine(&world, Rule::LIFE).unwrap();
    let view =
        View { region: Region::new(Point::new(40, 40), Size::new(2000, 2000)), block_side: 16, detail: Detail::Cells };
    let check = |engine: &mut dyn Engine| {
        let Ok(Picture::Blocks(blocks)) = engine.picture(view) else { panic!("no blocks") };
        assert_eq!(blocks.cells, Rect { x: 32, y: 32, width: 968, height: 2016 });
        let board = engine.board().unwrap();
        for (block, &count) in cells(blocks.size()).zip(&blocks.counts) {
            let square = Rect { x: 32 + 16 * block.x, y: 32 + 16 * block.y, width: 16, height: 16 };
            assert_eq!(u64::from(count), board.cropped(square).unwrap().population(), "{block:?}");
        }
    };
    check(engine.as_mut());
    for (x, y, width, height) in [(0, 0, 33, 50), (990, 1000, 50, 1100), (500, 47, 2, 2), (5, 5, 3, 3)] {
        let stamp = Stamp::new(Soup::half(3).board(Size::new(width, height)).unwrap(), Point::new(x, y), Blend::Flip);
        world.stamp(&stamp).unwrap();
        engine.amend(&world, stamp.region()).unwrap();
        check(engine.as_mut());
    }
    engine.step(1).unwrap();
    check(engine.as_mut());
    engine.restore(&world).unwrap();
    check(engine.as_mut());
}
