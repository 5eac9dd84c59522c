//! The plane without edges, from the command line.

use serde_json::{Value, json};

use crate::home::{Home, assert_refused, counters};

const GUN: &str = "run --pattern gosper-gun --edges infinite";
const BLOCK_LEAF: &str = "[M2]\n**$**$\n";

/// Each node is four of the one before.
fn field_of_blocks(level: u32) -> String {
    let node = |level: u32| format!("{level} {0} {0} {0} {0}\n", level - 3);
    BLOCK_LEAF.to_owned() + &(4..=level).map(node).collect::<String>()
}

/// JSON whose numbers may be too long for a `Value`.
fn printed(home: &Home, arguments: &str) -> String {
    let output = home.command(&format!("{arguments} --json")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().replace([' ', '\n'], "")
}

fn cells(run: &Value) -> [&Value; 3] {
    [&run["generation"], &run["population"], &run["bounding_box"]]
}

#[test]
fn counts_have_no_limit_and_outlast_a_macrocell() {
    let home = Home::new();
    printed(&home, &format!("{GUN} --gens 10e30 --out half.mc.gz"));
    for run in [printed(&home, &format!("{GUN} --gens 30*10^30")), printed(&home, "run half.mc.gz --gens 20e30")] {
        assert!(run.contains(&format!("\"generation\":3{},", "0".repeat(31))), "{run}");
        assert!(run.contains(&format!("\"population\":5{}36,", "0".repeat(28))), "{run}");
        assert!(run.contains("\"width\":null,\"height\":null,\"edges\":\"infinite\""), "{run}");
    }
}

#[test]
fn every_format_keeps_the_place_and_the_generation() {
    let home = Home::new();
    home.write("start.rle", "#CXRLE Pos=-1000000000000,77 Gen=5\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    let straight = home.json("run start.rle --edges infinite --gens 9");
    assert!(straight["bounding_box"]["x"].as_i64().unwrap() < -999_999_999_990);
    for name in ["on.rle", "on.mc", "on.cells"] {
        home.json(&format!("run start.rle --edges infinite --gens 4 --out {name}"));
        assert_eq!(cells(&home.json(&format!("run {name} --edges infinite --gens 5"))), cells(&straight), "{name}");
    }
}

#[test]
fn a_file_that_no_board_could_hold_opens_on_the_plane_by_itself() {
    let home = Home::new();
    home.write("far-apart.rle", include_bytes!("../fixtures/patterns/cases/far-apart.rle"));
    let run = home.json("run far-apart.rle --gens 0");
    assert_eq!((&run["edges"], counters(&run)), (&json!("infinite"), (0, 8)));
}

#[test]
fn a_board_is_written_as_a_macrocell_with_its_grid() {
    let home = Home::new();
    let first = home.json("run --size 71x40 --soup 50 --seed 1 --edges dead --gens 3 --out board.mc");
    let again = home.json("run board.mc --gens 0");
    assert_eq!(
        (&again["crc32"], &again["edges"], counters(&again)),
        (&first["crc32"], &json!("dead"), counters(&first))
    );
}

#[test]
fn ships_are_named_and_counted_however_far_they_have_flown() {
    let home = Home::new();
    let glider = home.json("run --pattern glider --edges infinite --until-settled");
    assert_eq!(glider["outcome"], json!({"kind": "ship", "start": 0, "period": 4, "dx": 1, "dy": 1}));
    for generations in ["1103", "1e9", "2^70"] {
        let census = printed(&home, &format!("census --pattern r-pentomino --edges infinite --gens {generations}"));
        for part in ["\"name\":\"glider\",\"count\":6,", "\"name\":\"block\",\"count\":8,", "\"unsettled_cells\":0"] {
            assert!(census.contains(part), "{census}");
        }
    }
}

#[test]
fn the_algorithms_are_compared_and_a_flipped_cell_is_found() {
    let home = Home::new();
    let compare = "compare --size 100 --soup 40 --seed 2 --edges infinite --gens 3000";
    let same = home.json(compare);
    assert_eq!((&same["identical"], cells(&same["tiles"])), (&json!(true), cells(&same["hashlife"])));
    assert_eq!([&same["tiles"]["algorithm"], &same["hashlife"]["algorithm"]], ["tiles", "hashlife"]);
    let flipped = home.json_with_status(&format!("{compare} --flip=-13,7@1171"), 1);
    assert_eq!(flipped["first_difference"], json!({"generation": 1171, "x": -13, "y": 7}));
}

#[test]
fn a_pattern_that_outgrows_its_memory_is_saved_at_a_whole_generation() {
    let home = Home::new();
    let seeds = "run --size 20 --soup 50 --seed 1 --rule B2/S --edges infinite";
    let output = home.command(&format!("{seeds} --gens 1e6 --memory 1M --out last.mc")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("--memory"), "{output:?}");
    let saved = home.json("run last.mc --edges infinite --gens 0");
    assert!(counters(&saved).0 > 100);
    assert_eq!(cells(&saved), cells(&home.json(&format!("{seeds} --gens {}", saved["generation"]))));
}

#[test]
fn what_the_plane_cannot_do_is_refused_with_its_cause() {
    let home = Home::new();
    home.write("missing.mc", format!("{BLOCK_LEAF}4 1 7 0 0\n"));
    home.write("deep.mc", field_of_blocks(100_000));
    home.write("vast.mc", field_of_blocks(36));
    for (arguments, words) in [
        ("run missing.mc --edges infinite --gens 1", &["line 3", "node"][..]),
        ("run deep.mc --edges infinite --gens 1", &["level"]),
        ("run vast.mc --gens 1 --size 100", &["large"]),
        ("run --pattern acorn --edges infinite --gens 100 --engine gpu", &["CPU", "--size"]),
        ("run --pattern acorn --edges infinite --gens 2^2001", &["2^2000"]),
        ("run --pattern acorn --gens 1 --algorithm hashlife", &["--edges infinite"]),
    ] {
        assert_refused(&mut home.command(arguments), words);
    }
    // These come after the run, whose result is still printed.
    for (arguments, word) in [("--out vast.rle", ".mc"), ("--algorithm tiles", "memory")] {
        let output = home.command(&format!("run vast.mc --gens 1 {arguments}")).output().unwrap();
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(word),
            "{output:?}"
        );
    }
    assert!(!home.path("vast.rle").exists());
}

#[test]
fn a_picture_is_the_same_however_far_the_pattern_has_flown() {
    let home = Home::new();
    let pictures = ["400", "4e30"].map(|gens| {
        let report = printed(&home, &format!("render --pattern glider --edges infinite --gens {gens} --out a.png"));
        (std::fs::read(home.path("a.png")).unwrap(), report)
    });
    assert_eq!(pictures[0].0, pictures[1].0);
    assert!(pictures[1].1.contains(&format!("\"x\":1{},", "0".repeat(30))), "{}", pictures[1].1);
}

#[test]
fn an_animation_has_room_for_cells_that_are_gone_by_its_end() {
    let home = Home::new();
    // Diehard is far taller at generation 110 than at first, and dead by 130.
    let [start, dying, dead] = [0, 129, 200].map(|gens| {
        home.json(&format!("render --pattern diehard --edges infinite --gens {gens} --out a.gif"))["image"].clone()
    });
    assert_eq!(dead, dying);
    assert_ne!(dead, start);
}
