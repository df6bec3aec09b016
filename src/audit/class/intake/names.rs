//! What the name of a file or a folder says.

use std::sync::LazyLock;

use regex::Regex;

use crate::audit::sys::{file::has_extension, regex};

/// A name that a learning platform gave to something at the top of its download.
#[derive(Debug, Default, PartialEq)]
pub struct Label {
    /// For Blackboard, the assignment's name and the username together.
    pub owner: String,
    pub id: String,
    pub platform: Platform,
    /// The name that the student gave the file. Empty for a student's folder or a receipt.
    pub original: String,
    /// Later attempts sort after earlier ones.
    pub attempt: String,
    /// Canvas numbers every file as it comes.
    pub upload: u64,
}

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum Platform {
    Blackboard,
    Canvas {
        is_late: bool,
    },
    #[default]
    Moodle,
}

impl Label {
    pub fn is_canvas(&self) -> bool {
        matches!(self.platform, Platform::Canvas { .. })
    }
}

/// What `name` says, if it has the form of a platform's names.
pub fn label(name: &str, is_folder: bool) -> Option<Label> {
    // The word for "attempt" is translated.
    static BLACKBOARD: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?s)\A(?<owner>.+?_.+?)_[^_]+_(?<attempt>[0-9]{4}(?:-[0-9]{2}){5})(?:_(?<original>.+)|\.txt)\z",
        )
    });
    // A group may have no id.
    static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?s)\A(?<owner>.+?)(?:_(?<id>[0-9]+))?_assignsubmission_[a-z]+(?:_(?<original>.*))?\z",
        )
    });
    // Text and links have no id of a file.
    static CANVAS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let rest = r"(?:(?<upload>[0-9]+)_(?<original>.+)|(?<page>(?:text|link)\.html))\z";
        [
            regex(&format!(
                r"(?s)\A(?:(?<late>LATE)_)?(?<owner>anon)_(?<id>[0-9A-Za-z]{{5}})_{rest}"
            )),
            regex(&format!(
                r"(?s)\A(?<owner>.*?)_(?:(?<late>LATE|late)_)?(?<id>[0-9]+)_{rest}"
            )),
        ]
    });

    let of_file = |pattern: &Regex| pattern.captures(name).filter(|_| !is_folder);
    let canvas = || {
        let found = CANVAS.iter().find_map(of_file)?;
        let is_late = found.name("late").is_some();
        Some((Platform::Canvas { is_late }, found))
    };
    let (platform, found) = (MOODLE.captures(name).map(|found| (Platform::Moodle, found)))
        .or_else(|| Some((Platform::Blackboard, of_file(&BLACKBOARD)?)))
        .or_else(canvas)?;
    let part = |name| found.name(name).map_or("", |part| part.as_str());
    Some(Label {
        owner: part("owner").to_owned(),
        id: part("id").to_owned(),
        platform,
        original: [part("original"), part("page")].concat(),
        attempt: part("attempt").to_owned(),
        upload: part("upload").parse().unwrap_or(0),
    })
}

/// A name without the `-1` or `-{uuid}` that Canvas adds when it has that name already, and how
/// many had it before.
pub fn without_repeat(name: &str) -> Option<(String, u32)> {
    static REPEAT: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?s)\A(.+?)-(?:([1-9][0-9]?)|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.[A-Za-z][A-Za-z0-9]*)+)\z",
        )
    });
    let found = REPEAT.captures(name)?;
    let count = found.get(2).and_then(|count| count.as_str().parse().ok());
    Some((
        format!("{}{}", &found[1], &found[3]),
        count.unwrap_or(u32::MAX),
    ))
}

/// What a system or an editor leaves behind.
pub fn is_litter(name: &str) -> bool {
    (name.starts_with('.') && !["..", "."].contains(&name))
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

pub fn is_other_archive(name: &str) -> bool {
    has_extension(name, &["rar", "7z", "tar", "gz", "tgz", "bz2", "xz", "zst"])
}

/// A folder that is part of one person's project, and so is nobody's name.
pub fn is_project_part(name: &str) -> bool {
    const PARTS: &str = "assets bin build code data debug doc docs figures html images img inc include \
        lib obj out output private release resources results screenshots source src test tests x64";
    PARTS.split(' ').any(|part| part.eq_ignore_ascii_case(name))
}

/// A file beside a class's work that is the grader's own.
pub fn is_paperwork(name: &str) -> bool {
    const STEMS: &str = "readme handout license makefile index input output notes";
    const ENDINGS: &[&str] = &[
        "csv", "json", "log", "md", "sh", "toml", "tsv", "xlsx", "yml",
    ];
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    STEMS.split(' ').any(|known| known == stem) || has_extension(name, ENDINGS)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reference: Canvas's `content_zipper.rb`, Moodle's `downloader.php`, and public samples of Blackboard's names.
    #[test]
    fn each_platforms_names_are_read() {
        for (name, expected) in [
            ("studenta_12_345_my game (1).m", "studenta|12|my game (1).m"),
            ("studenta_LATE_12_345_2_1_x.c", "studenta|12|2_1_x.c"),
            ("a_b_late_12_text.html", "a_b|12|text.html"),
            ("LATE_anon_3xYz9_345_dice1.c", "anon|3xYz9|dice1.c"),
            ("学生 甲_77_assignsubmission_file_", "学生 甲|77|"),
            (
                "Participant_77_assignsubmission_file_1_2_a.c",
                "Participant|77|1_2_a.c",
            ),
            ("Default group_assignsubmission_file", "Default group||"),
            (
                "Lab_1_2_s_01_attempt_2026-01-02-03-04-05_dice1.c",
                "Lab_1_2_s_01||dice1.c",
            ),
            ("Lab_s01_poging_2026-01-02-03-04-05.txt", "Lab_s01||"),
        ] {
            let Label {
                owner,
                id,
                original,
                ..
            } = label(name, false).unwrap();
            assert_eq!([owner, id, original].join("|"), expected);
        }
        assert_eq!(label("student_1.c", false), None);
        assert_eq!(
            without_repeat("dice1-2.c.txt"),
            Some(("dice1.c.txt".to_owned(), 2))
        );
        assert_eq!(without_repeat("lab-2026.c"), None);
    }
}
