//! Short names for contents, the same on every machine and in every release.

use std::fmt::{self, Display};

use sha2::{Digest as _, Sha256};

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Digest(u64);

impl Digest {
    pub fn of(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut hash = Sha256::new();
        for part in parts {
            hash.update((part.as_ref().len() as u64).to_be_bytes());
            hash.update(part);
        }
        let start = hash.finalize().into_iter().take(size_of::<u64>());
        Self(start.fold(0, |number, byte| number << 8 | u64::from(byte)))
    }
}

impl From<u64> for Digest {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl From<Digest> for u64 {
    fn from(digest: Digest) -> Self {
        digest.0
    }
}

impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
