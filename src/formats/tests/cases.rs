//! The table of sample files: each is read, placed and stepped, and must give the listed answer.

use super::*;
use crate::world::{Edges, reference};

fn run(pattern: &Pattern, options: &str, generations: u32) -> Board {
    let (size, edges) = match options.split_whitespace().collect::<Vec<_>>()[..] {
        ["--size", size, "--edges", "wrap"] => (size.parse().unwrap(), Edges::Wrap),
        ["--size", size, "--edges", "dead"] => (size.parse().unwrap(), Edges::Dead),
        [] => (pattern.natural_size(32), pattern.grid.map_or(Edges::Wrap, |grid| grid.edges)),
        _ => panic!("unknown options {options:?}"),
    };
    let rule = pattern.rule.unwrap_or_default();
    reference::sparse_after(&pattern.on_board(size).unwrap(), rule, edges, generations.into())
}

#[test]
fn every_row_of_the_table_is_right() {
    let table = fs::read_to_string(fixtures().join("cases.tsv")).unwrap();
    assert!(table.lines().count() > 100);
    for row in table.lines().skip(1) {
        let columns: Vec<&str> = row.split('\t').collect();
        let [file, options, generations, expected, population, width, height, _] = columns[..] else { panic!("{row}") };
        let result = read(fs::File::open(fixtures().join("cases").join(file)).unwrap());
        if let Some(word) = expected.strip_prefix("refuse:") {
            let message = result.expect_err(row).to_string();
            assert!(message.to_lowercase().contains(&word.to_lowercase()), "{row}: {message}");
        } else {
            let board = run(&result.expect(row), options, generations.parse().unwrap());
            let live = board.bounding_box().unwrap_or_default();
            let found = format!("{} {} {}", board.population(), live.width, live.height);
            assert_eq!(found, format!("{population} {width} {height}"), "{row}");
        }
    }
}

/// The same text as other editors, mailers and forums would keep it.
fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{text}");
    vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no last line end", text.trim_end().into()),
        ("DOS end mark", format!("{text}\u{1a}").into()),
        ("upper case", text.to_ascii_uppercase().into()),
        ("lower case", text.to_ascii_lowercase().into()),
        ("blank lines around", format!("\n \n{text}\n\n\t\n").into()),
        ("indented", format!("\t{}", text.replace('\n', " \n\u{a0} ")).into()),
        ("evenly indented", format!("\t {}", text.replace('\n', "\n\t ")).into()),
        ("Latin-1", text.replace('\n', "\n\u{a0}").chars().map(|character| character as u8).collect()),
        ("UTF-8 with a mark", marked.clone().into()),
        ("UTF-16 LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16 without a mark", utf16(text, u16::to_le_bytes)),
        ("UTF-16 BE without a mark", utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes)),
        ("gzip", gzipped(text.as_bytes())),
        ("gzipped UTF-16", gzipped(&utf16(&marked, u16::to_le_bytes))),
        ("fenced", format!("# Look!\n***\nBob!\n```text\n{}\n```\nSo, 2 boats!\n", text.trim_end()).into()),
        ("tagged inline", format!("...\nSee: [CODE]{}[/CODE] Wow, 2 boats!\n", text.trim_end()).into()),
    ]
}

fn meaning(pattern: Pattern) -> impl PartialEq + std::fmt::Debug {
    (pattern.cells, pattern.rule, pattern.grid, pattern.generation)
}

#[test]
fn what_a_word_processor_puts_in_and_saves_as_windows_1252_is_never_misread() {
    let with_statements = [
        "!Rule: B36/S23\n!CXRLE Gen=5\n...O\n.O..\nOOO...\n",
        "#CXRLE Pos=-1,-2 Gen=5\n#r 23/36:T9,9\nx = 1, y = 1\no!",
        "#Life 1.05\n#R 23/36\n#G 7\n#P -4 -2\n.*\n#P 3 -1\n...*\n**",
        "#Life 1.06\n-1 -2\n3 4\n-5 0",
    ];
    let small_samples = samples().into_iter().filter(|sample| sample.len() < 1000);
    for sample in small_samples.chain(with_statements.map(Vec::from)) {
        let (Ok(original), Ok(text)) = (read(&sample[..]), str::from_utf8(&sample)) else { continue };
        for (typed, byte) in [(" ", 0xa0), ("-", 0x96), ("...", 0x85)] {
            for (at, _) in text.match_indices(typed) {
                let changed = [&sample[..at], &[byte], &sample[at + typed.len()..]].concat();
                if let Ok(found) = read(&changed[..]) {
                    assert_eq!(meaning(found), meaning(original.clone()), "{}", changed.escape_ascii());
                }
            }
        }
    }
}

#[test]
fn the_way_a_file_is_saved_does_not_change_its_pattern() {
    for sample in samples() {
        let (Ok(original), Ok(text)) = (read(&sample[..]), str::from_utf8(&sample)) else { continue };
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        if text.contains("```") || text.contains("[code]") {
            continue;
        }
        // Where spaces are the dead cells they must stay even, and the letters of states have a case.
        let has_blank_cells = text.lines().all(|line| line.chars().all(|symbol| " *".contains(symbol)));
        let has_letter_case = text.starts_with("#MCell") || original.rule.is_some_and(|rule| rule.states() > 2);
        for (change, bytes) in variants(&text) {
            let may_be_refused = match change {
                "indented" | "Latin-1" => has_blank_cells,
                "upper case" | "lower case" => has_letter_case,
                _ => false,
            };
            // A MAP rule's letters are digits, which another case makes others.
            if text.contains("MAP") && change.ends_with("case") {
                continue;
            }
            if may_be_refused && read(&bytes[..]).is_err() {
                continue;
            }
            let variant = read(&bytes[..]).unwrap_or_else(|error| panic!("{change}: {error}\n{text}"));
            assert_eq!(meaning(variant), meaning(original.clone()), "{change}\n{text}");
        }
    }
}
