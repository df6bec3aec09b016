//! Tests the ports' `--help` and `--version`, and how they handle pipes, full disks and bad input.

use std::{
    io::{self, Read, Write},
    process::{Command, Stdio},
};

use faithful_dice::snapshot::exact;

use crate::support::{PROMPT, binary, run, stdout};

const PORTS: [&str; 3] = ["dice1", "fifty", "dice35"];

#[test]
fn help_and_version() {
    for port in PORTS {
        insta::assert_snapshot!(
            format!("{port}_help"),
            exact(stdout(run(&format!("{port} --help"), "").success()))
        );
        run(&format!("{port} --version"), "")
            .stdout(format!("{port} {}\n", env!("CARGO_PKG_VERSION")));
    }
}

/// Runs each port, with and without `--help`, with stdout sent to `sink`. Returns each run's exit
/// status and stderr.
fn write_to(sink: impl Fn() -> Stdio) -> Vec<(Option<i32>, String)> {
    let runs = PORTS
        .into_iter()
        .flat_map(|port| [(port, None), (port, Some("--help"))]);
    runs.map(|(port, option)| {
        let output = Command::new(binary(port))
            .args(option)
            .stdout(sink())
            .output()
            .expect("the port starts");
        (
            output.status.code(),
            String::from_utf8_lossy(&output.stderr).into_owned(),
        )
    })
    .collect()
}

#[test]
fn a_closed_pipe_is_quiet() {
    for outcome in write_to(|| io::pipe().unwrap().1.into()) {
        assert_eq!(outcome, (Some(0), String::new()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    for (status, message) in write_to(|| std::fs::File::create("/dev/full").unwrap().into()) {
        assert_eq!(status, Some(1));
        assert!(
            message.contains("cannot write the output: No space left"),
            "{message}"
        );
    }
}

#[cfg(unix)]
#[test]
fn unreadable_input_and_an_endless_token_are_reported() {
    for (path, cause) in [(".", "cannot read the input"), ("/dev/zero", "NUL")] {
        let output = Command::new(binary("dice1"))
            .stdin(std::fs::File::open(path).unwrap())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}

#[test]
fn each_prompt_is_out_before_dice1_waits_on_a_pipe() {
    let mut child = Command::new(binary("dice1"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    // Neither may hold up the next prompt: "5\n" is shorter than a UTF-8 byte-order mark, and "7 1"
    // ends in an unfinished number.
    for typed in ["5\n", "7 1", "0\n", "0\n"] {
        let mut seen = vec![];
        while !seen.ends_with(PROMPT.as_bytes()) {
            let mut byte = [0];
            output.read_exact(&mut byte).unwrap();
            seen.extend(byte);
        }
        input.write_all(typed.as_bytes()).unwrap();
    }
    assert!(child.wait().unwrap().success());
}
