//! Tests the judging of the many kinds of MATLAB script that a class hands in. Each is made by
//! editing a plain, correct solution.

use crate::{
    harness::{Folder, edited, outcome, program, results},
    octave::expect,
};

const START: &str = "rng('shuffle');";
const THROW: &str = "a = randi(6);\n    b = randi(6);";
const LAST: &str = r"fprintf('Well done: %d points in %d turns.\n', points, turns);";
/// Makes every round of FIFTY show the score after it.
const RUNNING: (&str, &str) = (
    "    end\nend",
    "    end\n    fprintf('Score: %d\\n', points);\nend",
);

/// Audits FIFTY once for each case, which is a replacement for `old` and the expected outcome.
fn replacing(old: &str, cases: &[(&str, &str)]) {
    let edits: Vec<_> = cases.iter().map(|&(new, _)| [(old, new)]).collect();
    let cases: Vec<_> = edits
        .iter()
        .zip(cases)
        .map(|(edit, case)| (&edit[..], case.1))
        .collect();
    expect("fifty", &cases);
}

/// Audits a FIFTY that prints the score in every round and counts its `doubles`. Each case is a
/// last line for it and the expected outcome.
fn after_a_running_score(cases: &[(&str, &str)]) {
    let counts = [
        ("turns = 0;", "turns = 0; doubles = 0;"),
        (
            "    if a ~= b",
            "if a == b, doubles = doubles + 1; end\nif a ~= b",
        ),
    ];
    let edit = |&(last, _): &(_, _)| [RUNNING, counts[0], counts[1], (LAST, last)];
    let edits: Vec<_> = cases.iter().map(edit).collect();
    let cases = edits.iter().zip(cases);
    let cases: Vec<_> = cases.map(|(edits, case)| (&edits[..], case.1)).collect();
    expect("fifty", &cases);
}

#[test]
fn recorded_fair_dice_pass_and_others_are_named() {
    replacing(
        THROW,
        &[
            ("a = unidrnd(6); b = randsample(6, 1);", "pass"),
            ("d = datasample(1:6, 2); a = d(1); b = d(2);", "pass"),
            ("d = randsample(1:6, 2, true); a = d(1); b = d(2);", "pass"),
            ("a = randi([0 5]) + 1; b = 7 - randi(6, 'like', 1);", "pass"),
            (
                "d = randi([0 5], 1, 2); d = d + 1; a = d(1); b = d(2);",
                "pass",
            ),
            (
                "u = rand(1, 2); d = ceil(6 * u); a = d(1); b = d(2);",
                "pass",
            ),
            (
                "a = mod(floor(rand * 1e6), 6) + 1; b = round(6 * rand + 0.5);",
                "pass",
            ),
            (
                "f = [6 5 4 3 2 1]; a = f(randi(6)); b = f(randi(6));",
                "pass",
            ),
            ("d = randi(6, 2); a = d(1, 1); b = d(1, 2);", "pass"),
            ("for k = 1:3, a = randi(6); b = randi(6); end", "pass"),
            (
                "cheer = randi(3); a = randi(6); b = randi(6); pause(rand);",
                "pass",
            ),
            (
                "rng('shuffle'); a = randi(6); b = eval('randi(6)');",
                "pass",
            ),
            (
                "s = RandStream('mt19937ar', 'Seed', 'shuffle'); a = randi(s, 6); b = randi(s, 6);",
                "pass",
            ),
            (
                "u = rand(1, 2); d = round(1 + 5 * u); a = d(1); b = d(2);",
                "fail biased-die",
            ),
            (
                "a = mod(randi(10), 6) + 1; b = randi(6);",
                "fail biased-die",
            ),
            (
                "f = [1 2 3 4 5 6 6 6]; a = f(randi(8)); b = f(randi(8));",
                "fail biased-die",
            ),
            (
                "d = randperm(6, 2); a = d(1); b = d(2);",
                "fail biased-die endless",
            ),
            (
                "p = randperm(6); a = p(1); b = p(2);",
                "fail biased-die endless",
            ),
            (
                "a = floor(6 * rand); b = floor(6 * rand);",
                "fail die-range",
            ),
            (
                "d = randsample(6, 2, true, [1 1 1 1 1 2]); a = d(1); b = d(2);",
                "fail biased-die",
            ),
            (
                "d = datasample([1:6, 6], 2); a = d(1); b = d(2);",
                "fail biased-die",
            ),
            (
                "a = 7; while a > 6, a = randi(10); end, b = randi(6);",
                "pass",
            ),
            (
                "i = randi(6); j = randi(6); a = 7 - i; b = 7 - j;",
                "error cannot-judge",
            ),
            ("a = randi(6); b = a;", "fail dice-count"),
            ("rng(7); a = randi(6); b = randi(6);", "fail reseeds"),
        ],
    );
}

#[test]
fn recorded_dice_may_be_drawn_ahead_of_need() {
    let before = |start, throw| [(THROW, throw), (START, start)];
    let primed = [
        (THROW, ""),
        (START, "a = randi(6); b = randi(6);"),
        (RUNNING.0, "    end\na = randi(6); b = randi(6);\nend"),
    ];
    expect(
        "fifty",
        &[
            (&[(START, "spare = randi(6);")], "pass"),
            (
                &before(
                    "d = randi(6, 1000, 2);",
                    "a = d(turns, 1); b = d(turns, 2);",
                ),
                "pass",
            ),
            (
                &before(
                    "x = randi(6, 1, 900); y = randi(6, 1, 900);",
                    "a = x(turns); b = y(turns);",
                ),
                "pass",
            ),
            (&primed, "pass"),
            (
                &before("a = randi(6); b = randi(6);", ""),
                "fail rolls-once",
            ),
        ],
    );
    expect(
        "dice35",
        &[
            (
                &[
                    ("for i", "d = randi(6, dice); for i"),
                    ("face = randi(6)", "face = d(i)"),
                ],
                "pass",
            ),
            (
                &[
                    ("    for i", "face = randi(6); for i"),
                    ("        face = randi(6);", ""),
                ],
                "fail rolls-once",
            ),
            (
                &[
                    (
                        "for i = 1:dice",
                        "for face = reshape(randi(6, dice), 1, [])",
                    ),
                    ("        face = randi(6);", ""),
                ],
                "fail dice-count",
            ),
            (
                &[("face = randi(6);", ""), ("face ==", "randi(6) ==")],
                "fail biased-die",
            ),
            (
                &[
                    ("dice > 0", "dice > 0 && n < 30"),
                    ("total = 0;", "total = 0; n = 0;"),
                    ("% reset", "\nn = n + 1;"),
                ],
                "fail dice-left",
            ),
            (
                &[("total + points", "max(0, total + points)")],
                "fail face-points",
            ),
            (&[("total + points", "points")], "fail final-score"),
            (
                &[("total + points", "total + max(0, points)")],
                "fail face-points",
            ),
            (&[("face == 5", "face == 5 || 6")], "fail doubling"),
        ],
    );
}

#[test]
fn recorded_only_the_closing_claim_counts() {
    let cases = [
        ("", "pass"),
        ("disp('Congratulations, you reached 50 points!')", "pass"),
        (
            "fprintf('It took %d rounds, with %d doubles.', turns, 7)",
            "pass",
        ),
        ("disp(turns)", "pass"),
        ("msgbox(sprintf('Final score: %d', points));", "pass"),
        (
            "if points == 50, disp('Exactly 50!'), else, disp(\"You won with \" + points), end",
            "pass",
        ),
        (
            "fprintf('Final score: %d. Best ever: %d points', points, 70)",
            "pass",
        ),
        ("disp('Your final score is 999')", "fail final-score"),
        ("disp('You won with 50 points!')", "fail final-score"),
        ("disp('Final score:'); disp(points + 5)", "fail final-score"),
        (
            "fprintf('Final score: %d in %d rounds', turns, points)",
            "fail final-score",
        ),
        (
            "fprintf('Final score: %d\\nYour final score is %d', points, 0)",
            "fail final-score",
        ),
        ("fprintf('Kolot: %d', 3 * points)", "error cannot-judge"),
    ];
    after_a_running_score(&cases);
    replacing(
        LAST,
        &[
            ("", "fail final-score"),
            ("fprintf('It took %d rounds', points)", "fail final-score"),
        ],
    );
}

/// The verdicts are model-labelled.
#[test]
fn recorded_a_number_that_is_part_of_the_message_is_not_the_score() {
    let says =
        |calls| format!("{calls}\nfunction say(what, n)\nfprintf('%s: %d\\n', what, n);\nend");
    replacing(
        LAST,
        &[
            (
                "fprintf('You scored %d. Winning score: %d', points, 50)",
                "pass",
            ),
            (
                "t = 50; disp(\"You scored \" + points + \". Win score: \" + t)",
                "pass",
            ),
            (
                "m = sprintf('Score %d', points); m = [m '. Winning total ' num2str(50)]; disp(m)",
                "pass",
            ),
            (
                &says("say('Score', points); say('Winning score', 50);"),
                "pass",
            ),
            ("points\nwinning_score = 50", "pass"),
            (
                "disp(points); disp('The class record final score is 74')",
                "pass",
            ),
            ("disp('Winning score: 50')", "fail final-score"),
            ("t = 50; fprintf('You scored %d', t)", "fail final-score"),
            (
                "disp(points); disp('Your final score is 50')",
                "fail final-score",
            ),
        ],
    );
    after_a_running_score(&[
        ("disp('Winning score: 50')", "pass"),
        ("disp('You won with 50 points or more')", "pass"),
        ("fprintf('Pasche: %d', doubles)", "pass"),
        ("fprintf('Punkte pro Runde: %.2f', points / turns)", "pass"),
        (
            "fprintf('You finished with %d points to spare', points - 50)",
            "pass",
        ),
        ("fprintf('Final score: %d', doubles)", "fail final-score"),
        (
            "disp('Well played Bob your winning score is 50')",
            "fail final-score",
        ),
        (&says("say('Final score', 50);"), "fail final-score"),
    ]);
}

#[test]
fn recorded_a_limit_of_ours_fails_no_script() {
    replacing(
        START,
        &[
            (
                "k = 0; while k < 300000, k = k + 1; end",
                "error cannot-judge",
            ),
            ("k = 0; while k < 300000, k = k - 1; end", "fail endless"),
            ("for k = 1:6000, d(k) = randi(6); end", "error cannot-judge"),
        ],
    );
    let spare = format!("for k = 1:600, x = rand; end\n{THROW}");
    replacing(THROW, &[(&spare, "error cannot-judge")]);
}

#[test]
#[ignore = "needs GNU Octave"]
fn a_script_that_floods_or_runs_out_of_memory_is_told_so() {
    const FLOOD: &str = "disp(repmat('x', 1, 12000)); end";
    let (endless, long) = (
        format!("while true, {FLOOD}"),
        format!("for k = 1:1e9, {FLOOD}"),
    );
    for (edit, expected, reason) in [
        ((START, &*endless), "fail endless", "floods its output"),
        ((START, &long), "error cannot-judge", "floods its output"),
        (
            (LAST, &format!("{LAST} {long}")),
            "error cannot-judge",
            "floods its output",
        ),
        (
            (START, "h = zeros(1e6);"),
            "error cannot-judge",
            "runs out of memory",
        ),
    ] {
        let folder = Folder::new().with("game.m", edited(&program("fifty/plain.m"), &[edit]));
        let found = results(folder.audit("run fifty game.m --format json --timeout 60"));
        let message = found[0]["findings"][0]["message"].to_string();
        assert_eq!(outcome(&found[0]), expected, "{message}");
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn recorded_prompts_lead_to_one_game_and_the_first_game_counts() {
    let around = |before: &'static str, after: &'static str| {
        [("points = 0;\nturns", before), ("turns);", after)]
    };
    expect(
        "fifty",
        &[
            (
                &around(
                    "again = 'y'; while again == 'y', points = 0; turns",
                    "turns); again = input('Again? ', 's'); end",
                ),
                "pass",
            ),
            (
                &around("for game = 1:3, points = 0; turns", "turns); end"),
                "pass",
            ),
            (
                &around(
                    "while true, switch input('1 rules, 2 play, 3 quit'), case 1, continue, case 3, break, end, points = 0; turns",
                    "turns); end",
                ),
                "pass",
            ),
            (
                &[(
                    THROW,
                    "if input('0 to roll, 1 to leave') == 1, break, end, a = randi(6); b = randi(6);",
                )],
                "pass",
            ),
            (
                &[
                    (START, "goal = input('Play to how many points? ');"),
                    ("< 50", "< goal"),
                ],
                "pass",
            ),
            (
                &[(START, "if ~strcmp(questdlg('Play?'), 'Yes'), return, end")],
                "pass",
            ),
            (
                &[(START, "input('Press Enter');"), ("+ 25", "+ 20")],
                "fail double-six",
            ),
            (
                &[(
                    THROW,
                    "a = input('First die: '); b = input('Second die: ');",
                )],
                "error cannot-judge",
            ),
            (
                &[(START, "while sum(input('Password: ', 's')) ~= 1234, end")],
                "error cannot-judge",
            ),
        ],
    );
}

#[test]
fn recorded_an_error_is_the_scripts_only_if_matlab_has_it_too() {
    replacing(
        START,
        &[
            (
                "do = 1; until = do; x = 2; x -1; ++x; hold on, format long",
                "pass",
            ),
            (
                "%{\n# not code \"\n%}\nx = [1, ... one\n% two\n2]'; if (x(2) == 2) x = 0; end",
                "pass",
            ),
            (
                "rng(\"shuffle\", \"twister\"); s = rng; rng(s); rng default; rng(sum(100 * clock))",
                "pass",
            ),
            (
                "for k = 1:2, h(k) = plot(k); end, h(2).Color = 'r'; legend([h(1) h(2)]); delete(h)",
                "pass",
            ),
            ("disp(strjoin(string(5), \" \"))", "pass"),
            ("m = containers.Map(2, 3); m(1)", "fail crash"),
            ("tic; while toc < 5, end", "pass"),
            ("x = geoplot3(1, 2);", "error cannot-judge"),
            (
                "x = cumsum(1:3, 'reverse', 'omitmissing', 'twice');",
                "error cannot-judge",
            ),
            (
                "try, x = geoplot3(1, 2); catch, return, end",
                "error cannot-judge",
            ),
            ("Fprintf(\"hello\")", "fail crash"),
            ("x = e + 1;", "fail crash"),
            ("x = [1 2]; x(3)", "fail crash"),
            ("x = [] || true;", "fail crash"),
            ("randi(1:6)", "fail crash"),
            ("disp(['Welcome to'; 'FIFTY'])", "fail crash"),
            ("function f(x = 1)\nend", "fail build"),
            ("function f\nend\nfunction f\nend", "fail build"),
            ("if x = 3, end", "fail build"),
            ("disp(\u{2018}hello\u{2019})", "fail build"),
            ("x = 3 4;", "fail build"),
            ("x = 0; do\nx++\nuntil x > 2", "fail octave-only"),
            ("x = size(1)(1) ** 2;", "fail octave-only"),
        ],
    );
    let simulation = "for game = 1:10000, s = 0; while s < 50, s = s + randi(6); end, end\n";
    replacing(
        "fprintf('Well",
        &[
            (&format!("{simulation}fprintf('Well"), "pass"),
            (&format!("{simulation}% "), "error cannot-judge"),
        ],
    );
    replacing(
        "turns);",
        &[
            ("turns); geoplot3(1, 2); disp('Bye')", "pass unsupported"),
            ("turns); disp(pionts)", "fail crash"),
        ],
    );
    expect(
        "fifty",
        &[
            (
                &[RUNNING, (LAST, "geoplot3(1, 2); disp('Final score: 0')")],
                "error cannot-judge",
            ),
            (
                &[("a ~= b", "a != b"), ("+ 25", "+ 20")],
                "fail double-six octave-only",
            ),
            (
                &[("points = 0; % wiped", "Points = 0;")],
                "fail double-three",
            ),
        ],
    );
}

#[test]
fn recorded_a_finding_names_the_line_and_a_helper_is_part_of_its_submission() {
    let main = edited(
        &program("fifty/plain.m"),
        &[("b = randi(6)", "b = die()"), (START, "addpath('lib');")],
    );
    let folder = Folder::recorded()
        .with("class/a/game.m", &main)
        .with(
            "class/a/lib/die.m",
            "function d = die\n% one\n\nd = randi(5);\n",
        )
        .with(
            "class/b/game.m",
            format!("function d = die\nd = [1 2] + [1 2 3];\nend\n{main}"),
        );
    let found = results(folder.audit("run fifty class --format json --timeout 60"));
    let places: Vec<_> = found
        .iter()
        .map(|result| {
            let finding = &result["findings"][0];
            (
                outcome(result),
                finding["file"].as_str(),
                finding["line"].as_u64(),
            )
        })
        .collect();
    assert_eq!(
        places,
        [
            ("fail die-range".to_owned(), Some("lib/die.m"), Some(4)),
            ("fail crash".to_owned(), None, Some(2)),
        ]
    );
}

#[test]
fn source_past_a_limit_is_refused_before_octave_starts() {
    let deep = format!("x = {}1{};", "(".repeat(5000), ")".repeat(5000));
    let long = format!("x = 1{};", " + 1".repeat(5000));
    let cases = [
        deep,
        long,
        "if x\n".repeat(5000),
        "x = 1;\n".repeat(100_000),
        "x = input('?');\n".repeat(301),
    ];
    for source in cases {
        let folder = Folder::new().with("game.m", source);
        let found = results(folder.audit("run fifty game.m --format json --octave no-such-octave"));
        assert!(
            found[0]["findings"][0]["message"]
                .as_str()
                .unwrap()
                .contains("the limit of"),
            "{}",
            found[0]
        );
    }
}
