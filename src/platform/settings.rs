//! The settings file: JSON that says which version of the format it is in.

use std::{fs, io, path::Path};

use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};

use super::files;
use crate::formats::save::Unusable;

const FILE_NAME: &str = "settings.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    settings: T,
}

fn parse<T: DeserializeOwned>(text: &[u8]) -> Result<T, Unusable> {
    // A later version may have changed everything else.
    #[derive(Deserialize)]
    struct OnlyVersion {
        version: u32,
    }
    let OnlyVersion { version } = serde_json::from_slice(text).map_err(|_| Unusable::Damaged)?;
    if version > VERSION {
        return Err(Unusable::Newer);
    }
    serde_json::from_slice(text).map(|file: Versioned<T>| file.settings).map_err(|_| Unusable::Damaged)
}

/// The saved settings, or else the defaults, with a warning if there was a file that could not be used.
pub fn load_settings<T: DeserializeOwned + Default>(folder: &Path) -> (T, Option<String>) {
    let path = folder.join(FILE_NAME);
    let problem = match fs::read(&path).map(|text| parse(&text)) {
        Ok(Ok(settings)) => return (settings, None),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return (T::default(), None),
        Ok(Err(flaw)) => files::set_aside_with_message("The settings file", &path, flaw),
        Err(error) => format!("The settings in {} could not be read: {error}.", path.display()),
    };
    (T::default(), Some(format!("{problem} The standard settings are in use.")))
}

pub fn to_text(settings: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string_pretty(&Versioned { version: VERSION, settings })? + "\n")
}

/// Returns a warning if the file that was there had to be set aside.
pub fn write(folder: &Path, text: &str) -> io::Result<Option<String>> {
    let path = folder.join(FILE_NAME);
    // A newer Petri, or a person, may have written to it since it was loaded.
    let warning = match fs::read(&path).map(|old| parse::<IgnoredAny>(&old)) {
        Ok(Err(flaw)) => Some(format!(
            "The settings file {flaw}, so it was set aside as {}.",
            files::set_aside(&path, flaw)?.display()
        )),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => None,
    };
    files::write_in(folder, FILE_NAME, |file| file.write_all(text.as_bytes()))?;
    Ok(warning)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Example {
        volume: u32,
    }

    #[test]
    fn settings_start_as_the_defaults_and_come_back_as_written() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("not/made/yet");
        assert_eq!(load_settings(&folder), (Example::default(), None));
        assert_eq!(write(&folder, &to_text(&Example { volume: 7 }).unwrap()).unwrap(), None);
        assert_eq!(load_settings(&folder), (Example { volume: 7 }, None));
    }

    #[test]
    fn damaged_and_newer_files_are_each_kept_under_a_name_of_their_own() {
        let folder = tempfile::tempdir().unwrap();
        for (text, words, kept_as) in [
            (r#"{"version": 1, "sett"#, "is damaged", "settings.json.damaged"),
            (r#"{"version": 1, "settings": {"volume": "loud"}}"#, "is damaged", "settings.json.damaged-2"),
            (r#"{"version": 2, "profiles": []}"#, "newer version", "settings.json.newer"),
        ] {
            fs::write(folder.path().join(FILE_NAME), text).unwrap();
            let (settings, warning) = load_settings::<Example>(folder.path());
            assert_eq!(settings, Example::default());
            assert!(warning.is_some_and(|warning| warning.contains(words) && warning.contains(kept_as)));
            assert_eq!(fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
        }
    }

    #[test]
    fn a_newer_file_that_appears_after_loading_is_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE_NAME), r#"{"version": 2}"#).unwrap();
        assert!(write(folder.path(), &to_text(&Example::default()).unwrap()).unwrap().is_some());
        assert_eq!(files::names_in(folder.path()), ["settings.json", "settings.json.newer"]);
    }
}
