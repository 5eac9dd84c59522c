//! Turns the board flags into a starting board.

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result, bail};
use clap::CommandFactory;

use super::{
    args::{Arguments, BoardArgs, EngineChoice, SoupName},
    files, output,
};
use crate::{
    catalog,
    collection::Kind,
    count::Count,
    engine::EngineError,
    formats::{self, Lettering, Reach, Reading, Tracing},
    platform::{Folders, Slot, Store},
    rule::Rule,
    search::Series,
    show::Show,
    world::{
        Bounds, EdgeChoice, Moment, Pattern, Plan, PlaneSnapshot, Provenance, Size, Snapshot, Soup, Source, Start,
    },
};

const LEAST_MARGIN: u64 = 32;
const MOST_MARGIN: u64 = 4096;

/// Under another rule, if one is given.
fn on_plane(snapshot: PlaneSnapshot, rule: Option<Rule>) -> Result<Start> {
    let rule = rule.unwrap_or(snapshot.rule);
    if !rule.keeps_vacuum() {
        bail!("{}; give it a --size, and --edges wrap or dead", EngineError::FillsThePlane(rule.title()));
    }
    Ok(Start::Plane(Box::new(snapshot.under(rule)?)))
}

pub fn read_pattern(path: &Path) -> Result<Pattern> {
    read(path, Reach::Board, Tracing::default())?.boxed().with_context(|| cannot_read(path))
}

fn cannot_read(path: &Path) -> String {
    if path == Path::new("-") {
        "cannot read standard input".to_owned()
    } else {
        format!("cannot read {}", path.display())
    }
}

fn read(path: &Path, reach: Reach, tracing: Tracing) -> Result<Reading> {
    if path == Path::new("-") {
        return files::read_standard_input(reach, tracing).with_context(|| cannot_read(path));
    }
    if !path.exists() {
        let command = Arguments::command();
        let near = |name: &&str| strsim::damerau_levenshtein(name, &path.to_string_lossy()) <= 2;
        match command.get_subcommands().map(clap::Command::get_name).find(near) {
            Some(name) => bail!("there is no file or command called {}; did you mean petri {name}?", path.display()),
            None => bail!("cannot read {}: no such file; check the path", path.display()),
        }
    }
    if let Some(kind) = Kind::of(path) {
        let (kind, advice) = match kind {
            Kind::Folder => ("a folder", "name one file in it"),
            Kind::Zip => ("a zip archive", "unpack it and name one file"),
        };
        let path = path.display();
        bail!("{path} is {kind}, not a pattern; {advice}, or look through it in the window with just `petri {path}`");
    }
    let reading = files::read_file(path, reach, tracing);
    // The cells of one of its scenes could pass for a pattern among prose.
    if Show::is_named_like_one(path) && (reading.is_err() || Show::read(path).is_ok()) {
        bail!("{0} is not a pattern; to play a show, use --show {0}", path.display());
    }
    reading.with_context(|| cannot_read(path))
}

/// Who the board is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Audience {
    Command,
    /// A window whose summary a program reads.
    Script,
    Person,
}

impl BoardArgs {
    fn rule(&self) -> Option<Rule> {
        self.rule.map(|setting| setting.rule)
    }

    /// A grid after the rule stands for whichever of `--size` and `--edges` is left out.
    fn size(&self) -> Option<Size> {
        self.size.or(self.rule.and_then(|setting| Some(setting.grid?.0)))
    }

    fn edges(&self) -> Option<EdgeChoice> {
        self.edges.or(self.rule.and_then(|setting| Some(EdgeChoice::Bounded(setting.grid?.1))))
    }

    /// What the cells came from, if it is a file, a pattern of the library, a search's soup or words.
    pub fn source_name(&self) -> Option<String> {
        let file = self.file.as_deref().filter(|&path| path != Path::new("-")).and_then(Path::file_name);
        let entry = self.pattern.as_deref().and_then(|name| catalog::find(name).ok());
        let soup = self.apg.as_ref().map(|SoupName { prefix, number }| format!("Soup {prefix},{number}"));
        file.map(|name| name.to_string_lossy().into_owned())
            .or(entry.map(|entry| entry.title.to_owned()))
            .or(soup)
            .or(self.text.clone())
    }

    /// `generations` is how far the board will be stepped, if that is known, which sets a pattern's margin.
    pub fn start(&self, generations: Option<&Count>) -> Result<Start> {
        let (start, _) = self.start_and_slot(generations.map(Count::saturating_u64), Audience::Command)?;
        if matches!(start, Start::Board(_)) {
            self.engine.check_for_a_board()?;
        }
        Ok(start)
    }

    /// The slot is where the window goes on saving a continued board.
    pub fn start_for_window(&self, json: bool) -> Result<(Start, Option<Slot>)> {
        self.start_and_slot(Some(0), if json { Audience::Script } else { Audience::Person })
    }

    fn start_and_slot(&self, generations: Option<u64>, audience: Audience) -> Result<(Start, Option<Slot>)> {
        if self.seed.is_some() && self.soup.is_none() {
            bail!("--seed picks a soup, so it needs --soup PERCENT too");
        }
        if self.symmetry.is_some() && self.apg.is_none() {
            bail!("--symmetry is that of one of a search's soups, so it needs --apg PREFIX,N too");
        }
        if self.drawing.letter_height.is_some() && self.text.is_none() {
            bail!("--letter-height is that of some words, so it needs --text WORDS too");
        }
        if self.drawing.tracing() != Tracing::default() && self.file.is_none() {
            bail!("--across, --threshold, --dither and --invert trace an image, so they need its FILE too");
        }
        let is_infinite = self.edges() == Some(EdgeChoice::Infinite);
        if is_infinite && self.size.is_some() && self.soup.is_none() {
            bail!("the plane has no size; with --edges infinite, --size is only for the patch of a --soup");
        }
        if self.resume {
            return self.continued();
        }

        let rule = self.rule().unwrap_or_default();
        let start = if let Some(density) = self.soup {
            let soup = Soup { density, seed: self.seed.unwrap_or_else(Soup::fresh_seed) };
            if is_infinite {
                on_plane(PlaneSnapshot::of_soup(soup, self.size().unwrap_or(Soup::USUAL_SIZE), rule)?, None)?
            } else {
                Start::Board(self.overruling(Plan {
                    source: Source::Soup(soup),
                    bounds: Bounds::wrapping(Soup::USUAL_SIZE),
                    rule,
                }))
            }
        } else if let Some(name) = &self.apg {
            self.searched_soup(name, generations)?
        } else if let Some(path) = &self.file {
            self.opened(path, generations, audience)?
        } else {
            let pattern = match (&self.text, &self.pattern) {
                (Some(text), _) => Lettering::new(text)?.pattern(self.drawing.letter_height, self.size())?,
                (None, Some(name)) => catalog::find(name)?.pattern(),
                (None, None) => Pattern::default(),
            };
            if is_infinite { on_plane(pattern.on_plane()?, Some(rule))? } else { self.in_margin(pattern, generations) }
        };
        Ok((start, None))
    }

    /// It is on the plane, unless the flags ask for a board.
    fn searched_soup(&self, SoupName { prefix, number }: &SoupName, generations: Option<u64>) -> Result<Start> {
        let symmetry = self.symmetry.unwrap_or_default();
        let series = Series { prefix: prefix.clone(), symmetry, rule: self.rule().unwrap_or_default() };
        let snapshot = series.snapshot(*number)?;
        if !self.wants_board() {
            return on_plane(snapshot, None);
        }
        let PlaneSnapshot { name, comments, provenance, .. } = snapshot;
        let pattern = Pattern { cells: series.board(*number)?.0, name, comments, provenance, ..Pattern::default() };
        Ok(self.in_margin(pattern, generations))
    }

    fn wants_board(&self) -> bool {
        self.size().is_some() || matches!(self.edges(), Some(EdgeChoice::Bounded(_)))
    }

    /// The margin is as wide as light travels in the run, within limits.
    fn in_margin(&self, pattern: Pattern, generations: Option<u64>) -> Start {
        let range = u64::from(self.rule().or(pattern.rule).unwrap_or_default().range());
        let margin = generations.unwrap_or(MOST_MARGIN).max(LEAST_MARGIN).saturating_mul(range).min(MOST_MARGIN);
        Start::Board(self.overruling(Plan::of_pattern(Arc::new(pattern), margin as u32)))
    }

    fn opened(&self, path: &Path, generations: Option<u64>, audience: Audience) -> Result<Start> {
        let wants_board = self.wants_board();
        let mut reading = read(path, if wants_board { Reach::Board } else { Reach::Plane }, self.drawing.tracing())?;
        // The window lists boards by name, so a pattern that has none takes its file's.
        if audience != Audience::Command && path != Path::new("-") {
            reading.suggest_name(formats::name_after(path));
        }
        let prefers_plane =
            audience == Audience::Person && !reading.has_grid() && self.engine.engine != Some(EngineChoice::Gpu);
        if self.edges() == Some(EdgeChoice::Infinite) || !wants_board && (prefers_plane || reading.needs_the_plane()) {
            let snapshot = reading.on_plane().with_context(|| cannot_read(path))?;
            return on_plane(snapshot, self.rule());
        }
        let pattern = reading.boxed().with_context(|| cannot_read(path))?;
        Ok(self.in_margin(pattern, generations))
    }

    /// A changed copy is a board of its own, and has no slot, so that it does not take the saved one's place.
    fn continued(&self) -> Result<(Start, Option<Slot>)> {
        let store = Store::new(Folders::usual()?.data);
        let loaded = store.load_latest();
        store.take_warning().into_iter().for_each(output::note);
        let (slot, saved) = loaded?;
        let rule = self.rule().unwrap_or(saved.rule());
        Ok(match saved {
            Moment::OnBoard(saved) if self.edges() == Some(EdgeChoice::Infinite) => {
                (on_plane(PlaneSnapshot::of_board(&saved, saved.generation)?, Some(rule))?, None)
            }
            Moment::OnBoard(saved) => {
                let plan = self.overruling(Plan::of_save(Box::new(saved)));
                let slot = plan.is_as_saved().then_some(slot);
                (Start::Board(plan), slot)
            }
            Moment::OnPlane(saved) if self.wants_board() => (Start::Board(self.boarded(&saved)?), None),
            Moment::OnPlane(saved) if rule == saved.rule => (on_plane(saved, None)?, Some(slot)),
            Moment::OnPlane(saved) => {
                (on_plane(PlaneSnapshot { provenance: Provenance::Own, ..saved }, Some(rule))?, None)
            }
        })
    }

    fn boarded(&self, saved: &PlaneSnapshot) -> Result<Plan> {
        let size = self.size().context("the saved board has no edges; to give it some, choose a --size too")?;
        let generation =
            saved.generation.to_u64().context("the saved generation is too late for a board with edges")?;
        let snapshot = saved.on_board(Bounds::wrapping(size), saved.rule, generation)?;
        if saved.tree.population() != snapshot.world.population() {
            bail!("the saved pattern is too large for a board of {size}; choose a larger size");
        }
        Ok(self.overruling(Plan::of_save(Box::new(snapshot))))
    }

    fn overruling(&self, usual: Plan) -> Plan {
        let source = match usual.source {
            // The edges of a size that the user chose are meant.
            Source::InMargin(pattern) if self.size().is_some() => Source::Pattern(pattern),
            source => source,
        };
        let edges = if let Some(EdgeChoice::Bounded(edges)) = self.edges() { edges } else { usual.bounds.edges };
        let bounds = Bounds::new(self.size().unwrap_or(usual.bounds.size), edges);
        Plan { source, bounds, rule: self.rule().unwrap_or(usual.rule) }
    }
}

/// A board counts its generations in a word.
pub fn board_steps(steps: &Count) -> Result<u64> {
    steps
        .to_u64()
        .with_context(|| format!("--gens {steps} is too large for a board with edges; --edges infinite takes it"))
}

/// Refuses a run whose last generation has no number.
pub fn check_generations(start: &Snapshot, steps: u64) -> Result<()> {
    if start.generation.checked_add(steps).is_none() {
        bail!("--gens {steps} is too large: the board is at generation {} already", start.generation);
    }
    Ok(())
}
