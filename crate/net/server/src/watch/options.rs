//! What an operator can set about spectators.

use clap::builder::BoolishValueParser;

use crate::options::limit;

const MEGABYTE: usize = 1_000_000;

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Spectators")]
pub struct SpectatorOptions {
    /// Let nobody watch a match, and keep no feeds
    #[arg(long, env = "STB_NO_SPECTATORS", value_parser = BoolishValueParser::new())]
    pub no_spectators: bool,

    /// Spectators on this server
    #[arg(long, env = "STB_MAX_SPECTATORS", value_name = "N", default_value_t = 5_000)]
    #[arg(value_parser = limit)]
    pub max_spectators: u32,

    /// Spectators from one address
    #[arg(long, env = "STB_SPECTATORS_PER_ADDRESS", value_name = "N", default_value_t = 150)]
    #[arg(value_parser = limit)]
    pub spectators_per_address: u32,

    /// Memory for feeds; past it, those written least recently are forgotten
    #[arg(long, env = "STB_MAX_FEED_MEGABYTES", value_name = "N", default_value_t = 100)]
    #[arg(value_parser = limit)]
    max_feed_megabytes: u32,

    /// Requests from one address's spectators in a minute, and as many from its players
    #[arg(long, env = "STB_FEED_REQUESTS_PER_MINUTE", value_name = "N", default_value_t = 30_000)]
    #[arg(value_parser = limit)]
    pub feed_requests_per_minute: u32,

    /// What one address may add to feeds in a day
    #[arg(long, env = "STB_FEED_MEGABYTES_PER_DAY", value_name = "N", default_value_t = 20)]
    #[arg(value_parser = limit)]
    feed_megabytes_per_day: u32,
}

impl SpectatorOptions {
    pub fn max_bytes(&self) -> usize {
        MEGABYTE.saturating_mul(self.max_feed_megabytes as usize)
    }

    pub fn bytes_per_day(&self) -> f64 {
        MEGABYTE as f64 * f64::from(self.feed_megabytes_per_day)
    }
}
