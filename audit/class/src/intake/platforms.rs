//! Undoing a learning platform's naming: whose each file is, and what they called it.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::LazyLock,
};

use audit_run::sys::{file, plain, regex};
use itertools::Itertools;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::{
    claim::Claim,
    download::Node,
    item::Item,
    labels::{Label, Platform, without_repeat},
    layout::Layout,
    names,
    student::{Enrolment, Person, Student},
};

/// Where a file goes when a later one has its name.
pub const EARLIER: &str = "earlier";

/// The students whom the platform named.
pub fn students(claim: &Claim, layout: Layout) -> Vec<Student> {
    let receipts = match claim.platform {
        Platform::Blackboard => blackboard_people(&claim.named),
        _ => HashMap::new(),
    };
    let mut students: BTreeMap<Person, Vec<(&Label, Item)>> = BTreeMap::new();
    for (label, node) in &claim.named {
        let is_group = layout == Layout::MoodleGroups && !label.id.is_empty();
        let named = || Person {
            name: label.owner.clone(),
            id: format!("{}{}", if is_group { Person::GROUP } else { "" }, label.id),
        };
        let person = receipts.get(&label.owner).cloned().unwrap_or_else(named);
        let files = node.items().map(|item| (label, item));
        students.entry(person).or_default().extend(files);
    }
    let is_vouched_for = claim.is_telling();
    let student = |(person, files): (Person, Vec<(&Label, Item)>)| {
        let labels = || files.iter().map(|(label, _)| label);
        let latest = labels().max_by_key(|label| (&label.attempt, label.upload));
        Student {
            enrolment: Enrolment {
                person,
                site: layout.site(),
                is_late: (layout == Layout::Canvas).then(|| labels().any(|label| label.is_late)),
                handed_in: latest.map(|label| (label.attempt.clone(), label.upload)),
                address: latest.and_then(|label| label.address.clone()),
            },
            is_vouched_for,
            items: restored(files),
        }
    };
    students.into_iter().map(student).collect()
}

/// Blackboard joins the assignment's name to the username, and both may hold `_`. A receipt
/// tells them apart, and gives the full name. Without one, the assignment is what all share.
fn blackboard_people(named: &[(Label, &Node)]) -> HashMap<String, Person> {
    static RECEIPT: LazyLock<Regex> =
        LazyLock::new(|| regex(r"\A\s*[^:\n]+:\s*(.+) \(([^()\n]+)\)"));
    let read = |(label, receipt): &(Label, &Node)| {
        let text: String = plain(&receipt.items().next()?.peek()?).nfc().collect();
        let [name, id] = RECEIPT.captures(&text)?.extract().1.map(str::to_owned);
        let is_theirs = label.owner.ends_with(&format!("_{id}"));
        is_theirs.then(|| (label.owner.clone(), Person { name, id }))
    };
    let receipts = named.iter().filter(|(label, _)| label.original.is_empty());
    let mut people: HashMap<_, _> = receipts.filter_map(read).collect();
    let by_receipt = people
        .iter()
        .map(|(owner, person)| &owner[..owner.len() - person.id.len()])
        .min();
    let owners = || named.iter().map(|(label, _)| &*label.owner);
    let first = owners().next().unwrap_or_default();
    let mut starts = first.rmatch_indices('_').map(|(end, _)| &first[..=end]);
    let shared = starts.find(|start| owners().all(|owner| owner.starts_with(start)));
    let assignment = by_receipt.or(shared).unwrap_or_default().to_owned();
    for owner in owners() {
        let username = owner.strip_prefix(&assignment).unwrap_or(owner);
        people.entry(owner.to_owned()).or_insert_with(|| Person {
            name: username.to_owned(),
            id: username.to_owned(),
        });
    }
    people
}

/// One student's files under their own names. Of those that share a name, the latest has it.
fn restored(files: Vec<(&Label, Item)>) -> Vec<Item> {
    let repeat = |label: &Label| without_repeat(&label.original).filter(|_| label.upload > 0);
    let age = |(label, _): &(&Label, Item)| {
        let count = repeat(label).map(|(_, count)| count);
        (label.attempt.clone(), label.upload, count)
    };
    let (mut items, mut taken) = (vec![], HashSet::new());
    let mut copies: HashMap<String, usize> = HashMap::new();
    let last_attempt = files.iter().map(|(label, _)| &label.attempt).max().cloned();
    for (label, item) in files.into_iter().sorted_by_cached_key(age).rev() {
        let given = match item.name.split_once('/') {
            Some((_, rest)) if label.original.is_empty() => rest.to_owned(),
            Some((_, rest)) => format!("{}/{rest}", label.original),
            None if label.original.is_empty() => continue,
            None => label.original.clone(),
        };
        let own = repeat(label).map_or(given.clone(), |(name, _)| name);
        let mut add = |name: String| {
            let is_folder = name.is_empty() || name.ends_with('/');
            let is_free = is_folder || taken.insert(name.clone());
            items.extend(is_free.then(|| Item {
                name,
                attempt: label.attempt.clone(),
                upload: label.upload,
                ..item.clone()
            }));
            is_free
        };
        // The student may have written `#include "dice-1.h"`, or `part-1.c` and `part-2.c`, after all.
        if own != given && file::has_extension(&given, &["h"]) {
            add(given.clone());
        }
        // A later attempt replaces a file, but a later zip need not hold what this one does.
        let is_replaced = Some(&label.attempt) < last_attempt.as_ref() && !names::is_zip(&given);
        if !add(own) && !is_replaced {
            let copy = copies.entry(given.clone()).or_default();
            *copy += 1;
            add(match copy {
                1 => format!("{EARLIER}/{given}"),
                _ => format!("{EARLIER}-{copy}/{given}"),
            });
        }
    }
    items
}
