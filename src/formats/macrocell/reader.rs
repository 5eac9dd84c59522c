//! Reads a macrocell straight into a tree, so a few lines may hold more cells than any board.

use super::{SMALL_LEVEL, Small};
use crate::{
    formats::{
        Fault, ReadError,
        canvas::make_room,
        comments,
        limits::MAX_NODES,
        notes::Notes,
        scan::{is_digits, strip_keyword},
        states::{States, is_on_sheet},
        text::Text,
    },
    world::{
        OutOfMemory, Point, Tree,
        tree::{Builder, LEAF_LEVEL, Node, Rows, place_of},
    },
};

const MAX_NODE_BYTES: usize = 96;
const NODE_SHAPES: &str = "a macrocell leaf of up to 8 by 8 cells, or a level and four node numbers";

pub fn read(text: &mut Text, notes: &mut Notes) -> Result<Tree, ReadError> {
    let mut sheets: Vec<Sheet> = Vec::new();
    let mut declared = None;
    let mut states = States::Own(2);
    while let Some(line) = text.next_line()? {
        if line.text.is_empty() || strip_keyword(line.text, "[M2]").is_some() {
            continue;
        }
        if comments::is_comment(line.text) {
            notes.read_comment(line.text, line.number);
            continue;
        }
        if declared.is_none() {
            states = *declared.insert(notes.states()?);
            sheets.resize_with(notes.setting()?.map_or(1, |setting| setting.rule.sheets()), Sheet::default);
        }
        let add = |record| sheets.iter_mut().enumerate().try_for_each(|(index, sheet)| sheet.add(record, index));
        Record::parse(line.text, &mut states).and_then(add).map_err(|fault| fault.at(line.number))?;
        text.count_as_cells(MAX_NODE_BYTES);
    }
    declared.map_or(Ok(()), |states| notes.check_states(states))?;
    notes.warning = states.warning();
    Ok(Tree::of_sheets(sheets.into_iter().map(Sheet::tree).collect::<Result<Vec<_>, _>>()?))
}

/// One line of the tree.
#[derive(Clone, Copy)]
enum Record {
    Leaf(Small),
    /// The lowest node of a file without leaves.
    States([u8; 4]),
    Branch(u32, [u64; 4]),
}

impl Record {
    fn parse(line: &str, states: &mut States) -> Result<Self, Fault> {
        if line.starts_with(['.', '*', '$']) {
            return parse_leaf(line).map(Self::Leaf);
        }
        let mut words = line.split_whitespace();
        let mut number = || match words.next() {
            Some(word) if is_digits(word) => word.parse::<u64>().map_err(|_| Fault::number_too_large(word, "node")),
            _ => Err(Fault::malformed(line, NODE_SHAPES)),
        };
        let level = number()?;
        let quarters = [number()?, number()?, number()?, number()?];
        if level == 0 || words.next().is_some() {
            return Err(Fault::malformed(line, NODE_SHAPES));
        }
        let mut state = |index: usize| states.read(quarters[index].try_into().unwrap_or(u32::MAX));
        match u32::try_from(level) {
            Ok(1) => Ok(Self::States([state(0)?, state(1)?, state(2)?, state(3)?])),
            Ok(level @ ..=Tree::MOST_LEVEL) => Ok(Self::Branch(level, quarters)),
            _ => Err(Fault::TooDeep { level }),
        }
    }
}

enum Content {
    /// Below [`SMALL_LEVEL`], only the top left is used.
    Small(Small),
    /// Between the format's leaves and the tree's: the numbers of its quarters, from 1. Zero is empty.
    Middling([u32; 4]),
    Large(Node),
}

/// The nodes so far, as they are on one sheet.
#[derive(Default)]
struct Sheet {
    /// Each with its level.
    nodes: Vec<(u32, Content)>,
    builder: Builder,
}

impl Sheet {
    fn add(&mut self, record: Record, sheet: usize) -> Result<(), Fault> {
        if self.nodes.len() == MAX_NODES as usize {
            return Err(Fault::TooManyNodes);
        }
        let node = match record {
            Record::Leaf(cells) => (SMALL_LEVEL, Content::Small(if sheet == 0 { cells } else { 0 })),
            Record::States(states) => {
                let bits = states.map(|state| Small::from(is_on_sheet(state, sheet)));
                (1, Content::Small(bits[0] | bits[1] << 1 | bits[2] << 8 | bits[3] << 9))
            }
            Record::Branch(level, quarters) => (level, self.join(level, self.checked(level, quarters)?)?),
        };
        make_room(&mut self.nodes, 0)?;
        self.nodes.push(node);
        Ok(())
    }

    fn checked(&self, level: u32, quarters: [u64; 4]) -> Result<[u32; 4], Fault> {
        let node = self.nodes.len() + 1;
        for child in quarters.into_iter().filter(|&child| child != 0) {
            match usize::try_from(child - 1).ok().and_then(|index| self.nodes.get(index)) {
                None => return Err(Fault::LaterNode { node, child }),
                Some((below, _)) if *below != level - 1 => return Err(Fault::WrongLevel { node, child }),
                Some(_) => {}
            }
        }
        Ok(quarters.map(|child| child as u32))
    }

    fn content(&self, number: u32) -> Option<&Content> {
        Some(&self.nodes[number.checked_sub(1)? as usize].1)
    }

    fn join(&mut self, level: u32, quarters: [u32; 4]) -> Result<Content, OutOfMemory> {
        if level > LEAF_LEVEL {
            let large = |number: u32| match self.content(number) {
                Some(Content::Large(node)) => node.clone(),
                _ => Node::Empty,
            };
            return self.builder.branch(quarters.map(large)).map(Content::Large);
        }
        if level == SMALL_LEVEL + 1 {
            return Ok(Content::Middling(quarters));
        }
        let mut rows = Rows::default();
        self.draw_quarters(quarters, level, (0, 0), &mut rows);
        Ok(match level {
            LEAF_LEVEL => Content::Large(self.builder.leaf(&rows)?),
            _ => Content::Small(Small::from_le_bytes(std::array::from_fn(|y| rows[y] as u8))),
        })
    }

    fn draw_quarters(&self, quarters: [u32; 4], level: u32, (left, top): (usize, usize), rows: &mut Rows) {
        for (index, number) in quarters.into_iter().enumerate() {
            let (right, down) = place_of(index);
            self.draw(number, level - 1, (left + (right << (level - 1)), top + (down << (level - 1))), rows);
        }
    }

    /// For a node that is no larger than a tree's leaf.
    fn draw(&self, number: u32, level: u32, (left, top): (usize, usize), rows: &mut Rows) {
        match self.content(number) {
            Some(Content::Small(cells)) => {
                rows[top..].iter_mut().zip(cells.to_le_bytes()).for_each(|(row, byte)| *row |= u32::from(byte) << left)
            }
            Some(Content::Middling(quarters)) => self.draw_quarters(*quarters, level, (left, top), rows),
            Some(Content::Large(leaf)) => *rows = *leaf.rows(),
            None => {}
        }
    }

    /// The last node is the root.
    fn tree(mut self) -> Result<Tree, OutOfMemory> {
        let level = match self.nodes.last() {
            None => return Ok(Tree::default()),
            Some((level @ Tree::LEAST_LEVEL.., Content::Large(root))) => return Ok(Tree::new(root.clone(), *level)),
            Some((level, _)) => *level,
        };
        let mut rows = Rows::default();
        self.draw(self.nodes.len() as u32, level, (0, 0), &mut rows);
        let from_centre =
            Tree::of_squares([(Point::ORIGIN, self.builder.leaf(&rows)?)], LEAF_LEVEL, &mut self.builder)?;
        let half = 1 << (level - 1);
        from_centre.shifted(&Point::new(-half, -half).into())
    }
}

fn parse_leaf(line: &str) -> Result<Small, Fault> {
    let mut cells = 0;
    let mut x = 0;
    let mut y = 0;
    for symbol in line.bytes() {
        match symbol {
            b'$' => {
                x = 0;
                y += 1;
            }
            b'.' | b'*' if x < 8 && y < 8 => {
                cells |= u64::from(symbol == b'*') << (y * 8 + x);
                x += 1;
            }
            _ => return Err(Fault::malformed(line, NODE_SHAPES)),
        }
    }
    Ok(cells)
}
