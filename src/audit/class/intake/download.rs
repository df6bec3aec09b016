//! Finding the level of a download at which its students are.

use std::{io, path::Path};

use itertools::Itertools;

use super::{
    names, platforms,
    roster::ClassError,
    work::{Item, Source},
};
use crate::audit::judge::Assignment;

const MAX_ENTRIES: usize = 200_000;
const MAX_WRAPPERS: usize = 4;
/// More folders than this are students, and not sections of a class.
const MAX_SECTIONS: usize = 30;

pub fn children(folder: &Path) -> io::Result<Vec<Item>> {
    let entries: Vec<_> = folder.read_dir()?.try_collect()?;
    let items = entries.iter().sorted_by_key(|entry| entry.file_name());
    let items = items.map(|entry| {
        Item::on_disk(
            entry.file_name().to_string_lossy().into_owned(),
            entry.path(),
        )
    });
    Ok(items.filter(is_visible).collect())
}

/// Only its top counts, so that a folder of nothing but hidden files is still somebody's.
fn is_visible(item: &Item) -> bool {
    let top = item.top().trim_end_matches('/');
    !item.name.is_empty()
        && (!names::is_litter(top) || (item.label().is_some() && !top.starts_with("._")))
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
            .into_iter()
            .into_group_map_by(|item| item.top().to_owned());
        let works = groups
            .keys()
            .filter(|top| is_container(top) || assignment.language().is_source(top.as_ref()))
            .count();
        let opened = |(top, group): (String, Vec<Item>)| {
            let is_in_zip = matches!(group[0].source, Source::Zipped(..));
            let may_wrap = works <= MAX_SECTIONS
                && is_container(&top)
                && group[0].label().is_none()
                && !["/", "../"].contains(&&*top);
            let inner = if may_wrap {
                inside(&top, &group)
            } else {
                vec![]
            };
            let people = platforms::people(&inner, assignment);
            match people > 1
                || (works == 1 && (people > 0 || is_by_hand(&inner, assignment, is_in_zip)))
            {
                true => inner,
                false => group,
            }
        };
        items = groups
            .into_iter()
            .sorted_by(|a, b| a.0.cmp(&b.0))
            .flat_map(opened)
            .collect();
    }
    Ok(items)
}

fn is_container(top: &str) -> bool {
    top.ends_with('/') || names::extension(top) == "zip"
}

/// What is in the folder or zip `top`, whose items are `group`. Nothing, if that cannot be told.
fn inside(top: &str, group: &[Item]) -> Vec<Item> {
    let below = |item: &Item| Item {
        name: item.name[top.len()..].to_owned(),
        ..item.clone()
    };
    match &group[0].source {
        Source::Disk(path) => contents(path).unwrap_or_default(),
        Source::Zipped(..) => group.iter().map(below).filter(is_visible).collect(),
    }
}

/// Whether `items` are several people's, as opposed to the files of a class's only student.
fn is_by_hand(items: &[Item], assignment: &dyn Assignment, may_be_loose: bool) -> bool {
    let tops = items.iter().map(Item::top).unique().collect_vec();
    let is_somebodys =
        |top: &&&str| is_container(top) && !names::is_project_part(top.trim_end_matches('/'));
    let sources = tops
        .iter()
        .filter(|top| assignment.language().is_source(top.as_ref()))
        .collect_vec();
    let is_main =
        |top: &&&str| ["main", assignment.name()].contains(&&*names::stem(top).to_lowercase());
    let loose = if may_be_loose && !sources.iter().any(is_main) {
        sources.len()
    } else {
        0
    };
    tops.iter().filter(is_somebodys).count() + loose > 1
}
