//! Who is in a class, and which files are whose.

use std::{
    collections::{BTreeMap, HashMap},
    io,
    path::{Path, PathBuf},
};

use itertools::chain;
use rayon::prelude::*;

use super::{
    download,
    item::{Item, Storage},
    names, platforms, programs,
    work::Work,
};
use crate::audit::judge::Assignment;
use crate::audit::sys::{archive::ArchiveError, temporary::NoFolder};

#[derive(Debug, thiserror::Error)]
pub enum ClassError {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    #[error("cannot be unpacked. {0}")]
    NoFolder(#[from] NoFolder),
    #[error("holds no student's work")]
    Empty,
}

#[derive(Clone, Debug, Default, Eq, Ord, PartialEq, PartialOrd)]
pub struct Person {
    pub name: String,
    pub id: String,
}

#[derive(Default)]
pub struct Student {
    pub person: Person,
    /// `None` where the platform does not say.
    pub is_late: Option<bool>,
    pub(super) items: Vec<Item>,
}

#[derive(Default)]
pub struct Roster {
    pub students: Vec<Student>,
    /// The loose files that were taken for the grader's own.
    pub passed_over: Vec<String>,
}

impl Student {
    /// The one student whose work is all of `paths`. A folder's own name is no part of the work.
    pub fn of(paths: &[PathBuf]) -> Self {
        let item = |path: &PathBuf| match path.is_dir() {
            true => Item::on_disk(path).renamed("/"),
            false => Item::on_disk(path),
        };
        Self {
            items: paths.iter().map(item).collect(),
            ..Self::default()
        }
    }
}

impl Roster {
    /// `class` is a folder or a zip. Anything in it for which `is_ours` holds is left out.
    pub fn read(
        class: &Path,
        assignment: &dyn Assignment,
        is_ours: impl Fn(&Path) -> bool,
    ) -> Result<Self, ClassError> {
        let mut items = download::top_level(class, assignment)?;
        items.retain(|item| !matches!(&item.storage, Storage::Disk(path) if is_ours(path)));
        let (students, others) = platforms::students(items);
        let mut roster = Self {
            students,
            passed_over: vec![],
        };
        let (folders, loose): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|item| item.name.contains('/'));
        let mut by_hand: BTreeMap<String, Vec<Item>> = BTreeMap::new();
        for item in folders {
            // An entry that starts at the root, or above it, is nobody's. It gets a row to be refused in.
            let parts = item.name.split_once('/');
            let parts = parts.filter(|(owner, _)| !["", ".."].contains(owner));
            let (owner, rest) = parts.unwrap_or((&item.name, &item.name));
            let own = by_hand.entry(owner.to_owned()).or_default();
            own.push(item.renamed(rest));
        }
        roster.share_out(loose, assignment, &mut by_hand)?;
        for (name, items) in by_hand {
            let mut student = Student::default();
            (student.person.name, student.items) = (name, items);
            roster.students.push(student);
        }
        let order = |Student { person, .. }: &Student| (person.name.to_lowercase(), person.clone());
        roster.students.sort_by_cached_key(order);
        match roster.students.is_empty() {
            true => Err(ClassError::Empty),
            false => Ok(roster),
        }
    }

    /// Gives each `loose` file to the student of its name, or to those whose programs use it.
    fn share_out(
        &mut self,
        loose: Vec<Item>,
        assignment: &dyn Assignment,
        by_hand: &mut BTreeMap<String, Vec<Item>>,
    ) -> Result<(), NoFolder> {
        let language = assignment.language();
        let may_be_used = |item: &&Item| {
            !names::is_zip(&item.name) && matches!(item.storage, Storage::Zipped(..))
        };
        let shared = Work::unpack_each(loose.iter().filter(may_be_used).cloned())?;
        let path = |item: &Item| match &item.storage {
            Storage::Disk(path) => path.clone(),
            Storage::Zipped(..) => shared.path(&item.name),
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
        for item in &loose {
            if used.contains(&&*item.name) || language.is_support(&path(item)) {
                continue;
            } else if names::is_paperwork(&item.name) && !language.is_source(path(item)) {
                self.passed_over.push(item.name.clone());
                continue;
            }
            let helpers = uses[&*item.name].iter().map(|name| by_name[name]);
            let own = by_hand.entry(names::stem(&item.name).to_owned());
            own.or_default().extend(chain([item], helpers).cloned());
        }
        Ok(())
    }
}
