//! The spellings that version 1 of some formats was released in. They are read for ever.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::{NO_PAD, STANDARD_NO_PAD};
use hmac::{Hmac, Mac};
use sha2::Sha256;

use crate::{ReadError, frame};

/// A way of writing a payload other than today's.
pub struct Spelling {
    /// What comes before the code, where the format's name does not.
    pub prefix: &'static str,
    /// Gives the payload of the code that starts the text. White space has been removed.
    pub unpack: fn(&[u8]) -> Result<Vec<u8>, ReadError>,
}

/// `NAME=1.CODE` as today, but with the start of an HMAC-SHA-256 as its checksum.
pub const HMAC_CHECKSUM: Spelling =
    Spelling { prefix: "1.", unpack: |code| frame::read(code, &hmac_checksum) };

/// `1:` and the payload in standard base 64, with no name, length or checksum.
pub const BARE_BASE64: Spelling = Spelling {
    prefix: "1:",
    unpack: |code| STANDARD_NO_PAD.decode(code).map_err(|_| ReadError::Damaged),
};

/// `1`, a space and the payload itself.
pub const PLAIN: Spelling = Spelling { prefix: "1 ", unpack: |code| Ok(code.to_vec()) };

/// Decodes as much URL-safe base 64 as starts the text, for a payload that marks its own end.
pub fn leading_base64(text: &[u8]) -> Vec<u8> {
    const LENIENT: GeneralPurpose =
        GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));
    let code = frame::symbols(text);
    // One symbol alone holds less than a byte.
    let whole = code.len() - usize::from(code.len() % 4 == 1);
    LENIENT.decode(&code[..whole]).unwrap_or_default()
}

fn hmac_checksum(payload: &[u8]) -> frame::Checksum {
    const PURPOSE: u8 = 7;
    let mut mac = Hmac::<Sha256>::new_from_slice(&[]).expect("HMAC takes a key of any length");
    mac.update(&[PURPOSE]);
    mac.update(payload);
    let digest = mac.finalize().into_bytes();
    [digest[0], digest[1], digest[2], digest[3]]
}
