//! Tests that `faithful_dice::snapshot::exact` catches differences that insta alone would accept.

use std::fs;

use faithful_dice::snapshot::exact;
use insta::{Comparator, DefaultComparator, Snapshot};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::support::{fixture, seeded};

/// Whether insta accepts the output `new` when the saved snapshot is `accepted`.
fn passes(accepted: &str, new: &str) -> bool {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let [accepted, new] = [accepted, new].map(|text| {
        let path = folder.path().join("port__output.snap");
        fs::write(&path, format!("---\nsource: port.rs\n---\n{text}\n")).expect("room");
        Snapshot::from_file(&path).expect("a snapshot")
    });
    DefaultComparator.matches(&accepted, &new)
}

#[test]
fn the_slips_that_a_plain_snapshot_passes_are_caught() {
    let (dice1, fifty) = (fixture("dice1/output.txt"), fixture("fifty/seed-7.txt"));
    for (slip, right, wrong) in [
        ("no final newline", &fifty, fifty.trim_end()),
        ("no space after the last prompt", &dice1, dice1.trim_end()),
        ("CRLF", &fifty, &fifty.replace('\n', "\r\n")),
    ] {
        assert!(passes(right, wrong), "insta now sees {slip} by itself");
        assert!(passes(&exact(right), &exact(right)), "{slip}");
        assert!(!passes(&exact(right), &exact(wrong)), "{slip}");
    }
}

#[test]
fn only_what_cannot_be_seen_is_marked() {
    assert_eq!(exact("  It's \"é\" \n\n \n"), "··It's \"é\"·↵\n↵\n·↵");
    assert_eq!(
        exact("\u{feff}a\u{a0}b\t·↵\\"),
        r"\u{feff}a\u{a0}b\t\u{b7}\u{21b5}\\"
    );
    assert_eq!(exact(b"\xff\xfe1\0"), r"\xff\xfe1\0");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_added_piece_fails_the_snapshot(
        pieces in vec(select(vec![" ", "\n", "\r", "\t", "·", "↵", "\\", "r", "-", "\u{a0}"]), 1..6),
        place: prop::sample::Index,
    ) {
        let mut fewer = pieces.clone();
        fewer.remove(place.index(pieces.len()));
        prop_assert!(!passes(&exact(fewer.concat()), &exact(pieces.concat())));
    }
}
