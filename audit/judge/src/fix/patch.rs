//! Between a user's own bytes and the plain text that the search edits.

use audit_run::model::{Change, Fix};
use faithful_text::{Charset, decode};
use itertools::{Itertools, chain};
use similar::{Algorithm, DiffOp, DiffTag, TextDiff, capture_diff_slices};

pub const MAX_KIB: usize = 32;

pub struct UserFile {
    bytes: Vec<u8>,
    /// With `\n` for each line end.
    pub text: String,
    /// The last byte of each of its own line ends.
    terminator: u8,
}

impl UserFile {
    /// `None` for a file that is too large, or in UTF-16, which `patch` cannot change.
    pub fn new(bytes: Vec<u8>) -> Option<Self> {
        let terminator = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
        // A byte-order mark stays in the text, so that an edit of the first line keeps it.
        let has_mark = bytes.starts_with("\u{feff}".as_bytes());
        let charset = if has_mark {
            Charset::Utf8
        } else {
            Charset::Any
        };
        let text = decode(&bytes, charset).replace("\r\n", "\n");
        (bytes.len() <= MAX_KIB << 10 && !bytes.contains(&0)).then(|| Self {
            text: text.replace(char::from(terminator), "\n"),
            bytes,
            terminator,
        })
    }

    /// The file's bytes, with only those lines changed that `edited` changes.
    pub fn with(&self, edited: &str) -> Vec<u8> {
        let own = self
            .bytes
            .split_inclusive(|&byte| byte == self.terminator)
            .collect_vec();
        let new = lines(edited);
        let of_operation = |operation: &DiffOp| match operation.as_tag_tuple() {
            (DiffTag::Equal, old, _) => own[old].concat(),
            (_, old, range) => {
                let mut before = own.iter().take(old.start + 1);
                let end = match before.rfind(|line| line.ends_with(&[self.terminator])) {
                    Some(line) if line.ends_with(b"\r\n") => "\r\n",
                    Some(line) if line.ends_with(b"\r") => "\r",
                    _ => "\n",
                };
                new[range].concat().replace('\n', end).into()
            }
        };
        operations(&self.text, edited)
            .iter()
            .flat_map(of_operation)
            .collect()
    }

    /// `None` if a changed line is not UTF-8, which JSON cannot hold.
    pub fn fix(&self, name: &str, edited: &str) -> Option<Fix> {
        let (old, new) = (lines(&self.text), lines(edited));
        let (mut changes, mut touched) = (vec![], vec![]);
        for (removed, added) in changed(&self.text, edited) {
            let change = |is_added, line: usize, text: &str| Change {
                is_added,
                line: line + 1,
                text: text.trim_end_matches('\n').to_owned(),
            };
            // A line that is only added touches the two that it comes between.
            let (first, last) = (removed.start + 1, removed.end);
            touched.extend(first.min(last).max(1)..=first.max(last).min(old.len().max(1)));
            changes.extend(removed.map(|line| change(false, line, old[line])));
            changes.extend(added.map(|line| change(true, line, new[line])));
        }
        let patched = self.with(edited);
        let [before, after] = [&self.bytes, &patched].map(|bytes| decode(bytes, Charset::Utf8));
        let is_text = |text: &str| !text.contains(char::REPLACEMENT_CHARACTER);
        let (old, new) = (lines(&before), lines(&after));
        // A tab ends a name that has spaces.
        let name = name.replace(char::is_control, "?") + "\t";
        let with_context =
            |radius| format!("--- {name}\n+++ {name}\n{}", hunks(&old, &new, radius));
        Some(Fix {
            diff: [3, 0]
                .map(with_context)
                .into_iter()
                .find(|diff| is_text(diff))?,
            lines: touched.into_iter().dedup().collect(),
            changes,
        })
    }
}

/// To `patch`, only `\n` ends a line. `similar` would also take a lone `\r` for an end.
fn hunks(old: &[&str], new: &[&str], radius: usize) -> String {
    let (diff, mut text) = (TextDiff::from_slices(old, new), String::new());
    for hunk in diff.unified_diff().context_radius(radius).iter_hunks() {
        text += &format!("{}\n", hunk.header());
        for change in hunk.iter_changes() {
            text += &format!("{}{}", change.tag(), change.value());
            if !text.ends_with('\n') {
                text += "\n\\ No newline at end of file\n";
            }
        }
    }
    text
}

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

fn operations(old: &str, new: &str) -> Vec<DiffOp> {
    capture_diff_slices(Algorithm::Myers, &lines(old), &lines(new))
}

type Lines = std::ops::Range<usize>;

fn changed(old: &str, new: &str) -> impl Iterator<Item = (Lines, Lines)> {
    let operations = operations(old, new)
        .into_iter()
        .map(|one| one.as_tag_tuple());
    operations
        .filter_map(|(tag, removed, added)| (tag != DiffTag::Equal).then_some((removed, added)))
}

pub fn lines_changed(old: &str, new: &str) -> usize {
    changed(old, new)
        .map(|(removed, added)| removed.len().max(added.len()))
        .sum()
}

/// Where `line` of the text `from` stands in the text `to`, if it is still there.
pub fn line_in(from: &str, to: &str, line: usize) -> Option<usize> {
    let index = line.checked_sub(1)?;
    let mut operations = operations(from, to)
        .into_iter()
        .map(|one| one.as_tag_tuple());
    let (_, old, mut new) = operations.find(|(_, old, _)| old.contains(&index))?;
    Some(new.nth(index - old.start)? + 1)
}

/// `edited` with each of its changes undone in turn, if it has several.
pub fn with_one_change_less(start: &str, edited: &str) -> Vec<String> {
    let (old, new) = (lines(start), lines(edited));
    let changes = changed(start, edited).collect_vec();
    let undone = |(removed, added): &(Lines, Lines)| {
        chain!(
            &new[..added.start],
            &old[removed.clone()],
            &new[added.end..]
        )
        .join("")
    };
    changes
        .iter()
        .filter(|_| changes.len() > 1)
        .map(undone)
        .collect()
}
