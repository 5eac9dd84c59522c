use image::{GrayImage, Luma, Rgba};

use super::*;
use crate::{
    formats::{self, Found, Reach},
    world::Board,
};

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn traced(bytes: &[u8], tracing: Tracing) -> Board {
    let Found::Image(image) = formats::find(bytes, Reach::Board).unwrap() else { panic!("it is no image") };
    image.traced(tracing).unwrap()
}

fn refusal(bytes: &[u8]) -> String {
    formats::read(bytes).unwrap_err().to_string()
}

/// Each cell is a square of eight pixels, which a JPEG keeps.
fn large_glider() -> GrayImage {
    let glider = Board::drawn(".O../..O./OOO.");
    GrayImage::from_fn(32, 24, |x, y| Luma([if glider.get(crate::world::Cell::new(x / 8, y / 8)) { 20 } else { 230 }]))
}

#[test]
fn every_format_gives_the_same_cells() {
    let small = Tracing { across: Some(Across(4)), ..Tracing::default() };
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp] {
        let bytes = encoded(large_glider(), format);
        assert_eq!(traced(&bytes, small), Board::drawn(".O../..O./OOO."), "{format:?}");
        assert_eq!(formats::read(&bytes[..]).unwrap().cells.population(), 5 * 64, "{format:?}");
    }
    for pbm in
        [&b"P1\n# a glider\n4 3\n0 1 0 0\n0010\n1 1 1 0\n"[..], b"P1\r\n4 3\r\n010000101110", b"P4 4 3\n\x40\x20\xe0"]
    {
        assert_eq!(formats::read(pbm).unwrap().cells, Board::drawn(".O../..O./OOO."));
    }
}

#[test]
fn a_pattern_whose_title_starts_like_an_image_is_still_a_pattern() {
    for title in ["P2 oscillator", "P2", "BM's blinker, from the forum"] {
        assert_eq!(formats::read(format!("{title}\n...\nOOO\n...\n").as_bytes()).unwrap().cells.population(), 3);
    }
}

#[test]
fn a_cell_is_live_where_its_pixel_is_dark_and_opaque() {
    let pixels = [[0, 0, 0, 255], [127, 127, 127, 255], [128, 128, 128, 255], [255; 4], [0; 4], [0, 0, 255, 200]];
    let png = encoded(RgbaImage::from_fn(6, 1, |x, _| Rgba(pixels[x as usize])), ImageFormat::Png);
    let usual = Tracing::default();
    assert_eq!(traced(&png, usual), Board::drawn("OO...O"));
    assert_eq!(traced(&png, Tracing { invert: true, ..usual }), Board::drawn("..OOO."));
    assert_eq!(traced(&png, Tracing { threshold: Threshold(100.0), ..usual }), Board::drawn("OOOO.O"));
    assert_eq!(traced(&png, Tracing { threshold: Threshold(0.0), ..usual }), Board::drawn("O....."));
}

#[test]
fn dithering_makes_a_grey_of_as_many_live_cells() {
    for (grey, percent) in [(0, 100), (64, 75), (191, 25), (255, 0)] {
        let png = encoded(GrayImage::from_pixel(100, 100, Luma([grey])), ImageFormat::Png);
        let population = traced(&png, Tracing { dither: true, ..Tracing::default() }).population();
        assert!(population.abs_diff(100 * percent) < 200, "{grey}: {population}");
        assert_eq!(
            traced(&png, Tracing { dither: true, across: Some(Across(1)), ..Tracing::default() }).size().cells(),
            1
        );
    }
}

#[test]
fn millions_of_pixels_average_into_one_cell() {
    let black = Image(GrayAlphaImage::from_pixel(4200, 4200, LumaA([255, 255])));
    assert_eq!(black.traced(Tracing { across: Some(Across(1)), ..Tracing::default() }).unwrap(), Board::drawn("O"));
}

#[test]
fn a_photograph_is_turned_the_way_that_its_camera_noted() {
    let jpeg = encoded(large_glider(), ImageFormat::Jpeg);
    let quarter_turn = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let turned = [&jpeg[..2], quarter_turn, &jpeg[2..]].concat();
    assert_eq!(traced(&turned, Tracing::default()), traced(&jpeg, Tracing::default()).rotated().unwrap());
}

#[test]
fn an_image_that_is_cut_off_or_vast_is_refused() {
    let noise = GrayImage::from_fn(64, 64, |x, y| Luma([crate::world::mix(64 * y + x) as u8]));
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp] {
        let bytes = encoded(noise.clone(), format);
        for tenths in 1..10 {
            assert!(refusal(&bytes[..bytes.len() * tenths / 10]).contains("damaged"), "{format:?} {tenths}");
        }
    }
    assert!(refusal(b"P1 3 3 010").contains("damaged"));
    assert!(refusal(b"P4 100000 100000\n\0").contains("too large, at 100,000 by 100,000"));
    let mut bmp = encoded(noise.clone(), ImageFormat::Bmp);
    bmp[18..26].copy_from_slice(&[100_000_u32.to_le_bytes(); 2].concat());
    assert!(refusal(&bmp).contains("too large"));
    let mut png = encoded(noise, ImageFormat::Png);
    png[16..24].copy_from_slice(&[100_000_u32.to_be_bytes(); 2].concat());
    let checksum = crc32fast::hash(&png[12..29]).to_be_bytes();
    png[29..33].copy_from_slice(&checksum);
    assert!(refusal(&png).contains("too large, at 100,000 by 100,000"));
}
