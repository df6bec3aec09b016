//! Times our `dice1` against the C program, built with the handout's gcc command. It also checks
//! that their results agree.

mod support;

use std::{
    error::Error,
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
};

use faithful_dice::{prng::Course, rules::yahtzee};
use support::{Job, engines, print_machine, race};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROLLS: u64 = 320_000_000;
const DICE1: &str = env!("CARGO_BIN_EXE_dice1");

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let baseline = folder.path().join("dice1");
    let built = Command::new("gcc")
        .args(
            "-Werror -Wall -Wextra -ansi -pedantic -O2 -Wno-unused-result -Iaudit/run/src/c/kit -o"
                .split(' '),
        )
        .arg(&baseline)
        .args(["benches/baseline/dice1.c", "audit/run/src/c/kit/PRNG.c"])
        .status()?;
    assert!(built.success(), "gcc failed");
    print_machine();

    let input = folder.path().join("input.txt");
    let answer = |program: &Path| output_of(program, &input).expect("the program runs");
    let c_count = || {
        let output = answer(&baseline);
        output
            .split("kind ")
            .nth(1)
            .and_then(|rest| rest.split(' ').next()?.parse().ok())
            .expect("a count")
    };
    fs::write(&input, format!("{ROLLS}\n0\n"))?;
    let mut jobs = vec![
        Job::new("C", c_count),
        Job::new("plain counter", || {
            yahtzee::count(&mut Course::new(), ROLLS)
        }),
    ];
    jobs.extend(engines().map(|(name, engine)| {
        Job::new(name, move || {
            engine.count_yahtzees(&mut Course::new(), ROLLS, |_| ())
        })
    }));
    race(&format!("{ROLLS} rolls"), 10, jobs);

    for (title, questions, rounds) in [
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
        fs::write(&input, questions)?;
        let jobs = vec![
            Job::new("C", || answer(&baseline)),
            Job::new("dice1", || answer(DICE1.as_ref())),
        ];
        race(&format!("{title}, whole process"), rounds, jobs);
    }

    println!("peak memory");
    for (name, program, rolls) in [
        ("C", baseline.as_path(), 1000),
        ("dice1", DICE1.as_ref(), 1000),
        ("dice1", DICE1.as_ref(), 100_000_000_000),
    ] {
        println!(
            "  {:<28} {}",
            format!("{name}, {rolls} rolls"),
            peak_memory(program, rolls)?
        );
    }
    Ok(())
}

/// Runs `program < input > output`, and returns the output.
fn output_of(program: &Path, input: &Path) -> Result<String> {
    let output = input.with_file_name("output.txt");
    let status = Command::new(program)
        .stdin(File::open(input)?)
        .stdout(File::create(&output)?)
        .status()?;
    assert!(status.success(), "{} failed", program.display());
    Ok(fs::read_to_string(output)?)
}

/// Returns the peak memory of `program`, read once it has answered and is waiting for more input.
fn peak_memory(program: &Path, rolls: u64) -> Result<String> {
    let mut child = Command::new(program)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    // The extra questions fill C's output buffer, so that the first answer is flushed.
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
