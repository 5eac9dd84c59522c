//! Spaces frames so that presenting one does not wait for the display.
//!
//! Some drivers, such as NVIDIA's, wait for the display inside `present`, where wgpu holds a lock that every
//! submission needs. Nothing is stepped meanwhile. They wait only while frames come faster than the display takes
//! them, so once presents are seen to wait, frames are spaced a little wider than the display's own interval.

use std::{
    collections::VecDeque,
    ops::Range,
    time::{Duration, Instant},
};

/// How many presents are judged together, so that one slow one decides nothing.
const PRESENTS_JUDGED: usize = 3;
/// No display is slower.
const LONGEST_INTERVAL: Duration = Duration::from_millis(110);
/// An interval that is too long causes no wait to show it up, so each is measured again after this time.
const TRUSTED_FOR: Duration = Duration::from_secs(20);

pub struct Refresh {
    /// What the monitor says, which may be wrong.
    stated_interval: Duration,
    presents: VecDeque<Range<Instant>>,
    holding_back: Option<HoldingBack>,
}

struct HoldingBack {
    spacing: Spacing,
    next_frame: Instant,
    until: Instant,
}

#[derive(Clone, Copy)]
struct Spacing {
    interval: Duration,
    /// If presents still take longer, the interval is wrong, or they are slow for another reason, such as a busy GPU.
    tolerated_wait: Duration,
}

impl Refresh {
    pub fn new(stated_interval: Duration) -> Self {
        Self { stated_interval, presents: VecDeque::new(), holding_back: None }
    }

    pub fn set_stated_interval(&mut self, interval: Duration) {
        if interval != self.stated_interval {
            *self = Self::new(interval);
        }
    }

    /// Takes the time that a frame began and the time that it spent in `present`, and says when the next may begin.
    pub fn next_frame_after(&mut self, began: Instant, present: Range<Instant>) -> Instant {
        if self.presents.len() == PRESENTS_JUDGED {
            self.presents.pop_front();
        }
        self.presents.push_back(present);
        let usual_wait = self.usual_wait();
        let in_vain = |held: &HoldingBack| usual_wait.is_some_and(|wait| wait > held.spacing.tolerated_wait);
        if self.holding_back.take_if(|held| began >= held.until || in_vain(held)).is_some() {
            // Their beat was of our own making.
            self.presents.clear();
        }

        if let Some(held) = &mut self.holding_back {
            // Timers fire late, and that must not add up.
            let on_time = (held.next_frame..held.next_frame + held.spacing.interval).contains(&began);
            held.next_frame = if on_time { held.next_frame } else { began } + held.spacing.interval;
            return held.next_frame;
        }
        if let Some(spacing) = self.spacing_without_waits() {
            // Sitting out the last wait once brings the next present to the moment that the display has room.
            let next_frame = began + spacing.interval + self.waits().next_back().unwrap_or_default();
            self.holding_back = Some(HoldingBack { spacing, next_frame, until: began + TRUSTED_FOR });
            self.presents.clear();
            return next_frame;
        }
        // A little early, so that the display's own beat is the one that counts. Some systems have none.
        began + self.stated_interval * 7 / 8
    }

    fn waits(&self) -> impl DoubleEndedIterator<Item = Duration> {
        self.presents.iter().map(|present| present.end - present.start)
    }

    /// The median, once there are enough presents to judge.
    fn usual_wait(&self) -> Option<Duration> {
        let mut waits: Vec<_> = self.waits().collect();
        waits.sort();
        (waits.len() == PRESENTS_JUDGED).then(|| waits[PRESENTS_JUDGED / 2])
    }

    /// Presents that wait for a display return on its beat. Gives nothing unless the latest ones did.
    fn spacing_without_waits(&self) -> Option<Spacing> {
        let usual_wait = self.usual_wait()?;
        let pairs = self.presents.iter().zip(self.presents.iter().skip(1));
        let gaps: Vec<_> = pairs.map(|(earlier, later)| later.end - earlier.end).collect();
        let beat = gaps.iter().sum::<Duration>() / gaps.len() as u32;
        let steady = gaps.iter().all(|gap| gap.abs_diff(beat) < beat / 4);
        let least_wait = self.waits().min()?;
        if !steady || beat > LONGEST_INTERVAL {
            None
        } else if beat.abs_diff(self.stated_interval) < self.stated_interval / 16 {
            // The monitor's figure is the more exact, though it may say 60 Hz for 59.94.
            let spacing = Spacing { interval: self.stated_interval * 257 / 256, tolerated_wait: beat / 3 };
            (least_wait > beat / 8).then_some(spacing)
        } else {
            // A mistake here would cost frames, so it takes longer waits to overrule the monitor.
            let spacing = Spacing { interval: beat * 33 / 32, tolerated_wait: usual_wait / 2 };
            (least_wait > beat / 3).then_some(spacing)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    fn interval(hertz: f64) -> Duration {
        Duration::from_secs_f64(1.0 / hertz)
    }

    /// A window on a clock of its own, which always has another frame to draw.
    struct Window {
        refresh: Refresh,
        start: Instant,
        next_frame: Instant,
        frames: u32,
        /// When each frame in the driver's queue reaches the screen.
        queued: VecDeque<Instant>,
    }

    struct Outcome {
        frames_per_second: f64,
        share_in_present: f64,
    }

    impl Window {
        fn new(stated_hertz: f64, queue_length: usize) -> Self {
            let start = Instant::now();
            let queued = vec![start; queue_length].into();
            Self { refresh: Refresh::new(interval(stated_hertz)), start, next_frame: start, frames: 0, queued }
        }

        /// Each present takes `work`, and then waits for room in the queue of a display at `hertz`.
        fn run(&mut self, seconds: u64, hertz: f64, work: Duration) -> Outcome {
            let end = self.next_frame + Duration::from_secs(seconds);
            let frames_before = self.frames;
            let mut in_present = Duration::ZERO;
            while self.next_frame < end {
                let timer_lateness = MILLISECOND * (self.frames * 7 % 11) / 10;
                let began = self.next_frame + timer_lateness;
                let called = began + MILLISECOND;
                let returned = (called + work).max(self.queued[0]);
                let earliest = returned.max(*self.queued.back().unwrap());
                let refreshes = (earliest - self.start).as_nanos() / interval(hertz).as_nanos() + 1;
                self.queued.pop_front();
                self.queued.push_back(self.start + interval(hertz) * refreshes as u32);
                self.next_frame = self.refresh.next_frame_after(began, called..returned).max(returned);
                self.frames += 1;
                in_present += returned - called;
            }
            Outcome {
                frames_per_second: f64::from(self.frames - frames_before) / seconds as f64,
                share_in_present: in_present.as_secs_f64() / seconds as f64,
            }
        }
    }

    #[test]
    fn presents_hardly_wait_whatever_rate_the_monitor_states() {
        let rates = [(60.0, 60.0), (60.0, 59.94), (144.0, 144.0), (60.0, 50.0), (60.0, 15.0), (144.0, 60.0)];
        for (stated, real) in rates {
            for queue_length in 1..=3 {
                let outcome = Window::new(stated, queue_length).run(60, real, Duration::ZERO);
                let case = format!("{real} Hz stated as {stated}, with a queue of {queue_length}");
                assert!(outcome.share_in_present < 0.05, "{case}: {}", outcome.share_in_present);
                assert!(outcome.frames_per_second > real * 0.95, "{case}: {}", outcome.frames_per_second);
            }
        }
    }

    #[test]
    fn frames_stay_a_little_early_while_presents_do_not_wait() {
        let mut refresh = Refresh::new(16 * MILLISECOND);
        let start = Instant::now();
        for frame in 0..100 {
            let began = start + 16 * MILLISECOND * frame;
            let hiccup = if frame % 10 == 0 { 10 * MILLISECOND } else { Duration::ZERO };
            assert_eq!(refresh.next_frame_after(began, began..began + hiccup), began + 14 * MILLISECOND);
        }
    }

    #[test]
    fn a_present_that_is_merely_slow_costs_few_frames() {
        for (work_milliseconds, attainable) in [(3, 60.0), (10, 60.0), (38, 25.0), (198, 5.0)] {
            let outcome = Window::new(60.0, 2).run(60, 60.0, MILLISECOND * work_milliseconds);
            assert!(outcome.frames_per_second > attainable * 0.8, "{work_milliseconds}: {}", outcome.frames_per_second);
        }
    }

    #[test]
    fn the_interval_follows_a_display_that_changes_its_rate() {
        let mut window = Window::new(60.0, 2);
        window.run(5, 60.0, Duration::ZERO);
        assert!(window.run(10, 30.0, Duration::ZERO).share_in_present < 0.05);
        window.run(TRUSTED_FOR.as_secs(), 60.0, Duration::ZERO);
        assert!(window.run(10, 60.0, Duration::ZERO).frames_per_second > 59.0);
    }

    #[test]
    fn another_monitor_takes_effect_at_once() {
        let mut window = Window::new(60.0, 2);
        window.run(5, 60.0, Duration::ZERO);
        window.refresh.set_stated_interval(interval(144.0));
        assert!(window.run(5, 144.0, Duration::ZERO).frames_per_second > 140.0);
    }
}
