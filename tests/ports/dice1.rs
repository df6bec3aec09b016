//! Tests the `dice1` program: its output, its options and the input that it accepts.

use faithful_dice::snapshot::exact;
use predicates::str::contains;

use crate::support::{PROMPT, fixture, run, saved_forms, stderr, stdout};

#[test]
fn fixtures() {
    for (command, name) in [
        ("dice1", ""),
        ("dice1 --echo", "handout-"),
        ("dice1", "tie-"),
    ] {
        run(command, fixture(&format!("dice1/{name}input.txt")))
            .success()
            .stdout(fixture(&format!("dice1/{name}output.txt")))
            .stderr("");
    }
}

#[test]
fn int_max_rolls() {
    run("dice1 --threads 3", fixture("dice1/int-max-input.txt"))
        .success()
        .stdout(fixture("dice1/int-max-output.txt"))
        .stderr("");
}

/// Reference: the line that the handout prints for its last question.
#[test]
fn the_handouts_eleven_is_12345_asked_first() {
    run("dice1", "12345").stdout(contains(
        "5 of a kind 11 times.\nThis is a percentage of 0.00089105.",
    ));
}

/// Pinned from our own output. The counts agree with `benches/baseline/dice1.c` after `ut_srand(1,
/// 2)`.
#[test]
fn seeded_and_echoed() {
    insta::assert_snapshot!(exact(stdout(
        run("dice1 --seed 1,2 --echo", "+5 007\n100000").success()
    )));
}

#[test]
fn a_seed_of_zeros_changes_nothing() {
    run("dice1 --seed 0,0", fixture("dice1/input.txt")).stdout(fixture("dice1/output.txt"));
}

#[test]
fn every_form_of_the_input_gives_the_same_output() {
    let input = fixture("dice1/input.txt");
    let without_zero = input.strip_suffix("0\n").unwrap();
    let mut forms = [saved_forms(&input), saved_forms(without_zero)].concat();
    forms.extend(
        [
            ("one line", input.replace('\n', " \t\x0b\x0c")),
            (
                "signs and zeros",
                format!("+00{}", input.trim_end().replace('\n', "\n+00")),
            ),
            ("very many zeros", "0".repeat(100_000) + &input),
            ("minus zero", format!("{without_zero}-0")),
            ("text after the 0", format!("{input}abc -5 \0 7\n")),
        ]
        .map(|(name, text)| (name, text.into_bytes())),
    );
    for (name, bytes) in forms {
        run("dice1", bytes)
            .append_context("form", name)
            .success()
            .stdout(fixture("dice1/output.txt"))
            .stderr("");
    }
}

#[test]
fn no_input_is_one_prompt() {
    run("dice1", "").success().stdout(PROMPT);
}

#[test]
fn bad_tokens_are_explained_and_earlier_answers_stay() {
    let answered = stdout(run("dice1", "100"));
    let long = "9".repeat(5000);
    let tokens = [
        "abc", "-5", "1.5", "0.5", "1e6", "1,000", "1.000", "100.0", "12abc", "+", "nan", "1e99",
        "1000000000001", &long, "\x1b[2J", "1\x000\x00",
    ];
    let messages = tokens.map(|token| {
        stderr(
            run("dice1", format!("100\r\n\r\n{token}\r\n5\r\n"))
                .code(1)
                .stdout(answered.clone()),
        )
    });
    insta::assert_snapshot!(exact(messages.concat()));
}

#[test]
fn invalid_utf8_is_an_error_and_not_a_panic() {
    run("dice1", *b"\xff\xc3")
        .code(1)
        .stderr(contains("line 1"));
}

#[test]
fn a_space_before_thousands_is_read_as_scanf_does_with_a_warning() {
    run("dice1", "10 000\n")
        .success()
        .stdout(stdout(run("dice1", "10")))
        .stderr(contains("`000` is read as 0"));
}

#[test]
fn bad_options_are_usage_errors() {
    for options in [
        "--seed 1", "--seed 1,2,3", "--seed -1,2", "--seed 1,4294967296", "--threads 0",
        "--threads 257",
    ] {
        run(&format!("dice1 {options}"), "")
            .code(2)
            .stdout("")
            .stderr(contains("write "));
    }
}
