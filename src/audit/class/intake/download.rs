//! Finding the level of a download at which its students are.

use std::{collections::BTreeMap, io, path::Path};

use itertools::Itertools;

use super::{
    item::{Item, Storage},
    names, platforms,
    roster::ClassError,
};
use crate::audit::judge::Assignment;

const MAX_ENTRIES: usize = 200_000;
const MAX_WRAPPERS: usize = 4;
/// More folders than this are students, and not sections of a class.
const MAX_SECTIONS: usize = 30;

pub fn children(folder: &Path) -> io::Result<Vec<Item>> {
    let entries: Vec<_> = folder.read_dir()?.try_collect()?;
    let items = entries.iter().sorted_by_key(|entry| entry.file_name());
    let items = items.map(|entry| Item::on_disk(&entry.path()));
    Ok(items.filter(is_visible).collect())
}

/// Only the top folder of `item` counts, so that a student who handed in only hidden files still
/// gets a row.
fn is_visible(item: &Item) -> bool {
    let top = item.top().trim_end_matches('/');
    !item.name.is_empty()
        && (!names::is_litter(top) || (platforms::label(item).is_some() && !top.starts_with("._")))
}

fn contents(path: &Path) -> Result<Vec<Item>, ClassError> {
    let mut items = match path.metadata()?.is_dir() {
        true => children(path)?,
        false => Item::in_archive(path, &path.display().to_string(), MAX_ENTRIES)?,
    };
    items.retain(is_visible);
    Ok(items)
}

/// What `class` holds, with any folder or zip that only wraps students opened.
pub fn top_level(class: &Path, assignment: &dyn Assignment) -> Result<Vec<Item>, ClassError> {
    let mut items = contents(class)?;
    for _ in 0..MAX_WRAPPERS {
        let groups = items
            .drain(..)
            .into_group_map_by(|item| item.top().to_owned());
        let is_work = |top: &&String| is_container(top) || assignment.language().is_source(top);
        let works = groups.keys().filter(is_work).count();
        let mut has_opened = false;
        for (top, group) in BTreeMap::from_iter(groups) {
            let students = wrapped_students(&top, &group, works, assignment);
            has_opened |= students.is_some();
            items.extend(students.unwrap_or(group));
        }
        if !has_opened {
            break;
        }
    }
    Ok(items)
}

/// What the folder or zip `top` holds, if that is a class or a section. `group` is the items
/// that `top` stands for, and `works` counts the programs, folders and zips at its level.
fn wrapped_students(
    top: &str,
    group: &[Item],
    works: usize,
    assignment: &dyn Assignment,
) -> Option<Vec<Item>> {
    let may_wrap = works <= MAX_SECTIONS
        && is_container(top)
        && platforms::label(&group[0]).is_none()
        && !["/", "../"].contains(&top);
    let inner = may_wrap.then(|| inside(top, group))?;
    let people = platforms::people(&inner, assignment);
    let is_in_zip = matches!(group[0].storage, Storage::Zipped(..));
    let is_class = || people > 0 || is_by_hand(&inner, assignment, is_in_zip);
    (people > 1 || (works == 1 && is_class())).then_some(inner)
}

fn is_container(top: &str) -> bool {
    top.ends_with('/') || names::is_zip(top)
}

/// What is in the folder or zip `top`, whose items are `group`. Nothing, if that cannot be told.
fn inside(top: &str, group: &[Item]) -> Vec<Item> {
    let below = |item: &Item| item.renamed(&item.name[top.len()..]);
    match &group[0].storage {
        Storage::Disk(path) => contents(path).unwrap_or_default(),
        Storage::Zipped(..) => group.iter().map(below).filter(is_visible).collect(),
    }
}

/// Whether `items` are several people's, as opposed to the files of a class's only student.
fn is_by_hand(items: &[Item], assignment: &dyn Assignment, may_be_loose: bool) -> bool {
    let tops = || items.iter().map(Item::top).unique();
    let is_somebodys =
        |top: &&str| is_container(top) && !names::is_project_part(top.trim_end_matches('/'));
    let sources = || tops().filter(|top| assignment.language().is_source(top));
    let is_main = |top| ["main", assignment.name()].contains(&&*names::stem(top).to_lowercase());
    let are_loose = may_be_loose && !sources().any(is_main);
    tops().filter(is_somebodys).count() + sources().filter(|_| are_loose).count() > 1
}
