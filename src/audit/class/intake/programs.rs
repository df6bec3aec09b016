//! Telling programs from the other sources among them.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
    path::{self, Path, PathBuf},
};

use rayon::prelude::*;

use crate::audit::games::ASSIGNMENTS;
use crate::audit::judge::Assignment;
use crate::audit::sys::{file, plain};

/// Those of `sources` that are parts of another, or the kit's with another beside them.
pub fn lesser<'a>(sources: &[&'a Path], assignment: &dyn Assignment) -> HashSet<&'a Path> {
    if sources.len() < 2 {
        return HashSet::new();
    }
    let uses = |&source: &&Path| {
        let used = assignment.language().uses(source);
        Some((
            identity(source)?,
            used.iter().filter_map(|used| identity(used)).collect(),
        ))
    };
    let uses: HashMap<_, Vec<_>> = sources.par_iter().filter_map(uses).collect();
    let helpers = helpers(&uses);
    let (mut lesser, others): (HashSet<_>, HashSet<_>) = sources
        .iter()
        .copied()
        .partition(|source| identity(source).is_some_and(|path| helpers.contains(&path)));

    let (starters, own): (Vec<&Path>, Vec<_>) =
        others.into_iter().partition(|source| is_starter(source));
    let is_outranked = |starter: &&Path| {
        let is_beside = |other: &&Path| file::folder_of(other) == file::folder_of(starter);
        let is_wanted = |path: &Path| {
            path.file_stem()
                .is_some_and(|stem| stem == assignment.name())
        };
        own.iter().any(is_beside)
            || (!is_wanted(starter)
                && starters
                    .iter()
                    .any(|other| is_beside(other) && is_wanted(other)))
    };
    lesser.extend(starters.iter().copied().filter(is_outranked));
    lesser
}

/// What others use. Files that use each other are both kept, so that nothing is passed over in silence.
pub fn helpers<K: Eq + Hash>(uses: &HashMap<K, Vec<K>>) -> HashSet<&K> {
    let is_one_way = |user: &K, used: &K| uses.get(used).is_none_or(|back| !back.contains(user));
    let helpers = uses
        .iter()
        .flat_map(|(user, used)| used.iter().filter(move |used| is_one_way(user, used)));
    helpers.collect()
}

/// Whether it is one of the kit's starter files, untouched.
fn is_starter(path: &Path) -> bool {
    let mut starters = ASSIGNMENTS
        .iter()
        .flat_map(|assignment| assignment.starter_files());
    let starter = starters.find(|(name, _)| path.ends_with(name));
    starter.is_some_and(|(_, text)| {
        file::read(path).is_ok_and(|bytes| plain(&bytes).trim() == text.trim())
    })
}

/// One name for a file, however its folder was reached.
fn identity(path: &Path) -> Option<PathBuf> {
    let folder = path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
    Some(folder.join(path.file_name()?))
}
