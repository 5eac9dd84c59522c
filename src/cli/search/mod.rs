//! `petri search`

mod each;
mod merge;
mod report;
mod session;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use self::{
    each::EachFile,
    report::Report,
    session::{Ending, Session},
};
use super::{
    Answer,
    args::{EngineArgs, SearchArgs},
    bar::Bar,
    devices::offering_the_cpu,
    output::{self, Output},
    side_files,
};
use crate::{
    atomic_file::{self, AtomicFile, cannot_write},
    engine::{Cpu, Device, EngineKind, Identity, Way, gpu::GpuRooms},
    gpu,
    rule::{Rule, Table},
    search::{self, Crew, Findings, Search, Series, file},
    words::grouped,
};

pub fn run(arguments: &SearchArgs, output: Output) -> Result<Answer> {
    check_outputs(arguments)?;
    let Ending { findings, identity, interrupted, failure } =
        if arguments.merge.is_empty() { search(arguments)? } else { merge::merged(arguments)? };
    let report = Report::new(&findings, identity.as_ref(), interrupted);
    let saved =
        arguments.out.as_ref().map(|path| file::update(path, &findings, &report).with_context(|| cannot_write(path)));
    let plotted = side_files::save_chart(arguments.plot.as_deref(), || findings.chart());
    // The result is worth having even if it could not be saved.
    output.print(&report)?;
    failure.map_or(Ok(()), Err).and(saved.transpose()).and(plotted)?;
    Ok(Answer::Yes)
}

fn check_outputs(arguments: &SearchArgs) -> Result<()> {
    side_files::check_chart(arguments.plot.as_deref())?;
    let mut seen = Vec::new();
    for path in [&arguments.out, &arguments.each, &arguments.plot].into_iter().flatten() {
        AtomicFile::check(path).with_context(|| cannot_write(path))?;
        let full_path = atomic_file::full_path(path)?;
        if seen.contains(&full_path) {
            bail!("{} is named for two things; give --out, --each and --plot a file each", path.display());
        }
        seen.push(full_path);
    }
    if let Some(path) = arguments.each.as_deref().filter(|path| file::read_record(path).is_ok()) {
        bail!("{} is the result of a search; give it to --out, or choose another --each", path.display());
    }
    Ok(())
}

fn search(arguments: &SearchArgs) -> Result<Ending> {
    let earlier = earlier_findings(arguments)?;
    let end = match arguments.soups {
        Some(soups) => earlier.first_soup().checked_add(soups).context("soups are numbered up to 2^64 - 1")?,
        None => u64::MAX,
    };
    let preparing = Bar::spinner("Getting ready")?;
    let cpu = arguments.engine.cpu()?;
    let tables = search::check(earlier.series.rule, &cpu)?;
    let (crew, identity) = crew(&arguments.engine, cpu, earlier.series.rule, tables)?;
    let open_each = |path: &Path| match arguments.out {
        Some(_) if filled_out_file(arguments).is_none() && file::has_content(path) => {
            bail!("it is there already, and --out is a new search; delete it, or choose another --each")
        }
        Some(_) => EachFile::growing(path, &earlier),
        None => EachFile::whole(path),
    };
    let each = arguments.each.as_deref().map(|path| open_each(path).with_context(|| cannot_write(path))).transpose()?;
    drop(preparing);
    if arguments.prefix.is_none() {
        output::note(format_args!("The prefix is {}", earlier.series.prefix));
    }
    if earlier.soups() > 0 && earlier.next_soup() < end {
        output::note(format_args!("Going on after {} soups", grouped(earlier.soups())));
    }
    let search = Search::start(earlier.clone(), end, tables, crew)?;
    Ok(Session { arguments, search, identity, each, latest: earlier }.run())
}

/// What `--out` holds, if the flags ask for more of the same, and else a start.
fn earlier_findings(arguments: &SearchArgs) -> Result<Findings> {
    let series = |prefix: String| Series {
        prefix: arguments.prefix.clone().unwrap_or(prefix),
        symmetry: arguments.symmetry.unwrap_or_default(),
        rule: arguments.rule.unwrap_or_default(),
    };
    let from = arguments.from.unwrap_or(0);
    let Some(path) = filled_out_file(arguments) else {
        return Ok(Findings::empty(series(Series::fresh_prefix()), from));
    };
    let refusal = |cause: String| anyhow!("cannot go on from {}: {cause}; choose another --out", path.display());
    let earlier = file::read(path).map_err(|error| refusal(error.to_string()))?;
    let Series { symmetry, rule, .. } = &earlier.series;
    let flags = format!("--rule {rule} --symmetry {symmetry} --from {}", earlier.first_soup());
    let other_search = |cause: String| {
        anyhow!(
            "cannot go on from {}: {cause}; to go on, give {flags} and no other prefix, or else choose another --out",
            path.display()
        )
    };
    let different = |mismatch| other_search(format!("it is another search, and {mismatch}"));
    earlier.check_series(&series(earlier.series.prefix.clone())).map_err(different)?;
    if earlier.first_soup() != from {
        bail!(other_search(format!("it starts at soup {}, and not at {from}", earlier.first_soup())));
    }
    if let Some(gap) = earlier.gaps().next() {
        bail!(refusal(format!("it is a merge that lacks soups {} to {}", gap.start, gap.end - 1)));
    }
    if arguments.soups.is_some_and(|soups| soups < earlier.soups()) {
        bail!(refusal(format!("it has {} soups already, which is more than --soups", grouped(earlier.soups()))));
    }
    Ok(earlier)
}

/// The file of `--out`, if there is something in it to lose.
fn filled_out_file(arguments: &SearchArgs) -> Option<&Path> {
    arguments.out.as_deref().filter(|path| file::has_content(path))
}

fn crew(arguments: &EngineArgs, cpu: Cpu, rule: Rule, tables: [Table; 2]) -> Result<(Crew, Identity)> {
    let wishes = arguments.wishes();
    let crew = Crew { cpu, plane: wishes.plane, gpu: None, cpu_helps: wishes.may_fall_back() };
    let on_cpu = crew.cpu.identity();
    if wishes.engine == Some(EngineKind::Cpu) {
        return Ok((crew, on_cpu));
    }
    let attempt = |way: &Way| {
        let device = wishes.open(way.candidate.clone())?;
        Ok((GpuRooms::new(&device, rule, tables)?, device.identity()))
    };
    let mut ways = wishes.ways();
    match ways.first_that_works(&gpu::windowless_candidates(), attempt) {
        Ok((way, (rooms, identity))) => {
            ways.explain(Some(&way)).into_iter().for_each(output::note);
            Ok((Crew { gpu: Some(rooms), ..crew }, identity))
        }
        Err(_) if wishes.may_fall_back() => {
            ways.explain(None).into_iter().for_each(output::note);
            Ok((crew, on_cpu))
        }
        Err(error) => Err(offering_the_cpu(error)),
    }
}
