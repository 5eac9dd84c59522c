use super::*;

#[test]
fn rows_are_handed_over_until_it_is_cancelled() {
    let bench = Bench { cpu: Cpu::new(Some(1)).unwrap(), gpu: None, soup: Soup::half(1), generations: Some(24) };
    let mut rows = Vec::new();
    let sizes = [64, 96].map(Size::square);
    assert!(!bench.run(&sizes, &CancelToken::cancelling_at(1), |row| rows.push(row)).unwrap());
    let [row] = &rows[..] else { panic!("{rows:?}") };
    assert_eq!((row.size, row.generations, row.identical), (sizes[0], 24, None));
    assert!(row.cpu_cell_updates_per_second > 0.0);
    assert_ne!(bench.chart(&rows), bench.chart(&[]));
}
