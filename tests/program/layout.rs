//! Holds the source to the map in docs/architecture.md.

use std::{collections::BTreeSet, fs, path::Path};

use crate::imports::{self, Graph, Module};

const MAP: &str = include_str!("../../docs/architecture.md");

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A module with a file for each system stands for all the files in its folder.
fn all_variants(folder: &Path) -> String {
    let sources = fs::read_dir(folder).unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    sources.collect::<String>().replace("//!", "//")
}

fn graph() -> Graph {
    imports::graph(&|module: &Module| {
        let path = module.iter().fold(root().join("src"), |path, name| path.join(name));
        let files = [path.with_extension("rs"), path.join("mod.rs"), path.join("lib.rs")];
        let own_file = files.iter().find_map(|file| fs::read_to_string(file).ok());
        own_file.unwrap_or_else(|| all_variants(path.parent().unwrap()))
    })
}

#[test]
fn modules_depend_on_each_other_as_documented() {
    let graph = graph();
    let table = MAP.split("\n## ").find(|section| section.starts_with("Modules")).unwrap();
    let mut above = BTreeSet::new();
    for row in table.lines().filter(|line| line.starts_with("| `")) {
        let columns: Vec<&str> = row.split('|').collect();
        let module = columns[1].trim_matches([' ', '`']);
        let listed: BTreeSet<&str> = columns[3].split('`').skip(1).step_by(2).collect();
        let files = graph.iter().filter(|(file, _)| file.first().is_some_and(|top| top == module));
        let mut used: BTreeSet<&str> = files.flat_map(|(_, used)| used).map(|used| used[0].as_str()).collect();
        used.remove(module);
        assert_eq!(used, listed, "{module}");
        assert!(listed.is_subset(&above), "{module} uses a module below it");
        above.insert(module);
    }
    assert_eq!(above, graph.keys().filter_map(|file| file.first()).map(String::as_str).collect());
}

#[test]
fn no_files_import_each_other_but_a_parent_and_its_children() {
    assert_eq!(imports::tangled(&graph()), [""; 0]);
}

#[test]
fn every_file_that_the_map_names_is_there() {
    let quoted = MAP.split('`').skip(1).step_by(2);
    let files: Vec<&str> = quoted.filter(|name| name.contains('/') && !name.contains(' ')).collect();
    assert!(files.len() > 20);
    for file in files {
        assert!(root().join(file).exists() || root().join("src").join(file).exists(), "{file}");
    }
}
