//! Helpers shared by the test programs.

#![allow(dead_code, reason = "each test program uses some of these")]

use std::{
    fs,
    path::{Path, PathBuf},
};

use assert_cmd::{Command, assert::Assert};
use proptest::test_runner::{Config, RngSeed};

pub const PROMPT: &str = "How many times do you want to roll the dice? (0=quit) ";

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Returns the path of one of our programs. Under an emulator, `DICE_BINARIES` names a folder of
/// scripts that start them.
pub fn binary(name: &str) -> PathBuf {
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    match std::env::var_os("DICE_BINARIES") {
        Some(folder) => Path::new(&folder).join(file),
        None => Path::new(env!("CARGO_BIN_EXE_dice1")).with_file_name(file),
    }
}

/// Builds a command from `line`, split at spaces. Its first word names one of our programs.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(binary(words.next().expect("a program")));
    command
        .args(words)
        .env_remove("COLUMNS")
        .env_remove("CLICOLOR_FORCE");
    command
}

pub fn run(line: &str, input: impl Into<Vec<u8>>) -> Assert {
    command(line).write_stdin(input).assert()
}

pub fn stdout(assert: Assert) -> String {
    String::from_utf8(assert.get_output().stdout.clone()).expect("UTF-8 output")
}

pub fn stderr(assert: Assert) -> String {
    String::from_utf8(assert.get_output().stderr.clone()).expect("UTF-8 output")
}

pub fn fixture(name: &str) -> String {
    fs::read_to_string(Path::new("fixtures").join(name)).expect("a fixture")
}

/// `text` as PowerShell's `>` encodes it.
pub fn utf16le(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

/// Returns `text` as people might save it, with various encodings and line ends. Each form has a
/// name.
pub fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = text.replace('\n', "\r\n");
    vec![
        ("CRLF", crlf.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no final newline", text.trim_end().into()),
        (
            "empty lines",
            format!("\n{}", text.replace('\n', "\n\n")).into(),
        ),
        ("UTF-8 mark", format!("\u{feff}{text}").into()),
        ("UTF-16LE", utf16le(&crlf)),
        (
            "UTF-16BE",
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect(),
        ),
        (
            "non-breaking spaces",
            text.replace('\n', "\u{a0}\n\u{202f}").into(),
        ),
        (
            "ANSI non-breaking spaces",
            text.bytes()
                .flat_map(|b| if b == b'\n' { vec![0xa0, b] } else { vec![b] })
                .collect(),
        ),
        ("zero-width spaces", text.replace('\n', "\u{200b}\n").into()),
        ("Ctrl-Z", format!("{}\u{1a}", crlf.trim_end()).into()),
    ]
}

/// The collection of reference outputs, which is kept outside the repository.
pub fn reference() -> PathBuf {
    std::env::var_os("DICE_REFERENCE")
        .expect("DICE_REFERENCE names the reference folder")
        .into()
}

pub fn path_with_ours() -> std::ffi::OsString {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let ours = binary("dice1").parent().map(Path::to_owned);
    std::env::join_paths(ours.into_iter().chain(std::env::split_paths(&path)))
        .expect("a valid PATH")
}

/// Runs a shell script at a pseudo-terminal, with our programs on its PATH.
#[cfg(unix)]
pub fn terminal(script: &str) -> rexpect::session::PtySession {
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", script])
        .env("TERM", "xterm")
        .env_remove("NO_COLOR");
    shell.env("PATH", path_with_ours());
    rexpect::session::spawn_command(shell, Some(60_000)).expect("a pseudo-terminal")
}
