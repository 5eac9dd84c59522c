//! Keeps the display from going to sleep.

use std::{sync::mpsc, thread};

use crate::guard;

/// The display may sleep again once this is dropped.
pub struct Wakefulness {
    _ends_when_dropped: mpsc::Sender<()>,
}

impl Wakefulness {
    /// It has a thread of its own, since the desktop may be slow to answer, and Windows goes by the thread that asked.
    pub fn begin(warn: fn(String)) -> Self {
        let (sender, dropped) = mpsc::channel::<()>();
        let refused = move |cause: &dyn std::fmt::Display| {
            warn(format!("warning: the display may go to sleep, so turn that off in the system's settings ({cause})"))
        };
        let hold = move || {
            let mut request = keepawake::Builder::default();
            match request.display(true).reason("Playing a show").app_name("Petri").app_reverse_domain("petri").create()
            {
                Ok(_held) => drop(dropped.recv()),
                Err(error) => refused(&error),
            }
        };
        // Letting go panics if the desktop has gone meanwhile.
        if let Err(error) = thread::Builder::new().name("wakefulness".to_owned()).spawn(move || guard::catching(hold)) {
            refused(&error);
        }
        Self { _ends_when_dropped: sender }
    }
}
