//! Drives the real window on a virtual display, with xdotool and xclip.

use std::{
    collections::HashSet,
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::{
    home::{ENGINES, Home, counters, parsed},
    search::findings,
    shows::{LOGO, SHOW},
};

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(90), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A process that does not outlive a failed test.
struct Running(Option<Child>);

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            child.kill().ok();
            child.wait().ok();
        }
    }
}

pub struct Desktop {
    pub home: Home,
    pub display: String,
    window: String,
    app: Running,
    _server: Running,
}

impl Desktop {
    pub fn new() -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is needed; scripts/test installs it");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            home: Home::new(),
            display: format!(":{number}"),
            window: String::new(),
            app: Running(None),
            _server: Running(Some(server)),
        }
    }

    pub fn tool(&self, line: &str) -> String {
        let mut words = line.split_whitespace();
        let output = Command::new(words.next().unwrap()).args(words).env("DISPLAY", &self.display).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    fn open(&mut self, arguments: &str) {
        self.start(&mut self.home.command(arguments));
    }

    pub fn start(&mut self, command: &mut Command) {
        self.app = Running(Some(command.arg("--json").env("DISPLAY", &self.display).spawn().unwrap()));
        let find = || self.tool("xdotool search --onlyvisible --name Petri");
        wait_until("the window opens", || !find().is_empty());
        self.window = find();
        self.tool(&format!("xdotool windowfocus --sync {}", self.window));
    }

    pub fn keys(&self, keys: &str) {
        self.tool(&format!("xdotool key {keys}"));
    }

    pub fn quit(&mut self) -> Value {
        self.keys("ctrl+q");
        wait_until("the window closes", || self.app.0.as_mut().unwrap().try_wait().unwrap().is_some());
        let output = self.app.0.take().unwrap().wait_with_output().unwrap();
        // It shows only if the test fails.
        eprintln!("{}", String::from_utf8_lossy(&output.stderr));
        parsed(output, 0)
    }

    fn saves(&self) -> HashSet<PathBuf> {
        let paths = std::fs::read_dir(self.home.path("petri")).unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|ending| ending == "petri")).collect()
    }

    fn saved(&self) -> Option<(u64, u64)> {
        let output = self.home.command("run --continue --gens 0 --engine cpu --json").output().unwrap();
        output.status.success().then(|| counters(&parsed(output, 0)))
    }
}

#[test]
fn the_lab_goes_on_with_its_search_another_day_and_leaves_the_board_alone() {
    let mut desktop = Desktop::new();
    let stored = |desktop: &Desktop| -> Option<Value> {
        let mut files = std::fs::read_dir(desktop.home.path("petri/lab")).ok()?.flatten();
        let file = files.find(|file| file.path().extension().is_some_and(|ending| ending == "json"))?;
        serde_json::from_slice(&std::fs::read(file.path()).ok()?).ok()
    };
    desktop.open("--size 48 --soup 50 --seed 1 --engine cpu");
    desktop.keys("n n n ctrl+l");
    wait_until("the search is stored", || stored(&desktop).is_some());
    let board = counters(&desktop.quit());
    assert_eq!((board.0, desktop.saved()), (3, Some(board)));
    let first = stored(&desktop).unwrap();

    desktop.open("--continue --engine cpu");
    desktop.keys("ctrl+l");
    wait_until("it goes on", || stored(&desktop).unwrap()["soups"].as_u64() > first["soups"].as_u64());
    desktop.quit();
    let second = stored(&desktop).unwrap();
    let command =
        format!("search --engine cpu --prefix {} --soups {}", first["prefix"].as_str().unwrap(), second["soups"]);
    assert_eq!(findings(second), findings(desktop.home.json(&command)));
}

#[test]
fn the_keyboard_alone_draws_steps_quits_and_continues() {
    for engine in ENGINES {
        let mut desktop = Desktop::new();
        desktop.open(&format!("--size 48 --engine {engine}"));
        desktop.keys(&format!("{} n n n n n n", "Right Return ".repeat(5)));
        assert_eq!(desktop.quit()["engine"], engine);
        assert_eq!(desktop.saved(), Some((6, 12)));
        desktop.open(&format!("--continue --engine {engine}"));
        desktop.keys("ctrl+r");
        assert_eq!(counters(&desktop.quit()), (0, 5));
    }
}

#[test]
fn a_drawing_continued_under_another_rule_keeps_its_own_saves() {
    let mut desktop = Desktop::new();
    desktop.open("--size 48");
    desktop.keys(&format!("{} n n", "Right Return ".repeat(5)));
    desktop.quit();
    let drawing = desktop.saves();
    desktop.open("--continue --rule HighLife --play");
    let mut copies = HashSet::new();
    wait_until("the copy has been saved three times", || {
        copies.extend(desktop.saves().difference(&drawing).cloned());
        desktop.keys("Right Return");
        copies.len() >= 3
    });
    assert_eq!(desktop.quit()["rule"], "B36/S23");
    assert!(!drawing.is_empty() && desktop.saves().is_superset(&drawing));
}

#[test]
fn an_opened_file_keeps_its_name_and_says_that_it_reached_the_edge() {
    let mut desktop = Desktop::new();
    desktop.home.write("wanderer.rle", "x = 3, y = 3\nbo$2bo$3o!");
    let has_the_name = |desktop: &Desktop| !desktop.tool("xdotool search --name wanderer").is_empty();
    desktop.open("wanderer.rle");
    wait_until("the title has the file's name", || has_the_name(&desktop));
    assert_eq!(desktop.quit()["reached_edge"], false);
    for (change, reached) in [("--rule HighLife", true), ("--size 70", false)] {
        assert_eq!(desktop.home.json(&format!("run --continue {change} --gens 300"))["reached_edge"], reached);
    }
    assert_eq!(desktop.home.json("compare --continue --rule HighLife --gens 5")["cpu"]["reached_edge"], false);
    desktop.open("--continue --play --speed max");
    wait_until("the glider has gone round", || desktop.saved().is_some_and(|(generation, _)| generation > 200));
    assert!(has_the_name(&desktop));
    assert_eq!(desktop.quit()["reached_edge"], true);
}

#[test]
fn an_unfinished_attempt_is_there_after_quitting() {
    let mut desktop = Desktop::new();
    let to_the_challenges = "Tab Tab Tab Tab Tab Tab Return";
    desktop.open("");
    desktop.keys(to_the_challenges);
    let attempt = desktop.home.path("petri/challenges/1.petri");
    wait_until("the attempt is saved", || {
        desktop.keys("Right Return");
        attempt.exists()
    });
    let left = desktop.quit();
    desktop.open("");
    desktop.keys(to_the_challenges);
    let found = desktop.quit();
    assert_eq!((counters(&found), &found["crc32"]), (counters(&left), &left["crc32"]));
}

#[test]
fn diehard_stops_at_130_and_is_saved_unasked() {
    for engine in ENGINES {
        let mut desktop = Desktop::new();
        desktop.open(&format!("--pattern diehard --size 96 --play --speed max --engine {engine}"));
        wait_until("the empty board is saved", || desktop.saved() == Some((130, 0)));
        assert_eq!(desktop.quit()["outcome"]["kind"], "extinct");
    }
}

#[test]
fn a_racing_soup_ends_on_a_true_generation_whatever_the_adapter() {
    let desktop = Desktop::new();
    let opengl = ("WGPU_BACKEND", "gl");
    let no_compute = [
        opengl,
        ("MESA_GL_VERSION_OVERRIDE", "3.3"),
        ("MESA_GLES_VERSION_OVERRIDE", "3.0"),
        ("MESA_EXTENSION_OVERRIDE", "-GL_ARB_compute_shader"),
    ];
    for (engine, conditions) in [("cpu", &[][..]), ("gpu", &[]), ("gpu", &[opengl]), ("auto", &no_compute)] {
        let soup = "--size 1000x700 --soup 50 --seed 2";
        let mut command =
            desktop.home.command(&format!("{soup} --play --speed max --quit-after 1.5 --engine {engine} --json"));
        let shown =
            parsed(command.env("DISPLAY", &desktop.display).envs(conditions.iter().copied()).output().unwrap(), 0);
        assert!(shown["frames"].as_u64() > Some(0) && counters(&shown).0 > 0);
        assert_eq!(
            shown["crc32"],
            desktop.home.json(&format!("run {soup} --gens {} --engine cpu", shown["generation"]))["crc32"]
        );
    }
}

#[test]
fn the_window_runs_on_exactly_after_its_device_is_lost() {
    for engine in ENGINES {
        let mut desktop = Desktop::new();
        let soup = "--size 500x300 --soup 50 --seed 2 --rule B2/S";
        let mut command = desktop.home.command(&format!("{soup} --play --speed 500 --engine {engine}"));
        desktop.start(command.env("PETRI_LOSE_GPU_AT_FRAME", "8").env("RUST_LOG", "petri=error"));
        let mut log = BufReader::new(desktop.app.0.as_mut().unwrap().stderr.take().unwrap()).lines();
        assert!(log.any(|line| line.unwrap().contains("lost")));
        let before = desktop.saved();
        wait_until("the run goes on", || desktop.saved() > before.max(Some((300, 0))));
        let shown = desktop.quit();
        let unbroken = desktop.home.json(&format!("run {soup} --gens {} --engine cpu", shown["generation"]));
        assert_eq!((&shown["crc32"], shown["engine"].as_str()), (&unbroken["crc32"], Some(engine)));
    }
}

#[test]
fn a_fast_drag_draws_an_unbroken_line() {
    let mut desktop = Desktop::new();
    desktop.open("--size 48");
    // The first save shows that frames are being drawn, so the board has its place in the window.
    wait_until("the board is saved", || desktop.saved().is_some());
    desktop.tool("xdotool mousemove 500 400 mousedown 1 mousemove 780 400 mouseup 1");
    let drawn = desktop.quit();
    assert!(counters(&drawn).1 > 15);
    assert_eq!((&drawn["bounding_box"]["width"], &drawn["bounding_box"]["height"]), (&drawn["population"], &1.into()));
}

#[test]
fn a_glider_goes_through_the_clipboard_both_ways() {
    let mut desktop = Desktop::new();
    let mut xclip = Command::new("xclip");
    xclip.args(["-quiet", "-selection", "clipboard"]).env("DISPLAY", &desktop.display);
    let mut owner =
        Running(Some(xclip.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()));
    owner.0.as_mut().unwrap().stdin.take().unwrap().write_all(b".O.\n..O\nOOO\n").unwrap();
    let clipboard = |desktop: &Desktop| desktop.tool("xclip -o -selection clipboard");
    wait_until("xclip has the glider", || !clipboard(&desktop).is_empty());
    desktop.open("--size 48");
    desktop.keys("ctrl+v Return ctrl+a ctrl+c");
    wait_until("RLE is copied", || clipboard(&desktop) == "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
    assert_eq!(counters(&desktop.quit()), (0, 5));
}

#[test]
fn the_show_leaves_the_saved_board_and_settings_alone() {
    let mut desktop = Desktop::new();
    desktop.open("--pattern glider");
    desktop.quit();
    desktop.open("--demo");
    desktop.keys("Right Return Up Return n p");
    assert!(desktop.quit()["scenes"].is_u64());
    assert_eq!(desktop.saved(), Some((0, 5)));
    assert!(!desktop.home.path("petri/settings.json").exists());
}

#[test]
fn a_locked_show_plays_from_its_file_and_ends_only_on_a_signal() {
    let mut desktop = Desktop::new();
    desktop.home.write("show.toml", SHOW);
    desktop.home.write("logo.pbm", LOGO);
    desktop.open("--show show.toml --locked --quit-after 600");
    desktop.keys("ctrl+q Escape ctrl+o");
    desktop.keys("Prior");
    let id = desktop.app.0.as_ref().unwrap().id();
    let mut pictures = HashSet::new();
    wait_until("it plays on", || {
        pictures.insert(Command::new("xwd").args(["-root", "-display", &desktop.display]).output().unwrap().stdout);
        pictures.len() > 8
    });
    assert!(desktop.app.0.as_mut().unwrap().try_wait().unwrap().is_none());
    Command::new("sh").args(["-c", &format!("kill {id}")]).status().unwrap();
    assert!(desktop.quit()["scenes"].as_u64().unwrap() >= 2);
}

#[test]
fn a_view_that_was_added_to_the_show_is_there_another_day() {
    let mut desktop = Desktop::new();
    let scenes = |desktop: &Desktop| {
        let output = desktop.home.command("show petri/show.toml --json").output().unwrap();
        output.status.success().then(|| parsed(output, 0)["scenes"].as_array().unwrap().len())
    };
    for (day, pattern) in [(1, "glider"), (2, "acorn")] {
        desktop.open(&format!("--pattern {pattern}"));
        desktop.keys("a");
        wait_until("the show is kept", || scenes(&desktop) == Some(day));
        desktop.quit();
    }
}
