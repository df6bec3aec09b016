//! `randperm(n)`, and the three methods of `randperm(n, k)`.

use std::collections::HashMap;

use super::{FLINTMAX, matrix::try_with_capacity, uniform::Uniform};
use crate::Error;

/// Sorts each key's leading bits and its position together as one integer, and then settles the
/// few ties by the whole keys. Equal keys keep their order, as in MATLAB's sort.
pub(super) fn whole(source: &mut impl Uniform, n: usize) -> Result<Vec<usize>, Error> {
    let (mut keys, mut order) = (try_with_capacity(n)?, try_with_capacity(n)?);
    keys.resize(n, 0.0);
    source.fill(&mut keys);
    let position_mask = n.next_power_of_two() - 1;
    let leading = |key: f64| (key * (usize::MAX as f64 + 1.0)) as usize & !position_mask;
    order.extend(
        keys.iter()
            .zip(0..)
            .map(|(&key, position)| leading(key) | position),
    );
    order.sort_unstable();
    for tied in order
        .chunk_by_mut(|a, b| a ^ b <= position_mask)
        .filter(|tied| tied.len() > 1)
    {
        tied.sort_by(|a, b| keys[a & position_mask].total_cmp(&keys[b & position_mask]));
    }
    order
        .iter_mut()
        .for_each(|entry| *entry = (*entry & position_mask) + 1);
    Ok(order)
}

pub(super) fn part(source: &mut impl Uniform, n: usize, k: usize) -> Result<Vec<usize>, Error> {
    if k > n {
        return Err(Error::TooManyChosen);
    } else if n as u64 > FLINTMAX {
        return Err(Error::InexactBounds);
    }
    let mut chosen = try_with_capacity(k)?;
    if k == n {
        chosen.extend((n > 0).then_some(1));
        (2..=n).for_each(|value| shuffle_in(source, &mut chosen, value));
    } else if k >= n.div_ceil(4) {
        walk_up(source, &mut chosen, n, k);
    } else {
        draw_sparsely(source, &mut chosen, n, k)?;
    }
    Ok(chosen)
}

fn below(source: &mut impl Uniform, count: usize) -> usize {
    (source.next() * count as f64) as usize
}

fn shuffle_in(source: &mut impl Uniform, chosen: &mut Vec<usize>, value: usize) {
    let last = chosen.len();
    chosen.push(value);
    chosen.swap(last, below(source, last + 1));
}

/// Goes up through 1 to `n`. One draw tells how many numbers to pass over before the next is taken.
fn walk_up(source: &mut impl Uniform, chosen: &mut Vec<usize>, n: usize, k: usize) {
    let mut passed = 0;
    for wanted in (1..=k).rev() {
        let share = |passed: usize| wanted as f64 / (n - passed) as f64;
        let (fraction, mut chance) = (source.next(), share(passed));
        while fraction > chance {
            passed += 1;
            chance += (1.0 - chance) * share(passed);
        }
        passed += 1;
        shuffle_in(source, chosen, passed);
    }
}

/// Draws from the array 0 to `n - 1` without building it: only the cells that change are kept.
fn draw_sparsely(
    source: &mut impl Uniform,
    chosen: &mut Vec<usize>,
    n: usize,
    k: usize,
) -> Result<(), Error> {
    let mut changed = HashMap::new();
    changed.try_reserve(k).map_err(|_| Error::TooLarge)?;
    for last in (n - k..n).rev() {
        let (cell, moved) = (
            below(source, last + 1),
            changed.get(&last).copied().unwrap_or(last),
        );
        chosen.push(changed.insert(cell, moved).unwrap_or(cell) + 1);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Uniform for std::slice::Iter<'_, f64> {
        fn next(&mut self) -> f64 {
            *Iterator::next(self).unwrap()
        }
    }

    #[test]
    fn keys_that_tie_in_their_leading_bits_or_in_all_are_sorted_stably() {
        let keys = [0.5, 3e-300, 2e-300, 0.5, 2e-300, 0.25];
        assert_eq!(whole(&mut keys.iter(), 6), Ok(vec![3, 5, 2, 6, 1, 4]));
    }
}
