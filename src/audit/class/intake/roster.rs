//! Who is in a class, and which files are whose.

use std::{
    collections::{BTreeMap, HashMap},
    io,
    path::{Path, PathBuf},
};

use rayon::prelude::*;

use super::{
    download,
    item::{Item, Source},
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
    /// The one student whose work is all of `paths`.
    pub fn of(paths: &[impl AsRef<Path>]) -> Self {
        let item = |path: &Path| {
            let name = path
                .file_name()
                .filter(|_| !path.is_dir())
                .unwrap_or_default();
            Item::on_disk(name.to_string_lossy().into_owned(), path.to_owned())
        };
        Self {
            items: paths.iter().map(|path| item(path.as_ref())).collect(),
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
        items.retain(|item| !matches!(&item.source, Source::Disk(path) if is_ours(path)));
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
            let (owner, rest) = item
                .name
                .split_once('/')
                .filter(|(owner, _)| !["", ".."].contains(owner))
                .unwrap_or((&item.name, &item.name));
            by_hand.entry(owner.to_owned()).or_default().push(Item {
                name: rest.to_owned(),
                ..item.clone()
            });
        }
        roster.share_out(loose, assignment, &mut by_hand)?;
        roster
            .students
            .extend(by_hand.into_iter().map(|(name, items)| Student {
                person: Person {
                    name,
                    id: String::new(),
                },
                is_late: None,
                items,
            }));
        roster.students.sort_by_cached_key(|student| {
            (student.person.name.to_lowercase(), student.person.clone())
        });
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
        let may_be_used =
            |item: &&Item| !names::is_zip(&item.name) && matches!(item.source, Source::Zipped(..));
        let shared = Work::unpack_each(loose.iter().filter(may_be_used).cloned())?;
        let path = |item: &Item| match &item.source {
            Source::Disk(path) => path.clone(),
            Source::Zipped(..) => shared.path(&item.name),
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
            let files = std::iter::once(item)
                .chain(uses[&*item.name].iter().map(|name| by_name[name]))
                .cloned();
            by_hand
                .entry(names::stem(&item.name).to_owned())
                .or_default()
                .extend(files);
        }
        Ok(())
    }
}
