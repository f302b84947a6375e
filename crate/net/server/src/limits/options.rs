//! The limits that an operator can set, as flags and environment variables.

use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::value_parser;

use crate::options::A_YEAR;
use crate::rooms::Leases;

pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const MEGABYTE: u64 = 1_000_000;

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// WebSockets on this server, and as many HTTP connections
    #[arg(long, env = "STB_MAX_CONNECTIONS", value_name = "N", default_value_t = 20_000)]
    #[arg(value_parser = limit)]
    pub max_connections: u32,

    /// WebSockets from one address, and as many HTTP connections
    #[arg(long, env = "STB_CONNECTIONS_PER_ADDRESS", value_name = "N", default_value_t = 600)]
    #[arg(value_parser = limit)]
    pub connections_per_address: u32,

    /// Lobbies on this server
    #[arg(long, env = "STB_MAX_ROOMS", value_name = "N", default_value_t = 50_000)]
    #[arg(value_parser = limit)]
    pub max_rooms: u32,

    /// Lobbies opened from one address
    #[arg(long, env = "STB_ROOMS_PER_ADDRESS", value_name = "N", default_value_t = 300)]
    #[arg(value_parser = limit)]
    pub rooms_per_address: u32,

    /// Times that one address may enter a lobby in a minute, and as many a running match
    #[arg(long, env = "STB_ENTRIES_PER_MINUTE", value_name = "N", default_value_t = 600)]
    #[arg(value_parser = limit)]
    pub entries_per_minute: u32,

    /// Different wrong codes that one address may try in a minute
    #[arg(long, env = "STB_GUESSES_PER_MINUTE", value_name = "N", default_value_t = 60)]
    #[arg(value_parser = limit)]
    pub guesses_per_minute: u32,

    /// Players in this server's Quick Match queue
    #[arg(long, env = "STB_MAX_WAITING", value_name = "N", default_value_t = 5_000)]
    #[arg(value_parser = limit)]
    pub max_waiting: u32,

    /// Players in the queue from one address
    #[arg(long, env = "STB_WAITING_PER_ADDRESS", value_name = "N", default_value_t = 100)]
    #[arg(value_parser = limit)]
    pub waiting_per_address: u32,

    /// Opponents that one address may decline or leave unanswered in a minute
    #[arg(long, env = "STB_DECLINES_PER_MINUTE", value_name = "N", default_value_t = 10)]
    #[arg(value_parser = limit)]
    pub declines_per_minute: u32,

    /// Messages from one socket, averaged over five seconds
    #[arg(long, env = "STB_MESSAGES_PER_SECOND", value_name = "N", default_value_t = 200)]
    #[arg(value_parser = limit)]
    pub messages_per_second: u32,

    /// Bytes from one socket, averaged over five seconds
    #[arg(long, env = "STB_BYTES_PER_SECOND", value_name = "N", default_value_t = 65_536)]
    #[arg(value_parser = limit)]
    pub bytes_per_second: u32,

    /// The longest message; the default is the most that the protocol allows
    #[arg(long, env = "STB_MAX_MESSAGE_BYTES", value_name = "N")]
    #[arg(default_value_t = signal::MAX_MESSAGE as u32)]
    #[arg(value_parser = value_parser!(u32).range(64..=signal::MAX_MESSAGE as i64))]
    pub max_message_bytes: u32,

    /// Bytes that may wait for a slow reader before it is dropped
    #[arg(long, env = "STB_QUEUE_BYTES", value_name = "N", default_value_t = 262_144)]
    #[arg(value_parser = value_parser!(u32).range(65_536..=1 << 28))]
    pub queue_bytes: u32,

    /// How long a lobby waits for its absent host
    #[arg(long, env = "STB_ROOM_LIFETIME", value_name = "SECONDS", default_value_t = 900)]
    #[arg(value_parser = value_parser!(u32).range(1..=A_YEAR))]
    room_lifetime: u32,

    /// How long a silent connection is kept, and an absent guest's seat in a lobby
    #[arg(long, env = "STB_IDLE_TIMEOUT", value_name = "SECONDS", default_value_t = 45)]
    #[arg(value_parser = value_parser!(u32).range(1..=A_YEAR))]
    idle_timeout: u32,

    #[command(flatten)]
    pub mail: MailLimits,

    #[command(flatten)]
    pub feeds: FeedLimits,
}

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Limits on mail")]
pub struct MailLimits {
    /// Mailboxes in all: one for each invitation or duel
    #[arg(long, env = "STB_MAX_MAILBOXES", value_name = "N", default_value_t = 1_000_000)]
    #[arg(value_parser = limit)]
    pub max_mailboxes: u32,

    /// Mail in all, without the database's overhead
    #[arg(long, env = "STB_MAX_MAIL_MEGABYTES", value_name = "N", default_value_t = 2_000)]
    #[arg(value_parser = limit)]
    max_mail_megabytes: u32,

    /// How long a mailbox is kept after its last change; longer than an invitation's seven days
    #[arg(long, env = "STB_MAIL_DAYS", value_name = "DAYS", default_value_t = 30)]
    #[arg(value_parser = value_parser!(u32).range(8..=3650))]
    mail_days: u32,

    /// Requests about mail from one address in a minute
    #[arg(long, env = "STB_MAIL_REQUESTS_PER_MINUTE", value_name = "N", default_value_t = 6_000)]
    #[arg(value_parser = limit)]
    pub mail_requests_per_minute: u32,

    /// New mailboxes from one address in a day
    #[arg(long, env = "STB_MAILBOXES_PER_DAY", value_name = "N", default_value_t = 2_000)]
    #[arg(value_parser = limit)]
    pub mailboxes_per_day: u32,

    /// Mail that one address may add in a day
    #[arg(long, env = "STB_MAIL_MEGABYTES_PER_DAY", value_name = "N", default_value_t = 20)]
    #[arg(value_parser = limit)]
    mail_megabytes_per_day: u32,

    /// Push messages that one address may cause in a minute
    #[arg(long, env = "STB_PUSHES_PER_MINUTE", value_name = "N", default_value_t = 120)]
    #[arg(value_parser = limit)]
    pub pushes_per_minute: u32,
}

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Spectators")]
pub struct FeedLimits {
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

impl FeedLimits {
    pub fn max_bytes(&self) -> usize {
        (u64::from(self.max_feed_megabytes) * MEGABYTE).try_into().unwrap_or(usize::MAX)
    }

    pub fn bytes_per_day(&self) -> u64 {
        u64::from(self.feed_megabytes_per_day) * MEGABYTE
    }
}

impl MailLimits {
    pub fn max_bytes(&self) -> u64 {
        u64::from(self.max_mail_megabytes) * MEGABYTE
    }

    pub fn bytes_per_day(&self) -> u64 {
        u64::from(self.mail_megabytes_per_day) * MEGABYTE
    }

    pub fn lifetime(&self) -> Duration {
        DAY * self.mail_days
    }
}

impl Limits {
    pub fn idle_timeout(&self) -> Duration {
        Duration::from_secs(self.idle_timeout.into())
    }

    /// The heartbeat interval, short enough that two can be missed.
    pub fn heartbeat(&self) -> Duration {
        self.idle_timeout() / 3
    }

    pub fn leases(&self) -> Leases {
        // Never so short that a lobby would expire between two heartbeats of its host.
        let host = Duration::from_secs(self.room_lifetime.into()).max(self.idle_timeout());
        Leases { host, guest: self.idle_timeout() }
    }

    #[cfg(test)]
    pub fn defaults() -> Self {
        use clap::{Args, Command, FromArgMatches};
        let matches = Self::augment_args(Command::new("limits")).get_matches_from(["limits"]);
        Self::from_arg_matches(&matches).unwrap()
    }
}

/// Some programs take 0 for "no limit". Here it would turn every player away.
fn limit(text: &str) -> Result<u32, String> {
    let limit = text.trim().parse().ok().filter(|&limit| limit > 0);
    limit.ok_or(format!("expected a number from 1 to {}; for no limit, give a large one", u32::MAX))
}
