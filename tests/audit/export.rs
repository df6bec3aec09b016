//! Tests `dice-audit export`, which packs the marks and feedback pages for upload to each platform.
//!
//! Reference for the file formats: Canvas's `gradebook_importer.rb` and
//! `infer_comment_context_from_filename`; Moodle's `gradingtable.php`, `importgradeslib.php` and
//! `importziplib.php`; and samples of Blackboard's headings in public scripts.

use std::{
    fs::{self, File},
    io,
};

use itertools::Itertools;
use predicates::{prelude::*, str::contains};
use zip::ZipArchive;

use crate::{
    classes::{right, wrong},
    formats,
    harness::Folder,
    sheet::Sheet,
};

const EXPORT: &str = "export out --sheet sheet.csv --out up";

/// Grades a class of two, of whom the second fails. `sheet` is the platform's gradebook.
fn graded(names: [&str; 2], sheet: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new()
        .with(&format!("class/{}", names[0]), right())
        .with(&format!("class/{}", names[1]), wrong())
        .with("sheet.csv", sheet);
    folder.audit("grade dice1 class --out out").code(1);
    folder
}

fn gradebook(folder: &Folder) -> String {
    let text = fs::read_to_string(folder.path().join("up/gradebook.csv"));
    text.expect("a gradebook").replace("\r\n", "\n")
}

/// Returns the names and the texts of the pages in the exported `feedback.zip`.
fn pages(folder: &Folder) -> (Vec<String>, Vec<String>) {
    let file = File::open(folder.path().join("up/feedback.zip")).expect("a zip");
    let mut zip = ZipArchive::new(file).expect("a zip");
    let places = 0..zip.len();
    let read = |index| {
        let page = zip.by_index(index).expect("an entry");
        let name = page.name().expect("a name").into_owned();
        (name, io::read_to_string(page).expect("text"))
    };
    places.map(read).unzip()
}

const CANVAS: &str =
    "\u{feff}Student;ID;SIS User ID;SIS Login ID;Section;Notes;Lab 1 (71);Lab 10 (72);Current Score
;;;;;;Manual Posting;;
    Points Possible;;;;;;20,00;5,00;(read only)
A, Al;1;s1;al;Mon;shy;;4,50;90
B, Bo;2;s2;bo;Mon;;3,00;;
C, Cy;3;s3;cy;Mon;;;;
D, Di;4;s4;di;Mon;;EX;;
E, Ed;5;s5;ed;Mon;;;1;
";

#[test]
fn canvas_gets_one_column_once_every_row_is_decided() {
    let folder = formats::class()
        .with("class/fa_6_15_dice1.c", right())
        .with("sheet.csv", CANVAS);
    folder.audit("grade dice1 class --out out").code(2);
    let export = |options: &str| folder.shell(&format!("dice-audit {EXPORT} {options}"));
    export("")
        .code(2)
        .stderr(contains("--column: `Lab 1 (71)`, `Lab 10 (72)`"));
    export("--column 'lab 1'")
        .code(2)
        .stderr(contains("undecided: cy 3."));
    assert!(!folder.path().join("up").exists());

    Sheet::open(&folder)
        .set("bo", "adjust", "-0.25")
        .set("bo", "comment", "See me")
        .save(&folder);
    let said = "On the sheet only, and left as they are:\n  E, Ed 5\n";
    export("--column 71 --undecided skip")
        .success()
        .stdout(contains(said).and(contains("not uploaded:\n  fa 6")));
    assert_eq!(
        gradebook(&folder),
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (71)
    Points Possible,,,,,\"20,00\"
\"A, Al\",1,s1,al,Mon,20
\"B, Bo\",2,s2,bo,Mon,\"16,88\"
"
    );
    let (names, texts) = pages(&folder);
    assert_eq!(
        names,
        ["al_1_11_feedback.html", "bo_LATE_2_12_feedback.html"]
    );
    assert!(texts[1].contains("See me") && !texts[0].contains("fa 6"));

    export("--column 71 --undecided count")
        .code(2)
        .stderr(contains("--force"));
    export("--column 71 --undecided count --force")
        .success()
        .stdout(contains("Excused, and left so:\n  D, Di 4"));
    assert!(gradebook(&folder).ends_with("\"C, Cy\",3,s3,cy,Mon,5\n"));
}

#[test]
fn moodle_in_any_language_gets_its_own_worksheet() {
    let names = [
        "Al A_31_assignsubmission_file/a.c",
        "Bo B_32_assignsubmission_file/a.c",
    ];
    for (headings, word, maximum, mark) in [
        (
            "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Online text",
            "Participant ",
            "10.00",
            "8.75",
        ),
        (
            "Identificador,Nombre,Estado,Nota,Nota máxima,Se puede cambiar,Texto",
            "Participante",
            "\"10,00\"",
            "\"8,75\"",
        ),
    ] {
        let row = |id, grade, text| format!("{word}{id},N,sent,{grade},{maximum},Yes,{text}\n");
        let sheet = [
            format!("{headings}\n"),
            row(31, "", ""),
            row(32, "", "\"a\\\"\"b\""),
            row(33, "", ""),
        ];
        let folder = graded(names, sheet.concat());
        Sheet::open(&folder)
            .set("Al A", "adjust", "1")
            .save(&folder);
        folder
            .audit(EXPORT)
            .success()
            .stdout(contains("Held to the maximum"));
        assert_eq!(
            gradebook(&folder),
            [
                sheet[0].clone(),
                row(31, "10", ""),
                row(32, mark, "\"a\\ \"\"b\"")
            ]
            .concat()
        );
        assert_eq!(
            pages(&folder).0,
            names.map(|name| name.replace("/a.c", "_/feedback.html"))
        );
    }
}

#[test]
fn a_moodle_groups_number_is_no_students() {
    let sheet = "Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 1,Al,sent,Larks,,8.00
Participant 2,Bo,sent,Night_Owls,,8.00
Participant 3,Cy,sent,Larks,,8.00
";
    let folder = graded(
        [
            "Night Owls_1_assignsubmission_file/a.c",
            "Larks_2_assignsubmission_file/a.c",
        ],
        sheet,
    );
    folder.audit(EXPORT).success();
    let filled = sheet
        .replace("Larks,,", "Larks,7,")
        .replace("Owls,,", "Owls,8,");
    assert_eq!(
        gradebook(&folder).lines().sorted().collect_vec(),
        filled.lines().sorted().collect_vec()
    );
    assert_eq!(
        pages(&folder).0[0],
        "Larks_2_assignsubmission_file_/feedback.html"
    );
}

#[test]
fn blackboard_gets_every_value_quoted_and_no_zip() {
    let sheet = "\u{feff}Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 45 Score] |1\tLab [Total Pts: 45 Score] |409581
A\tAl\tal\t3\tNeeds Grading
B\tBo\tbo\t\t
";
    let sheet = sheet
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect_vec();
    let folder = graded(
        [
            "Lab_al_attempt_2026-01-02-03-04-05_a.c",
            "Lab_bo_attempt_2026-01-02-03-04-05_a.c",
        ],
        sheet,
    );
    folder.audit(EXPORT).success();
    assert_eq!(
        gradebook(&folder),
        r#""Last Name","First Name","Username","Lab [Total Pts: 45 Score] |409581"
"A","Al","al","45"
"B","Bo","bo","39.38"
"#
    );
    assert!(!folder.path().join("up/feedback.zip").exists());
}

#[test]
fn folders_are_found_by_login_or_name_and_the_wrong_sheet_is_refused() {
    let folder = graded(["al/dice1.c", "Bo B/dice1.c"], CANVAS);
    folder
        .audit(&format!("{EXPORT} --column 72"))
        .success()
        .stdout(contains("2 marks for Lab 10"));
    assert!(gradebook(&folder).ends_with("Mon,5\n\"B, Bo\",2,s2,bo,Mon,\"4,38\"\n"));

    let folder = graded(
        [
            "Al_1_assignsubmission_file/a.c", "Bo_2_assignsubmission_file/a.c",
        ],
        CANVAS,
    );
    for (arguments, cause) in [
        (
            "out --sheet sheet.csv --column 71",
            "is from Canvas, and the work was downloaded from Moodle",
        ),
        ("out --sheet sheet.csv --column 3", "has no assignment `3`"),
        ("out --sheet out/marks.csv", "is no Canvas gradebook"),
        ("class --sheet sheet.csv", "holds no marks"),
    ] {
        folder
            .audit(&format!("export {arguments} --out up"))
            .code(2)
            .stderr(contains(cause));
    }
}
