//! An offer or answer, shrunk to what differs between connections, to fit a small QR code.
//!
//! The text is `TB1-`, then base 32 of the fields and a checksum, then `-END`. Those characters
//! suit a QR code's compact mode and survive a change of letter case, and the two ends let the
//! code be found in whatever was pasted with it.

use std::net::IpAddr;

use crc::{CRC_16_IBM_3740, Crc, NoTable};
use serde::{Deserialize, Serialize};

const NAME: &str = "TB";
const VERSION: u8 = b'1';
const END: &str = "-END";
pub(crate) const BASE32: base32::Alphabet = base32::Alphabet::Rfc4648 { padding: false };
const CHECKSUM: Crc<u16, NoTable> = Crc::<u16, NoTable>::new(&CRC_16_IBM_3740);

/// A laptop may have dozens of addresses, and each makes the QR code harder to read.
const MAX_PER_KIND: usize = 3;
/// The longest pasted text that is searched for a code, in bytes.
const MAX_TEXT: usize = 16 * 1024;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PairingCode {
    /// In an answer, the [`PairingCode::tag`] of its offer.
    pub answers: Option<Tag>,
    fingerprint: [u8; 32],
    user: String,
    password: String,
    addresses: Vec<Address>,
}

pub type Tag = [u8; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeError {
    NotACode,
    CutShort,
    Damaged,
    OtherVersion,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Address {
    host: Host,
    port: [u8; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Host {
    V4([u8; 4]),
    V6([u8; 16]),
    /// The UUID of a `.local` name, behind which a browser hides its address.
    Mdns([u8; 16]),
}

impl PairingCode {
    /// None if the description lacks something, or no candidate is of any use.
    pub fn new(sdp: &str, candidates: &[String], answers: Option<Tag>) -> Option<Self> {
        let attribute = |name| sdp.lines().find_map(|line| line.strip_prefix(name));
        let fingerprint = attribute("a=fingerprint:sha-256 ")?.replace(':', "");
        let code = Self {
            answers,
            fingerprint: from_hex(&fingerprint)?,
            user: attribute("a=ice-ufrag:")?.into(),
            password: attribute("a=ice-pwd:")?.into(),
            addresses: best_addresses(candidates),
        };
        code.is_valid().then_some(code)
    }

    /// Tells this offer from others: every peer connection has a new certificate.
    pub fn tag(&self) -> Tag {
        let [a, b, c, ..] = self.fingerprint;
        [a, b, c]
    }

    pub fn to_text(&self) -> String {
        let mut bytes = codec::encode(self);
        bytes.extend(CHECKSUM.checksum(&bytes).to_be_bytes());
        format!("{NAME}{}-{}{END}", char::from(VERSION), base32::encode(BASE32, &bytes))
    }

    /// Finds a code in pasted text, in any letter case and however its lines were broken.
    pub fn from_text(text: &str) -> Result<Self, CodeError> {
        if text.len() > MAX_TEXT {
            return Err(CodeError::NotACode);
        }
        let text: String = text.chars().filter_map(significant).collect();
        let (version, rest) = text
            .match_indices(NAME)
            .find_map(|(start, _)| match text.as_bytes()[start + NAME.len()..] {
                [version @ b'1'..=b'9', b'-', ..] => {
                    Some((version, &text[start + NAME.len() + 2..]))
                }
                _ => None,
            })
            .ok_or(if text.ends_with(END) { CodeError::CutShort } else { CodeError::NotACode })?;
        if version != VERSION {
            return Err(CodeError::OtherVersion);
        }
        let (body, _) = rest.split_once(END).ok_or(CodeError::CutShort)?;
        // Some apps hyphenate a word this long.
        Self::from_body(&body.replace('-', "")).ok_or(CodeError::Damaged)
    }

    fn from_body(body: &str) -> Option<Self> {
        let bytes = base32::decode(BASE32, body)?;
        let (fields, &checksum) = bytes.split_last_chunk()?;
        let code: Self = codec::decode(fields)?;
        (CHECKSUM.checksum(fields).to_be_bytes() == checksum && code.is_valid()).then_some(code)
    }

    /// The credentials go into SDP as they are, so they must not be able to add lines to it.
    fn is_valid(&self) -> bool {
        let is_credential = |text: &str| {
            let allowed = |c: u8| c.is_ascii_alphanumeric() || c == b'+' || c == b'/';
            (4..=256).contains(&text.len()) && text.bytes().all(allowed)
        };
        is_credential(&self.user)
            && is_credential(&self.password)
            && (1..=3 * MAX_PER_KIND).contains(&self.addresses.len())
    }

    pub fn to_sdp(&self) -> String {
        let Self { user, password, .. } = self;
        let setup = if self.answers.is_some() { "active" } else { "actpass" };
        let fingerprint = self.fingerprint.map(|byte| hex::encode_upper([byte])).join(":");
        let mut sdp = format!(
            "v=0\r\no=- 1 1 IN IP4 0.0.0.0\r\ns=-\r\nt=0 0\r\na=group:BUNDLE 0\r\n\
             m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\nc=IN IP4 0.0.0.0\r\n\
             a=mid:0\r\na=sctp-port:5000\r\na=setup:{setup}\r\n\
             a=ice-ufrag:{user}\r\na=ice-pwd:{password}\r\na=fingerprint:sha-256 {fingerprint}\r\n"
        );
        for candidate in self.candidates() {
            sdp += &format!("a={candidate}\r\n");
        }
        sdp
    }

    /// ICE needs only the addresses and their order, so all are given as host candidates.
    pub fn candidates(&self) -> impl Iterator<Item = String> {
        self.addresses.iter().enumerate().map(|(rank, Address { host, port })| {
            let (priority, port) = (2_000_000_000 - rank * 100_000_000, u16::from_be_bytes(*port));
            format!("candidate:{rank} 1 udp {priority} {} {port} typ host", host.to_text())
        })
    }
}

/// What a pasted character stands for in a code, if anything.
fn significant(character: char) -> Option<char> {
    match character {
        '-' | '\u{2010}'..='\u{2015}' => Some('-'),
        _ => character.is_ascii_alphanumeric().then(|| character.to_ascii_uppercase()),
    }
}

/// A few of each kind of UDP candidate, the most direct first.
fn best_addresses(candidates: &[String]) -> Vec<Address> {
    let mut best = Vec::new();
    for kind in ["host", "srflx", "relay"] {
        let most = best.len() + MAX_PER_KIND;
        for address in candidates.iter().filter_map(|line| Address::parse(line, kind)) {
            if best.len() < most && !best.contains(&address) {
                best.push(address);
            }
        }
    }
    best
}

impl Address {
    fn parse(candidate: &str, wanted_kind: &str) -> Option<Self> {
        let words: Vec<_> = candidate.split(' ').collect();
        let [_, "1", "udp" | "UDP", _, host, port, "typ", kind, ..] = words[..] else {
            return None;
        };
        let port = port.parse::<u16>().ok()?.to_be_bytes();
        (kind == wanted_kind).then_some(Self { host: Host::parse(host)?, port })
    }
}

impl Host {
    fn parse(text: &str) -> Option<Self> {
        if let Some(uuid) = text.strip_suffix(".local") {
            return from_hex(&uuid.replace('-', "")).map(Self::Mdns);
        }
        Some(match text.parse().ok()? {
            IpAddr::V4(address) => Self::V4(address.octets()),
            IpAddr::V6(address) => Self::V6(address.octets()),
        })
    }

    fn to_text(&self) -> String {
        match *self {
            Self::V4(octets) => IpAddr::from(octets).to_string(),
            Self::V6(octets) => IpAddr::from(octets).to_string(),
            Self::Mdns(uuid) => {
                let groups = [0..4, 4..6, 6..8, 8..10, 10..16];
                groups.map(|group| hex::encode(&uuid[group])).join("-") + ".local"
            }
        }
    }
}

fn from_hex<const N: usize>(text: &str) -> Option<[u8; N]> {
    hex::decode(text).ok()?.try_into().ok()
}
