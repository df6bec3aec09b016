//! Further inputs, made by changing the numbers in a teacher's own.

use itertools::Itertools;
use prng::Matlab;

use crate::numbers::{Notation, Number, NumberReader};

const MAX_BYTES: usize = 2000;
const TIES: f64 = 0.2;

/// Up to `count` new inputs, the same each time. A number stays if it looks like a count of what follows,
/// or if every input starts or ends with it. The others range from the least to twice the greatest,
/// and as far below 0 if any is negative. A slip often shows only in a tie, so some repeat their neighbour.
pub fn of(inputs: &[&[u8]], count: usize) -> Vec<Vec<u8>> {
    let reader = NumberReader::new(Notation::Local, r"[\p{L}_][\p{L}_0-9]*");
    let short = inputs.iter().filter(|input| input.len() <= MAX_BYTES);
    let texts = short.filter_map(|input| str::from_utf8(input).ok());
    let all = texts
        .map(|text| (text, reader.read(text).collect_vec()))
        .collect_vec();
    let is_everywhere = |pick: fn(&[Number]) -> Option<f64>| {
        all.len() > 1 && all.iter().map(|(_, numbers)| pick(numbers)).all_equal()
    };
    let is_count =
        |numbers: &[Number]| numbers.len() > 1 && numbers[0].value + 1.0 == numbers.len() as f64;
    let keeps_first = all.iter().all(|(_, numbers)| is_count(numbers))
        || is_everywhere(|numbers| Some(numbers.first()?.value));
    let keeps_last = is_everywhere(|numbers| Some(numbers.last()?.value))
        || matches!(&all[..], [(_, numbers)] if numbers.last().is_some_and(|last| last.value <= 0.0));
    let free = all.iter().map(|(text, numbers)| {
        let range = usize::from(keeps_first)..numbers.len().saturating_sub(keeps_last.into());
        (*text, numbers.get(range).unwrap_or_default())
    });
    let free = free.collect_vec();
    let numbers = || free.iter().flat_map(|(_, numbers)| *numbers);
    let Some((least, greatest)) = numbers().map(|number| number.value).minmax().into_option()
    else {
        return vec![];
    };
    let decimals = numbers()
        .map(|number| number.decimals)
        .max()
        .unwrap_or(0)
        .min(8);
    let high = greatest.max(2.0 * greatest);
    let low = if least < 0.0 { least.min(-high) } else { least };
    let mut rng = Matlab::new(1);
    let vary = |&(text, numbers): &(&str, &[Number])| {
        let (mut varied, mut last) = (text.to_owned(), None);
        for number in numbers.iter().rev() {
            let tie = last.filter(|_| rng.rand() < TIES);
            let value = *last.insert(tie.unwrap_or_else(|| low + rng.rand() * (high - low)));
            varied.replace_range(number.start..number.end(), &format!("{value:.decimals$}"));
        }
        varied.into_bytes()
    };
    let varied = free.iter().cycle().take(3 * count).map(vary).unique();
    varied
        .filter(|varied| !inputs.contains(&&varied[..]))
        .take(count)
        .collect()
}
