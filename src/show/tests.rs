use std::{fs, path::Path};

use super::{Draft, Heading, Pose, Show, Take, View};
use crate::{
    document::Speed,
    render::Theme,
    rule::Rule,
    world::{Board, Bounds, Edges, Moment, Point, Region, Size, Snapshot, Soup, Space, Start, Tiling, World},
};

fn parsed(text: &str) -> Show {
    Show::parse(text, Path::new("")).unwrap()
}

fn take(keys: &str) -> Take {
    Take::new(parsed(&format!("[[scene]]\n{keys}")).scenes[0].clone(), None)
}

fn first_moment(take: &Take) -> Moment {
    match take.scene.start(99).unwrap() {
        Start::Board(plan) => plan.fill().unwrap().into(),
        Start::Plane(plane) => (*plane).into(),
    }
}

/// At each second from 0 on.
fn each_second<T>(mut take: Take, look: impl Fn(&Take) -> T) -> Vec<T> {
    let next = |_| {
        let seen = look(&take);
        (0..10).for_each(|_| take.pass(0.1, None));
        seen
    };
    (0..=10).map(next).collect()
}

#[test]
fn a_mistake_is_reported_with_its_line_and_its_cause() {
    for (lines, line, words) in [
        ("soup = 50\ntitel = 'A'", 4, "did you mean title?"),
        ("image = 'logo.png'", 3, "did you mean file?"),
        ("soup = 150", 3, "0 to 100"),
        ("soup = 50\n\nrule = 'B9/S'", 5, "character 2"),
        ("soup = 50\nseconds = -1", 4, "from 0.1"),
        ("soup = 50\nseconds = nan", 4, "from 0.1"),
        ("soup = 50\ntheme = 'pink'", 4, "aurora"),
        ("soup = 50\nspeed = [1]", 4, "one value"),
        ("soup = 50\nsoup = 40", 4, "[[scene]] missing"),
        ("title =\u{a0}'Hi'", 3, "no-break space"),
        ("cells = 'P1 2 1 00'", 3, "threshold = 100"),
        ("title = “Hi”", 3, "curled"),
        ("file = \"C:\\Users\\logo.png\"", 3, "write /"),
        ("title = 'Only words'", 2, "needs one of text"),
        ("text = 'A'\npattern = 'glider'", 4, "[[scene]] missing"),
        ("pattern = 'glidr'", 3, "glider"),
        ("pattern = 'gosper-gun'\nsize = 20", 3, "36×9"),
        ("pattern = 'glider'\nseed = 3", 4, "only for a scene with soup"),
        ("file = 'nowhere.png'", 3, "nowhere.png: no such file"),
        ("text = '日'", 3, "no '日'"),
        ("cells = \"x = 1, y = 1, rule = /2/3\\nB!\"\nrule = 'Life'\nsize = 9", 3, "state"),
        ("soup = 50\nedges = 'infinite'\nrule = 'B0/S/3'", 4, "edges"),
        ("soup = 50\nweather = true\npatch = 9", 4, "whole board"),
        ("text = 'A'\nplay = 'backwards'\nspeed = 'max'", 4, "fixed speed"),
        ("text = 'A'\nwaypoints = [\n{ at = 2 },\n{ at = 1 }]", 6, "later"),
        ("text = 'A'\n[[scene.waypoints]]\nangle = 2", 5, "at, x, y, rows"),
        ("text = 'A'\nmanual = true", 4, "above the first"),
    ] {
        let mistake = Show::parse(&format!("# Mine\n[[scene]]\n{lines}\n"), Path::new("")).unwrap_err();
        assert!(mistake.line == Some(line) && mistake.words.contains(words), "{lines}: {mistake}");
    }
    for (text, words) in [("", "no scenes"), ("[scene]\ntext = 'A'", "two brackets"), ("text = 'A'", "[[scene]] above")]
    {
        assert!(Show::parse(text, Path::new("")).unwrap_err().words.contains(words), "{text}");
    }
}

#[test]
fn a_show_reads_the_same_however_an_editor_saved_it_or_says_why_not() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("é.pbm"), "P1 3 1 111").unwrap();
    let text = "[[scene]]\ntitle = \"École\"\nfile = \"é.pbm\"\n";
    let read = |bytes: &[u8]| {
        fs::write(folder.path().join("show.toml"), bytes).unwrap();
        Show::read(&folder.path().join("show.toml"))
    };
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let respelled = [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace('É', "E\u{301}")];
    for bytes in respelled.map(String::into_bytes).into_iter().chain([utf16]) {
        let scene = read(&bytes).unwrap().scenes.remove(0);
        assert_eq!(scene.title, "École");
        assert_eq!(first_moment(&Take::new(scene, None)).population(), 3);
    }
    assert!(read(b"[[scene]]\ntitle = '\xc9cole'").unwrap_err().to_string().starts_with("line 2: this is not UTF-8"));
    // A pattern's name in Latin-1 comes into a show with this character, which is good UTF-8 itself.
    assert!(read(text.replace('É', "\u{fffd}").as_bytes()).is_ok());
}

#[test]
fn a_scenes_keys_mean_what_the_flags_do() {
    let soup = first_moment(&take("soup = 50\nseed = 7\nsize = '70x40'\nedges = 'dead'\nrule = 'HighLife'")).on_board();
    let bounds = Bounds::new(Size::new(70, 40), Edges::Dead);
    assert_eq!((soup.world, soup.rule), (World::of_soup(Soup::half(7), bounds), "B36/S23".parse().unwrap()));
    assert_eq!(
        first_moment(&take("soup = 50\nsize = 9")).on_board().board(),
        Soup::half(99).board(Size::square(9)).unwrap()
    );
    assert_eq!(first_moment(&take("pattern = 'glider'")).space(), Space::Plane);
    let on_a_grid = first_moment(&take("pattern = 'glider'\nrule = 'B3/S23:P70,40'"));
    assert_eq!((on_a_grid.space(), on_a_grid.population()), (Space::Board(bounds), 5.into()));
}

#[test]
fn a_run_is_held_played_backwards_or_both() {
    let steps =
        |keys: &str| each_second(take(&format!("pattern = 'acorn'\nseconds = 10\nspeed = 20\n{keys}")), Take::steps);
    assert_eq!(steps("start = 5"), [5, 25, 45, 65, 85, 105, 125, 145, 165, 185, 205]);
    let held = steps("hold = 3");
    assert!(held[..4] == [0; 4] && held[4] < 10 && held[10] - held[9] >= 19, "{held:?}");
    assert_eq!(Vec::from_iter(steps("hold = 3\nplay = 'backwards'").into_iter().rev()), held);
    let both = steps("hold = 3\nplay = 'both'");
    assert!(both[..6] == held[..6] && both.iter().rev().eq(&both), "{both:?}");
}

#[test]
fn the_camera_goes_through_its_waypoints_and_the_speed_follows_the_zoom() {
    let keys = "pattern = 'acorn'\nseconds = 10\nspeed = 10\nspeed_follows_zoom = true\n\
                waypoints = [{ at = 2, x = 0, y = 5, rows = 10 }, { x = 90, rows = 100 }, { at = 8, y = -5 }]";
    let poses = each_second(take(keys), |take| take.pose(16.0 / 9.0));
    let rounded = |second: usize| [poses[second].x, poses[second].y, poses[second].rows].map(f64::round);
    assert_eq!(
        [0, 2, 4, 6, 8, 10].map(rounded)[..],
        [
            [0.0, 5.0, 10.0],
            [0.0, 5.0, 10.0],
            [22.0, 5.0, 32.0],
            [90.0, 5.0, 100.0],
            [90.0, -5.0, 100.0],
            [90.0, -5.0, 100.0]
        ]
    );
    let steps = each_second(take(keys), Take::steps);
    assert_eq!([steps[1], steps[10] - steps[9]], [10, 100]);
}

#[test]
fn a_camera_that_follows_catches_up_with_a_ship_and_one_that_fits_with_a_growing_pattern() {
    let mut following = take("pattern = 'glider'\ncamera = 'follow'\nrows = 20");
    let mut fitting = take("pattern = 'glider'");
    for frame in 0..600 {
        following.pass(1.0 / 30.0, Some(Region::new(Point::new(frame, 0), Size::square(3))));
        assert!((following.pose(2.0).x - frame as f64).abs() < 10.0);
        let side = 20.0 * (frame as f64 / 100.0).exp();
        fitting.pass(1.0 / 30.0, Some(Region::around(Point::ORIGIN, Size::square(side as u32))));
        assert!((1.0..2.0).contains(&(fitting.pose(2.0).rows / side)), "{frame}");
    }
    assert!((following.pose(2.0).x - 600.5).abs() < 1.5);
}

#[test]
fn a_soup_fills_a_screen_of_any_shape_and_words_are_never_cut_off() {
    let soup = take("soup = 50\nsize = '320x180'\nx = 0\nrows = 5000");
    let words = take("text = 'A long line of words'");
    let width = first_moment(&words).on_plane().tree.box_within_reach().unwrap().unwrap().width() as f64;
    for aspect in [9.0 / 16.0, 4.0 / 3.0, 16.0 / 9.0, 32.0 / 9.0] {
        let Pose { x, y, rows } = soup.pose(aspect);
        let edges = [x - rows * aspect / 2.0, y - rows / 2.0, 320.0 - x - rows * aspect / 2.0, 180.0 - y - rows / 2.0];
        assert!(edges.iter().all(|&room| room > -1e-9) && (rows - 180_f64.min(320.0 / aspect)).abs() < 1e-9);
        assert!(words.pose(aspect).rows * aspect > width);
    }
}

#[test]
fn no_length_that_the_window_gives_a_scene_breaks_the_show() {
    let mut draft = Draft::parse(super::BUILT_IN, Path::new("")).unwrap();
    for seconds in Heading::SECONDS {
        (0..draft.len())
            .for_each(|index| draft.set_heading(index, &Heading { seconds, ..draft.heading(index).unwrap() }));
        assert!(parsed(&draft.text(None)).scenes.iter().all(|scene| scene.seconds == seconds));
    }
}

#[test]
fn a_slanted_board_covers_the_screen_too() {
    for (width, height) in [(300.0, 300.0), (2000.0, 300.0), (300.0, 2000.0)] {
        let pose = take(&format!("soup = 50\nrule = 'B2/S34H'\nsize = '{width}x{height}'")).pose(2.0);
        let (across, down) = Tiling::Hexagons.in_cells((2.0 * pose.rows, pose.rows));
        assert!(across <= width + 1e-9 && down <= height + 1e-9 && (across / width).max(down / height) > 0.999);
    }
}

#[test]
fn editing_a_show_keeps_its_comments_and_its_files() {
    let text = "# For the hall\n\n# First\n[[scene]]\ntitle = \"Old\" # Ask Jo\nfile = \"art/logo.png\"\n\n\
                [[scene]]\ntext = \"B\"\n\n[[scene.waypoints]]\nrows = 9\n\n# The end\n";
    let folder = std::path::absolute("shows").unwrap();
    let mut draft = Draft::parse(text, &folder).unwrap();
    assert_eq!(draft.text(Some(&folder)), text);
    draft.swap(0, 1);
    let heading =
        Heading { title: "\"New\" 'one' \\ $(x)\n[[scene]]".to_owned(), caption: String::new(), seconds: 2.5 };
    draft.set_heading(1, &heading);
    let edited = draft.text(Some(&folder));
    let order = ["# For the hall", "\"B\"", "rows = 9", "# First", "# Ask Jo", "\"art/logo.png\"", "# The end"];
    assert!(order.map(|part| edited.find(part).unwrap()).is_sorted(), "{edited}");
    assert_eq!(Draft::parse(&edited, &folder).unwrap().heading(1), Some(heading));
    assert!(draft.text(Some(&folder.join("elsewhere"))).contains(folder.to_str().unwrap()));
    assert_eq!([&folder, &folder.join("elsewhere")].map(|folder| draft.names_files_outside(folder)), [false, true]);
    for is_manual in [true, false] {
        draft.set_manual(is_manual);
        let text = draft.text(Some(&folder));
        assert!(
            Draft::parse(&text, &folder).unwrap().is_manual() == is_manual && text.contains("# For the hall"),
            "{text}"
        );
    }
}

#[test]
fn a_view_becomes_a_scene_with_the_same_cells_and_camera() {
    let pose = Pose { x: 20.5, y: 12.0, rows: 16.0 };
    let view = View { pose: Some(pose), theme: Theme::Ember, speed: Speed::NORMAL };
    let drawing = Snapshot::new(
        World::new(Board::drawn(".O2/3..").reframed(Size::new(50, 30), Point::new(7, 9)).unwrap(), Edges::Dead),
        "345/2/4".parse().unwrap(),
        0,
    );
    let mut soup = Snapshot::of_soup(Soup::half(3), Bounds::wrapping(Size::new(50, 30)), Rule::LIFE);
    soup.world = World::new(soup.board_after(5), Edges::Wrap);
    soup.generation = 5;
    let plane = Moment::from(drawing.clone()).reshaped(Space::Plane, drawing.rule).unwrap();
    for moment in [drawing.into(), soup.into(), plane] {
        let text = Draft::of_view(view, &moment).unwrap().text(None);
        let take = Take::new(parsed(&text).scenes[0].clone(), None);
        assert_eq!((take.pose(16.0 / 9.0), take.scene.theme, take.speed()), (pose, view.theme, view.speed));
        match (first_moment(&take), moment) {
            (Moment::OnBoard(scene), Moment::OnBoard(seen)) => {
                assert_eq!(
                    (scene.board_after(take.steps()), scene.world.edges()),
                    (seen.board(), seen.world.edges()),
                    "{text}"
                )
            }
            (scene, seen) => assert_eq!(scene.on_plane().tree, seen.on_plane().tree, "{text}"),
        }
    }
}
