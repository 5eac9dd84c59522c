use serde_json::{Value, json};

use crate::home::{ENGINES, Home, counters, parsed};

fn known_soups() -> impl Iterator<Item = (&'static str, Value)> {
    let rows = include_str!("../fixtures/soups.tsv").lines().filter_map(|line| line.split_once('\t'));
    rows.map(|(arguments, expected)| (arguments, serde_json::from_str(expected).unwrap()))
}

#[track_caller]
fn assert_has_fields(run: &Value, expected: &Value, arguments: &str) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&run[field], value, "{field} of {arguments}");
    }
}

#[test]
fn both_engines_give_the_known_soups() {
    let home = Home::new();
    assert_eq!(known_soups().count(), 35);
    for ((arguments, expected), engine) in known_soups().flat_map(|row| ENGINES.map(|engine| (row.clone(), engine))) {
        let run = home.json(&format!("run {arguments} --engine {engine}"));
        assert_eq!(run["engine"], engine);
        assert_has_fields(&run, &expected, arguments);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn opengl_gives_the_known_soups() {
    let home = Home::new();
    for (arguments, expected) in known_soups().skip(2).step_by(4) {
        let mut command = home.command(&format!("run {arguments} --engine gpu --json"));
        let run = parsed(command.env("WGPU_BACKEND", "gl").output().unwrap(), 0);
        assert_eq!(run["backend"], "gl");
        assert_has_fields(&run, &expected, arguments);
    }
}

#[test]
fn compare_agrees_and_finds_a_flipped_cell() {
    let (home, arguments) = (Home::new(), "compare --size 700x300 --soup 40 --seed 9 --gens 300");
    assert_has_fields(&home.json(arguments), &json!({"identical": true, "first_difference": null}), arguments);
    for generation in [0, 171, 300] {
        let flipped = home.json_with_status(&format!("{arguments} --flip 613,7@{generation}"), 1);
        assert_eq!(flipped["first_difference"], json!({"generation": generation, "x": 613, "y": 7}));
        let [gpu, cpu] = ["gpu", "cpu"].map(|side| counters(&flipped[side]));
        assert_eq!((gpu.0, cpu.0, gpu.1.abs_diff(cpu.1)), (generation, generation, 1));
    }
}

#[test]
fn a_saved_board_goes_on_exactly() {
    let home = Home::new();
    for (laws, file) in [("--edges wrap", "a.rle"), ("--edges dead", "b.rle.gz"), ("--rule B36/S23", "c.cells")] {
        let soup = format!("run --size 131x77 --soup 40 --seed 3 {laws}");
        home.json(&format!("{soup} --gens 40 --out {file}"));
        let (resumed, unbroken) =
            (home.json(&format!("run {file} --gens 260")), home.json(&format!("{soup} --gens 300")));
        assert_eq!((counters(&resumed), &resumed["crc32"]), (counters(&unbroken), &unbroken["crc32"]));
    }
}

#[test]
fn a_pattern_gets_a_margin_for_its_generations() {
    let home = Home::new();
    home.write("glider.cells", ".O.\n..O\nOOO\n");
    for (arguments, side) in [("--gens 1", 67), ("--gens 100", 203), ("--gens 5000", 8195)] {
        let mut command = home.command(&format!("run - {arguments} --engine cpu --json"));
        let run = parsed(command.stdin(std::fs::File::open(home.path("glider.cells")).unwrap()).output().unwrap(), 0);
        assert_has_fields(&run, &json!({"width": side, "height": side, "population": 5, "seed": null}), arguments);
    }
}

#[test]
fn a_fresh_seed_is_reported_and_gives_the_same_soup() {
    let home = Home::new();
    let first = home.json("run --soup 50 --gens 3 --engine cpu");
    let again = home.json(&format!("run --soup 50 --seed {} --gens 3 --engine cpu", first["seed"]));
    assert_eq!((&first["crc32"], &first["width"]), (&again["crc32"], &json!(1024)));
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_stops_at_a_whole_generation_and_still_saves() {
    let (home, soup) = (Home::new(), "run --size 512 --soup 50 --seed 1 --rule B2/S --engine cpu");
    let child = home.command(&format!("{soup} --gens 999999999999 --out last.rle --json")).spawn().unwrap();
    let catches_sigint = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:\t")).unwrap();
        u64::from_str_radix(caught, 16).unwrap() & 2 != 0
    };
    crate::window::wait_until("Ctrl+C is caught", catches_sigint);
    std::process::Command::new("sh").args(["-c", &format!("sleep 0.1; kill -INT {}", child.id())]).status().unwrap();
    let stopped = parsed(child.wait_with_output().unwrap(), 0);
    assert_eq!(stopped["interrupted"], true);
    for again in [format!("{soup} --gens {}", stopped["generation"]), "run last.rle --gens 0".to_owned()] {
        assert_eq!(home.json(&again)["crc32"], stopped["crc32"]);
    }
}

#[test]
fn bench_checks_all_three_against_each_other() {
    let bench = Home::new().json("bench --size 256 --gens 24");
    assert_eq!([&bench["identical"], &bench["results"][0]["identical"], &bench["baseline"]["identical"]], [true; 3]);
    assert!(bench["baseline"]["ratio"].is_f64());
}

#[test]
fn adapters_names_the_one_that_a_run_takes() {
    let home = Home::new();
    let listed = home.json("adapters");
    let chosen: Vec<_> =
        listed["adapters"].as_array().unwrap().iter().filter(|adapter| adapter["chosen"] == true).collect();
    assert_eq!(chosen.len(), 1);
    assert_eq!(chosen[0]["name"], home.json("run --gens 0 --engine gpu")["adapter"]);
    assert_eq!(listed["engine"], home.json("run --gens 0")["engine"]);
}

#[test]
fn every_listed_pattern_opens_by_name() {
    let home = Home::new();
    let listed = home.json("patterns");
    assert_eq!(listed["patterns"].as_array().unwrap().len(), 16);
    for pattern in listed["patterns"].as_array().unwrap() {
        let run = home.json(&format!("run --pattern {} --gens 0 --engine cpu", pattern["name"].as_str().unwrap()));
        assert_eq!(run["population"], pattern["cells"]);
    }
}

#[test]
fn a_challenge_ignores_the_files_rule_and_grid() {
    let home = Home::new();
    home.write("row.rle", "x = 3, y = 1, rule = B2/S:P100,3\n3o!");
    assert_eq!(home.json("challenge 2 row.rle")["passed"], true);
    assert_eq!(home.json_with_status("challenge 1 row.rle", 1)["passed"], false);
}

#[test]
fn the_census_of_the_calm_r_pentomino_is_the_known_one() {
    for engine in ENGINES {
        let census =
            Home::new().json(&format!("census --pattern r-pentomino --size 1024 --until-calm --engine {engine}"));
        let expected = json!({"generation": 1103, "population": 116, "unsettled_cells": 0, "outcome": {"kind": "calm", "start": 1103, "period": null}});
        assert_has_fields(&census, &expected, engine);
        let objects = census["objects"].as_array().unwrap().iter();
        let counts: Vec<String> =
            objects.map(|object| format!("{} {}", object["count"], object["name"].as_str().unwrap())).collect();
        assert_eq!(counts.join(", "), "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf");
    }
}

#[test]
fn render_writes_the_last_generation_or_the_whole_run() {
    let home = Home::new();
    home.write("row.rle", "3o!");
    home.json("render row.rle --size 5 --gens 1 --image 100x100 --out row.png");
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(home.path("row.png")).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; 100 * 100 * 3];
    reader.next_frame(&mut pixels).unwrap();
    let lit: Vec<usize> =
        (0..25).filter(|cell| pixels[((cell / 5 * 20 + 10) * 100 + cell % 5 * 20 + 10) * 3 + 2] > 128).collect();
    assert_eq!(lit, [7, 12, 17]);

    home.json("render --pattern gosper-gun --gens 30 --out gun.gif");
    let frames = gif::Decoder::new(std::fs::File::open(home.path("gun.gif")).unwrap()).unwrap().into_iter();
    let frames: std::collections::HashSet<Vec<u8>> = frames.map(|frame| frame.unwrap().buffer.into_owned()).collect();
    assert_eq!(frames.len(), 31);
}

#[test]
fn extras_are_written_where_a_desktop_and_a_shell_look() {
    let home = Home::new();
    home.json("extras share");
    assert!(home.read("share/applications/petri.desktop").contains("Exec=petri"));
    assert!(home.read("share/bash-completion/completions/petri").contains("--until-settled"));
    assert!(home.read("share/man/man1/petri-compare.1").contains("flip"));
}

#[test]
fn a_vendors_shape_can_be_run_and_its_json_describes_it() {
    let home = Home::new();
    let soup = "run --size 500x90 --soup 50 --seed 3 --gens 19";
    let expected = home.json(&format!("{soup} --engine cpu"));
    for (vendor, generations) in [("amd", 8), ("intel", 4), ("NVIDIA", 8), ("apple", 4)] {
        let shader = home.json(&format!("shader --vendor {vendor}"));
        assert_eq!(shader["generations_per_pass"], generations);
        assert!(shader["wgsl"].as_str().unwrap().contains("var cells: texture_2d_array<u32>"));
        let shape = shader["shape"].as_str().unwrap();
        assert_eq!(home.json(&format!("{soup} --engine gpu --shape {shape}"))["crc32"], expected["crc32"], "{vendor}");
    }
    // 112 cells by 2 rows by 8 generations, of which 48 rows in 64 are kept.
    assert_eq!(home.json("shader --size 112x96 --shape 8,48,64")["useful_updates_per_round"], 1344.0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_tuning_file_that_names_no_driver_still_serves() {
    let home = Home::new();
    let shape = || home.json("bench --size 64 --gens 24 --engine gpu");
    let gpu = &shape()["gpu"];
    let name = format!("{} {}", gpu["adapter"].as_str().unwrap(), gpu["backend"].as_str().unwrap());
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    std::fs::create_dir_all(home.path("petri/tuning-1")).unwrap();
    home.write(&format!("petri/tuning-1/{name}.json"), r#"[[4096,"6,32,128"]]"#);
    assert_eq!(shape()["results"][0]["shape"], "6,32,128");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn simd_holds_the_cpu_engine_to_a_level_that_it_has() {
    let home = Home::new();
    let soup = "run --size 500x90 --soup 50 --seed 3 --gens 19 --engine cpu";
    let held = home.json(&format!("{soup} --simd sse"));
    assert_eq!((&held["backend"], &held["crc32"]), (&"sse".into(), &home.json(soup)["crc32"]));
    crate::home::assert_refused(&mut home.command(&format!("{soup} --simd neon")), &["neon", "sse"]);
}
