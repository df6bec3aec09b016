//! Every vector in the reference collection, which is kept outside the repository.

use std::{env, fs, path::Path};

use prng::{Course, Matlab, matlab::Matrix};
use serde::{Deserialize, de::DeserializeOwned};

fn load<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let folder = env::var_os("DICE_REFERENCE").expect("DICE_REFERENCE names the reference folder");
    let text = fs::read_to_string(Path::new(&folder).join(name)).expect("a readable file");
    let cases: Vec<T> = serde_json::from_str(&text).expect("a list of cases");
    assert!(!cases.is_empty(), "{name} has no cases");
    cases
}

#[derive(Deserialize)]
struct CourseCase {
    id: String,
    seed: (u32, u32),
    skip: u64,
    low: i32,
    high: i32,
    values: Vec<i32>,
}

#[test]
#[ignore = "needs the reference folder named by DICE_REFERENCE"]
fn reference_course_vectors() {
    for case in load::<CourseCase>("course.json") {
        let mut rng = Course::seeded(case.seed.0, case.seed.1);
        rng.jump(case.skip);
        for value in case.values {
            assert_eq!(
                rng.random_int(case.low, case.high),
                Ok(value),
                "{}",
                case.id
            );
        }
    }
}

#[derive(Deserialize)]
struct MatlabCase {
    id: String,
    seed: u32,
    skip: usize,
    #[serde(rename = "fn")]
    function: String,
    args: Vec<i64>,
    values: Vec<f64>,
    #[serde(default)]
    decimals: usize,
}

#[test]
#[ignore = "needs the reference folder named by DICE_REFERENCE"]
fn reference_matlab_vectors() {
    for case in load::<MatlabCase>("matlab.json") {
        let mut rng = Matlab::new(case.seed);
        rng.rand_matrix(1, case.skip).unwrap();
        let drawn = match (case.function.as_str(), case.args.as_slice()) {
            ("rand", &[rows, columns]) => rng
                .rand_matrix(rows as usize, columns as usize)
                .map(Matrix::into_vec),
            ("randi", &[low, high, rows, columns]) => rng
                .randi_matrix(low, high, rows as usize, columns as usize)
                .map(|matrix| matrix.as_slice().iter().map(|&n| n as f64).collect()),
            ("randperm", &[n]) => rng
                .randperm(n as usize)
                .map(|order| order.iter().map(|&n| n as f64).collect()),
            call => panic!("{}: unknown call {call:?}", case.id),
        };
        let printed = |values: &[f64]| format!("{values:.0$?}", case.decimals);
        assert_eq!(
            printed(&drawn.unwrap()),
            printed(&case.values),
            "{}",
            case.id
        );
    }
}
