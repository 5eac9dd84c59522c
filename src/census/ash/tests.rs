use super::*;
use crate::{
    census::{
        names::NAMES,
        tests::{period, read},
    },
    rule::Transition,
    world::{Board, Size, reference},
};

/// In order, between spaces.
fn codes(board: &Board) -> String {
    let Transition::Near(tables) = Rule::LIFE.transition() else { unreachable!() };
    let mut sorter = Sorter::new(Rule::LIFE, tables);
    let orbit = sorter.orbit(board.live_cells().map(Point::from).collect(), |generation, _| generation < 100).unwrap();
    let mut codes = sorter.codes(&orbit).unwrap();
    codes.sort();
    codes.join(" ")
}

#[test]
fn every_named_object_is_one_object_in_every_phase() {
    for &(code, _) in NAMES {
        let mut board = read(code).centred_on(Size::square(48));
        for _ in 0..period(code) {
            assert_eq!(codes(&board.rotated().unwrap()), code);
            board = reference::life_after(&board, 1);
        }
    }
}

#[test]
fn pseudo_objects_come_apart_and_true_ones_do_not() {
    for (picture, expected) in [
        ("OO.OO/OO.OO", "xs4_33 xs4_33"),
        (".O..OOO/O.O..../OO.....", "xp2_7 xs5_253"),
        ("OO...../O..O.OO/..OO.OO", "xs4_33 xs6_39c"),
        ("O..O/OOOO/..../OO../OO..", "xs10_32qr"),
        (".O....O./..O....O/OOO..OOO", "xq4_153 xq4_153"),
        (".", ""),
    ] {
        assert_eq!(codes(&Board::drawn(picture)), expected, "{picture}");
    }
}
