//! What to answer when a script asks, so that it plays one game.

use itertools::{Itertools, chain};
use tree_sitter::Node;

use crate::read::tree::{
    arguments, callee, child, descendants, literal, parts, references, targets, text, text_value,
};

const COMPARISONS: [&str; 8] = [
    "strcmp", "strcmpi", "strncmpi", "isequal", "ismember", "matches", "contains", "startsWith",
];
const YES: [&str; 11] = [
    "y", "yes", "1", "start", "begin", "play", "p", "roll", "r", "go", "ok",
];
const NO: [&str; 11] = [
    "n", "no", "0", "q", "quit", "exit", "stop", "cancel", "end", "e", "x",
];

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
enum Answer {
    Number(i64),
    Text(String),
}

impl Answer {
    fn words(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.to_lowercase(),
        }
    }

    fn code(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => literal(text),
        }
    }
}

/// 0 for words that go on, 2 for words that stop, and 1 for any others.
fn reluctance(words: &str) -> u8 {
    let has = |list: &[&str]| {
        words
            .split(|c: char| !c.is_alphanumeric())
            .any(|word| list.contains(&word))
    };
    if has(&NO) { 2 } else { u8::from(!has(&YES)) }
}

/// One statement that asks.
pub struct Prompt {
    pub site: usize,
    /// The prompt's fixed text, in lower case.
    question: String,
    takes_text: bool,
    is_ignored: bool,
    /// The values that the script tests the answer against, or that a menu offers.
    expected: Vec<(Answer, String)>,
}

impl Prompt {
    /// Reads the prompting `call` in a `statement` of the script or function `owner`.
    pub fn read(site: usize, call: Node, statement: Node, owner: Node, source: &str) -> Self {
        let function = callee(call).map_or("", |name| text(name, source));
        let given = arguments(call);
        let texts_in = |nodes: &[Node]| {
            nodes
                .iter()
                .flat_map(|&node| values_in(node, source))
                .collect_vec()
        };
        let (question, rest) = given.split_at(given.len().min(1));
        let variable = statement
            .child(0)
            .filter(|_| statement.kind() == "assignment")
            .map(targets);
        let variable = variable.and_then(|names| Some(text(*names.first()?, source)));

        let tested = match variable {
            Some(variable) => tests_of(variable, owner, source),
            None => vec![statement],
        };
        let asked = texts_in(&given);
        let mut expected = texts_in(&tested);
        expected.retain(|answer| variable.is_some() || !asked.contains(answer));
        let mut expected = expected
            .into_iter()
            .map(|answer| (answer.clone(), answer.words()))
            .collect_vec();
        match function {
            "menu" => expected.extend(
                (1..)
                    .map(Answer::Number)
                    .zip(texts_in(rest).iter().map(Answer::words)),
            ),
            "questdlg" => {
                let buttons = chain(
                    texts_in(rest).into_iter().skip(1),
                    ["Yes", "No"].map(|word| Answer::Text(word.into())),
                );
                expected.extend(buttons.map(|button| (button.clone(), button.words())));
            }
            _ => {}
        }
        // A menu's own words say more about a choice than its number does.
        expected.reverse();
        let mut expected = expected
            .into_iter()
            .unique_by(|(answer, _)| answer.clone())
            .collect_vec();
        expected.reverse();
        Self {
            site,
            question: texts_in(question).iter().map(Answer::words).join(" "),
            takes_text: matches!(
                (function, given.len()),
                ("input", 2..) | ("inputdlg" | "questdlg", _)
            ),
            is_ignored: statement == call,
            expected,
        }
    }

    /// The answers worth a run of their own, likeliest to start a game first. `numbers` pairs
    /// a word in a question with the number that the handout has for it.
    fn choices(&self, numbers: &[(&str, i64)]) -> Vec<Answer> {
        let asks = |word: &str| self.question.contains(word);
        let asks_number = ["how many", "number"].into_iter().any(asks);
        let is_yes_or_no = ["y/n", "yes", "again"].into_iter().any(asks);
        let known = [("side", 6), ("player", 1), ("game", 1)];
        let named = chain(&known[..1], numbers)
            .chain(&known[1..])
            .filter(|(word, _)| asks(word));
        let named = named.map(|&(_, number)| Answer::Number(number));
        let mut expected = self
            .expected
            .iter()
            .sorted_by_key(|(_, words)| reluctance(words));
        let text = |text: &str| Answer::Text(text.to_owned());

        let choices = match expected.next() {
            _ if self.is_ignored => vec![text("")],
            Some((first, words)) => {
                // A script that only looks for a way out goes on for anything else.
                let other = match first {
                    Answer::Number(0) => Answer::Number(1),
                    Answer::Number(_) => Answer::Number(0),
                    Answer::Text(_) => text(if reluctance(words) == 2 { "y" } else { "n" }),
                };
                let mut all = chain([first], expected.map(|(answer, _)| answer))
                    .cloned()
                    .collect_vec();
                all.insert(if reluctance(words) == 2 { 0 } else { all.len() }, other);
                chain(named.filter(|_| asks_number), all).collect()
            }
            None if self.takes_text && is_yes_or_no => vec![text("y"), text("n")],
            None if self.takes_text && !asks_number => {
                vec![text(if asks("name") { "Player" } else { "" })]
            }
            None => chain!(
                named,
                [Answer::Number(1)],
                numbers.iter().map(|&(_, number)| Answer::Number(number))
            )
            .collect(),
        };
        choices.into_iter().unique().collect()
    }

    pub fn choice_count(&self, numbers: &[(&str, i64)]) -> usize {
        self.choices(numbers).len()
    }

    /// Two lists in Octave, to try in turn: from choice `first` on until the game is over, and
    /// the way out after it.
    pub fn answers(&self, numbers: &[(&str, i64)], first: usize) -> String {
        let spare = match self.takes_text {
            true => ["y", "yes", "1", "Player", "", "no", "n"]
                .map(|text| Answer::Text(text.into()))
                .to_vec(),
            false => [1, 2, 3, 5, 10, 0].map(Answer::Number).to_vec(),
        };
        let mut choices = self.choices(numbers);
        let is_reluctant = |answer: &Answer| {
            let label = self.expected.iter().find(|(known, _)| known == answer);
            reluctance(&label.map_or(answer.words(), |(_, words)| words.clone()))
        };
        let late = choices
            .iter()
            .sorted_by_key(|answer| is_reluctant(answer))
            .rev();
        let late = late
            .chain(spare.iter().rev())
            .unique()
            .map(Answer::code)
            .join(", ");
        let count = choices.len();
        choices.rotate_left(first % count.max(1));
        let early = chain(&choices, &spare)
            .unique()
            .map(Answer::code)
            .join(", ");
        format!("{{{{{early}}}, {{{late}}}}}")
    }
}

/// The literal texts and whole numbers under `node`.
fn values_in(node: Node, source: &str) -> Vec<Answer> {
    const MOST: usize = 20;
    let value = |(node, _): (Node, usize)| match node.kind() {
        "number" => text(node, source).parse().ok().map(Answer::Number),
        "string" => text_value(node, source).map(Answer::Text),
        _ => None,
    };
    descendants(node).filter_map(value).take(MOST).collect()
}

/// The expressions that `variable` is tested against for equality.
fn tests_of<'t>(variable: &str, owner: Node<'t>, source: &str) -> Vec<Node<'t>> {
    let mentions = |node: &Node| {
        references(*node)
            .iter()
            .any(|&name| text(name, source) == variable)
    };
    let tested = |(node, _): (Node<'t>, usize)| {
        let is_comparison =
            callee(node).is_some_and(|name| COMPARISONS.contains(&text(name, source)));
        let sides = match node.kind() {
            "comparison_operator" if child(node, "==").or(child(node, "~=")).is_some() => {
                parts(node)
            }
            "function_call" if is_comparison => arguments(node).into_iter().take(2).collect(),
            "switch_statement" => {
                let conditions = chain([node], parts(node))
                    .filter(|part| *part == node || part.kind() == "case_clause");
                conditions
                    .filter_map(|part| part.child_by_field_name("condition"))
                    .collect()
            }
            _ => vec![],
        };
        let (own, others): (Vec<_>, Vec<_>) = sides.into_iter().partition(mentions);
        if own.is_empty() { vec![] } else { others }
    };
    descendants(owner).flat_map(tested).collect()
}
