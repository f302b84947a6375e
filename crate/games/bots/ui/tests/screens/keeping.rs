//! Text, files, links and the shelf.

use bots_ui::BotKiller;
use kit::{Effect, Event, FileProblem, Key};

use crate::{Phone, block, kept, last_request, linked_to, new_level, phone, run};

const LEVEL: &str = "Name Tiny <b>\nMap\nP....X\nEnd\nBot 0,3,0 ; mine\nBotSpeed 1\n";

fn opened(bytes: &[u8]) -> Phone {
    let mut phone = previewed(bytes);
    phone.choose("Add to My Levels");
    phone
}

fn previewed(bytes: &[u8]) -> Phone {
    let mut phone = phone();
    phone.choose("My Levels");
    phone.screenshot("bots-shelf-empty");
    phone.choose("Open File");
    assert!(matches!(last_request(&phone), Effect::OpenFile { .. }));
    phone.send(Event::FileOpened(Ok(kit::File::new("level.txt", bytes))));
    phone
}

#[test]
fn a_file_is_kept_and_saved_again_with_its_line_endings() {
    let file = LEVEL.replace('\n', "\r\n");
    let mut phone = opened(file.as_bytes());
    phone.reload(BotKiller::new);
    phone.choose("My Levels");
    phone.screenshot("bots-shelf");
    phone.choose("Tiny <b>");
    phone.choose("Save File");
    assert_eq!(
        last_request(&phone),
        &Effect::SaveFile { name: "tiny-b.txt".into(), bytes: file.into() }
    );
}

#[test]
fn a_level_opens_from_utf_16_and_from_a_file_with_its_link() {
    let utf_16: Vec<u8> =
        format!("\u{feff}{LEVEL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let message = format!("Try (https://game.example/#bots={}).", bots::link::encode(LEVEL));
    for bytes in [utf_16, message.into()] {
        opened(&bytes).assert_shows("Tiny <b>");
    }
}

#[test]
fn a_comment_in_an_older_encoding_does_no_harm() {
    assert_eq!(opened(&[LEVEL.as_bytes(), b"; p\xe4\xe4ty"].concat()).screen(), "bots-level");
}

#[test]
fn a_name_in_an_older_encoding_is_pointed_out() {
    let mut phone = opened(b"Name P\xe4iv\xe4\nMap\nP....X\nEnd\n");
    phone.screenshot("bots-unreadable-name");
    phone.assert_shows("Line 1: Some letters of the name could not be read.");
}

#[test]
fn a_refusal_goes_when_the_player_moves_on() {
    let mut phone = previewed(b"\x89PNG\0\0");
    assert!(phone.device.frame.description.announcement.contains("UTF-8"));
    phone.press(Key::RightSoft);
    assert!(!phone.device.frame.description.announcement.contains("UTF-8"));
}

#[test]
fn a_file_that_is_not_text_or_is_too_large_is_refused() {
    let mut phone = previewed(b"\x89PNG\0\0");
    phone.assert_shows("UTF-8");
    phone.send(Event::FileOpened(Err(FileProblem::TooLarge)));
    phone.assert_shows("256 KiB");
    assert!(phone.storage().is_empty());
}

#[test]
fn text_with_a_mistake_is_kept_and_reopens_on_its_line() {
    let mut phone = opened(LEVEL.as_bytes());
    let typed = LEVEL.replace("BotSpeed", "BotSped");
    phone.choose("Edit as Text");
    phone.send(Event::Edited { text: typed.clone(), accepted: true });
    phone.assert_shows("Line 6: Unknown command \"BotSped\". Did you mean BotSpeed?");
    phone.screenshot("bots-mistake");

    phone.reload(BotKiller::new);
    phone.choose("My Levels");
    phone.choose("Tiny <b>");
    phone.press(Key::Ok);
    let Effect::EditText { text, note, line, .. } = last_request(&phone) else { panic!() };
    assert!(*text == typed && *line == 6 && note.contains("BotSpeed"));
    phone.send(Event::Edited { text: LEVEL.into(), accepted: true });
    assert_eq!(phone.screen(), "bots-level");
}

#[test]
fn typing_that_is_cancelled_or_cut_off_can_be_continued() {
    let mut phone = opened(LEVEL.as_bytes());
    phone.send(Event::Typed("half a".into()));
    phone.send(Event::Edited { text: "half a".into(), accepted: false });
    phone.assert_shows("what you typed is kept");
    phone.choose("Continue Typing");
    phone.send(Event::Typed("half a thought".into()));

    phone.reload(BotKiller::new);
    assert_eq!(kept(&phone), LEVEL);
    phone.choose("My Levels");
    phone.choose("Tiny <b>");
    phone.screenshot("bots-unfinished");
    phone.choose("Continue Typing");
    let Effect::EditText { text, .. } = last_request(&phone) else { panic!() };
    assert_eq!(text, "half a thought");
    phone.send(Event::Edited { text: LEVEL.into(), accepted: true });
    assert_eq!(phone.storage().len(), 1);
}

#[test]
fn all_that_version_1_stored_still_opens() {
    let stored = [
        ("bots.level.7", include_str!("../../../rules/samples/v1.txt")),
        ("bots.typing.7", "Name Half"),
        ("bots.best.own.7", "1 75"),
    ];
    let storage = stored.map(|(key, value)| (key.to_owned(), value.to_owned())).to_vec();
    let mut phone = Phone::with_storage(1, storage, BotKiller::new);
    phone.choose("My Levels");
    phone.choose("One of everything");
    phone.assert_shows("Best: 1.50 s");
    phone.choose("Continue Typing");
    assert!(matches!(last_request(&phone), Effect::EditText { text, .. } if text == "Name Half"));
}

#[test]
fn a_shipped_level_is_copied_to_the_shelf_to_be_changed() {
    let mut phone = phone();
    phone.choose("Play");
    phone.choose("3. Wake-up call");
    phone.press(Key::RightSoft);
    phone.choose("Edit a Copy");
    assert_eq!((phone.screen(), kept(&phone).as_str()), ("bots-editor", bots::CAMPAIGN[2]));
    phone.press_all(&[Key::RightSoft; 3]);
    assert_eq!(phone.screen(), "bots");
}

#[test]
fn a_shared_link_plays_on_another_phone_and_is_kept_once() {
    let mut author = new_level();
    author.tap(block(5, 5));
    author.press(Key::RightSoft);
    author.choose("Rename");
    author.send(Event::Typed("Äijän kenttä".into()));
    author.screenshot("bots-rename");
    author.press(Key::LeftSoft);
    author.choose("Share Link");
    let Effect::Share { url } = last_request(&author) else { panic!() };
    let fragment = url.strip_prefix("https://game.example/#").unwrap();

    let mut friend = phone();
    friend.send(Event::Address(fragment.into()));
    friend.send(Event::Address(fragment.into()));
    assert_eq!(friend.screen(), "bots-ready");
    friend.assert_shows("Äijän kenttä");
    friend.press(Key::RightSoft);
    friend.choose("Leave Level");
    friend.choose("Add to My Levels");
    friend.send(Event::Address(fragment.into()));
    assert_eq!(kept(&friend), kept(&author));
}

#[test]
fn a_bad_link_says_what_is_wrong() {
    for (code, words) in [
        ("1.AAAA", "damaged"),
        ("1.eJzzTS…", "cut short"),
        ("", "cut short"),
        ("9.AAAA", "newer version"),
    ] {
        let mut phone = phone();
        phone.send(Event::Address(format!("bots={code}")));
        phone.assert_shows(words);
    }
    linked_to("Map\nP\nEnd").assert_shows("Line 1: The map has no exit");
}

#[test]
fn an_own_levels_best_time_lasts_until_the_level_is_changed() {
    let mut phone = linked_to(LEVEL);
    phone.send(Event::Key(Key::Ok));
    phone.send(Event::Key(Key::Right));
    run(&mut phone, 200);
    phone.choose("Leave Level");
    phone.choose("Add to My Levels");
    phone.send(Event::Edited { text: LEVEL.replace("Tiny", "Small"), accepted: true });
    phone.assert_shows("Best: ");
    phone.send(Event::Edited { text: LEVEL.replace("P.", ".P"), accepted: true });
    assert!(!phone.text().contains("Best: "));
    phone.choose("Undo");
    phone.assert_shows("Best: ");

    phone.send(Event::Edited { text: LEVEL.replace("BotSpeed", "BotSped"), accepted: true });
    phone.reload(BotKiller::new);
    phone.choose("My Levels");
    phone.choose("Tiny <b>");
    phone.send(Event::Edited { text: LEVEL.into(), accepted: true });
    phone.assert_shows("Best: ");
}

#[test]
fn a_file_or_a_link_joins_my_levels_only_when_asked_and_outlasts_a_reload_until_then() {
    for mut phone in [previewed(LEVEL.as_bytes()), linked_to(LEVEL)] {
        phone.reload(BotKiller::new);
        assert_eq!(phone.screen(), "bots-preview");
        phone.screenshot("bots-preview");
        phone.press(Key::RightSoft);
        assert!(phone.screen() == "bots-shelf" && phone.storage().is_empty());
    }
    let empty = previewed(b" \r\n");
    empty.assert_shows("That file is empty.");
    assert!(empty.storage().is_empty());
}

#[test]
fn many_large_links_take_the_storage_of_one() {
    let mut phone = phone();
    let padding = "; padding\n".repeat(bots::MAX_FILE_BYTES / 11);
    for number in 0..20 {
        let text = format!("Name Level {number}\nMap\nP...X\nEnd\n{padding}");
        phone.send(Event::Address(format!("bots={}", bots::link::encode(&text))));
        assert_eq!(phone.storage(), [("bots.preview".to_owned(), text)]);
    }
}

#[test]
fn my_levels_are_in_order_of_name_whatever_the_letter_case() {
    let level =
        |(place, name)| (format!("bots.level.{place}"), format!("Name {name}\nMap\nPX\nEnd"));
    let storage = ["Öljy", "bat", "äes", "Cave", "Attic"].into_iter().enumerate().map(level);
    let mut phone = Phone::with_storage(1, storage.collect(), BotKiller::new);
    phone.choose("My Levels");
    let names: Vec<_> = phone.description().items[2..7].iter().map(|item| &item.label).collect();
    assert_eq!(names, ["Attic", "bat", "Cave", "äes", "Öljy"]);
}

#[test]
fn done_on_text_with_no_map_leaves_the_level_as_it_was() {
    for (text, is_set_aside) in [("", false), (" \n", false), ("Name Oops", true)] {
        let mut phone = opened(LEVEL.as_bytes());
        phone.send(Event::Edited { text: text.into(), accepted: true });
        phone.assert_shows("the level is unchanged");
        assert_eq!(kept(&phone), LEVEL);
        assert_eq!(phone.find("Continue Typing").is_some(), is_set_aside);
    }
}

/// Types, cancels, paints a wall, and after a reload carries on typing and presses Done.
fn type_and_paint(change: fn(&str) -> String) -> (Phone, String) {
    let mut phone = new_level();
    phone.press(Key::RightSoft);
    let typed = change(&kept(&phone));
    phone.send(Event::Typed(typed.clone()));
    phone.send(Event::Edited { text: typed, accepted: false });
    phone.choose("Edit");
    phone.tap(block(5, 5));
    let painted = kept(&phone);
    phone.reload(BotKiller::new);
    phone.choose("My Levels");
    phone.choose("My level 1");
    phone.choose("Continue Typing");
    let mut requests = phone.effects.iter().rev();
    let text = requests.find_map(|effect| match effect {
        Effect::EditText { text, .. } => Some(text.clone()),
        _ => None,
    });
    phone.send(Event::Edited { text: text.unwrap(), accepted: true });
    (phone, painted)
}

#[test]
fn painting_survives_typing_that_was_set_aside() {
    let (phone, painted) = type_and_paint(|text| format!("{text}; a comment\n"));
    assert_eq!(kept(&phone), format!("{painted}; a comment\n"));
    assert_eq!(phone.storage().len(), 1);
}

#[test]
fn typing_and_painting_on_the_same_lines_are_both_kept() {
    let (mut phone, painted) = type_and_paint(|text| text.replace("#...", "#=.."));
    assert_eq!((phone.screen(), kept(&phone)), ("bots-conflict", painted.clone()));
    phone.screenshot("bots-conflict");
    phone.choose("Keep Both");
    let texts: Vec<_> = phone.storage().into_iter().map(|(_, text)| text).collect();
    assert!(texts.len() == 2 && texts.contains(&painted), "{texts:?}");
    assert!(texts.iter().any(|text| text.contains("#=..")));
}

#[test]
fn typing_that_was_set_aside_goes_only_when_it_is_discarded() {
    let mut phone = opened(LEVEL.as_bytes());
    phone.send(Event::Typed("half a".into()));
    assert!(phone.find("Edit as Text").is_none());
    phone.choose("Discard Typing");
    phone.choose("Edit as Text");
    let Effect::EditText { text, .. } = last_request(&phone) else { panic!() };
    assert_eq!(text, LEVEL);
}

#[test]
fn deleting_asks_first() {
    let mut phone = opened(LEVEL.as_bytes());
    phone.choose("Delete");
    phone.screenshot("bots-delete");
    phone.press(Key::Ok);
    assert_eq!(kept(&phone), LEVEL);
    phone.choose("Delete");
    phone.choose("Delete");
    assert!(phone.storage().is_empty() && phone.screen() == "bots-shelf");
}

#[test]
fn a_full_shelf_refuses_another_level_and_overwrites_none() {
    let level = |place| (format!("bots.level.{place}"), format!("Map\nPX\nEnd ; {place}"));
    let storage: Vec<_> = (0..500).map(level).collect();
    let mut phone = Phone::with_storage(1, storage.clone(), BotKiller::new);
    phone.choose("My Levels");
    phone.choose("New Level");
    phone.assert_shows("room for 500 levels");
    assert_eq!(phone.storage(), storage);
}
