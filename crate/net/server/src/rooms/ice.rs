//! The STUN and TURN settings that a seated player is given.

use base64::prelude::{BASE64_STANDARD, Engine};
use ring::hmac;
use signal::IceServer;
use signal::mail::Time;

use crate::options::IceOptions;

pub fn servers(options: &IceOptions, now: Time) -> Vec<IceServer> {
    let stun = (!options.stun.is_empty()).then(|| IceServer {
        urls: options.stun.clone(),
        username: String::new(),
        credential: String::new(),
    });
    // coturn's `use-auth-secret`: the user name is an expiry time, and the password its signature.
    let turn = options.turn_secret.as_ref().map(|secret| {
        let username = format!("{}:stb", now / 1000 + u64::from(options.turn_lifetime));
        let key = hmac::Key::new(hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY, secret.as_bytes());
        let credential = BASE64_STANDARD.encode(hmac::sign(&key, username.as_bytes()));
        IceServer { urls: options.turn.clone(), username, credential }
    });
    stun.into_iter().chain(turn).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turn_credentials_are_a_signed_expiry_time() {
        let options = IceOptions {
            stun: vec![],
            turn: vec!["turn:127.0.0.1".into()],
            turn_secret: Some("north".into()),
            turn_lifetime: 600,
        };
        let turn = &servers(&options, 1_000_000)[0];
        assert_eq!(turn.username, "1600:stb");
        // printf 1600:stb | openssl dgst -sha1 -hmac north -binary | base64
        assert_eq!(turn.credential, "dtYAh/ImdzmpoHgASCDvnfmO50s=");
    }
}
