use std::{fs, io::Read, sync::Arc};

use proptest::{prelude::*, test_runner::TestRunner};

use super::{
    limits::{MAX_ENTRIES, MAX_GLANCED_BYTES, MAX_UNPACKED_BYTES, MAX_ZIP_BYTES},
    testing::{folder_of, glanced_through, zip_of},
    *,
};

const GLIDER: &str = "#N Glider\n#C The smallest ship.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
const FILES: [(&str, &str); 8] = [
    ("ships/p10.rle", GLIDER),
    ("ships/P3.rle", "x = 3, y = 1, rule = B36/S23:T8,8\n3o!"),
    ("ships-more/b.cells", "OO\nOO\n"),
    ("table.rle", "x = 1, y = 1, rule = WireWorld\nA!"),
    ("about.html", "<html>\n"),
    (".DS_Store", "x"),
    ("__MACOSX/ships/p10.rle", "x"),
    (".git/config", "x"),
];
/// Within a file's line in a zip's table of contents.
const FLAGS_AT: usize = 8;
const METHOD_AT: usize = 10;
const CHECKSUM_AT: usize = 16;
const PACKED_SIZE_AT: usize = 20;
const SIZE_AT: usize = 24;

fn paths(collection: &Collection) -> Vec<String> {
    collection.items.iter().map(Item::shown_path).collect()
}

fn open_zip(bytes: &[u8]) -> Result<Arc<Collection>, CollectionError> {
    let folder = folder_of(&[("all.zip", bytes)]);
    let collection = Arc::new(Collection::open(&folder.path().join("all.zip"), &CancelToken::never())?);
    Collection::glance_through(&Arc::downgrade(&collection));
    Ok(collection)
}

/// Changes a field of the first few files in the table of contents.
fn patched(mut zip: Vec<u8>, files: usize, offset: usize, value: &[u8]) -> Vec<u8> {
    let lines: Vec<usize> = (0..zip.len()).filter(|&at| zip[at..].starts_with(b"PK\x01\x02")).take(files).collect();
    lines.into_iter().for_each(|line| zip[line + offset..][..value.len()].copy_from_slice(value));
    zip
}

#[track_caller]
fn reason(item: &Item) -> &str {
    let Some(Glance::Unreadable(reason)) = item.glance() else { panic!("{} can be read", item.file_name) };
    reason
}

#[test]
fn a_folder_and_its_zip_list_the_same_files_in_order_with_their_facts() {
    let folder = folder_of(&FILES);
    for collection in [glanced_through(folder.path()), open_zip(&zip_of(&FILES)).unwrap()] {
        assert_eq!(
            paths(&collection),
            ["about.html", "table.rle", "ships/P3.rle", "ships/p10.rle", "ships-more/b.cells"]
        );
        assert_eq!((collection.glanced(), &collection.omissions[..]), (5, &[][..]));
        let [page, table, blinker, glider, _] = &collection.items[..] else { panic!() };
        assert!(reason(page).contains("not a pattern") && reason(table).contains("WireWorld"));
        assert_eq!((blinker.title(), glider.title()), ("P3.rle", "Glider"));
        let facts = glider.glance().unwrap().facts().unwrap();
        assert_eq!((facts.population.saturating_u64(), &facts.remarks[..]), (5, "The smallest ship."));
        assert_eq!(facts.thumbnail.densities, [0, 255, 0, 0, 0, 255, 255, 255, 255]);
        let (mut contents, bytes) = glider.open().unwrap();
        let mut text = String::new();
        contents.read_to_string(&mut text).unwrap();
        assert_eq!((&text[..], bytes), (GLIDER, GLIDER.len() as u64));
    }
}

#[test]
fn a_search_wants_every_word_in_the_path_the_name_or_the_rule() {
    let collection = open_zip(&zip_of(&FILES)).unwrap();
    let searches: [(&str, &[usize]); 6] = [
        (" ", &[0, 1, 2, 3, 4]),
        ("SHIPS", &[2, 3, 4]),
        ("glid ships", &[3]),
        ("highlife", &[2]),
        ("b36/s23", &[2]),
        ("glider highlife", &[]),
    ];
    for (query, found) in searches {
        assert_eq!(collection.search(query), found, "{query}");
    }
}

#[test]
fn listing_reads_no_file_and_a_large_one_is_not_read_in_passing() {
    let folder = folder_of(&[
        ("a.rle", GLIDER.as_bytes()),
        ("long.rle", b"x = 0, y = 0\n20000000o!"),
        ("inner.dat", &zip_of(&FILES)[..]),
    ]);
    fs::File::create(folder.path().join("huge.rle")).unwrap().set_len(MAX_GLANCED_BYTES + 1).unwrap();
    let listed = Collection::open(folder.path(), &CancelToken::never()).unwrap();
    assert!(listed.items.iter().all(|item| item.glance().is_none()));
    let collection = glanced_through(folder.path());
    assert!(matches!(collection.items[1].glance(), Some(Glance::Large { bytes }) if *bytes == MAX_GLANCED_BYTES + 1));
    assert!(matches!(collection.items[2].glance(), Some(Glance::Zip)));
    assert!(matches!(collection.items[3].glance(), Some(Glance::Large { .. })));
    let kinds = ["", "inner.dat", "a.rle", "missing"].map(|name| Kind::of(&folder.path().join(name)));
    assert_eq!(kinds, [Some(Kind::Folder), Some(Kind::Zip), None, None]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_never_upwards() {
    use std::os::unix::fs::symlink;
    let folder = folder_of(&[("root/sub/a.rle", GLIDER), ("elsewhere/b.rle", GLIDER), ("beside.rle", GLIDER)]);
    let root = folder.path().join("root");
    for (link, target) in
        [("sub/loop", ".."), ("up", ".."), ("again", "sub"), ("out", "../elsewhere"), ("knot", "knot")]
    {
        symlink(target, root.join(link)).unwrap();
    }
    assert!(std::process::Command::new("mkfifo").arg(root.join("pipe.rle")).status().unwrap().success());
    let collection = glanced_through(&root);
    assert_eq!(paths(&collection), ["knot", "out/b.rle", "sub/a.rle"]);
    assert!(reason(&collection.items[0]).contains("links"));
}

#[test]
fn odd_names_in_a_zip_are_only_text() {
    let long = "n".repeat(60_000);
    let names = ["../../up.rle", "/etc/root.rle", "dos\\path.rle", "esc\u{1b}[2J\u{202e}\nline.rle", "..", &long];
    let collection = open_zip(&zip_of(&names.map(|name| (name, GLIDER)))).unwrap();
    let shown = ["A file with no name", "esc[2J line.rle", &long[..200], "up.rle", "dos/path.rle", "etc/root.rle"];
    assert_eq!(paths(&collection), shown);
    assert!(collection.items.iter().all(|item| item.title() == "Glider"));
}

#[test]
fn a_bad_file_in_a_zip_says_why_and_spoils_no_other() {
    let zip = zip_of(&[("a.rle", GLIDER), ("b.rle", GLIDER)]);
    let too_large = (MAX_UNPACKED_BYTES as u32 + 1).to_le_bytes();
    for (zip, why) in [
        (patched(zip.clone(), 1, FLAGS_AT, &[1]), "password"),
        (patched(zip.clone(), 1, METHOD_AT, &[14]), "packed in a way"),
        (patched(zip.clone(), 1, CHECKSUM_AT, &[0; 4]), "damaged"),
        (patched(zip.clone(), 1, SIZE_AT, &[9]), "damaged"),
        (patched(zip.clone(), 1, SIZE_AT, &too_large), "256 MiB"),
        (zip_of(&[("a.zip", &zip[..]), ("b.rle", GLIDER.as_bytes())]), "zip inside a zip"),
    ] {
        let collection = open_zip(&zip).unwrap();
        assert!(reason(&collection.items[0]).contains(why), "{why}: {}", reason(&collection.items[0]));
        assert!(collection.items[0].open().is_err());
        assert_eq!(collection.items[1].title(), "Glider");
    }
}

#[test]
fn a_zip_beyond_a_limit_is_refused_whole() {
    let files: Vec<(String, &str)> = (0..17).map(|number| (format!("{number}.rle"), GLIDER)).collect();
    let zip = zip_of(&files);
    let mut swarm = rawzip::ZipArchiveWriter::new(Vec::new());
    for _ in 0..=MAX_ENTRIES {
        swarm.new_dir("a/").create().unwrap();
    }
    let swarm = swarm.finish().unwrap();
    let overlapping = patched(zip.clone(), 17, PACKED_SIZE_AT, &(zip.len() as u32 / 2).to_le_bytes());
    assert!(matches!(open_zip(&overlapping), Err(CollectionError::Damaged)));
    let largest = (MAX_UNPACKED_BYTES as u32).to_le_bytes();
    assert!(matches!(open_zip(&patched(zip.clone(), 17, SIZE_AT, &largest)), Err(CollectionError::TooMuchInAll)));
    assert!(matches!(open_zip(&swarm), Err(CollectionError::TooManyFiles)));
    assert!(matches!(open_zip(&zip[..zip.len() / 2]), Err(CollectionError::Damaged)));
    assert!(matches!(open_zip(&zip_of(&FILES[5..])), Err(CollectionError::NoFiles)));
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_ZIP_BYTES + 1).unwrap();
    assert!(matches!(Collection::open(file.path(), &CancelToken::never()), Err(CollectionError::ZipTooLarge)));
}

#[test]
fn no_damage_to_a_zip_gives_a_wrong_pattern() {
    let zip = zip_of(&[("a.rle", GLIDER)]);
    let damage = (0..zip.len(), any::<u8>());
    let checked = TestRunner::deterministic().run(&damage, |(at, byte)| {
        let mut damaged = zip.clone();
        damaged[at] = byte;
        for item in open_zip(&damaged).iter().flat_map(|collection| &collection.items) {
            let facts = item.glance().and_then(Glance::facts);
            prop_assert!(facts.is_none_or(|facts| facts.population == 5 && item.title() == "Glider"));
        }
        Ok(())
    });
    checked.unwrap();
}
