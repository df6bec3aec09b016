//! Characters past ASCII, each of which Octave holds as several bytes.
//!
//! Printing and joining such text needs no help. Counting it, indexing it and doing sums with it do, so
//! this follows it from variable to variable, and there writes a call to `library/common/letters.m`.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use audit_run::sys::regex;
use itertools::Itertools;
use regex::Regex;
use tree_sitter::Node;

use crate::{
    library::Mode,
    read::tree::{self, arguments, callee, child, children, descendants, parts, targets},
};

/// Functions that count characters, or move them about.
const BY_LETTER: &[&str] = &[
    "cellstr", "circshift", "find", "flip", "fliplr", "flipud", "ismember", "isscalar", "length",
    "nnz", "num2cell", "numel", "repelem", "reshape", "size", "strfind", "strjust", "strncmp",
    "strvcat", "transpose", "vertcat",
];
/// Functions that sort characters.
const BY_ORDER: &[&str] = &[
    "intersect", "setdiff", "sort", "sortrows", "union", "unique",
];
/// Functions that take characters as their codes.
const BY_CODE: &[&str] = &[
    "abs", "bitxor", "cumsum", "dec2bin", "dec2hex", "diff", "double", "int16", "int32", "int64",
    "isequal", "max", "mean", "median", "min", "mod", "single", "sum", "uint16", "uint32",
    "uint64", "uint8",
];
/// Functions that know the kinds of only some characters.
const BY_BYTE: &[&str] = &["isletter", "isspace", "isstrprop"];
/// Functions whose result is made of their arguments' characters.
const PASS_ON: &[&str] = &[
    "append", "arrayfun", "cellfun", "cellstr", "circshift", "datasample", "deblank", "erase",
    "extractAfter", "extractBefore", "flip", "fliplr", "flipud", "horzcat", "intersect", "lower",
    "num2cell", "pad", "randsample", "regexprep", "repelem", "replace", "repmat", "reshape",
    "reverse", "setdiff", "sort", "split", "sprintf", "strcat", "strip", "strjoin", "strrep",
    "strsplit", "strtok", "strtrim", "strvcat", "transpose", "union", "unique", "upper", "vertcat",
];
/// Text is followed back up a file, as into a function or round a loop, this many times.
const PASSES: usize = 6;
/// A deeper tree is rejected later, and must not be walked by recursion here.
const MAX_DEPTH: usize = 200;
/// What owns the names of fields, which are followed whatever struct they are in.
const FIELDS: usize = 0;

/// Whether `text` has a character past ASCII, or is a format that can make one.
fn may_be_wide(text: &str) -> bool {
    !text.is_ascii() || text.contains("\\x") || text.contains("%c")
}

/// `source`, which is in the plain dialect, with every line keeping its number.
pub fn counted(source: String, mode: Mode) -> String {
    static CODE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"char\(|'[ ,]+\d{3,5}[ ,\]]|\[\d{3,5}[ ,]+'"));
    // In a watched run the judge types the answers, and they are ASCII.
    let takes_typed_text = mode == Mode::Play && source.contains("input");
    let is_wanted = takes_typed_text || may_be_wide(&source) || CODE.is_match(&source);
    let Some(tree) = is_wanted.then(|| tree::parse(&source)).flatten() else {
        return source;
    };
    let root = tree.root_node();
    if root.has_error() || descendants(root).any(|(_, depth)| depth > MAX_DEPTH) {
        return source;
    }
    let definitions = descendants(root).filter(|(node, _)| node.kind() == "function_definition");
    let named = |(node, _): (Node<'_>, _)| Some(node.child_by_field_name("name")?.byte_range());
    let mut letters = Letters {
        source: &source,
        takes_typed_text,
        functions: definitions
            .filter_map(|definition| Some((&source[named(definition)?], definition.0)))
            .collect(),
        wide: HashSet::new(),
        maps: HashSet::new(),
    };
    (0..PASSES).for_each(|_| letters.follow(root, root.id()));
    let (before, after) = (&source[..root.start_byte()], &source[root.end_byte()..]);
    format!("{before}{}{after}", letters.written(root, root.id()))
}

/// An `owner` is the id of the function, or of the file, whose variables are meant.
struct Letters<'a> {
    source: &'a str,
    /// Whether a person answers the prompts, and so may type such characters.
    takes_typed_text: bool,
    functions: HashMap<&'a str, Node<'a>>,
    /// The names that may hold such characters, each with its owner.
    wide: HashSet<(usize, &'a str)>,
    /// The names of maps, whose keys are no places.
    maps: HashSet<&'a str>,
}

fn owner_within(node: Node, owner: usize) -> usize {
    match node.kind() {
        "function_definition" => node.id(),
        _ => owner,
    }
}

/// The name in `s.name` and in `s.name(2)`.
fn last_field(node: Node) -> Option<Node> {
    let mut last = parts(node).pop()?;
    while last.kind() == "function_call" {
        last = last.child(0)?;
    }
    Some(last)
}

/// The parenthesis in `text(2)`.
fn index_opening(call: Node) -> Option<Node> {
    child(call, "(").filter(|_| call.kind() == "function_call")
}

impl<'a> Letters<'a> {
    fn text(&self, node: Node) -> &'a str {
        tree::text(node, self.source)
    }

    /// Whether the number `node` is a character past ASCII, as in `['Die: ', 9856]`.
    fn is_code(&self, node: Node) -> bool {
        let is_beside_text = |row: Node| {
            let is_joined = row.parent().is_some_and(|array| array.kind() == "matrix");
            let mut neighbours = [node.prev_named_sibling(), node.next_named_sibling()].into_iter();
            is_joined
                && neighbours.any(|part| part.is_some_and(|part| part.kind() == "string"))
                && !self.text(row).contains("dice_string(")
        };
        let code = self.text(node).parse::<u16>();
        code.is_ok_and(|code| code > 127) && node.parent().is_some_and(is_beside_text)
    }

    /// Whether this `call` of `name` gives what was typed as text, as `input(prompt, 's')` does.
    fn is_typed_text(&self, name: &str, call: Node) -> bool {
        let gives_text = name == "inputdlg" || (name == "input" && arguments(call).len() == 2);
        self.takes_typed_text && gives_text
    }

    fn is_wide(&self, node: Node, owner: usize) -> bool {
        let any = |nodes: Vec<Node>| nodes.into_iter().any(|node| self.is_wide(node, owner));
        match node.kind() {
            "string" => may_be_wide(self.text(node)),
            "identifier" => self.wide.contains(&(owner, self.text(node))),
            "number" => self.is_code(node),
            "lambda" => any(parts(node).pop().into_iter().collect()),
            "field_expression" => {
                last_field(node).is_some_and(|name| self.wide.contains(&(FIELDS, self.text(name))))
            }
            "function_call" => {
                let name = callee(node).map_or("", |name| self.text(name));
                let gives_wide = |function: &Node| {
                    let outputs = child(*function, "function_output").map(parts);
                    let mut outputs = outputs.into_iter().flatten().flat_map(targets);
                    outputs.any(|output| self.is_wide(output, function.id()))
                };
                name == "char"
                    || self.is_typed_text(name, node)
                    || any(node.child(0).into_iter().collect())
                    || self.functions.get(name).is_some_and(gives_wide)
                    || (PASS_ON.contains(&name) && any(arguments(node)))
            }
            "matrix" | "cell" | "row" | "parenthesis" | "postfix_operator" | "range" => {
                any(parts(node))
            }
            _ => false,
        }
    }

    /// Notes each name under `node` that is given such characters.
    fn follow(&mut self, node: Node<'a>, owner: usize) {
        let owner = owner_within(node, owner);
        match (node.kind(), &parts(node)[..]) {
            ("assignment", &[left, right]) if self.text(right).starts_with("containers.Map") => {
                self.maps.insert(self.text(left));
            }
            ("assignment" | "iterator", &[left, right]) if self.is_wide(right, owner) => {
                let (owner, names) = match left.kind() {
                    "field_expression" => (FIELDS, last_field(left).into_iter().collect()),
                    _ => (owner, targets(left)),
                };
                for name in names.into_iter().map(|name| tree::text(name, self.source)) {
                    self.wide
                        .extend((!self.maps.contains(name)).then_some((owner, name)));
                }
            }
            ("function_call", &[name, ..]) => self.follow_call(self.text(name), node, owner),
            _ => {}
        }
        for part in parts(node) {
            self.follow(part, owner);
        }
    }

    fn follow_call(&mut self, name: &str, call: Node<'a>, owner: usize) {
        let given = arguments(call);
        let receivers = match self.functions.get(name) {
            Some(&function) => {
                let parameters = child(function, "function_arguments").map(parts);
                let parameters = parameters.into_iter().flatten();
                let named = parameters.map(|name| (function.id(), self.text(name)));
                named.zip(given).collect_vec()
            }
            None if name == "struct" => {
                let field = |name| (FIELDS, self.text(name).trim_matches('\''));
                let pairs = given.into_iter().tuples();
                pairs.map(|(name, value)| (field(name), value)).collect()
            }
            None => vec![],
        };
        for (receiver, value) in receivers {
            if self.is_wide(value, owner) {
                self.wide.insert(receiver);
            }
        }
    }

    /// `node`, with what `write` makes of each of its children.
    fn copy(&self, node: Node<'a>, mut write: impl FnMut(Node<'a>) -> String) -> String {
        let between = |start, end| self.source.get(start..end).unwrap_or_default();
        let (mut out, mut copied) = (String::new(), node.start_byte());
        for part in children(node) {
            out += between(copied, part.start_byte());
            out += &write(part);
            copied = part.end_byte();
        }
        out + between(copied, node.end_byte())
    }

    fn written(&self, node: Node<'a>, owner: usize) -> String {
        let owner = owner_within(node, owner);
        let is_wide = |part: Node| self.is_wide(part, owner);
        let name = callee(node).map_or("", |name| self.text(name));
        let inner = parts(node);
        match (node.kind(), &inner[..]) {
            ("assignment", &[left, right]) => self.assignment(node, left, right, owner),
            ("iterator", &[_, values]) if is_wide(values) => self.copy(node, |part| match part {
                _ if part == values => format!("dice_each_letter({})", self.written(part, owner)),
                _ => self.text(part).to_owned(),
            }),
            ("field_expression", [.., last]) => match index_opening(*last) {
                Some(opening) if is_wide(node) => self.index(node, opening, *last, owner),
                _ => self.text(node).to_owned(),
            },
            ("function_call", &[head, ..]) if is_wide(head) && index_opening(node).is_some() => {
                self.index(node, index_opening(node).unwrap_or(node), node, owner)
            }
            ("function_call", _)
                if !self.functions.contains_key(name)
                    && arguments(node).into_iter().any(is_wide) =>
            {
                match name {
                    _ if BY_LETTER.contains(&name) => self.lifted("letter", node, owner, &is_wide),
                    _ if BY_ORDER.contains(&name) => self.lifted("order", node, owner, &is_wide),
                    _ if BY_CODE.contains(&name) => self.lifted("code", node, owner, &is_wide),
                    _ if BY_BYTE.contains(&name) => self.lifted("byte", node, owner, &is_wide),
                    "cellfun" => ["@length,", "@numel,", "'length',"].iter().fold(
                        self.copy(node, |part| self.written(part, owner)),
                        |call, counter| {
                            call.replacen(counter, "@(dice_1) dice_by_letter(@numel, dice_1),", 1)
                        },
                    ),
                    _ => self.copy(node, |part| self.written(part, owner)),
                }
            }
            ("binary_operator" | "comparison_operator" | "unary_operator", _)
                if inner.iter().copied().any(is_wide)
                    && !self.text(node).contains("dice_string(") =>
            {
                self.lifted("code", node, owner, &|_| true)
            }
            ("number", _) if is_wide(node) => format!("char({})", self.text(node)),
            ("range", _) if is_wide(node) => self.lifted("range", node, owner, &|_| true),
            ("postfix_operator", _) | ("matrix", [_, _, ..]) if is_wide(node) => {
                self.lifted("letter", node, owner, &is_wide)
            }
            _ => self.copy(node, |part| self.written(part, owner)),
        }
    }

    /// `node` as a function of its `chosen` operands, for `dice_by_letter` or its like to call.
    fn lifted(
        &self,
        by: &str,
        node: Node<'a>,
        owner: usize,
        chosen: &dyn Fn(Node) -> bool,
    ) -> String {
        let mut operands = vec![];
        let mut lift = |part: Node<'a>| match part.is_named() && !part.is_extra() && chosen(part) {
            true => {
                operands.push(self.written(part, owner));
                format!("dice_{}", operands.len())
            }
            false => self.written(part, owner),
        };
        let body = self.copy(node, |part| match part.kind() {
            "arguments" | "row" => self.copy(part, &mut lift),
            _ => lift(part),
        });
        let names = (1..=operands.len()).map(|n| format!("dice_{n}")).join(", ");
        format!("dice_by_{by}(@({names}) {body}, {})", operands.join(", "))
    }

    /// `node` ends with the index of `call`, which starts at `opening`.
    fn index(&self, node: Node<'a>, opening: Node, call: Node<'a>, owner: usize) -> String {
        let whole = &self.source[node.start_byte()..opening.start_byte()];
        let places = child(call, "arguments").map(|places| self.written(places, owner));
        let places = places.unwrap_or_default();
        format!("dice_by_letter(@(dice_1) dice_1({places}), {whole})")
    }

    fn assignment(&self, node: Node<'a>, left: Node<'a>, right: Node<'a>, owner: usize) -> String {
        let is_indexed = index_opening(left).is_some();
        let name = callee(left).filter(|&name| is_indexed && self.is_wide(name, owner));
        let Some(name) = name.map(|name| self.text(name)) else {
            return self.copy(node, |part| match part == left {
                true => self.text(part).to_owned(),
                false => self.written(part, owner),
            });
        };
        let places = arguments(left);
        let last = |position: usize| match places.len() {
            1 => format!("dice_by_letter(@numel, {name})"),
            _ => format!("dice_by_letter(@size, {name}, {})", position + 1),
        };
        let mut written = places.iter().enumerate().map(|(position, &place)| {
            let place = self.ended(place, &last(position), owner);
            format!("({})", if place == ":" { "':'" } else { &place })
        });
        let places = written.join(", ");
        let continued = self.source[..right.start_byte()][left.end_byte()..].matches('\n');
        let breaks = " ...\n".repeat(continued.count());
        let part = self.written(right, owner);
        format!("{name} = dice_put_letters('{name}', {{{places}}}, {breaks}{part})")
    }

    /// An index, with `last` for its own `end`.
    fn ended(&self, node: Node<'a>, last: &str, owner: usize) -> String {
        match node.kind() {
            "end_keyword" => last.to_owned(),
            "binary_operator" | "range" | "parenthesis" | "matrix" | "row" => {
                self.copy(node, |part| self.ended(part, last, owner))
            }
            _ => self.written(node, owner),
        }
    }
}
