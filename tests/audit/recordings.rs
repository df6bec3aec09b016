//! Lets the tests named `recorded_*` run without Octave, by playing back its recorded output. It
//! also checks that the recordings are up to date. See `tests/recordings`.

use std::{collections::BTreeMap, env, ffi::OsString, fs::File, io::Read, path::Path};

use assert_cmd::Command;
use flate2::read::GzDecoder;
use itertools::Itertools;
use regex::bytes::Regex;

const RECORDINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/recordings");

/// Makes a `run` or `grade` command use the recordings in place of Octave, unless `DICE_LIVE` is
/// set.
pub fn play_back(audit: &mut Command) {
    if env::var_os("DICE_LIVE").is_none() {
        audit.args(["--no-confine", "--octave", &format!("{RECORDINGS}/octave")]);
    }
}

/// Each recording in `folder`, without what differs from run to run: a temporary folder's name,
/// the seed of `rng(sum(100 * clock))`, and a printed date.
fn journals(folder: &Path) -> BTreeMap<OsString, Vec<u8>> {
    let varying =
        Regex::new(r"\S*/unread\.m|\x1eseed \d{6}|\d\d-\w{3}-\d{4} [\d:]+").expect("a pattern");
    let read = |path: &Path| {
        let mut journal = vec![];
        GzDecoder::new(File::open(path)?).read_to_end(&mut journal)?;
        std::io::Result::Ok(varying.replace_all(&journal, b"").into_owned())
    };
    let entries = folder.read_dir().expect("a folder").flatten();
    entries
        .map(|entry| (entry.file_name(), read(&entry.path()).expect("a recording")))
        .collect()
}

#[test]
#[ignore = "needs GNU Octave 7"]
fn the_recordings_are_current() {
    let folder = tempfile::tempdir().unwrap();
    Command::new(env::current_exe().unwrap())
        .arg("recorded_")
        .env("DICE_RECORD", folder.path())
        .env_remove("DICE_LIVE")
        .assert()
        .success();
    let (fresh, kept) = (
        journals(folder.path()),
        journals(&Path::new(RECORDINGS).join("journals")),
    );
    assert!(!fresh.is_empty());
    let names = fresh.keys().chain(kept.keys()).unique();
    let stale = names
        .filter(|name| fresh.get(*name) != kept.get(*name))
        .collect_vec();
    assert!(
        stale.is_empty(),
        "record them again, as tests/recordings/README.md says: {stale:?}"
    );
}
