use super::{table::never_a_formula, *};
use crate::engine::Cpu;

fn settings() -> Settings {
    Settings {
        size: Size::new(40, 24),
        edges: Some(Edges::Wrap),
        rule: Rule::LIFE,
        densities: [37.5, 10.0, 90.0].map(Density::from_percent).to_vec(),
        seeds: 2,
        generations: Some(300.into()),
        until: Some(Until::Settled),
    }
}

fn swept(settings: Settings, most_rows: u64) -> Table {
    let token = CancelToken::default();
    let mut table = Table::new(settings.clone());
    let sweep = Sweep::new(&mut Devices::only(Cpu::new(Some(2)).unwrap()), settings).unwrap();
    let take = |row: Row| {
        table.add(row);
        if table.finished() == most_rows {
            token.cancel();
        }
    };
    sweep.run(&token, take).unwrap();
    table
}

#[test]
fn a_run_that_did_not_settle_counts_in_the_density_but_not_the_time() {
    let groups = swept(settings(), u64::MAX).groups();
    let [settled, unsettled, _] = &groups[..] else { panic!("{groups:?}") };
    // They settle at 184 and 221, and the others have 122 and 113 cells at the limit.
    assert_eq!((settled.soup, settled.settled, settled.settling_time.unwrap().mean), (37.5, 2, 202.5));
    assert_eq!((unsettled.runs, unsettled.settled, unsettled.settling_time), (2, 0, None));
    assert!((unsettled.final_density.unwrap().mean - 117.5 / 9.6).abs() < 1e-9);
}

#[test]
fn a_cancelled_sweep_keeps_whole_rows_and_no_others() {
    // Under Seeds an empty board has settled at once, and a soup never does.
    let densities = [0.0, 50.0].map(Density::from_percent).to_vec();
    let rule = "B2/S".parse().unwrap();
    let endless = Settings { size: Size::square(128), rule, densities, seeds: 1, generations: None, ..settings() };
    let table = swept(endless, 1);
    let kinds: Vec<_> = table.rows().map(|row| row.kind).collect();
    assert_eq!(kinds, [Some(OutcomeKind::Extinct)]);
}

#[test]
fn settings_that_cannot_be_run_are_refused() {
    let refusal = |settings: Settings| settings.check().unwrap_err();
    assert!(matches!(refusal(Settings { seeds: 0, ..settings() }), SweepError::NoRuns));
    assert!(matches!(refusal(Settings { seeds: u32::MAX, ..settings() }), SweepError::TooManyRuns(_)));
    assert!(matches!(refusal(Settings { generations: None, until: None, ..settings() }), SweepError::NoEnd));
    let vast = Settings { generations: Some(Count::power_of_two(64)), ..settings() };
    assert!(matches!(refusal(vast), SweepError::TooManyGenerations(_)));
}

#[test]
fn text_never_becomes_a_formula() {
    for text in ["=1+1", "+1", "-1", "@A1", "\t=1", "\r=1"] {
        assert_eq!(never_a_formula(text), format!("'{text}"));
    }
    assert_eq!(never_a_formula("B3/S2-i34q"), "B3/S2-i34q");
}
