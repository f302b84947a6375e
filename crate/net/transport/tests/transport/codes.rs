use proptest::prelude::*;
use transport::pairing_code::{CodeError, PairingCode};

use crate::world::{candidate, sdp};

const HIDDEN: &str = "eef3303c-bf2b-4c25-8c6f-a02f70122090.local";
const FIRST_RELEASE: &str = "TB1-ACV2XK5LVOV2XK5LVOV2XK5LVOV2XK5LVOV2XK5LVOV2XK5LVOV2WBBQGE3TCGBQMFZEW6SYOQ4FIN\
    SNKMZGSK2EOMYUSMDYJRDGGAIC53ZTAPF7FNGCLDDPUAXXAERASCTCDGCR-END";

fn code() -> PairingCode {
    PairingCode::new(&sdp(171), &[candidate(HIDDEN, "host")], None).unwrap()
}

fn addresses(code: &PairingCode) -> Vec<String> {
    let sdp = code.to_sdp();
    let candidates = sdp.lines().filter(|line| line.starts_with("a=candidate:"));
    candidates.map(|line| line.split(' ').nth(4).unwrap().into()).collect()
}

#[test]
fn the_rebuilt_description_has_the_credentials_and_the_address() {
    let rebuilt = PairingCode::from_text(&code().to_text()).unwrap().to_sdp();
    for line in sdp(171).lines().filter(|line| line.starts_with("a=")) {
        assert!(rebuilt.lines().any(|other| other == line), "{line}");
    }
    assert!(rebuilt.contains(&format!(" {HIDDEN} 42529 typ host\r\n")));
}

#[test]
fn a_code_is_short_and_reads_as_it_did_in_the_first_release() {
    assert_eq!(code().to_text(), FIRST_RELEASE);
    assert!(FIRST_RELEASE.len() < 160);
}

#[test]
fn a_few_udp_addresses_of_each_kind_are_kept_the_most_direct_first() {
    let mut candidates = vec![
        candidate("198.51.100.9", "relay"),
        candidate("203.0.113.7", "srflx"),
        candidate("203.0.113.7", "srflx"),
        candidate("10.9.9.9", "host").replace("udp", "tcp"),
        candidate("fd00::1", "host").replace("udp", "UDP"),
    ];
    candidates.extend((1..20).map(|last| candidate(&format!("10.0.0.{last}"), "host")));
    let code = PairingCode::new(&sdp(1), &candidates, None).unwrap();
    assert_eq!(
        addresses(&code),
        ["fd00::1", "10.0.0.1", "10.0.0.2", "203.0.113.7", "198.51.100.9"]
    );
}

#[test]
fn a_code_is_found_as_people_paste_it() {
    let text = code().to_text();
    let (head, tail) = text.split_at(70);
    for pasted in [
        text.to_lowercase(),
        format!("\u{feff}  {text}\r\n\r\n"),
        format!("Tower Battles, tbh\n[18:02] Äiti: “{text}” see you at the weekend"),
        format!("> {head}\r\n> {tail}"),
        format!("{head}\u{200b}\u{ad} {tail}"),
        format!("{head}-\n{tail}"),
        text.replace('-', "\u{2013}"),
        format!("{text}\n{text}"),
    ] {
        assert_eq!(PairingCode::from_text(&pasted), Ok(code()), "{pasted}");
    }
}

#[test]
fn each_kind_of_bad_code_is_named() {
    let text = code().to_text();
    for (bad, error) in [
        (String::new(), CodeError::NotACode),
        ("https://games.test/".into(), CodeError::NotACode),
        (text.repeat(1000), CodeError::NotACode),
        (text[..100].into(), CodeError::CutShort),
        (text[20..].into(), CodeError::CutShort),
        (format!("{}{}", &text[..40], &text[48..]), CodeError::Damaged),
        (text.replace("TB1", "TB2"), CodeError::OtherVersion),
    ] {
        assert_eq!(PairingCode::from_text(&bad), Err(error), "{bad}");
    }
}

#[test]
fn any_one_wrong_character_is_caught() {
    let text = code().to_text();
    for index in "TB1-".len()..text.len() - "-END".len() {
        let mut wrong = text.clone();
        wrong.replace_range(index..=index, if &text[index..=index] == "A" { "Q" } else { "A" });
        assert_eq!(PairingCode::from_text(&wrong), Err(CodeError::Damaged), "{wrong}");
    }
}

#[test]
fn credentials_cannot_add_to_the_description() {
    let sdp = sdp(1).replace("ice-pwd:", "ice-pwd:x\ra=evil:");
    assert_eq!(PairingCode::new(&sdp, &[candidate("10.0.0.1", "host")], None), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_code_survives_the_trip(number in 0..9999usize, address: std::net::IpAddr, answers: Option<[u8; 3]>) {
        let code = PairingCode::new(&sdp(number), &[candidate(&address.to_string(), "host")], answers).unwrap();
        prop_assert_eq!(addresses(&code), [address.to_string()]);
        prop_assert_eq!(PairingCode::from_text(&code.to_text()), Ok(code));
    }

    #[test]
    fn made_up_text_is_refused(text in "(TB[0-9]?-?)?[A-Z2-7ä \\-]{0,200}(-END)?") {
        prop_assert!(PairingCode::from_text(&text).is_err());
    }
}
