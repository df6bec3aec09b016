//! Tests `dice-audit check dice1`, which judges saved output.

use predicates::str::contains;

use crate::{
    harness::{Folder, edited},
    support::{PROMPT, fixture, run, saved_forms, stdout, utf16le},
};

fn sample() -> String {
    fixture("dice1/output.txt")
}

/// Returns the output for the course's sample input, with these `counts` in its answers.
fn with_counts(counts: [u32; 7]) -> String {
    let answers = [100, 1000, 1000, 1000, 10_000, 200_000, 1_234_567].into_iter().zip(counts).map(|(rolls, count)| {
        let (times, share) = (if count == 1 { "time" } else { "times" }, f64::from(count) / f64::from(rolls));
        format!("{PROMPT}After {rolls} rolls, you had 5 of a kind {count} {times}.\nThis is a percentage of {share:.8}.\n\n")
    });
    answers.collect::<String>() + PROMPT
}

#[test]
fn only_equal_bytes_or_a_shells_changes_pass() {
    let crlf = sample().replace('\n', "\r\n");
    let cases: &[(Vec<u8>, _)] = &[
        (sample().into(), "pass"),
        (crlf.clone().into(), "pass line-endings"),
        (format!("\u{feff}{}", sample()).into(), "pass encoding"),
        (utf16le(&crlf), "pass encoding line-endings"),
        (
            utf16le(&format!("{crlf}\r\n")),
            "pass encoding line-endings",
        ),
        (
            utf16le(&format!("{crlf}\r\n\r\n")),
            "fail encoding line-endings whitespace",
        ),
        (format!("{crlf}\r\n").into(), "pass line-endings"),
        (
            format!("\u{feff}{crlf}\r\n").into(),
            "pass encoding line-endings",
        ),
        (format!("{}\n", sample()).into(), "fail whitespace"),
        (sample().trim_end().into(), "fail whitespace"),
        (sample().replace('\n', "\r").into(), "fail whitespace"),
        (sample().replace(' ', "\u{a0}").into(), "fail whitespace"),
        (sample().replace("rolls,", "rolls").into(), "fail wording"),
        (sample().replace("of 0.", "of 0,").into(), "fail decimals"),
        (
            sample().replace("1234567", "1,234,567").into(),
            "fail wording",
        ),
        (
            edited(&sample(), &[("0.00078894", "0.00078895")]).into(),
            "fail percentage",
        ),
    ];
    Folder::new().expect("check dice1", "txt", cases);
    Folder::new()
        .with("in", fixture("dice1/input.txt"))
        .expect("check dice1 --input in", "txt", cases);
}

#[test]
fn the_input_may_be_saved_in_any_way() {
    for (_, input) in saved_forms(&fixture("dice1/input.txt")) {
        Folder::new().with("in", input).expect(
            "check dice1 --input in",
            "txt",
            &[(sample(), "pass")],
        );
    }
}

#[test]
fn runs_copied_from_a_terminal() {
    let copied = fixture("dice1/handout-output.txt");
    let handout = edited(
        &copied,
        &[("12 times", "11 times"), ("0.00097205", "0.00089105")],
    );
    Folder::new().expect(
        "check dice1",
        "txt",
        &[
            (copied.clone(), "pass"),
            (copied.trim_end().to_owned(), "pass"),
            (
                format!("me@lab:~/hw$ ./dice1\n{copied}me@lab:~/hw$ "),
                "pass",
            ),
            (copied.replace("quit) 100\n", "quit) +0100\n"), "pass"),
            (format!("Welcome!\n{copied}"), "pass wording"),
            (copied.replace("1 time", "1 times"), "fail plural"),
            (copied.replace("quit) ", "quit) \n"), "fail whitespace"),
            (handout, "fail unexplained"),
        ],
    );
    let folder = Folder::new().with("in", "5 0");
    folder.expect(
        "check dice1 --input in",
        "txt",
        &[(copied, "error cannot-judge")],
    );
}

/// Reference: the counts of C programs with these mistakes.
#[test]
fn wrong_counts_are_explained_by_replay_or_by_the_odds() {
    Folder::new().expect(
        "check dice1",
        "txt",
        &[
            (
                with_counts([0, 0, 1, 1, 6, 160, 923]),
                "fail stops-drawing-early",
            ),
            (
                with_counts([0, 0, 1, 2, 8, 168, 1091]),
                "fail counter-not-reset stops-drawing-early",
            ),
            (
                with_counts([0, 2, 2, 3, 11, 170, 1144]),
                "fail counter-not-reset",
            ),
            // These counts are made up. The first set is plausible for fair dice, and the rest are
            // not.
            (
                with_counts([0, 1, 0, 2, 5, 149, 990]),
                "fail wrong-generator",
            ),
            (with_counts([0, 1, 0, 2, 5, 249, 1490]), "fail unexplained"),
            (with_counts([0; 7]), "fail unexplained"),
        ],
    );
}

#[test]
fn the_seed_says_what_was_run() {
    let seeded = stdout(run("dice1 --seed 3,4", fixture("dice1/input.txt")));
    run("dice-audit check dice1 --seed 3,4 -", seeded.clone())
        .success()
        .stdout("PASS  -\n");
    run("dice-audit check dice1 -", seeded)
        .code(1)
        .stdout(contains("ut_srand(3, 4)"));
}

#[test]
fn missing_and_extra_answers() {
    let first_two = stdout(run("dice1", "100 1000"));
    let folder = Folder::new().with("in", "100 1000 0");
    folder.expect("check dice1 --input in", "txt", &[
        (String::new(), "error cannot-judge"),
        ("Boxes: 100, broken: 3, mean 7.25".to_owned(), "error cannot-judge"),
        (PROMPT.to_owned(), "fail unexplained"),
        (stdout(run("dice1", "100")), "fail unexplained"),
        (stdout(run("dice1", "7 8")), "fail unexplained"),
        (stdout(run("dice1", "100 1000 1000 1000 1000")), "fail endless"),
        (first_two + "After 0 rolls, you had 5 of a kind 0 times.\nThis is a percentage of -nan.\n\n", "fail processes-zero"),
    ]);
}

#[test]
fn the_largest_file_of_malformed_bytes_is_read_to_its_end() {
    Folder::new().expect(
        "check dice1",
        "txt",
        &[(vec![0xfa; 8 << 20], "error cannot-judge")],
    );
}

#[test]
fn what_cannot_be_judged_is_refused() {
    let absurd = |rolls| sample().replace("1234567", rolls);
    Folder::new().expect(
        "check dice1",
        "txt",
        &[
            (String::new(), "error cannot-judge"),
            ("hello".to_owned(), "error cannot-judge"),
            (absurd("10000000000"), "error cannot-judge"),
            (absurd(&"9".repeat(400)), "error cannot-judge"),
            (" ".repeat((8 << 20) + 1), "error cannot-judge"),
        ],
    );
    run("dice-audit check dice1 - -", "")
        .code(2)
        .stderr(contains("only once"));
    Folder::new()
        .with("in", "1,000")
        .audit("check dice1 --input in x")
        .code(2)
        .stderr(contains("write 1000"));
}

#[test]
fn whatever_a_terminal_puts_around_a_run_is_left_out() {
    let frames = [
        (
            "➜  hw git:(main) ✗ ./dice1 < input.txt\n",
            "➜  hw git:(main) ✗ ",
        ),
        (
            "┌──(me㉿lab)-[~/hw]\n└─$ ./dice1 <input.txt\n",
            "\n┌──(me㉿lab)-[~/hw]\n└─$ ",
        ),
        (
            "PS C:\\hw> Get-Content input.txt | .\\dice1.exe\n",
            "\nPS C:\\hw> ",
        ),
        (
            "lab% make run\ngcc -O2 -o dice1 dice1.c PRNG.c\n",
            "make: Leaving directory 'hw'\n",
        ),
        (
            "",
            "\n\n...Program finished with exit code 0\nPress ENTER to exit console.",
        ),
        ("", "[me@lab hw 12:30]$ "),
        (
            "\x1b]0;lab\x07$ ./dice1\n\x1b[?2004l\r",
            "$ exit\nScript done on 2026-12-25\n",
        ),
    ];
    let typed = fixture("dice1/handout-output.txt");
    let framed = |(before, after): &(&str, &str)| {
        let wrong = sample().replace("1 time", "1 times");
        [
            (&typed, "pass"),
            (&sample(), "pass"),
            (&wrong, "fail plural"),
        ]
        .map(|(run, outcome)| (format!("{before}{run}{after}"), outcome))
    };
    let cases: Vec<_> = frames.iter().flat_map(framed).collect();
    Folder::new().expect("check dice1", "txt", &cases);
}

#[test]
fn a_programs_own_extra_text_is_not_taken_for_a_terminals() {
    let typed = fixture("dice1/handout-output.txt");
    let zero = "After 0 rolls, you had 5 of a kind 0 times.\nThis is a percentage of -nan.\n\n";
    let last_prompt = typed.rfind("How many").unwrap();
    Folder::new().expect(
        "check dice1",
        "txt",
        &[
            (format!("Welcome to dice1!\n{}", sample()), "fail wording"),
            (format!("### Yahtzee ###\n{}", sample()), "fail wording"),
            (format!("{}Goodbye!\n", sample()), "fail whitespace wording"),
            (format!("$ ./dice1\n{typed}{zero}$ "), "fail processes-zero"),
            (
                format!("$ ./dice1\n{}$ ", &typed[..last_prompt]),
                "fail wording",
            ),
            (typed[..last_prompt].to_owned(), "pass"),
            (format!("$ ./dice1\n{typed}$ ./dice1\n{typed}$ "), "pass"),
            (
                typed.replace("quit) 100\n", "quit) 199\x08 \x08\x08 \x0800\n"),
                "pass",
            ),
            (format!("{PROMPT}0\n"), "error cannot-judge"),
        ],
    );
}

#[test]
fn the_limit_on_questions_is_the_stated_one() {
    let output = |questions| stdout(run("dice1", "1\n".repeat(questions)));
    let cases = [
        (output(60_000), "pass"),
        (output(60_001), "error cannot-judge"),
    ];
    Folder::new().expect("check dice1", "txt", &cases);
    let folder = Folder::new().with("in", "1\n".repeat(60_000) + "0\n");
    folder.expect("check dice1 --input in", "txt", &cases[..1]);
}

/// Reference: glibc prints 1/512 as 0.00195312.
#[test]
fn a_tie_that_is_rounded_upward_is_named() {
    let output = edited(
        &stdout(run("dice1", "700 512")),
        &[("0.00195312", "0.00195313")],
    );
    run("dice-audit check dice1 -", output)
        .code(1)
        .stdout(contains("tie upward"));
}

#[test]
fn what_the_typist_or_the_copying_did_fails_nobody() {
    let typed = fixture("dice1/handout-output.txt");
    let padded: String = typed.lines().map(|line| format!("{line:80}\n")).collect();
    Folder::new().expect(
        "check dice1",
        "txt",
        &[
            (padded, "pass"),
            (typed.replacen("quit) 1000", "quit) \n 1000", 1), "pass"),
            (
                typed.replace("quit) 0\n", "quit) 2000000000\n^C\n$ "),
                "pass",
            ),
            (
                format!("$ ./dice1 < input.txt\n{}\n$ ", sample().trim_end()),
                "pass",
            ),
            (
                format!("{typed}Floating point exception (core dumped)\n$ "),
                "pass crash",
            ),
            (
                "After 3 days I had 5 of a kind 2 times, 0.5 percent.".to_owned(),
                "error cannot-judge",
            ),
        ],
    );
    let warning = format!(
        "$ make\n   14 | printf(\"{PROMPT}\");\n$ ./dice1\n{PROMPT}^C\n$ ./dice1 < in\n{}$ ",
        sample()
    );
    Folder::new().with("in", fixture("dice1/input.txt")).expect(
        "check dice1 --input in",
        "txt",
        &[(warning, "pass")],
    );
}
