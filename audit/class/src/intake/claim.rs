//! Which platform, if any, named the files of a download. One name proves little, so all are weighed together.

use std::{collections::HashSet, sync::LazyLock};

use audit_run::sys::regex;
use itertools::Itertools;
use regex::Regex;

use super::{
    download::Node,
    labels::{Label, Platform},
    layout::Layout,
    names,
};

/// A download, as it is if `platform` named its files.
pub struct Claim<'a> {
    pub platform: Platform,
    pub named: Vec<(Label, &'a Node<'a>)>,
    pub others: Vec<&'a Node<'a>>,
    /// How many of the named lie at the top, and from how many folders and zips the rest come.
    at_top: usize,
    sections: usize,
}

impl<'a> Claim<'a> {
    /// The believable claim that accounts for the most of `level`. With `opens`, its folders and zips are looked into.
    pub fn best(level: &[&'a Node<'a>], opens: bool) -> Option<Self> {
        let claims = Platform::ALL.map(|platform| Self::of(platform, level, opens));
        let believable = claims.into_iter().filter(Self::is_believable);
        let weight = |claim: &Self| {
            (
                claim.named.len(),
                claim.is_telling().then_some(claim.platform),
            )
        };
        believable.rev().max_by_key(weight)
    }

    pub fn of(platform: Platform, level: &[&'a Node<'a>], opens: bool) -> Self {
        // The grader may have unpacked a student's archive beside itself.
        let files = level.iter().filter(|node| !node.is_folder());
        let stems: HashSet<_> = files.map(|file| names::stem(&file.name)).collect();
        let label = |node: &&Node| {
            let unpacked = node
                .name
                .strip_suffix('/')
                .filter(|name| stems.contains(name));
            platform.label(unpacked.unwrap_or(&node.name))
        };
        let labels = level.iter().map(label).collect_vec();
        let is_one_owner = labels.iter().flatten().map(|one| &one.owner).all_equal();
        let mut claim = Self {
            platform,
            named: vec![],
            others: vec![],
            at_top: 0,
            sections: 0,
        };
        for (&node, label) in level.iter().zip(labels) {
            // A download's own name, such as `lab_1_2026_all.zip`, can look like one of Canvas's.
            let least = match (&label, platform) {
                (None, _) => Some(1),
                (Some(_), Platform::Canvas) if is_one_owner => Some(2),
                _ => None,
            };
            let inner = least.filter(|_| opens).and_then(|least| {
                let inner = Self::of(platform, &node.inside().iter().collect_vec(), opens);
                (inner.people() >= least.max(inner.other_works())).then_some(inner)
            });
            match (inner, label) {
                (Some(inner), _) => {
                    claim.named.extend(inner.named);
                    claim.others.extend(inner.others);
                    claim.sections += inner.sections.max(1);
                }
                (None, Some(label)) => {
                    claim.named.push((label, node));
                    claim.at_top += 1;
                }
                (None, None) => claim.others.push(node),
            }
        }
        claim
    }

    pub fn layout(&self) -> Layout {
        match self.platform {
            Platform::Canvas => Layout::Canvas,
            Platform::CanvasQuiz => Layout::CanvasQuiz,
            Platform::Blackboard => Layout::Blackboard,
            Platform::Moodle if self.are_groups() => Layout::MoodleGroups,
            Platform::Moodle => Layout::Moodle,
        }
    }

    fn are_groups(&self) -> bool {
        static GROUP: LazyLock<Regex> = LazyLock::new(|| {
            regex(r"(?i)\b(?:gro[eu]pe?|grupp?[aeo]|team|[eé]quip[eo]|pair)(?:\b|[0-9])[^-]*\z")
        });
        let groups = self.labels().filter(|label| GROUP.is_match(&label.owner));
        2 * groups.count() >= self.named.len() || self.labels().any(|label| label.id.is_empty())
    }

    /// Whether the names are hard to give by chance. Canvas's are just two numbers, so there it takes two people.
    pub fn is_telling(&self) -> bool {
        let owners = || self.labels().map(|label| &*label.owner);
        match self.platform {
            Platform::Canvas => !owners().all_equal() || owners().all(|owner| owner == "anon"),
            Platform::Blackboard => {
                let is_one_assignment = owners().map(|owner| owner.split('_').next()).all_equal();
                let is_sure = |(label, node): &(Label, &Node)| {
                    // Canvas writes its names in lower case.
                    let is_like_canvas = !label.owner.contains(char::is_uppercase)
                        && owners().all_equal()
                        && Platform::Canvas.label(&node.name).is_some();
                    label.original.is_empty()
                        || (node.name.contains("_attempt_") && !is_like_canvas)
                };
                is_one_assignment && self.named.iter().any(is_sure)
            }
            Platform::CanvasQuiz | Platform::Moodle => true,
        }
    }

    fn is_believable(&self) -> bool {
        let is_most = self.people() > self.other_works();
        match self.platform {
            _ if self.named.is_empty() => false,
            Platform::Canvas if !self.has_canvas_ids() => false,
            Platform::Canvas if !self.is_telling() => is_most && self.sections <= 1,
            Platform::Canvas => is_most || (self.at_top > 1 && self.works().nth(1).is_some()),
            Platform::Blackboard if !self.is_telling() => is_most,
            _ => is_most || self.at_top > 0,
        }
    }

    /// In Canvas an id has one name, and no name is like `cs120_lab`.
    fn has_canvas_ids(&self) -> bool {
        let is_course = |name: &str| name.contains('_') && name.contains(char::is_numeric);
        let people = self.labels().map(|label| (&label.id, &label.owner));
        let odd = self.works().filter(|label| is_course(&label.owner));
        people.unique().map(|(id, _)| id).all_unique() && odd.count() < 2
    }

    fn labels(&self) -> impl Iterator<Item = &Label> {
        self.named.iter().map(|(label, _)| label)
    }

    fn works(&self) -> impl Iterator<Item = &Label> {
        let works = self.named.iter().filter(|(_, node)| is_work(node));
        works.map(|(label, _)| label)
    }

    fn people(&self) -> usize {
        self.labels().unique_by(|one| (&one.owner, &one.id)).count()
    }

    fn other_works(&self) -> usize {
        self.others.iter().filter(|node| is_work(node)).count()
    }
}

fn is_work(node: &Node) -> bool {
    node.is_container() || (node.is_source() && !names::is_solution(&node.name))
}
