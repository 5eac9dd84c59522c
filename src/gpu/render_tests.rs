use super::{BoardRenderer, BoardTexture, Marks, Palette, Scene, tests::gpu};
use crate::{
    engine::testing::{BOTH_EDGES, GLIDER, laws},
    life::{Board, Cell, Density, Laws, Size, Soup, reference},
};

const PALETTE: Palette = Palette {
    dead: [0, 0, 20, 255],
    sparse: [0, 0, 110, 255],
    live: [0, 0, 255, 255],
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

fn render(board: &Board, laws: Laws, pixels_per_cell: f64, marks: Marks) -> Image {
    let gpu = gpu();
    let texture = BoardTexture::new(&gpu, board.size()).unwrap();
    texture.write(&gpu, board, 0, board.size().rect()).unwrap();
    let pixels = |cells: u32| (f64::from(cells) * pixels_per_cell) as u32;
    let size = Size::new(pixels(board.size().width), pixels(board.size().height));
    let population = board.population();
    let scene = Scene {
        viewport: size.rect(),
        corner: [0.0; 2],
        pixels_per_cell,
        laws,
        population,
        marks,
        counts: false,
        palette: PALETTE,
    };
    let format = wgpu::TextureFormat::Rgba8Unorm;
    let target =
        gpu.plain_texture(size, format, wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC);
    let (mut renderer, mut encoder) = (BoardRenderer::new(&gpu, format), gpu.encoder());
    renderer.prepare(&mut encoder, &texture, 0, &scene);
    drop(renderer.draw(&mut encoder, &target.create_view(&Default::default()), [9; 4]));
    gpu.submit(encoder);
    Image { width: size.width, pixels: gpu.read_texture(&target).unwrap() }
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
    let mut board = Board::new(Size::square(8192)).unwrap();
    board.merge(&Board::drawn(GLIDER), (5000, 1030), |_, new| new);
    let image = render(&board, Laws::default(), 1.0 / 32.0, Marks::None);
    let lit: Vec<Cell> = cells(Size::square(256)).filter(|at| image.at(at.x, at.y)[2] > 150).collect();
    assert_eq!(lit, [Cell::new(5000 / 32, 1030 / 32)]);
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
