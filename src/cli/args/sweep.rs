//! The flags of `petri sweep`.

use std::{path::PathBuf, str::FromStr};

use clap::{ArgGroup, Args, value_parser};

use super::EngineArgs;
use crate::world::EdgeChoice;
use crate::{
    count::Count,
    formats::{self, Setting},
    world::{Density, Size},
};

/// A range is worked out in these parts of a percent, so that steps of 0.1 do not drift.
const PARTS: f64 = 1e6;
/// A soup is drawn in 256ths, so a finer step would only repeat soups.
const LEAST_STEP: f64 = 0.1;

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("end").args(["gens", "until_settled", "until_calm"]).multiple(true).required(true))]
pub struct SweepArgs {
    /// The soups' percentages of live cells, such as 10,20,37.5, or FIRST..LAST:STEP
    #[arg(long, value_name = "LIST", default_value = "10..90:10", allow_hyphen_values = true)]
    pub densities: Densities,
    /// Run each density with every seed from 1 to this
    #[arg(long, value_name = "N", default_value = "5", value_parser = value_parser!(u32).range(1..), allow_negative_numbers = true)]
    pub seeds: u32,
    /// The steps of each run, such as 1000 or 1e6; with an --until flag, the most to take
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub gens: Option<Count>,
    /// Stop each run at the first generation whose board comes again
    #[arg(long)]
    pub until_settled: bool,
    /// Stop each run where the population becomes steady, even though gliders fly on
    #[arg(long, conflicts_with = "until_settled")]
    pub until_calm: bool,
    /// Write a row for each run to this CSV file
    #[arg(long, value_name = "FILE.csv")]
    pub out: Option<PathBuf>,
    /// Chart settling time and final density against starting density, as .svg or .png
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// Cells a side, from 3 to 131072, of the board or of a soup on the plane [default: 1024]
    #[arg(long, value_name = "N|WxH", allow_negative_numbers = true, help_heading = "Board")]
    pub size: Option<Size>,
    /// Join opposite sides, treat cells beyond them as dead, or have none [default: wrap]
    #[arg(long, value_name = "wrap|dead|infinite", help_heading = "Board")]
    pub edges: Option<EdgeChoice>,
    /// Any of Golly's spellings, or a name; `petri rules` lists those [default: B3/S23]
    #[arg(long, value_name = "B3/S23", value_parser = formats::parse_setting, help_heading = "Board")]
    pub rule: Option<Setting>,
    #[command(flatten)]
    pub engine: EngineArgs,
}

#[derive(Clone, Debug)]
pub struct Densities(pub Vec<Density>);

impl FromStr for Densities {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut densities = Vec::new();
        for item in text.split(',') {
            match item.split_once("..") {
                Some((first, rest)) => densities.extend(range(first, rest)?),
                None if item.trim().rfind('-').is_some_and(|place| place > 0) && item.parse::<f64>().is_err() => {
                    return Err("write a range with two dots and a step, as in 5..95:5");
                }
                None => densities.push(item.parse()?),
            }
        }
        Ok(Self(densities))
    }
}

fn range(first: &str, last_and_step: &str) -> Result<Vec<Density>, &'static str> {
    let (last, step) = last_and_step.split_once(':').ok_or("a range needs a step, as in 5..95:5")?;
    let in_parts = |text: &str| text.parse().map(|density: Density| (density.percent() * PARTS).round() as usize);
    let first = in_parts(first)?;
    let last = in_parts(last)?;
    let step = in_parts(step).ok().filter(|&step| step as f64 >= LEAST_STEP * PARTS);
    let step = step.ok_or("a range's step is from 0.1 to 100, as in 5..95:5")?;
    if first > last {
        return Err("a range goes upwards, as in 5..95:5");
    }
    Ok((first..=last).step_by(step).map(|parts| Density::from_percent(parts as f64 / PARTS)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_takes_percentages_and_ranges() {
        let Densities(densities) = "37.5, 0.1..0.4:0.1,90%,5..16:5".parse().unwrap();
        let percentages: Vec<f64> = densities.into_iter().map(Density::percent).collect();
        assert_eq!(percentages, [37.5, 0.1, 0.2, 0.3, 0.4, 90.0, 5.0, 10.0, 15.0]);
        assert!("10-90".parse::<Densities>().unwrap_err().contains("5..95:5"));
        for wrong in ["", "10,", "101", "-1", "NaN", "5..95", "5..95:0", "95..5:5", "5..101:5", "..5:1"] {
            assert!(wrong.parse::<Densities>().is_err(), "{wrong}");
        }
    }
}
