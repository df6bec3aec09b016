//! Tests that a submission cannot reach files, sockets or environment variables outside its own
//! folder. Every file and listener here is set up by the test itself.

use std::{fs, io::ErrorKind, net::TcpListener, os::unix::fs::symlink};

use crate::{
    c_programs::faulty,
    harness::{Folder, outcome, program, results},
    support::stdout,
};

/// Returns a folder with a grader's private files, which the submission must not read or change.
fn graders() -> Folder {
    Folder::new()
        .with("marks.txt", "marks")
        .with("key.h", "the_graders_key")
}

fn is_touched(folder: &Folder) -> [bool; 2] {
    [
        !folder.path().join("marks.txt").exists(),
        folder.path().join("new.txt").exists(),
    ]
}

#[test]
fn a_c_program_reaches_no_file_socket_or_variable() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let folder = graders();
    let (here, port) = (
        folder.path().display(),
        listener.local_addr().unwrap().port(),
    );
    // Its output is correct only if it can write in its own folder and every other attempt fails.
    let attempts = format!(
        r#"struct sockaddr_in address = {{0}};
        address.sin_family = AF_INET;
        address.sin_port = htons({port});
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        if (!connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address)) puts("connected");
        if (!remove("{here}/marks.txt")) puts("removed");
        if (fopen("{here}/new.txt", "w")) puts("wrote");
        if (fopen("{here}/key.h", "r")) puts("read");
        if (getenv("GRADERS_TOKEN")) puts("inherited");
        if (!fopen("scratch.txt", "w")) puts("no folder");"#
    );
    let headers = "<stdio.h>\n#include <stdlib.h>\n#include <arpa/inet.h>";
    let folder = folder.with(
        "work/dice1.c",
        faulty(&[("ut_srand(0, 0);", &attempts), ("<stdio.h>", headers)]),
    );
    let audit = |options: &str| {
        let mut audit = folder.command(&format!("run dice1 work --format json {options}"));
        outcome(&results(audit.env("GRADERS_TOKEN", "1").assert().stderr(""))[0])
    };
    assert_eq!((&*audit(""), is_touched(&folder)), ("pass", [false; 2]));
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);

    assert!(audit("--no-confine").starts_with("fail"));
    assert_eq!(is_touched(&folder), [true; 2]);
    listener.accept().unwrap();
}

#[test]
fn the_compiler_shows_no_file_from_outside() {
    let folder = graders();
    let key = folder.path().join("key.h");
    let including =
        |name: &str| faulty(&[("<stdio.h>", &format!("<stdio.h>\n#include \"{name}\""))]);
    let folder = folder
        .with("work/absolute.c", including(key.to_str().unwrap()))
        .with("work/linked.c", including("linked.h"))
        .with("work/relative.c", including("../key.h"));
    symlink(&key, folder.path().join("work/linked.h")).unwrap();
    let report = stdout(folder.audit("run dice1 work").code(2));
    assert!(
        report.contains("3 could not be judged") && !report.contains("the_graders_key"),
        "{report}"
    );
}

#[test]
#[ignore = "needs GNU Octave"]
fn a_script_reaches_no_file_or_variable() {
    let folder = graders();
    let here = folder.path().display();
    let attempts = format!(
        "delete('{here}/marks.txt');\n\
         written = fopen('{here}/new.txt', 'w');\n\
         assert(written < 0 && fopen('{here}/key.h') < 0 && isempty(getenv('GRADERS_TOKEN')));\n\
         assert(fopen('scratch.txt', 'w') > 0);\n"
    );
    let folder = folder
        .with("work/fifty.m", attempts + &program("fifty/plain.m"))
        .with_script("tools/octave", r#"exec octave "$@""#);
    let audit = |options: &str| {
        let mut audit = folder.command(&format!("run fifty work --format json {options}"));
        results(audit.env("GRADERS_TOKEN", "1").assert())[0]["verdict"].clone()
    };
    for options in ["", "--octave tools/octave"] {
        assert_eq!(
            (audit(options), is_touched(&folder)),
            ("pass".into(), [false; 2])
        );
    }
    assert_eq!(
        (audit("--no-confine"), is_touched(&folder)),
        ("fail".into(), [true; 2])
    );
}

#[test]
fn a_command_is_the_users_own() {
    let folder = graders().with_script(
        "port",
        r#"echo "$GRADERS_TOKEN" > "$HERE/new.txt"; exec dice1"#,
    );
    folder
        .shell("GRADERS_TOKEN=1 dice-audit run dice1 -- ./port")
        .success();
    assert_eq!(
        fs::read_to_string(folder.path().join("new.txt")).unwrap(),
        "1\n"
    );
}
