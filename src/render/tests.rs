use super::{Frame, Marks, Memory, Offscreen, Palette};
use crate::{
    engine::{
        gpu::tests::test_gpu,
        testing::{BOTH_EDGES, GLIDER, laws},
    },
    gpu::{BoardTexture, Packing},
    world::{Board, Cell, Density, Laws, Size, Soup, reference},
};

const PALETTE: Palette = Palette {
    dead: [0, 0, 20, 255],
    sparse: [0, 0, 110, 255],
    live: [0, 0, 255, 255],
    old: [0; 4],
    trail: [0; 4],
    heat: [0; 4],
    grid: [0, 0, 40, 255],
    birth: [0, 255, 0, 255],
    death: [255, 0, 0, 255],
    black_counter: [0, 0, 0, 255],
    white_counter: [255, 255, 255, 255],
};

struct Image {
    width: u32,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.width + x) as usize]
    }
}

fn frame(board: &Board, laws: Laws, pixels_per_cell: f64, marks: Marks) -> Frame {
    let pixels = |cells: u32| (f64::from(cells) * pixels_per_cell) as u32;
    let viewport = Size::new(pixels(board.size().width), pixels(board.size().height)).rect();
    let population = board.population();
    Frame {
        viewport,
        corner: [0.0; 2],
        pixels_per_cell,
        laws,
        population,
        marks,
        counts: false,
        palette: PALETTE,
        memory: Memory::Forget,
    }
}

/// The frames of a run, one for each generation from 0.
fn film(board: &Board, frame: Frame, generations: u64) -> Vec<Image> {
    let gpu = test_gpu();
    let (texture, mut offscreen) =
        (BoardTexture::new(&gpu, board.size()).unwrap(), Offscreen::new(&gpu, frame.viewport.size()));
    let draw = |generation| {
        texture.write(&gpu, &reference::after(board, frame.laws, generation), 0, board.size().rect()).unwrap();
        Image { width: frame.viewport.width, pixels: offscreen.draw(&texture, &frame, [9; 4]).unwrap() }
    };
    (0..=generations).map(draw).collect()
}

fn render(board: &Board, laws: Laws, pixels_per_cell: f64, marks: Marks) -> Image {
    film(board, frame(board, laws, pixels_per_cell, marks), 0).remove(0)
}

fn cells(size: Size) -> impl Iterator<Item = Cell> {
    (0..size.height).flat_map(move |y| (0..size.width).map(move |x| Cell::new(x, y)))
}

#[test]
fn marks_lie_on_exactly_the_cells_that_change() {
    const SIDE: u32 = 20;
    let board = Soup::half(3).board(Size::new(115, 7)).unwrap();
    for laws in BOTH_EDGES.into_iter().flat_map(|edges| [laws("B3/S23", edges), laws("B36/S125", edges)]) {
        let next = reference::after(&board, laws, 1);
        let [rings, counters] = [Marks::Rings, Marks::Counters].map(|marks| render(&board, laws, SIDE.into(), marks));
        for cell in cells(board.size()) {
            let (born, dies) = (!board.get(cell) && next.get(cell), board.get(cell) && !next.get(cell));
            let has = |colour| {
                cells(Size::square(SIDE)).any(|at| rings.at(cell.x * SIDE + at.x, cell.y * SIDE + at.y) == colour)
            };
            assert_eq!((has(PALETTE.birth), has(PALETTE.death)), (born, dies), "{cell:?} under {laws:?}");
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
        let image = render(&board, Laws::default(), side.into(), Marks::None);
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
    [1030, 20_000].into_iter().for_each(|y| board.merge(&Board::drawn(GLIDER), (5000, y), |_, new| new));
    let image = render(&board, Laws::default(), 1.0 / 32.0, Marks::None);
    let lit: Vec<Cell> = cells(Size::new(256, 640)).filter(|at| image.at(at.x, at.y)[2] > 150).collect();
    assert_eq!(lit, [1030, 20_000].map(|y| Cell::new(5000 / 32, y / 32)));
}

#[test]
fn zoomed_out_denser_regions_are_brighter() {
    let mut board = Board::new(Size::new(1024, 256)).unwrap();
    for (quarter, percent) in (0..).zip([0.0, 3.0, 12.0, 30.0]) {
        let soup = Soup { density: Density::from_percent(percent), seed: 1 }.board(Size::square(256)).unwrap();
        board.merge(&soup, (256 * quarter, 0), |_, new| new);
    }
    let image = render(&board, Laws::default(), 1.0 / 16.0, Marks::None);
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
    let frames = film(&board, Frame { palette, memory, ..frame(&board, Laws::default(), 10.0, Marks::None) }, 30);
    let [age, trail] =
        [(15, 0), (65, 1)].map(|(x, channel)| [0, 1, 10, 30].map(|frame| frames[frame].at(x, 25)[channel]));
    assert!(age[0] == 0 && age.is_sorted_by(|a, b| a < b), "{age:?}");
    assert!(trail[1] == 255 && (1..128).contains(&trail[2]) && trail[3] == 0, "{trail:?}");
}

#[test]
fn calm_mode_damps_a_blinker() {
    let board = Board::drawn("OOO").centred_on(Size::square(5));
    let swing = |damped_seconds| {
        let memory = Memory::After { generations: 1, damped_seconds };
        let frames = film(&board, Frame { memory, ..frame(&board, Laws::default(), 10.0, Marks::None) }, 40);
        frames[39].at(15, 25)[2].abs_diff(frames[40].at(15, 25)[2])
    };
    assert_eq!(swing(None), 235);
    assert!(swing(Some(0.05)) < 24);
}

#[test]
fn both_packings_are_drawn_alike() {
    let gpu = test_gpu();
    let board = Soup::half(9).board(Size::new(483, 24)).unwrap();
    for (pixels_per_cell, marks) in [(0.25, Marks::None), (1.0, Marks::None), (8.0, Marks::Rings)] {
        let frame = frame(&board, Laws::default(), pixels_per_cell, marks);
        let mut offscreen = Offscreen::new(&gpu, frame.viewport.size());
        let [narrow, wide] = Packing::ALL.map(|packing| {
            let texture = BoardTexture::packed(&gpu, board.size(), packing).unwrap();
            texture.write(&gpu, &board, 0, board.size().rect()).unwrap();
            offscreen.draw(&texture, &frame, [9; 4]).unwrap()
        });
        assert!(narrow == wide && narrow.iter().any(|pixel| *pixel != narrow[0]), "{pixels_per_cell}");
    }
}
