//! Taking planes apart and putting them together. Equal nodes are done once, so a vast region is no slower.

use rustc_hash::FxHashMap;

use super::{Builder, Fingerprint, LEAF_LEVEL, Node, Quarters, Square, Tree, cells::columns_of};
use crate::world::{OutOfMemory, Point, Region};

/// How the cells of two planes make those of one.
#[derive(Clone, Copy)]
enum Mix {
    Either,
    JustOne,
}

impl Tree {
    pub fn without(&self, region: Region) -> Result<Self, OutOfMemory> {
        self.remade(region, |square| {
            Clearing { region, builder: Builder::default(), done: Default::default() }.on(square)
        })
    }

    pub fn only(&self, region: Region) -> Result<Self, OutOfMemory> {
        self.differences(&self.without(region)?)
    }

    pub fn with(&self, other: &Self) -> Result<Self, OutOfMemory> {
        self.mixed(other, Mix::Either)
    }

    pub fn differences(&self, other: &Self) -> Result<Self, OutOfMemory> {
        self.mixed(other, Mix::JustOne)
    }

    fn mixed(&self, other: &Self, mix: Mix) -> Result<Self, OutOfMemory> {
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
        let mix = |a: u32, b: u32| match self.mix {
            Mix::Either => a | b,
            Mix::JustOne => a ^ b,
        };
        Ok(match (first, second, self.mix) {
            (Node::Empty, other, _) | (other, Node::Empty, _) => Some(other.clone()),
            (_, _, Mix::Either) if key[0] == key[1] => Some(first.clone()),
            (_, _, Mix::JustOne) if key[0] == key[1] => Some(Node::Empty),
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
