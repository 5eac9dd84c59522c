//! The Lab's search, with its wall of soups, and the file that lets it go on another day.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use anyhow::Result;

use crate::{
    app::{Command, News, Notice},
    cancel::CancelToken,
    engine::{Device, Devices, EngineKind, Identity, gpu::GpuRooms},
    rule::{Rule, Table},
    search::{self, Crew, Findings, Search, Series, Wall, file},
    world::SoupSymmetry,
};

const DISHES: usize = 24;
const WALL_SPACING: Duration = Duration::from_millis(40);
const LOOK_EVERY: Duration = Duration::from_millis(50);
const NEWS_SPACING: Duration = Duration::from_millis(500);
const STORE_SPACING: Duration = Duration::from_secs(20);

/// Where the findings for one rule and symmetry are stored. Trouble with that is told, and does not stop the search.
pub struct Shelf<'a> {
    path: Option<PathBuf>,
    rule: Rule,
    symmetry: SoupSymmetry,
    tell: &'a (dyn Fn(Command) + Sync),
}

impl<'a> Shelf<'a> {
    pub fn new(folder: Option<&Path>, rule: Rule, symmetry: SoupSymmetry, tell: &'a (dyn Fn(Command) + Sync)) -> Self {
        // A rule's own spelling may be too long for a name, and has slashes.
        let name = format!("{symmetry}-{:016x}.json", xxhash_rust::xxh3::xxh3_64(rule.to_string().as_bytes()));
        Self { path: folder.map(|folder| folder.join(name)), rule, symmetry, tell }
    }

    fn complain(&self, problem: String) {
        (self.tell)(Command::Notify(Notice::Problem(problem)));
    }

    /// A file that cannot be used is left as it is, and nothing is stored in its place.
    fn load(&mut self) -> Findings {
        let series = Series { prefix: Series::fresh_prefix(), symmetry: self.symmetry, rule: self.rule };
        let Some(path) = self.path.as_deref().filter(|path| path.exists()) else { return Findings::empty(series, 0) };
        let cause = match file::read(path) {
            Ok(stored) => match stored.check_series(&Series { prefix: stored.series.prefix.clone(), ..series.clone() })
            {
                Ok(()) => return stored,
                Err(mismatch) => format!("it is another search, and {mismatch}"),
            },
            Err(error) => error.to_string(),
        };
        self.complain(format!("this search is not being kept, since {} is in the way: {cause}", path.display()));
        self.path = None;
        Findings::empty(series, 0)
    }

    fn store(&mut self, findings: &Findings) {
        let Some(path) = &self.path else { return };
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        let record = file::Record::from(findings);
        if let Err(error) = made.map_err(Into::into).and_then(|()| file::update(path, findings, &record)) {
            self.complain(format!("this search is not being kept: cannot write {}: {error}", path.display()));
            self.path = None;
        }
    }
}

/// Until the token is cancelled.
pub fn run(
    mut shelf: Shelf,
    shown: Option<Arc<Findings>>,
    devices: &Devices,
    token: &CancelToken,
    report: &(dyn Fn(News) + Sync),
) -> Result<()> {
    let cpu = devices.plane.cpu();
    let tables = search::check(shelf.rule, cpu)?;
    let stored = shelf.load();
    let earlier = shown.filter(|shown| shown.soups() > stored.soups()).map_or(stored, Arc::unwrap_or_clone);
    report(News::Findings(Arc::new(earlier.clone())));
    let mut wall = Wall::new(&earlier.series, tables, cpu, DISHES);
    let newest = AtomicU64::new(earlier.next_soup());
    std::thread::scope(|scope| {
        let painter = std::thread::Builder::new().spawn_scoped(scope, || -> Result<()> {
            while !token.is_cancelled() {
                report(News::Wall(wall.advance(newest.load(Relaxed))?.into()));
                std::thread::sleep(WALL_SPACING);
            }
            Ok(())
        })?;
        let searched = crew(devices, earlier.series.rule, tables).and_then(|(crew, identity)| {
            let search = Search::start(earlier, u64::MAX, tables, crew)?;
            follow(search, identity, &mut shelf, &newest, token, report)
        });
        token.cancel();
        searched.and(painter.join().unwrap_or(Ok(())))
    })
}

/// It leaves a core to the window.
fn crew(devices: &Devices, rule: Rule, tables: [Table; 2]) -> Result<(Crew, Identity)> {
    let all_cores = devices.plane.cpu();
    let cpu = all_cores.with_threads((all_cores.thread_count() - 1).max(1))?;
    let device = devices.gpu.as_ref().filter(|_| devices.preferred == EngineKind::Gpu).and_then(|gpu| gpu.as_gpu());
    let rooms = device.and_then(|device| {
        let rooms = GpuRooms::new(device, rule, tables);
        Some((rooms.inspect_err(|error| log::warn!("the Lab searches on the CPU: {error}")).ok()?, device.identity()))
    });
    let (gpu, identity) = rooms.unzip();
    let identity = identity.unwrap_or_else(|| cpu.identity());
    Ok((Crew { cpu, plane: Default::default(), gpu, cpu_helps: true }, identity))
}

fn follow(
    mut search: Search,
    mut identity: Identity,
    shelf: &mut Shelf,
    newest: &AtomicU64,
    token: &CancelToken,
    report: &dyn Fn(News),
) -> Result<()> {
    let started = Instant::now();
    let first = search.next_soup();
    let mut next_news = started + LOOK_EVERY;
    let mut next_store = started;
    let mut collected = Ok(());
    while !token.is_cancelled() && collected.is_ok() && !search.is_finished() {
        collected = search.collect(LOOK_EVERY, |_| {});
        newest.store(search.next_soup(), Relaxed);
        if search.take_gpu_failure().is_some() {
            identity = search.cpu_identity();
        }
        if Instant::now() >= next_news {
            let findings = search.findings()?;
            if Instant::now() >= next_store {
                shelf.store(&findings);
                next_store = Instant::now() + STORE_SPACING;
            }
            let soups_per_second = (search.next_soup() - first) as f64 / started.elapsed().as_secs_f64();
            report(News::Pace(identity.clone(), soups_per_second));
            report(News::Findings(Arc::new(findings)));
            next_news = Instant::now() + NEWS_SPACING;
        }
    }
    let findings = search.finish()?;
    shelf.store(&findings);
    report(News::Findings(Arc::new(findings)));
    Ok(collected?)
}
