//! Reads PNG, JPEG, BMP and PBM images, to be traced in cells.

#[cfg(test)]
mod tests;
mod tracing;

use std::{
    fmt,
    io::{Cursor, Read},
};

use image::{DynamicImage, GrayAlphaImage, ImageDecoder, ImageFormat, ImageReader, LumaA, RgbaImage};
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

pub use tracing::{Across, Threshold, Tracing};

use super::{
    ReadError,
    decode::first_bytes,
    error::ImageError,
    limits::{MAX_IMAGE_BYTES, MAX_PIXELS},
};
use crate::{guard, world::Size};

/// Enough to tell an image by, even after the comments in a PBM's header.
pub(super) const SIGNATURE_BYTES: u64 = 4096;

impl From<image::ImageError> for ImageError {
    fn from(error: image::ImageError) -> Self {
        log::info!("an image was refused: {error}");
        let words = error.to_string().trim().to_owned();
        match error {
            image::ImageError::Unsupported(_) => Self::Unsupported(words),
            image::ImageError::Limits(_) => Self::TooLargeToUnpack,
            // The decoder of BMPs has a limit of its own, which it reports only in words.
            _ if words.contains("too large") => Self::TooLargeToUnpack,
            _ => Self::Damaged,
        }
    }
}

/// Each pixel's ink and opacity. Ink is darkness times opacity, so that what is clear adds nothing to an average.
#[derive(Clone, PartialEq)]
pub struct Image(GrayAlphaImage);

/// By the first bytes of a file. Two letters alone could begin a pattern's title, so more must agree.
pub(super) fn format_of(start: &[u8]) -> Option<ImageFormat> {
    match start {
        [0x89, b'P', b'N', b'G', ..] => Some(ImageFormat::Png),
        [0xFF, 0xD8, 0xFF, ..] => Some(ImageFormat::Jpeg),
        // The length of its second header is small.
        [b'B', b'M', rest @ ..] if rest.get(13..16) == Some(&[0; 3]) => Some(ImageFormat::Bmp),
        [b'P', b'1'..=b'6', rest @ ..] if starts_with_two_sides(rest) => Some(ImageFormat::Pnm),
        _ => None,
    }
}

fn starts_with_two_sides(header: &[u8]) -> bool {
    let header = String::from_utf8_lossy(header);
    let lines = header.split(['\n', '\r']).filter_map(|line: &str| line.split('#').next());
    let sides = lines.flat_map(str::split_ascii_whitespace).take(2);
    header.starts_with(char::is_whitespace)
        && sides.filter(|side| side.parse::<u32>().is_ok_and(|side| side > 0)).count() == 2
}

fn check_size(size: Size, most_pixels: u64) -> Result<(), ImageError> {
    let fits = size.cells() <= most_pixels && Size::square(Size::MAX_SIDE).holds(size);
    if fits { Ok(()) } else { Err(ImageError::TooLarge(size, most_pixels)) }
}

/// `image` would fill in with grey whatever a JPEG lacks.
fn check_whole_jpeg(bytes: &[u8], size: Size) -> Result<(), ImageError> {
    let options = DecoderOptions::default().set_strict_mode(true).jpeg_set_out_colorspace(ColorSpace::RGB);
    let options = options.set_max_width(size.width as usize).set_max_height(size.height as usize);
    let decoded = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options).decode();
    decoded.map(drop).inspect_err(|error| log::info!("a JPEG was refused: {error}")).map_err(|_| ImageError::Damaged)
}

fn decode(bytes: &[u8], format: ImageFormat, most_pixels: u64) -> Result<DynamicImage, ImageError> {
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(Size::new(width, height), most_pixels)?;
    if format == ImageFormat::Jpeg {
        check_whole_jpeg(bytes, Size::new(width, height))?;
    }
    // A phone stores its pixels as they lay on the sensor, with a note of which way is up.
    let orientation = decoder.orientation()?;
    let mut grey = DynamicImage::from(DynamicImage::from_decoder(decoder)?.into_luma_alpha8());
    grey.apply_orientation(orientation);
    Ok(grey)
}

impl Image {
    pub(super) fn read(input: impl Read, format: ImageFormat, most_pixels: u64) -> Result<Self, ReadError> {
        let bytes = first_bytes(input, MAX_IMAGE_BYTES + 1)?;
        if bytes.len() as u64 > MAX_IMAGE_BYTES {
            return Err(ImageError::FileTooLarge.into());
        }
        let decoded = guard::catching(|| decode(&bytes, format, most_pixels));
        Ok(Self::of(decoded.ok_or(ImageError::Damaged)??)?)
    }

    /// Row by row, and not multiplied by their opacity.
    pub fn of_pixels(size: Size, rgba: Vec<u8>) -> Result<Self, ImageError> {
        check_size(size, MAX_PIXELS)?;
        Self::of(RgbaImage::from_raw(size.width, size.height, rgba).unwrap_or_default().into())
    }

    fn of(decoded: DynamicImage) -> Result<Self, ImageError> {
        let mut pixels = decoded.into_luma_alpha8();
        for LumaA([shade, opacity]) in pixels.pixels_mut() {
            *shade = (u16::from(u8::MAX - *shade) * u16::from(*opacity) / 255) as u8;
        }
        if pixels.is_empty() { Err(ImageError::Damaged) } else { Ok(Self(pixels)) }
    }

    pub fn size(&self) -> Size {
        Size::new(self.0.width(), self.0.height())
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an image of {}", self.size())
    }
}
