//! The library's public items, used as another crate would.

use std::io::{self, Read, Write};

use petri::{Device, Error, Life};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, cause: &str) {
    let message = result.err().expect("it was accepted").to_string();
    assert!(message.contains(cause), "{message}");
}

/// Fails at every read and write.
struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is broken"))
    }
}

impl Write for Broken {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is broken"))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_soup_that_cannot_be_is_refused_with_its_cause() {
    let cpu = Device::cpu().unwrap();
    assert_refused(Life::soup(&cpu, 2, 10, 50.0, 1), "a side of 2 is too small");
    assert_refused(Life::soup(&cpu, 10, u32::MAX, 50.0, 1), "is too large");
    for percent in [-0.1, 100.1, f64::NAN, f64::INFINITY] {
        assert_refused(Life::soup(&cpu, 10, 10, percent, 1), "from 0 to 100");
    }
    let population = |percent| Life::soup(&cpu, 10, 7, percent, 1).unwrap().population().unwrap();
    assert_eq!([-0.0, 0.0, 100.0].map(population), [0, 0, 70]);
}

#[test]
fn what_is_no_pattern_is_refused_with_its_cause() {
    let cpu = Device::cpu().unwrap();
    for (text, cause) in
        [("", "empty"), ("Dear Sir,", "not a pattern"), ("x = 1, y = 1, rule = B9/S\no!", "9 neighbours")]
    {
        assert_refused(Life::read(&cpu, text.as_bytes(), 8), cause);
    }
    assert_refused(Life::read(&cpu, Broken, 8), "the disk is broken");
}

#[test]
fn a_failed_write_or_step_leaves_the_board_as_it_was() {
    let late = format!("#CXRLE Gen={}\n{GLIDER}", u64::MAX - 4);
    let mut life = Life::read(&Device::cpu().unwrap(), late.as_bytes(), 4).unwrap();
    let glider = [(5, 4), (6, 5), (4, 6), (5, 6), (6, 6)];
    assert_refused(life.write_rle(Broken), "the disk is broken");
    assert_refused(life.step(5), "past the last that can be counted");
    assert_eq!((life.generation(), life.live_cells().unwrap()), (u64::MAX - 4, glider.to_vec()));
    life.step(4).unwrap();
    assert_eq!(
        (life.generation(), life.live_cells().unwrap()),
        (u64::MAX, glider.map(|(x, y)| (x + 1, y + 1)).to_vec())
    );
}

#[test]
fn one_device_serves_boards_on_several_threads_with_their_own_rules_and_edges() {
    for device in [Device::cpu().unwrap(), Device::gpu().unwrap()] {
        // A glider goes round a torus, and crashes into a wall as a block. In Seeds, two cells give four.
        let cases =
            [("B3/S23:T8,8", "bo$2bo$3o!", 320, 5), ("B3/S23:P8,8", "bo$2bo$3o!", 320, 4), ("B2/S", "2o!", 1, 4)];
        std::thread::scope(|scope| {
            for (rule, cells, generations, population) in cases {
                let text = format!("x = 3, y = 3, rule = {rule}\n{cells}");
                let mut life = Life::read(&device, text.as_bytes(), 8).unwrap();
                let device = &device;
                scope.spawn(move || {
                    let mut written = Vec::new();
                    life.write_rle(&mut written).unwrap();
                    let mut again = Life::read(device, &written[..], 0).unwrap();
                    again.step(generations).unwrap();
                    assert_eq!(again.population().unwrap(), population, "{rule}");
                });
            }
        });
    }
}
