//! How the step shader's work is cut up, as `--shape` and tuning files write it.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    gpu::{GHOSTS, Packing},
    rule::circuit::Logic,
    world::Size,
};

/// Short enough that a glider keeps little awake, and no more than the bits in which the shader notes changed rows.
const WATCHED_ROWS: u32 = 32;

pub const CIRCUITS: [Logic; 3] = [Logic::TwoInputs, Logic::Chained, Logic::ThreeInputs];

fn circuit_name(logic: Logic) -> &'static str {
    match logic {
        Logic::TwoInputs => "two",
        Logic::Chained => "chained",
        Logic::ThreeInputs => "three",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shape {
    /// More save memory traffic and dispatches, and cost registers.
    pub generations: u32,
    /// The most rows that an invocation stores. Fewer keep more of a GPU busy, and repeat more work.
    pub strip_rows: u32,
    pub workgroup_size: u32,
    pub packing: Packing,
    /// What the rule's circuit is made for. Without it, the adapter's vendor decides.
    pub circuit: Option<Logic>,
}

impl Shape {
    /// Strips are at least twice as tall as a pass is long.
    pub fn with_strip_rows(self, strip_rows: u32) -> Self {
        Self { strip_rows: strip_rows.max(2 * self.generations), ..self }
    }

    /// In the short strips that can sleep.
    pub fn watched(self) -> Self {
        self.with_strip_rows(WATCHED_ROWS)
    }

    /// A board narrower than the margins fills only part of them, and takes one generation a pass.
    pub fn fitted_to(self, size: Size) -> Self {
        let fits = self.generations <= self.packing.columns(size.width).reach();
        Self { generations: if fits { self.generations } else { 1 }, ..self }
    }

    /// The strips in each column.
    pub fn strips(self, size: Size) -> u32 {
        size.height.div_ceil(self.strip_rows)
    }
}

/// The last two are left out while they are the defaults.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.generations, self.strip_rows, self.workgroup_size)?;
        match (self.packing, self.circuit) {
            (Packing::Narrow, None) => Ok(()),
            (packing, None) => write!(f, ",{}", packing.cells()),
            (packing, Some(circuit)) => write!(f, ",{},{}", packing.cells(), circuit_name(circuit)),
        }
    }
}

impl FromStr for Shape {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const NUMBERS: &str = "write GENERATIONS,ROWS,WORKGROUP: 1 to 8 generations, from twice that to 4096 rows, \
                               and a workgroup of 1 to 128";
        let mut fields = text.split(',').map(str::trim);
        let mut number = |least: u32, most: u32| {
            fields.next().and_then(|field| field.parse().ok()).filter(|number| (least..=most).contains(number))
        };
        let generations = number(1, GHOSTS).ok_or(NUMBERS)?;
        let strip_rows = number(2 * generations, 4096).ok_or(NUMBERS)?;
        let workgroup_size = number(1, 128).ok_or(NUMBERS)?;

        let packing_of = |field: &str| {
            let named = Packing::ALL.into_iter().find(|packing| field.parse() == Ok(packing.cells()));
            named.ok_or("the fourth number is the cells across an invocation: 112 or 240")
        };
        let circuit_of = |field: &str| {
            let named = CIRCUITS.into_iter().find(|&circuit| field.eq_ignore_ascii_case(circuit_name(circuit)));
            named.ok_or("the fifth part is the circuit: two, chained or three")
        };
        let packing = fields.next().map(packing_of).transpose()?.unwrap_or_default();
        let circuit = fields.next().map(circuit_of).transpose()?;
        if fields.next().is_some() {
            return Err("write at most GENERATIONS,ROWS,WORKGROUP,CELLS,CIRCUIT");
        }
        Ok(Self { generations, strip_rows, workgroup_size, packing, circuit })
    }
}

impl TryFrom<String> for Shape {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shape> for String {
    fn from(shape: Shape) -> String {
        shape.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_of_three_to_five_parts_come_back_as_written() {
        for text in ["8,512,64", "1,2,1", "6,4096,128,240", "4,8,32,112,chained", "4,8,32,240,three"] {
            assert_eq!(text.parse::<Shape>().unwrap().to_string(), text);
        }
        assert_eq!(" 8, 16 ,64,112, TWO".parse::<Shape>().unwrap().to_string(), "8,16,64,112,two");
    }

    #[test]
    fn a_bad_shape_is_told_which_part_is_wrong() {
        for (text, cause) in [
            ("", "GENERATIONS"),
            ("9,512,64", "1 to 8"),
            ("8,15,64", "twice"),
            ("8,16", "WORKGROUP"),
            ("8,16,64,128", "112 or 240"),
            ("8,16,64,112,lop3", "circuit"),
            ("8,16,64,112,two,", "at most"),
        ] {
            assert!(text.parse::<Shape>().unwrap_err().contains(cause), "{text}");
        }
    }
}
