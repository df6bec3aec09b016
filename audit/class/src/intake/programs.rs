//! Tells programs from the other source files beside them: helpers that a program uses, and
//! untouched starter files from `dice-audit kit`.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
    path::{self, Path, PathBuf},
};

use audit_run::{
    Assignment,
    sys::{decode_normalised, file},
};
use itertools::chain;
use rayon::prelude::*;

/// The `sources` that should not be judged by themselves: helpers, and starter files that lie
/// beside a likelier program.
pub fn non_programs(sources: &[&Path], assignment: &dyn Assignment) -> HashSet<PathBuf> {
    if sources.len() < 2 {
        return HashSet::new();
    }
    let with_used_files = |&source: &&Path| {
        let used = assignment.language().uses(source);
        let used = used.iter().filter_map(|used| canonical_name(used));
        Some((canonical_name(source)?, used.collect()))
    };
    let uses: HashMap<_, Vec<_>> = sources.par_iter().filter_map(with_used_files).collect();
    let helpers = helpers(&uses);
    let is_helper =
        |source: &&Path| canonical_name(source).is_some_and(|path| helpers.contains(&path));
    let (helpers, others): (Vec<_>, Vec<_>) = sources.iter().copied().partition(is_helper);

    // A starter file gives way to the student's own source in the same folder, and another game's
    // starter gives way to this assignment's.
    let (starters, written): (Vec<&Path>, Vec<_>) = others
        .iter()
        .partition(|source| is_starter(source, assignment));
    let is_for_assignment = |path: &Path| path.file_stem() == Some(assignment.name().as_ref());
    let is_outranked = |starter: &&Path| {
        let better_starters = starters
            .iter()
            .filter(|other| is_for_assignment(other) && !is_for_assignment(starter));
        chain(&written, better_starters)
            .any(|other| file::folder_of(other) == file::folder_of(starter))
    };
    let outranked = starters.iter().copied().filter(is_outranked);
    chain(helpers, outranked).map(Path::to_owned).collect()
}

/// The files that others use, where `uses` maps each file to those that it uses. Two files that use
/// each other both stay programs, so that neither is silently dropped.
pub fn helpers<K: Eq + Hash>(uses: &HashMap<K, Vec<K>>) -> HashSet<&K> {
    let is_one_way = |user: &K, used: &K| uses.get(used).is_none_or(|back| !back.contains(user));
    let helpers = uses
        .iter()
        .flat_map(|(user, used)| used.iter().filter(move |used| is_one_way(user, used)));
    helpers.collect()
}

/// Whether the file at `path` is one of the kit's starter files, untouched.
fn is_starter(path: &Path, assignment: &dyn Assignment) -> bool {
    let mut starters = assignment.known_starter_files().iter();
    let starter = starters.find(|(name, _)| path.ends_with(name));
    starter.is_some_and(|(_, text)| {
        file::read(path).is_ok_and(|bytes| decode_normalised(&bytes).trim() == text.trim())
    })
}

/// `path` with its folder made canonical, so that two routes to one file compare as equal.
fn canonical_name(path: &Path) -> Option<PathBuf> {
    let folder = path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
    Some(folder.join(path.file_name()?))
}
