//! The flags of `petri search`.

use std::{path::PathBuf, str::FromStr};

use clap::Args;

use super::EngineArgs;
use crate::{count::Count, rule::Rule, world::SoupSymmetry};

#[derive(Debug, Args)]
pub struct SearchArgs {
    /// Soup N is drawn from this text followed by N, as in apgsearch [default: that of --out, else a fresh one]
    #[arg(long, value_name = "TEXT")]
    pub prefix: Option<String>,
    /// The number of the first soup [default: 0]
    #[arg(long, value_name = "N", value_parser = soup_count, allow_negative_numbers = true)]
    pub from: Option<u64>,
    /// How many soups, such as 5000 or 1e9 [default: until Ctrl+C]
    #[arg(long, value_name = "N", value_parser = soup_count, allow_negative_numbers = true)]
    pub soups: Option<u64>,
    /// One of apgsearch's, such as C2_4, C4_1, D2_x, D4_+2 or D8_1 [default: C1]
    #[arg(long, value_name = "NAME")]
    pub symmetry: Option<SoupSymmetry>,
    /// Any rule with two states and the nearest 3×3 cells [default: B3/S23]
    #[arg(long, value_name = "B3/S23")]
    pub rule: Option<Rule>,
    /// Write each soup's own census to this file, a line for each
    #[arg(long, value_name = "FILE.tsv")]
    pub each: Option<PathBuf>,
    /// Keep the result in this file as the search goes. If it is there already, the search goes on from it
    #[arg(long, value_name = "FILE.json")]
    pub out: Option<PathBuf>,
    /// Chart the objects by frequency, as .svg or .png
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// Join the results of searches over different ranges, and search nothing
    #[arg(long, value_name = "FILE.json", num_args = 1.., conflicts_with_all = ["prefix", "from", "soups", "symmetry", "rule", "each"])]
    pub merge: Vec<PathBuf>,
    #[command(flatten)]
    pub engine: EngineArgs,
}

fn soup_count(text: &str) -> Result<u64, &'static str> {
    let count = Count::from_str(text).map_err(|_| "write a whole number, such as 5000 or 1e9")?;
    count.to_u64().ok_or("soups are numbered up to 2^64 - 1")
}

/// One of a search's soups.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoupName {
    pub prefix: String,
    pub number: u64,
}

impl FromStr for SoupName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |(prefix, number): (&str, &str)| {
            Some(Self { prefix: prefix.to_owned(), number: number.trim().parse().ok()? })
        };
        text.rsplit_once(',').and_then(read).ok_or("write a prefix, a comma and a soup's number, as in petri_,22287")
    }
}
