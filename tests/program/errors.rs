use crate::home::{Home, assert_refused};

#[test]
fn mistakes_are_refused_with_their_cause() {
    let home = Home::new();
    home.write("empty.rle", "");
    home.write("kept.rle", "o!");
    home.write("cut.zip", "PK\u{3}\u{4}");
    for (arguments, words) in [
        ("run --size 2 --gens 1", &["too small", "3 to 131,072"][..]),
        ("run --size 131073x5 --gens 1", &["too large"]),
        ("run --soup 101 --gens 1", &["--soup", "0 to 100"]),
        ("run --soup 50", &["--gens"]),
        ("run --gens -1", &["--gens"]),
        ("run --seed 4 --gens 1", &["--soup"]),
        ("run --soup 50 --pattern acorn --gens 1", &["--soup", "--pattern"]),
        ("run --rule B39/S23 --gens 1", &["character 3"]),
        ("run --edges round --gens 1", &["wrap or dead"]),
        ("run --threads 0 --gens 1", &["--threads"]),
        ("run --pattern glidr --gens 1", &["glider"]),
        ("run --pattern gosper-gun --size 24 --gens 1 --out kept.rle", &["36×9", "24×24"]),
        ("run missing.rle --gens 1", &["missing.rle"]),
        ("run empty.rle --gens 1", &["empty.rle", "empty"]),
        ("run . --gens 1", &["is a folder", "`petri .`"]),
        ("run cut.zip --gens 1", &["is a zip", "`petri cut.zip`"]),
        ("cut.zip", &["cut.zip", "damaged"]),
        ("run --continue --gens 1", &["saved"]),
        ("run --gens 1 --out board.bmp", &["board.bmp", ".rle"]),
        ("run --gens 1 --out nowhere/board.rle", &["folder"]),
        ("run --gens 1 --engine gpu --adapter abacus", &["abacus"]),
        ("--size 9 run --gens 1", &["--size", "after the command"]),
        ("compare --size 9 --gens 5 --flip 9,0@1", &["outside"]),
        ("compare --size 9 --gens 5 --flip 1,1@6", &["generation 6"]),
        ("challenge 10 kept.rle", &["1..=9"]),
        ("--speed warp", &["fastest"]),
    ] {
        assert_refused(&mut home.command(arguments), words);
    }
    assert_eq!(home.read("kept.rle"), "o!");
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_driver_or_display_is_named() {
    let home = Home::new();
    let without_driver = |arguments: &str| {
        let mut command = home.command(arguments);
        command
            .env("WGPU_BACKEND", "vulkan")
            .envs(["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|name| (name, home.path("none.json"))));
        command
    };
    assert_refused(&mut without_driver("run --gens 1 --engine gpu"), &["driver", "--engine cpu"]);
    assert_eq!(crate::home::parsed(without_driver("run --gens 1 --json").output().unwrap(), 0)["engine"], "cpu");
    assert_refused(&mut home.command("--soup 50"), &["display", "petri run"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_board_too_large_for_the_memory_is_refused() {
    let script = r#"ulimit -v 2000000; exec "$0" run --size 131072 --soup 50 --gens 1 --engine cpu --threads 2"#;
    let mut capped = std::process::Command::new("sh");
    assert_refused(capped.args(["-c", script, env!("CARGO_BIN_EXE_petri")]), &["memory", "smaller size"]);
}
