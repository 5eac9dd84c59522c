//! Every command and flag, with its help.

mod drawing;
mod recording;
mod render;
mod search;
mod sweep;

use std::{path::PathBuf, str::FromStr, time::Duration};

use clap::{
    Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum,
    error::{ContextKind, ContextValue, ErrorKind},
    parser::ValueSource,
    value_parser,
};

pub use self::{
    drawing::DrawingArgs,
    recording::{CensusArgs, TraceArgs},
    render::RenderArgs,
    search::{SearchArgs, SoupName},
    sweep::SweepArgs,
};
use super::printable;
use crate::{
    count::Count,
    document::Speed,
    engine::{Simd, gpu::Shape},
    formats::{self, Setting},
    gpu::Vendor,
    render::Theme,
    rule::Rule,
    world::{Density, EdgeChoice, Edges, Point, Region, Size, SoupSymmetry},
};

/// A show's scenes settle all of these.
const BOARD_FLAGS: [&str; 7] = ["source", "seed", "symmetry", "size", "edges", "rule", "DrawingArgs"];

/// Conway's Game of Life on any GPU, built for speed. With no command, opens the window.
#[derive(Debug, Parser)]
#[command(
    name = "petri",
    bin_name = "petri",
    version,
    override_usage = "petri [OPTIONS] [FILE]\n       petri <COMMAND> [OPTIONS]"
)]
#[command(after_help = "Examples:
  petri --size 4096 --soup 50 --play --speed max
  petri run --pattern acorn --size 512 --until-settled
  petri run --pattern gosper-gun --edges infinite --gens 1e30
  petri compare --size 1024 --soup 50 --gens 1000")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print one JSON object, and nothing else, on standard output
    #[arg(long, global = true)]
    pub json: bool,
    #[command(flatten)]
    pub board: BoardArgs,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Window")]
pub struct WindowArgs {
    /// Start running
    #[arg(long)]
    pub play: bool,
    /// slow, normal, fast, fastest, max, or a number of generations a second
    #[arg(long, allow_negative_numbers = true)]
    pub speed: Option<Speed>,
    /// Play the built-in show, which never touches your saved boards
    #[arg(long, group = "a_show", conflicts_with_all = ["source", "size", "edges", "rule", "speed"], conflicts_with = "DrawingArgs")]
    pub demo: bool,
    /// Play your own show in the same way; `petri show` prints one to start from
    #[arg(long, value_name = "FILE", group = "a_show", conflicts_with_all = BOARD_FLAGS, conflicts_with = "speed")]
    pub show: Option<PathBuf>,
    /// Let a show's visitors only draw and look around. It then ends on Ctrl+C in its terminal, or another signal
    #[arg(long, requires = "a_show")]
    pub locked: bool,
    /// Fill the screen
    #[arg(long)]
    pub fullscreen: bool,
    /// Open on this monitor, counting from 1; 0 is the primary one
    #[arg(long, value_name = "N")]
    pub monitor: Option<usize>,
    /// The colours [default: as last chosen]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub theme: Option<Theme>,
    /// Quit this long after the first frame, and print a summary
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub quit_after: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write a number of seconds, such as 2.5")
}

impl Arguments {
    /// Exits with a message if the arguments are wrong, or with the help if that is what they ask for.
    pub fn parse_checked() -> Self {
        let mut command = Self::command();
        let matches =
            command.try_get_matches_from_mut(std::env::args_os()).unwrap_or_else(|error| defused(error).exit());
        // Options before a command would be the window's, and so be silently ignored.
        let misplaced = command.get_arguments().find(|argument| {
            !argument.is_global_set()
                && matches.try_contains_id(argument.get_id().as_str()).is_ok()
                && matches.value_source(argument.get_id().as_str()) == Some(ValueSource::CommandLine)
        });
        if let Some((name, argument)) = matches.subcommand_name().zip(misplaced) {
            let message = format!("'{argument}' must come after the command, as in: petri {name} {argument}");
            command.error(ErrorKind::ArgumentConflict, message).exit();
        }
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}

/// Clap quotes what was typed as it stands.
fn defused(mut error: clap::Error) -> clap::Error {
    let respelled = |(kind, value): (ContextKind, &ContextValue)| match value {
        ContextValue::String(typed) => Some((kind, printable::line(typed))).filter(|(_, shown)| shown != typed),
        _ => None,
    };
    for (kind, shown) in error.context().filter_map(respelled).collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(shown));
        // A tip would quote it again.
        error.remove(ContextKind::Suggested);
    }
    error
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Step a board with no window, and print a summary
    Run(RunArgs),
    /// Step a board on the GPU and on the CPU, or the plane on tiles and on HashLife, and compare every cell
    Compare(CompareArgs),
    /// Time both engines and a plain one-cell-per-texel shader, and check that they agree
    Bench(BenchArgs),
    /// List the GPUs, the largest board that each can hold, and which one is chosen
    Adapters(EngineArgs),
    /// Step a board, then count the objects on it
    Census(CensusArgs),
    /// Run soups of several densities and seeds, and tabulate and chart how they end
    Sweep(SweepArgs),
    /// Draw a board or a show as the window does, to a PNG, an animated GIF or a video
    Render(RenderArgs),
    /// Print the built-in show, to start your own from, or check a show and list its scenes
    Show {
        /// A show to check
        file: Option<PathBuf>,
    },
    /// Run many small soups until they settle, and count all that they leave
    Search(SearchArgs),
    /// Print the WGSL that steps a board on a graphics card
    Shader(ShaderArgs),
    /// Write the icon, desktop entry, shell completions and manual pages into a folder
    Extras {
        /// Such as ~/.local/share
        folder: PathBuf,
    },
    /// List the pattern library
    Patterns,
    /// List the rules that have names
    Rules,
    /// Judge the pattern in a file as the answer to a challenge
    Challenge {
        /// The challenge, from 1 to 9
        #[arg(value_parser = value_parser!(u32).range(1..=9))]
        number: u32,
        /// A pattern file, or - for standard input
        file: PathBuf,
    },
}

impl Command {
    /// Any other command can simply be ended by a signal.
    pub fn has_work_to_lose(&self) -> bool {
        match self {
            Self::Run(_)
            | Self::Compare(_)
            | Self::Bench(_)
            | Self::Census(_)
            | Self::Sweep(_)
            | Self::Render(_)
            | Self::Search(_)
            | Self::Extras { .. } => true,
            Self::Adapters(_)
            | Self::Shader(_)
            | Self::Show { .. }
            | Self::Patterns
            | Self::Rules
            | Self::Challenge { .. } => false,
        }
    }
}

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Board")]
pub struct BoardArgs {
    /// A pattern file or an image, or - for standard input. The window also takes a folder or a zip
    #[arg(group = "source")]
    pub file: Option<PathBuf>,
    /// A pattern from the library; `petri patterns` lists them
    #[arg(long, value_name = "NAME", group = "source")]
    pub pattern: Option<String>,
    /// Words, drawn in cells
    #[arg(long, value_name = "WORDS", group = "source")]
    pub text: Option<String>,
    /// A random board with this share of its cells alive, from 0 to 100
    #[arg(long, value_name = "PERCENT", group = "source", allow_negative_numbers = true)]
    pub soup: Option<Density>,
    /// Picks the soup, the same on every machine [default: a fresh one, which is reported]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u32>,
    /// One of the soups of `petri search` and apgsearch, on the plane
    #[arg(long, value_name = "PREFIX,N", group = "source")]
    pub apg: Option<SoupName>,
    /// The symmetry of that soup, such as C2_4 or D8_1 [default: C1]
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub symmetry: Option<SoupSymmetry>,
    /// The board that the window last saved, at its generation
    #[arg(long = "continue", group = "source")]
    pub resume: bool,
    /// Cells a side, from 3 to 131072, of the board or of a soup on the plane [default: 1024 for a soup, else the pattern with a margin]
    #[arg(long, value_name = "N|WxH", allow_negative_numbers = true)]
    pub size: Option<Size>,
    /// Join opposite sides, treat cells beyond them as dead, or have none [default: the file's, else wrap]
    #[arg(long, value_name = "wrap|dead|infinite")]
    pub edges: Option<EdgeChoice>,
    /// Any of Golly's spellings, such as B3/S2-i34q or 345/2/4:T80,60, or a name; `petri rules` lists those [default: the file's, else B3/S23]
    #[arg(long, value_name = "B3/S23", value_parser = formats::parse_setting)]
    pub rule: Option<Setting>,
    #[command(flatten)]
    pub drawing: DrawingArgs,
    #[command(flatten)]
    pub engine: EngineArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum EngineChoice {
    /// A hardware GPU if there is one, else the CPU
    Auto,
    /// Any adapter, even a software one, and never the CPU engine
    Gpu,
    Cpu,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum AlgorithmChoice {
    /// Whichever is quicker, as the pattern changes
    Auto,
    /// For soups and chaos
    Tiles,
    /// For machines and vast times
    Hashlife,
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let size =
        parse_size::Config::new().with_binary().parse_size(text).map_err(|_| "write a size such as 500M or 4G")?;
    if size < 1 << 20 { Err("the least is 1M; write a size such as 500M or 4G") } else { Ok(size) }
}

#[derive(Clone, Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineArgs {
    /// What steps the board [default: auto]
    #[arg(long, ignore_case = true)]
    pub engine: Option<EngineChoice>,
    /// Part of a GPU's name; `petri adapters` lists them [default: the fastest]
    #[arg(long, value_name = "TEXT")]
    pub adapter: Option<String>,
    /// Threads for the CPU engine [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024), allow_negative_numbers = true)]
    pub threads: Option<u16>,
    /// What steps the plane of --edges infinite [default: auto]
    #[arg(long, ignore_case = true)]
    pub algorithm: Option<AlgorithmChoice>,
    /// The most that the plane's engines may hold, such as 500M or 4G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = bytes, allow_negative_numbers = true)]
    pub memory: Option<u64>,
    /// Hold the CPU engine to these vector instructions, such as avx2 [default: the best that there are]
    #[arg(long, value_name = "LEVEL", hide_short_help = true)]
    pub simd: Option<Simd>,
    /// Force the GPU kernel's generations a pass, rows an invocation and workgroup size, and if you like its
    /// cells across (112 or 240) and its circuit (two, chained or three)
    #[arg(long, value_name = "G,ROWS,GROUP[,CELLS[,CIRCUIT]]", hide_short_help = true)]
    pub shape: Option<Shape>,
}

#[derive(Debug, Args)]
pub struct StepArgs {
    /// The steps to take, such as 1000, 1e9 or 2^40; with an --until flag, the most to take
    #[arg(long, value_name = "N", required_unless_present_any = ["until_settled", "until_calm"], allow_negative_numbers = true)]
    pub gens: Option<Count>,
    /// Stop at the first generation whose board comes again, and report the period
    #[arg(long)]
    pub until_settled: bool,
    /// Stop where the population becomes steady, even though gliders fly on
    #[arg(long, conflicts_with = "until_settled")]
    pub until_calm: bool,
    #[command(flatten)]
    pub board: BoardArgs,
}

#[derive(Debug, Args)]
pub struct RunArgs {
    /// Save the last board as .rle, .mc or .cells, with .gz after it to compress
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Chart the population over time, as .svg or .png
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    #[command(flatten)]
    pub trace: TraceArgs,
    #[command(flatten)]
    pub step: StepArgs,
}

#[derive(Debug, Args)]
pub struct CompareArgs {
    /// The steps to take
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub gens: Count,
    /// Flip one cell on the CPU's side, or HashLife's, at that generation, to show that the check can fail
    #[arg(long, value_name = "X,Y@GEN", allow_hyphen_values = true)]
    pub flip: Option<FlipAt>,
    #[command(flatten)]
    pub board: BoardArgs,
}

#[derive(Clone, Debug)]
pub struct FlipAt {
    pub cell: Point,
    pub generation: Count,
}

impl FromStr for FlipAt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (cell, generation) = text.split_once('@')?;
            let (x, y) = cell.split_once(',')?;
            let cell = Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?);
            let cell = Some(cell).filter(|&cell| Region::WITHIN_REACH.contains(cell))?;
            Some(Self { cell, generation: generation.trim().parse().ok()? })
        };
        read().ok_or("write a cell and a generation, as in 613,7@171")
    }
}

#[derive(Debug, Args)]
pub struct BenchArgs {
    /// Find the fastest kernel shapes for this GPU in under a minute, and use them from now on
    #[arg(long, conflicts_with_all = ["size", "gens", "shape", "plot"])]
    pub tune: bool,
    /// Time this size; may be repeated [default: from 256 to the largest that fits]
    #[arg(long, value_name = "N|WxH")]
    pub size: Vec<Size>,
    /// Generations in each timing [default: enough for 20 ms on the faster engine]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub gens: Option<u64>,
    /// The share of the soup's cells that start alive
    #[arg(long, value_name = "PERCENT", default_value = "50")]
    pub soup: Density,
    /// Picks the soup
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u32,
    /// Chart each engine's speed against the board's size, as .svg or .png
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    #[command(flatten)]
    pub engine: EngineArgs,
}

#[derive(Debug, Args)]
pub struct ShaderArgs {
    /// The board that it is for
    #[arg(long, value_name = "N|WxH", default_value = "65536")]
    pub size: Size,
    /// The board's edges
    #[arg(long, value_name = "wrap|dead", default_value = "wrap")]
    pub edges: Edges,
    /// The board's rule
    #[arg(long, value_name = "B3/S23", default_value = "B3/S23")]
    pub rule: Rule,
    /// Whose GPU it is for, before any tuning [default: a graphics card of no known make]
    #[arg(long, value_name = "amd|intel|nvidia|apple")]
    pub vendor: Option<Vendor>,
    /// Generations a pass, rows an invocation, workgroup size, cells across and circuit [default: the vendor's]
    #[arg(long, value_name = "G,ROWS,GROUP[,CELLS[,CIRCUIT]]")]
    pub shape: Option<Shape>,
    /// The form that lets settled strips sleep, in place of the one for busy boards
    #[arg(long)]
    pub skipping: bool,
    /// The shader of `petri search`, in place of the one that steps a board
    #[arg(long, conflicts_with_all = ["size", "edges", "shape", "skipping"])]
    pub search: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_flag_echoes_a_value_that_steers_the_terminal() {
        let (program, mut refusals) = (Arguments::command(), 0);
        for command in [&program].into_iter().chain(program.get_subcommands()) {
            let flags = command.get_arguments().filter_map(clap::Arg::get_long).map(|name: &str| format!("--{name}="));
            for start in flags.chain(["".to_owned(), "--".to_owned(), "-".to_owned()]) {
                let typed = format!("{start}\u{9b}2J\u{202e}\u{1b}]0;title\u{7}\nforged");
                let Err(error) = command.clone().try_get_matches_from(["petri", &typed]) else { continue };
                let shown = defused(error).render().ansi().to_string();
                for part in ["\u{9b}", "\u{202e}", "\u{1b}]", "\u{7}", "\nforged"] {
                    assert!(!shown.contains(part), "{shown:?}");
                }
                refusals += 1;
            }
        }
        assert!(refusals > 50);
    }
}
