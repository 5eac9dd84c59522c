//! The flags that turn words and images into cells.

use clap::Args;

use crate::formats::{Across, LetterHeight, Threshold, Tracing};

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Words and images")]
pub struct DrawingArgs {
    /// The height of a capital of --text, in cells [default: 24, or less to fit --size]
    #[arg(long, value_name = "CELLS", allow_negative_numbers = true)]
    pub letter_height: Option<LetterHeight>,
    /// Scale an image to this width [default: a cell for each pixel]
    #[arg(long, value_name = "CELLS", allow_negative_numbers = true)]
    pub across: Option<Across>,
    /// An image's pixels are live up to this brightness; 100 takes all that are opaque [default: 50]
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true)]
    pub threshold: Option<Threshold>,
    /// Turn an image's greys into a scatter of cells
    #[arg(long)]
    pub dither: bool,
    /// Exchange an image's live and dead cells
    #[arg(long)]
    pub invert: bool,
}

impl DrawingArgs {
    pub fn tracing(&self) -> Tracing {
        let Self { across, dither, invert, .. } = *self;
        Tracing { across, threshold: self.threshold.unwrap_or_default(), dither, invert }
    }
}
