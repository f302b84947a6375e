//! Two phones on a virtual clock. The tests are inside the crate so that one phone can lie.

mod absence;
mod apart;
mod apart_endings;
mod apart_faults;
mod bandwidth;
mod cheating;
mod desync;
mod encryption;
mod endings;
mod faults;
mod formats;
mod own_maps;
mod pairing;
mod post;
mod resuming;
mod rivals;
mod rounds;
mod spectators;
mod strangers;
mod world;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
