//! Tells whether lines of two numbers, with no header to say so, are the places of cells.

use std::collections::HashSet;

use super::outline::is_row;
use crate::{
    formats::{Fault, ReadError, life106::pairs_of, scan::is_digits, text::Line},
    world::Point,
};

const REMEDY: &str = "if each line is the X and Y of a live cell, put the line #Life 1.06 above them";

/// The line on which the pairs start. `lines` has no comments or blank lines.
pub fn find(lines: &[&Line]) -> Result<Option<u64>, ReadError> {
    let pairs: Vec<Vec<Point>> = lines.iter().map(|line| pairs_of(line.text).unwrap_or_default()).collect();
    let Some(start) = pairs.iter().position(|pairs| !pairs.is_empty()) else { return Ok(None) };
    let is_other_row = |(line, pairs): &(&&Line, &Vec<Point>)| pairs.is_empty() && is_row(line);
    let rows_below = lines.iter().zip(&pairs).skip(start).filter(is_other_row).count();
    let cells = pairs.concat();
    if cells.len() < 2 || cells.len() <= rows_below {
        return Ok(None);
    }
    let first_line = lines[start].number;
    let ambiguous = |doubt, line| Err(Fault::Ambiguous { doubt, remedy: REMEDY }.at(line));
    let places: HashSet<(i64, i64)> = cells.iter().map(|cell| (cell.x, cell.y)).collect();
    let has_height_first =
        cells[0].x.max(cells[0].y) > 1 && [cells[0].x, cells[0].y].contains(&(cells.len() as i64 - 1));
    if cells[usize::from(has_height_first)..].iter().all(|cell| (0..2).contains(&cell.x) && (0..2).contains(&cell.y)) {
        let has_repeats = places.len() < cells.len();
        let doubt = "these may be coordinates, or a picture two cells wide";
        return if has_repeats { Ok(None) } else { ambiguous(doubt, first_line) };
    }
    let has_neighbour = |cell: &Point| {
        let around = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))).filter(|&offset| offset != (0, 0));
        around.into_iter().any(|(dx, dy)| places.contains(&(cell.x + dx, cell.y + dy)))
    };
    // Any table of two columns has pairs of numbers, but a pattern has cells that touch.
    if !cells.iter().any(has_neighbour) {
        return if start > 0 {
            Ok(None)
        } else {
            ambiguous("these numbers may not be cells, as no two touch", first_line)
        };
    }
    lines[..start].iter().try_for_each(|line| check_heading(line.text).map_err(|fault| fault.at(line.number)))?;
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    let is_within =
        |cell: &Point| cell.x.max(cell.y) <= first.x.max(first.y) && cell.x.min(cell.y) <= first.x.min(first.y);
    let is_beyond_all = cells[1..].iter().all(|cell| cell.x < first.x && cell.y < first.y);
    let is_size = first.x.min(first.y) > 2 && cells.iter().all(is_within);
    let is_count = [first.x, first.y].contains(&(cells.len() as i64 - 1)) && first.x.min(first.y) > 2;
    if is_size && is_beyond_all || (is_size || is_count) && !has_neighbour(&first) {
        return ambiguous("this may be the board's size or a count, which you can remove, or a cell", first_line);
    }
    if last == Point::new(-1, -1) && cells.iter().filter(|cell| cell.x < 0 || cell.y < 0).count() == 1 {
        let last_line = lines.last().map_or(first_line, |line| line.number);
        return ambiguous("-1 -1 may mark the end, and then you can remove it, or be a cell", last_line);
    }
    Ok(Some(first_line))
}

/// Above the pairs there may be words and single numbers. Anything else may be a pair with a slip in it.
fn check_heading(text: &str) -> Result<(), Fault> {
    let lower = text.to_lowercase();
    let words: Vec<&str> =
        lower.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &&str| word.parse::<i64>().is_ok();
    let starts_as_pair =
        text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).take_while(is_number).count() > 1;
    match words[..] {
        ["y", "x"] | ["row", "col" | "column"] => Err(Fault::Unfollowed("coordinates that give the row first")),
        [first, _] if text.contains([',', ';', '\t']) && !first.contains('x') && !first.starts_with("col") => {
            Err(Fault::Ambiguous { doubt: "by their headings, these columns may not be cells", remedy: REMEDY })
        }
        _ if is_digits(text) || !text.starts_with(|first: char| first.is_ascii_digit() || "+-−(".contains(first)) => {
            Ok(())
        }
        _ if !starts_as_pair && (words == ["x"] || words.iter().any(|word| word.len() > 2)) => Ok(()),
        _ => pairs_of(text).map(drop),
    }
}
