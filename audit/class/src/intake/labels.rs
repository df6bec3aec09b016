//! The names that learning platforms give to files.

use std::sync::LazyLock;

use audit_run::sys::regex;
use regex::Regex;

/// A name may have the form of several. The later forms are the harder to give by chance.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Platform {
    Canvas,
    CanvasQuiz,
    Blackboard,
    Moodle,
}

/// What a platform's name for a file or a folder says.
#[derive(Clone, Debug)]
pub struct Label {
    /// For Blackboard, the assignment's name and the username together.
    pub owner: String,
    pub id: String,
    pub is_late: bool,
    /// The name that the student gave the file. Empty for a student's folder or a receipt.
    pub original: String,
    /// Later attempts sort after earlier ones.
    pub attempt: String,
    /// Canvas numbers every file as it comes.
    pub upload: u64,
    /// The start of the name, by which the platform knows a file that is sent back.
    pub address: Option<String>,
}

impl Platform {
    pub const ALL: [Self; 4] = [
        Self::Canvas,
        Self::CanvasQuiz,
        Self::Blackboard,
        Self::Moodle,
    ];

    /// What `name` says, if this platform can have given it. A folder's ends in `/`.
    pub fn label(self, name: &str) -> Option<Label> {
        /// A camera names its pictures much as Canvas does.
        const CAMERAS: [&str; 4] = ["IMG", "PXL", "VID", "Screenshot"];
        let name = match self {
            Self::Moodle => name.trim_end_matches('/'),
            _ => Some(name).filter(|name| !name.ends_with('/'))?,
        };
        let found = self.forms().iter().find_map(|form| form.captures(name))?;
        let part = |name| found.name(name).map(|part| part.as_str().to_owned());
        let label = Label {
            owner: part("owner")?,
            id: part("id").unwrap_or_default(),
            is_late: part("late").is_some(),
            original: part("original").or(part("page")).unwrap_or_default(),
            attempt: part("attempt").unwrap_or_default(),
            upload: part("upload").and_then(|id| id.parse().ok()).unwrap_or(0),
            address: part("address"),
        };
        (self != Self::Canvas || !CAMERAS.contains(&&*label.owner)).then_some(label)
    }

    fn forms(self) -> &'static [Regex] {
        static FORMS: LazyLock<[Vec<Regex>; 4]> = LazyLock::new(|| {
            let canvas = |who: &str| {
                [
                    format!(r"(?<address>{who}_(?<upload>[0-9]+)_)(?<original>.+)"),
                    format!(r"{who}_(?<page>(?:text|link)\.html)"),
                ]
            };
            let forms = |platform| {
                match platform {
                Platform::Canvas => [
                    canvas("(?:(?<late>LATE)_)?(?<owner>anon)_(?<id>[0-9A-Za-z]{5})"),
                    canvas("(?<owner>.*?)_(?:(?<late>LATE|late)_)?(?<id>[0-9]+)"),
                ]
                .concat(),
                Platform::CanvasQuiz => vec![
                    "(?<owner>.*?)_?(?<id>[0-9]+)_question_[0-9]+_(?<upload>[0-9]+)_(?<original>.+)".into(),
                ],
                // The word for "attempt" is translated.
                Platform::Blackboard => vec![
                    r"(?<owner>.+?_.+?)_[^_]+_(?<attempt>[0-9]{4}(?:-[0-9]{2}){5})(?:_(?<original>.+)|\.txt)".into(),
                ],
                // Those who are in no group have no id.
                Platform::Moodle => vec![
                    "(?<owner>.+?)(?:_(?<id>[0-9]+))?_assignsubmission_[a-z]+(?:_(?<original>.*))?".into(),
                ],
            }
            };
            let whole = |form: &String| regex(&format!(r"(?s)\A{form}\z"));
            Platform::ALL.map(|platform| forms(platform).iter().map(whole).collect())
        });
        &FORMS[self as usize]
    }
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

#[cfg(test)]
mod tests {
    use super::{Platform::*, *};

    /// Reference: Canvas's `content_zipper.rb` and `quiz_submission_zipper.rb`, Moodle's `downloader.php`, and public
    /// samples of Blackboard's names.
    #[test]
    fn each_platforms_names_are_read() {
        for (platform, name, expected) in [
            (
                Canvas, "studenta_12_345_my game (1).m", "studenta|12|my game (1).m",
            ),
            (
                Canvas, "studenta_LATE_12_345_2_1_x.c", "studenta|12|2_1_x.c",
            ),
            (Canvas, "a_b_late_12_text.html", "a_b|12|text.html"),
            (Canvas, "LATE_anon_3xYz9_345_dice1.c", "anon|3xYz9|dice1.c"),
            (CanvasQuiz, "a_b-c123_question_45_678_a.c", "a_b-c|123|a.c"),
            (Moodle, "学生 甲_77_assignsubmission_file_/", "学生 甲|77|"),
            (
                Moodle,
                "Participant_77_assignsubmission_file_1_2_a.c",
                "Participant|77|1_2_a.c",
            ),
            (
                Moodle,
                "Default group_assignsubmission_file/",
                "Default group||",
            ),
            (
                Blackboard,
                "Lab_1_2_s_01_attempt_2026-01-02-03-04-05_dice1.c",
                "Lab_1_2_s_01||dice1.c",
            ),
            (
                Blackboard,
                "Lab_s01_poging_2026-01-02-03-04-05.txt",
                "Lab_s01||",
            ),
        ] {
            let label = platform.label(name).unwrap();
            assert_eq!([label.owner, label.id, label.original].join("|"), expected);
        }
        assert!(Canvas.label("student_1.c").is_none());
        assert_eq!(
            without_repeat("dice1-2.c.txt"),
            Some(("dice1.c.txt".to_owned(), 2))
        );
        assert_eq!(without_repeat("lab-2026.c"), None);
    }
}
