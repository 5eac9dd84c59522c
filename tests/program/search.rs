//! `petri search`, and `--apg`.

use serde_json::{Value, json};

use crate::home::{Home, assert_refused};

const SEARCH: &str = "search --prefix petri_";

/// Without the timing and the engine's name.
pub fn findings(mut report: Value) -> Value {
    for field in ["seconds", "soups_per_second", "engine", "adapter", "backend", "interrupted"] {
        report.as_object_mut().unwrap().remove(field);
    }
    report
}

#[test]
fn engines_threads_and_parts_give_the_same_findings() {
    let home = Home::new();
    let whole = home.json(&format!("{SEARCH} --soups 1200 --engine cpu --threads 1 --each one.tsv --plot ash.svg"));
    assert_eq!(
        (&whole["soups"], &whole["symmetry"], &whole["interrupted"]),
        (&json!(1200), &json!("C1"), &json!(false))
    );
    assert_eq!((&whole["objects"][0]["name"], &whole["objects"][0]["soups"][3]), (&json!("block"), &json!(3)));
    assert!(
        home.read("one.tsv").starts_with("0\txp2_7=14\txq4_153=5\txs4_33=16\txs5_253=1\txs6_356=3\txs6_696=2\n1\t")
    );
    assert!(home.read("ash.svg").contains("1,200 soups of Life"));
    for engine in ["cpu --threads 3", "gpu"] {
        let other = home.json(&format!("{SEARCH} --soups 1200 --engine {engine} --each other.tsv"));
        assert_eq!(findings(other), findings(whole.clone()));
        assert!(home.read("other.tsv") == home.read("one.tsv"));
    }
    for (part, from) in [("a", 0), ("b", 400), ("c", 800)] {
        home.json(&format!("{SEARCH} --from {from} --soups 400 --engine cpu --out {part}.json"));
    }
    // As Windows PowerShell redirects it.
    let wide: Vec<u8> = format!("\u{feff}{}", home.read("b.json")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    home.write("b.json", wide);
    assert_eq!(home.json("search --merge c.json a.json --out all.json")["gaps"], json!([{"from": 400, "soups": 400}]));
    assert_eq!(findings(home.json("search --merge all.json b.json --out all.json")), findings(whole));
}

#[test]
fn the_longest_lives_are_those_of_until_calm() {
    let home = Home::new();
    let found = home.json(&format!("{SEARCH} --symmetry C2_2 --soups 25 --engine cpu"));
    let lifespan = |soup: u64| {
        let run = home.json(&format!("run --apg petri_,{soup} --symmetry C2_2 --until-calm --threads 1"));
        assert_eq!(run["edges"], "infinite");
        (std::cmp::Reverse(run["outcome"]["start"].as_u64().unwrap()), soup)
    };
    let mut lives: Vec<_> = (0..25).map(lifespan).collect();
    lives.sort();
    let expected = lives[..10].iter().map(|(lifespan, soup)| json!({"soup": soup, "lifespan": lifespan.0}));
    assert_eq!(found["longest"], Value::Array(expected.collect()));
}

#[test]
fn a_soup_is_the_hash_of_its_name() {
    let home = Home::new();
    // SHA-256 of "a,b7" starts with these 16 bits.
    home.json("run --apg a,b,7 --gens 0 --size 16 --out soup.cells");
    let first_row = home.read("soup.cells").lines().find(|line| !line.starts_with('!')).unwrap().to_owned();
    assert_eq!(format!("{first_row:.<16}"), ".O.OO..OOO.OOOO.");
}

#[test]
fn a_search_that_is_killed_five_times_equals_an_unbroken_one() {
    let home = Home::new();
    let saved = || serde_json::from_slice::<Value>(&std::fs::read(home.path("found.json")).ok()?).ok();
    let soups = || saved().map_or(0, |saved| saved["soups"].as_u64().unwrap());
    let command = "search --from 7 --engine cpu --threads 2 --out found.json --each found.tsv";
    for _ in 0..5 {
        let before = soups();
        let mut search = home.command(command).spawn().unwrap();
        while soups() == before && search.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        search.kill().unwrap();
        search.wait().unwrap();
        assert!(soups() > before);
    }
    let total = soups() + 100;
    let resumed = home.json(&format!("{command} --soups {total}"));
    let prefix = resumed["prefix"].as_str().unwrap();
    let unbroken = home.json(&format!("search --prefix {prefix} --from 7 --soups {total} --engine cpu --each all.tsv"));
    assert_eq!([findings(resumed), findings(saved().unwrap())], [(); 2].map(|()| findings(unbroken.clone())));
    assert!(home.read("found.tsv") == home.read("all.tsv"));
}

#[test]
fn what_cannot_be_searched_or_merged_is_refused_and_nothing_is_lost() {
    let home = Home::new();
    for (name, flags) in [("a", "--soups 20"), ("b", "--from 10 --soups 20"), ("c", "--from 40 --soups 5 --rule B3/S2")]
    {
        home.json(&format!("{SEARCH} --engine cpu {flags} --out {name}.json --each {name}.tsv"));
    }
    home.json("search --engine cpu --prefix other --soups 25 --each other.tsv");
    let lines = [home.read("a.tsv"), home.read("other.tsv")];
    let first = home.read("a.json");
    home.write("cut.json", &first[..first.len() / 2]);
    home.write("stray.json", first.replace("\"soups\":20", "\"soups\":2"));
    home.write("notes.json", "my notes");
    std::fs::create_dir(home.path("folder")).unwrap();
    for (arguments, words) in [
        ("search --rule B2/S", &["explode", "Seeds"][..]),
        ("search --rule /2/3", &["two states"]),
        ("search --symmetry C3", &["C2_4"]),
        ("search --from 18446744073709551615 --soups 2", &["numbered up to"]),
        ("search --soups 1 --plot chart.gif", &[".svg"]),
        ("search --soups 1 --out same --each same", &["two things"]),
        ("search --out a.json --prefix other", &["a.json", "prefixes differ"]),
        ("search --out a.json --symmetry D8", &["symmetries differ", "--symmetry C1"]),
        ("search --out a.json --from 3", &["starts at soup 0"]),
        ("search --out a.json --soups 19", &["20 soups already"]),
        ("search --out a.json --soups 30 --each new.tsv", &["new.tsv", "lacks"]),
        ("search --out a.json --soups 30 --each other.tsv", &["other.tsv", "another search"]),
        ("search --out slip.json --soups 30 --each a.tsv", &["a.tsv", "there already"]),
        ("search --soups 1 --each a.json", &["a.json is the result of a search"]),
        ("search --soups 1 --out same --each folder/../same", &["two things"]),
        ("search --out notes.json", &["not the result of a search"]),
        ("search --merge a.json b.json", &["a.json and b.json", "soups 10 to 19"]),
        ("search --merge a.json c.json", &["rules differ"]),
        ("search --merge b.json --out a.json", &["a.json: it has soups"]),
        ("search --merge b.json --out notes.json", &["notes.json", "not the result of a search"]),
        ("search --merge cut.json", &["cut.json", "not the result"]),
        ("search --merge stray.json", &["damaged"]),
        ("search --merge missing.json", &["missing.json"]),
        ("run --gens 1 --apg petri_", &["comma"]),
        ("run --gens 1 --soup 50 --symmetry D8", &["--apg"]),
    ] {
        assert_refused(&mut home.command(arguments), words);
    }
    assert_eq!((home.read("a.json"), home.read("notes.json").as_str()), (first, "my notes"));
    assert_eq!([home.read("a.tsv"), home.read("other.tsv")], lines);
}

#[test]
fn a_merge_tells_of_a_last_part_that_was_stopped() {
    let home = Home::new();
    for (name, from) in [("a.json", 0), ("b.json", 5)] {
        home.json(&format!("{SEARCH} --engine cpu --from {from} --soups 5 --out {name}"));
        home.write(
            &format!("stopped-{name}"),
            home.read(name).replace("\"interrupted\":false", "\"interrupted\":true"),
        );
    }
    assert_eq!(home.json("search --merge stopped-a.json b.json")["interrupted"], false);
    assert_eq!(home.json("search --merge stopped-b.json a.json")["interrupted"], true);
}
