//! Finding the students in a class that no platform has named: a folder, a zip or a file each.

use std::{
    collections::{BTreeMap, HashMap},
    path::PathBuf,
};

use audit_run::{Assignment, sys::temporary::NoFolder};
use itertools::{Itertools, chain};
use rayon::prelude::*;

use super::{
    download::Node,
    item::{Item, Storage},
    layout::Layout,
    names, programs,
    student::Student,
    work::Work,
};

pub struct ByHand<'a> {
    assignment: &'a dyn Assignment,
    /// Each student's work, by their section and name.
    found: BTreeMap<(String, String), Vec<Item>>,
    /// The loose files that were taken for the grader's own.
    pub passed_over: Vec<String>,
}

impl<'a> ByHand<'a> {
    /// `layout` is the grader's word, if they gave it.
    pub fn read(
        top: &[&Node],
        layout: Option<Layout>,
        assignment: &'a dyn Assignment,
    ) -> Result<Self, NoFolder> {
        let mut class = Self {
            assignment,
            found: BTreeMap::new(),
            passed_over: vec![],
        };
        class.add(top, "", layout)?;
        Ok(class)
    }

    pub fn layout(&self) -> Layout {
        match self.found.keys().map(|(section, _)| section).all_equal() {
            true => Layout::Folders,
            false => Layout::Sections,
        }
    }

    /// A name that is in two sections has its section before it.
    pub fn students(self) -> Vec<Student> {
        let counts = self.found.keys().counts_by(|(_, name)| name.clone());
        let student = |((section, name), items)| match counts[&name] {
            1 => Student::by_hand(name, items),
            _ => Student::by_hand(format!("{section}{name}"), items),
        };
        self.found.into_iter().map(student).collect()
    }

    fn add(
        &mut self,
        level: &[&Node],
        section: &str,
        layout: Option<Layout>,
    ) -> Result<(), NoFolder> {
        let is_graders = |node: &Node| names::is_solution(&node.name) && level.len() > 1;
        let works = level.iter().copied().filter(|node| !is_graders(node));
        let (containers, files): (Vec<_>, Vec<_>) = works.partition(|node| node.is_container());
        let has_loose = files
            .iter()
            .any(|file| file.is_source() && self.is_personal(file));
        let is_sole = containers.len() == 1 && !has_loose;
        let are_sections = !has_loose && self.are_sections(&containers);
        let mut loose = vec![];
        for node in level {
            let holds = |least| self.people(node, is_sole).len() >= least;
            let is_wrapper = || is_sole && (holds(2) || (holds(1) && !self.is_personal(node)));
            let is_section = || {
                are_sections
                    || (names::is_section(&node.name) && holds(1))
                    || (!self.is_personal(node) && holds(2))
            };
            let (is_opened, within) = match layout {
                _ if node.inside().is_empty() => (false, None),
                Some(Layout::Sections) if is_sole && self.are_nested(node) => (true, layout),
                Some(Layout::Sections) => (!self.has_own_program(node), Some(Layout::Folders)),
                Some(_) => (is_wrapper(), layout),
                None => (is_wrapper() || is_section(), None),
            };
            let name = node.name.trim_end_matches('/');
            if node.is_container() && is_graders(node) {
                self.passed_over.push(format!("{section}{name}"));
            } else if is_opened {
                let section = if is_sole {
                    section.to_owned()
                } else {
                    format!("{section}{name}/")
                };
                self.add(&node.inside().iter().collect_vec(), &section, within)?;
            } else if node.name.contains('/') {
                let below = |item: Item| match node.is_folder() {
                    true => item.renamed(&item.name[node.name.len()..]),
                    false => item,
                };
                self.work_of(section, name).extend(node.items().map(below));
            } else {
                loose.extend(node.items());
            }
        }
        let is_alone = level.len() == 1 && self.found.is_empty();
        self.share_out(&loose, section, is_alone)
    }

    fn work_of(&mut self, section: &str, name: &str) -> &mut Vec<Item> {
        let key = (section.to_owned(), name.to_owned());
        self.found.entry(key).or_default()
    }

    fn is_personal(&self, node: &Node) -> bool {
        names::personal(&node.name, self.assignment.name()).is_some()
    }

    /// Whether each holds several people, and not the same few folders as the rest.
    fn are_sections(&self, containers: &[&Node]) -> bool {
        let worked = containers.iter().filter(|node| node.has_source());
        let people = worked.map(|node| Some(self.people(node, false)).filter(|all| all.len() > 1));
        let people: Vec<_> = people
            .collect::<Option<Vec<_>>>()
            .unwrap_or_default()
            .concat();
        containers.len() > 1 && 2 * people.iter().unique().count() > people.len()
    }

    /// Whether `node` only wraps the sections, as it does if something in it holds several people.
    fn are_nested(&self, node: &Node) -> bool {
        let is_crowded = |inner: &Node| {
            let works = inner.inside().iter().filter(|one| one.has_source());
            !self.has_own_program(inner) && works.filter(|one| self.is_personal(one)).count() > 1
        };
        node.inside().iter().any(is_crowded)
    }

    fn has_own_program(&self, node: &Node) -> bool {
        let is_main =
            |stem: &str| ["main", self.assignment.name()].contains(&&*stem.to_lowercase());
        let mut sources = node.inside().iter().filter(|inner| inner.is_source());
        sources.any(|source| is_main(names::stem(&source.name)))
    }

    /// The names in `node` that may each be a student's. Where it `is_sole` on its level, it is likely to hold
    /// the class, and any name will do that is not a part's or a version's.
    fn people<'n>(&self, node: &'n Node, is_sole: bool) -> Vec<&'n str> {
        if self.has_own_program(node) {
            return vec![];
        }
        let may_be_loose = (is_sole && node.is_zipped())
            || names::is_section(&node.name)
            || !self.is_personal(node);
        let is_named = |inner: &Node| match is_sole {
            true => !names::is_part_or_version(&inner.name, self.assignment.name()),
            false => self.is_personal(inner),
        };
        // Beside other sections, a student who handed in only a report counts too.
        let counts = |inner: &&Node| inner.has_source() || (!is_sole && inner.is_container());
        let worked = node.inside().iter().filter(counts).collect_vec();
        let of = |inner: &&'n Node| match self.people(inner, is_sole && worked.len() == 1) {
            several if several.len() > 1 || names::is_section(&inner.name) => several,
            _ if is_named(inner) && (inner.is_container() || may_be_loose) => vec![&*inner.name],
            _ => vec![],
        };
        worked.iter().flat_map(of).collect()
    }

    /// Gives each `loose` file to the student of its name, or to those whose programs use it.
    fn share_out(&mut self, loose: &[Item], section: &str, is_alone: bool) -> Result<(), NoFolder> {
        let language = self.assignment.language();
        let may_be_used =
            |item: &&Item| !names::is_zip(&item.name) && matches!(item.storage, Storage::Zipped(_));
        let shared = Work::unpack_each(loose.iter().filter(may_be_used).cloned())?;
        let path = |item: &Item| match &item.storage {
            Storage::Disk(path) => path.clone(),
            _ => shared.path(&item.name),
        };
        let by_path: HashMap<_, _> = loose.iter().map(|item| (path(item), item)).collect();
        let name_of = |used: PathBuf| Some(&*by_path.get(&used)?.name);
        let uses = |item: &Item| match language.is_source(path(item)) && loose.len() > 1 {
            true => Vec::from_iter(language.uses(&path(item)).into_iter().filter_map(name_of)),
            false => vec![],
        };
        let uses: HashMap<&str, Vec<&str>> = loose
            .par_iter()
            .map(|item| (&*item.name, uses(item)))
            .collect();
        let used = programs::helpers(&uses);
        let by_name: HashMap<_, _> = loose.iter().map(|item| (&*item.name, item)).collect();
        for item in loose {
            let is_graders = match language.is_source(path(item)) {
                true => names::is_solution(&item.name) && !is_alone,
                false => names::is_paperwork(&item.name),
            };
            if used.contains(&&*item.name) || language.is_support(&path(item)) {
                continue;
            } else if is_graders {
                self.passed_over.push(format!("{section}{}", item.name));
                continue;
            }
            let helpers = uses[&*item.name].iter().map(|name| by_name[name]);
            let own = self.work_of(section, names::stem(&item.name));
            own.extend(chain([item], helpers).cloned());
        }
        Ok(())
    }
}
