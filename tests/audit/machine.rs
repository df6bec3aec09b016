//! Tests that what happens on the machine, such as a heavy load or a signal, changes no verdict.

use predicates::{prelude::*, str::contains};

use crate::{
    c_programs::faulty,
    harness::Folder,
    support::{stderr, stdout},
};

/// Returns a folder with a correct port, which creates `started` and then waits until `go` exists.
fn with_patient_port() -> Folder {
    let body = r#"touch "$HERE/started"; until [ -e "$HERE/go" ]; do sleep 0.05; done; exec dice1"#;
    Folder::new().with_script("port", body)
}

const ONCE_STARTED: &str = "until [ -e started ]; do sleep 0.01; done";

#[test]
fn waiting_for_a_core_does_not_count() {
    // Each takes 0.4 s of one core, so the twelve take nearly 5 s between them.
    let spin = "while (clock() < 0.4 * CLOCKS_PER_SEC) continue;";
    let source = faulty(&[
        ("ut_srand(0, 0);", spin),
        ("<stdio.h>", "<stdio.h>\n#include <time.h>"),
    ]);
    Folder::new().with("slow.c", source).with("in", "100 0").shell(
        "core=$(taskset -cp $$ | grep -o '[0-9]*$')
        taskset -c $core dice-audit run dice1 --input in --timeout 1.5 --jobs 12 $(yes slow.c | head -12)",
    ).success();
}

#[test]
fn time_suspended_does_not_count() {
    with_patient_port()
        .shell(&format!(
            "dice-audit run dice1 --timeout 2 port & {ONCE_STARTED}
        kill -STOP $!; sleep 3; kill -CONT $!; sleep 0.1; touch go; wait -f $!"
        ))
        .success();
}

#[test]
fn a_program_that_stops_itself_still_ends() {
    let folder = Folder::new().with_script("port", "kill -STOP $$");
    folder
        .audit("run dice1 --timeout 0.3 port")
        .code(2)
        .stdout(contains("held still"));
}

#[test]
fn nohup_outlasts_a_hangup() {
    let script = format!(
        "nohup dice-audit run dice1 port & {ONCE_STARTED}; kill -HUP $!; touch go; wait $!"
    );
    with_patient_port().shell(&script).success();
}

#[test]
fn an_interrupt_loses_no_finished_result() {
    let folder = with_patient_port()
        .with_script("right", "exec dice1")
        .with_script("last", r#"touch "$HERE/last-started"; sleep 600"#);
    let report = stdout(folder.shell(
        "dice-audit run dice1 --jobs 2 --timeout 600 right port ./right last > report &
        until [ -e last-started ] && grep -q right report; do sleep 0.01; done
        kill -TERM $!; wait $!; cat report",
    ));
    let verdicts = report
        .lines()
        .filter(|line| line.starts_with(char::is_alphabetic));
    assert_eq!(
        verdicts.collect::<Vec<_>>(),
        ["PASS  right", "PASS  ./right"]
    );
}

#[test]
fn programs_and_their_children_end_when_the_auditor_is_killed_outright() {
    let body = r#"sleep 600 & echo $$ $! > "$HERE/ids"; touch "$HERE/started"; wait"#;
    let script = format!(
        "TMPDIR=$PWD dice-audit run dice1 --timeout 600 port & {ONCE_STARTED}; kill -KILL $!
        alive() {{ for id in $(cat ids); do grep -s '^State:.[RSD]' /proc/$id/status; done | grep -q .; }}
        for _ in $(seq 600); do alive || exit 0; sleep 0.1; done; exit 1"
    );
    Folder::new()
        .with_script("port", body)
        .shell(&script)
        .success();
}

#[test]
fn a_named_pipe_is_refused_and_a_shells_is_not() {
    let folder = Folder::new();
    folder.shell("mkfifo pipe.c pipe.m").success();
    for command in [
        "run dice1 pipe.c", "run dice1 .", "run fifty pipe.m", "check dice1 pipe.c",
        "odds fifty --samples pipe.c", "play pipe.m",
    ] {
        folder
            .shell(&format!("timeout -s KILL 60 dice-audit {command} 2>&1"))
            .code(2)
            .stdout(contains("named"));
    }
    folder
        .shell("dice-audit check dice1 <(echo 100 | dice1)")
        .success();
}

#[test]
fn a_limit_that_cannot_be_set_is_reported_once() {
    let folder = Folder::new().with("dice1.c", faulty(&[]));
    let warnings = stderr(
        folder
            .shell("ulimit -d 900000; dice-audit run dice1 dice1.c dice1.c")
            .success(),
    );
    assert_eq!(
        warnings.matches("limit on memory cannot be set").count(),
        1,
        "{warnings}"
    );
}

#[test]
#[ignore = "needs leave to mount a tmpfs in a namespace of its own"]
fn a_full_or_noexec_temporary_folder_is_named() {
    let folder = Folder::new()
        .with("dice1.c", faulty(&[]))
        .with("tmp/.keep", "");
    for (options, cause) in [
        ("noexec", "noexec"),
        ("size=4k", "full"),
        ("size=16k", "full"),
        ("nr_inodes=4", "full"),
    ] {
        let script = format!(
            "mount -t tmpfs -o {options} none tmp && TMPDIR=$PWD/tmp dice-audit run dice1 dice1.c"
        );
        folder
            .shell(&format!("unshare -rm sh -c '{script}'"))
            .code(2)
            .stdout(contains(cause).and(contains("cannot-judge")));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_command_may_set_aside_more_memory_than_it_uses() {
    let port = "import mmap, subprocess, sys\n\
        heap = mmap.mmap(-1, 2 << 30, flags=mmap.MAP_PRIVATE)\n\
        used = b'x' * (int(sys.argv[1]) << 20)\n\
        subprocess.run(['sh', '-c', 'sleep 0.2; dice1'])";
    let folder = Folder::new().with("port.py", port).with("in", "100 0");
    let audit = |mib| {
        folder.shell(&format!(
            "dice-audit run dice1 --input in --memory 100 -- python3 port.py {mib}"
        ))
    };
    audit(1).success();
    audit(200)
        .code(1)
        .stdout(contains("more memory than the limit"));
}
