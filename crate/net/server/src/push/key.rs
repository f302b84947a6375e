//! The key by which push services know this server (VAPID, RFC 8292).

use anyhow::{Context, Result};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING as ES256, EcdsaKeyPair, KeyPair};
use serde_json::json;
use url::Url;

/// Half of the most that is allowed, which leaves room for a wrong clock.
const TOKEN_SECONDS: u64 = 12 * 60 * 60;

pub struct Key {
    pair: EcdsaKeyPair,
    pkcs8: Vec<u8>,
}

impl Key {
    pub fn generate_pkcs8() -> Result<Vec<u8>> {
        let document = EcdsaKeyPair::generate_pkcs8(&ES256, &SystemRandom::new());
        Ok(document.ok().context("the system gives no random numbers")?.as_ref().to_vec())
    }

    pub fn from_pkcs8(pkcs8: Vec<u8>) -> Result<Self> {
        let pair = EcdsaKeyPair::from_pkcs8(&ES256, &pkcs8, &SystemRandom::new());
        Ok(Self { pair: pair.ok().context("the stored push key is damaged")?, pkcs8 })
    }

    pub fn pkcs8(&self) -> &[u8] {
        &self.pkcs8
    }

    pub fn public(&self) -> Vec<u8> {
        self.pair.public_key().as_ref().to_vec()
    }

    /// The `Authorization` header for a message to `url`: a signed JSON Web Token, and the key.
    pub fn authorization(&self, url: &Url, contact: Option<&str>) -> Result<String> {
        let expires = crate::system::now() / 1000 + TOKEN_SECONDS;
        let mut claims = json!({ "aud": url.origin().ascii_serialization(), "exp": expires });
        if let Some(contact) = contact {
            claims["sub"] = contact.into();
        }
        let parts = [json!({ "typ": "JWT", "alg": "ES256" }), claims];
        let signed = parts.map(|part| BASE64.encode(part.to_string())).join(".");
        let signature = self.pair.sign(&SystemRandom::new(), signed.as_bytes());
        let signature = BASE64.encode(signature.ok().context("cannot sign")?);
        Ok(format!("vapid t={signed}.{signature}, k={}", BASE64.encode(self.public())))
    }
}
