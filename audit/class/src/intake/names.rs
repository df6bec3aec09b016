//! What the name of a file or a folder says, where a person chose it.

use std::sync::LazyLock;

use audit_run::sys::{
    file::{has_extension, is_draft},
    regex,
};
use itertools::Itertools;
use regex::Regex;

use super::labels::Platform;

const PROJECT_PARTS: &[&str] = &[
    "assets", "bin", "build", "code", "data", "debug", "doc", "docs", "figures", "html", "images",
    "img", "inc", "include", "lib", "obj", "out", "output", "private", "release", "report",
    "resources", "results", "screenshots", "source", "src", "test", "tests", "x64",
];
/// What tells one student's own programs apart.
const VERSIONS: &[&str] = &[
    "attempt", "dice", "final", "fixed", "game", "late", "latest", "main", "my", "new", "part",
    "try", "updated", "v", "ver", "version", "working", "yahtzee",
];
/// What a course calls its work.
const COURSEWORK: &[&str] = &[
    "all", "assignment", "class", "download", "ex", "exercise", "homework", "hw", "lab", "labs",
    "practice", "project", "students", "submission", "submissions", "work",
];

/// What a system or an editor leaves behind.
pub fn is_litter(name: &str) -> bool {
    let is_students = || !name.starts_with("._") && Platform::Moodle.label(name).is_some();
    (name.starts_with('.') && !["..", "."].contains(&name) && !is_students())
        || ["__MACOSX", "Thumbs.db", "desktop.ini", "__pycache__"].contains(&name)
}

pub fn is_zip(name: &str) -> bool {
    has_extension(name, &["zip"])
}

/// A name without its endings, so that `a.student.c.txt` is `a.student`.
pub fn stem(name: &str) -> &str {
    static ENDINGS: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)(?:\.(?:c|m|tar))?\.[a-z0-9]{1,5}~?\z"));
    ENDINGS
        .find(name)
        .map_or(name, |endings| &name[..endings.start()])
}

/// A folder's name without its `/`, or a file's without its endings.
pub fn bare(name: &str) -> &str {
    name.strip_suffix('/').unwrap_or_else(|| stem(name))
}

pub fn is_other_archive(name: &str) -> bool {
    has_extension(name, &["rar", "7z", "tar", "gz", "tgz", "bz2", "xz", "zst"])
}

/// A file beside a class's work that is the grader's own.
pub fn is_paperwork(name: &str) -> bool {
    const STEMS: &[&str] = &[
        "readme", "handout", "license", "makefile", "index", "input", "output", "notes",
    ];
    const ENDINGS: &[&str] = &[
        "csv", "json", "log", "md", "sh", "toml", "tsv", "xlsx", "yml",
    ];
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    STEMS.contains(&stem.as_str()) || has_extension(name, ENDINGS)
}

/// A program or a folder beside a class's work that is the grader's own.
pub fn is_solution(name: &str) -> bool {
    const SURE: &[&str] = &[
        "answer", "answers", "reference", "sample", "solution", "solutions",
    ];
    let words = own_words(name, "", &[VERSIONS, COURSEWORK]);
    let (sure, rest): (Vec<_>, Vec<_>) =
        words.iter().partition(|word| SURE.contains(&word.as_str()));
    !sure.is_empty()
        && rest
            .iter()
            .all(|word| ["key", "model"].contains(&word.as_str()))
}

/// A folder that is part of one person's project, and so is nobody's name.
pub fn is_project_part(name: &str) -> bool {
    PROJECT_PARTS.contains(&name.trim_end_matches('/').to_lowercase().as_str())
}

/// A folder or a zip that is named for some of a class, and so not for a student.
pub fn is_section(name: &str) -> bool {
    static SECTION: LazyLock<Regex> = LazyLock::new(|| {
        let numbered =
            r"(?:.*[ _-])?(?:(?:section|tutorial)[ _-]*[a-z0-9]{1,3}|sec[ _-]*(?:[0-9]+|[a-z]))";
        let timed = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri)(?:day)?(?:[ _-]*[0-9:]*(?:am|pm)?)|morning|afternoon|evening";
        let apart = "late|emailed|extensions|resubmissions|students";
        regex(&format!(
            r"(?i)\A(?:{numbered}|{timed}|{apart})(?:/|\.zip)\z"
        ))
    });
    SECTION.is_match(name)
}

/// Whether `name` is only that of a part or a version of one student's work on `assignment`.
pub fn is_part_or_version(name: &str, assignment: &str) -> bool {
    own_words(name, assignment, &[PROJECT_PARTS, VERSIONS]).is_empty()
}

/// What is left of `name` without the words that anybody might use, if that can be a person's name or number.
pub fn personal(name: &str, assignment: &str) -> Option<String> {
    let words = own_words(name, assignment, &[PROJECT_PARTS, VERSIONS, COURSEWORK]);
    (!words.is_empty()).then(|| words.join(" "))
}

/// The words of `name` that are in none of the `common` lists. A short number after a word only counts it.
fn own_words(name: &str, assignment: &str, common: &[&[&str]]) -> Vec<String> {
    let name = bare(name).to_lowercase();
    let is_own = |word: &&str| match word.trim_end_matches(|c: char| c.is_ascii_digit()) {
        _ if *word == assignment => false,
        letters if word.len() - letters.len() > 2 => true,
        "" => *word == name,
        letters => !is_draft(letters) && !common.iter().any(|list| list.contains(&letters)),
    };
    let words = name.split(|c: char| !c.is_alphanumeric());
    words.filter(is_own).map_into().collect()
}
