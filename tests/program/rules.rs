//! Every family of rules, from the command line.

use serde_json::json;

use crate::home::{ENGINES, Home, assert_refused, counters};

#[test]
fn every_engine_gives_gollys_answers() {
    let home = Home::new();
    let rows: Vec<Vec<&str>> =
        include_str!("../fixtures/families.tsv").lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 37);
    for row in rows {
        let [rule, edges, generations, answer @ ..] = &row[..] else { panic!("{row:?}") };
        let ways = match *edges {
            "infinite" if rule.starts_with('R') => vec!["--algorithm auto".to_owned()],
            "infinite" => ["tiles", "hashlife"].map(|algorithm| format!("--algorithm {algorithm}")).to_vec(),
            _ => ENGINES.map(|engine| format!("--engine {engine}")).to_vec(),
        };
        for way in ways {
            let board = format!("--size 131x77 --soup 45 --seed 1 --rule {rule} --edges {edges}");
            let run = home.json(&format!("run {board} --gens {generations} {way}"));
            let found = [&run["population"], &run["bounding_box"]["width"], &run["bounding_box"]["height"]];
            assert_eq!(found.map(ToString::to_string), answer, "{board} {way}");
            assert_eq!(run["rule"], *rule);
        }
    }
}

#[test]
fn the_checksum_is_over_a_byte_a_cell_once_there_are_more_states() {
    let home = Home::new();
    home.write("few.rle", "x = 3, y = 3, rule = 345/2/4:T3,3\nAB$2.C$A!");
    let expected = format!("{:08x}", crc32fast::hash(&[1, 2, 0, 0, 0, 3, 1, 0, 0]));
    assert_eq!(home.json("run few.rle --gens 0 --engine cpu")["crc32"], expected);
}

#[test]
fn a_grid_after_the_rule_stands_for_the_size_and_edges_that_are_left_out() {
    let home = Home::new();
    for (more, expected) in [("", json!([40, 30, "dead"])), ("--size 9 --edges wrap", json!([9, 9, "wrap"]))] {
        let run = home.json(&format!("run --soup 50 --rule Brain:P40,30 {more} --gens 1 --engine cpu"));
        assert_eq!(json!([run["width"], run["height"], run["edges"]]), expected);
    }
}

#[test]
fn the_margin_is_wide_enough_for_the_rules_range() {
    let home = Home::new();
    let run = "run --pattern block --rule R7,C0,M1,S1..9,B1..9,NM --gens 40 --engine cpu";
    let [on_board, on_plane] = ["", "--edges infinite"].map(|edges| home.json(&format!("{run} {edges}")));
    assert_eq!((counters(&on_board), &on_board["reached_edge"]), (counters(&on_plane), &json!(false)));
    assert_eq!(on_board["bounding_box"]["width"], 2 + 2 * 7 * 40);
}

#[test]
fn what_a_rule_cannot_do_is_refused() {
    let home = Home::new();
    home.write("brain.rle", "x = 2, y = 2, rule = /2/3\n2A$2B!");
    for (arguments, words) in [
        ("run brain.rle --rule Life", &["states", "Life"][..]),
        ("run brain.rle --rule Life --edges infinite", &["states", "Life"]),
        ("run brain.rle --rule 23/03/3 --edges infinite", &["empty space", "--size"]),
        ("run --pattern block --rule Bosco --edges infinite --algorithm hashlife", &["HashLife", "Larger than Life"]),
        ("run --pattern block --rule B3/S2x", &["character 6", "'x'"]),
    ] {
        assert_refused(&mut home.command(&format!("{arguments} --gens 1")), words);
    }
}

#[test]
fn a_macrocell_that_golly_would_not_continue_comes_with_a_warning() {
    let home = Home::new();
    for (rule, file, is_warned) in [
        ("Bosco", "a.mc", true),
        ("B0/S2", "a.mc.gz", true),
        ("MAPAAD//w", "a.mc", true),
        ("Bosco", "a.rle", false),
        ("B2/S13V", "a.mc", false),
        ("tlife", "a.mc", false),
    ] {
        let output = home
            .command(&format!("run --pattern block --rule {rule} --gens 0 --engine cpu --out {file}"))
            .output()
            .unwrap();
        assert!(output.status.success());
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("Golly"), is_warned, "{rule} {file}");
    }
}

#[test]
fn each_listed_name_is_a_rule() {
    let home = Home::new();
    let listed = home.json("rules");
    for (name, family) in [("tlife", "Isotropic"), ("Star Wars", "Generations"), ("Bosco's rule", "Larger than Life")] {
        let named = listed["rules"].as_array().unwrap().iter().find(|named| named["name"] == name).unwrap();
        let run = home.json(&format!("run --rule {} --gens 0 --engine cpu", name.replace(' ', "-")));
        assert_eq!((&run["rule"], &named["family"]), (&named["rule"], &json!(family)));
    }
}
