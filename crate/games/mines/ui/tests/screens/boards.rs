//! Boards from and to links, files and pasted text.

use kit::{Effect, Event, FileProblem, Key};
use mines::Status;

use crate::*;

fn open_file(bytes: impl Into<Vec<u8>>) -> Phone {
    let mut phone = phone();
    phone.choose("Open Board");
    phone.choose("Open File");
    assert_eq!(last_request(&phone), &Effect::OpenFile { max_bytes: 1 << 20 });
    phone.send(Event::FileOpened(Ok(kit::File::new("board", bytes))));
    phone
}

#[test]
fn a_link_opens_the_very_board_on_another_phone_at_its_first_cell() {
    let mut sender = started("Profi");
    sender.press_all(&[Key::Left, Key::Ok]);
    letters(&mut sender, "e");
    sender.screenshot("share");
    sender.choose("Share Link");
    let Effect::Share { url } = last_request(&sender).clone() else { panic!("no link") };
    sender.choose("Copy Link");
    assert_eq!(last_request(&sender), &Effect::Copy { text: url.clone() });
    assert!(url.starts_with("https://game.example/#mines=30x16:14,8,m"), "{url}");

    let mut receiver = phone();
    receiver.send(Event::Address(url.split_once('#').unwrap().1.into()));
    assert_eq!(saved_board(&receiver), saved_board(&sender));
    assert_eq!((cursor(&receiver), cell(&receiver, 8, 14)), (&*label(8, 14), "start here"));
    assert_eq!(saved_game(&receiver).rank(), None);
}

#[test]
fn a_board_saved_before_the_end_no_longer_counts_for_a_top_ten() {
    let mut phone = started("Profi");
    phone.press(Key::Ok);
    letters(&mut phone, "e");
    assert!(saved_game(&phone).rank().is_some());
    phone.choose("Save as Text");
    assert_eq!((saved_game(&phone).status(), saved_game(&phone).rank()), (Status::Running, None));
}

#[test]
fn exported_files_open_as_the_same_board() {
    let mut phone = example();
    letters(&mut phone, "e");
    for (row, file, start) in [
        ("Save as Text", "mines-7x7-8.txt", EXAMPLE.as_bytes()),
        ("Save as MBF", "mines-7x7-8.mbf", &[7, 7, 0, 8, 1, 0]),
    ] {
        phone.choose(row);
        let Effect::SaveFile { name, bytes } = last_request(&phone) else { panic!("no file") };
        assert!(name == file && bytes.starts_with(start));
        assert_eq!(saved_board(&open_file(bytes.clone())), saved_board(&phone));
    }
}

#[test]
fn bad_pasted_text_goes_back_to_the_editor_at_its_line() {
    let mut phone = phone();
    letters(&mut phone, "ot");
    assert!(matches!(last_request(&phone), Effect::EditText { .. }));
    phone.send(Event::Edited { text: "0*0\n0x0".into(), accepted: true });
    let Effect::EditText { note, text, line, .. } = last_request(&phone) else {
        panic!("no editor")
    };
    assert!(note.starts_with("Line 2: 'x' in column 2 is neither"));
    assert_eq!((text.as_str(), *line), ("0*0\n0x0", 2));
    phone.send(Event::Edited { text: "0*0\n0.0".into(), accepted: false });
    assert_eq!(phone.screen(), "mines-open");
    phone.send(Event::Edited { text: "0*0\n0.0".into(), accepted: true });
    assert_eq!(count(&phone, "covered"), 6);
}

#[test]
fn every_refusal_is_put_into_words_that_fit() {
    let too_long = vec![b' '; (1 << 20) + 1];
    let cases: [(&[u8], &str); 15] = [
        (b"", "Line 1: there is no board here."),
        (&too_long, "Byte 1048576: longer than 1 MiB"),
        (&[3, 0, 0, 0], "Byte 1: a side must have"),
        (b"**", "Line 1: every cell is a mine."),
        ("00\n0\u{200b}".as_bytes(), "Line 2: U+200B in column 2"),
        (b"00*\n00", "Line 2: this row has 2 cells, but the first has 3."),
        (
            &[3, 2, 0, 2, 1, 1],
            "Byte 6: not UTF-8 text, and as MBF it should have 8 bytes but has 6.",
        ),
        (&[3, 2, 0, 1, 3, 0], "Byte 4: cell x=3, y=0 is outside"),
        (&[3, 2, 0, 2, 1, 0, 1, 0], "Byte 6: cell x=1, y=0 is given a mine twice."),
        (b"3x2:0,30", "a game ID should look like"),
        (b"9x9:r10,u,abc", "has no mines yet"),
        (b"3x2:0,0,u3g", "'g' is not a hex digit"),
        (b"3x2:0,0,u3", "has 1 hex digits, but this size needs 2"),
        (b"3x2:2,0,u30", "the first cell is a mine"),
        (b"3x2:u30\n3x2:u30", "Line 2: a second board"),
    ];
    for (input, words) in cases {
        let mut phone = open_file(input);
        phone.assert_shows(words);
        phone.screenshot("refused");
        phone.choose("OK");
        assert_eq!(phone.screen(), "mines-open");
    }
    let mut phone = phone();
    phone.send(Event::FileOpened(Err(FileProblem::TooLarge)));
    phone.assert_shows("That file is too large.");
}

#[test]
fn a_link_good_or_bad_leaves_a_running_game_paused_and_whole() {
    for (link, way_back) in [("mines=3x2:u30", "Keep My Game"), ("mines=3x2:u3", "OK")] {
        let mut phone = example();
        phone.wait(4000);
        phone.send(Event::Address(link.into()));
        phone.wait(4000);
        phone.choose(way_back);
        phone.choose("Resume");
        phone.assert_shows("Time 004");
        assert_eq!(count(&phone, "covered"), 32);
    }
}

#[test]
fn a_first_cell_that_is_a_mine_on_a_given_board_is_flagged() {
    let mut phone = linked_to(EXAMPLE);
    phone.choose(&label(0, 1));
    phone.assert_shows("That is a mine!");
    assert_eq!(cell(&phone, 0, 1), "flag");
}

#[test]
fn boards_of_extreme_shapes_can_be_played_and_surveyed() {
    for (width, height) in [(1, 1), (255, 1), (1, 255), (255, 255)] {
        let mut phone = open_file([width, height, 0, 0]);
        letters(&mut phone, "v");
        phone.screenshot(&format!("extreme-{width}x{height}"));
        phone.tap(kit::Point::new(239, 275));
        assert_eq!(cursor(&phone), label(height - 1, width - 1));
        phone.press(Key::Ok);
        assert_eq!(saved_game(&phone).status(), Status::Won);
        phone.wait(2000);
        phone.assert_shows("3BV 1");
    }
}

#[test]
fn a_link_forfeits_the_top_ten_only_once_it_has_gone() {
    use kit::ShareResult::{Copied, Failed, Shared};
    // A share sheet that is cancelled gives no answer.
    for (answer, counts) in
        [(None, true), (Some(Failed), true), (Some(Shared), false), (Some(Copied), false)]
    {
        let mut phone = started("Profi");
        phone.press(Key::Ok);
        letters(&mut phone, "e");
        phone.choose("Share Link");
        answer.into_iter().for_each(|answer| phone.send(Event::Shared(answer)));
        assert_eq!(saved_game(&phone).rank().is_some(), counts, "{answer:?}");
    }
}
