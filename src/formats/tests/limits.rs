//! Input that is too large, endless, damaged or cancelled.

use std::io::ErrorKind;

use super::*;
use crate::{
    formats::limits::MAX_FILLER_BYTES,
    world::{Size, Soup},
};

/// Repeats its bytes for ever.
struct Endless<'a>(std::iter::Cycle<std::slice::Iter<'a, u8>>);

impl Read for Endless<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.iter_mut().zip(&mut self.0).for_each(|(slot, &byte)| *slot = byte);
        Ok(buffer.len())
    }
}

struct Failing(ErrorKind);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(self.0.into())
    }
}

#[test]
fn what_no_board_can_hold_is_too_large() {
    let full_tree: String = (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    for text in [
        "x = 3, y = 3\n12345678901234567890o!",
        "x = 3, y = 3\n131072bo!",
        "x = 3, y = 3\no131072$o!",
        "x = 131073, y = 1\no!",
        "x = 1, y = 99999999999999999999\no!",
        "#CXRLE Gen=18446744073709551616\nx = 1, y = 1\no!",
        "#Life 1.06\n0 0\n4000000000 0",
        "#Life 1.06\n-9223372036854775808 0",
        "#Life 1.05\n#P 0 0\n*\n#P 0 -4000000000\n*",
        "[M2]\n5000 0 0 0 0",
        &format!("[M2]\n*$\n{full_tree}"),
        &format!("xs2_1{}1", "yz".repeat(4000)),
        &"O".repeat(131_073),
    ] {
        assert_refused(text, "too large");
        assert_refused(text, "line ");
    }
}

#[test]
fn the_longest_sides_fit() {
    assert_eq!(pattern("131072o!").cells.population(), 131_072);
    assert_eq!(pattern("o131071$o$!").cells.size(), Size::new(1, 131_072));
}

#[test]
fn a_gzip_that_swells_for_ever_is_refused() {
    for (start, unit, expected) in [
        ("#C ", "a", Fault::LineTooLong),
        ("#C ", "\u{200b}", Fault::LineTooLong),
        ("", "#C a comment that is not long at all\n", Fault::TooMuchFiller),
        ("O\n", "               \n", Fault::TooMuchFiller),
        ("x = 1, y = 1\n", "0", Fault::TooMuchFiller),
        (GLIDER_RLE, "a", Fault::TooMuchFiller),
        ("#Life 1.06\n", "1000000000000 1000000000000\n", Fault::TooMuchFiller),
    ] {
        let (start, member) = (gzipped(start.as_bytes()), gzipped(unit.repeat(50_000).as_bytes()));
        match read(start.chain(Endless(member.iter().cycle()))) {
            Err(ReadError::AtLine { fault, .. }) => assert_eq!(fault, expected, "{unit:?}"),
            other => panic!("{unit:?} gave {other:?}"),
        }
    }
}

#[test]
fn cells_do_not_count_against_the_limits_on_text() {
    let board = Soup::half(1).board(Size::square(4800)).unwrap();
    let rle = written(Format::Rle, &selection(&board));
    let (header, data) = rle.split_once('\n').unwrap();
    let on_one_line = format!("{header}\n{}", data.replace('\n', ""));
    for text in [on_one_line, written(Format::Plaintext, &selection(&board))] {
        assert!(text.len() > MAX_FILLER_BYTES);
        assert_eq!(read(text.as_bytes()).unwrap().cells, board);
    }
}

#[test]
fn a_gzip_is_checked_to_its_last_byte() {
    let mut bytes = gzipped(GLIDER_RLE.as_bytes());
    for length in 2..bytes.len() {
        assert!(matches!(read(&bytes[..length]), Err(ReadError::GzipCutOff)), "at {length} bytes");
    }
    let checksum = bytes.len() - 8;
    bytes[checksum] ^= 1;
    assert!(matches!(read(&bytes[..]), Err(ReadError::GzipDamaged)));

    let long_tail = gzipped(format!("{GLIDER_RLE}{}", "notes\n".repeat(50_000)).as_bytes());
    assert!(matches!(read(&long_tail[..long_tail.len() - 1]), Err(ReadError::GzipCutOff)));
}

#[test]
fn other_files_are_named_for_what_they_are() {
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "image is damaged");
    assert_refused(b"BM6\0\0\0\0\0", "binary data");
    // A crash leaves a run of NULs in a file, and Latin-1 has a middle dot.
    assert_refused(b"x = 3, y = 3\nbo$\0\0\0\x003o!", "does not belong");
    for not_utf8 in [
        &b"\xb7O\n\xb7\xb7O\nOOO"[..],
        b"\xd8OO\nOOO\nOOO",
        b"x = 3, y = 3\nbo$2b\xef\n$3o!",
        b"#r\xa023/36\nx = 1, y = 1\no!",
        b"#Life 1.06\n\x961 0\n2 0",
        b"#Life 1.06\n0\xa00",
    ] {
        assert_refused(not_utf8, "not UTF-8");
    }
    assert_refused(gzipped(&gzipped(GLIDER_RLE.as_bytes())), "gzipped twice");
    for empty in [Vec::new(), b" \r\n".to_vec(), b"\xef\xbb\xbf".to_vec(), gzipped(b"")] {
        assert_refused(empty, "empty");
    }
}

#[test]
fn an_error_from_the_input_comes_back_as_it_was() {
    let gzip = gzipped(GLIDER_RLE.as_bytes());
    for start in [&[], &GLIDER_RLE.as_bytes()[..30], &gzip[..20]] {
        for kind in [ErrorKind::Other, ErrorKind::Interrupted, ErrorKind::UnexpectedEof] {
            assert!(matches!(read(start.chain(Failing(kind))), Err(ReadError::Io(error)) if error.kind() == kind));
        }
    }
}
