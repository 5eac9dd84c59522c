//! Turns the board flags into a starting board.

use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::CommandFactory;

use super::{
    args::{Arguments, BoardArgs},
    files, output,
};
use crate::{
    catalog, formats,
    platform::{Folders, Slot, Store},
    world::{Laws, Opening, Pattern, PlaceError, Size, Snapshot, Soup},
};

const SOUP_SIZE: Size = Size::square(1024);
const LEAST_MARGIN: u64 = 32;
const MOST_MARGIN: u64 = 4096;

enum Source {
    Soup(Soup),
    Pattern(Pattern),
    /// A pattern for which Petri chooses the size.
    InMargin(Pattern),
    Saved(Snapshot),
}

/// A board whose size is known, but which has not been filled yet: it may prove too large.
pub struct Plan {
    pub size: Size,
    /// Where the window goes on saving a continued board.
    pub slot: Option<Slot>,
    pub laws: Laws,
    source: Source,
}

pub fn read_pattern(path: &Path) -> Result<Pattern> {
    if path == Path::new("-") {
        return files::read_standard_input().context("cannot read standard input");
    }
    if !path.exists() {
        let command = Arguments::command();
        let near = |name: &&str| strsim::damerau_levenshtein(name, &path.to_string_lossy()) <= 2;
        match command.get_subcommands().map(clap::Command::get_name).find(near) {
            Some(name) => bail!("there is no file or command called {}; did you mean petri {name}?", path.display()),
            None => bail!("cannot read {}: no such file; check the path", path.display()),
        }
    }
    files::read_file(path).with_context(|| format!("cannot read {}", path.display()))
}

impl BoardArgs {
    /// `generations` is how far the board will be stepped, if that is known, which sets a pattern's margin.
    pub fn plan(&self, generations: Option<u64>) -> Result<Plan> {
        if self.seed.is_some() && self.soup.is_none() {
            bail!("--seed picks a soup, so it needs --soup PERCENT too");
        }
        let mut slot = None;
        let placed = if self.size.is_some() { Source::Pattern } else { Source::InMargin };
        let source = if let Some(density) = self.soup {
            Source::Soup(Soup { density, seed: self.seed.unwrap_or_else(Soup::fresh_seed) })
        } else if let Some(name) = &self.pattern {
            placed(catalog::find(name)?.pattern())
        } else if self.resume {
            let store = Store::new(Folders::usual()?.data);
            let loaded = store.load_latest();
            store.take_warning().into_iter().for_each(output::note);
            let (continued, snapshot) = loaded?;
            slot = Some(continued);
            Source::Saved(snapshot)
        } else {
            placed(self.file.as_deref().map(read_pattern).transpose()?.unwrap_or_default())
        };
        let margin = generations.unwrap_or(MOST_MARGIN).clamp(LEAST_MARGIN, MOST_MARGIN) as u32;
        let (size, laws) = match &source {
            Source::Soup(_) => (SOUP_SIZE, Laws::default()),
            Source::Pattern(pattern) | Source::InMargin(pattern) => {
                (pattern.natural_size(margin), pattern.laws(Laws::default()))
            }
            Source::Saved(snapshot) => (snapshot.board.size(), snapshot.laws),
        };
        let laws = Laws { rule: self.rule.unwrap_or(laws.rule), edges: self.edges.unwrap_or(laws.edges) };
        let size = self.size.unwrap_or(size);
        // A changed copy is a board of its own, and must not take the saved one's place.
        let is_as_saved = matches!(&source, Source::Saved(saved) if (saved.board.size(), saved.laws) == (size, laws));
        Ok(Plan { size, slot: slot.filter(|_| is_as_saved), laws, source })
    }

    /// The window lists boards by name, so a pattern that has none takes its file's.
    pub fn plan_for_window(&self) -> Result<Plan> {
        let mut plan = self.plan(Some(0))?;
        if let Source::Pattern(pattern) | Source::InMargin(pattern) = &mut plan.source {
            let file = self.file.as_deref().filter(|file| *file != Path::new("-"));
            pattern.name = pattern.name.take().or_else(|| formats::name_after(file?));
        }
        Ok(plan)
    }
}

impl Plan {
    pub fn fill(self) -> Result<Opening> {
        let Self { size, laws, .. } = self;
        Ok(match self.source {
            Source::Soup(soup) => Opening::of_soup(soup, size, laws),
            Source::Pattern(pattern) => pattern.snapshot(size, laws)?.into(),
            Source::InMargin(pattern) => pattern.snapshot_in_margin(size, laws)?.into(),
            Source::Saved(saved) if (saved.board.size(), saved.laws) == (size, laws) => saved.into(),
            // The saved start does not lead to this board under other laws or on another size.
            Source::Saved(saved) => {
                let changed = saved.reshaped(size, laws, saved.generation)?;
                if changed.board.population() < saved.board.population() {
                    bail!(PlaceError::DoesNotFit { pattern: saved.board.size(), board: size });
                }
                changed.into()
            }
        })
    }
}

/// Refuses a run whose last generation has no number.
pub fn check_generations(start: &Opening, steps: u64) -> Result<()> {
    if start.generation.checked_add(steps).is_none() {
        bail!("--gens {steps} is too large: the board is at generation {} already", start.generation);
    }
    Ok(())
}
