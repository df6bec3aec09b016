//! Every row of `tests/cases/cases.tsv`.

use std::fs;

use crate::{
    harness::{outcome, results},
    support::command,
};

#[test]
#[ignore = "needs GNU Octave and Python"]
fn each_case_gets_just_its_verdict_and_codes() {
    let table = fs::read_to_string("tests/cases/cases.tsv").unwrap();
    let mut wrong = vec![];
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let [arguments, verdict, codes, why] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not four columns: {row}");
        };
        let arguments = arguments.replacen(" ", " --format json ", 1);
        let mut audit = command(&format!("dice-audit {arguments}"));
        audit
            .current_dir("tests/cases")
            .env("PYTHONDONTWRITEBYTECODE", "1");
        let found: Vec<_> = results(audit.assert()).iter().map(outcome).collect();
        let expected = format!("{verdict} {codes}");
        if found != [expected.trim_end()] {
            wrong.push(format!("{arguments}: {found:?}, not {expected}. {why}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
