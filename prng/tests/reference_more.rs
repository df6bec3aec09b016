//! Every case of `matlab-more.json` in the reference collection: `randn`, `randperm(n, k)`, the
//! saved state and the legacy generators.

use std::{env, fs, path::Path};

use prng::{
    Error, Matlab,
    matlab::{
        Matrix,
        legacy::{self, V4, V5Normal, V5Uniform},
    },
};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
struct Case {
    call: String,
    /// A number, or "all".
    decimals: Value,
    /// Positions from 1.
    at: Option<Vec<usize>>,
    values: Vec<f64>,
}

fn doubles(values: impl IntoIterator<Item = impl TryInto<i64>>) -> Vec<f64> {
    values
        .into_iter()
        .filter_map(|value| Some(value.try_into().ok()? as f64))
        .collect()
}

fn row(matrix: Result<Matrix<f64>, Error>) -> Result<Vec<f64>, Error> {
    matrix.map(Matrix::into_vec)
}

/// The Rust for a line of MATLAB.
fn port(call: &str) -> Result<Vec<f64>, Error> {
    let numbers = call
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok());
    let numbers: Vec<usize> = numbers.collect();
    let shape = call.replace(|c: char| c.is_ascii_digit(), "");
    let seed = numbers.first().map_or(0, |&seed| seed as u32);
    let mut rng = Matlab::new(seed);
    Ok(match (shape.as_str(), &numbers[..]) {
        ("rng(); z = randn(,); z(at)" | "rng(); randn(,)", &[_, m, n]) => {
            row(rng.randn_matrix(m, n))?
        }
        ("rng('default'); randn(,)", &[m, n]) => row(Matlab::default().randn_matrix(m, n))?,
        ("rng(,'twister'); y = .*randn(,)+; [mean(y) std(y) var(y)]", _) => {
            let y: Vec<_> = (0..1000).map(|_| 5.0 * rng.randn() + 500.0).collect();
            let mean = y.iter().sum::<f64>() / 1000.0;
            let variance = y.iter().map(|y| (y - mean).powi(2)).sum::<f64>() / 999.0;
            vec![mean, variance.sqrt(), variance]
        }
        _ if call.contains("normrnd") => {
            let calls = [
                (0.0, 1.0, 1),
                (2.0, 0.5, 16),
                (2.0, 0.5, 6),
                (-1.0, 2.0, 5),
                (1.0, 0.1, 3),
            ];
            let each = calls
                .into_iter()
                .flat_map(|(mu, sigma, count)| vec![(mu, sigma); count]);
            each.map(|(mu, sigma)| rng.randn() * sigma + mu).collect()
        }
        _ if call.starts_with("rs = RandStream('mt19937ar','Seed',3)") => {
            let mut rng = Matlab::new(3);
            rng.rand_matrix(1, 3)?;
            rng.randn_matrix(1, 2)?;
            doubles(rng.randi_matrix(1, 5, 1, 4)?)
        }
        _ if call.starts_with("s = RandStream('mt19937ar','Seed',0)") => {
            let mut rng = Matlab::default();
            doubles([rng.randperm(6)?, rng.randperm_k(10, 3)?].concat())
        }
        ("rng(); randperm(,)", &[_, n, k]) => doubles(rng.randperm_k(n, k)?),
        ("rng(); randperm(,), randperm(,)", &[_, n, k, ..]) => {
            doubles([rng.randperm_k(n, k)?, rng.randperm_k(n, k)?].concat())
        }
        ("rng(); randperm(,), rand", &[_, n, k]) => {
            [doubles(rng.randperm_k(n, k)?), vec![rng.rand()]].concat()
        }
        ("rng(); s = rng; s.State(:)", &[.., last]) => doubles(rng.state()[..last].to_vec()),
        ("rng(); rand(,); s = rng; s.State", &[_, m, n]) => {
            rng.rand_matrix(m, n)?;
            doubles(rng.state())
        }
        ("rand('twister',); A = rand(,); A(:)", &[.., last]) => {
            row(legacy::twister(seed).rand_matrix(last, 1))?
        }
        ("randn('seed',); randn(,)", &[_, m, n]) => row(V4::new(seed).randn_matrix(m, n))?,
        ("rand('seed',); r = rand(,); r([ ])", _) => {
            let r = row(V4::new(seed).rand_matrix(1, 4))?;
            vec![r[0], r[3]]
        }
        ("rand(RandStream('mcg','Seed',),,)", &[_, seed, m, n]) => {
            row(V4::new(seed as u32).rand_matrix(m, n))?
        }
        ("r = rand(RandStream('mcg','Seed',),,); r([: ])", &[_, seed, m, ..]) => {
            let r = row(V4::new(seed as u32).rand_matrix(m, 1))?;
            [&r[..10], &r[m - 1..]].concat()
        }
        ("randi(RandStream('mcg','Seed',),,,)", &[_, seed, high, m, n]) => {
            doubles(V4::new(seed as u32).randi_matrix(1, high as i64, m, n)?)
        }
        ("rand('state',); r = rand(,); r(at)" | "rand('state',); rand(,)", &[_, m, n]) => {
            row(V5Uniform::new(seed).rand_matrix(m, n))?
        }
        ("randn('state',); randn(,)", &[_, m, n]) => row(V5Normal::new(seed).randn_matrix(m, n))?,
        ("randn('state',); z = randn(,); z(end)", &[_, m, _]) => {
            row(V5Normal::new(seed).randn_matrix(m, 1))?.split_off(m - 1)
        }
        ("rand('state',); rand(,); unidrnd(,,)-", _) => {
            let drawn = row(V5Uniform::new(seed).rand_matrix(12, 1))?;
            drawn[6..]
                .iter()
                .map(|u| (10_000.0 * u).ceil() - 1.0)
                .collect()
        }
        ("rng(); randsample(::,,true)", _) => doubles(
            rng.randi_matrix(1, 10, 1, 2)?
                .iter()
                .map(|place| 10 * place),
        ),
        ("rng(); randsample(,)", &[_, n, _]) => doubles([rng.randi(1, n as i64)?]),
        _ => panic!("no port of {call}"),
    })
}

#[test]
#[ignore = "needs the reference folder named by DICE_REFERENCE"]
fn reference_more_of_matlab() {
    let folder = env::var_os("DICE_REFERENCE").expect("DICE_REFERENCE names the reference folder");
    let text = fs::read_to_string(Path::new(&folder).join("matlab-more.json")).unwrap();
    let cases: Vec<Case> = serde_json::from_str(&text).unwrap();
    assert!(!cases.is_empty());
    for Case {
        call,
        decimals,
        at,
        values,
    } in cases
    {
        let mut drawn = port(&call).unwrap();
        if let Some(at) = at {
            drawn = at.iter().map(|position| drawn[position - 1]).collect();
        }
        assert_eq!(drawn.len(), values.len(), "{call}");
        for (drawn, published) in drawn.into_iter().zip(values) {
            // Half a unit in the last printed place, or none where every bit is known.
            let rounding = decimals
                .as_i64()
                .map_or(0.0, |places| 0.5 / 10_f64.powi(places as i32));
            let slack = if rounding > 0.0 {
                published.abs() * f64::EPSILON
            } else {
                0.0
            };
            assert!(
                (drawn - published).abs() <= rounding + slack,
                "{call}: {drawn}, not {published}"
            );
        }
    }
}
