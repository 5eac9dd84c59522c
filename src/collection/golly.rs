//! Finds the patterns that come with Golly.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

/// The ways from a folder that is named after Golly to its patterns.
const WAYS_IN: [&str; 5] = [
    "Patterns",
    // Flatpak, Snap, Scoop and a macOS bundle.
    "current/active/files/share/golly/Patterns",
    "current/usr/share/golly/Patterns",
    "current/Patterns",
    "Contents/Resources/Patterns",
];

/// If Golly is installed in a usual place.
pub fn golly_patterns() -> Option<PathBuf> {
    usual_parents().iter().find_map(|parent| patterns_under(parent))
}

fn usual_parents() -> Vec<PathBuf> {
    // `variables` each name a list of folders.
    let (variables, of_the_system, in_the_home): (&[&str], &[&str], &[&str]) = if cfg!(windows) {
        (&["ProgramFiles", "ProgramFiles(x86)"], &[], &["AppData/Local/Programs", "scoop/apps", "Desktop", "Downloads"])
    } else if cfg!(target_os = "macos") {
        // A look in Downloads or on the desktop would make macOS ask for permission.
        (&[], &["/Applications", "/opt/homebrew/share", "/usr/local/share"], &["Applications"])
    } else {
        let of_the_system = &["/usr/local/share", "/usr/share", "/opt", "/var/lib/flatpak/app", "/snap"];
        (&["XDG_DATA_DIRS"], of_the_system, &[".local/share", ".local/share/flatpak/app"])
    };
    let lists: Vec<_> = variables.iter().filter_map(env::var_os).collect();
    let mut parents: Vec<PathBuf> = lists.iter().flat_map(env::split_paths).collect();
    parents.extend(of_the_system.iter().map(PathBuf::from));
    if let Some(home) = env::home_dir() {
        parents.extend(in_the_home.iter().map(|folder| home.join(folder)));
        parents.push(home);
    }
    parents
}

/// Golly's folder often has the version in its name, so the last by name is the newest.
fn patterns_under(parent: &Path) -> Option<PathBuf> {
    let entries = fs::read_dir(parent).ok()?.flatten();
    let named = entries.filter(|entry| entry.file_name().to_string_lossy().to_lowercase().contains("golly"));
    named.flat_map(|entry| WAYS_IN.map(|way| entry.path().join(way))).filter(|patterns| patterns.is_dir()).max()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_golly_that_has_patterns_is_found_in_each_layout() {
        for wanted in [
            "golly/Patterns",
            "Golly-4.3-win-64bit/Patterns",
            "net.sourceforge.Golly/current/active/files/share/golly/Patterns",
        ] {
            let parent = tempfile::tempdir().unwrap();
            for folder in ["sewing/Patterns", "golly-9/Rules"] {
                fs::create_dir_all(parent.path().join(folder)).unwrap();
            }
            assert_eq!(patterns_under(parent.path()), None);
            for folder in ["Golly-3.0/Patterns", wanted] {
                fs::create_dir_all(parent.path().join(folder)).unwrap();
            }
            assert_eq!(patterns_under(parent.path()), Some(parent.path().join(wanted)));
        }
    }
}
