//! Tests `dice-audit record`, and `compare` with a folder of saved outputs in place of an original.

use std::{collections::BTreeMap, ffi::OsString, fs, path::Path};

use predicates::str::contains;

use crate::{
    compare::{CRAPS, SEVEN_FACES, one_result, told, with_craps},
    harness::{Folder, edited, outcome},
    support::{command, saved_forms, utf16le},
};

fn files(folder: &Path) -> BTreeMap<OsString, Vec<u8>> {
    let entries = folder.read_dir().expect("a folder").flatten();
    let read = |entry: fs::DirEntry| (entry.file_name(), fs::read(entry.path()).expect("a file"));
    entries.map(read).collect()
}

fn check_example(name: &str, arguments: &str) {
    let (example, fresh) = (Path::new("examples").join(name), Folder::new());
    let mut record = command(&format!("dice-audit record {arguments} --out"));
    record
        .arg(fresh.path())
        .current_dir(&example)
        .assert()
        .success();
    assert_eq!(files(fresh.path()), files(&example.join("recorded")));
}

#[test]
fn the_example_in_c_still_does_what_was_kept_of_it() {
    check_example("craps", "craps.c --input inputs --seeds 3");
}

#[test]
#[ignore = "needs GNU Octave"]
fn the_example_in_matlab_still_does_what_was_kept_of_it() {
    check_example("walk", "walk.m --seeds 5");
}

#[test]
fn a_recording_stands_in_for_its_original() {
    let folder = with_craps().with("port.c", edited(CRAPS, &[SEVEN_FACES]));
    folder
        .audit("record craps.c --input inputs --seeds 5 --out kept")
        .success();
    folder.audit("compare kept craps.c").success();
    let result = one_result(&folder, "kept port.c");
    assert!(
        told(&result)
            .starts_with("fail output, 10: This line prints the first wrong byte. A recording"),
        "{result:#}"
    );
    folder.shell(result["repeat"].as_str().unwrap()).code(1);
    folder
        .audit("compare kept craps.c --seed 6")
        .code(2)
        .stderr(contains("no run of that"));
}

#[test]
fn only_an_earlier_recording_is_replaced_and_only_by_force() {
    let folder = with_craps();
    folder
        .audit("record craps.c --input inputs --seeds 2 --out kept")
        .success();
    let again = "record craps.c --input inputs/one.txt --seeds 1 --out";
    folder
        .audit(&format!("{again} kept"))
        .code(2)
        .stderr(contains("--force"));
    folder
        .audit(&format!("{again} inputs --force"))
        .code(2)
        .stderr(contains("leaves it alone"));
    folder.audit(&format!("{again} kept --force")).success();
    let names: Vec<_> = files(&folder.path().join("kept")).into_keys().collect();
    assert_eq!(
        names,
        [
            ".gitattributes", "one.in", "one.seed-1.out", "recording.toml"
        ]
    );
}

#[test]
fn a_courses_own_files_count_however_they_were_saved() {
    let text = "1 2\n3\n";
    let crlf = text.replace('\n', "\r\n");
    for saved in [
        text.into(),
        crlf.clone().into(),
        utf16le(&crlf),
        format!("\u{feff}{text}").into_bytes(),
    ] {
        let folder = Folder::new()
            .with("tests/a.in", text)
            .with("tests/a.out", &saved);
        let folder = folder.with("tests/b.in", &saved).with("tests/b.out", text);
        folder.audit("compare tests -- cat").success();
        assert_eq!(
            outcome(&one_result(&folder, "tests -- tr -d 3")),
            "fail output"
        );
    }
}

#[test]
fn a_folder_that_is_no_whole_recording_is_refused() {
    let whole = || Folder::new().with("kept/a.in", "x").with("kept/a.out", "x");
    for (name, text, cause) in [
        ("b.in", "", "has no b.out"),
        ("b.out", "", "has no b.in"),
        ("a.status", "one", "not an exit status"),
        ("recording.toml", "format = 2", "format 2"),
        (
            "recording.toml", "Its writing was broken off.", "cannot be read",
        ),
    ] {
        let folder = whole().with(&format!("kept/{name}"), text);
        folder
            .audit("compare kept -- cat")
            .code(2)
            .stderr(contains(cause));
    }
    for (_, manifest) in saved_forms("format = 1\noriginal = \"a.c\"\n") {
        whole()
            .with("kept/recording.toml", manifest)
            .audit("compare kept -- cat")
            .success();
    }
}
