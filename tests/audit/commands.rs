//! Tests `dice-audit run` on ports in other languages, which are given as a command after `--`.

use predicates::str::contains;

use crate::{
    harness::{Folder, outcome, results},
    support::{binary, stdout},
};

/// Audits a shell script, which finds our ports' folder in `$BIN` and any seed in `$1`.
fn audit_script(game: &str, script: &str, arguments: &str) -> String {
    let folder = Folder::new().with("port.sh", script);
    let mut audit = folder.command(&format!(
        "run {game} --format json -- sh port.sh {arguments}"
    ));
    outcome(
        &results(
            audit
                .env("BIN", binary("dice1").with_file_name(""))
                .assert(),
        )[0],
    )
}

#[test]
fn our_own_ports_pass() {
    assert_eq!(audit_script("dice1", r#""$BIN/dice1""#, ""), "pass");
    assert_eq!(
        audit_script("fifty", r#""$BIN/fifty" --seed $1"#, "{seed}"),
        "pass round-count"
    );
    assert_eq!(
        audit_script("fifty", r#""$BIN/fifty" --corrected"#, ""),
        "pass"
    );
    assert_eq!(
        audit_script("dice35", r#""$BIN/dice35" --trace $1"#, "--seed={seed}"),
        "pass"
    );
    Folder::new()
        .command("run dice1")
        .arg(binary("dice1"))
        .assert()
        .success();
}

#[test]
fn other_wording_is_judged_by_the_score() {
    let reworded = r#""$BIN/fifty" --seed $1 | awk 'END { print "Final score", $7 }'"#;
    assert_eq!(audit_script("fifty", reworded, "{seed}"), "pass");
    assert_eq!(
        audit_script("fifty", "echo Final score 50", "{seed}"),
        "fail unexplained"
    );
}

#[test]
fn only_fifty_has_a_round_count() {
    let one_more = r#""$BIN/dice35" --trace --seed $1 | awk 'END { print $3, "points in", NR - 1, "rounds" }'"#;
    assert_eq!(audit_script("dice35", one_more, "{seed}"), "pass");
}

#[test]
fn faulty_ports_fail() {
    assert_eq!(
        audit_script("dice1", r#""$BIN/dice1" --echo"#, ""),
        "fail whitespace wording"
    );
    assert_eq!(
        audit_script("fifty", r#""$BIN/fifty" --corrected --seed 1$1"#, "{seed}"),
        "fail wrong-generator"
    );
    assert_eq!(
        audit_script("dice35", r#""$BIN/dice35" --seed 1$1"#, "{seed}"),
        "fail wrong-generator"
    );
    let never_doubles = r#""$BIN/dice35" --trace --seed $1 | awk 'NR > 1 && NF == 10 { t += 2 * $4 + 3 * $5 - $6 } END { print t }'"#;
    assert_eq!(
        audit_script("dice35", never_doubles, "{seed}"),
        "fail doubling"
    );
}

#[test]
fn a_commands_closing_claim_counts_and_not_its_working() {
    let trace = r#""$BIN/dice35" --trace --seed $1 | awk 'NF == 10 && NR > 1 { print "So far:", $10; t = $10 } END { END_ }'"#;
    for (ending, expected) in [
        ("", "pass"),
        (r#"print "Thanks for playing 35 dice!""#, "pass"),
        (
            r#"print "-----" t "-----"; print "Average per round:", t / 9"#,
            "pass",
        ),
        (r#"print "Your final score is 999""#, "fail final-score"),
        (r#"print "You scored", 2 * t"#, "fail final-score"),
        (r#"print "Kolot:", 2 * t"#, "error cannot-judge"),
    ] {
        assert_eq!(
            audit_script("dice35", &trace.replace("END_", ending), "{seed}"),
            expected,
            "{ending}"
        );
    }
}

#[test]
fn a_command_with_its_own_dice_is_tested_against_the_odds() {
    let odds = |arguments: &str, script: &str| {
        let folder = Folder::new().with("port.sh", script);
        let mut odds = folder.command(&format!("odds {arguments} -- sh port.sh {{seed}}"));
        odds.env("BIN", binary("dice1").with_file_name("")).assert()
    };
    let totals = r#""$BIN/dice35" --seed 7$1"#;
    odds("dice35 --games 205", totals)
        .code(0)
        .stdout(contains("205 samples"));
    odds("dice35 --games 99", totals)
        .code(2)
        .stdout(contains("Too few"));
    odds(
        "dice35 --games 200",
        &format!("{totals} | awk '{{ print $3 + 60 }}'"),
    )
    .code(1);
    odds("fifty --games 200", r#""$BIN/fifty" --seed 7$1"#)
        .code(0)
        .stdout(contains("rounds played"));
    odds(
        "fifty --games 200",
        r#""$BIN/fifty" --seed 7$1 | sed 's/score of [0-9]*/score of 50/'"#,
    )
    .code(1)
    .stdout(contains("final score"));
    odds("dice1 --rolls 5000 --games 300", r#""$BIN/dice1""#).code(0);
    odds("dice35 --games 200", "echo hello")
        .code(2)
        .stderr(contains("does not show a result"));
    odds("dice35 --games 200", "exit 3")
        .code(2)
        .stderr(contains("status 3"));
}

#[test]
fn a_game_with_no_input_gets_no_hint_about_reading_it() {
    for script in ["exec yes", "kill -SEGV $$"] {
        let folder = Folder::new().with("port.sh", script);
        let report = folder.audit("run fifty -- sh port.sh {seed}").code(1);
        assert!(!stdout(report).contains("scanf"));
    }
}

#[test]
fn what_cannot_be_run_is_an_error() {
    assert_eq!(audit_script("dice35", "echo 276", ""), "error cannot-judge");
    let folder = Folder::new()
        .with("game.m", "1")
        .with("long", "1 ".repeat(5001))
        .with("empty/notes.txt", "");
    for arguments in ["-- no-such-program", "game.m", "empty", "empty/notes.txt"] {
        let found = results(folder.audit(&format!("run dice1 --format json {arguments}")));
        assert_eq!(outcome(&found[0]), "error cannot-judge", "{arguments}");
    }
    for arguments in [
        "", "a.c -- b", "a.c --timeout 0", "a.c --timeout nan", "a.c --jobs 13", "a.c --input long",
    ] {
        folder
            .audit(&format!("run dice1 {arguments}"))
            .code(2)
            .stdout("");
    }
}
