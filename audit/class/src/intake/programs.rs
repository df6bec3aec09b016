//! Telling programs from the other sources among them.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
    path::{self, Path, PathBuf},
};

use audit_run::{
    Assignment,
    sys::{file, plain},
};
use itertools::chain;
use rayon::prelude::*;

/// The `sources` that are no programs of their own: the helpers of another, and the kit's
/// starter files where something likelier lies beside them.
pub fn lesser(sources: &[&Path], assignment: &dyn Assignment) -> HashSet<PathBuf> {
    if sources.len() < 2 {
        return HashSet::new();
    }
    let uses = |&source: &&Path| {
        let used = assignment.language().uses(source);
        let used = used.iter().filter_map(|used| identity(used));
        Some((identity(source)?, used.collect()))
    };
    let uses: HashMap<_, Vec<_>> = sources.par_iter().filter_map(uses).collect();
    let helpers = helpers(&uses);
    let is_helper = |source: &&Path| identity(source).is_some_and(|path| helpers.contains(&path));
    let (helpers, others): (Vec<_>, Vec<_>) = sources.iter().copied().partition(is_helper);

    let (starters, own): (Vec<&Path>, Vec<_>) =
        others.iter().partition(|one| is_starter(one, assignment));
    let is_wanted = |path: &Path| path.file_stem() == Some(assignment.name().as_ref());
    let is_outranked = |starter: &&Path| {
        let wanted = starters
            .iter()
            .filter(|other| is_wanted(other) && !is_wanted(starter));
        chain(&own, wanted).any(|other| file::folder_of(other) == file::folder_of(starter))
    };
    let outranked = starters.iter().copied().filter(is_outranked);
    chain(helpers, outranked).map(Path::to_owned).collect()
}

/// The files that others use. Two that use each other are both kept as programs, so that nothing is
/// passed over in silence.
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
        file::read(path).is_ok_and(|bytes| plain(&bytes).trim() == text.trim())
    })
}

/// One name for a file, however its folder was reached.
fn identity(path: &Path) -> Option<PathBuf> {
    let folder = path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
    Some(folder.join(path.file_name()?))
}
