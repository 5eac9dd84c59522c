//! Turns the board flags into a starting board.

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result, bail};
use clap::CommandFactory;

use super::{
    args::{Arguments, BoardArgs},
    files, output,
};
use crate::{
    catalog, formats,
    platform::{Folders, Slot, Store},
    rule::Rule,
    world::{Bounds, Pattern, Plan, Size, Snapshot, Soup, Source},
};

const SOUP_SIZE: Size = Size::square(1024);
const LEAST_MARGIN: u64 = 32;
const MOST_MARGIN: u64 = 4096;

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
        Ok(self.plan_and_slot(generations)?.0)
    }

    /// The slot is where the window goes on saving a continued board.
    pub fn plan_for_window(&self) -> Result<(Plan, Option<Slot>)> {
        let (mut plan, slot) = self.plan_and_slot(Some(0))?;
        // The window lists boards by name, so a pattern that has none takes its file's.
        if let Source::Pattern(pattern) | Source::InMargin(pattern) = &mut plan.source
            && pattern.name.is_none()
        {
            let file = self.file.as_deref().filter(|file| *file != Path::new("-"));
            Arc::make_mut(pattern).name = file.and_then(formats::name_after);
        }
        // A changed copy is a board of its own, and must not take the saved one's place.
        let slot = slot.filter(|_| plan.is_as_saved());
        Ok((plan, slot))
    }

    fn plan_and_slot(&self, generations: Option<u64>) -> Result<(Plan, Option<Slot>)> {
        if self.seed.is_some() && self.soup.is_none() {
            bail!("--seed picks a soup, so it needs --soup PERCENT too");
        }
        let margin = generations.unwrap_or(MOST_MARGIN).clamp(LEAST_MARGIN, MOST_MARGIN) as u32;
        let mut slot = None;
        let usual = if let Some(density) = self.soup {
            let soup = Soup { density, seed: self.seed.unwrap_or_else(Soup::fresh_seed) };
            Plan { source: Source::Soup(soup), bounds: Bounds::wrapping(SOUP_SIZE), rule: Rule::LIFE }
        } else if let Some(name) = &self.pattern {
            Plan::of_pattern(Arc::new(catalog::find(name)?.pattern()), margin)
        } else if self.resume {
            let store = Store::new(Folders::usual()?.data);
            let loaded = store.load_latest();
            store.take_warning().into_iter().for_each(output::note);
            let (continued, snapshot) = loaded?;
            slot = Some(continued);
            Plan::of_save(Box::new(snapshot))
        } else {
            let pattern = self.file.as_deref().map(read_pattern).transpose()?.unwrap_or_default();
            Plan::of_pattern(Arc::new(pattern), margin)
        };
        Ok((self.overruling(usual), slot))
    }

    fn overruling(&self, usual: Plan) -> Plan {
        let source = match usual.source {
            // The edges of a size that the user chose are meant.
            Source::InMargin(pattern) if self.size.is_some() => Source::Pattern(pattern),
            source => source,
        };
        let bounds = Bounds::new(self.size.unwrap_or(usual.bounds.size), self.edges.unwrap_or(usual.bounds.edges));
        Plan { source, bounds, rule: self.rule.unwrap_or(usual.rule) }
    }
}

/// Refuses a run whose last generation has no number.
pub fn check_generations(start: &Snapshot, steps: u64) -> Result<()> {
    if start.generation.checked_add(steps).is_none() {
        bail!("--gens {steps} is too large: the board is at generation {} already", start.generation);
    }
    Ok(())
}
