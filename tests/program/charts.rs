//! Sweeps, traces and charts.

use std::fs;

use serde_json::{Value, json};

use crate::home::{ENGINES, Home, assert_refused, counters};

/// From an independent Life program.
const KNOWN_ROWS: [&str; 7] = [
    "soup,seed,generation,population,kind,period,",
    "37.5,1,184,29,loop,2,",
    "37.5,2,221,47,loop,2,",
    "10,1,300,122,,,",
    "10,2,300,113,,,",
    "90,1,1,0,extinct,1,",
    "90,2,1,0,extinct,1,",
];

fn trace(home: &Home) -> Vec<(u64, u64)> {
    let text = home.read("trace.csv");
    let rows = text.strip_prefix("generation,population\n").unwrap().lines().map(|row| row.split_once(',').unwrap());
    rows.map(|(generation, population)| (generation.parse().unwrap(), population.parse().unwrap())).collect()
}

fn without_timing(mut run: Value) -> Value {
    for field in ["seconds", "cell_updates_per_second", "census_seconds", "algorithm"] {
        run[field].take();
    }
    run
}

#[test]
fn a_sweep_has_the_known_rows_on_either_engine() {
    let home = Home::new();
    for engine in ENGINES {
        let flags = "--size 40x24 --densities 37.5,10,90 --seeds 2 --until-settled --gens 300";
        let report = home.json(&format!("sweep {flags} --engine {engine} --out table.csv --plot chart.SVG"));
        assert_eq!((&report["engine"], &report["interrupted"]), (&json!(engine), &json!(false)));
        assert_eq!(report["densities"][0]["settling_time"]["mean"], 202.5);
        let table = home.read("table.csv");
        assert_eq!(table.lines().count(), KNOWN_ROWS.len());
        assert!(table.lines().zip(KNOWN_ROWS).all(|(row, known)| row.starts_with(known)), "{table}");
        let chart = home.read("chart.SVG");
        assert!(
            ["Settling time (generations)", "Not settled by then (2 runs"].iter().all(|words| chart.contains(words))
        );
    }
}

#[test]
fn each_row_of_a_sweep_is_what_run_gives() {
    let home = Home::new();
    for flags in [
        "--edges infinite --until-settled --gens 5000",
        "--edges infinite --gens 100",
        "--edges dead --until-calm",
        "--rule R2,C0,M1,S6..9,B7..8,NM --gens 9",
    ] {
        let report = home.json(&format!("sweep --size 20 --densities 30..40:10 --seeds 1 {flags} --out table.csv"));
        assert_eq!(report["runs"].as_array().unwrap().len(), 2);
        for row in report["runs"].as_array().unwrap() {
            let run = home.json(&format!("run --engine cpu --size 20 --soup {} --seed 1 {flags}", row["soup"]));
            assert_eq!(counters(row), counters(&run), "{flags}");
            assert_eq!((&row["kind"], &row["period"]), (&run["outcome"]["kind"], &run["outcome"]["period"]));
        }
    }
    assert!(home.read("table.csv").ends_with(",wrap,\"R2,C0,M1,S6..9,B7..8,NM\"\n"));
}

#[test]
fn a_trace_ends_at_the_reported_generation_and_changes_no_result() {
    let home = Home::new();
    for engine in ["--engine cpu --size 1024", "--engine gpu --size 1024", "--edges infinite"] {
        for (command, every) in [("run --gens 1103", 1), ("run --until-calm", 7), ("census --gens 1103", 500)] {
            let plain = format!("{command} --pattern r-pentomino {engine}");
            let run = home.json(&format!("{plain} --trace trace.csv --every {every}"));
            assert_eq!(without_timing(run), without_timing(home.json(&plain)));
            let rows = trace(&home);
            assert!(rows.iter().map(|row| row.0).eq((0..1103).step_by(every).chain([1103])), "{plain}");
            assert_eq!((rows[0], rows[rows.len() - 1]), ((0, 5), (1103, 116)));
            // The R-pentomino's greatest population.
            assert_eq!(rows.contains(&(821, 319)), every == 1);
        }
    }
}

#[test]
fn a_trace_counts_on_from_a_files_generation_and_still_sees_the_edge() {
    let home = Home::new();
    home.json("run --engine cpu --size 24 --soup 50 --seed 1 --gens 600 --out later.rle");
    home.json("run --engine cpu later.rle --until-settled --trace trace.csv");
    let rows = trace(&home);
    assert_eq!((rows.len(), rows[0].0, rows[37]), (38, 600, (637, 8)));
    let run = home.json("run --engine cpu --pattern lwss --gens 9000 --trace trace.csv --every 200");
    assert_eq!(run["reached_edge"], true);
}

#[test]
fn a_vast_run_is_charted_without_stepping_every_generation() {
    let home = Home::new();
    let run = home.json("run --engine cpu --size 24 --soup 50 --seed 1 --gens 1e15 --plot board.svg");
    assert_eq!(counters(&run), (1_000_000_000_000_000, 8));
    assert!(home.read("board.svg").contains("Time (generations), log scale"));
    home.json("run --pattern gosper-gun --edges infinite --gens 2^40 --plot plane.png");
    assert!(fs::read(home.path("plane.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_census_and_a_benchmark_have_charts() {
    let home = Home::new();
    home.write("a<b>&.cells", "OO\nOO\n");
    home.json("census --engine cpu a<b>&.cells --gens 0 --plot objects.svg");
    let chart = home.read("objects.svg");
    assert!(chart.contains("block") && chart.contains("a&lt;b&gt;&amp;.cells"), "{chart}");
    home.json("bench --engine cpu --size 64 --gens 24 --plot speed.svg");
    assert!(["64²", "CPU: ", "Cell updates a second"].iter().all(|words| home.read("speed.svg").contains(words)));
}

#[test]
fn what_cannot_be_done_is_refused_before_any_work() {
    let home = Home::new();
    home.write("old.csv", "kept");
    for (arguments, words) in [
        ("sweep --rule B2/S --until-settled --plot chart.pdf", ["chart.pdf", ".svg or .png"]),
        ("sweep --rule B2/S --until-settled --out no/table.csv", ["table.csv", "folder"]),
        ("sweep --gens 1 --densities 10,20,10 --out old.csv", ["10%", "twice"]),
        ("sweep --gens 1 --densities 10,120", ["--densities", "0 to 100"]),
        ("sweep --gens 1 --edges infinite --engine gpu", ["plane", "--engine gpu"]),
        ("run --soup 50 --rule B2/S --until-settled --trace trace.rle", ["trace.rle", ".csv"]),
        ("run --soup 50 --gens 1 --every 2", ["--every", "--trace"]),
        ("run --soup 50 --gens 1 --trace old.csv --every 0", ["--every", "least is 1"]),
        ("run missing.rle --gens 1 --trace old.csv", ["missing.rle", "no such file"]),
        ("census --soup 50 --rule B2/S --until-settled --plot chart", ["chart", ".svg or .png"]),
        ("bench --plot no/speed.png", ["speed.png", "folder"]),
    ] {
        assert_refused(&mut home.command(arguments), &words);
    }
    assert_eq!(home.read("old.csv"), "kept");
}
