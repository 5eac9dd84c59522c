use std::ops::Range;

use super::{culture::*, findings::*, *};
use crate::{
    census,
    engine::{
        PlaneDevice,
        gpu::tests::test_gpu,
        rooms::{PASS_GENERATIONS, Room, Swatch},
        testing::rule,
    },
    rule::Rule,
    world::{Board, Point, Tree},
};

const PATIENCE: Duration = Duration::from_secs(300);

fn cpu() -> Cpu {
    Cpu::new(Some(2)).unwrap()
}

pub fn series(rule_text: &str, symmetry: &str, prefix: &str) -> Series {
    Series { prefix: prefix.to_owned(), symmetry: symmetry.parse().unwrap(), rule: rule(rule_text) }
}

fn line(mut objects: Vec<(&str, u64)>) -> String {
    objects.sort();
    objects.iter().map(|(code, count)| format!("{code}={count}")).collect::<Vec<_>>().join("\t")
}

/// With each soup's objects, and without the time.
pub fn searched(series: &Series, soups: Range<u64>, on_gpu: bool) -> (Findings, Vec<String>) {
    let tables = tables_of(series.rule).unwrap();
    let gpu = on_gpu.then(|| GpuRooms::new(&test_gpu(), series.rule, tables).unwrap());
    let crew = Crew { cpu: cpu(), plane: PlaneWishes::default(), gpu, cpu_helps: false };
    let mut search = Search::start(Findings::empty(series.clone(), soups.start), soups.end, tables, crew).unwrap();
    let mut lines = Vec::new();
    let on_entry = |entry: Entry| lines.push(line(entry.objects().map(|(code, count)| (code, count.into())).collect()));
    search.collect(PATIENCE, on_entry).unwrap();
    assert!(search.is_finished());
    (Findings { seconds: 0.0, ..search.finish().unwrap() }, lines)
}

/// By the plane's engine and the census of a board, which share no code with the rooms.
fn by_the_census(tree: &Tree, rule: Rule, generations: u64) -> Option<String> {
    let mut engine = PlaneDevice::new(cpu(), PlaneWishes::default()).engine(tree, rule);
    engine.step_to(&generations.into(), &CancelToken::never()).unwrap();
    let census = census::of_tree(&engine.tree().unwrap(), rule, &cpu(), &CancelToken::never()).unwrap().unwrap();
    let objects = census.kinds.iter().map(|kind| (kind.code.as_str(), kind.count)).collect();
    (census.unsettled_cells == 0).then(|| line(objects))
}

#[test]
fn soups_leave_what_lifelib_says_on_both_engines() {
    for row in include_str!("../../tests/fixtures/searches.tsv").lines().skip(1) {
        let mut fields = row.splitn(5, '\t');
        let [rule, symmetry, prefix, number, expected] = [(); 5].map(|()| fields.next().unwrap_or_default());
        let number = number.parse().unwrap();
        for on_gpu in [false, true] {
            assert_eq!(searched(&series(rule, symmetry, prefix), number..number + 1, on_gpu).1, [expected], "{row}");
        }
    }
}

#[test]
fn every_kind_of_rule_gives_the_census_of_the_plane() {
    for rule_text in
        ["B3/S23", "B36/S125", "B368/S245", "B2/S34H", "B2-a/S12", "B3/S12V", "B0123478/S01234678", "B013468/S02"]
    {
        let series = series(rule_text, "C1", "any_");
        let (findings, lines) = searched(&series, 0..40, false);
        assert_eq!(searched(&series, 0..40, true), (findings, lines.clone()), "{rule_text}");
        let mut compared = 0;
        for (number, line) in (0..).zip(lines) {
            if let Some(expected) = by_the_census(&series.tree(number).unwrap(), series.rule, 1 << 14) {
                assert_eq!(line, expected, "{rule_text}, soup {number}");
                compared += 1;
            }
        }
        assert!(compared >= 30, "{rule_text}: {compared}");
    }
}

/// Two gliders leave a block behind on paths that cross, each at every distance and delay from a miss to a miss.
#[test]
fn ships_are_lifted_only_where_that_changes_nothing() {
    let tables = tables_of(Rule::LIFE).unwrap();
    let kinds = Kinds::default();
    let mut naturalist = Naturalist::new(Rule::LIFE, tables, kinds.clone()).trying_every_shape();
    let mut tape = Tape::new(&cpu(), Rule::LIFE, tables);
    let mut lifted = 0;
    for (ahead, aside) in (-9..10).flat_map(|ahead| (0..2).map(move |aside| (ahead, aside))) {
        let placed = [(".O./..O/OOO", 40, -60), ("OOO/..O/.O.", 40 + ahead, 60 + aside), ("OO/OO", 0, 0)];
        let trees = placed.map(|(picture, x, y)| Tree::of_board(&Board::drawn(picture), Point::new(x, y)).unwrap());
        let start = trees.iter().fold(Tree::default(), |all, tree| all.with(tree).unwrap());
        let mut rooms = [Room::new()];
        start.live_cells().into_iter().for_each(|cell| rooms[0].add(Swatch::of_cell(cell)));
        let mut culture = Culture::new(0);
        let found = loop {
            tape.pass(&mut rooms);
            culture.generation += PASS_GENERATIONS;
            if culture.needs_care(&rooms[0]) {
                match culture.tend(&mut rooms[0], &mut tape, &mut naturalist).unwrap() {
                    Progress::Unfinished => {}
                    Progress::Settled(found) => break dispatch::Counted::new(0, None, found).objects,
                    Progress::Outgrown => panic!("{ahead}, {aside}"),
                }
            }
        };
        lifted += usize::from(culture.generation < 200);
        let mut codes = Vec::new();
        kinds.add_new_codes_to(&mut codes);
        let found = line(found.iter().map(|&(kind, count)| (&*codes[kind.index()], count.into())).collect());
        assert_eq!(Some(found), by_the_census(&start, Rule::LIFE, 1 << 13), "{ahead}, {aside}");
    }
    assert!((1..20).contains(&lifted), "{lifted} were settled before their paths crossed");
}

#[test]
fn a_soup_that_grows_for_ever_is_listed_with_what_it_has_left() {
    let (findings, _) = searched(&series("B3/S23", "C1", "petri_"), 22_286..22_289, false);
    assert_eq!(findings.unsettled, [22_287]);
    assert!(findings.longest.iter().all(|life| life.soup != 22_287));
    // A switch engine lays 8 blocks in 288 generations.
    assert!(findings.objects[0].code == "xs4_33" && (850..1000).contains(&findings.objects[0].count));
}

#[test]
fn parts_merge_into_the_whole_in_any_order_and_survive_their_file() {
    let series = series("B3/S23", "D2_x", "parts_");
    let [whole, first, second, third] =
        [5..305, 5..100, 100..101, 101..305].map(|soups| searched(&series, soups, false).0);
    let folder = tempfile::tempdir().unwrap();
    let through_file = |findings: &Findings| {
        file::write(&folder.path().join("part.json"), &file::Record::from(findings)).unwrap();
        file::read(&folder.path().join("part.json")).unwrap()
    };
    let ends = through_file(&third.merged(first.clone()).unwrap());
    assert_eq!((ends.soups(), ends.gaps().next()), (299, Some(100..101)));
    assert_eq!(ends.merged(second).unwrap().merged(Findings::empty(series.clone(), 9)).unwrap(), whole);
    assert_eq!(through_file(&whole), whole);
    assert_eq!(whole.clone().merged(first), Err(Mismatch::Overlap(5..100)));
    let other = Findings::empty(Series { rule: rule("B36/S23"), ..series }, 400);
    assert!(matches!(whole.merged(other), Err(Mismatch::Series { what: "rules", .. })));
}

#[test]
fn a_file_is_not_updated_by_a_search_that_lacks_its_soups() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("found.json");
    let update = |prefix: &str, soups: u64| {
        let findings = searched(&series("B3/S23", "C1", prefix), 0..soups, false).0;
        file::update(&path, &findings, &file::Record::from(&findings)).is_ok()
    };
    assert_eq!([update("a", 3), update("a", 2), update("b", 4), update("a", 4)], [true, false, false, true]);
    assert_eq!(file::read(&path).unwrap().soups(), 4);
}

#[test]
fn only_rules_that_leave_ash_are_taken() {
    use suitability::Unsuitable::{Explodes, Range, States};
    let verdict = |text: &str| check(rule(text), &cpu()).err();
    assert!(
        ["B3/S23", "B36/S23", "B3678/S34678", "B3/S", "B3/S2-i34q"].into_iter().all(|text| verdict(text).is_none())
    );
    for text in ["B2/S", "B1357/S1357", "B3/S12345", "B34/S34", "W30", "B2a/S", "B2ae/S"] {
        assert!(matches!(verdict(text), Some(Explodes(_))), "{text}");
    }
    assert!(matches!(verdict("/2/3"), Some(States(_))));
    assert!(matches!(verdict("R5,C0,M1,S34..58,B34..45,NM"), Some(Range(_))));
}

#[test]
fn a_specimen_points_at_its_object() {
    let series = series("B3/S23", "C1", "petri_");
    for (soup, code) in [(321, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"), (595, "xq4_6frc"), (22_287, "xs4_33")]
    {
        let Specimen { snapshot, object, .. } = Specimen::new(&series, soup, Some(code), &cpu()).unwrap();
        let (middle, size) = object.unwrap();
        assert_eq!((snapshot.start, size), (series.tree(soup).unwrap(), picture_of(code).unwrap().size()));
        let around = crate::world::Region::from(middle).grown(i64::from(size.width.max(size.height)) / 2 + 1);
        let cut_out = Tree::of_board(&snapshot.tree.read(around).unwrap(), Point::ORIGIN).unwrap();
        assert_eq!(by_the_census(&cut_out, Rule::LIFE, 0), Some(format!("{code}=1")));
    }
}

#[test]
fn a_specimen_s_ash_leaves_out_its_ships() {
    let series = series("B3/S23", "C1", "petri_");
    let Specimen { snapshot, ash, .. } = Specimen::new(&series, 0, None, &cpu()).unwrap();
    assert!(snapshot.generation.is_zero());
    let mut engine = crate::engine::PlaneDevice::new(cpu(), Default::default()).engine(&snapshot.tree, Rule::LIFE);
    engine.step_to(&100_000.into(), &CancelToken::never()).unwrap();
    let near = crate::world::Region::from(Point::ORIGIN).grown(2000);
    let tree = engine.tree().unwrap();
    let left = tree.read(near).unwrap();
    assert_eq!(tree.read(ash.grown(3)).unwrap().population(), left.population());
    assert!(left.bounding_box().unwrap().size().cells() * 2 > ash.size().cells());
}

#[test]
fn the_wall_shows_true_soups_and_what_they_leave() {
    let series = series("B3/S23", "C1", "petri_");
    let mut wall = Wall::new(&series, tables_of(series.rule).unwrap(), &cpu(), 2);
    let frames: Vec<Vec<Dish>> = (0..400).map(|frame| wall.advance(if frame == 0 { 2 } else { 50 }).unwrap()).collect();
    let first = &frames[0][1];
    assert_eq!(
        (first.soup, first.cells.cropped(first.cells.bounding_box().unwrap()).unwrap()),
        (3, series.board(3).unwrap().0)
    );
    let left_by = |soup: u64| frames.iter().flatten().filter(|dish| dish.soup == soup).find_map(|dish| dish.objects);
    assert_eq!([left_by(2), left_by(3)], [Some(7), Some(3)]);
    assert!(frames[399].iter().all(|dish| dish.soup >= 50));
}
