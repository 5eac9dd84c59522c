//! The exact text that is written, and how it reaches the disk.

use super::*;
use crate::{
    atomic_file::CreateError,
    cancel::CancelToken,
    formats::pattern_file::{Target, WriteError, check_writable, write_file},
    world::{Edges, Size},
};

fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_selection_is_ordinary_text() {
    assert_eq!(written(Format::Rle, &selection(&glider())), GLIDER_RLE);
    assert_eq!(written(Format::Plaintext, &selection(&glider())), "!Name:\n.O.\n..O\nOOO\n");
    let with_margins = Board::drawn("..../..../.OO./....");
    assert_eq!(written(Format::Rle, &selection(&with_margins)), "x = 4, y = 4, rule = B3/S23\n2$b2o!\n");
}

#[test]
fn a_whole_board_carries_its_grid_position_and_generation() {
    let (board, comments) = (Board::drawn("...../OO.../....."), ["Soon gone.".to_owned()]);
    let export =
        Export { whole_board: Some((Edges::Dead, 40)), name: Some("Domino"), comments: &comments, ..selection(&board) };
    assert_eq!(
        written(Format::Rle, &export),
        "#CXRLE Pos=-2,0 Gen=40\n#N Domino\n#C Soon gone.\nx = 2, y = 1, rule = B3/S23:P5,3\n2o!\n"
    );
    assert_eq!(
        written(Format::Plaintext, &export),
        "!Name: Domino\n!Rule: B3/S23:P5,3\n!CXRLE Pos=-2,-1 Gen=40\n! Soon gone.\n.....\nOO...\n.....\n"
    );
}

#[test]
fn nothing_at_all_can_be_written_and_read() {
    for size in [Size::default(), Size::new(0, 4), Size::new(4, 0)] {
        for format in [Format::Rle, Format::Plaintext] {
            assert_eq!(pattern(&written(format, &selection(&Board::new(size).unwrap()))).cells.population(), 0);
        }
    }
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (name, format, gzip) in [
        ("a.rle", Format::Rle, false),
        ("b.v2.RLE.Gz", Format::Rle, true),
        ("e.mc.gz", Format::Macrocell, true),
        ("c.cells", Format::Plaintext, false),
        ("d.txt.gz", Format::Plaintext, true),
    ] {
        let path = folder.path().join(name);
        assert_eq!(Target::from_path(&path).unwrap(), Target { format, gzip });
        write_file(&path, &selection(&glider()), &CancelToken::never()).unwrap();
        let bytes = fs::read(path).unwrap();
        assert_eq!((bytes[0] == 0x1f, read(&bytes[..]).unwrap().cells), (gzip, glider()));
    }
    for name in ["", "rle", "a.gz", "a.lif", "a.rle.bak", "a.rle/b"] {
        assert!(matches!(Target::from_path(Path::new(name)), Err(WriteError::UnknownExtension)), "{name}");
    }
}

#[test]
fn checking_a_path_finds_its_faults_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("old.rle"), "old").unwrap();
    fs::create_dir(path("folder.rle")).unwrap();
    check_writable(&path("old.rle")).unwrap();
    check_writable(&path("new.rle")).unwrap();
    assert!(matches!(check_writable(&path("new.png")), Err(WriteError::UnknownExtension)));
    assert!(matches!(check_writable(&path("missing/new.rle")), Err(WriteError::Create(CreateError::MissingFolder))));
    assert!(matches!(check_writable(&path("folder.rle")), Err(WriteError::Create(CreateError::NotAFile))));
    assert!(matches!(check_writable(&path("new.rle/")), Err(WriteError::Create(CreateError::NotAFile))));
    assert_eq!(file_names(folder.path()), ["folder.rle", "old.rle"]);
    assert_eq!(fs::read(path("old.rle")).unwrap(), b"old");
}

#[test]
fn a_full_output_is_an_error() {
    for format in [Format::Rle, Format::Plaintext] {
        assert!(write(&mut [0; 8][..], format, &selection(&glider())).is_err());
    }
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_spares_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file.rle"), folder.path().join("link.rle"));
    fs::write(&file, "old").unwrap();
    symlink(&file, &link).unwrap();
    write_file(&link, &selection(&glider()), &CancelToken::never()).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), GLIDER_RLE);

    fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(matches!(
        write_file(&file, &selection(&glider()), &CancelToken::never()),
        Err(WriteError::Create(CreateError::ReadOnly))
    ));
}

#[test]
fn a_name_in_wide_characters_comes_back_whole() {
    let name = "生命".repeat(30);
    let lines = comments::lines("#N", "#C", &name);
    assert_eq!(pattern(&format!("{lines}{GLIDER_RLE}")).name, Some(name));
}
