//! Every row of `tests/cases/cases.tsv`.

use std::fs;

use crate::{
    harness::{outcome, results},
    recordings::play_back,
    support::command,
};

#[test]
fn recorded_cases_get_just_their_verdicts_and_codes() {
    check(|row| !row.contains("python"));
}

#[test]
#[ignore = "needs Python"]
fn cases_in_python_get_just_their_verdicts_and_codes() {
    check(|row| row.contains("python"));
}

fn check(is_wanted: fn(&str) -> bool) {
    let table = fs::read_to_string("tests/cases/cases.tsv").expect("the table of cases");
    let rows: Vec<_> = table.lines().skip(1).filter(|row| is_wanted(row)).collect();
    assert!(!rows.is_empty());
    let mut wrong = vec![];
    for row in rows {
        let [arguments, verdict, codes, why] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not four columns: {row}");
        };
        let arguments = arguments.replacen(" ", " --format json ", 1);
        let mut audit = command(&format!("dice-audit {arguments}"));
        audit
            .current_dir("tests/cases")
            .env("PYTHONDONTWRITEBYTECODE", "1");
        if arguments.starts_with("run")
            && !arguments.contains("dice1")
            && !arguments.contains(" -- ")
        {
            play_back(&mut audit);
        }
        let found: Vec<_> = results(audit.assert()).iter().map(outcome).collect();
        let expected = format!("{verdict} {codes}");
        if found != [expected.trim_end()] {
            wrong.push(format!("{arguments}: {found:?}, not {expected}. {why}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
