//! Reads a printed number's *label*: what the words around it say that it is.
//!
//! In "Well done! After 12 rounds, your score is 55 points", the *lead* of 55 is its sentence up to
//! the number, and its *clause* is the part that names it, "your score is". Its *unit* is "points".
//! The 12 is an *aside*: a number that only qualifies the statement about another.

use itertools::{Itertools, iproduct};

/// Words for a score, in several languages.
const SCORES: &[&str] = &[
    "score", "scored", "scores", "points", "point", "pts", "result", "puntos", "puntaje",
    "puntuacion", "puntuación", "pontos", "pontuacao", "pontuação", "punti", "punteggio", "punkte",
    "punktzahl", "punktestand", "endpunktzahl", "gesamtpunktzahl", "ergebnis", "endergebnis",
    "endstand", "punten", "poäng", "poeng", "skor", "puan", "wynik", "punkty", "счёт", "счет",
    "очков", "очки", "得分", "分数", "总分", "点数", "スコア", "점수",
];
const TOTALS: &[&str] = &[
    "total", "totale", "gesamt", "sum", "overall", "got", "earned", "collected",
];
/// Words that speak of the end of the game.
const FINALS: &[&str] = &[
    "final", "finale", "finished", "finish", "ended", "ending", "won", "win", "wins", "winning",
    "grand", "endpunktzahl", "endergebnis", "endstand", "最终",
];
const ROUNDS: &[&str] = &["rounds", "turns"];
/// Things that a program may count, other than points.
const COUNTS: &[&str] = &[
    "rounds", "turns", "throws", "rolls", "tries", "attempts", "dice", "doubles", "games", "times",
    "seconds", "resets", "ones", "twos", "threes", "fours", "fives", "sixes",
];
/// Words that make a number something other than the final score, as in "Best score: 25".
const STATISTICS: &[&str] = &[
    "average", "avg", "mean", "median", "mode", "std", "deviation", "per", "max", "maximum",
    "highest", "high", "best", "biggest", "largest", "min", "minimum", "lowest", "worst", "lost",
    "wiped", "bonus", "expected", "theoretical", "probability", "percent", "percentage", "chance",
    "elapsed", "previous", "extra",
];
/// Parts of a game, whose scores are not the game's, as in "Final round score: 5".
const PARTS: &[&str] = &["round", "turn", "throw", "roll", "die"];
/// Words that make the number after them an aside, as the 12 in "Score after 12 rounds: 55".
const ASIDES: &[&str] = &[
    "across", "after", "all", "during", "for", "from", "game", "in", "over", "player", "round",
    "seed", "these", "turn", "within",
];
/// What may stand between a noun and its number.
const LINKS: &[&str] = &[
    "is", "was", "were", "are", "of", "played", "taken", "rolled", "thrown", "used", "needed",
    "it", "took", "you",
];
const FOREIGN_LINKS: &[&str] = &[
    "de", "di", "von", "van", "es", "est", "ist", "è", "é", "är", "fue", "foi", "beträgt",
];
/// Words that do not change what a sentence says about the score.
const FILLERS: &[&str] = &[
    "a", "achieved", "after", "all", "an", "and", "ans", "are", "at", "came", "congrats",
    "congratualtions", "congratulations", "current", "dice", "done", "end", "fifty", "for", "game",
    "has", "have", "in", "is", "it", "just", "left", "my", "no", "now", "of", "on", "over",
    "player", "reached", "rounds", "s", "t", "that", "the", "this", "turns", "ve", "was", "well",
    "with", "you", "your",
];

/// What a number is called, from the weakest claim to be the final score to the strongest.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) enum Label {
    /// A count of rounds, dice or the like.
    Count,
    /// Anything else that is not the score.
    Other,
    /// The words are unknown, or they mention a score and more, as in "You won by 5 points".
    Unclear,
    /// The number has no words of its own, as in "ans = 55".
    Bare,
    /// The words plainly name a score, as in "Total: 55".
    Score,
    /// The words name the score at the end, as in "You won with 55 points".
    Final,
}

/// A number's label, with further details of its wording.
#[derive(Clone, Debug)]
pub(crate) struct Labelled {
    pub label: Label,
    /// The clause before the number, in lower case.
    pub words: String,
    /// Whether the words leave no other reading, as "Your score is" does and "Winning score" does
    /// not.
    pub is_explicit: bool,
    pub counts_rounds: bool,
    /// Whether the clause has neither "score" nor "total", as in "You got 50 points".
    pub by_unit: bool,
    /// Whether the number is called a total, or the player's own.
    pub is_emphatic: bool,
}

fn matches_any(list: &[&str], word: &str) -> bool {
    // Chinese, Japanese and Korean words may be joined to their neighbours, so match them anywhere.
    let is_unspaced = |known: &str| known.starts_with(|c| c >= '\u{3000}');
    list.iter()
        .any(|&known| known == word || (is_unspaced(known) && word.contains(known)))
}

fn is_in_lists(lists: &[&[&str]], word: &str) -> bool {
    lists.iter().any(|list| matches_any(list, word))
}

fn last_is_one_of(list: &[&str], words: &[String]) -> bool {
    words.last().is_some_and(|word| matches_any(list, word))
}

/// Whether `words` speak of nothing but the score and the end of the game.
fn are_plain(words: &[String]) -> bool {
    let mut words = words.iter();
    words.all(|word| is_in_lists(&[FILLERS, SCORES, TOTALS, FINALS], word))
}

fn any_of(list: &[&str], words: &[String]) -> bool {
    words.iter().any(|word| matches_any(list, word))
}

/// The words of `text`, in lower case. `totalScore` and `total_score` are two words each.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, c) in std::iter::once(' ').chain(text.chars()).tuple_windows() {
        if before.is_lowercase() && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(if c.is_alphabetic() { c } else { ' ' }.to_lowercase());
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split(['!', '?', '|', '│'])
        .flat_map(|part| part.split(". "))
}

/// Trims the cell border or the dots between a label and its number, as in `| Score |  55 |` or
/// `Score ... 55`. Otherwise they would be read as the end of a sentence.
fn without_leader(lead: &str) -> &str {
    let label = lead.trim_end_matches(['|', '│', '.', ' ', '\t']);
    let cell = label.rsplit(['|', '│']).next().unwrap_or_default();
    if cell.contains(is_digit) || !cell.contains(char::is_alphabetic) {
        lead
    } else {
        label
    }
}

/// Whether the number between `lead` and `after` is an aside, as the 12 in "Score after 12
/// rounds: 55", or the 35 in "Score with 35 dice: 278".
fn is_aside(lead: &str, after: &str) -> bool {
    let past_unit = after
        .trim_start()
        .trim_start_matches(char::is_lowercase)
        .trim_start();
    let introduces_value = past_unit.starts_with([':', '=']);
    let last = words(lead)
        .pop()
        .filter(|_| lead.trim_end().ends_with(char::is_alphabetic));
    after.trim_start().starts_with("->")
        || last.is_some_and(|word| {
            matches_any(ASIDES, &word)
                || (introduces_value && matches_any(&["with", "of", "on"], &word))
        })
}

/// The word that directly follows a number, as "points" does in "55 points". A word that labels the
/// next number is no unit, as in "Score: 55 Rounds: 12".
fn unit(lead: &str, after: &str) -> Option<String> {
    let text = after.trim_start_matches([' ', '-']);
    let (word, rest) = text.split_at(
        text.find(|c: char| !c.is_alphabetic())
            .unwrap_or(text.len()),
    );
    let labels_next = rest
        .trim_start()
        .starts_with(|c: char| c == ':' || c == '=' || is_digit(c));
    (!word.is_empty() && (!labels_next || is_aside(lead, after))).then(|| word.to_lowercase())
}

/// Returns the words of `lead` that name the number. They start after the last comma, semicolon,
/// opening bracket or earlier number.
fn clause(lead: &str) -> Vec<String> {
    let last_part = |text: &str| {
        let mut parts = text.rsplit([',', ';', '(']).map(words);
        parts.find(|part| !part.is_empty()).unwrap_or_default()
    };
    let Some((earlier, own)) = lead.rsplit_once(is_digit) else {
        return last_part(lead);
    };
    let earlier = earlier.trim_end_matches(is_digit);
    // In "12 rounds total 55", the word "rounds" belongs to the earlier number.
    let earlier_unit = unit(earlier, own)
        .filter(|unit| matches_any(COUNTS, unit) || matches_any(&["points", "point", "pts"], unit));
    let own = earlier_unit
        .and_then(|unit| own.trim_start().strip_prefix(&unit))
        .unwrap_or(own);
    let is_link =
        words(own).iter().all(|word| matches_any(LINKS, word)) && !own.contains([',', ';', '(']);
    // In "Score after 12 rounds: 55", the clause of 55 comes before the aside.
    if is_link && is_aside(earlier, own) && !earlier.contains(is_digit) {
        last_part(earlier)
    } else {
        last_part(own)
    }
}

/// What `clause` counts, if anything. For "total number of rounds played", it is "rounds".
fn counted(clause: &[String]) -> Option<&str> {
    let noun = clause.iter().rposition(|word| !matches_any(LINKS, word))?;
    let (rest, word) = (&clause[..noun], &clause[noun]);
    // "Total rounds" counts rounds, and "total over the rounds" does not.
    let mut further = rest
        .iter()
        .rev()
        .skip_while(|word| matches_any(&["number", "of", "num", "no"], word))
        .skip(1);
    let is_score = any_of(SCORES, rest)
        || any_of(&["all"], rest)
        || further.any(|word| matches_any(TOTALS, word));
    let is_count =
        matches_any(COUNTS, word) || (clause.len() == 1 && matches_any(&["round", "turn"], word));
    (is_count && !is_score).then_some(word)
}

/// Whether `words` may be about the score needed to win, as "Winning score" and "You reached" may.
fn may_be_goal(words: &[String]) -> bool {
    let is_of_winning = any_of(&["won", "win", "wins", "winning", "ending"], words)
        && !any_of(&["with", "on", "your"], words);
    is_of_winning || any_of(&["reached"], words) || words.last().is_some_and(|word| word == "over")
}

pub fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// Whether the text `before` a number ends by calling it a score, as "Your total is now: " does.
pub fn is_called_score(before: &str) -> bool {
    ends_on(
        before,
        &["score", "total"],
        &["is", "now", "of", "isnow", "nowis"],
    )
}

/// Whether the text `before` a number ends by calling it the round number, as "Turn no. " does.
pub fn is_called_round(before: &str) -> bool {
    let nouns = [
        "round", "turn", "ronda", "rodada", "runde", "ronde", "manche", "tour", "turno", "раунд",
        "回合",
    ];
    ends_on(before, &nouns, &["number", "num", "no", "count", "is"])
        && !before.to_lowercase().contains("this ")
}

/// Whether `noun` is the whole label at the end of `before`, as "round" is in "Round 3".
pub fn is_called_just(noun: &str, before: &str) -> bool {
    let own = before.rsplit(|c| is_digit(c) || c == '\n').next();
    words(own.unwrap_or(""))
        .join(" ")
        .trim_start_matches("current ")
        == noun
}

/// Whether `before` ends with one of `nouns`, or with that and one of `links`, however they are
/// spaced.
fn ends_on(before: &str, nouns: &[&str], links: &[&str]) -> bool {
    let letters = words(before.rsplit(is_digit).next().unwrap_or("")).concat();
    let mut endings = iproduct!(nouns, links.iter().chain(&[""]));
    endings.any(|(noun, link)| {
        letters
            .strip_suffix(link)
            .is_some_and(|rest| rest.ends_with(noun))
    })
}

/// Labels a number from the text `before` and `after` it on its line, and the `heading` above.
pub(crate) fn label(heading: &str, before: &str, after: &str) -> Labelled {
    // A number that starts its line is labelled by the heading, unless it is one of a row.
    let is_row = after.contains(is_digit) && !after.contains(char::is_alphabetic);
    let is_headed =
        !before.contains(char::is_alphanumeric) && !heading.contains(is_digit) && !is_row;
    let lead = if is_headed {
        heading.trim_end_matches(['!', '.', ' '])
    } else {
        before
    };

    // Cut out the number's sentence, and the words next to the number on each side.
    let lead = sentences(without_leader(lead)).last().unwrap_or_default();
    let tail = sentences(after).next().unwrap_or_default();
    let sentence = [words(lead), words(tail)].concat();
    let clause = clause(lead);
    let mut tail_parts = tail.split(|c| is_digit(c) || ",;(".contains(c));
    let following = words(tail_parts.next().unwrap_or_default());
    let unit = unit(lead, after);
    let has_unit = |list| unit.as_deref().is_some_and(|unit| matches_any(list, unit));

    // Look for signs that the number is not the score. A face is written as in "Total 6s: 30".
    let counted = counted(&clause).filter(|_| !has_unit(SCORES));
    let is_face = following.first().is_some_and(|word| word == "s") && !after.starts_with(' ');
    let is_dice_total = clause
        .windows(2)
        .any(|pair| pair[0] == "dice" && matches_any(&["total", "sum"], &pair[1]));
    let is_other = is_face
        || is_dice_total
        || (is_aside(lead, after) && !has_unit(SCORES))
        || after.trim_start().starts_with('%')
        || any_of(STATISTICS, &clause)
        || any_of(&["per", "average"], &following);

    // Look for signs that it is the score, as in "You have 55", "Total: 55" or "You won with 55".
    let player_has = last_is_one_of(&["has", "have"], &clause) && unit.is_none();
    let names_score = any_of(SCORES, &clause) || any_of(TOTALS, &clause) || player_has;
    let finishes_with = any_of(FINALS, &clause) && last_is_one_of(&["with", "on"], &clause);
    let is_plain = are_plain(&sentence);
    let is_english = sentence
        .iter()
        .any(|word| word.len() > 2 && is_in_lists(&[FILLERS, COUNTS, LINKS, PARTS], word));

    let label = if has_unit(COUNTS) || counted.is_some() {
        Label::Count
    } else if is_other {
        Label::Other
    } else if names_score || finishes_with || has_unit(SCORES) {
        let leads_to_number = clause
            .last()
            .is_some_and(|word| is_in_lists(&[SCORES, TOTALS, FINALS, LINKS, FOREIGN_LINKS], word));
        let says_final = any_of(FINALS, &clause)
            && ((names_score && (leads_to_number || has_unit(SCORES))) || finishes_with)
            && !any_of(PARTS, &clause);
        if says_final || (is_plain && any_of(FINALS, &sentence)) {
            Label::Final
        } else if is_plain {
            Label::Score
        } else {
            Label::Unclear
        }
    } else if (lead.contains(is_digit) || is_row) && clause.is_empty() {
        Label::Other
    } else if sentence.is_empty() || sentence == ["ans"] || (is_headed && is_plain) {
        Label::Bare
    } else if is_english {
        Label::Other
    } else {
        Label::Unclear
    };

    // A greeting or a name may come before the words that address the player.
    let you = clause
        .iter()
        .rposition(|word| matches_any(&["you", "your"], word));
    let from_you = &clause[you.unwrap_or(0)..];
    Labelled {
        label,
        is_explicit: are_plain(from_you)
            && are_plain(&following)
            && !may_be_goal(from_you)
            && !after.starts_with('+'),
        counts_rounds: has_unit(ROUNDS) || counted.is_some_and(|noun| matches_any(ROUNDS, noun)),
        by_unit: !any_of(&["score", "total"], &clause),
        is_emphatic: any_of(&["total", "you", "your"], &clause),
        words: clause.join(" "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_number_gets_the_label_that_a_reader_would_give_it() {
        use Label::*;
        for (line, expected) in [
            ("Your final score is #", Final),
            ("finalScore = #", Final),
            ("Game over! You ended with # points", Final),
            ("Finished on #", Final),
            ("Puntuación final: #", Final),
            ("You reached a score of # in 12 rounds", Score),
            ("Score after 12 rounds: #", Score),
            ("Total after all rounds: #", Score),
            ("Rounds: 12, score: #", Score),
            ("Score: # Rounds: 12", Score),
            ("Score: 55 Rounds: #", Count),
            ("You reached a score of 55 in # rounds", Count),
            ("Total number of dice rolled: #", Count),
            ("Total rounds played: #", Count),
            ("Average of total points per round: #", Other),
            ("Your best score was #", Other),
            ("Thanks for playing #", Other),
            ("You rolled a double 6 twice for # points", Unclear),
            ("Final round score: #", Unclear),
            ("Final score 55 in 12 rounds (# s).", Other),
            ("You won with 55 points, # over", Other),
            ("You won by # points", Unclear),
            ("You finished # points above the line", Unclear),
            ("Final roll total: #", Unclear),
            ("Total #s: 30", Other),
            ("Total score for all # rounds: 376", Count),
            ("Total score for all 25 rounds: #", Score),
            ("Total score after round #: 376", Other),
            ("| Final score   |    # |", Final),
            ("| Rounds played |    # |", Count),
            ("| Score 55 | # |", Bare),
            ("Total score ....... #", Score),
            ("Final score for player #: 50", Other),
            ("Final score for player 1: #", Final),
            ("Final score of game 1 is #", Final),
            ("Total score with # dice: 278", Count),
            ("Total score with 35 dice: #", Score),
            ("Score: # -> 50", Other),
            ("Your dice total is #", Other),
            ("No dice left, total: #", Score),
            ("After 20 rounds the player has #", Score),
            ("Final Score Games #", Unclear),
            ("Vous avez obtenu un score final de #", Final),
            ("Kolot: #", Unclear),
            ("-----#-----", Bare),
            ("ans = #", Bare),
        ] {
            let (before, after) = line.split_once('#').unwrap();
            assert_eq!(label("", before, after).label, expected, "{line}");
        }
        assert_eq!(label("Your final score is", "    ", "").label, Final);
    }

    /// The messages are those of "The final score" in docs/judging-matlab.md.
    #[test]
    fn words_that_may_mean_the_target_are_not_explicit() {
        for (before, after, expected) in [
            ("Your final score is ", "", true),
            ("You won with ", " points!", true),
            ("Winning score: ", "", false),
            ("You reached ", " points!", false),
        ] {
            assert_eq!(label("", before, after).is_explicit, expected, "{before}");
        }
    }
}
