//! What the table of sample files leaves out.

use super::*;
use crate::world::{Cell, Edges, Size};

#[test]
fn a_glider_is_found_however_it_is_pasted() {
    for text in [
        "x=3 y=3\nbo$2bo$3o",
        "y = 3; x = 3; colour = red, rule = \"Life\",\nbo$2bo$3o!",
        "x = 3, y = 3,\nrule = B3/S23\n\n#C between\nbo$\n\n#C within\n2b o$ 3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 0, y = 0, rule = B3/S23:T0,0\n5$4bo$5bo$3b3\u{200b}o!",
        "#R-pentomino's glider\n#R -1 -1\nx = 3, y = 3\n.A$2.A$3A!",
        "Dear all,\n\nx = 3, y = 3\nbo$2bo$3o!\nYours",
        "Run\n```sh\npetri run -\n```\non\n~~~\n.O\n..O\nOOO\n~~~\nand see.",
        "[code=rle]\n#C it ends with [/code]\nbo$2bo$3o\n[/code]\nNice",
        "```bo$2bo$3o!```",
        "`xq4_456`",
        "bo$2bo$3o!\n```",
        "#P 5 5\n.*\n#P 7 6\n*\n#P5 7\n***",
        "#Life 1.05\n#P -1 -1\n.*\n\n..*\n***\n#P -1 1\n*.*",
        "#Life 1.06\n2 2\n\n+1\t0\n2, 1\n0 2\n1 2\n1 2",
        "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n3 0 0 0 5\n4 0 6 0 0",
    ] {
        assert_eq!(pattern(text).cells, glider(), "{text}");
    }
}

#[test]
fn apgcodes_skip_columns_and_start_new_strips() {
    let cells: Vec<Cell> = pattern("xs5_1w1x1y11zg").cells.live_cells().collect();
    assert_eq!(cells, [(0, 0), (3, 0), (7, 0), (13, 0), (0, 9)].map(|(x, y)| Cell::new(x, y)));
}

#[test]
fn a_small_pattern_may_lie_far_out_in_a_macrocell_tree() {
    let branches: String = (4..=62).map(|level| format!("{level} 0 0 0 {}\n", level - 3)).collect();
    assert_eq!(pattern(&format!("[M2]\n.*$..*$***$\n{branches}")).cells, glider());
}

#[test]
fn names_comments_rules_and_generations_are_kept() {
    let high_life = Some("B36/S23".parse().unwrap());
    for text in [
        "#CXRLE Pos=1,1 Gen=5,000,000,000\n#N Dot\n#O Caf\u{e9}\n#r 23/36\nx = 1, y = 1\no!",
        "!Name: Dot\n!Rule: HighLife\n!CXRLE Gen=5000000000\n!\n!Caf\u{e9}\nO",
        "#Life 1.05\n#D Name: Dot\n#D Caf\u{e9}\n#R 23/36\n#G 5000000000\n*",
        "[M2] (golly)\n#R B36/S23\n#G 5000000000\n#N Dot\n#C Caf\u{e9}\n*$",
    ] {
        let latin1: Vec<u8> = text.chars().map(|character| character as u8).collect();
        for (found, comment) in [(pattern(text), "Café"), (read(&latin1[..]).unwrap(), "Caf\u{fffd}")] {
            assert_eq!(found.name.as_deref(), Some("Dot"), "{text}");
            assert_eq!(found.comments, [comment], "{text}");
            assert_eq!((found.rule, found.generation), (high_life, 5_000_000_000), "{text}");
        }
    }
    assert_eq!(pattern("!Rule: never touch it\nO").rule, None);
    assert_eq!(pattern("#r 23/36\nx = 1, y = 1, rule = Life\no!").rule, Some(Rule::LIFE));
}

#[test]
fn names_and_comments_are_bounded_and_cannot_steer_a_terminal() {
    let long = "\u{1b}[2J\u{202e}a\tb".repeat(500);
    let found = pattern(&format!("#N {long}\n#C {long}\n{}{GLIDER_RLE}", "#C more\n".repeat(2000)));
    let name = found.name.unwrap();
    assert!(name.starts_with("[2Ja b[2J"), "{name:?}");
    assert_eq!((name.len(), found.comments[0].len(), found.comments.len()), (200, 1000, 1000));
}

#[test]
fn cells_keep_their_place_on_a_grid_even_if_the_box_hangs_over() {
    for (text, picture) in [
        ("#CXRLE Pos=-2,-1\nx = 1, y = 1, rule = Life:T4,3\no!", "O.../..../...."),
        ("#CXRLE Pos=-5,-3\nx = 9, y = 9, rule = Life:T4,3\n4$6bo!", "..../..../...O"),
        ("#CXRLE Pos=-1,-1\nx = 1, y = 1, rule = Life:P4,3\n$bo!", "..../..O./...."),
        ("x = 50, y = 50, rule = Life:p3\n2o!", ".../OO./..."),
        ("#CXRLE Pos=99,99\nx = 5, y = 5, rule = Life:T3+0,3\n!", ".../.../..."),
    ] {
        let found = pattern(text);
        assert_eq!(found.on_board(found.natural_size(32)).unwrap(), Board::drawn(picture), "{text}");
    }
    let grid = pattern("x = 1, y = 1, rule = B3/S23:P30\no!").grid.unwrap();
    assert_eq!((grid.size, grid.edges), (Size::square(30), Edges::Dead));
}

#[test]
fn grids_that_cannot_be_run_exactly_are_refused() {
    for (grid, words) in [
        ("T30+7,20", "shifted torus"),
        ("T0,68", "endless tube"),
        ("P2,9", "too small"),
        ("T200000,9", "too large"),
        ("T99999999999999999999,9", "too large"),
        ("K9*,9", "Klein"),
        ("C9,9", "cross-surface"),
        ("S9", "sphere"),
        ("T9,x", "T40,30"),
        ("T3,3", "outside"),
    ] {
        assert_refused(format!("x = 4, y = 1, rule = B3/S23:{grid}\n4o!"), words);
    }
    assert_refused("#CXRLE Pos=4,0\nx = 2, y = 1, rule = B3/S23:T9,9\n2o!", "outside");
}

#[test]
fn a_bad_character_is_reported_with_its_line() {
    for (text, expected_line, expected) in [
        ("x = 3, y = 3\r\nbo$\r2b\u{e9}$3o!", 3, 'é'),
        ("!Name: a\n\n.O\n.\u{1b}O", 4, '\u{1b}'),
        ("#Life 1.05\n#P\n.*x", 3, 'x'),
        ("xs4_3-3", 1, '-'),
    ] {
        match read(text.as_bytes()) {
            Err(ReadError::AtLine { line, fault: Fault::Character { found, .. } }) => {
                assert_eq!((line, found), (expected_line, expected));
            }
            other => panic!("{text:?} gave {other:?}"),
        }
    }
}

#[test]
fn doubtful_text_is_refused_rather_than_guessed_at() {
    for (text, words) in [
        ("Bob!\nWas he here?", "not a pattern"),
        ("2024", "not a pattern"),
        ("$12", "not a pattern"),
        ("x = three, y = 3, rule = B36/S23\nbo$2bo$3o!", "line 1"),
        ("#C only a comment", "no cells"),
        ("x = 3, y = 3\nbo$2bo$3o\nThanks for looking!", "line 3"),
        ("#Life 1.06\n1 2\n3 4 5", "line 3"),
        ("#Life 1.05\n#P here\n*", "line 2"),
        ("#CXRLE Gen=-1\nx = 1, y = 1\no!", "generation"),
        ("!Rule: B2-z/S12\nOO", "'z'"),
        ("[M2]\n1 0 2 0 0", "state 2"),
        ("[M2]\n*$\n4 1 2 0 0", "later"),
        ("[M2]\n*$\n5 1 0 0 0", "level"),
        ("[M2]\n.........*$", "8 by 8"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "prefix"),
        ("ov_s23", "prefix"),
        ("xs4_33y", "apgcode"),
        ("xs4_33\nxp2_7", "one apgcode"),
    ] {
        assert_refused(text, words);
    }
}

#[test]
fn characters_and_line_ends_may_straddle_a_chunk() {
    for padding in 65_520..65_540 {
        let found = pattern(&format!("!{}\n!\u{1f600}\nO\r\nO", " ".repeat(padding)));
        assert_eq!((found.cells, found.comments), (Board::drawn("O/O"), vec!["\u{1f600}".to_owned()]));
    }
}
