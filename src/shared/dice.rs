//! Where the games get their dice.

use prng::{Course, Matlab};

/// A source of six-sided dice.
pub trait Dice {
    /// The next face: 1 to 6, or the 0 that [`Course`] very rarely shows.
    fn roll(&mut self) -> u8;
}

/// `RandomInt(1, 6)`.
impl Dice for Course {
    #[inline]
    fn roll(&mut self) -> u8 {
        self.random_int(1, 6).expect("1 and 6 are valid bounds") as u8
    }
}

/// `randi([1 6])`.
impl Dice for Matlab {
    #[inline]
    fn roll(&mut self) -> u8 {
        self.randi(1, 6).expect("1 and 6 are valid bounds") as u8
    }
}

impl<D: Dice + ?Sized> Dice for &mut D {
    fn roll(&mut self) -> u8 {
        (**self).roll()
    }
}

/// Dice that show chosen faces first, and then those of another source.
///
/// ```
/// use faithful_dice::{prng::Matlab, rules::{Scripted, fifty}};
///
/// let dice = Scripted::new(&[6, 6, 6, 6], Matlab::default());
/// assert_eq!(fifty::play(dice).count(), 2);
/// ```
#[derive(Clone, Debug)]
pub struct Scripted<'a, D> {
    faces: std::slice::Iter<'a, u8>,
    then: D,
}

impl<'a, D> Scripted<'a, D> {
    /// Shows `faces` in order, and `then` takes over.
    pub fn new(faces: &'a [u8], then: D) -> Self {
        Self {
            faces: faces.iter(),
            then,
        }
    }
}

impl<D: Dice> Dice for Scripted<'_, D> {
    fn roll(&mut self) -> u8 {
        self.faces
            .next()
            .copied()
            .unwrap_or_else(|| self.then.roll())
    }
}
