use codec::{Format, ReadError, decode, url};
use proptest::prelude::*;

const BYTES: Format<Vec<u8>> = Format::new("bytes", &[decode]);

fn percent_encode(text: &str) -> String {
    let encode =
        |c: char| if ":/#=,%?&".contains(c) { format!("%{:02X}", c as u8) } else { c.into() };
    text.chars().map(encode).collect()
}

/// The ways that a link with this fragment reaches somebody.
fn deliveries(fragment: &str) -> Vec<String> {
    let link = format!("https://games.example/1.0/#{fragment}");
    let label = &link[..link.len() - 2];
    let stuck =
        [".", ",", "!", "?", ")", ").", "]", "\"", "'", "”", "»", "。", "*", "_", "`", ":", ";"];
    let mut texts: Vec<String> = stuck.iter().map(|mark| format!("({link}{mark}")).collect();
    texts.extend([
        fragment.into(),
        link.replace('#', "%23"),
        link.replace('#', "?utm_source=chat&fbclid=Ab_1#"),
        link.replace('#', "#utm_source=chat&"),
        link.replace('_', "\\_"),
        link.replace('=', "=\u{200b}"),
        format!("{link}?utm_source=chat"),
        format!("{link}&amp;fbclid=Ab_1"),
        format!("{link}%20see%20you"),
        format!("{link}#utm_source=chat"),
        format!("Pelataanko? <{link}> Nähdään 😀"),
        format!("Dad, {link} be quick"),
        format!("> Dad,\r\n> {link}\r\n> be quick"),
        format!("<a href=\"{link}\">{link}</a>"),
        format!("[{label}…]({link})"),
        format!("<{link}|{label}...>"),
        format!("https://checker.example/?url={}&data=05", percent_encode(&link)),
        format!("https://checker.example/?url={}", percent_encode(&link.replace('#', "%23"))),
    ]);
    texts
}

const SEVERAL: usize = usize::MAX;

fn six(value: &str) -> Result<String, usize> {
    if value.len() == 6 { Ok(value.into()) } else { Err(value.len()) }
}

#[test]
fn a_trackers_parameter_of_the_same_name_is_passed_over() {
    let link = "https://games.example/?join=letter#join=K7M2QX";
    assert_eq!(url::read(link, "join", six, SEVERAL), Some(Ok("K7M2QX".into())));
    assert_eq!(url::read("https://games.example/?rejoin=letter", "join", six, SEVERAL), None);
}

#[test]
fn two_different_links_are_refused() {
    let thread = "New: #join=K7M2QX\n> Old: #join=ABC123";
    assert_eq!(url::read(thread, "join", six, SEVERAL), Some(Err(SEVERAL)));
}

#[test]
fn words_after_a_cut_value_do_not_complete_it() {
    assert_eq!(url::read("#join=K7M2 be quick", "join", six, SEVERAL), Some(Err(4)));
    assert_eq!(url::read("#join=K7M2.\nbe quick", "join", six, SEVERAL), Some(Err(4)));
}

#[test]
fn a_fragment_that_ends_within_a_name_is_cut() {
    assert!(["j", "joi…", "JOIN"].iter().all(|cut| url::is_cut_in_name(cut, "join")));
    assert!(!["", "top", "joint"].iter().any(|other| url::is_cut_in_name(other, "join")));
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn a_versioned_link_opens_however_it_was_delivered(bytes: Vec<u8>) {
        for text in deliveries(&BYTES.write(&bytes)) {
            prop_assert!(url::mentions(&text, "bytes") && !url::mentions(&text, "join"));
            prop_assert_eq!(BYTES.read(&text), Ok(bytes.clone()), "{}", text);
        }
    }

    #[test]
    fn a_plain_link_opens_however_it_was_delivered(code in "[0-9A-Z][0-9a-z:,]{4}[0-9A-Z]") {
        for text in deliveries(&format!("join={code}")) {
            prop_assert_eq!(url::read(&text, "join", six, SEVERAL), Some(Ok(code.clone())), "{}", text);
        }
    }

    #[test]
    fn a_link_opens_when_mail_has_broken_it_over_lines(bytes: Vec<u8>, width in 1..20usize) {
        let wrap = |value: &str| {
            let lines: Vec<_> = value.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
            lines.join("\r\n> ") + "\r\n> Bye"
        };
        prop_assert_eq!(BYTES.read(&wrap(&BYTES.write(&bytes))), Ok(bytes));
        let invitation = format!("#join={}", wrap("K7M2QX"));
        prop_assert_eq!(url::read(&invitation, "join", six, SEVERAL), Some(Ok("K7M2QX".into())));
    }

    #[test]
    fn a_cut_link_is_called_cut(
        bytes: Vec<u8>,
        place: prop::sample::Index,
        after in "|…|\\.\\.\\.|\\)| is the link that I told you about",
    ) {
        let line = BYTES.write(&bytes);
        let kept = "bytes=".len() + place.index(line.len() - "bytes=".len());
        let text = format!("Look: https://games.example/#{}{after}", &line[..kept]);
        // The next word may happen to start with just what was missing.
        let read = BYTES.read(&text);
        prop_assert!(read == Err(ReadError::CutShort) || (after.len() > 3 && read == Ok(bytes)));
    }
}
