//! Makes Octave treat a *wide* (non-ASCII) character as one letter, though it stores several bytes.
//!
//! Printing and joining wide text work unaided, but counting, indexing and arithmetic do not. This
//! file finds the variables that may hold wide text, and wraps those operations on them in calls to
//! `library/common/letters.m`.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use audit_run::sys::regex;
use itertools::Itertools;
use regex::Regex;
use tree_sitter::Node;

use crate::{
    mode::Mode,
    read::tree::{self, arguments, callee, child, children, descendants, named_children, targets},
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
/// Functions that test a character's class, which Octave may get wrong for a wide one.
const BY_BYTE: &[&str] = &["isletter", "isspace", "isstrprop"];
/// Functions whose result is made of their arguments' characters.
const PASS_ON: &[&str] = &[
    "append", "arrayfun", "cellfun", "cellstr", "circshift", "datasample", "deblank", "erase",
    "extractAfter", "extractBefore", "flip", "fliplr", "flipud", "horzcat", "intersect", "lower",
    "num2cell", "pad", "randsample", "regexprep", "repelem", "replace", "repmat", "reshape",
    "reverse", "setdiff", "sort", "split", "sprintf", "strcat", "strip", "strjoin", "strrep",
    "strsplit", "strtok", "strtrim", "strvcat", "transpose", "union", "unique", "upper", "vertcat",
];
/// How many passes look for wide variables. Each can follow text one more step back up the file,
/// as into an earlier function or round a loop.
const PASSES: usize = 6;
/// A deeper tree is rejected later, and must not be walked by recursion here.
const MAX_DEPTH: usize = 200;
/// The owner of all field names. A field is followed by its name alone, whatever struct it is in.
const FIELDS: usize = 0;

/// Whether `text` has a wide character, or is a format that can make one.
fn may_be_wide(text: &str) -> bool {
    !text.is_ascii() || text.contains("\\x") || text.contains("%c")
}

/// Rewrites the operations on wide text in `source`, which is in the plain dialect. Every line
/// keeps its number. Source that cannot be parsed is returned unchanged.
pub fn wrap_wide_text(source: String, mode: Mode) -> String {
    // This matches a character made from its code, as in `char(9856)` or `['Die: ', 9856]`.
    static CHARACTER_CODE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"char\(|'[ ,]+\d{3,5}[ ,\]]|\[\d{3,5}[ ,]+'"));
    // In a watched run the judge types the answers, and they are ASCII.
    let takes_typed_text = mode == Mode::Play && source.contains("input");
    let is_wanted = takes_typed_text || may_be_wide(&source) || CHARACTER_CODE.is_match(&source);
    if !is_wanted {
        return source;
    }
    let Some(tree) = tree::parse(&source) else {
        return source;
    };
    let root = tree.root_node();
    if root.has_error() || descendants(root).any(|(_, depth)| depth > MAX_DEPTH) {
        return source;
    }
    let mut functions = HashMap::new();
    for (node, _) in descendants(root) {
        if node.kind() == "function_definition"
            && let Some(name) = node.child_by_field_name("name")
        {
            functions.insert(&source[name.byte_range()], node);
        }
    }
    let mut rewriter = Rewriter {
        source: &source,
        takes_typed_text,
        functions,
        wide: HashSet::new(),
        maps: HashSet::new(),
    };
    for _ in 0..PASSES {
        rewriter.find_wide_names(root, root.id());
    }
    let (before, after) = (&source[..root.start_byte()], &source[root.end_byte()..]);
    format!("{before}{}{after}", rewriter.rewritten(root, root.id()))
}

/// Finds and rewrites the wide text of one file. In its methods, `owner` is the node id of the
/// function, or of the file, that the variables belong to.
struct Rewriter<'a> {
    source: &'a str,
    /// Whether a person answers the prompts, and so may type wide characters.
    takes_typed_text: bool,
    /// The definition of each of the file's functions, by its name.
    functions: HashMap<&'a str, Node<'a>>,
    /// The variables and fields that may hold wide text, each with its owner.
    wide: HashSet<(usize, &'a str)>,
    /// The variables that hold a `containers.Map`. Their indices are keys, and are left alone.
    maps: HashSet<&'a str>,
}

/// The owner of the variables inside `node`, given the `owner` of those around it.
fn owner_within(node: Node, owner: usize) -> usize {
    match node.kind() {
        "function_definition" => node.id(),
        _ => owner,
    }
}

/// The node for `name` in `s.name` or `s.name(2)`.
fn last_field(node: Node) -> Option<Node> {
    let mut last = named_children(node).pop()?;
    while last.kind() == "function_call" {
        last = last.child(0)?;
    }
    Some(last)
}

/// The opening parenthesis of `call`, if it is like `text(2)`.
fn index_opening(call: Node) -> Option<Node> {
    child(call, "(").filter(|_| call.kind() == "function_call")
}

impl<'a> Rewriter<'a> {
    fn text(&self, node: Node) -> &'a str {
        tree::text(node, self.source)
    }

    /// Whether the number `node` is the code of a wide character, as in `['Die: ', 9856]`.
    fn is_wide_code(&self, node: Node) -> bool {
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

    /// Whether the expression `node` may give wide text.
    fn is_wide(&self, node: Node, owner: usize) -> bool {
        let any = |nodes: Vec<Node>| nodes.into_iter().any(|node| self.is_wide(node, owner));
        match node.kind() {
            "string" => may_be_wide(self.text(node)),
            "identifier" => self.wide.contains(&(owner, self.text(node))),
            "number" => self.is_wide_code(node),
            "lambda" => named_children(node)
                .pop()
                .is_some_and(|body| self.is_wide(body, owner)),
            "field_expression" => {
                last_field(node).is_some_and(|name| self.wide.contains(&(FIELDS, self.text(name))))
            }
            "function_call" => {
                let name = callee(node).map_or("", |name| self.text(name));
                let gives_wide = |function: &Node| {
                    let outputs = child(*function, "function_output").map(named_children);
                    let mut outputs = outputs.into_iter().flatten().flat_map(targets);
                    outputs.any(|output| self.is_wide(output, function.id()))
                };
                name == "char"
                    || self.is_typed_text(name, node)
                    || node.child(0).is_some_and(|head| self.is_wide(head, owner))
                    || self.functions.get(name).is_some_and(gives_wide)
                    || (PASS_ON.contains(&name) && any(arguments(node)))
            }
            "matrix" | "cell" | "row" | "parenthesis" | "postfix_operator" | "range" => {
                any(named_children(node))
            }
            _ => false,
        }
    }

    /// Notes each variable or field under `node` that is given wide text.
    fn find_wide_names(&mut self, node: Node<'a>, owner: usize) {
        let owner = owner_within(node, owner);
        match (node.kind(), &named_children(node)[..]) {
            ("assignment", &[left, right]) if self.text(right).starts_with("containers.Map") => {
                self.maps.insert(self.text(left));
            }
            ("assignment" | "iterator", &[left, right]) if self.is_wide(right, owner) => {
                let (owner, names) = match left.kind() {
                    "field_expression" => (FIELDS, last_field(left).into_iter().collect()),
                    _ => (owner, targets(left)),
                };
                for name in names.into_iter().map(|name| tree::text(name, self.source)) {
                    if !self.maps.contains(name) {
                        self.wide.insert((owner, name));
                    }
                }
            }
            ("function_call", &[name, ..]) => {
                self.find_wide_parameters(self.text(name), node, owner)
            }
            _ => {}
        }
        for part in named_children(node) {
            self.find_wide_names(part, owner);
        }
    }

    /// Notes the parameters that `call` passes wide text to, or the fields if it calls `struct`.
    fn find_wide_parameters(&mut self, name: &str, call: Node<'a>, owner: usize) {
        let given = arguments(call);
        let receivers = match self.functions.get(name) {
            Some(&function) => {
                let parameters = child(function, "function_arguments").map(named_children);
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

    /// The text of `node`, with each of its children replaced by what `write` returns for it.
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

    /// The text of `node`, with every operation on wide text wrapped.
    fn rewritten(&self, node: Node<'a>, owner: usize) -> String {
        let owner = owner_within(node, owner);
        let is_wide = |part: Node| self.is_wide(part, owner);
        let name = callee(node).map_or("", |name| self.text(name));
        let inner = named_children(node);
        match (node.kind(), &inner[..]) {
            ("assignment", &[left, right]) => self.assignment(node, left, right, owner),
            ("iterator", &[_, values]) if is_wide(values) => self.copy(node, |part| match part {
                _ if part == values => format!("dice_each_letter({})", self.rewritten(part, owner)),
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
                self.call_on_wide_text(name, node, owner)
            }
            ("binary_operator" | "comparison_operator" | "unary_operator", _)
                if inner.iter().copied().any(is_wide)
                    && !self.text(node).contains("dice_string(") =>
            {
                self.wrap_in_helper("code", node, owner, &|_| true)
            }
            ("number", _) if is_wide(node) => format!("char({})", self.text(node)),
            ("range", _) if is_wide(node) => self.wrap_in_helper("range", node, owner, &|_| true),
            ("postfix_operator", _) | ("matrix", [_, _, ..]) if is_wide(node) => {
                self.wrap_in_helper("letter", node, owner, &is_wide)
            }
            _ => self.copy(node, |part| self.rewritten(part, owner)),
        }
    }

    /// Rewrites a `call` of MATLAB's function `name` that has a wide argument.
    fn call_on_wide_text(&self, name: &str, call: Node<'a>, owner: usize) -> String {
        let is_wide = |part: Node| self.is_wide(part, owner);
        match name {
            _ if BY_LETTER.contains(&name) => self.wrap_in_helper("letter", call, owner, &is_wide),
            _ if BY_ORDER.contains(&name) => self.wrap_in_helper("order", call, owner, &is_wide),
            _ if BY_CODE.contains(&name) => self.wrap_in_helper("code", call, owner, &is_wide),
            _ if BY_BYTE.contains(&name) => self.wrap_in_helper("byte", call, owner, &is_wide),
            "cellfun" => {
                let mut text = self.copy(call, |part| self.rewritten(part, owner));
                for counter in ["@length,", "@numel,", "'length',"] {
                    text = text.replacen(counter, "@(dice_1) dice_by_letter(@numel, dice_1),", 1);
                }
                text
            }
            _ => self.copy(call, |part| self.rewritten(part, owner)),
        }
    }

    /// Turns `node` into a function of its `chosen` operands, for the helper `dice_by_{by}` to call.
    /// For example, `numel(s)` becomes `dice_by_letter(@(dice_1) numel(dice_1), s)`.
    fn wrap_in_helper(
        &self,
        by: &str,
        node: Node<'a>,
        owner: usize,
        chosen: &dyn Fn(Node) -> bool,
    ) -> String {
        let mut operands = vec![];
        let mut lift = |part: Node<'a>| {
            let text = self.rewritten(part, owner);
            if part.is_named() && !part.is_extra() && chosen(part) {
                operands.push(text);
                format!("dice_{}", operands.len())
            } else {
                text
            }
        };
        let body = self.copy(node, |part| match part.kind() {
            "arguments" | "row" => self.copy(part, &mut lift),
            _ => lift(part),
        });
        let names = (1..=operands.len()).map(|n| format!("dice_{n}")).join(", ");
        format!("dice_by_{by}(@({names}) {body}, {})", operands.join(", "))
    }

    /// Rewrites an index into wide text, such as `s(2)` or `game.name(2)`. `call` is the last part
    /// of `node`, and `opening` is its parenthesis.
    fn index(&self, node: Node<'a>, opening: Node, call: Node<'a>, owner: usize) -> String {
        let whole = &self.source[node.start_byte()..opening.start_byte()];
        let places = child(call, "arguments").map(|places| self.rewritten(places, owner));
        let places = places.unwrap_or_default();
        format!("dice_by_letter(@(dice_1) dice_1({places}), {whole})")
    }

    /// Rewrites an assignment. One into wide text, as in `s(2) = 'x'`, calls `dice_put_letters`.
    fn assignment(&self, node: Node<'a>, left: Node<'a>, right: Node<'a>, owner: usize) -> String {
        let is_indexed = index_opening(left).is_some();
        let name = callee(left).filter(|&name| is_indexed && self.is_wide(name, owner));
        let Some(name) = name.map(|name| self.text(name)) else {
            return self.copy(node, |part| {
                if part == left {
                    self.text(part).to_owned()
                } else {
                    self.rewritten(part, owner)
                }
            });
        };

        // The indices become ordinary arguments, so `end` and `:` must be spelt out.
        let places = arguments(left);
        let last = |position: usize| match places.len() {
            1 => format!("dice_by_letter(@numel, {name})"),
            _ => format!("dice_by_letter(@size, {name}, {})", position + 1),
        };
        let mut indices = places.iter().enumerate().map(|(position, &place)| {
            let place = self.replace_end(place, &last(position), owner);
            format!("({})", if place == ":" { "':'" } else { &place })
        });
        let places = indices.join(", ");
        let continued = self.source[..right.start_byte()][left.end_byte()..].matches('\n');
        let breaks = " ...\n".repeat(continued.count());
        let part = self.rewritten(right, owner);
        format!("{name} = dice_put_letters('{name}', {{{places}}}, {breaks}{part})")
    }

    /// Rewrites the index `node`, with the expression `last` in place of its own `end`.
    fn replace_end(&self, node: Node<'a>, last: &str, owner: usize) -> String {
        match node.kind() {
            "end_keyword" => last.to_owned(),
            "binary_operator" | "range" | "parenthesis" | "matrix" | "row" => {
                self.copy(node, |part| self.replace_end(part, last, owner))
            }
            _ => self.rewritten(node, owner),
        }
    }
}
