//! Web Push, as far as a game needs to know of it.

/// Whether this browser has a push subscription, or why not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Push {
    #[default]
    Unsupported,
    Off,
    /// The player or the browser has blocked notifications.
    Denied,
    /// The last attempt to subscribe came to nothing.
    Failed,
    On {
        /// Where the server posts.
        endpoint: String,
        /// The server's public key that it was made for.
        key: Vec<u8>,
    },
}
