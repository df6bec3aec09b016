//! Tests `dice-audit check` on saved output of FIFTY and of the 35-dice game.

use predicates::str::contains;

use crate::{
    harness::{Folder, edited, outcome, results},
    support::{fixture, reference, run, saved_forms, stdout},
};

/// Builds a FIFTY transcript. Each of the `rounds` is the score shown and the two dice. The closing
/// line claims `score` in `count` rounds.
fn game(rounds: &[(i32, u8, u8)], score: i32, count: usize) -> String {
    let rounds = rounds.iter().zip(1..).map(|((score, a, b), n)| {
        format!("Current score : {score}\nCurrent Round : {n}\nDice1 : {a} Dice2 : {b}\n")
    });
    rounds.collect::<String>()
        + &format!("\nCongratualtions!! You reached a score of {score} in {count} rounds\n")
}

#[test]
fn a_fifty_transcript_passes_however_it_was_saved_or_copied() {
    let played = fixture("fifty/seed-7.txt");
    let mut forms: Vec<_> = saved_forms(&played)
        .into_iter()
        .map(|(_, bytes)| bytes)
        .collect();
    forms.push(format!(">> fifty\n{played}>> ").into());
    forms.push(played.replace(' ', "\u{a0}").into());
    forms.push(played.repeat(2).into());
    let mut cases: Vec<_> = forms
        .into_iter()
        .map(|bytes| (bytes, "pass round-count"))
        .collect();
    cases.push((stdout(run("fifty --seed 7 --corrected", "")).into(), "pass"));
    Folder::new().expect("check fifty", "txt", &cases);
    Folder::new().expect("check fifty --seed 7", "txt", &cases);
    Folder::new().expect(
        "check fifty --seed 8",
        "txt",
        &[(played, "fail round-count wrong-generator")],
    );
}

#[test]
fn each_mistake_in_a_fifty_transcript_is_named() {
    let played = fixture("fifty/seed-7.txt");
    Folder::new().expect(
        "check fifty",
        "txt",
        &[
            (game(&[(0, 6, 6), (25, 6, 6)], 50, 2), "pass"),
            (
                game(&[(0, 6, 6), (25, 3, 3), (25, 6, 6)], 50, 3),
                "fail double-three",
            ),
            (
                game(&[(0, 6, 6), (25, 6, 6), (50, 1, 1)], 55, 3),
                "fail win-condition",
            ),
            (game(&[(0, 6, 6), (25, 1, 1)], 30, 2), "fail win-condition"),
            (game(&[(0, 6, 6), (30, 6, 6)], 60, 2), "fail double-six"),
            (
                game(&[(0, 4, 4), (8, 6, 6), (33, 6, 6)], 58, 3),
                "fail other-double",
            ),
            (
                game(&[(0, 1, 2), (3, 6, 6), (28, 6, 6)], 53, 3),
                "fail non-double",
            ),
            (game(&[(0, 6, 6), (25, 6, 6)], 50, 9), "fail round-count"),
            (
                game(&[(0, 0, 7), (0, 6, 6), (25, 6, 6)], 50, 3),
                "fail die-range",
            ),
            (game(&[(25, 6, 6)], 50, 1), "fail unexplained"),
            (
                game(&[(0, 6, 6), (25, 3, 3), (25, 6, 6), (50, 1, 2)], 51, 4),
                "fail double-three non-double win-condition",
            ),
            (
                edited(&played, &[("Rolling a double 3 causes", "No point for")]),
                "fail round-count wording",
            ),
            (
                played.lines().take(40).collect::<Vec<_>>().join("\n"),
                "error cannot-judge",
            ),
            (
                edited(&played, &[("Current Round : 3\n", "")]),
                "error cannot-judge",
            ),
            ("hello".to_owned(), "error cannot-judge"),
        ],
    );
}

#[test]
fn the_first_wrong_round_is_named() {
    let transcript = game(&[(0, 6, 6), (25, 3, 3), (25, 3, 3), (25, 6, 6)], 50, 5);
    insta::assert_snapshot!(stdout(run("dice-audit check fifty -", transcript).code(1)));
}

/// Reference: the assignment's skeleton script, run in Octave, scores 278 after `rng(42)`.
#[test]
fn a_total_is_checked_in_any_wording() {
    let mut cases: Vec<_> = saved_forms("Total score: 278\n")
        .into_iter()
        .map(|(_, bytes)| (bytes, "pass"))
        .collect();
    cases.extend(
        [
            ("278", "pass"),
            (">> game\n\ntotal =\n\n   278\n\n>> ", "pass"),
            (&stdout(run("dice35 --seed 42 --trace", "")), "pass"),
            ("running: 278\nTotal score: 9999", "fail unexplained"),
            ("running: 278\nYou got 9999", "fail unexplained"),
            ("Total score: -278", "fail unexplained"),
            ("no total", "error cannot-judge"),
            (
                "Boxes packed: 12, spare: 278\nMean weight: 7.25",
                "error cannot-judge",
            ),
        ]
        .map(|(text, outcome)| (text.into(), outcome)),
    );
    Folder::new().expect("check dice35 --seed 42", "txt", &cases);
    run("dice-audit check dice35 -", "278")
        .code(2)
        .stderr(contains("needs --seed"));
}

/// Each of the 4s in `fixtures/dice35/seed-2024-trace.txt` falls in a doubled round. There
/// are 18, so at -4 each the total is 160 - 18 × 3 × 2.
#[test]
fn a_wrong_total_is_replayed_with_a_warning_about_chance() {
    insta::assert_snapshot!(stdout(
        run("dice-audit check dice35 --seed 2024 -", "Total score: 52").code(1)
    ));
}

#[test]
#[ignore = "needs the reference folder named by DICE_REFERENCE"]
fn reference_transcripts_pass() {
    let files: Vec<_> = reference()
        .join("fifty")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    let found = results(
        Folder::new()
            .command("check fifty --format json")
            .args(&files)
            .assert(),
    );
    assert_eq!(
        found.iter().map(outcome).collect::<Vec<_>>(),
        vec!["pass round-count"; files.len()]
    );
}

#[test]
fn a_diary_may_hold_games_that_were_broken_off() {
    let whole = stdout(run("fifty --seed 42", ""));
    let until = |words| &whole[..whole.find(words).unwrap()];
    let wrong = edited(until("Current Round : 3"), &[("Round : 2", "Round : 1")]);
    Folder::new().expect(
        "check fifty",
        "txt",
        &[
            (
                format!("{}\n>> fifty\n{whole}", until("Current Round : 3")),
                "pass round-count",
            ),
            (
                format!("{whole}{}", until("Current Round : 3")),
                "pass round-count",
            ),
            (until("Current Round : 3").repeat(2), "error cannot-judge"),
            (format!("{wrong}\n{whole}"), "fail round-count"),
        ],
    );
}
