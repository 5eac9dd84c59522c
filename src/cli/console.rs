//! Windows gives a console window to a console program that is started from the desktop. Petri must be one, so
//! that its commands print. So before a plain launch opens the window, it starts itself again without a console.

use std::{os::windows::process::CommandExt, process::Command};

const DETACHED_PROCESS: u32 = 0x8;
const MARK: &str = "PETRI_DETACHED";

pub fn is_detached() -> bool {
    std::env::var_os(MARK).is_some()
}

/// Says whether another process has taken over. A double click passes no arguments, or one file.
pub fn hand_over() -> bool {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let plain = arguments.len() <= 1 && arguments.iter().all(|argument| std::path::Path::new(argument).is_file());
    let start =
        |program| Command::new(program).args(&arguments).env(MARK, "1").creation_flags(DETACHED_PROCESS).spawn();
    plain && !is_detached() && std::env::current_exe().and_then(start).is_ok()
}

pub fn show_error(message: &str) {
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Petri").set_description(message).show();
}
