//! The save of a plane, which needs format 2. Its trees share one table of nodes.

use std::{
    io::{self, Read, Write},
    time::Duration,
};

use flate2::CrcReader;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{
    Contents, NEWEST_VERSION, THUMBNAIL_SIDE, provenance_of, saved_at,
    stream::{
        DAMAGED, SaveError, begin_writing, check_sum, parse_json, read_array, read_block, read_json, require,
        write_block, write_sum,
    },
};
use crate::{
    count::Count,
    formats::canvas::make_room,
    rule::{MOST_SHEETS, Phase},
    world::{
        Density, PlaneFindings, PlaneSnapshot, Provenance, Size, Space, Thumbnail, Tree,
        tree::{Builder, Fingerprint, LEAF_LEVEL, Node, Quarters, Rows},
    },
};

/// Nodes are written so many at a time, because the checksum is slow on short pieces.
const NODES_PER_WRITE: usize = 1024;

#[derive(Serialize, Deserialize)]
struct Header {
    edges: Edges,
    rule: String,
    generation: Count,
    start_generation: Count,
    population: Count,
    blank: bool,
    seed: Option<u32>,
    density: Option<f64>,
    preset: bool,
    name: Option<String>,
    saved_at: u64,
    thumbnail: Size,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Edges {
    Infinite,
}

/// A root is a node's number. Nodes count from 1, and 0 is empty.
#[derive(Serialize, Deserialize)]
struct Body {
    comments: Vec<String>,
    findings: PlaneFindings,
    nodes: u32,
    root: u32,
    start_root: u32,
    /// Steps and their roots.
    checkpoints: Vec<(Count, u32)>,
    /// The roots of the further sheets, for each of those trees in turn. A save with two states may lack them.
    #[serde(default)]
    sheets: Vec<Vec<u32>>,
}

/// Whether a header is a plane's, and not a board's.
pub fn is_header(block: &[u8]) -> bool {
    parse_json::<Header>(block).is_ok()
}

enum Record {
    Leaf(Rows),
    Branch(u32, [u32; 4]),
}

pub fn write(file: impl Write, snapshot: &PlaneSnapshot, since_1970: Duration) -> io::Result<()> {
    let PlaneSnapshot { start, tree, provenance, findings, .. } = snapshot;
    let thumbnail = Thumbnail::of_plane(tree, THUMBNAIL_SIDE).map_err(io::Error::other)?;
    let header = Header {
        edges: Edges::Infinite,
        rule: snapshot.rule.to_string(),
        generation: snapshot.generation.clone(),
        start_generation: snapshot.start_generation.clone(),
        population: tree.population(),
        blank: tree.is_empty() && start.is_empty(),
        seed: provenance.seed(),
        density: provenance.density().map(Density::percent),
        preset: *provenance == Provenance::Preset,
        name: snapshot.name.clone(),
        saved_at: since_1970.as_secs(),
        thumbnail: thumbnail.size,
    };
    let mut file = begin_writing(file, NEWEST_VERSION)?;
    write_block(&mut file, &serde_json::to_vec(&header)?)?;
    write_block(&mut file, &thumbnail.densities)?;
    write_sum(&mut file)?;

    let mut seen = FxHashSet::default();
    let trees = [tree, start].into_iter().chain(findings.checkpoints.values());
    let sheets: Vec<Vec<Tree>> =
        trees.map(|tree| (0..tree.sheets()).map(|sheet| tree.sheet(sheet)).collect()).collect();
    let nodes: Vec<(&Node, u32)> = sheets.iter().flatten().flat_map(|sheet| sheet.distinct_nodes(&mut seen)).collect();
    let count = u32::try_from(nodes.len()).map_err(io::Error::other)?;
    let numbers: FxHashMap<Fingerprint, u32> = nodes.iter().map(|(node, _)| node.fingerprint()).zip(1..).collect();
    let number = |node: &Node| numbers.get(&node.fingerprint()).copied().unwrap_or(0);
    let body = Body {
        comments: snapshot.comments.clone(),
        findings: findings.clone(),
        nodes: count,
        root: number(tree.root()),
        start_root: number(start.root()),
        checkpoints: findings.checkpoints.iter().map(|(steps, tree)| (steps.clone(), number(tree.root()))).collect(),
        sheets: sheets.iter().map(|sheets| sheets[1..].iter().map(|sheet| number(sheet.root())).collect()).collect(),
    };
    write_block(&mut file, &serde_json::to_vec(&body)?)?;
    for batch in nodes.chunks(NODES_PER_WRITE) {
        let mut words = Vec::new();
        for &(node, level) in batch {
            words.push(level);
            match level {
                LEAF_LEVEL => words.extend(node.rows()),
                _ => words.extend(node.quarters().iter().map(number)),
            }
        }
        file.write_all(bytemuck::cast_slice(&words))?;
    }
    write_sum(&mut file)
}

pub struct Opened<R> {
    file: CrcReader<R>,
    start_generation: Count,
    pub contents: Contents,
}

impl<R: Read> Opened<R> {
    /// The file has been read as far as its header.
    pub fn new(mut file: CrcReader<R>, header: &[u8]) -> Result<Self, SaveError> {
        let header: Header = parse_json(header)?;
        let thumbnail = Thumbnail { size: header.thumbnail, densities: read_block(&mut file)? };
        check_sum(&mut file)?;
        require(thumbnail.densities.len() as u64 == thumbnail.size.cells() && !thumbnail.densities.is_empty())?;
        require(header.start_generation <= header.generation)?;
        let contents = Contents {
            space: Space::Plane,
            rule: header.rule.parse().map_err(|_| DAMAGED)?,
            generation: header.generation,
            population: header.population,
            name: header.name,
            saved_at: saved_at(header.saved_at)?,
            thumbnail,
            blank: header.blank,
            provenance: provenance_of(header.seed, header.density, header.preset),
        };
        Ok(Self { file, start_generation: header.start_generation, contents })
    }

    pub fn snapshot(mut self) -> Result<PlaneSnapshot, SaveError> {
        let Body { comments, mut findings, nodes: count, root, start_root, checkpoints, sheets } =
            read_json(&mut self.file)?;
        let mut table = Table::default();
        for _ in 0..count {
            table.add(self.record()?)?;
        }
        check_sum(&mut self.file)?;
        let Contents { rule, generation, name, provenance, .. } = self.contents;
        let mut sheets = sheets.into_iter();
        let mut next_tree = |root: u32, is_odd: bool| {
            let roots = std::iter::once(root).chain(sheets.next().unwrap_or_default());
            let trees = roots.map(|root| table.tree(root)).collect::<Result<Vec<_>, _>>()?;
            require(trees.len() <= MOST_SHEETS)?;
            Ok::<_, SaveError>(Tree::of_sheets(trees).in_phase(rule.phase_after(Phase::Even, is_odd.into())))
        };
        let start_generation = self.start_generation;
        let tree = next_tree(root, generation.is_odd())?;
        let start = next_tree(start_root, start_generation.is_odd())?;
        for (steps, root) in checkpoints {
            let checkpoint = next_tree(root, start_generation.is_odd() != steps.is_odd())?;
            findings.checkpoints.insert(steps, checkpoint);
        }
        Ok(PlaneSnapshot { rule, start, start_generation, tree, generation, provenance, name, comments, findings })
    }

    pub fn verify(mut self) -> Result<(), SaveError> {
        let body: Body = read_json(&mut self.file)?;
        (0..body.nodes).try_for_each(|_| self.record().map(drop))?;
        check_sum(&mut self.file)
    }

    fn record(&mut self) -> Result<Record, SaveError> {
        Ok(match u32::from_le_bytes(read_array(&mut self.file)?) {
            LEAF_LEVEL => Record::Leaf(bytemuck::cast(read_array::<{ size_of::<Rows>() }>(&mut self.file)?)),
            level @ Tree::LEAST_LEVEL..=Tree::MOST_LEVEL => {
                Record::Branch(level, bytemuck::cast(read_array::<{ size_of::<[u32; 4]>() }>(&mut self.file)?))
            }
            _ => return Err(DAMAGED),
        })
    }
}

/// The nodes so far, with their levels.
#[derive(Default)]
struct Table {
    nodes: Vec<(Node, u32)>,
    builder: Builder,
}

impl Table {
    fn add(&mut self, record: Record) -> Result<(), SaveError> {
        let entry = match record {
            Record::Leaf(rows) => (self.builder.leaf(&rows)?, LEAF_LEVEL),
            Record::Branch(level, numbers) => {
                let mut quarters = Quarters::default();
                for (quarter, number) in quarters.iter_mut().zip(numbers).filter(|(_, number)| *number != 0) {
                    let (node, below) = self.nodes.get(number as usize - 1).ok_or(DAMAGED)?;
                    require(*below == level - 1)?;
                    *quarter = node.clone();
                }
                (self.builder.branch(quarters)?, level)
            }
        };
        make_room(&mut self.nodes, 0)?;
        self.nodes.push(entry);
        Ok(())
    }

    fn tree(&self, root: u32) -> Result<Tree, SaveError> {
        let Some(index) = root.checked_sub(1) else { return Ok(Tree::default()) };
        let (node, level) = self.nodes.get(index as usize).ok_or(DAMAGED)?;
        require(*level >= Tree::LEAST_LEVEL)?;
        Ok(Tree::new(node.clone(), *level))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        formats::save::Opened as Any,
        world::{FarPoint, Moment},
    };

    /// Its trees are made up, and one lies further out than a word can say.
    fn example() -> PlaneSnapshot {
        let start = Tree::drawn(".O./..O/OOO", -40, 7);
        let far = FarPoint { x: Count::power_of_two(100).signed(), y: (-5).into() };
        PlaneSnapshot {
            rule: "B36/S23".parse().unwrap(),
            tree: start.shifted(&far).unwrap().with(&Tree::drawn("OO/OO", 31, 0)).unwrap(),
            generation: Count::power_of_two(102),
            start_generation: 100.into(),
            provenance: Provenance::Soup { seed: 9, density: Some(Density::from_percent(37.5)) },
            name: Some("Soupe à l'oignon".to_owned()),
            comments: vec!["A \"comment\"".to_owned()],
            findings: PlaneFindings {
                furthest: Count::power_of_two(103),
                populations: vec![(0, 5), (9, 5)],
                checkpoints: [(Count::power_of_two(70), Tree::drawn("OOO", 0, 0)), (5.into(), Tree::default())].into(),
            },
            start,
        }
    }

    fn written(snapshot: &PlaneSnapshot) -> Vec<u8> {
        let mut bytes = Vec::new();
        write(&mut bytes, snapshot, Duration::from_secs(1_800_000_000)).unwrap();
        bytes
    }

    #[test]
    fn a_version_2_save_always_opens() {
        let fixture = &include_bytes!("../../../tests/fixtures/saves/version-2.petri")[..];
        assert_eq!(Any::new(fixture).unwrap().contents().population, 9);
        assert_eq!(Any::new(fixture).unwrap().moment().unwrap(), example().into());
    }

    #[test]
    fn an_empty_plane_and_a_soup_come_back() {
        let soup = PlaneSnapshot::of_soup(crate::world::Soup::half(1), Size::new(1500, 900), example().rule).unwrap();
        for snapshot in [PlaneSnapshot::new(Tree::default(), soup.rule, Count::ZERO), soup] {
            let bytes = written(&snapshot);
            assert!(bytes.len() < 1500 * 900 / 8 * 13 / 10, "its start is stored once");
            assert_eq!(Any::new(&bytes[..]).unwrap().moment().unwrap(), Moment::OnPlane(snapshot));
        }
    }

    #[test]
    fn any_changed_or_missing_byte_is_noticed() {
        let sound = written(&example());
        assert_eq!(Any::new(&sound[..]).unwrap().moment().unwrap(), example().into());
        for index in 0..sound.len() {
            let mut changed = sound.clone();
            changed[index] ^= 1 << (index % 8);
            for bytes in [&changed, &sound[..index]] {
                assert!(matches!(Any::new(bytes).and_then(Any::moment), Err(SaveError::Flawed(_))), "byte {index}");
                assert!(matches!(Any::new(bytes).and_then(Any::verify), Err(SaveError::Flawed(_))), "byte {index}");
            }
        }
    }
}
