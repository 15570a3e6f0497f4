//! The random number generator.

use rand::SeedableRng;

/// The algorithm is named, because `StdRng` may change between releases and a seed must not.
pub type Rng = rand::rngs::ChaCha20Rng;

/// Repeatable with a seed. Without one, it is seeded by the operating system and fit for secrets.
pub fn new(seed: Option<u64>) -> Rng {
    seed.map_or_else(rand::make_rng, Rng::seed_from_u64)
}
