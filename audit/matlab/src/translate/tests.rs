//! Tests of reading and translating: examples of templates, and properties that must hold for any
//! bytes and for generated programs.

use audit_run::model::Piece;
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use super::*;

fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn read(bytes: &[u8], mode: Mode) -> Option<Submission> {
    Some(Submission {
        sources: vec![MatlabFile::parse("game".to_owned(), None, bytes, mode).ok()?],
        helpers: vec![],
        folder: ".".into(),
        data: BTreeSet::new(),
    })
}

/// Reads, translates and traces `bytes` in both modes, to check that nothing panics.
fn check_no_panic(bytes: &[u8]) {
    for mode in [Mode::Play, Mode::Watch] {
        if let Some(submission) = read(bytes, mode) {
            let translation = translate(&submission, mode);
            assert!(!translation.files.is_empty());
            let tracer = Tracer::new(&submission);
            for site in &translation.sites {
                tracer.templates(&[site, site]);
            }
            for plan in move_plans(&submission) {
                translate_with_move(&submission, mode, Some(&plan));
            }
            translation
                .prompts
                .iter()
                .for_each(|prompt| drop(prompt.answers(&[], 1)));
        }
    }
}

/// The first template of the statements on these lines of `script`, each of which calls the next.
fn template(script: &str, lines: &[usize]) -> String {
    let submission = read(script.as_bytes(), Mode::Watch).unwrap();
    let sites = translate(&submission, Mode::Watch).sites;
    let on_line = |&line: &usize| {
        sites
            .iter()
            .rfind(|site| site.location.line == line)
            .unwrap()
    };
    let chain: Vec<_> = lines.iter().map(on_line).collect();
    let templates = Tracer::new(&submission).templates(&chain);
    let written = templates[0].iter().map(|piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Value(provenance) => format!("<{provenance:?}>"),
    });
    written.collect::<String>().trim().to_owned()
}

#[test]
fn a_printed_value_is_traced_to_what_made_it() {
    let game = "t = 50; g.goal = t + 0; s = 0; n = 0; r = 0; who = input('Name 1?', 's'); \
        while s < t, n = n + 1; s = s + 5; r = 2 * r + s; end\n";
    let helpers = "function say(w, x)\nfprintf([w ' %d'], x);\nend\n\
        function [m, k] = words(x)\nk = 3; m = \"Got \" + x;\nend";
    for (statement, inner, expected) in [
        (
            r"fprintf(1, '%d%% of %5.1f\n', s, 50)",
            None,
            "<Total>  of <Written>",
        ),
        ("fprintf('%d,', n, t)", None, "<Counter>,<Constant>,"),
        (
            "fprintf('%d %d', [r g.goal])", None, "<Computed> <Constant>",
        ),
        (
            "fprintf('%d %d %d', r, t)", None, "<Unknown> <Unknown> <Unknown>",
        ),
        ("fprintf('%2$d %1$d', s, t)", None, "<Unknown> <Unknown>"),
        (
            "disp([who ' ' num2str(s / n)])", None, "<Unknown> <Statistic>",
        ),
        ("disp(string(s) + \"/\" + t)", None, "<Total>/<Constant>"),
        (
            "m = 'x'; m = sprintf('a %d', s); m = [m ' b']; disp(m)",
            None,
            "a <Total> b",
        ),
        (
            "f = @(x) sprintf('f %d', x); disp(f(n))",
            None,
            "f <Counter>",
        ),
        (
            "[m, k] = words(s); disp(m + k)", None, "Got <Total><Constant>",
        ),
        ("say('Goal', 50)", Some(4), "Goal <Written>"),
        ("say('Goal', s)", Some(4), "Goal <Total>"),
        ("s", None, "<Total>"),
    ] {
        let lines: Vec<_> = [2].into_iter().chain(inner).collect();
        let script = format!("{game}{statement}\n{helpers}");
        assert_eq!(template(&script, &lines), expected, "{statement}");
    }
    let recursive = "down(3)\nfunction down(x)\ndisp(x)\ndown(x - 1)\nend";
    assert_eq!(template(recursive, &[1, 3]), "<Unknown>");
}

/// Random jumbles of MATLAB's and Octave's tokens, which are seldom valid code.
fn jumbles() -> impl Strategy<Value = String> {
    let words = "if else elseif end while for switch case try catch function arguments return do until \
        endif classdef properties x y rand randi input disp hold 1 2. 1e- . ... .' ' \" % %{ %} # ! != \
        = == += ++ && || + - * ( ) [ ] { } @ , ; : é containers.Map feval round";
    let tokens: Vec<_> = words
        .split(' ')
        .chain([" ", " ", "\n", "\n", "\t"])
        .collect();
    vec(select(tokens), 0..40).prop_map(|tokens| tokens.concat())
}

/// Valid MATLAB, in which each `#` stands for a call of `probe` with its own line's number.
fn programs() -> impl Strategy<Value = String> {
    let simple = select(vec![
        "x = #;",
        "x = #",
        "disp(\"a\"\"b % \\\" + #) % it's",
        "y = [1, ...\n% no code\n #]';",
        "%{\nnot code\n%}\nhold on, #",
        "[a, ~] = max(rand(1, #)); s.(\"f\") = round(#, 2);",
        "x = input('?') && ...\n # || floor(6 * rand) + 1;",
        "if (x) return; end",
    ]);
    let statement = simple
        .prop_map(str::to_owned)
        .prop_recursive(4, 30, 3, |inner| {
            let shapes = select(vec![
                "if #\n$\nelse\n$\nend",
                "while # < 1, $\nend",
                "for k = [\"a\", #]\n$\nend",
                "switch #\ncase {1, \"a\"}\n$\notherwise, $\nend",
                "try\n$\ncatch failure\n$\nend",
                "try, $\nend",
            ]);
            (shapes, vec(inner, 1..3))
                .prop_map(|(shape, body)| shape.replace('$', &body.join("\n")))
        });
    (statement.clone(), statement.clone(), statement).prop_map(|(before, inside, after)| {
        let function = format!("function r = f(n)\narguments\nn = #\nend\n{inside}\nend");
        let lines = format!("{before}\n{function}\n{after}\n");
        let numbered = lines
            .lines()
            .zip(1..)
            .map(|(line, number)| line.replace('#', &format!("probe({number})")) + "\n");
        numbered.collect()
    })
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn no_bytes_cause_a_panic(bytes in vec(any::<u8>(), 0..100)) {
        check_no_panic(&bytes);
    }

    #[test]
    fn no_jumble_of_matlab_causes_a_panic(text in jumbles()) {
        check_no_panic(text.as_bytes());
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn valid_code_is_read_whole_and_keeps_its_lines(program in programs()) {
        let submission = read(program.as_bytes(), Mode::Watch).unwrap();
        prop_assert_eq!(submission.sources[0].first_unparsed_line(), None);
        prop_assert_eq!(&submission.sources[0].violations, &[]);
        for mode in [Mode::Play, Mode::Watch] {
            let mut probes = 0;
            for file in translate(&submission, mode).files {
                for (line, number) in file.text.lines().zip(1..) {
                    let found = line.matches(&format!("probe({number})")).count();
                    // A default is applied where its `arguments` block starts.
                    let defaults = line.matches(&format!("n = (probe({}))", number + 1)).count();
                    probes += found + defaults;
                }
            }
            prop_assert_eq!(probes, program.matches("probe(").count());
        }
    }
}
