//! The code of a line: URL-safe base 64 of a length, the payload and a checksum.
//!
//! The length tells where the code ends, so line breaks within it and words after it do no harm.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use crate::ReadError;

const LENGTH: usize = 3;
const CHECKSUM: usize = 4;
const CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

pub type Checksum = [u8; CHECKSUM];

pub fn write(name: &str, version: usize, payload: &[u8]) -> String {
    let length = (payload.len() as u32).to_le_bytes();
    let bytes = [&length[..LENGTH], payload, &checksum(name, version, payload)].concat();
    format!("{name}={version}.{}", URL_SAFE_NO_PAD.encode(bytes))
}

/// The payload of the code at the start of `text`.
pub fn read(text: &[u8], checksum: &dyn Fn(&[u8]) -> Checksum) -> Result<Vec<u8>, ReadError> {
    let code = symbols(text);
    let header = decode_start(code, LENGTH)?;
    let length = u32::from_le_bytes([header[0], header[1], header[2], 0]) as usize;
    let bytes = decode_start(code, LENGTH + length + CHECKSUM)?;
    let (payload, sum) = bytes[LENGTH..].split_at(length);
    // A fuzzer cannot guess a checksum, and would never get past it.
    if cfg!(fuzzing) || sum == checksum(payload) {
        Ok(payload.to_vec())
    } else {
        Err(ReadError::Damaged)
    }
}

/// It covers the name and the version too, so that a code never passes for another kind.
pub fn checksum(name: &str, version: usize, payload: &[u8]) -> Checksum {
    CRC.checksum(&[name.as_bytes(), &[version as u8], payload].concat()).to_le_bytes()
}

/// The start of `text` that could be a code.
pub fn symbols(text: &[u8]) -> &[u8] {
    let is_symbol = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    &text[..text.iter().take_while(is_symbol).count()]
}

fn decode_start(code: &[u8], bytes: usize) -> Result<Vec<u8>, ReadError> {
    let start = code.get(..(bytes * 4).div_ceil(3)).ok_or(ReadError::CutShort)?;
    URL_SAFE_NO_PAD.decode(start).map_err(|_| ReadError::Damaged)
}
