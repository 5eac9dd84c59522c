//! The cells of a patch that are born or survive, under each kind of rule.
//!
//! Each function takes the cells in state 1, and looks at some rows and at the frame's columns whose bits are set.

use std::ops::Range;

use super::patch::{FRAME, Patch, set_bits};
use crate::rule::{Counts, LongRange, Table};

pub fn of_life(cells: &Patch, ys: Range<i64>, columns: u128) -> Patch {
    map_counts(cells, ys, |alive, [ones, twos, fours, _]| (alive | ones) & twos & !fours & columns)
}

pub fn by_counts(cells: &Patch, counts: Counts, ys: Range<i64>, columns: u128) -> Patch {
    map_counts(cells, ys, |alive, digits| next_states(counts, alive, digits) & columns)
}

/// `next` gets each row, and the binary digits of its cells' neighbour counts.
fn map_counts(cells: &Patch, ys: Range<i64>, next: impl Fn(u128, [u128; 4]) -> u128) -> Patch {
    // The low and the high digit of each sum of three bits.
    let add = |a: u128, b: u128, c: u128| (a ^ b ^ c, (a & b) | (c & (a ^ b)));
    let mut rows = [0, cells.row(ys.start - 1), cells.row(ys.start)];
    Patch::new(cells.left(), ys, |y| {
        rows = [rows[1], rows[2], cells.row(y + 1)];
        let [above, row, below] = rows;
        let (column_ones, column_twos) = add(above, row, below);
        // The columns on either side count whole, and the cell's own without the cell.
        let (ones, carry) = add(column_ones << 1, above ^ below, column_ones >> 1);
        let (pairs, fours) = add(column_twos << 1, above & below, column_twos >> 1);
        let carried_fours = pairs & carry;
        next(row, [ones, pairs ^ carry, fours ^ carried_fours, fours & carried_fours])
    })
}

/// Goes through the counts that the rule names, and finds the cells whose `digits` spell each.
fn next_states(Counts { birth, survival }: Counts, alive: u128, digits: [u128; 4]) -> u128 {
    let all_if_set = |mask: u32, bit: u32| if (mask >> bit) & 1 == 1 { u128::MAX } else { 0 };
    let mut next = 0;
    for count in set_bits((birth | survival).into()) {
        let differs = (0..).zip(digits).fold(0, |differs, (bit, digit)| differs | (digit ^ all_if_set(count, bit)));
        let survives = alive & all_if_set(survival.into(), count);
        let is_born = !alive & all_if_set(birth.into(), count);
        next |= !differs & (survives | is_born);
    }
    next
}

/// Looks up only the cells with a live one near them, which in ash are few.
pub fn by_table(cells: &Patch, table: &Table, ys: Range<i64>, columns: u128) -> Patch {
    Patch::new(cells.left(), ys, |y| {
        let [above, row, below] = [y - 1, y, y + 1].map(|y| cells.row(y));
        let lives = |&x: &u32| {
            let three = |row: u128| Patch::shifted(row, i64::from(x) - 1) as u16 & 0b111;
            // A table has the north-west cell as the highest of its nine bits.
            table.get((three(above) | three(row) << 3 | three(below) << 6).reverse_bits() >> (u16::BITS - 9))
        };
        let any = above | row | below;
        set_bits((any << 1 | any | any >> 1) & columns).filter(lives).fold(0, |next, x| next | 1 << x)
    })
}

/// The range must be less than half a frame.
pub fn by_totals(cells: &Patch, far: &LongRange, ys: Range<i64>, columns: u128) -> Patch {
    let range = i64::from(far.range);
    let xs = (cells.xs().start - cells.left() - range).max(0)..(cells.xs().end - cells.left() + range).min(FRAME);
    // For each row, the live cells left of each column, from a range before `xs` to a range after it.
    let running_sums = |y: i64| -> Vec<u16> {
        let row = cells.row(y);
        let sum_before =
            |sum: &mut u16, x: i64| Some(std::mem::replace(sum, *sum + (Patch::shifted(row, x) & 1) as u16));
        (xs.start - range..=xs.end + range).scan(0, sum_before).collect()
    };
    let sums: Vec<(i64, Vec<u16>)> = cells.ys().filter(|&y| cells.row(y) != 0).map(|y| (y, running_sums(y))).collect();
    let lively = [false, true].map(|is_alive| far.totals(is_alive));
    let mut totals = vec![0; xs.clone().count()];
    Patch::new(cells.left(), ys, |y| {
        totals.fill(0);
        for (other, sums) in sums.iter().filter(|(other, _)| (other - y).abs() <= range) {
            let half = far.half_width(other.abs_diff(y) as u32) as usize;
            let spans = sums[range as usize - half..].iter().zip(&sums[range as usize + half + 1..]);
            totals.iter_mut().zip(spans).for_each(|(total, (before, through))| *total += through - before);
        }
        let row = cells.row(y);
        let lives = |&(x, &total): &(i64, &u16)| lively[(row >> x & 1) as usize].contains(&total.into());
        xs.clone().zip(&totals).filter(lives).fold(0, |next, (x, _)| next | 1 << x) & columns
    })
}
