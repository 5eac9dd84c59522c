//! Cells as people and other programs type them.

use proptest::{prelude::*, sample::select};

use super::*;
use crate::world::{Edges, Size, Soup};

#[test]
fn a_glider_is_found_however_it_is_typed() {
    for text in [
        " *\n  *\n***",
        "\t   x \n\t    x\n\t  xxx",
        " O\n..O\nOOO",
        ".O.\n\t..O\n\tOOO",
        " #\n  #\n###",
        "# A glider\n#\n.#.\n..#\n###",
        "##########\n# A glider\n##########\n.#\n..#\n###",
        "#########\n.O\n..O\nOOO",
        "-1-\n--1\n111",
        "_@_\n__@\n@@@",
        ".0\n..0\n000",
        "0#0\n00#\n###",
        "·■·\n··■\n■■■",
        "⬜\u{fe0f}⬛\u{fe0f}⬜\u{fe0f}\n⬜⬜⬛\n⬛⬛⬛",
        "⬛🟩⬛\n⬛⬛🟩\n🟩🟩🟩",
        "010\n001\n111",
        "0 1 0\n0 0 1\n1 1 1",
        ".  #  .\n.  .  #\n#  #  #",
        "0,1,0\r\r\n0,0,1\r\r\n1,1,1\r\r\n",
        "# A glider\n #\n  #\n###",
        "# Glider\n#########\n.#.\n..#\n###",
        "Glider\n******\n\n.*.\n..*\n***",
        "glider = [\n[0,1,0], # the head\n[0,0,1], // more\n[1,1,1],\n]",
        "np.array([[0,1,0],\n[0,0,1],\n[1,1,1]])",
        "20\n.0.\n..0\n000",
        "10\n10\n0 1 0\n0 0 1\n1 1 1",
        "10 x 10\n1 0 # the head\n2 1\n0 2\n1 2\n2 2",
        "#MCLife 1.0\n#RULE 23/3\n#L.A$\n#L..A$\n#LAAA",
        "sep=;\n0;1;0\n0;0;1\n1;1;1\n;;",
        "Glider,,\n,X,\n,,X\nX,X,X",
        " ,X, \n , ,X\nX,X,X",
        "\tx\t\n\t\tx\nx\tx\tx",
        "a,b,c\n\"0\",\"1\",\"0\"\n0, 0, 1,\nTRUE,true,1",
        "0.0 1.0 0.0\n0.0 0.0 1.0\n1.000e+00 1. 1.0",
        "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "int glider[3][3] = {\n  {0,1,0},\n  {0,0,1},\n  {1,1,1}\n};",
        "[\n  \" * \",\n  \"  *\",\n  \"***\"\n]",
        "glider = np.array([[0,1,0],\n    [0,0,1],\n    [1,1,1]])",
        "{\n \"cells\": [[1, 0],\n [2, 1], [0, 2], [1, 2], [2, 2]]\n}",
        ".A\n..A\nAAA",
        "3 3 20\n.O.\n..O\nOOO",
        "3 3\n0 1 0\n0 0 1\n1 1 1",
        "10 10\n0100000000\n0010000000\n1110000000",
        "10\n0100000000\n0010000000\n1110000000\n100",
        "10\n.#\n..#\n###",
        "20\n50 50\n.*.\n..*\n***",
        "Glider\n7\n8\n  \n  X\n   X\n XXX",
        "Glider\n------\n.O\n..O\nOOO\nIt flies to the south-east.",
        "// O = alive, . = dead\n.O\n..O\nOOO",
        ":glider: It is as wide as\n   3.\n\t.*.\n\t..*\n\t***",
        "[code]Not closed.\n[code]\n.O\n..O\nOOO\n[/code]",
        "See this:\n```\n  #\n   #\n ###\n```\nNice!",
        "[code].#.\n..#\n###[/code]",
        "1 0\n2 1\n0 2\n1 2\n2 2",
        "x,y\n11,10\n12,11\n10,12\n11,12\n12,12",
        "25\n5\n(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)",
        "[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]",
        "#A\n1 0\n#R 2 1\n0 0\n#P 0 2\n***",
        "#P\n *\n  *\n***",
        "#P 0 0\n *\n#P 0 1\n  *\n* *\n#P 1 2\n*",
        "! \"glider\"\n1k1h@!\n.O\n2.O\n3O",
        ".O\n2.O\nOOO",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#CCOLORS 9\n#L .A$2.\n#L C$AaB\n#L B",
        "#C [[ LABEL 0 0 4 \"do not paste me\" ]] and paste it\nx = 3, y = 3\nbo$2bo$3o! [[ ZOOM 4 ]]",
    ] {
        assert_eq!(pattern(text).cells, glider(), "{text}");
    }
}

#[test]
fn no_row_is_taken_for_a_comment_or_a_title() {
    for (text, picture) in [
        ("##\n##", "OO/OO"),
        ("#\n#\n#", "O/O/O"),
        ("# A block\n##\n##", "OO/OO"),
        ("# #\n ##\n #", "O.O/.OO/.O."),
        ("#.#\n.##\n.#.", "O.O/.OO/.O."),
        ("[code]OOO\n..O\n.O[/code]", "OOO/..O/.O."),
        ("111\n001\n010", "OOO/..O/.O."),
        ("#\n#O\n#R\n0 0\n0 1\n1 0\n1 1", "OO/OO"),
        ("1 1\n1 1\n0 0", "OO/OO"),
        ("Blinker\nOOO\n...", "OOO"),
        (":blinker: (p2) The smallest.\n\t***", "OOO"),
        ("OO\n\nOO\n\nOO", "OO/../OO/../OO"),
        (".O.\n\n..O\n\nOOO", ".O./.../..O/.../OOO"),
        ("01001\n10000\n10001\n1111", ".O..O/O..../O...O/OOOO."),
        ("111\n111\n000111\n000111\n000111", "OOO.../OOO.../...OOO/...OOO/...OOO"),
        ("2\n10\n0000110000\n0000110000", "OO/OO"),
        (":blinker: (p2) The smallest.\n        ***", "OOO"),
        ("! Two\n2O\n\n.\n10.O", "OO........./.........../.........../..........O"),
    ] {
        assert_eq!(pattern(text).cells, Board::drawn(picture), "{text}");
    }
}

#[test]
fn what_could_be_read_in_two_ways_is_refused() {
    for (text, words) in [
        ("XOX\nXXO\nOOO", "either may be live"),
        ("o*o\noo*\n***", "either may be live"),
        (".1.\n0.1\n111", "either may be live"),
        ("  *\n    *\n* * *", "keep the cells apart"),
        ("\t*\n    **\n   *", "unevenly"),
        (".O\n  ..O\n OOO", "unevenly"),
        ("..O ..O\nOOO OOO", "' '"),
        ("  ██\n    ██\n██████", "one character wide"),
        ("The glider looks like this: .O.\n..O\nOOO", "line 1"),
        ("[\n[\n0,\n1\n],\n[\n1,\n1\n]\n]", "more than one picture"),
        (".q.\n..O\nOOO", "line 1"),
        (".O.\n..O\nOOO  <- the tail", "line 3"),
        (".#.\n#.q\n###", "line 2"),
        (".O.\n#.O\nOOO", "line 2"),
        ("0 2 0\n0 0 1\n1 1 1", "line 1"),
        (".#.\n\n..#\n\n###", "blank lines"),
        ("0,1,0\n0,0,1\n1,1,1 is the last row", "line 3"),
        ("[[0,1,0],\n[0,0,1],\n[1,1,1]], dtype=int)", "line 3"),
        (":ab: A thing\n\t.bbb\n\t..*.\n\t***.", "line 2"),
        ("! One\n..O and more\n2.O\n3O", "line 2"),
        ("10\n10\n0100\n0010\n1110", "short row"),
        ("3 3\n0 1 0 0 0 1 1 1 1", "all the rows"),
        (".#.\n..#\n###\n\n#\n# The end", "empty comment"),
        ("# Some cells\n#\n#.#\n###\n..#", "empty comment"),
        ("!Name: A\n.O\n..O\nOOO\n!Name: B\nOO\nOO", "more than one picture"),
        ("1 0 head\n2 1\n0 2\n1 2", "line 1"),
        ("−1 0\n0 1\n1 1\n2 1", "line 1"),
        ("10 10\n8 7\n9 8\n7 9\n8 9\n9 9", "board's size"),
        ("100 5\n11 10\n12 11\n10 12\n11 12\n12 12", "a count"),
        ("generation,population\n0,5\n1,5\n2,6", "may not be cells"),
        ("x = 3, y = 3\n.O.\n..O\nOOO!", "no $"),
        ("x = 2, y = 2\n01\n11\n!", "no $"),
        ("x=1 y=0\nx=2 y=1", "line 2"),
        ("#Rule: WireWorld\n.O\n..O\nOOO", "WireWorld"),
        ("2 2 2\n0 0 1\n1 1 1", "line 1"),
        ("OO\nOO\nand later\n.O\n..O\nOOO", "more than one picture"),
        ("OO\nand later\n.O\n..O\nOOO", "more than one picture"),
        ("# A glider\n#\n #\n  #\n###", "empty comment"),
        ("0 0\n0 1\n1 0\n1 1", "two cells wide"),
        ("2 2\n1 0\n1 1", "two cells wide"),
        ("20 20\n1 0\n2 1\n0 2\n1 2\n2 2", "board's size"),
        ("1 0\n2 1\n0 2\n1 2\n2 2\n-1 -1", "mark the end"),
        ("1 0 5\n2 1\n0 2\n1 2", "line 1"),
        ("row,col\n0,1\n1,2\n2,2", "row first"),
        ("year,count\n2001,5\n2002,70", "not a pattern"),
        ("....\n....", "no live cells"),
        ("0,0,0\n0,0,0", "no live cells"),
        ("! Two\n2O\n12\n2O", "line 3"),
        ("x = 3, y = 3\n.O.\n..O\nOOO", "no $"),
        ("Rule: WireWorld\n.O\n..O\nOOO", "WireWorld"),
    ] {
        assert_refused(text, words);
    }
}

#[test]
fn what_is_not_followed_is_refused_by_name() {
    for (text, words) in [
        ("#I gun.life 10 0\n#P\n**\n**", "XLife's #I"),
        ("#I gun", "XLife's #I"),
        ("#I:gun 0 0\n#P\n**", "XLife's #I"),
        ("#I gun 3 4 # the first\n#P\n**", "XLife's #I"),
        ("#B two blocks\n#P\n**\n#E", "#B and #E"),
        ("#P 0 0\nbo$2bo$3o!\n#P 10 0\n2o$2o!", "XLife's sections"),
        ("#C[[ PASTE 3o! 9 9 ]]\nx = 0, y = 0\n!", "script"),
        ("x = 1, y = 1, rule = B3/S23Investigator\nA!", "rule tables"),
        ("#MCell 4.20\n#GAME Generations\n#L A", "#RULE line"),
        ("#MCell 4.20\n#L A\n#MCell 4.20\n#L A", "one pattern"),
        ("#P\n**\n#B part\n#P\n*\n#E", "#B and #E"),
        ("#T 20 20\n#R\n0 0\n0 1", "#T line"),
        ("#M\nx = 1, y = 1\no!\n#M 5 5\nx = 1, y = 1\no!", "#M sections"),
        ("**\n#P 10 10\n**", "#P line"),
        ("#C [[ RLE a 3o!\n#C PASTE a 0 0 ]]\nx = 2, y = 1\n2o!", "script"),
        ("x = 1, y = 1\nb! [[ RANDOMIZE ]]", "script"),
        ("x = 0, y = 0\n[[ PASTE 3o! 0 0 ]]", "script"),
        ("#MCell 4.20\n#GAME Rules table\n#RULE 1,0,0\n#L A", "Rules table"),
        ("#MCell 4.20\n#GAME Weighted Life\n#GOLLY NoSuchRule\n#L A", "Weighted Life"),
        ("#MCell 4.20\n#DIV #SYSTEM,act=1\n#L A", "diversities"),
        ("#MCell 4.20\n#L A\n#RULE 23/36", "above the #L"),
        ("#MCell 4.20\n#RULE 23/3", "no live cells"),
    ] {
        assert_refused(text, words);
    }
}

#[test]
fn a_life_file_may_hold_an_empty_board() {
    for text in ["#Life 1.05\n#D Nothing", "#Life 1.05\n#P 0 0\n...", "#P 0 0\n...", "#Life 1.06"] {
        assert_eq!(pattern(text).cells.population(), 0, "{text:?}");
    }
}

#[test]
fn prose_gives_a_picture_its_name_rule_and_comments() {
    let entry = pattern(":walker: (p4) Small.\n   Rule: B36/S23\n\t.*\n\t**\n   Found in 1970.");
    assert_eq!((entry.name.as_deref(), entry.rule), (Some("walker"), Some("B36/S23".parse().unwrap())));
    assert_eq!(entry.comments, ["(p4) Small.", "Found in 1970."]);
    for heading in ["B2/S", "rule /2", "# Rule = Seeds", "#RULE B2/S", "!Rules: B2/S", "\"rule\": \"B2/S\","] {
        assert_eq!(pattern(&format!("{heading}\n.*\n**")).rule, Some("B2/S".parse().unwrap()), "{heading}");
    }
    assert_eq!(pattern("x = 1, y = 1, rules = /2\no!").rule, Some("B2/S".parse().unwrap()));
    assert_eq!(pattern("#U 23/36\n#R\n0 0").rule, Some("B36/S23".parse().unwrap()));
}

#[test]
fn mcell_cells_lie_where_golly_puts_them() {
    for (board, wrap, edges, picture) in
        [("5x4", 1, Edges::Wrap, "...../...../..OO./....."), ("4x3", 0, Edges::Dead, "..../.OO./....")]
    {
        let found = pattern(&format!("#MCell 4.00\n#RULE 23/36\n#BOARD {board}\n#WRAP {wrap}\n#D Two\n#L 2A"));
        assert_eq!(found.on_board(found.natural_size(0)).unwrap(), Board::drawn(picture));
        assert_eq!((found.edges(), found.rule), (Some(edges), Some("B36/S23".parse().unwrap())));
        assert_eq!(found.comments, ["Two"]);
    }
}

#[test]
fn a_picture_may_show_its_live_mark_only_after_a_long_way() {
    for (dead, live) in [("0", "1"), (".", "#"), ("0,", "1,")] {
        let text = format!("{}{}", format!("{}\n", dead.repeat(1000)).repeat(400), live.repeat(3));
        assert_eq!(pattern(&text).cells, Board::drawn("OOO"), "{live}");
    }
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn any_picture_is_read_as_drawn(
        (width, height, seed) in (6..40u32, 4..20u32, any::<u32>()),
        (dead, separator) in select(&[
            (".", ""), (" ", ""), ("0", ""), ("-", ""), (".", " "), ("0", " "), ("0", ", "), ("", ";"), ("", "\t"),
        ][..]),
        live in select(&["O", "*", "#", "x", "X", "1", "█"][..]),
        indent in select(&["", "\t", "   "][..]),
        heading in select(&["", "!Name: Soup\n", "# A soup\n", "A soup, as it was found:\n\n", "64 48\n"][..]),
    ) {
        let board = Soup::half(seed).board(Size::new(width, height)).unwrap();
        let mut rows = vec![vec![dead; width as usize]; height as usize];
        board.live_cells().for_each(|cell| rows[cell.y as usize][cell.x as usize] = live);
        let rows: String = rows.iter().map(|row| format!("{indent}{}\n", row.join(separator))).collect();
        let text = format!("{heading}{rows}");
        prop_assert_eq!(pattern(&text).cells, board.cropped(board.bounding_box().unwrap()).unwrap(), "{}", text);
    }
}
