//! Sound effects, played on a thread of their own that holds the audio device only while it is needed.

#[cfg_attr(not(feature = "sound"), path = "sound/no_device.rs")]
mod device;
mod synthesis;

use std::{
    collections::HashMap,
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant},
};

use self::device::Device;
use super::warnings::Warnings;

/// An open device mixes silence all the time, which costs CPU.
const RELEASE_AFTER: Duration = Duration::from_secs(3);
/// Any closer, and the sounds of a fast run or a quick drag become a buzz.
const SHORTEST_REPEAT: Duration = Duration::from_millis(80);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    Draw,
    Step,
    Place,
    Stop,
    Pass,
    Fail,
}

enum Request {
    Play(Sound),
    Close,
}

pub struct Speaker {
    requests: Sender<Request>,
    warnings: Warnings,
}

impl Speaker {
    /// Opens no device yet. `wake` is called, on any thread, when there is a warning to take.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self::opening_with(Device::open, Warnings::new(wake))
    }

    fn opening_with(open: fn() -> Result<Device, String>, warnings: Warnings) -> Self {
        let (requests, inbox) = mpsc::channel();
        let spawned = thread::Builder::new().name("sound".to_owned()).spawn({
            let warnings = warnings.clone();
            move || serve(&inbox, open, &warnings)
        });
        if let Err(error) = spawned {
            warnings.add(format!("Sound could not start: {error}."));
        }
        Self { requests, warnings }
    }

    pub fn play(&self, sound: Sound) {
        self.requests.send(Request::Play(sound)).ok();
    }

    /// Releases the device at once. The next sound looks for one afresh, even if there was none before.
    pub fn close(&self) {
        self.requests.send(Request::Close).ok();
    }

    /// Says, once, that there will be no sound.
    pub fn take_warning(&self) -> Option<String> {
        self.warnings.take()
    }
}

enum Output {
    Closed,
    Open(Device),
    Missing,
}

fn serve(inbox: &Receiver<Request>, open: fn() -> Result<Device, String>, warnings: &Warnings) {
    let mut output = Output::Closed;
    let mut repeats = Repeats::default();
    let mut warned = false;
    loop {
        let request = match output {
            Output::Open(_) => inbox.recv_timeout(RELEASE_AFTER).unwrap_or(Request::Close),
            _ => match inbox.recv() {
                Ok(request) => request,
                Err(mpsc::RecvError) => return,
            },
        };
        let Request::Play(sound) = request else {
            output = Output::Closed;
            continue;
        };
        if let Output::Closed = output {
            match open() {
                Ok(device) => output = Output::Open(device),
                Err(reason) => {
                    output = Output::Missing;
                    if !std::mem::replace(&mut warned, true) {
                        warnings.add(format!("{reason}, so Petri carries on without sound."));
                    }
                }
            }
        }
        match &output {
            Output::Open(device) if device.is_lost() => output = Output::Closed,
            Output::Open(device) if repeats.allow(sound, Instant::now()) => device.play(synthesis::samples(sound)),
            _ => (),
        }
    }
}

#[derive(Default)]
struct Repeats {
    last_played: HashMap<Sound, Instant>,
}

impl Repeats {
    fn allow(&mut self, sound: Sound, now: Instant) -> bool {
        let allowed = self.last_played.get(&sound).is_none_or(|&last| now - last >= SHORTEST_REPEAT);
        if allowed {
            self.last_played.insert(sound, now);
        }
        allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rapid_repeats_are_thinned_but_do_not_silence_other_sounds() {
        let (mut repeats, began) = (Repeats::default(), Instant::now());
        let at = |milliseconds| began + Duration::from_millis(milliseconds);
        let played: Vec<_> = (0..200).step_by(10).filter(|&time| repeats.allow(Sound::Step, at(time))).collect();
        assert_eq!(played, [0, 80, 160]);
        assert!(repeats.allow(Sound::Stop, at(190)));
    }

    #[test]
    fn a_missing_device_is_mentioned_once() {
        let (wake, wakes) = mpsc::channel();
        let speaker =
            Speaker::opening_with(|| Err("No speakers".into()), Warnings::new(move || wake.send(()).unwrap()));
        speaker.play(Sound::Draw);
        wakes.recv_timeout(Duration::from_secs(60)).unwrap();
        assert!(speaker.take_warning().unwrap().starts_with("No speakers"));

        speaker.close();
        speaker.play(Sound::Pass);
        drop(speaker);
        // This ends when the thread does.
        assert_eq!(wakes.iter().count(), 0);
    }
}
