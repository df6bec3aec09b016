//! Short checksums, which are the same on every machine and in every release, so can be stored.

use std::fmt::{self, Display};

use sha2::{Digest as _, Sha256};

/// The first 64 bits of a SHA-256 hash. It is displayed as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Digest(u64);

impl Digest {
    /// Hashes each part after its length, so that `["ab", "c"]` differs from `["a", "bc"]`.
    pub fn of(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut hash = Sha256::new();
        for part in parts {
            hash.update((part.as_ref().len() as u64).to_be_bytes());
            hash.update(part);
        }
        let mut start = [0; 8];
        start.copy_from_slice(&hash.finalize()[..8]);
        Self(u64::from_be_bytes(start))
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values are references, from Python's hashlib:
    /// `sha256(b"".join(len(p).to_bytes(8, "big") + p for p in parts)).hexdigest()[:16]`.
    #[test]
    fn a_digest_is_the_start_of_the_sha256_of_each_length_and_part() {
        assert_eq!(Digest::of(["ab", "c"]).to_string(), "601d5476e2ccfe2c");
        assert_eq!(Digest::of(["a", "bc"]).to_string(), "3fafa1cf2f19a7c1");
    }
}
