//! Finds the files of an installed compiler or interpreter, which it must still be able to read
//! when it is confined. A prefix is the root of an installation, such as `/usr` or `~/.local`.

use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

/// The folders under a prefix that a tool may read. The rest of `share` is left out, because
/// `~/.local/share` holds the user's own data.
const TOOL_FOLDERS: [&str; 6] = ["bin", "include", "lib", "lib64", "libexec", "share/octave"];

/// Looks `program` up in the PATH, and follows any symbolic links.
pub fn locate(program: &OsStr) -> Option<PathBuf> {
    which::which(program).ok()?.canonicalize().ok()
}

/// The paths that `program`, which is installed under `prefixes`, needs to read.
pub fn files(program: &OsStr, prefixes: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let libraries = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let libraries = env::split_paths(&libraries).filter(|folder| prefix_of(folder).is_some());
    let installed = prefixes.into_iter().flat_map(tool_folders);
    installed.chain(libraries).chain(locate(program)).collect()
}

/// The folders under `prefix` that a tool may read.
fn tool_folders(prefix: PathBuf) -> impl Iterator<Item = PathBuf> {
    // A compiler keeps its headers and linker in a folder such as `x86_64-linux-gnu`.
    let entries = prefix.read_dir().into_iter().flatten().flatten();
    let targets = entries.filter(|entry| entry.file_name().to_string_lossy().contains("-linux-"));
    let usual = TOOL_FOLDERS.map(|folder| prefix.join(folder));
    targets.map(|entry| entry.path()).chain(usual)
}

/// The prefix of an absolute `path` inside a `lib` folder, such as `/usr` for `/usr/lib/gcc`.
pub(crate) fn prefix_of(path: &Path) -> Option<PathBuf> {
    if !path.is_absolute() {
        return None;
    }
    let path = path.canonicalize().ok()?;
    let lib = path
        .ancestors()
        .find(|folder| folder.ends_with("lib") || folder.ends_with("lib64"));
    Some(lib?.parent()?.to_owned())
}

/// A value that is computed once and shared by all threads. After a failure, the next use retries.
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
