//! The STUN and TURN settings that a seated player is given.

use std::time::{SystemTime, UNIX_EPOCH};

use base64::prelude::{BASE64_STANDARD, Engine};
use ring::hmac;
use signal::IceServer;

use crate::options::IceOptions;

pub fn servers(options: &IceOptions, now: SystemTime) -> Vec<IceServer> {
    let stun = (!options.stun.is_empty()).then(|| IceServer {
        urls: options.stun.clone(),
        username: String::new(),
        credential: String::new(),
    });
    // coturn's `use-auth-secret`: the user name is an expiry time, and the password its signature.
    let turn = options.turn_secret.as_ref().map(|secret| {
        let now = now.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let username = format!("{}:stb", now + u64::from(options.turn_lifetime));
        let key = hmac::Key::new(hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY, secret.as_bytes());
        let credential = BASE64_STANDARD.encode(hmac::sign(&key, username.as_bytes()));
        IceServer { urls: options.turn.clone(), username, credential }
    });
    stun.into_iter().chain(turn).collect()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn turn_credentials_are_a_signed_expiry_time() {
        let options = IceOptions {
            stun: vec![],
            turn: vec!["turn:127.0.0.1".into()],
            turn_secret: Some("north".into()),
            turn_lifetime: 600,
        };
        let turn = &servers(&options, UNIX_EPOCH + Duration::from_secs(1000))[0];
        assert_eq!(turn.username, "1600:stb");
        // printf 1600:stb | openssl dgst -sha1 -hmac north -binary | base64
        assert_eq!(turn.credential, "dtYAh/ImdzmpoHgASCDvnfmO50s=");
    }
}
