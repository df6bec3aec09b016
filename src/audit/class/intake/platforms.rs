//! Undoing a learning platform's naming: whose each file is, and what they called it.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::LazyLock,
};

use itertools::Itertools;
use regex::Regex;

use super::{
    item::Item,
    names::{self, Label, Platform},
    roster::{Person, Student},
};
use crate::audit::judge::Assignment;
use crate::audit::sys::{file, plain, regex};

/// Where a file goes when a later one of the same attempt has its name.
const EARLIER: &str = "earlier";

/// What a platform's name for `item` says, if a platform can have named it.
pub fn label(item: &Item) -> Option<Label> {
    /// A camera names its pictures much as Canvas does.
    const CAMERAS: [&str; 4] = ["IMG", "PXL", "VID", "Screenshot"];
    let label = names::label(item.top().trim_end_matches('/'), item.name.contains('/'))?;
    (!label.is_canvas() || !CAMERAS.contains(&&*label.owner)).then_some(label)
}

/// How many people a platform has named among `items`. A student's own `run_1_100_out.txt` or
/// `hw_1_2_dice.c` looks like Canvas's, but lies among other files, and is alone as a program.
pub fn people(items: &[Item], assignment: &dyn Assignment) -> usize {
    let language = assignment.language();
    let is_mixed = items
        .iter()
        .any(|item| label(item).is_none() && !names::is_paperwork(&item.name));
    let is_sure = |label: &Label| !is_mixed || !label.is_canvas();
    let is_work =
        |label: &Label| language.is_source(&label.original) || names::is_zip(&label.original);
    let count = |counts: &dyn Fn(&Label) -> bool| {
        let labels = items.iter().filter_map(label).filter(counts);
        labels.map(|label| (label.owner, label.id)).unique().count()
    };
    match count(&is_work) {
        several @ 2.. => several,
        _ => count(&is_sure),
    }
}

/// The students whom a platform named among `items`, and the other items.
pub fn students(items: Vec<Item>) -> (Vec<Student>, Vec<Item>) {
    let (mut labelled, mut others) = (vec![], vec![]);
    for item in items {
        match label(&item) {
            Some(label) => labelled.push((label, item)),
            None => others.push(item),
        }
    }
    let blackboard = blackboard_people(&labelled);
    let mut students: BTreeMap<Person, Vec<(Label, Item)>> = BTreeMap::new();
    for (label, item) in labelled {
        let named = || Person {
            name: label.owner.clone(),
            id: label.id.clone(),
        };
        let person = blackboard.get(&label.owner).cloned().unwrap_or_else(named);
        students.entry(person).or_default().push((label, item));
    }
    let student = |(person, files): (Person, Vec<(Label, Item)>)| Student {
        person,
        is_late: files
            .iter()
            .map(|(label, _)| match label.platform {
                Platform::Canvas { is_late } => Some(is_late),
                _ => None,
            })
            .max()
            .flatten(),
        items: restored(files),
    };
    (students.into_iter().map(student).collect(), others)
}

/// Blackboard joins the assignment's name to the username, and both may hold `_`. A receipt
/// tells them apart, and gives the full name. Without one, the assignment is what all share.
fn blackboard_people(labelled: &[(Label, Item)]) -> HashMap<String, Person> {
    static RECEIPT: LazyLock<Regex> =
        LazyLock::new(|| regex(r"\A\s*[^:\n]+:\s*(.+?) \(([^()\n]+)\)"));
    let files = || {
        labelled
            .iter()
            .filter(|(label, _)| label.platform == Platform::Blackboard)
    };
    let mut people = HashMap::new();
    for (label, receipt) in files().filter(|(label, _)| label.original.is_empty()) {
        let text = plain(&receipt.peek().unwrap_or_default());
        if let Some(found) = RECEIPT
            .captures(&text)
            .filter(|found| label.owner.ends_with(&format!("_{}", &found[2])))
        {
            people.insert(
                label.owner.clone(),
                Person {
                    name: found[1].to_owned(),
                    id: found[2].to_owned(),
                },
            );
        }
    }
    let by_receipt = people
        .iter()
        .map(|(owner, person)| &owner[..owner.len() - person.id.len()])
        .min();
    let first = files().next().map_or("", |(label, _)| &label.owner);
    let mut starts = first.rmatch_indices('_').map(|(end, _)| &first[..=end]);
    let shared = starts.find(|start| files().all(|(label, _)| label.owner.starts_with(start)));
    let assignment = by_receipt.or(shared).unwrap_or_default().to_owned();
    for (label, _) in files() {
        let username = label
            .owner
            .strip_prefix(&assignment)
            .unwrap_or(&label.owner);
        people.entry(label.owner.clone()).or_insert_with(|| Person {
            name: username.to_owned(),
            id: username.to_owned(),
        });
    }
    people
}

/// One student's files under their own names. Of those that share a name, the latest has it.
fn restored(files: Vec<(Label, Item)>) -> Vec<Item> {
    let repeat =
        |label: &Label| names::without_repeat(&label.original).filter(|_| label.is_canvas());
    let age = |(label, _): &(Label, Item)| {
        (
            label.attempt.clone(),
            label.upload,
            repeat(label).map(|(_, count)| count),
        )
    };
    let (mut items, mut taken) = (vec![], HashSet::new());
    for (label, item) in files.into_iter().sorted_by_cached_key(age).rev() {
        let given = match item.name.split_once('/') {
            Some((_, rest)) if label.original.is_empty() => rest.to_owned(),
            Some((_, rest)) => format!("{}/{rest}", label.original),
            None if label.original.is_empty() => continue,
            None => label.original.clone(),
        };
        let own = repeat(&label).map_or(given.clone(), |(name, _)| name);
        let mut add = |name: String| {
            let is_free = name.is_empty() || taken.insert(name.clone());
            items.extend(is_free.then(|| Item {
                name,
                attempt: label.attempt.clone(),
                ..item.clone()
            }));
            is_free
        };
        // The student may have written `#include "dice-1.h"`, or `part-1.c` and `part-2.c`, after all.
        if file::has_extension(&given, &["h"]) {
            add(given.clone());
        }
        if !add(own) && label.attempt.is_empty() {
            add(format!("{EARLIER}/{given}"));
        }
    }
    items
}
