//! The save of a board. Format 2 adds sheets, and every rule that the first release could not read.

use std::{
    io::{self, Read, Write},
    time::Duration,
};

use flate2::CrcReader;
use serde::{Deserialize, Serialize};

use super::{
    Contents, FIRST_VERSION, NEWEST_VERSION, THUMBNAIL_SIDE, provenance_of, saved_at,
    stream::{
        DAMAGED, SaveError, begin_writing, check_sum, parse_json, read_array, read_block, read_json, require,
        write_block, write_sum,
    },
};
use crate::{
    rule::{MOST_SHEETS, Phase},
    world::{
        Board, Bounds, Cells, Density, Edges, Findings, Provenance, Size, Snapshot, Space, Thumbnail, World, is_blank,
    },
};

/// Stands where the next run's row would.
const END_OF_BOARD: u32 = u32::MAX;

#[derive(Serialize, Deserialize)]
struct Header {
    width: u32,
    height: u32,
    rule: String,
    edges: Edges,
    generation: u64,
    start_generation: u64,
    population: u64,
    blank: bool,
    separate_start: bool,
    seed: Option<u32>,
    name: Option<String>,
    saved_at: u64,
    // A save may lack these three, and a reader that does not know them can do without.
    #[serde(default)]
    density: Option<f64>,
    #[serde(default)]
    preset: bool,
    #[serde(default)]
    appendix: bool,
}

/// What follows the save proper. The checkpoints' boards come after it, in this order.
#[derive(Serialize, Deserialize)]
struct Appendix {
    #[serde(flatten)]
    findings: Findings,
    checkpoints: Vec<u64>,
}

impl Appendix {
    /// Whether every step that it names has a generation, and its loop a length.
    fn is_possible(&self, start_generation: u64) -> bool {
        let Findings { furthest, repeat, calm, populations, .. } = &self.findings;
        let within_run = |steps: u64| steps <= *furthest;
        start_generation.checked_add(*furthest).is_some()
            && repeat.is_none_or(|repeat| repeat.period > 0 && repeat.steps.checked_add(repeat.period).is_some())
            && calm.is_none_or(|calm| within_run(calm.steps))
            && populations.iter().all(|&(steps, _)| within_run(steps))
            && self.checkpoints.iter().all(|&steps| within_run(steps))
    }
}

pub fn write(file: impl Write, snapshot: &Snapshot, since_1970: Duration) -> io::Result<()> {
    let Snapshot { rule, start, world, provenance, findings, .. } = snapshot;
    if start.size() != world.size() {
        return Err(io::Error::other("the board and its start differ in size"));
    }
    let board = world.board().map_err(io::Error::other)?;
    let (thumbnail, population) = Thumbnail::with_population(&board, THUMBNAIL_SIDE);
    let separate_start = start != world;
    let header = Header {
        width: board.size().width,
        height: board.size().height,
        rule: rule.to_string(),
        edges: world.edges(),
        generation: snapshot.generation,
        start_generation: snapshot.start_generation,
        population,
        blank: population == 0 && !separate_start,
        separate_start,
        seed: provenance.seed(),
        name: snapshot.name.clone(),
        saved_at: since_1970.as_secs(),
        density: provenance.density().map(Density::percent),
        preset: *provenance == Provenance::Preset,
        appendix: *findings != Findings::default(),
    };

    let version = if rule.plain_counts().is_some() { FIRST_VERSION } else { NEWEST_VERSION };
    let mut file = begin_writing(file, version)?;
    write_block(&mut file, &serde_json::to_vec(&header)?)?;
    write_block(&mut file, &thumbnail.densities)?;
    write_sum(&mut file)?;
    write_block(&mut file, &serde_json::to_vec(&snapshot.comments)?)?;
    write_board(&mut file, &Cells::Board(board), version)?;
    if separate_start {
        write_board(&mut file, start.cells(), version)?;
    }
    write_sum(&mut file)?;
    if header.appendix {
        let appendix =
            Appendix { findings: findings.clone(), checkpoints: findings.checkpoints.keys().copied().collect() };
        write_block(&mut file, &serde_json::to_vec(&appendix)?)?;
        for checkpoint in findings.checkpoints.values() {
            write_board(&mut file, checkpoint.cells(), version)?;
        }
        write_sum(&mut file)?;
    }
    Ok(())
}

fn write_board(file: &mut impl Write, board: &Cells, version: u32) -> io::Result<()> {
    if version == FIRST_VERSION {
        return write_sheet(file, board, 0);
    }
    file.write_all(&[board.sheets() as u8])?;
    (0..board.sheets()).try_for_each(|sheet| write_sheet(file, board, sheet))
}

/// Only the runs of words that have live cells. A run's place takes one word and a gap saves at least one,
/// so no board grows by more than a word a row.
fn write_sheet(file: &mut impl Write, board: &Cells, sheet: usize) -> io::Result<()> {
    // Gathered, because the checksum is slow on short pieces.
    let mut runs = Vec::new();
    for (y, row) in
        (0..board.size().height).map(|y| (y, board.row_of_sheet(sheet, y))).filter(|(_, row)| !is_blank(row))
    {
        let mut first_word = 0;
        for run in row.split(|&word| word == 0) {
            if !run.is_empty() {
                runs.extend(y.to_le_bytes());
                runs.extend((first_word as u16).to_le_bytes());
                runs.extend((run.len() as u16).to_le_bytes());
                runs.extend_from_slice(bytemuck::cast_slice(run));
            }
            first_word += run.len() + 1;
        }
        file.write_all(&runs)?;
        runs.clear();
    }
    file.write_all(&END_OF_BOARD.to_le_bytes())
}

/// A save whose header has been read and checked.
pub struct Opened<R> {
    file: CrcReader<R>,
    version: u32,
    header: Header,
    bounds: Bounds,
    pub contents: Contents,
}

impl<R: Read> Opened<R> {
    /// The file has been read as far as its header.
    pub fn new(mut file: CrcReader<R>, header: &[u8], version: u32) -> Result<Self, SaveError> {
        let header: Header = parse_json(header)?;
        let densities = read_block(&mut file)?;
        check_sum(&mut file)?;

        let size = Size::playable(header.width.into(), header.height.into()).map_err(|_| DAMAGED)?;
        let thumbnail = Thumbnail { size: Thumbnail::size_for(size, THUMBNAIL_SIDE), densities };
        require(thumbnail.densities.len() as u64 == thumbnail.size.cells())?;
        let bounds = Bounds::new(size, header.edges);
        let contents = Contents {
            space: Space::Board(bounds),
            rule: header.rule.parse().map_err(|_| DAMAGED)?,
            generation: header.generation.into(),
            population: header.population.into(),
            name: header.name.clone(),
            saved_at: saved_at(header.saved_at)?,
            thumbnail,
            blank: header.blank,
            provenance: provenance_of(header.seed, header.density, header.preset),
        };
        Ok(Self { file, version, header, bounds, contents })
    }

    pub fn snapshot(mut self) -> Result<Snapshot, SaveError> {
        let comments = read_json(&mut self.file)?;
        let world = self.world()?.in_phase(self.phase_at(self.header.generation));
        let start = if self.header.separate_start { self.world()? } else { world.clone() };
        let start = start.in_phase(self.phase_at(self.header.start_generation));
        check_sum(&mut self.file)?;
        let findings = self.findings()?;
        let Header { generation, start_generation, name, .. } = self.header;
        let Contents { rule, provenance, .. } = self.contents;
        Ok(Snapshot { rule, start, start_generation, world, generation, provenance, name, comments, findings })
    }

    /// Checks the rest of the file without building its boards.
    pub fn verify(mut self) -> Result<(), SaveError> {
        read_block(&mut self.file)?;
        for _ in 0..=u8::from(self.header.separate_start) {
            self.skip_world()?;
        }
        check_sum(&mut self.file)?;
        let Some(appendix) = self.appendix()? else { return Ok(()) };
        for _ in appendix.checkpoints {
            self.skip_world()?;
        }
        check_sum(&mut self.file)
    }

    fn appendix(&mut self) -> Result<Option<Appendix>, SaveError> {
        self.header.appendix.then(|| read_json(&mut self.file)).transpose()
    }

    /// Findings that make no sense are left out, since the board can do without them.
    fn findings(&mut self) -> Result<Findings, SaveError> {
        let Some(mut appendix) = self.appendix()? else { return Ok(Findings::default()) };
        for &steps in &appendix.checkpoints {
            let phase = self.phase_at(self.header.start_generation.wrapping_add(steps));
            appendix.findings.checkpoints.insert(steps, self.world()?.in_phase(phase));
        }
        check_sum(&mut self.file)?;
        Ok(if appendix.is_possible(self.header.start_generation) { appendix.findings } else { Findings::default() })
    }

    fn phase_at(&self, generation: u64) -> Phase {
        self.contents.rule.phase_after(Phase::Even, generation)
    }

    /// How many the next board has.
    fn sheets(&mut self) -> Result<usize, SaveError> {
        let sheets = if self.version > FIRST_VERSION { read_array::<1>(&mut self.file)?[0].into() } else { 1 };
        require((1..=MOST_SHEETS).contains(&sheets))?;
        Ok(sheets)
    }

    fn skip_world(&mut self) -> Result<(), SaveError> {
        (0..self.sheets()?).try_for_each(|_| self.read_runs(|_, _, _| ()))
    }

    fn world(&mut self) -> Result<World, SaveError> {
        let sheets = (0..self.sheets()?).map(|_| self.sheet()).collect::<Result<Vec<_>, _>>()?;
        Ok(World::new(Board::of_sheets(sheets), self.bounds.edges))
    }

    fn sheet(&mut self) -> Result<Board, SaveError> {
        let mut board = Board::new(self.bounds.size)?;
        self.read_runs(|y, first_word, run| {
            board.fill_rows(y..y + 1, |_, row| row[first_word..][..run.len()].copy_from_slice(run));
        })?;
        Ok(board)
    }

    fn read_runs(&mut self, mut take: impl FnMut(u32, usize, &[u64])) -> Result<(), SaveError> {
        let mut row = vec![0_u64; self.bounds.size.width.div_ceil(64) as usize];
        loop {
            let y = u32::from_le_bytes(read_array(&mut self.file)?);
            if y == END_OF_BOARD {
                return Ok(());
            }
            require(y < self.bounds.size.height)?;
            let first_word = usize::from(u16::from_le_bytes(read_array(&mut self.file)?));
            let count = usize::from(u16::from_le_bytes(read_array(&mut self.file)?));
            let run = row.get_mut(first_word..first_word + count).ok_or(DAMAGED)?;
            self.file.read_exact(bytemuck::cast_slice_mut(run))?;
            take(y, first_word, run);
        }
    }
}

/// A small soup some way into its run, which differs with the seed.
#[cfg(test)]
pub fn example(seed: u32) -> Snapshot {
    use crate::world::{Soup, reference};

    let rule = "B36/S23".parse().unwrap();
    let start = Soup::half(seed).board(Size::new(70, 9)).unwrap();
    Snapshot {
        rule,
        world: World::new(reference::after(&start, rule, Edges::Dead, 5), Edges::Dead),
        start: World::new(start, Edges::Dead),
        start_generation: 100,
        generation: 105,
        provenance: Provenance::Soup { seed, density: None },
        name: Some("Soupe à l'oignon".to_owned()),
        comments: vec!["Two lines".to_owned(), "of \"comment\"".to_owned()],
        findings: Findings::default(),
    }
}

#[cfg(test)]
mod tests {
    use super::{example, *};
    use crate::{
        formats::save::Opened as Any,
        world::{Calmed, EdgeContact, Period, Soup},
    };
    use std::time::SystemTime;

    fn written(snapshot: &Snapshot) -> Vec<u8> {
        let mut bytes = Vec::new();
        write(&mut bytes, snapshot, Duration::from_secs(1_800_000_000)).unwrap();
        bytes
    }

    fn open(bytes: &[u8]) -> Result<Opened<&[u8]>, SaveError> {
        match Any::new(bytes)? {
            Any::Board(opened) => Ok(opened),
            Any::Plane(_) => Err(DAMAGED),
        }
    }

    fn unstepped(board: Board) -> Snapshot {
        let world = || World::new(board.clone(), Edges::Dead);
        Snapshot { start: world(), world: world(), ..example(1) }
    }

    fn with_findings() -> Snapshot {
        let findings = Findings {
            furthest: 900,
            repeat: Some(Period { steps: 700, period: 14 }),
            calm: Some(Calmed { steps: 3, is_first: true }),
            edge: EdgeContact::At(2),
            populations: vec![(0, 310), (5, 120)],
            checkpoints: [(3, example(2).world), (700, example(3).world)].into(),
        };
        let provenance = Provenance::Soup { seed: 1, density: Some(Density::from_percent(35.0)) };
        Snapshot { findings, provenance, ..example(1) }
    }

    #[test]
    fn a_version_1_save_with_an_appendix_always_opens() {
        let save = open(include_bytes!("../../../tests/fixtures/saves/version-1-appendix.petri")).unwrap();
        assert_eq!(save.snapshot().unwrap(), with_findings());
    }

    #[test]
    fn a_version_1_save_always_opens() {
        let save = open(include_bytes!("../../../tests/fixtures/saves/version-1.petri")).unwrap();
        assert_eq!(save.contents.saved_at, SystemTime::UNIX_EPOCH + Duration::from_secs(1_800_000_000));
        assert_eq!(save.contents.population, example(1).world.population());
        assert_eq!(save.snapshot().unwrap(), example(1));
    }

    #[test]
    fn boards_of_every_shape_and_density_come_back() {
        for size in [Size::square(3), Size::new(64, 5), Size::new(1001, 33), Size::new(Size::MAX_SIDE, 3)] {
            for percent in [0.0, 1.0, 50.0, 100.0] {
                let soup = |seed| {
                    World::of_soup(
                        Soup { density: Density::from_percent(percent), seed },
                        Bounds::new(size, Edges::Dead),
                    )
                };
                let snapshot = Snapshot { start: soup(1), world: soup(2), ..example(1) };
                let bytes = written(&snapshot);
                assert_eq!(open(&bytes).unwrap().snapshot().unwrap(), snapshot);
                open(&bytes).unwrap().verify().unwrap();
            }
        }
    }

    #[test]
    fn a_board_that_equals_its_start_is_stored_once_at_about_a_bit_a_cell() {
        let bytes = written(&unstepped(Soup::half(1).board(Size::square(2048)).unwrap()));
        assert!(bytes.len() < 2048 * 2048 / 8 * 105 / 100, "{} bytes", bytes.len());
        let loaded = open(&bytes).unwrap().snapshot().unwrap();
        assert!(loaded.start.shares(&loaded.world));
    }

    #[test]
    fn empty_space_takes_no_room() {
        let bytes = written(&unstepped(Board::drawn(".O./..O/OOO").centred_on(Size::square(8192))));
        assert!(bytes.len() < 3000, "{} bytes", bytes.len());
    }

    #[test]
    fn no_findings_keep_a_sound_save_from_opening() {
        let calm = Some(Calmed { steps: u64::MAX - 1000, is_first: false });
        let late = Findings { furthest: u64::MAX - 500, calm, ..Findings::default() };
        let senseless = Findings { repeat: Some(Period { steps: 3, period: 0 }), ..late.clone() };
        for (findings, expected) in [(late.clone(), late), (senseless, Findings::default())] {
            let bytes = written(&Snapshot { findings, ..example(1) });
            assert_eq!(open(&bytes).unwrap().snapshot().unwrap(), Snapshot { findings: expected, ..example(1) });
            assert!(open(&bytes).unwrap().verify().is_ok());
        }
    }

    #[test]
    fn any_changed_or_missing_byte_is_noticed() {
        let sound = written(&with_findings());
        assert_eq!(open(&sound).unwrap().snapshot().unwrap(), with_findings());
        for index in 0..sound.len() {
            let mut changed = sound.clone();
            changed[index] ^= 1 << (index % 8);
            for bytes in [&changed, &sound[..index]] {
                assert!(matches!(open(bytes).and_then(Opened::snapshot), Err(SaveError::Flawed(_))), "byte {index}");
                assert!(matches!(open(bytes).and_then(Opened::verify), Err(SaveError::Flawed(_))), "byte {index}");
            }
        }
    }
}
