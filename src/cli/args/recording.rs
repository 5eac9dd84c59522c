//! The flags that record a run's population.

use std::path::PathBuf;

use clap::Args;

use super::StepArgs;
use crate::count::Count;

#[derive(Debug, Args)]
pub struct TraceArgs {
    /// Write generation,population to this CSV file, from the first generation to the last
    #[arg(long, value_name = "FILE.csv")]
    pub trace: Option<PathBuf>,
    /// The steps between counts of the population [default: 1 for --trace]
    #[arg(long, value_name = "N", value_parser = stride, allow_negative_numbers = true)]
    pub every: Option<Count>,
}

fn stride(text: &str) -> Result<Count, String> {
    let stride = text.parse::<Count>().map_err(|error| error.to_string())?;
    if stride.is_zero() { Err("the least is 1".to_owned()) } else { Ok(stride) }
}

#[derive(Debug, Args)]
pub struct CensusArgs {
    /// Chart the objects by frequency, as .svg or .png
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    #[command(flatten)]
    pub trace: TraceArgs,
    #[command(flatten)]
    pub step: StepArgs,
}
