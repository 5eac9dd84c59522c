//! A tree's operations against the same ones on a plain set of cells.

use std::collections::BTreeSet;

use super::{Builder, Node, Tree, Turn};
use crate::{
    count::Count,
    world::{Blend, Board, FarPoint, Point, Region, Size, Soup, Stamp, mix},
};

type Cells = BTreeSet<(i64, i64)>;

fn cells_of(tree: &Tree) -> Cells {
    tree.live_cells().into_iter().map(|Point { x, y }| (x, y)).collect()
}

fn cells_on(board: &Board, corner: Point) -> Cells {
    board.live_cells().map(|cell| (corner.x + i64::from(cell.x), corner.y + i64::from(cell.y))).collect()
}

/// Some cells somewhere near the origin, which depend on the seed alone.
fn patch(seed: u32) -> (Board, Point) {
    let number = |index: u32| mix(seed * 8 + index) % 100;
    let board = Soup::half(seed).board(Size::new(number(0) + 3, number(1) + 3)).unwrap();
    (board, Point::new(i64::from(number(2)) - 70, i64::from(number(3)) - 70))
}

fn example(seed: u32) -> (Tree, Cells) {
    let (board, corner) = patch(seed);
    (Tree::of_board(&board, corner).unwrap(), cells_on(&board, corner))
}

#[test]
fn cutting_and_joining_match_sets() {
    for seed in 0..40 {
        let (tree, cells) = example(seed);
        let (other, other_cells) = example(seed + 100);
        let (board, corner) = patch(seed + 100);
        let region = Region::new(corner, board.size());
        let inside: Cells = cells.iter().copied().filter(|&(x, y)| region.contains(Point::new(x, y))).collect();
        let stamped = |blend| cells_of(&tree.stamped(&Stamp::new(board.clone(), corner, blend)).unwrap());

        assert_eq!((cells_of(&tree), tree.population()), (cells.clone(), (cells.len() as u64).into()));
        assert_eq!(cells_on(&tree.read(region).unwrap(), corner), inside);
        assert_eq!(cells_of(&tree.only(region).unwrap()), inside);
        assert_eq!(cells_of(&tree.without(region).unwrap()), &cells - &inside);
        assert_eq!(cells_of(&tree.with(&other).unwrap()), &cells | &other_cells);
        assert_eq!(cells_of(&tree.differences(&other).unwrap()), &cells ^ &other_cells);
        assert_eq!(stamped(Blend::Erase), &cells - &other_cells);
        assert_eq!(stamped(Blend::Flip), &cells ^ &other_cells);
        assert_eq!(stamped(Blend::Replace), &(&cells - &inside) | &other_cells);
    }
}

#[test]
fn moving_turning_and_measuring_match_sets() {
    for seed in 0..40 {
        let (tree, cells) = example(seed);
        let mapped = |map: &dyn Fn(i64, i64) -> (i64, i64)| cells.iter().map(|&(x, y)| map(x, y)).collect::<Cells>();
        let by = Point::new(i64::from(mix(seed)) << (seed % 20), -i64::from(mix(seed + 1) % 50));
        let shifted = tree.shifted(&by.into()).unwrap();
        assert_eq!(cells_of(&shifted), mapped(&|x, y| (x + by.x, y + by.y)));
        assert_eq!(shifted.shifted(&(-by).into()).unwrap(), tree);

        assert_eq!(cells_of(&tree.turned(Turn::LeftToRight).unwrap()), mapped(&|x, y| (-1 - x, y)));
        assert_eq!(cells_of(&tree.turned(Turn::TopToBottom).unwrap()), mapped(&|x, y| (x, 1 - y)));
        assert_eq!(cells_of(&tree.turned(Turn::Clockwise).unwrap()), mapped(&|x, y| (-y, x + 1)));

        let spanned = cells.iter().map(|&(x, y)| Region::from(Point::new(x, y))).reduce(Region::union);
        assert_eq!(shifted.bounding_box().unwrap().near(), spanned.map(|region| region.moved(by)));
        let (y, x) = cells.iter().map(|&(x, y)| (y, x)).min().unwrap();
        assert_eq!(tree.first_cell(), Some(Point::new(x, y).into()));
    }
}

#[test]
fn cells_beyond_reach_outlast_edits_within_it() {
    let far = FarPoint { x: Count::power_of_two(200).signed() + 5, y: -Count::power_of_two(90).signed() };
    let (near, cells) = example(1);
    let distant = near.shifted(&far).unwrap();
    let both = near.with(&distant).unwrap();
    assert_eq!(cells_of(&both), cells);
    assert_eq!(both.box_within_reach().unwrap(), near.box_within_reach().unwrap());
    assert_eq!(both.without(Region::WITHIN_REACH).unwrap(), distant);

    let anchor = far.nearest_anchor();
    let corner = far.seen_from(&anchor).unwrap();
    assert_eq!(
        both.shifted(&-&anchor).unwrap().only(Region::WITHIN_REACH).unwrap(),
        near.shifted(&corner.into()).unwrap()
    );
}

/// A program's main thread has no more than this on Windows.
#[test]
fn the_deepest_tree_needs_under_a_megabyte_of_stack() {
    let work = || {
        let mut builder = Builder::default();
        let leaf = builder.leaf(&[0b101; 32]).unwrap();
        let full = |node: Node, _| builder.branch([node.clone(), node.clone(), node.clone(), node]).unwrap();
        let tree = Tree::new((super::LEAF_LEVEL..Tree::MOST_LEVEL).fold(leaf, full), Tree::MOST_LEVEL);
        assert_eq!(tree.population(), Count::power_of_two(2 * Tree::MOST_LEVEL - 4));
        let moved = tree.shifted(&Point::new(1, 0).into()).unwrap();
        assert_eq!(tree.with(&moved).unwrap().population(), &tree.population() * 2);
        assert_eq!(tree.first_cell(), tree.bounding_box().map(|live| live.corner()));
        assert_eq!(tree.turned(Turn::TopToBottom).unwrap(), tree);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}
