//! Taking planes apart and putting them together. Equal nodes are done once, so a vast region is no slower.

use rustc_hash::FxHashMap;

use super::{Builder, Fingerprint, LEAF_LEVEL, Node, Quarters, Square, Tree, cells::columns_of};
use crate::world::{OutOfMemory, Point, Region};

/// How the cells of two planes make those of one.
#[derive(Clone, Copy)]
pub(super) enum Mix {
    Either,
    JustOne,
    Both,
    OnlyFirst,
}

impl Mix {
    fn of(self, first: u32, second: u32) -> u32 {
        match self {
            Self::Either => first | second,
            Self::JustOne => first ^ second,
            Self::Both => first & second,
            Self::OnlyFirst => first & !second,
        }
    }
}

impl Tree {
    pub fn without(&self, region: Region) -> Result<Self, OutOfMemory> {
        let mut clearing = Clearing { region, builder: Builder::default(), done: FxHashMap::default() };
        self.by_sheets(1, |sheet, _| sheet.remade(region, |square| clearing.on(square)))
    }

    pub fn only(&self, region: Region) -> Result<Self, OutOfMemory> {
        self.by_sheets(1, |sheet, _| sheet.mixed(&sheet.without(region)?, Mix::OnlyFirst))
    }

    /// Where both have a cell, it is in the other's state.
    pub fn with(&self, other: &Self) -> Result<Self, OutOfMemory> {
        self.by_sheets(other.sheets(), |sheet, index| match index {
            0 => sheet.mixed(other, Mix::Either),
            _ => sheet.mixed(other, Mix::OnlyFirst)?.mixed(&other.sheet(index), Mix::Either),
        })
    }

    /// The cells whose states differ.
    pub fn differences(&self, other: &Self) -> Result<Self, OutOfMemory> {
        (0..self.sheets().max(other.sheets())).try_fold(Self::default(), |all, index| {
            all.mixed(&self.sheet(index).mixed(&other.sheet(index), Mix::JustOne)?, Mix::Either)
        })
    }

    /// Of sheet 0 of each.
    pub(super) fn mixed(&self, other: &Self, mix: Mix) -> Result<Self, OutOfMemory> {
        let level = self.level.max(other.level);
        let mut mixing = Mixing { mix, builder: Builder::default(), done: FxHashMap::default() };
        Ok(Self::new(mixing.of(&self.root_at(level), &other.root_at(level))?, level))
    }
}

struct Clearing {
    region: Region,
    builder: Builder,
    /// By a node and the corners of its part that goes, counted from its own.
    done: FxHashMap<(Fingerprint, Point, Point), Node>,
}

impl Clearing {
    fn on(&mut self, square: Square<'_>) -> Result<Node, OutOfMemory> {
        let Some(covered) = square.region().overlap(self.region) else { return Ok(square.node.clone()) };
        if covered == square.region() || square.node.is_empty() {
            return Ok(Node::Empty);
        }
        if square.level == LEAF_LEVEL {
            let Region { corner, end } = covered.moved(-square.corner);
            let mut rows = *square.node.rows();
            rows[corner.y as usize..end.y as usize].iter_mut().for_each(|row| *row &= !columns_of(square, covered));
            return self.builder.leaf(&rows);
        }
        let key = (square.node.fingerprint(), covered.corner - square.corner, square.region().end - covered.end);
        if let Some(done) = self.done.get(&key) {
            return Ok(done.clone());
        }
        let mut quarters = Quarters::default();
        for (index, quarter) in quarters.iter_mut().enumerate() {
            *quarter = self.on(square.quarter(index))?;
        }
        let cleared = self.builder.branch(quarters)?;
        self.done.insert(key, cleared.clone());
        Ok(cleared)
    }
}

struct Mixing {
    mix: Mix,
    builder: Builder,
    done: FxHashMap<[Fingerprint; 2], Node>,
}

impl Mixing {
    fn of(&mut self, first: &Node, second: &Node) -> Result<Node, OutOfMemory> {
        if let Some(plain) = self.without_descending(first, second)? {
            return Ok(plain);
        }
        let mut quarters = Quarters::default();
        for (index, quarter) in quarters.iter_mut().enumerate() {
            *quarter = self.of(&first.quarters()[index], &second.quarters()[index])?;
        }
        self.finish([first, second], &mut quarters)
    }

    // These two are kept out of the recursion, so that its frames stay small.
    #[inline(never)]
    fn without_descending(&mut self, first: &Node, second: &Node) -> Result<Option<Node>, OutOfMemory> {
        let key = [first.fingerprint(), second.fingerprint()];
        let mix = |a: u32, b: u32| self.mix.of(a, b);
        let kept_if = |node: &Node, a: u32, b: u32| Some(if mix(a, b) == 1 { node.clone() } else { Node::Empty });
        Ok(match (first, second) {
            (Node::Empty, _) => kept_if(second, 0, 1),
            (_, Node::Empty) => kept_if(first, 1, 0),
            _ if key[0] == key[1] => kept_if(first, 1, 1),
            (Node::Leaf(_), ..) => {
                Some(self.builder.leaf(&std::array::from_fn(|y| mix(first.rows()[y], second.rows()[y])))?)
            }
            (Node::Branch(_), ..) => self.done.get(&key).cloned(),
        })
    }

    #[inline(never)]
    fn finish(&mut self, sources: [&Node; 2], quarters: &mut Quarters) -> Result<Node, OutOfMemory> {
        let mixed = self.builder.branch(std::mem::take(quarters))?;
        self.done.insert(sources.map(Node::fingerprint), mixed.clone());
        Ok(mixed)
    }
}
