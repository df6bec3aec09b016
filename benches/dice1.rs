//! dice1 beside the C program, built with the handout's gcc line. Every result is compared.

mod support;

use std::{
    error::Error,
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
};

use faithful_dice::{prng::Course, rules::yahtzee};
use support::{best_of, engines, print_machine, print_row};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROLLS: u64 = 1_000_000_000;
const DICE1: &str = env!("CARGO_BIN_EXE_dice1");

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let baseline = folder.path().join("dice1");
    let built = Command::new("gcc")
        .args(
            "-Werror -Wall -Wextra -ansi -pedantic -O2 -Wno-unused-result -Iassets/c -o".split(' '),
        )
        .arg(&baseline)
        .args(["benches/baseline/dice1.c", "assets/c/PRNG.c"])
        .status()?;
    assert!(built.success(), "gcc failed");
    print_machine();

    println!("{ROLLS} rolls");
    let (c_seconds, c_output) = time_process(&baseline, &format!("{ROLLS}\n0\n"), 3)?;
    print_row("C", c_seconds, c_seconds);
    let report = |name: &str, (seconds, count): (f64, u64)| {
        assert!(
            c_output.contains(&format!(" {count} times")),
            "{name} counts {count}, but C says {c_output}"
        );
        print_row(name, seconds, c_seconds);
    };
    report(
        "plain counter",
        best_of(1, || yahtzee::count(&mut Course::new(), ROLLS)),
    );
    for (name, engine) in engines() {
        report(
            &name,
            best_of(5, || {
                engine.count_yahtzees(&mut Course::new(), ROLLS, |_| ())
            }),
        );
    }

    for (title, input, runs) in [
        (
            "the sample input",
            fs::read_to_string("fixtures/dice1/input.txt")?,
            20,
        ),
        (
            "100,000 questions of 10 rolls",
            "10\n".repeat(100_000) + "0\n",
            20,
        ),
        ("2147483647 rolls", "2147483647\n0\n".to_owned(), 1),
    ] {
        println!("{title}, whole process");
        let (c_seconds, c_output) = time_process(&baseline, &input, runs)?;
        let (seconds, output) = time_process(DICE1.as_ref(), &input, runs)?;
        assert!(output == c_output, "the outputs differ");
        print_row("C", c_seconds, c_seconds);
        print_row("dice1", seconds, c_seconds);
    }

    println!("peak memory");
    for (name, program, rolls) in [
        ("C", baseline.as_path(), 1000),
        ("dice1", DICE1.as_ref(), 1000),
        ("dice1", DICE1.as_ref(), 100 * ROLLS),
    ] {
        println!(
            "  {:<28} {}",
            format!("{name}, {rolls} rolls"),
            peak_memory(program, rolls)?
        );
    }
    Ok(())
}

/// Times `program < input > output`.
fn time_process(program: &Path, input: &str, runs: usize) -> Result<(f64, String)> {
    let folder = tempfile::tempdir()?;
    let (input_path, output_path) = (folder.path().join("in"), folder.path().join("out"));
    fs::write(&input_path, input)?;
    let run = || {
        Command::new(program)
            .stdin(File::open(&input_path)?)
            .stdout(File::create(&output_path)?)
            .status()
    };
    let (seconds, status) = best_of(runs, || run().expect("the program starts"));
    assert!(status.success(), "{} failed", program.display());
    Ok((seconds, fs::read_to_string(output_path)?))
}

/// The high-water mark of a program that has answered and waits for more input.
fn peak_memory(program: &Path, rolls: u64) -> Result<String> {
    let mut child = Command::new(program)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    // The small questions push C's first answer out of its buffer.
    writeln!(
        child.stdin.as_ref().ok_or("no stdin")?,
        "{rolls} {}",
        "1 ".repeat(100)
    )?;
    BufReader::new(child.stdout.as_mut().ok_or("no stdout")?).read_line(&mut String::new())?;
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    child.wait()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    Ok(peak
        .map_or("not measured: needs Linux's /proc", str::trim)
        .to_owned())
}
