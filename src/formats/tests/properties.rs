//! Facts that hold for any board, comment or bytes, tried on seeded random ones.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

use super::*;
use crate::world::{Density, Edges, Size, Soup};

/// Text that means something to a reader, or that some program takes for a line break.
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "\n", "\r", "\r\n", "\u{b}", "\u{c}", "\u{1c}", "\u{85}", "\u{2028}", "\u{2029}", "\0", "\u{1b}", " ", "é", "```",
    "`", "[code]", "[/code]", "~~~", "#", "!", "$", "3o", "b", ".", "*", "O", "-", "9", "99999", "x = 2, y = 2",
    ", rule = ", "B36/S23", ":T5,5", "#R ", "#P ", "Rule: B2/S", "Name:", "CXRLE Pos=1,1 Gen=7", "#Life 1.06", "[M2]",
    "#MCell", "#L ", "#RULE /2/3", "History", "pA", "1 0 2 0 0", ",", "\t", "0", "1", "[", "]", "\"", "■",
    "4 1 1 1 1", "xs4_", "a comment that is long enough to be wrapped",
];

fn fragments() -> impl Strategy<Value = String> {
    vec(select(FRAGMENTS), 0..12).prop_map(|fragments| fragments.concat())
}

fn formats() -> impl Strategy<Value = Format> {
    select(&[Format::Rle, Format::Plaintext][..])
}

fn boards() -> impl Strategy<Value = Board> {
    let widths = prop_oneof![3..200u32, select(&[64, 128, 1500][..])];
    (widths, 3..70u32, select(&[0.0, 0.4, 10.0, 50.0, 99.0, 100.0][..]), any::<u32>()).prop_map(
        |(width, height, percent, seed)| {
            Soup { density: Density::from_percent(percent), seed }.board(Size::new(width, height)).unwrap()
        },
    )
}

fn rules() -> impl Strategy<Value = Rule> {
    (vec(1..9u8, 0..9), vec(0..9u8, 0..9)).prop_map(|(birth, survival)| {
        let digits = |counts: Vec<u8>| counts.iter().map(u8::to_string).collect::<String>();
        format!("B{}/S{}", digits(birth), digits(survival)).parse().unwrap()
    })
}

/// Whatever is read loses no cell on its own board, and whatever is refused gets one short, printable line.
fn check_outcome(bytes: &[u8]) {
    match read(bytes) {
        Ok(found) if found.natural_size(0).cells() < 1 << 22 => {
            assert_eq!(found.on_board(found.natural_size(0)).unwrap().population(), found.cells.population());
        }
        Ok(_) => {}
        Err(error) => {
            let message = error.to_string();
            assert!(message.len() < 700 && !message.contains(char::is_control), "{message:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn a_whole_board_comes_back_exactly(
        board in boards(),
        rule in rules(),
        edges in select(&[Edges::Wrap, Edges::Dead][..]),
        generation: u64,
        format in formats(),
    ) {
        let export = Export { rule, whole_board: Some((edges, generation)), ..selection(&board) };
        let found = pattern(&written(format, &export));
        prop_assert_eq!(found.on_board(found.natural_size(32)).unwrap(), board);
        prop_assert_eq!((found.rule, found.grid.unwrap().edges, found.generation), (Some(rule), edges, generation));
    }

    #[test]
    fn a_selection_comes_back_from_tidy_rle(board in boards()) {
        let text = written(Format::Rle, &selection(&board));
        for line in text.lines().skip(1) {
            prop_assert!(line.len() <= 70 && line.ends_with(['b', 'o', '$', '!']), "{line}");
        }
        let joined = text.replace('\n', "");
        prop_assert!(!joined.contains("b$") && !joined.contains("b!") && !joined.contains("$!"));
        prop_assert_eq!(pattern(&text).cells, board);
    }

    #[test]
    fn coordinates_in_any_order_and_place_give_the_same_cells(board in boards(), left: i32, top: i32) {
        let Some(live) = board.bounding_box() else { return Ok(()) };
        let line = |x: u32, y: u32| format!("{} {}\n", i64::from(left) + i64::from(x), i64::from(top) + i64::from(y));
        let mut lines: Vec<String> = board.live_cells().map(|cell| line(cell.x, cell.y)).collect();
        lines.reverse();
        prop_assert_eq!(pattern(&format!("#Life 1.06\n{}", lines.concat())).cells, board.cropped(live).unwrap());
    }

    #[test]
    fn a_name_or_comment_stays_on_its_comment_lines(
        name in fragments(),
        comments in vec(fragments(), 0..3),
        format in formats(),
    ) {
        let cells = glider();
        let text = written(format, &Export { name: Some(&name), comments: &comments, ..selection(&cells) });
        let data = |text: &str| text.split('\n').filter(|line| !line.starts_with(['#', '!'])).collect::<String>();
        prop_assert_eq!(data(&text), data(&written(format, &selection(&cells))));
        let breaks_out = |symbol: char| symbol.is_control() || "\u{2028}\u{2029}".contains(symbol);
        for line in text.split('\n') {
            prop_assert!(line.chars().count() <= 70 && !line.contains(breaks_out), "{line:?}");
            prop_assert!(!line.contains("```") && !line.contains("[/code]"), "{line:?}");
        }
        for posted in [format!("[code]{text}[/code]"), format!("```\n{text}```"), text] {
            let found = pattern(&posted);
            prop_assert_eq!(&found.cells, &cells);
            prop_assert_eq!((found.rule.unwrap_or_default(), found.grid, found.generation), (Rule::LIFE, None, 0));
        }
    }

    #[test]
    fn no_bytes_make_a_reader_panic(bytes in vec(any::<u8>(), 0..60), text in fragments()) {
        check_outcome(&bytes);
        check_outcome(text.as_bytes());
    }

    #[test]
    fn no_damage_to_a_file_makes_a_reader_panic(
        mut bytes in select(samples()),
        edits in vec((any::<Index>(), select(FRAGMENTS), 0..3usize), 1..4),
    ) {
        for (place, fragment, removed) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + removed), fragment.bytes());
            check_outcome(&bytes);
        }
    }
}
