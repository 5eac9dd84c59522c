//! The infinite plane, for the library's users.

use std::{
    fmt,
    io::{Read, Write},
    str::FromStr,
};

use anyhow::Context;

use super::{Error, attempt};
use crate::{
    cancel::CancelToken,
    count,
    engine::{Cpu, PlaneDevice, PlaneEngine, PlaneWishes},
    formats::{self, Format, PlaneExport, Reach},
    world::{PlaneSnapshot, Point, Region, memory},
};

/// A generation or a population, of any size. It is made from a `u64`, or parsed from text such as `2^40` or `1e30`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(count::Count);

impl Count {
    /// If it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        attempt(|| Ok(Self(text.parse()?)))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A pattern on the plane without edges. It is stepped on the CPU, by tiles or HashLife as is quicker, in at most half
/// of the memory that is available.
///
/// ```
/// let mut glider = petri::Plane::read("bo$2bo$3o!".as_bytes())?;
/// glider.step(4_000_000_000_000)?;
/// assert_eq!(glider.live_cells()?[0], (1_000_000_000_001, 1_000_000_000_000));
///
/// glider.step("1e30".parse::<petri::Count>()?)?;
/// assert_eq!(glider.population()?.to_u64(), Some(5));
/// assert_eq!(glider.generation().to_string(), "1000000000000000004000000000000");
/// # Ok::<(), petri::Error>(())
/// ```
pub struct Plane {
    engine: PlaneEngine,
    start: PlaneSnapshot,
}

impl Plane {
    /// Reads a pattern in any format that the program does, with its rule, generation and position.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        attempt(|| {
            let start = formats::read_within(input, Reach::Plane)?.on_plane()?;
            let device = PlaneDevice::new(Cpu::new(None)?, PlaneWishes::default());
            Ok(Self { engine: device.engine(&start.tree, start.rule), start })
        })
    }

    /// Takes up to 2²⁰⁰⁰ steps. If the pattern outgrows the memory, it stays at the last generation that fitted.
    pub fn step(&mut self, generations: impl Into<Count>) -> Result<(), Error> {
        let goal = self.engine.steps() + &generations.into().0;
        attempt(|| Ok(self.engine.step_to(&goal, &CancelToken::never()).map(drop)?))
    }

    /// Counts on from the generation that a pattern's file gave.
    pub fn generation(&self) -> Count {
        Count(&self.start.generation + self.engine.steps())
    }

    /// The number of live cells. Under a rule with more than two states, every state but 0 is live.
    pub fn population(&mut self) -> Result<Count, Error> {
        attempt(|| Ok(Count(self.engine.population()?)))
    }

    /// Each live cell's x and y, from the top row down and from left to right. It fails if there are more than the
    /// memory holds, or if any lies over 2⁶¹ from (0, 0).
    pub fn live_cells(&mut self) -> Result<Vec<(i64, i64)>, Error> {
        attempt(|| {
            let tree = self.engine.tree()?;
            let live = tree.bounding_box().unwrap_or_default().near();
            live.filter(|&live| Region::WITHIN_REACH.holds(live)).context("some cells lie too far out to be listed")?;
            memory::ensure((&tree.population() * size_of::<Point>() as u64).saturating_u64())?;
            Ok(tree.live_cells().into_iter().map(|Point { x, y }| (x, y)).collect())
        })
    }

    /// Writes a macrocell, which holds any pattern, and which [`Plane::read`] continues exactly. So does Golly,
    /// except under Larger than Life, some B0 rules and some MAP rules, for which it needs RLE.
    pub fn write_macrocell(&mut self, output: impl Write) -> Result<(), Error> {
        self.write(output, Format::Macrocell)
    }

    /// Writes RLE with its position, unless the pattern is too large for that.
    pub fn write_rle(&mut self, output: impl Write) -> Result<(), Error> {
        self.write(output, Format::Rle)
    }

    fn write(&mut self, output: impl Write, format: Format) -> Result<(), Error> {
        attempt(|| {
            let now =
                PlaneSnapshot { tree: self.engine.tree()?, generation: self.generation().0, ..self.start.clone() };
            Ok(formats::write(output, format, &PlaneExport::whole(&now))?)
        })
    }
}
