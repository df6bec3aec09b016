//! Tests that a damaged or unsafe archive affects only the student who handed it in, and that
//! unpacking it writes nothing outside its own folder.

use std::{io::Cursor, os::unix::fs::symlink};

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    classes::{marks, right, rows, zipped},
    harness::Folder,
};

/// Changes bytes at an `offset` in the central header of the archive's first file.
fn patched(mut zip: Vec<u8>, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let header = zip
        .windows(4)
        .position(|start| start == b"PK\x01\x02")
        .expect("a header");
    zip[header + offset..][..bytes.len()].copy_from_slice(bytes);
    zip
}

/// Reference for the offsets: PKWARE's APPNOTE, section 4.3.12.
#[test]
fn each_is_refused_with_its_reason() {
    let folder = Folder::new();
    let (program, outside) = (right(), folder.path().join("escaped.c"));
    let sound = zipped(&[("dice1.c", &program)]);
    let beside = |name: &str| zipped(&[("dice1.c", &program), (name, b"x")]);
    let names: Vec<_> = (0..10_001).map(|number| number.to_string()).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, &b""[..])).collect();
    let nested = (0..3).fold(sound.clone(), |inner, _| zipped(&[("inner.zip", &inner)]));
    let mut link = ZipWriter::new(Cursor::new(vec![]));
    link.add_symlink("dice1.c", "../../key.c", SimpleFileOptions::default())
        .unwrap();
    let cases = [
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (patched(sound.clone(), 16, &[0; 4]), "damaged"),
        (patched(sound.clone(), 24, &9_u32.to_le_bytes()), "damaged"),
        (patched(sound.clone(), 8, &[1]), "encrypted"),
        (
            patched(sound.clone(), 24, &(300_u32 << 20).to_le_bytes()),
            "limit of 256 MiB",
        ),
        (beside("../../escaped.c"), "leads outside"),
        (beside("a\\..\\..\\..\\escaped.c"), "leads outside"),
        (beside(outside.to_str().unwrap()), "leads outside"),
        (link.finish().unwrap().into_inner(), "leads outside"),
        (zipped(&many), "limit of 10000"),
        (nested, "limit of 3 archives"),
        (sound.clone(), ""),
    ];
    let add = |folder: Folder, (index, (zip, _)): (usize, &(Vec<u8>, &str))| {
        folder.with(&format!("class/{index:02}/work.zip"), zip)
    };
    let folder = cases
        .iter()
        .enumerate()
        .fold(folder, add)
        .with("tmp/.keep", "");
    folder
        .shell("TMPDIR=$PWD/tmp dice-audit grade dice1 class --out out")
        .code(2);
    let marks = marks(&folder);
    assert_eq!(marks.len(), cases.len());
    for (mark, (_, reason)) in marks.iter().zip(&cases) {
        let verdict = if reason.is_empty() { "pass" } else { "error" };
        assert!(
            mark["verdict"] == verdict && mark["review"].contains(reason),
            "{reason}: {mark:?}"
        );
    }
    folder
        .shell("ls -A . tmp | xargs")
        .stdout(".: class out tmp tmp: .keep\n");
    let refusals = folder.shell("dice-audit run dice1 class | tail -2 | head -1");
    refusals.stdout("1 pass, 0 fail, 11 could not be judged\n");
}

#[test]
fn a_bad_entry_in_the_classs_own_zip_costs_only_its_student() {
    let program = right();
    let class = zipped(&[
        ("c/dice1.c", &program),
        ("a/dice1.c", &program),
        ("a/../../x.c", b""),
        ("b/dice1.c", &program),
        ("../y.c", b""),
    ]);
    let folder = Folder::new().with("class.zip", patched(class, 16, &[0; 4]));
    folder.audit("grade dice1 class.zip --out out").code(2);
    assert_eq!(
        rows(&folder, "student verdict"),
        ["../y.c|error", "a|error", "b|pass", "c|error"]
    );
}

#[test]
fn a_students_link_brings_in_nothing_from_outside() {
    let folder = Folder::new()
        .with("key.c", right())
        .with("class/a/notes.txt", "")
        .with("class/b/dice1.c", right());
    symlink("../../key.c", folder.path().join("class/a/dice1.c")).unwrap();
    folder.audit("grade dice1 class --out out").code(2);
    assert!(rows(&folder, "verdict review")[0].starts_with("error|dice1.c is a link"));
}

#[test]
fn a_restored_name_leads_nowhere_else() {
    let folder = Folder::new()
        .with("class/A_1_assignsubmission_file_../keep.dat", "theirs")
        .with("tmp/keep.dat", "mine");
    folder
        .shell("TMPDIR=$PWD/tmp dice-audit grade dice1 class --out out; grep -qx mine tmp/keep.dat")
        .success();
}

#[test]
fn only_what_is_unpacked_counts_and_nothing_is_dropped_unsaid() {
    let program = right();
    let objects: Vec<_> = (0..10_001).map(|number| format!(".git/{number}")).collect();
    let mut files: Vec<(&str, &[u8])> = objects.iter().map(|name| (&**name, &b""[..])).collect();
    files.push(("dice1.c", &program));
    let hidden = patched(zipped(&files), 24, &(300_u32 << 20).to_le_bytes());
    let long = "x".repeat(300);
    let mut twice = zipped(&[("dice1.d", b"int"), ("dice1.c", &program)]);
    while let Some(at) = twice.windows(7).position(|name| name == b"dice1.d") {
        twice[at + 6] = b'c';
    }
    let folder = Folder::new()
        .with("class/a.zip", hidden)
        .with(
            "class/b.zip",
            zipped(&[(&long, b""), ("dice1.c", &program)]),
        )
        .with("class/c.zip", twice)
        .with(
            "class/d.zip",
            patched(zipped(&[("dice1.c", &program)]), 10, &[98]),
        );
    folder.audit("grade dice1 class --out out").code(2);
    assert_eq!(rows(&folder, "verdict"), ["pass", "pass", "pass", "error"]);
    let review = rows(&folder, "review");
    assert!(review[1].contains("cannot be unpacked"), "{review:?}");
    assert!(
        review[2].contains("dice1.c is there more than once"),
        "{review:?}"
    );
    assert!(
        review[3].contains("a method that is not read"),
        "{review:?}"
    );
}

#[test]
#[ignore = "needs Python"]
fn bzip2_and_lzma_from_python_are_read() {
    let folder = Folder::new()
        .with("dice1.c", right())
        .with("class/.keep", "");
    let pack = "import zipfile as z
for method in z.ZIP_BZIP2, z.ZIP_LZMA:
    with z.ZipFile(f\"class/{method}.zip\", \"w\", method) as packed: packed.write(\"dice1.c\")";
    let script = format!("python3 -c '{pack}' && dice-audit grade dice1 class --out out");
    folder.shell(&script).success();
    assert_eq!(rows(&folder, "student"), ["12", "14"]);
}
