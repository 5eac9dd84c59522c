//! Golly's macrocell format: a quadtree, one node on each line, whose nodes may be used many times.
//!
//! A few lines can describe more cells than any machine holds, so every node is measured before any is drawn.

use super::{
    Fault, ReadError,
    canvas::{Canvas, Tile, checked_union, ensure_memory, make_room, region_of_bits},
    comments,
    limits::MAX_NODES,
    notes::Notes,
    scan::{is_digits, strip_keyword},
    text::Text,
};
use crate::world::{Point, Region};

/// A node of level n is 2ⁿ cells a side.
const MAX_LEVEL: u8 = 62;
const LEAF_LEVEL: u8 = 3;
const TILE_LEVEL: u8 = 6;
const MAX_NODE_BYTES: usize = 96;
const NODE_SHAPES: &str = "a macrocell leaf of up to 8 by 8 cells, or a level and four node numbers";

struct Node {
    level: u8,
    /// Counted from the node's top left.
    live_area: Option<Region>,
    content: Content,
}

enum Content {
    /// A byte for each row. Nodes below [`LEAF_LEVEL`] use only the top left.
    Cells(u64),
    /// North-west, north-east, south-west and south-east, as node numbers from 1. Zero is empty.
    Quarters([u32; 4]),
}

pub fn read(text: &mut Text, notes: &mut Notes) -> Result<Canvas, ReadError> {
    let mut tree = Tree::default();
    while let Some(line) = text.next_line()? {
        if line.text.is_empty() || strip_keyword(line.text, "[M2]").is_some() {
            continue;
        }
        if comments::is_comment(line.text) {
            notes.read_comment(line.text, line.number);
            continue;
        }
        if tree.nodes.is_empty() {
            // A rule that cannot be run explains more than the states that come of it.
            notes.setting()?;
        }
        tree.add(line.text).map_err(|fault| fault.at(line.number))?;
        text.count_as_cells(MAX_NODE_BYTES);
    }
    tree.draw().map_err(|fault| fault.at(text.line_number()))
}

#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    fn add(&mut self, line: &str) -> Result<(), Fault> {
        if self.nodes.len() == MAX_NODES as usize {
            return Err(Fault::TooManyNodes);
        }
        let node = if line.starts_with(['.', '*', '$']) { parse_leaf(line) } else { self.parse_branch(line) }?;
        make_room(&mut self.nodes, 0)?;
        self.nodes.push(node);
        Ok(())
    }

    fn parse_branch(&self, line: &str) -> Result<Node, Fault> {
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
        match u8::try_from(level) {
            // The lowest nodes of a file without leaves hold states instead of node numbers.
            Ok(1) if quarters.iter().any(|&state| state > 1) => Err(Fault::ManyStates),
            Ok(1) => leaf(1, quarters[0] | quarters[1] << 1 | quarters[2] << 8 | quarters[3] << 9),
            Ok(level @ ..=MAX_LEVEL) => self.join(level, quarters),
            _ => Err(Fault::number_too_large(&level.to_string(), "macrocell level")),
        }
    }

    fn join(&self, level: u8, quarters: [u64; 4]) -> Result<Node, Fault> {
        let node = self.nodes.len() + 1;
        let mut live_area = None;
        let mut cells = 0;
        for (child, corner) in quarters.into_iter().zip(corners(level)).filter(|&(child, _)| child != 0) {
            let quarter = usize::try_from(child - 1).ok().and_then(|index| self.nodes.get(index));
            let quarter = quarter.ok_or(Fault::LaterNode { node, child })?;
            if quarter.level != level - 1 {
                return Err(Fault::WrongLevel { node, child });
            }
            if let Some(area) = quarter.live_area {
                live_area = Some(checked_union(area.moved(corner), live_area)?);
            }
            if let (Content::Cells(part), ..=LEAF_LEVEL) = (&quarter.content, level) {
                cells |= part << (corner.y * 8 + corner.x);
            }
        }
        let quarters = Content::Quarters(quarters.map(|child| child as u32));
        Ok(Node { level, live_area, content: if level <= LEAF_LEVEL { Content::Cells(cells) } else { quarters } })
    }

    fn draw(&self) -> Result<Canvas, Fault> {
        let mut canvas = Canvas::default();
        if let Some(root @ Node { live_area: Some(area), .. }) = self.nodes.last() {
            ensure_memory(area.size())?;
            self.draw_node(root, Point::ORIGIN, &mut canvas)?;
        }
        Ok(canvas)
    }

    fn draw_node(&self, node: &Node, corner: Point, canvas: &mut Canvas) -> Result<(), Fault> {
        let Some(area) = node.live_area else { return Ok(()) };
        if node.level > TILE_LEVEL {
            return self.quarters(node, corner).try_for_each(|(quarter, at)| self.draw_node(quarter, at, canvas));
        }
        let mut tile = [0; 64];
        self.fill_tile(node, Point::ORIGIN, &mut tile);
        canvas.set_tile(area.moved(corner), &tile)
    }

    fn fill_tile(&self, node: &Node, corner: Point, tile: &mut Tile) {
        if let Content::Cells(cells) = node.content {
            for (row, byte) in tile[corner.y as usize..].iter_mut().zip(cells.to_le_bytes()) {
                *row |= u64::from(byte) << corner.x;
            }
        } else {
            self.quarters(node, corner).for_each(|(quarter, at)| self.fill_tile(quarter, at, tile));
        }
    }

    /// The quarters of a node at `corner` that are not empty, with their own corners.
    fn quarters(&self, node: &Node, corner: Point) -> impl Iterator<Item = (&Node, Point)> {
        let children = if let Content::Quarters(children) = node.content { children } else { [0; 4] };
        let placed = children.into_iter().zip(corners(node.level)).filter(|&(child, _)| child != 0);
        placed.map(move |(child, offset)| (&self.nodes[child as usize - 1], corner + offset))
    }
}

fn corners(level: u8) -> [Point; 4] {
    let half = 1 << (level - 1);
    [(0, 0), (half, 0), (0, half), (half, half)].map(|(x, y)| Point::new(x, y))
}

fn parse_leaf(line: &str) -> Result<Node, Fault> {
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
    leaf(LEAF_LEVEL, cells)
}

fn leaf(level: u8, cells: u64) -> Result<Node, Fault> {
    let mut rows = (0..).zip(cells.to_le_bytes()).filter_map(|(y, byte)| region_of_bits(Point::new(0, y), byte.into()));
    let live_area = rows.try_fold(None, |above, row| checked_union(row, above).map(Some))?;
    Ok(Node { level, live_area, content: Content::Cells(cells) })
}
