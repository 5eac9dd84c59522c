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
    reference::sparse_after(
        &pattern.on_board(size).unwrap(),
        pattern.rule.unwrap_or_default(),
        edges,
        generations.into(),
    )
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

#[test]
fn the_way_a_file_is_saved_does_not_change_its_pattern() {
    let meaning = |pattern: Pattern| (pattern.cells, pattern.rule, pattern.grid, pattern.generation);
    for sample in samples() {
        let (Ok(original), Ok(text)) = (read(&sample[..]), str::from_utf8(&sample)) else { continue };
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        if text.contains("```") || text.contains("[code]") {
            continue;
        }
        for (change, bytes) in variants(&text) {
            let variant = read(&bytes[..]).unwrap_or_else(|error| panic!("{change}: {error}\n{text}"));
            assert_eq!(meaning(variant), meaning(original.clone()), "{change}\n{text}");
        }
    }
}
