//! Many candidates of a C file in one executable, each under names of its own. `screen.c` runs them.

use std::{collections::HashMap, path::Path, process::Command, sync::LazyLock};

use faithful_text::{Charset, decode};
use itertools::{Itertools, chain};
use regex::Regex;
use tree_sitter::Node;

use super::{
    C,
    build::{Build, LIBRARY, SOURCES},
    compiler::Compiler,
    submission::{Library, Submission},
    syntax::{self, declared_name},
};
use crate::{
    asset,
    error::RunError,
    language::Program,
    model::End,
    quick_run::{Candidates, OUTPUT_MIB, QuickCase, QuickResult, QuickRun, Refusal, hand_out},
    sys::{Asset, process::Finished, regex},
    toolchain::Memo,
    tree::{self, descendants, text},
    workspace::RunOptions,
};

const DRIVER: Asset = asset!(".", "quick_run.c");
const ALL: &str = "dice_drafts.c";
const EXECUTABLE: &str = "dice_drafts";

/// A candidate that parses.
struct Unit<'a> {
    text: &'a str,
    /// The text with a `return` at the end of `main`, which another name would need.
    returning: String,
    includes: Vec<&'a str>,
    /// The functions, variables, types and constants that it defines for the whole file.
    names: Vec<&'a str>,
    macros: Vec<&'a str>,
}

pub fn run_quickly(
    language: &C,
    program: &Program,
    candidates: Candidates,
    quick_cases: &[QuickCase],
) -> Result<Vec<QuickResult<Vec<QuickRun>>>, RunError> {
    let workspace = &program.workspace;
    let build = Build {
        language,
        compiler: &*Compiler::of(workspace, language)?,
        submission: &Submission::of(program, language, Library::Ours)?,
        workspace,
        is_traced: false,
    };
    // A candidate may include a header of the course's that the program does not.
    let headers = language
        .library
        .iter()
        .filter(|(name, _)| name.ends_with(".h"));
    for (name, text) in headers {
        build.write(Path::new(name), text.as_bytes())?;
    }
    build.lay_out()?;
    let mut units = candidates
        .texts
        .iter()
        .map(|text| Unit::read(text))
        .collect_vec();
    match candidates.are_repairs {
        true => check_each(&build, &mut units)?,
        false => check_together(&build, &mut units)?,
    }
    // A unit that does not link takes the others down, and so they get a second try.
    let is_linked = link(&build, &mut units)? || link(&build, &mut units)?;
    let output = if is_linked {
        run(&build, quick_cases)?
    } else {
        vec![]
    };
    let mut rest = &output[..];
    let quick_runs =
        std::iter::repeat_with(|| quick_cases.iter().map(|_| quick_run(&mut rest)).collect());
    Ok(hand_out(units, quick_runs))
}

impl<'a> Unit<'a> {
    fn read(source: &'a str) -> QuickResult<Self> {
        let tree = syntax::parse(source).ok_or(Refusal::UNTRIED)?;
        let root = tree.root_node();
        Refusal::unless_empty(tree::faulty_lines(root), true)?;
        let mut unit = Self {
            text: source,
            returning: source.to_owned(),
            includes: vec![],
            names: vec![],
            macros: vec![],
        };
        for node in tree::parts(root) {
            unit.define(node);
        }
        Ok(unit)
    }

    fn define(&mut self, node: Node) {
        let source = self.text;
        let name_of = |node: Node| Some(text(node.child_by_field_name("name")?, source));
        match node.kind() {
            "preproc_include" => self.includes.push(text(node, source).trim_end()),
            "preproc_def" | "preproc_function_def" => self.macros.extend(name_of(node)),
            _ => {}
        }
        for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
            let (name, is_function) = declared_name(declarator, source);
            if name == "main" && node.kind() == "function_definition" {
                self.returning.insert_str(node.end_byte() - 1, "return 0;");
            }
            if !is_function || node.kind() == "function_definition" {
                self.names.push(name);
            }
        }
        let inner = descendants(node).map(|(inner, _)| inner);
        let types = inner.filter(|inner| {
            inner.kind() == "enumerator"
                || tree::child(*inner, "field_declaration_list")
                    .or(tree::child(*inner, "enumerator_list"))
                    .is_some()
        });
        if node.kind() != "function_definition" {
            self.names.extend(types.filter_map(name_of));
        }
    }
}

/// Writes each unit, and the file that includes them all. Its path is returned.
fn write_all(build: &Build, units: &[QuickResult<Unit>]) -> Result<String, RunError> {
    let includes = units.iter().flatten().flat_map(|unit| &unit.includes);
    let (mut all, mut mains) = (includes.unique().join("\n") + "\n", String::new());
    for (index, unit) in units.iter().enumerate() {
        let Ok(unit) = unit else { continue };
        // One of the student's own headers may have no guard.
        let bare = unit
            .includes
            .iter()
            .fold(unit.returning.clone(), |text, line| text.replace(line, ""));
        build.write(Path::new(&format!("dice_{index}.c")), bare.as_bytes())?;
        let names = || unit.names.iter().unique();
        all.extend(names().map(|name| format!("#define {name} dice_{index}_{name}\n")));
        all += &format!("#include \"dice_{index}.c\"\n");
        all.extend(chain(names(), &unit.macros).map(|name| format!("#undef {name}\n")));
        mains += &format!("(int (*)())dice_{index}_main, ");
    }
    all += &format!("#ifdef DICE_RUN\nint (*const dice_drafts[])() = {{{mains}0}};\n#endif\n");
    build.write(Path::new(ALL), all.as_bytes())?;
    Ok(format!("{SOURCES}/{ALL}"))
}

/// The lines of the compiler's errors, by their files.
fn errors(finished: &Finished) -> HashMap<String, Vec<usize>> {
    static ERROR: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?m)([^/\n]*?):(\d+):(?:\d+:)? (?:fatal )?error: "));
    let log = decode(&finished.stderr, Charset::Utf8);
    let errors = ERROR.captures_iter(&log);
    errors
        .filter_map(|error| Some((error[1].to_owned(), error[2].parse().ok()?)))
        .into_group_map()
}

fn check_together(build: &Build, units: &mut [QuickResult<Unit>]) -> Result<(), RunError> {
    let mut gcc = build.command();
    gcc.arg(write_all(build, units)?)
        .args(&build.language.flags)
        .arg("-fsyntax-only");
    let mut errors = errors(&build.compiler.run_tersely(gcc, build.workspace)?);
    for (index, unit) in units.iter_mut().enumerate() {
        let lines = errors.remove(&format!("dice_{index}.c"));
        refuse(unit, lines.unwrap_or_default());
    }
    Ok(())
}

/// Some complaints are made once in a file, and some only by the optimiser.
fn check_each(build: &Build, units: &mut [QuickResult<Unit>]) -> Result<(), RunError> {
    for unit in units {
        let Ok(Unit { text, .. }) = unit else {
            continue;
        };
        build.write(Path::new(ALL), text.as_bytes())?;
        let mut gcc = build.command();
        gcc.arg(format!("{SOURCES}/{ALL}"))
            .args(&build.language.flags)
            .args(["-S", "-o", "dice_alone.s"]);
        let errors = errors(&build.compiler.run_tersely(gcc, build.workspace)?);
        refuse(unit, errors.into_values().flatten().sorted().collect());
    }
    Ok(())
}

fn refuse(unit: &mut QuickResult<Unit>, lines: Vec<usize>) {
    if let Err(refusal) = Refusal::unless_empty(lines, false) {
        *unit = Err(refusal);
    }
}

/// Says whether there is an executable. If not, the units that are complained of are refused.
fn link(build: &Build, units: &mut [QuickResult<Unit>]) -> Result<bool, RunError> {
    static OBJECT: Memo<Vec<u8>> = Memo::new();
    if units.iter().all(Result::is_err) {
        return Ok(false);
    }
    let Build {
        compiler,
        workspace,
        ..
    } = *build;
    let driver = OBJECT.get(|| compiler.object(workspace, &[DRIVER], &[]))?;
    workspace.write("dice_driver.o", &*driver)?;
    let others = build.submission.other_sources();
    let mut gcc = build.command();
    gcc.arg(write_all(build, units)?)
        .args(others.map(|name| Path::new(SOURCES).join(name)))
        .args(["-x", "none", "dice_driver.o", LIBRARY, "-o", EXECUTABLE])
        .args(&build.language.flags)
        .args(["-O0", "-w", "-DDICE_RUN", "-fsanitize-coverage=trace-pc"]);
    let linked = compiler.run_tersely(gcc, workspace)?;
    let log = decode(&linked.stderr, Charset::Utf8);
    for (index, unit) in units.iter_mut().enumerate() {
        let is_named = ["_", ".c"]
            .iter()
            .any(|end| log.contains(&format!("dice_{index}{end}")));
        // The linker knows no lines.
        refuse(
            unit,
            Vec::from_iter((is_named && linked.end != End::Exited(0)).then_some(usize::MAX)),
        );
    }
    Ok(linked.end == End::Exited(0))
}

/// What `screen.c` prints.
fn run(build: &Build, quick_cases: &[QuickCase]) -> Result<Vec<u8>, RunError> {
    let Build {
        compiler,
        workspace,
        ..
    } = *build;
    let mut command = Command::new(workspace.path().join(EXECUTABLE));
    for (index, quick_case) in quick_cases.iter().enumerate() {
        workspace.write(format!("{index}.in"), quick_case.stdin)?;
        command.args([
            quick_case.seed.clock.to_string(),
            quick_case.max_output.to_string(),
        ]);
    }
    let mut run_options = RunOptions {
        tools: Some(&compiler.files),
        ..workspace.run_options()
    };
    run_options.limits.output_mib = OUTPUT_MIB;
    Ok(workspace.run(command, "", run_options)?.stdout)
}

/// Takes one run off the front of what `screen.c` printed.
fn quick_run(printed: &mut &[u8]) -> Option<QuickRun> {
    let head = printed.split_off(..=printed.iter().position(|&byte| byte == b'\n')?)?;
    let (status, length) = str::from_utf8(head).ok()?.trim_end().split_once(' ')?;
    Some(QuickRun {
        output: printed.split_off(..length.parse().ok()?)?.to_vec(),
        status: status.parse().ok().filter(|&status| status >= 0),
    })
}
