//! The order of the folders of `src/audit`, held against every path in their source.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use itertools::Itertools;
use syn::{UseTree, visit::Visit};

const ROOT: &str = "src/audit";

/// Each may use only those before it.
const ORDER: [&str; 9] = [
    "model", "sys", "stats", "run", "judge", "games", "class", "report", "cli",
];

/// For each pair of folders of which the first uses the second, a file that does so.
type Uses = BTreeMap<(PathBuf, PathBuf), PathBuf>;

/// Finds the folders that the paths in one file lead to.
struct Paths {
    /// The module that is being read, as a path on disk with no extension.
    module: PathBuf,
    folders: BTreeSet<PathBuf>,
}

impl Paths {
    fn follow(&mut self, segments: &[String]) {
        let mut path = self.module.clone();
        for segment in segments {
            match segment.as_str() {
                "crate" => path = "src".into(),
                "super" => drop(path.pop()),
                "self" => {}
                name => path.push(name),
            }
        }
        let folder = path
            .ancestors()
            .find(|folder| folder.join("mod.rs").exists());
        self.folders.extend(
            folder
                .filter(|folder| folder.starts_with(ROOT))
                .map(Path::to_owned),
        );
    }

    fn follow_tree(&mut self, start: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [start, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.follow_tree(&with(&path.ident), &path.tree),
            UseTree::Name(name) => self.follow(&with(&name.ident)),
            UseTree::Rename(name) => self.follow(&with(&name.ident)),
            UseTree::Glob(_) => self.follow(start),
            UseTree::Group(group) => group
                .items
                .iter()
                .for_each(|one| self.follow_tree(start, one)),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.follow_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|one| one.ident.to_string());
        // A lone name is a variable, or something that a `use` has brought in.
        if path.segments.len() > 1 {
            self.follow(&segments.collect_vec());
        }
        syn::visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.module.push(item.ident.to_string());
        syn::visit::visit_item_mod(self, item);
        self.module.pop();
    }

    /// As in `pub(super)`, which uses nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().expect("a folder");
    entries
        .map(|entry| entry.expect("an entry").path())
        .collect()
}

fn uses(folder: &Path) -> Uses {
    let mut found = Uses::new();
    for path in entries(folder) {
        if path.is_dir() {
            found.extend(uses(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let module = match path.ends_with("mod.rs") {
                true => folder.to_owned(),
                false => path.with_extension(""),
            };
            let mut paths = Paths {
                module,
                folders: BTreeSet::new(),
            };
            let source = fs::read_to_string(&path).expect("a source file");
            paths.visit_file(&syn::parse_file(&source).expect("valid Rust"));
            let others = paths.folders.into_iter().filter(|other| other != folder);
            found.extend(others.map(|other| ((folder.to_owned(), other), path.clone())));
        }
    }
    found
}

#[test]
fn nothing_but_the_folders_and_mod_rs_is_at_the_top() {
    let expected = ORDER
        .iter()
        .chain(&["mod.rs"])
        .map(|name| Path::new(ROOT).join(name));
    assert_eq!(
        BTreeSet::from_iter(entries(ROOT.as_ref())),
        expected.collect()
    );
}

#[test]
fn each_folder_uses_only_those_before_it() {
    let rank = |folder: &Path| {
        ORDER
            .iter()
            .position(|name| folder.starts_with(Path::new(ROOT).join(name)))
    };
    let mut uses = uses(ROOT.as_ref());
    assert!(uses.keys().any(|(user, used)| rank(user) > rank(used)));
    uses.retain(|(user, used), _| rank(user) < rank(used));
    assert!(uses.is_empty(), "these go against the order: {uses:#?}");
}

/// A circle of files that passes through two folders is a circle of folders too.
#[test]
fn no_folders_at_any_depth_use_each_other_in_a_circle() {
    let mut uses = uses(ROOT.as_ref());
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = uses.keys().cloned().unzip();
        let before = uses.len();
        uses.retain(|(from, to), _| used.contains(from) && users.contains(to));
        if uses.len() == before {
            break;
        }
    }
    assert!(uses.is_empty(), "these form a circle: {uses:#?}");
}
