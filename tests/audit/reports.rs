//! Tests the text, JSON and JUnit reports, and the `--help` text.

use crate::{
    harness::Folder,
    support::{fixture, run, stdout},
};

fn mixed_batch() -> Folder {
    let sample = fixture("dice1/output.txt");
    Folder::new()
        .with("right", &sample)
        .with("crlf", sample.replace('\n', "\r\n"))
        .with("newline", format!("{sample}\n"))
        .with(
            "escapes",
            sample.replacen("After", "\x1b[2J<&\"\0Aft\u{435}r", 1),
        )
}

#[cfg(unix)]
#[test]
fn text_json_and_junit() {
    let folder = mixed_batch();
    for format in ["text", "json", "junit"] {
        let mut audit = folder.command(&format!(
            "check dice1 --format {format} right crlf newline escapes"
        ));
        let report = stdout(audit.arg("<\x1b[1m\n\">").assert().code(2));
        // The times differ from run to run.
        let parts = report
            .split(" time=\"")
            .map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'));
        insta::assert_snapshot!(format, parts.collect::<Vec<_>>().join(" time=\"…"));
    }
}

#[test]
fn a_difference_far_along_a_line_is_still_shown() {
    let output = fixture("dice1/output.txt").replacen(
        "0 times.",
        &format!("0 times.{}", " ".repeat(5000)),
        1,
    );
    insta::assert_snapshot!(stdout(run("dice-audit check dice1 -", output).code(1)));
}

#[test]
fn json_is_not_clipped_to_a_screen() {
    let word = "x".repeat(5000);
    let output = fixture("dice1/output.txt").replacen("times.", &word, 1);
    let json = stdout(run("dice-audit check dice1 --format json -", output.clone()).code(1));
    assert!(json.matches(&word).count() == 2 && !json.contains('…'));
    let text = stdout(run("dice-audit check dice1 -", output).code(1));
    assert!(text.len() < 1000, "{text}");
}

#[cfg(unix)]
#[test]
fn colour_only_at_a_terminal_that_wants_it() {
    let check = "dice-audit check dice1 fixtures/dice1/output.txt";
    let is_coloured = |script: &str| {
        crate::support::terminal(script)
            .exp_eof()
            .unwrap()
            .contains('\x1b')
    };
    assert!(is_coloured(check));
    assert!(!is_coloured(&format!("NO_COLOR=1 {check}")));
    assert!(!is_coloured(&format!("{check} | cat")));
}

#[test]
fn a_closed_pipe_keeps_the_verdict() {
    let folder = mixed_batch();
    let mut audit = std::process::Command::new(crate::support::binary("dice-audit"));
    let output = audit
        .args(["check", "dice1", "newline"])
        .current_dir(folder.path())
        .stdout(std::io::pipe().unwrap().1)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), vec![]));
}

#[test]
fn help() {
    let commands = [
        "", "check", "run", "compare", "record", "grade", "export", "rubric", "play", "kit",
        "draws", "draws course", "draws matlab", "seed", "odds", "completions",
    ];
    let pages =
        commands.map(|command| stdout(run(&format!("dice-audit {command} -h"), "").success()));
    insta::assert_snapshot!(pages.join("\n────────\n"));
}

#[cfg(unix)]
#[test]
fn junits_message_is_the_most_severe_finding() {
    let source = crate::c_programs::faulty(&[("PRNG.h", "prng.h"), ("%.8f", "%f")]);
    let report = stdout(
        Folder::new()
            .with("a.c", source)
            .audit("run dice1 a.c --format junit")
            .code(1),
    );
    assert!(
        report.contains(r#"message="It prints the percentage"#),
        "{report}"
    );
    assert!(
        report.contains(" time=") && !report.contains(r#"time="0.000""#),
        "{report}"
    );
}
