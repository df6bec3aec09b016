use crate::Error;

/// A matrix stored as MATLAB stores it: column by column.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Matrix<T> {
    rows: usize,
    columns: usize,
    values: Vec<T>,
}

impl<T> Matrix<T> {
    pub(super) fn fill(
        rows: usize,
        columns: usize,
        next: impl FnMut() -> T,
    ) -> Result<Self, Error> {
        let len = rows.checked_mul(columns).ok_or(Error::TooLarge)?;
        let mut values = try_with_capacity(len)?;
        values.resize_with(len, next);
        Ok(Self {
            rows,
            columns,
            values,
        })
    }

    /// `size(A)`: the number of rows and of columns.
    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// `A(row + 1, column + 1)`, or `None` outside the matrix.
    pub fn get(&self, row: usize, column: usize) -> Option<&T> {
        (row < self.rows && column < self.columns).then(|| &self.values[column * self.rows + row])
    }

    /// `A(:)`: the values in the order they were drawn.
    pub fn as_slice(&self) -> &[T] {
        &self.values
    }

    /// `A(:)`, ready for a column-major constructor of nalgebra or ndarray.
    pub fn into_vec(self) -> Vec<T> {
        self.values
    }
}

pub(super) fn try_with_capacity<T>(len: usize) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| Error::TooLarge)?;
    Ok(values)
}
