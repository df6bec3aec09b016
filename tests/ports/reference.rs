//! Tests the ports against all the saved outputs of the originals. These are kept outside the
//! repository, in the folder that `DICE_REFERENCE` names.

use std::fs;

use crate::support::{reference, run, stdout};

fn read(name: &str) -> String {
    fs::read_to_string(reference().join(name)).expect("a reference file")
}

#[test]
#[ignore = "needs the reference folder named by DICE_REFERENCE"]
fn reference_dice1() {
    run("dice1", read("dice1/input.txt"))
        .success()
        .stdout(read("dice1/output.txt"));
}

#[test]
#[ignore = "needs the reference folder named by DICE_REFERENCE"]
fn reference_fifty() {
    let files: Vec<_> = fs::read_dir(reference().join("fifty")).unwrap().collect();
    assert!(!files.is_empty());
    for file in files {
        let name = file.unwrap().file_name().into_string().unwrap();
        let seed = name.trim_start_matches("seed-").trim_end_matches(".txt");
        run(&format!("fifty --seed {seed}"), "")
            .success()
            .stdout(read(&format!("fifty/{name}")));
    }
}

#[test]
#[ignore = "needs the reference folder named by DICE_REFERENCE"]
fn reference_dice35() {
    let table = read("dice35.tsv");
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let seed = row.split('\t').next().unwrap();
        let trace = stdout(run(&format!("dice35 --seed {seed} --trace"), "").success());
        let (rounds, total) = trace.trim_end().split_once("Total score: ").unwrap();
        let dice: Vec<u64> = rounds
            .lines()
            .skip(1)
            .map(|line| line.split_whitespace().nth(1).unwrap().parse().unwrap())
            .collect();
        assert_eq!(
            format!(
                "{seed}\t{total}\t{}\t{}",
                dice.len(),
                dice.iter().sum::<u64>()
            ),
            row
        );
    }
}
