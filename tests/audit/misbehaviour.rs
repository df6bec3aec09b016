//! Tests the auditor on programs that hang, flood their output, crash or leave child processes.

use std::{fs, os::unix::process::ExitStatusExt, process::Command, thread, time::Duration};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::{
    harness::{Folder, outcome, results},
    support::{binary, terminal},
};

/// A folder of executable shell scripts, which find that folder in `$HERE`.
fn scripts(scripts: &[(&str, &str)]) -> Folder {
    let add = |folder: Folder, (name, body): &(&str, &str)| folder.with_script(name, body);
    scripts.iter().fold(Folder::new(), add)
}

/// Waits until a script has written a process id to the file `name`, and returns that id.
fn recorded(folder: &Folder, name: &str) -> Pid {
    for _ in 0..6000 {
        if let Some(id) = fs::read_to_string(folder.path().join(name))
            .ok()
            .and_then(|text| text.trim().parse().ok())
        {
            return Pid::from_raw(id).expect("a process id");
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("{name} was never written");
}

#[test]
fn each_fails_with_its_reason_and_the_batch_goes_on() {
    let right = format!("exec '{}'", binary("dice1").display());
    let cases = [
        (
            "hangs",
            r#"sleep 600 & echo $! > "$HERE/waited"; wait"#,
            "fail endless",
            "time limit",
        ),
        (
            "hangs-mute", "exec sleep 600 >&- 2>&-", "fail endless", "time limit",
        ),
        ("floods", "exec yes", "fail endless", "floods its output"),
        (
            "floods-stderr", "exec yes >&2", "fail endless", "floods its output",
        ),
        (
            "floods-a-file", "exec yes > file", "fail endless", "floods a file",
        ),
        (
            "floods-slowly", "head -c 600000 /dev/zero", "fail endless unexplained",
            "floods its output",
        ),
        ("crashes", "kill -SEGV $$", "fail crash", "SIGSEGV"),
        (
            "leaves",
            r#"sleep 600 >/dev/null 2>&1 & echo $! > "$HERE/left""#,
            "fail endless",
            "child processes",
        ),
        ("right", &right, "pass", ""),
    ];
    let folder = scripts(&cases.map(|(name, body, ..)| (name, body)));
    let found = results(
        folder
            .command("run dice1 --timeout 3 --jobs 4 --format json")
            .args(cases.map(|case| case.0))
            .assert(),
    );
    for (result, (name, _, expected, reason)) in found.iter().zip(cases) {
        assert_eq!(
            (
                result["subject"].as_str().unwrap(),
                outcome(result).as_str()
            ),
            (name, expected)
        );
        assert!(result["findings"].to_string().contains(reason), "{result}");
    }
    for name in ["waited", "left"] {
        assert!(
            test_kill_process(recorded(&folder, name)).is_err(),
            "{name} lives"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_leaves_the_group_is_ended_too() {
    let folder = scripts(&[("daemon", r#"setsid sleep 600 & echo $! > "$HERE/pid""#)]);
    assert_eq!(
        outcome(&results(folder.audit("run dice1 daemon --format json"))[0]),
        "fail endless"
    );
    assert!(test_kill_process(recorded(&folder, "pid")).is_err());
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_capped() {
    let hog = crate::harness::edited(
        &crate::harness::program("dice1/plain.c"),
        &[
            (
                "<stdio.h>",
                "<stdio.h>\n#include <stdlib.h>\nchar *volatile hoard;",
            ),
            ("ut_srand(0, 0);", "hoard = malloc(200 << 20); *hoard = 1;"),
        ],
    );
    Folder::new().expect("run dice1", "c", &[(&hog, "pass")]);
    Folder::new().expect("run dice1 --memory 100", "c", &[(&hog, "fail crash")]);
}

#[test]
fn ctrl_c_ends_the_programs_and_removes_their_folders() {
    let folder = scripts(&[(
        "hangs",
        r#"pwd > "$HERE/folder"; sleep 600 & echo $! > "$HERE/pid"; wait"#,
    )]);
    let mut audit = Command::new(binary("dice-audit"))
        .args(["run", "dice1", "--timeout", "600", "hangs"])
        .current_dir(folder.path())
        .spawn()
        .unwrap();
    let sleeper = recorded(&folder, "pid");
    kill_process(Pid::from_child(&audit), Signal::INT).unwrap();
    assert_eq!(audit.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert!(test_kill_process(sleeper).is_err());
    let own_folder = fs::read_to_string(folder.path().join("folder")).unwrap();
    assert!(own_folder.contains("dice-audit-") && !fs::exists(own_folder.trim()).unwrap());
}

#[test]
fn a_program_never_gets_the_auditors_stdin() {
    let folder = scripts(&[("reads", r#"cat >> "$HERE/read""#)]);
    folder
        .command("run fifty -- ./reads {seed}")
        .write_stdin("the auditor's own")
        .assert()
        .code(1);
    assert_eq!(fs::read_to_string(folder.path().join("read")).unwrap(), "");
}

#[test]
fn large_input_and_output_do_not_deadlock() {
    let folder =
        scripts(&[("late", "head -c 500000 /dev/zero; cat")]).with("in", "1000\n".repeat(5000));
    assert_eq!(
        outcome(&results(folder.audit("run dice1 late --input in --format json"))[0]),
        "fail unexplained"
    );
}

#[test]
fn a_slow_batch_shows_a_bar_only_at_a_terminal() {
    let screen = terminal("dice-audit run dice1 --timeout 2 -- sleep 600")
        .exp_eof()
        .unwrap();
    assert!(screen.contains(" left"), "{screen:?}");
    Folder::new()
        .audit("run dice1 --timeout 1 -- sleep 600")
        .code(1)
        .stderr("");
}

#[test]
fn a_hint_about_memory_needs_a_sign_of_it() {
    let cases = [
        ("exit 1", "fail crash", false),
        ("kill -FPE $$", "fail crash", false),
        ("echo MemoryError >&2; exit 1", "fail crash", true),
        (
            "echo 'Error: Could not find or load main class Dice' >&2; exit 1",
            "error cannot-judge",
            false,
        ),
        ("no-such-interpreter", "error cannot-judge", false),
        ("kill -KILL $$", "error cannot-judge", true),
    ];
    for (body, expected, is_about_memory) in cases {
        let found = results(scripts(&[("port", body)]).audit("run dice1 port --format json"));
        let said = found[0]["findings"].to_string().to_lowercase();
        assert_eq!(
            (&*outcome(&found[0]), said.contains("memory")),
            (expected, is_about_memory),
            "{said}"
        );
    }
}
