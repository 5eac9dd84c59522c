//! The command line: arguments, and the commands that need no window.

mod adapters;
mod args;
mod bar;
mod bench;
mod bench_report;
mod catalog;
mod census;
mod compare;
#[cfg(windows)]
mod console;
mod devices;
mod extras;
mod files;
mod interrupts;
mod output;
mod printable;
mod progress;
mod recorder;
mod render;
mod rules;
mod run;
mod search;
mod shader;
mod show;
mod side_files;
mod start;
mod stepping;
mod summary;
mod sweep;
mod sweep_report;
mod tune;
mod tuning_files;
mod window;

use std::process::ExitCode;

use self::{
    args::{Arguments, Command},
    output::Output,
};

/// What a command found. Errors are neither.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Yes,
    No,
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

const ERROR_STATUS: u8 = 2;

/// Runs the program with the arguments of this process.
pub fn main() -> ExitCode {
    output::start_log();
    match carry_out(Arguments::parse_checked()) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::FAILURE,
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            #[cfg(windows)]
            if console::is_detached() {
                console::show_error(&format!("{error:#}"));
            }
            ExitCode::from(ERROR_STATUS)
        }
    }
}

fn carry_out(arguments: Arguments) -> anyhow::Result<Answer> {
    let output = Output { json: arguments.json };
    // From the very start, so that a signal that comes while the board is got ready loses no result.
    if arguments.command.as_ref().is_some_and(Command::has_work_to_lose) {
        interrupts::catch_interrupts(bar::clear)?;
    }
    log::info!("Petri {} on {} {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH);
    match arguments.command {
        Some(Command::Run(arguments)) => run::run(&arguments, output),
        Some(Command::Compare(arguments)) => compare::run(&arguments, output),
        Some(Command::Bench(arguments)) => bench::run(&arguments, output),
        Some(Command::Adapters(arguments)) => adapters::run(&arguments, output),
        Some(Command::Census(arguments)) => census::run(&arguments, output),
        Some(Command::Sweep(arguments)) => sweep::run(&arguments, output),
        Some(Command::Render(arguments)) => render::run(&arguments, output),
        Some(Command::Show { file }) => show::run(file.as_deref(), output),
        Some(Command::Search(arguments)) => search::run(&arguments, output),
        Some(Command::Shader(arguments)) => shader::run(&arguments, output),
        Some(Command::Extras { folder }) => extras::run(&folder, output),
        Some(Command::Patterns) => catalog::patterns(output),
        Some(Command::Rules) => rules::run(output),
        Some(Command::Challenge { number, file }) => catalog::challenge(number, &file, output),
        #[cfg(windows)]
        None if console::hand_over() => Ok(Answer::Yes),
        None => window::run(&arguments.board, &arguments.window, output),
    }
}
