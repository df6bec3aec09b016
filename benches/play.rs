//! Times each kind of random call in `dice-audit play`, against `rand` in the same run. It needs
//! GNU Octave.

use std::{error::Error, fs, process::Command};

const CALLS: [&str; 6] = [
    "rand", "randn", "randi(6)", "randn(1, 3)", "normrnd(0, 1)", "exprnd(1)",
];

fn main() -> Result<(), Box<dyn Error>> {
    // The calls take turns, so that a busy spell on the machine favours none.
    let mut script = format!("best = inf(1, {});\nfor turn = 1:5\n", CALLS.len());
    for (call, number) in CALLS.iter().zip(1..) {
        script += &format!(
            "tic; for i = 1:5000, x = {call}; end; best({number}) = min(best({number}), toc / 5000);\n"
        );
    }
    script += "end\nfprintf('%g\\n', best)\n";
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("calls.m");
    fs::write(&path, script)?;

    let mut audit = Command::new(env!("CARGO_BIN_EXE_dice-audit"));
    let printed = String::from_utf8(audit.arg("play").arg(path).output()?.stdout)?;
    let seconds: Vec<f64> = printed.lines().map(str::parse).collect::<Result<_, _>>()?;
    assert_eq!(seconds.len(), CALLS.len());
    println!("One call in a loop, best of 5");
    for (call, time) in CALLS.iter().zip(&seconds) {
        println!(
            "  {call:<14} {:>5.0} µs {:>5.1}x",
            time * 1e6,
            time / seconds[0]
        );
    }
    Ok(())
}
