//! `petri extras`: the files that make Petri at home on a desktop and in a shell.

use std::{fmt, fs, io::Write, path::Path};

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;
use serde::Serialize;

use super::{Answer, args::Arguments, output::Output, printable};
use crate::atomic_file::{AtomicFile, cannot_write};

#[derive(Serialize)]
struct Written {
    files: Vec<String>,
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.files.iter().try_for_each(|file: &String| writeln!(f, "{}", printable::line(file)))
    }
}

/// The paths are those that a Unix `share` folder has.
fn files() -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = vec![
        ("applications/petri.desktop".to_owned(), include_bytes!("../../assets/petri.desktop").to_vec()),
        ("icons/hicolor/scalable/apps/petri.svg".to_owned(), include_bytes!("../../assets/petri.svg").to_vec()),
    ];
    for (shell, path) in [
        (Shell::Bash, "bash-completion/completions/petri"),
        (Shell::Zsh, "zsh/site-functions/_petri"),
        (Shell::Fish, "fish/vendor_completions.d/petri.fish"),
        (Shell::PowerShell, "powershell/petri.ps1"),
    ] {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Arguments::command(), "petri", &mut script);
        files.push((path.to_owned(), script));
    }
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    for command in [&program].into_iter().chain(program.get_subcommands()) {
        let manual = clap_mangen::Man::new(command.clone());
        let mut page = Vec::new();
        manual.render(&mut page)?;
        files.push((format!("man/man1/{}", manual.get_filename()), page));
    }
    Ok(files)
}

fn draft(path: &Path, contents: &[u8]) -> Result<AtomicFile> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = AtomicFile::create(path)?;
    file.write_all(contents)?;
    Ok(file)
}

pub fn run(folder: &Path, output: Output) -> Result<Answer> {
    // All are drafted first, so that one that cannot be written does not leave the set half new.
    let mut drafts = Vec::new();
    for (name, contents) in files()? {
        let path = folder.join(name);
        let file = draft(&path, &contents).with_context(|| cannot_write(&path))?;
        drafts.push((path, file));
    }
    let mut written = Written { files: Vec::new() };
    for (path, file) in drafts {
        file.commit().with_context(|| cannot_write(&path))?;
        written.files.push(path.display().to_string());
    }
    output.print(&written)?;
    Ok(Answer::Yes)
}
