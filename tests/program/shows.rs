//! Words, images, shows and video. ffprobe and ffmpeg judge the videos.

use std::process::Command;

use serde_json::{Value, json};

use crate::home::{ENGINES, Home, assert_refused, counters, parsed};

/// With a title that a shell, or a filter of ffmpeg's, would act on.
pub const SHOW: &str = r#"
[[scene]]
title = "Welcome"
caption = "Room 4"
text = "HELLO"
seconds = 2

[[scene]]
pattern = "gosper-gun"
seconds = 3

[[scene]]
title = "\"It's\" $(touch made) `touch made`; %{pts}: \\"
file = "logo.pbm"
seconds = 1.5
"#;
pub const LOGO: &str = "P1 4 3 0100 0010 1110";

fn tool(home: &Home, line: &str, file: &str) -> Vec<u8> {
    let mut words = line.split_whitespace().map(|word| if word == "FILE" { home.path(file) } else { word.into() });
    let output = Command::new(words.next().unwrap()).args(words).output().expect("scripts/test installs ffmpeg");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The codec, the format of the pixels, the width, the height, the frames and the seconds.
fn probed(home: &Home, file: &str) -> Value {
    let found: Value =
        serde_json::from_slice(&tool(home, "ffprobe -count_frames -show_streams -show_format -of json FILE", file))
            .unwrap();
    let stream = &found["streams"][0];
    let number = |text: &Value| text.as_str().unwrap().parse::<f64>().unwrap();
    json!([
        stream["codec_name"],
        stream["pix_fmt"],
        stream["width"],
        stream["height"],
        number(&stream["nb_read_frames"]),
        number(&found["format"]["duration"])
    ])
}

fn grey_frames(home: &Home, file: &str, pixels: usize) -> Vec<Vec<u8>> {
    tool(home, "ffmpeg -i FILE -f rawvideo -pix_fmt gray -", file).chunks(pixels).map(<[u8]>::to_vec).collect()
}

#[test]
fn words_and_images_are_boards_like_any_other() {
    let home = Home::new();
    home.write("logo.pbm", LOGO);
    assert_eq!(counters(&home.json("run logo.pbm --gens 400 --edges infinite")), (400, 5));
    assert_eq!(counters(&home.json("run logo.pbm --invert --gens 0")), (0, 7));
    assert_eq!(counters(&home.json("run logo.pbm --across 12 --gens 0")), (0, 45));
    assert_eq!(home.json("run --text HI --letter-height 40 --gens 0")["bounding_box"]["height"], 40);
    assert_eq!(home.json("compare --text Élan --size 50 --gens 30")["identical"], true);
    home.write("dot.rle", "o!");
    for (arguments, words) in [
        ("dot.rle --invert", "only an image"),
        ("--soup 5 --dither", "trace an image"),
        ("--letter-height 9", "--text"),
        ("--text HELLO --size 9", "9×9"),
    ] {
        assert_refused(&mut home.command(&format!("run {arguments} --gens 0")), &[words]);
    }
}

#[test]
fn a_show_becomes_a_video_of_its_length_with_no_blank_frame() {
    let home = Home::new();
    home.write("show.toml", SHOW);
    home.write("logo.pbm", LOGO);
    let name = "-y $(touch made):'1'.mp4";
    let report = parsed(
        home.command("render --show show.toml --fps 10 --image 319x180 --json")
            .arg(format!("--out={name}"))
            .output()
            .unwrap(),
        0,
    );
    assert_eq!((&report["frames"], &report["interrupted"]), (&json!(65), &json!(false)));
    assert_eq!(probed(&home, name), json!(["h264", "yuv420p", 320, 180, 65.0, 6.5]));
    assert!(!home.path("made").exists());
    home.write(
        "brief.toml",
        ["0.2", "0.2", "2.6"].map(|seconds| format!("[[scene]]\ntext = 'A'\nseconds = {seconds}\n")).concat(),
    );
    assert_eq!(home.json("render --show brief.toml --fps 1 --image 32 --out brief.gif")["frames"], 3);
    let frames = grey_frames(&home, name, 320 * 180);
    let bright = |frame: &[u8], rows: std::ops::Range<usize>| {
        frame[320 * rows.start..320 * rows.end].iter().filter(|&&grey| grey > 70).count()
    };
    assert!(frames.iter().all(|frame| bright(frame, 0..140) > 100));
    // The second scene has no title.
    assert_eq!([10, 60].map(|frame| bright(&frames[frame], 150..180) > 30), [true; 2]);
}

#[test]
fn fixed_seeds_give_the_same_frames_again_and_on_either_engine() {
    let home = Home::new();
    let show = |seed: u32| {
        format!(
            "[[scene]]\nsoup = 20\nweather = true\nseed = {seed}\nsize = '300x200'\nseconds = 1\n\
             [[scene]]\ntext = 'A'\nsize = 64\nplay = 'backwards'\nspeed = 90\nseconds = 2\ncamera = 'fit'"
        )
    };
    let film = |seed: u32, engine: &str| {
        home.write("show.toml", show(seed));
        home.json(&format!("render --show show.toml --fps 8 --image 160x90 --engine {engine} --out out.gif"));
        std::fs::read(home.path("out.gif")).unwrap()
    };
    let first = film(1, "cpu");
    assert!(ENGINES.iter().all(|engine| film(1, engine) == first) && film(2, "cpu") != first);
}

#[test]
fn a_run_becomes_a_film_of_the_length_asked_for() {
    let home = Home::new();
    let run = "render --pattern r-pentomino --size 40 --image 80x80 --gens 30 --fps 8 --seconds 2 --hold 0.5";
    assert_eq!(home.json(&format!("{run} --out out.webm"))["generation"], 30);
    assert_eq!(probed(&home, "out.webm"), json!(["vp9", "yuv420p", 80, 80, 16.0, 2.0]));
    home.json(&format!("{run} --out out.gif"));
    let mut gif = gif::Decoder::new(std::fs::File::open(home.path("out.gif")).unwrap()).unwrap();
    let frames = Vec::from_iter(std::iter::from_fn(|| gif.read_next_frame().unwrap().cloned()));
    assert_eq!((frames.len(), frames.iter().map(|frame| frame.delay).sum::<u16>()), (16, 200));
    assert!(frames[0].buffer == frames[3].buffer && frames[3].buffer != frames[4].buffer);
}

#[test]
fn the_built_in_show_is_printed_as_a_file_that_plays() {
    let home = Home::new();
    home.write("mine.toml", home.command("show").output().unwrap().stdout);
    assert_eq!(home.json("show mine.toml")["scenes"], home.json("show")["scenes"]);
    assert_eq!(home.json("render --show mine.toml --seconds 0.1 --image 64x36 --out title.png")["frames"], 1);
}

#[test]
fn a_missing_file_or_ffmpeg_is_named_before_any_work_and_nothing_is_lost() {
    let home = Home::new();
    home.write("show.toml", SHOW);
    home.write("kept.mp4", "old");
    for command in ["--show show.toml", "show show.toml", "render --show show.toml --out kept.mp4"] {
        assert_refused(&mut home.command(command), &["show.toml", "line 14", "logo.pbm"]);
    }
    assert_refused(&mut home.command("show.toml"), &["--show show.toml"]);
    let video = "render --pattern glider --image 32 --seconds 1 --out kept.mp4";
    assert_refused(home.command(video).env("PATH", home.path("bin")), &["ffmpeg", "install"]);
    #[cfg(unix)]
    {
        std::fs::create_dir(home.path("bin")).unwrap();
        std::os::unix::fs::symlink("/bin/false", home.path("bin/ffmpeg")).unwrap();
        assert_refused(home.command(video).env("PATH", home.path("bin")), &["ffmpeg failed"]);
    }
    assert_eq!(home.read("kept.mp4"), "old");
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_film_takes_no_more_memory_than_a_short_one() {
    let home = Home::new();
    home.write("show.toml", "[[scene]]\npattern = 'blinker'\nsize = 9\nseconds = 99");
    let peak_kilobytes = |seconds: u32| {
        let arguments = format!("render --show show.toml --seconds {seconds} --fps 30 --image 128x72 --out out.gif");
        let mut film = home.command(&arguments).spawn().unwrap();
        let mut peak = 0;
        while film.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", film.id())).unwrap();
            let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
            peak = line.map_or(peak, |line| line.trim().trim_end_matches(" kB").parse::<u64>().unwrap());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        assert!(film.wait().unwrap().success());
        peak
    };
    let [short, long] = [1, 10].map(peak_kilobytes);
    assert!(long < short + 50_000, "{short} KB, and then {long} KB");
}
