//! Files under rules other than Life's kind. The spellings and places are bgolly's.

use super::*;
use crate::{
    count::Count,
    rule::{Phase, tests::rules_of_every_family},
    world::{Cell, Edges, PlaneSnapshot, Point, Size, Snapshot, Tree, World},
};

fn states_of(board: &Board) -> Vec<Vec<u8>> {
    let Size { width, height } = board.size();
    (0..height).map(|y| (0..width).map(|x| board.state(Cell::new(x, y))).collect()).collect()
}

fn bytes_of(format: Format, export: &impl Writable) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes, format, export).unwrap();
    bytes
}

fn formats_for(rule: Rule) -> impl Iterator<Item = Format> {
    [Format::Rle, Format::Macrocell].into_iter().chain((rule.states() == 2).then_some(Format::Plaintext))
}

#[test]
fn states_are_spelled_as_golly_spells_them() {
    let rle = "x = 6, y = 2, rule = /2/256\nA.2XpAyO$5.B!\n";
    let found = pattern(rle);
    assert_eq!(states_of(&found.cells), [[1, 0, 24, 24, 25, 255], [0, 0, 0, 0, 0, 2]]);
    let rule = found.rule.unwrap();
    assert_eq!(Clipping::of(&found.cells, rule, Phase::Even).unwrap().unwrap().rle, rle);
    assert_eq!(Clipping::of_plane(&found.on_plane().unwrap().tree, rule).unwrap().unwrap().rle, rle);
    for text in [
        "x = 6, y = 2, rule = B2/S/C256\nob2Xp\nAy O$5bB",
        "#MCell 4.20\n#GAME Generations\n#RULE /2/\n#RULE 256\n#L A.2XaAj\n#L O$5.B",
        "[M2]\n#R /2/256\n1 1 0 0 0\n1 24 24 0 0\n2 1 2 0 0\n1 25 255 0 2\n2 4 0 0 0\n3 3 5 0 0",
    ] {
        assert_eq!(pattern(text).cells, found.cells, "{text}");
    }
}

#[test]
fn a_run_of_one_state_may_be_long() {
    let cells = pattern("x = 0, y = 0, rule = /2/9\n3.200H61.C!").cells;
    assert_eq!(states_of(&cells), [[vec![8; 200], vec![0; 61], vec![3]].concat()]);
    assert_refused("x = 0, y = 0, rule = /2/9\n131072.A!", "too large");
    let far = read_within(&b"x = 0, y = 0, rule = /2/9\nB999999999999.C!"[..], Reach::Plane).unwrap();
    assert_eq!(far.on_plane().unwrap().tree.bounding_box().unwrap().width, 1_000_000_000_001_u64.into());
}

#[test]
fn a_macrocell_with_many_states_has_nodes_of_level_one() {
    let mut cells = Board::new(Size::new(2, 1)).unwrap();
    cells.set_state(Cell::new(1, 0), 2).unwrap();
    let tree = Tree::of_board(&cells, Tree::CENTRE).unwrap();
    let text = String::from_utf8(bytes_of(Format::Macrocell, &PlaneExport::part(&tree, "/2/3".parse().unwrap())));
    let nodes = "#R /2/3\n1 0 2 0 0\n2 1 0 0 0\n3 2 0 0 0\n4 3 0 0 0\n5 4 0 0 0\n6 0 0 0 5\n";
    assert_eq!(text.unwrap().split_once('\n').unwrap().1, nodes);
}

#[test]
fn boards_and_planes_come_back_under_every_rule() {
    for seed in 0..4 {
        for rule in rules_of_every_family(seed) {
            let cells = Board::of_random_states(Size::new(131, 40 + seed), rule.states(), seed);
            let edges = [Edges::Wrap, Edges::Dead][seed as usize / 2];
            let board = Snapshot::new(World::new(cells.clone(), edges), rule, seed.into());
            let tree = Tree::of_board(&cells, Point::new(-70, 1000)).unwrap();
            let plane = PlaneSnapshot::new(tree, rule, Count::from(u64::from(seed)));
            for format in formats_for(rule) {
                let found = read(&bytes_of(format, &Export::whole_board(&board).unwrap())[..]).unwrap();
                let world = World::new(found.on_board(found.natural_size(0)).unwrap(), found.edges().unwrap());
                assert_eq!(Snapshot::new(world, found.rule.unwrap(), found.generation), board, "{rule} {format:?}");
                let reading = read_within(&bytes_of(format, &PlaneExport::whole(&plane))[..], Reach::Plane).unwrap();
                assert_eq!(reading.on_plane().unwrap(), plane, "{rule} {format:?}");
            }
        }
    }
}

#[test]
fn a_rule_in_a_header_may_hold_commas_signs_and_padding() {
    let map = format!("MAP{}w", "Ab+/o".repeat(17));
    for spelling in ["R5,C0,M1,S34..58,B34..45,NM", "B2-a/S12", "345/2/4", "Brian's Brain", &map, &format!("{map}==")] {
        for (suffix, grid) in [("", None), (":T30,20", Some(Size::new(30, 20)))] {
            for text in [
                format!("x = 1, y = 1, rule = {spelling}{suffix}\no!"),
                format!("rule={spelling}{suffix}, x=1, y=1 o!"),
                format!("#R {spelling}{suffix}\nx = 1, y = 1\no!"),
                format!("!Rule: {spelling}{suffix}\nO"),
            ] {
                let found = pattern(&text);
                let meaning = (found.rule, found.grid.map(|grid| grid.size));
                assert_eq!(meaning, (Some(spelling.parse().unwrap()), grid), "{text}");
            }
        }
    }
}

#[test]
fn a_larger_than_life_grid_is_at_least_twice_the_range() {
    let found = pattern("x = 1, y = 1, rule = R10,C0,M1,S1..2,B3..4,NM:T2,50\no!");
    assert_eq!(found.grid.unwrap().size, Size::new(20, 50));
    let narrow = Board::new(Size::new(19, 50)).unwrap();
    let export = Export { whole_board: Some((Edges::Wrap, 0)), ..Export::part(&narrow, found.rule.unwrap()) };
    assert!(write(Vec::new(), Format::Rle, &export).unwrap_err().to_string().contains("20 or more"));
}

#[test]
fn under_a_history_or_super_rule_the_odd_states_are_live() {
    for (text, rule) in [
        ("x = 3, y = 3, rule = B36/S23History\nBCD$2.E$AoA!", "B36/S23"),
        ("x = 3, y = 3, rule = B2-a/S12Super:T9,9\nXpAH$2BO$3W!", "B2-a/S12"),
        ("[M2]\n#R LifeHistory\n1 2 3 0 4\n1 0 0 5 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4", "B3/S23"),
    ] {
        assert_eq!((pattern(text).cells, pattern(text).rule), (glider(), Some(rule.parse().unwrap())), "{text}");
        assert_eq!(read_within(text.as_bytes(), Reach::Board).unwrap().warning(), None);
    }
    let walled = read_within(&b"x = 3, y = 1, rule = LifeHistory\nAFA!"[..], Reach::Board).unwrap();
    assert!(walled.warning().unwrap().contains("state 6"));
}

#[test]
fn a_state_that_the_rule_lacks_is_refused() {
    for (text, words) in [
        ("x = 1, y = 1, rule = /2/3\nC!", "state 3, but the rule has only 3"),
        ("x = 1, y = 1, rule = /2/256\nyP!", "state 256"),
        ("x = 1, y = 1, rule = /2/3\nAp!", "'p'"),
        ("x = 1, y = 1, rule = B3/S23\n.AB!", "state 2"),
        ("x = 1, y = 1, rule = B3/S23\nD!", "state 4"),
        ("x = 1, y = 1, rule = LifeHistory\nG!", "state 7"),
        ("x = 1, y = 1, rule = LifeSuper\npB!", "state 26"),
        ("x = 2, y = 1\noB\n#R /2/3\n!", "above the cells"),
        ("[M2]\n#R /2/3\n1 0 3 0 0", "state 3"),
        ("#MCell 4.20\n#GAME Generations\n#RULE /2/3\n#L AC", "state 3"),
        ("x = 1, y = 1, rule = WireWorld\nC!", "rule tables"),
    ] {
        assert_refused(text, words);
    }
}

#[test]
fn a_rule_that_would_fill_the_plane_needs_a_board() {
    for (rule, needs_a_board) in [("2/0/3", true), ("2/1/3", false), ("B0/S2", false), ("B3/S23:T9", true)] {
        let reading = read_within(format!("x = 1, y = 1, rule = {rule}\no!").as_bytes(), Reach::Plane).unwrap();
        assert_eq!(reading.needs_a_board(), needs_a_board, "{rule}");
    }
}

#[test]
fn rle_that_stops_short_of_its_header_without_an_end_gets_a_warning() {
    for (data, is_warned) in [("bo$2b", true), ("bo$2bo", true), ("bo$2bo!", false), ("bo$2bo$3o", false)] {
        let reading = read_within(format!("x = 3, y = 3\n{data}").as_bytes(), Reach::Plane).unwrap();
        assert_eq!(reading.warning().is_some_and(|warning| warning.contains("cut off")), is_warned, "{data}");
    }
}

#[test]
fn plaintext_refuses_more_than_two_states() {
    let rule = "/2/3".parse().unwrap();
    let on_board = write(Vec::new(), Format::Plaintext, &Export::part(&glider(), rule));
    let on_plane = write(Vec::new(), Format::Plaintext, &PlaneExport::part(&Tree::default(), rule));
    for refused in [on_board, on_plane] {
        assert!(refused.unwrap_err().to_string().contains("two states"));
    }
}
