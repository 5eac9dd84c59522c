//! Starts the program on old drivers, and on made-up cards whose drivers fail.

use std::process::{Command, Output, Stdio};

use serde_json::Value;

use crate::{
    home::{Home, assert_refused, parsed},
    search::findings,
    window::{Desktop, wait_until},
};

const SOUP: &str = "--size 301x200 --soup 50 --seed 2";

/// What a command answered, and what it said on standard error.
#[track_caller]
fn answer(command: &mut Command) -> (Value, String) {
    let output: Output = command.arg("--json").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    (parsed(output, 0), said)
}

fn on_cards(home: &Home, flaws: &str, arguments: &str) -> Command {
    let mut command = home.command(arguments);
    command.env("PETRI_MOCK_CARDS", flaws);
    command
}

/// wgpu turns to OpenGL ES if the desktop version is below 3.3.
fn on_opengl(home: &Home, version: &str, arguments: &str) -> Command {
    let mut command = home.command(arguments);
    command.env("WGPU_BACKEND", "gl");
    match version.strip_prefix("ES ") {
        Some(version) => command.env("MESA_GL_VERSION_OVERRIDE", "2.1").env("MESA_GLES_VERSION_OVERRIDE", version),
        None => command
            .env("MESA_GL_VERSION_OVERRIDE", version)
            .env("MESA_GLSL_VERSION_OVERRIDE", version.replace('.', "") + "0"),
    };
    command
}

#[track_caller]
fn assert_is_the_true_soup(home: &Home, run: &Value) {
    let expected = home.json(&format!("run {SOUP} --gens {} --engine cpu", run["generation"]));
    assert_eq!(run["crc32"], expected["crc32"]);
}

#[test]
fn a_search_finds_the_same_on_opengl_and_when_its_card_fails() {
    const SEARCH: &str = "search --prefix petri_ --soups 600 --threads 1";
    let home = Home::new();
    let expected = findings(home.json(&format!("{SEARCH} --engine cpu")));
    assert_eq!(findings(answer(&mut on_opengl(&home, "4.3", &format!("{SEARCH} --engine gpu"))).0), expected);
    for (flaws, words, engine) in [("compute,sound", "Using Card 2", "gpu"), ("compute", "Using the CPU", "cpu")] {
        let (found, said) = answer(&mut on_cards(&home, flaws, SEARCH));
        assert!(said.contains(words) && found["engine"] == engine, "{said}");
        assert_eq!(findings(found), expected);
    }

    // Without an end, so that the CPU cannot finish before the card is lost.
    let mut search =
        on_cards(&home, "searching", "search --prefix petri_ --threads 1 --out lost.json").spawn().unwrap();
    let saved = || serde_json::from_slice::<Value>(&std::fs::read(home.path("lost.json")).ok()?).ok();
    wait_until("the CPU goes on", || {
        saved().is_some_and(|saved| saved["engine"] == "cpu" && saved["soups"].as_u64() > Some(3000))
    });
    search.kill().unwrap();
    assert!(String::from_utf8_lossy(&search.wait_with_output().unwrap().stderr).contains("with the CPU alone"));
    let saved = saved().unwrap();
    let again = home.json(&format!("search --prefix petri_ --engine cpu --soups {}", saved["soups"]));
    assert_eq!(findings(saved), findings(again));
}

#[test]
fn the_commands_take_the_next_card_or_the_cpu_and_say_so() {
    let home = Home::new();
    for command in ["run", "census", "render --out soup.png"] {
        for (flaws, engine, words) in [
            ("device,compute,sound", "gpu", "Using Card 3 on "),
            ("device", "cpu", "would not start"),
            ("compute", "cpu", "could not compile a shader"),
        ] {
            let (run, said) = answer(&mut on_cards(&home, flaws, &format!("{command} {SOUP} --gens 20")));
            // A machine with a real card has one more way than these.
            assert!(run["engine"] == engine || has_hardware(&home), "{command} on {flaws}: {run}");
            assert!(said.contains(words) && said.contains("Card 1 on "), "{command} on {flaws}: {said}");
            assert_is_the_true_soup(&home, &run);
        }
    }
    let (_, said) = answer(&mut on_cards(&home, "drawing,sound", &format!("render {SOUP} --out soup.png")));
    assert!(said.contains("Using Card 2 on "), "{said}");
}

fn has_hardware(home: &Home) -> bool {
    home.json("adapters")["engine"] == "gpu"
}

#[test]
fn the_window_opens_the_board_asked_for_whatever_fails() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    for (flaws, flags, engine, words) in [
        ("device,compute,sound", "", "gpu", "Using Card 3 on "),
        ("compute", "", "cpu", "Using the CPU to step and Card 1 on "),
        ("compute", "--engine gpu", "gpu", "could not compile a shader"),
        ("device", "", "cpu", "would not start"),
        ("drawing", "", "cpu", "could not compile a shader"),
        ("surface,sound", "", "gpu", "cannot draw in the window"),
    ] {
        let mut command = on_cards(home, flaws, &format!("{SOUP} {flags} --play --speed max --quit-after 0.5"));
        let (shown, said) = answer(command.env("DISPLAY", &desktop.display));
        assert!(shown["engine"] == engine && said.contains(words) || has_hardware(home), "{flaws}: {shown} {said}");
        assert!(shown["frames"].as_u64() > Some(0), "{flaws}");
        assert_is_the_true_soup(home, &shown);
    }
}

#[test]
fn a_named_adapter_that_fails_is_an_error_and_the_saved_board_stays() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    let window = |flaws: &str, arguments: &str| {
        let mut command = on_cards(home, flaws, &format!("{arguments} --quit-after 0.2"));
        command.env("DISPLAY", &desktop.display);
        command
    };
    let (first, _) = answer(&mut window("", &format!("{SOUP} --play")));
    for (flaw, word) in [("device", "would not start"), ("compute", "shader")] {
        assert_refused(&mut on_cards(home, flaw, "run --gens 1 --adapter card"), &[word]);
        assert_refused(&mut window(flaw, "--continue --adapter card"), &[word]);
    }
    let (continued, _) = answer(&mut window("compute", "--continue"));
    assert_eq!((&continued["generation"], &continued["crc32"]), (&first["generation"], &first["crc32"]));
}

#[test]
fn a_board_whose_rule_brings_the_driver_down_is_opened_in_the_next_way() {
    let mut desktop = Desktop::new();
    desktop.home.write("copied.rle", "#N Six\nx = 3, y = 2, rule = B36/S23:T48,48\n3o$3o!");
    let mut xclip = Command::new("xclip");
    xclip.args(["-selection", "clipboard"]).arg(desktop.home.path("copied.rle")).env("DISPLAY", &desktop.display);
    assert!(xclip.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success());
    wait_until("xclip has the pattern", || !desktop.tool("xclip -o -selection clipboard").is_empty());
    desktop.start(on_cards(&desktop.home, "other-rules,sound", "").env("RUST_LOG", "petri=info"));
    desktop.keys("ctrl+v");
    wait_until("the board opens", || !desktop.tool("xdotool search --name Six").is_empty());
    let shown = desktop.quit();
    assert_eq!(
        (&shown["adapter"], &shown["rule"], &shown["population"]),
        (&"Card 2".into(), &"B36/S23".into(), &6.into())
    );
}

#[test]
fn old_opengl_draws_the_same_pixels_and_steps_if_it_can() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    let pixels = |name: &str| {
        let file = std::io::BufReader::new(std::fs::File::open(home.path(name)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels
    };
    // Mesa's 3.3 keeps the extension for compute shaders, which makes a difference to wgpu.
    for (version, engine) in [("4.3", "gpu"), ("ES 3.1", "gpu"), ("3.3", "auto"), ("ES 3.0", "auto")] {
        let adapters = answer(&mut on_opengl(home, version, "adapters")).0;
        assert_eq!(adapters["adapters"][0]["largest_board"].is_null(), engine == "auto", "{version}");
        for image in ["60x40", "1806x1200"] {
            let render = format!("render {SOUP} --gens 9 --image {image} --engine {engine} --out");
            home.json(&format!("{render} usual.png"));
            answer(&mut on_opengl(home, version, &format!("{render} old.png")));
            assert!(pixels("old.png") == pixels("usual.png"), "{version} at {image}");
        }
        let name = adapters["adapters"][0]["name"].as_str().unwrap();
        let named = answer(on_opengl(home, version, "render --pattern block --out named.png --adapter").arg(name)).0;
        assert_eq!(named["engine"] == "gpu", engine == "gpu", "{version}");
        let arguments = format!("{SOUP} --engine {engine} --play --speed max --quit-after 0.5");
        let (shown, said) = answer(on_opengl(home, version, &arguments).env("DISPLAY", &desktop.display));
        assert!(shown["frames"].as_u64() > Some(0) && !said.contains("Using"), "{version}: {said}");
        assert_is_the_true_soup(home, &shown);
    }
}
