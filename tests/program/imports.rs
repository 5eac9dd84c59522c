//! Finds out which source files use which, leaving tests out and following re-exports to where a name is defined.

use std::collections::{BTreeMap, BTreeSet};

use syn::{Attribute, Expr, Item, Token, UseTree, punctuated::Punctuated, visit::Visit};

/// A module's path, without `crate`. Each module of the product is a file.
pub type Module = Vec<String>;
pub type Graph = BTreeMap<Module, BTreeSet<Module>>;

#[derive(Default)]
struct File {
    children: Vec<String>,
    /// What each name that it imports stands for, as written.
    imports: BTreeMap<String, Vec<String>>,
    /// Every path in it, as written.
    paths: Vec<Vec<String>>,
}

fn is_only_for_tests(attributes: &[Attribute]) -> bool {
    let condition = |attribute: &Attribute| attribute.parse_args::<syn::Ident>().ok();
    attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("cfg"))
        .filter_map(condition)
        .any(|name| name == "test")
}

impl File {
    fn add_use(&mut self, mut path: Vec<String>, tree: &UseTree) {
        let (last, name) = match tree {
            UseTree::Path(step) => return self.add_use([path, vec![step.ident.to_string()]].concat(), &step.tree),
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree)),
            UseTree::Glob(_) => return self.paths.push(path),
            UseTree::Name(name) => (name.ident.to_string(), None),
            UseTree::Rename(rename) => (rename.ident.to_string(), Some(rename.rename.to_string())),
        };
        path.extend(Some(last).filter(|last| last != "self"));
        self.imports.insert(name.unwrap_or_else(|| path[path.len() - 1].clone()), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for File {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(item) if is_only_for_tests(&item.attrs) => {}
            Item::Fn(item) if is_only_for_tests(&item.attrs) => {}
            Item::Mod(item) if item.content.is_none() => self.children.push(item.ident.to_string()),
            Item::Use(item) => self.add_use(Vec::new(), &item.tree),
            _ => syn::visit::visit_item(self, item),
        }
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_only_for_tests(&method.attrs) {
            syn::visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        // A single name is either its own or among its imports.
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }
}

struct Crate(BTreeMap<Module, File>);

impl Crate {
    fn read(&mut self, module: Module, source_of: &dyn Fn(&Module) -> String) {
        let mut file = File::default();
        file.visit_file(&syn::parse_file(&source_of(&module)).unwrap());
        for child in &file.children {
            self.read([module.clone(), vec![child.clone()]].concat(), source_of);
        }
        self.0.insert(module, file);
    }

    /// The file that defines what a path in `module` names. One that leads out of the crate gives the last file on
    /// its way.
    fn resolve(&self, module: &Module, path: &[String]) -> Module {
        let Some((first, rest)) = path.split_first() else { return module.clone() };
        let file = &self.0[module];
        match first.as_str() {
            "crate" => self.resolve(&Vec::new(), rest),
            "super" => self.resolve(&module[..module.len() - 1].to_vec(), rest),
            "self" => self.resolve(module, rest),
            _ if file.children.contains(first) => self.resolve(&[&module[..], &path[..1]].concat(), rest),
            _ => match file.imports.get(first).filter(|imported| imported[0] != *first) {
                Some(imported) => self.resolve(module, &[imported, rest].concat()),
                None => module.clone(),
            },
        }
    }
}

/// For each file, the others that it uses.
pub fn graph(source_of: &dyn Fn(&Module) -> String) -> Graph {
    let mut whole = Crate(BTreeMap::new());
    whole.read(Vec::new(), source_of);
    let used_by = |(module, file): (&Module, &File)| {
        let used = file.paths.iter().map(|path| whole.resolve(module, path)).filter(|used| used != module);
        (module.clone(), used.collect())
    };
    whole.0.iter().map(used_by).collect()
}

/// The imports that are part of a ring. A file and those in its own folder may use each other.
pub fn tangled(graph: &Graph) -> Vec<String> {
    let used_by = |user: &Module| {
        let is_family = |used: &&Module| used.starts_with(user) || user.starts_with(used);
        graph[user].iter().filter(|used| !is_family(used)).collect::<Vec<_>>()
    };
    let leads_to = |from: &Module, goal: &Module| {
        let mut seen = BTreeSet::new();
        let mut waiting = used_by(from);
        while let Some(file) = waiting.pop() {
            if seen.insert(file) {
                waiting.extend(used_by(file));
            }
        }
        seen.contains(goal)
    };
    let imports = graph.keys().flat_map(|user| used_by(user).into_iter().map(move |used| (user, used)));
    let on_rings = imports.filter(|(user, used)| leads_to(used, user));
    on_rings.map(|(user, used)| format!("{} uses {}", user.join("/"), used.join("/"))).collect()
}

#[test]
fn a_ring_is_found_through_re_exports_and_macros_but_not_through_tests() {
    let tangled_with = |third: &str| {
        tangled(&graph(&|module| match module.join("/").as_str() {
            "" => "mod parent;".to_owned(),
            "parent" => "mod a; mod b; mod self_test; pub use a::A; pub use b::B; struct P;".to_owned(),
            "parent/a" => "use super::{B, P};".to_owned(),
            "parent/b" => "use super::self_test; fn f() { self_test::run() }".to_owned(),
            _ => third.to_owned(),
        }))
    };
    for ring in ["use super::A;", "fn run() { println!(\"{}\", crate::parent::A::new()) }"] {
        let expected = ["parent/a uses parent/b", "parent/b uses parent/self_test", "parent/self_test uses parent/a"];
        assert_eq!(tangled_with(ring), expected);
    }
    assert!(tangled_with("use super::P; #[cfg(test)] mod tests { use crate::parent::A; }").is_empty());
}
