//! Collects what the judge reads from a submission's source without running it: its comments, the
//! functions that it calls, and its first `if` and `while`.

use audit_run::model::{Call, Outline};

use crate::read::{
    FileKind, Submission,
    tree::{arguments, descendants, line, string_value, text},
    vocabulary::makes_dice,
};

pub fn outline(submission: &Submission) -> Outline {
    let mut outline = Outline {
        is_whole: submission.unparsed_sources().count() == 0,
        is_function: submission.sources[0].kind == FileKind::Function,
        ..Outline::default()
    };
    for source in &submission.sources {
        let comments = source.comments.iter();
        outline
            .comments
            .extend(comments.map(|(line, text)| (source.location(*line), text.clone())));
        for (node, _) in descendants(source.root()) {
            let (location, word) = (source.location(line(node)), text(node, &source.text));
            match node.kind() {
                "if" => drop(outline.first_if.get_or_insert(location)),
                "while" => drop(outline.first_while.get_or_insert(location)),
                "identifier" | "command_name" if source.calls.contains(word) => {
                    let given = node.parent().into_iter().flat_map(arguments);
                    let texts = given.filter_map(|argument| string_value(argument, &source.text));
                    outline.calls.push(Call {
                        name: word.to_owned(),
                        is_random: makes_dice(word),
                        location,
                        texts: texts.collect(),
                    });
                }
                _ => {}
            }
        }
    }
    outline
}
