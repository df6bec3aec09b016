//! What a confined compiler or interpreter must be able to read.

use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

/// The parts of an installation. Not all of `share`, since the prefix may be `~/.local`.
const PARTS: [&str; 6] = ["bin", "include", "lib", "lib64", "libexec", "share/octave"];

/// The file that `program` names, past any links.
pub fn locate(program: &OsStr) -> Option<PathBuf> {
    which::which(program).ok()?.canonicalize().ok()
}

/// The files of `program`, which is installed under `prefixes`.
pub fn files(program: &OsStr, prefixes: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let of_prefix = |prefix: PathBuf| {
        // A compiler keeps its headers and linker under its target's name.
        let entries = prefix.read_dir().into_iter().flatten().flatten();
        let targets =
            entries.filter(|entry| entry.file_name().to_string_lossy().contains("-linux-"));
        let parts = PARTS.map(|part| prefix.join(part));
        targets.map(|entry| entry.path()).chain(parts)
    };
    let libraries = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let libraries = env::split_paths(&libraries).filter(|folder| prefix_of(folder).is_some());
    let installed = prefixes.into_iter().flat_map(of_prefix);
    installed.chain(libraries).chain(locate(program)).collect()
}

/// The installation that a `path` in some `lib` folder belongs to.
pub fn prefix_of(path: &Path) -> Option<PathBuf> {
    let path = path.is_absolute().then(|| path.canonicalize().ok())??;
    let lib = path
        .ancestors()
        .find(|folder| folder.ends_with("lib") || folder.ends_with("lib64"));
    Some(lib?.parent()?.to_owned())
}

/// What is found out once and shared by all jobs. A failure is not kept.
#[derive(Default)]
pub struct Memo<T>(Mutex<Option<Arc<T>>>);

impl<T> Memo<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(None))
    }

    pub fn get<E>(&self, find: impl FnOnce() -> Result<T, E>) -> Result<Arc<T>, E> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match &*kept {
            Some(value) => Arc::clone(value),
            None => Arc::clone(kept.insert(Arc::new(find()?))),
        })
    }
}
