//! Holds the modules to the table in docs/architecture.md.

use std::{collections::BTreeSet, fs, path::Path};

/// The source of a module's file or folder, without its tests.
fn product_code(path: &Path) -> String {
    if path.file_name().unwrap().to_string_lossy().contains("test") {
        String::new()
    } else if path.is_dir() {
        fs::read_dir(path).unwrap().map(|entry| product_code(&entry.unwrap().path())).collect()
    } else {
        fs::read_to_string(path).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned()
    }
}

/// The first name of every path that starts at `crate::`, also within a group in braces.
fn modules_named(code: &str) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        let (mut depth, mut starts) = (0, vec![0]);
        for (index, letter) in path.char_indices().take_while(|_| path.starts_with('{')) {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (0, _) => break,
                (1, '{' | ',') => starts.push(index + 1),
                _ => {}
            }
        }
        let name = |start: usize| path[start..].trim_start().split(|letter: char| !letter.is_alphabetic()).next();
        names.extend(starts.into_iter().filter_map(name).filter(|name| !name.is_empty()));
    }
    names
}

#[test]
fn modules_depend_on_each_other_as_documented() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let table = include_str!("../../docs/architecture.md").split("\n## ").nth(1).unwrap();
    let mut above = BTreeSet::new();
    for row in table.lines().filter(|line| line.starts_with("| `")) {
        let columns: Vec<&str> = row.split('|').collect();
        let module = columns[1].trim_matches([' ', '`']);
        let listed: BTreeSet<&str> = columns[3].split('`').skip(1).step_by(2).collect();
        let folder = source.join(module);
        let code = product_code(&if folder.is_dir() { folder } else { folder.with_extension("rs") });
        let mut used = modules_named(&code);
        used.remove(module);
        assert_eq!(used, listed, "{module}");
        assert!(listed.is_subset(&above), "{module} uses a module below it");
        above.insert(module);
    }
    assert_eq!(above.len(), include_str!("../../src/lib.rs").matches("\nmod ").count());
}
