//! Runs each script in `tests/matlab` with `dice-audit play`. A script's own comments give what it
//! should print: `%>` starts a line of stdout, and `%!` a line of stderr.

use std::{env, fs, path::Path};

use itertools::Itertools;
use rayon::prelude::*;
use similar::{ChangeTag, TextDiff};

use crate::support::command;

/// Returns the expected output: the lines of `script` that start with `sign`, without it.
fn expected(script: &str, sign: &str) -> String {
    let lines = script.lines().filter_map(|line| line.strip_prefix(sign));
    lines
        .map(|line| format!("{}\n", line.strip_prefix(' ').unwrap_or(line)))
        .collect()
}

fn differences(path: &Path) -> Vec<String> {
    let script = fs::read_to_string(path).expect("a script");
    let played = command("dice-audit play").arg(path).output();
    let played = played.expect("the auditor");
    let mut found = vec![];
    for (sign, printed) in [("%>", played.stdout), ("%!", played.stderr)] {
        let (expected, printed) = (expected(&script, sign), String::from_utf8_lossy(&printed));
        let diff = TextDiff::from_lines(&*expected, &*printed);
        found.extend(diff.iter_all_changes().filter_map(|change| {
            let verb = match change.tag() {
                ChangeTag::Delete => "lacks",
                ChangeTag::Insert => "prints",
                ChangeTag::Equal => return None,
            };
            Some(format!("{}: {verb} {:?}", path.display(), change.value()))
        }));
    }
    found
}

/// The one script that also needs Octave's statistics package.
const WITH_PACKAGE: &str = "statistics_package";

#[test]
#[ignore = "needs GNU Octave"]
fn each_script_prints_what_matlab_does() {
    let wanted = env::var("DICE_SCRIPTS").unwrap_or_default();
    check(|name| name.contains(&wanted) && name != WITH_PACKAGE);
}

#[test]
#[ignore = "needs GNU Octave and its statistics package"]
fn the_statistics_package_adds_functions_and_replaces_none() {
    check(|name| name == WITH_PACKAGE);
}

fn check(is_wanted: impl Fn(&str) -> bool) {
    let entries = fs::read_dir("tests/matlab").expect("the scripts").flatten();
    let scripts = entries
        .map(|entry| entry.path())
        .filter(|path| {
            let name = path.file_name().and_then(|name| name.to_str());
            name.and_then(|name| name.strip_suffix(".m"))
                .is_some_and(&is_wanted)
        })
        .collect_vec();
    assert!(!scripts.is_empty());
    let wrong: Vec<_> = scripts
        .par_iter()
        .flat_map(|path| differences(path))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
