use codec::File;
use mines::format::{self, BadBoard, Masking};
use mines::{Board, Cell, Grid, Size};
use proptest::prelude::*;

use crate::{EXAMPLE, board, seeded};

fn read_file(bytes: impl AsRef<[u8]>) -> Result<Board, BadBoard> {
    format::read_file(&File::new("board", bytes.as_ref()))
}

fn refusal(input: impl AsRef<[u8]>) -> String {
    read_file(input).unwrap_err().to_string()
}

#[test]
fn the_formats_agree_on_columns_and_rows() {
    let text = board("00*\n*00\n");
    assert_eq!(format::to_text(&text), "00*\n*00\n");
    assert_eq!(format::to_mbf(&text), [3, 2, 0, 2, 2, 0, 0, 1]);
    assert_eq!(board("03 02 00 02 02 00\n00 01"), text);
    assert_eq!(board("3x2:u30"), text);
    let id = board("3x2:2,1,u30");
    assert_eq!((id.mines(), id.first()), (text.mines(), Some(Cell::new(2, 1))));
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    for variant in [
        EXAMPLE.replace('\n', "\r\n"),
        EXAMPLE.replace('\n', "\r"),
        EXAMPLE.replace('\n', "  \n\n\t"),
        EXAMPLE.replace('0', ". ").replace('*', "* "),
        format!("\u{feff}{}", EXAMPLE.trim()),
        format!("7x7: from the manual, 10.10.2000\n# 8 mines\n\n{EXAMPLE}"),
        format!("Example\n{EXAMPLE}"),
        format!("mines=8\n{EXAMPLE}"),
        format!("3x2: 10 mines\n{EXAMPLE}"),
    ] {
        assert_eq!(board(&variant), board(EXAMPLE), "{variant:?}");
    }
}

#[test]
fn an_id_reads_the_same_however_it_was_pasted() {
    for variant in [
        "\u{feff} 5X5:2,1,MD4E8D60\r\n",
        "5x5n3: 2, 1, md4e8d60",
        "My board\n\n5x5:2,1,md4e\n8d60",
        "Game ID: 5x5:2,1,md4e8d60",
        "https://game.example:8080/#mines=5x5%3A2%2C1%2Cmd4e8d60",
        "(https://game.example/%23mines=5x5:2,1,md4e8d60).",
        "> Try https://game.example/#mines=5x5:2,1,md4e\n> 8d60&utm_source=mail, dad",
        "Try https://puzzles.example/mines.html#5x5:2,1,md4e8d60?utm_source=x. Note: it is hard",
        "The ID is \"5x5:2,1,md4e8d60\", be quick",
    ] {
        assert_eq!(board(variant), board("5x5:2,1,md4e8d60"), "{variant:?}");
    }
}

#[test]
fn an_id_with_neither_u_nor_m_is_plain() {
    assert_eq!(board("3x2:2,1,30"), board("3x2:2,1,u30"));
    assert_eq!(board("3x2:30"), board("3x2:u30"));
    assert_eq!(board("8x8:0123456789\nabcdef"), board("8x8:u0123456789abcdef"));
}

#[test]
fn a_link_cut_anywhere_is_called_cut_and_never_completed_by_the_next_word() {
    for id in ["5x5:2,1,md4e8d60", "2x2:1,1,u8"] {
        for length in 0..id.len() {
            let text = format!("https://game.example/#mines={} a bad cafe", &id[..length]);
            assert_eq!(refusal(&text), "the link's end is missing; copy the whole link", "{text}");
        }
    }
}

#[test]
fn mbf_that_starts_like_utf_16_is_still_mbf() {
    assert!(read_file([255, 254, 0, 1, 48, 42]).unwrap().is_mine(Cell::new(48, 42)));
}

#[test]
fn a_replay_of_another_program_is_told_by_its_name_or_its_content() {
    for (name, bytes, extension) in [
        ("best.EVF", &b"\x03\xe0\x00\x10\x1e\x00\x63"[..], "evf"),
        ("best.mvf", b"\x08\x08\x01\x00\x00", "mvf"),
        ("-", b"\x11\x4d\x00\x00\x35", "mvf"),
        ("-", b"*rmv\x00\x01\x00\x00", "rmv"),
        ("best.mbf", b"\x34\x01\x02\x03\x04\x03[0|]\rMinesweeper Arbiter 0.52.3", "avf"),
    ] {
        let fault = format::read_file(&File::new(name, bytes)).unwrap_err();
        assert_eq!(fault.cause, format::Cause::Replay { extension });
    }
}

#[test]
fn bad_text_is_refused_with_its_line_and_cause() {
    for (input, expected) in [
        (" \n", "line 1: there is no board here"),
        ("00*\n\n0x0", "line 3: 'x' in column 2 is neither"),
        ("0x0\n00*", "line 1: 'x' in column 2"),
        ("xx0\n00*", "line 1: 'x' in column 1"),
        ("O * O O\n0 * 0 0", "line 1: 'O' in column 1"),
        ("My board\nxxxx\n0*00", "line 2: 'x' in column 1"),
        ("hello", "line 1: 'h' in column 1"),
        ("00*\r\n00", "line 2: this row has 2 cells, but the first has 3"),
        ("**\n**", "line 1: every cell is a mine"),
        (&"0".repeat(256), "line 1: a side must have"),
        (&"0\n".repeat(256), "line 256: a side must have"),
        (&" ".repeat(format::MAX_BYTES + 1), "byte 1048576: longer than 1 MiB"),
        ("\n3x2:3,0,u30", "line 2: cell x=3, y=0 is outside"),
        ("3x2:2,0,u30", "line 1: the first cell is a mine"),
        ("3x2:0,0,u3", "line 1: the bitmap has 1 hex digits, but this size needs 2"),
        ("3x2:0,0,u3g", "line 1: 'g' is not a hex digit"),
        ("3x2:0,30", "line 1: a game ID should look like"),
        ("300x2:0,0,u30", "line 1: a side must have"),
        ("9x9:r10,u,abc", "line 1: this game ID has no mines yet"),
        ("#mines=3x2:u30 #mines=3x2:u03", "a second board starts here"),
        ("3x2:u30 or 3x2:u03", "line 1: a second board starts here"),
        ("3x2:u30\n3x2:u30", "line 2: a second board starts here"),
    ] {
        assert!(refusal(input).starts_with(expected), "{}", refusal(input));
    }
}

#[test]
fn bad_mbf_is_refused_with_its_byte_and_cause() {
    for (input, expected) in [
        (&[3, 2][..], "byte 2: not UTF-8 text, and as MBF it should have 4 bytes but has 2"),
        (&[3, 0, 0, 0], "byte 1: a side must have"),
        (&[3, 2, 0, 2, 1, 1], "byte 6: not UTF-8 text, and as MBF it should have 8 bytes"),
        (&[3, 2, 0, 0, 1], "byte 4: not UTF-8 text, and as MBF it should have 4 bytes"),
        (&[3, 2, 0, 1, 3, 0], "byte 4: cell x=3, y=0 is outside"),
        (&[3, 2, 0, 1, 0, 2], "byte 5: cell x=0, y=2 is outside"),
        (&[3, 2, 0, 2, 1, 1, 1, 1], "byte 6: cell x=1, y=1 is given a mine twice"),
    ] {
        assert!(refusal(input).starts_with(expected), "{}", refusal(input));
    }
}

fn boards() -> impl Strategy<Value = Board> {
    (1..50u8, 1..20u8).prop_flat_map(|(width, height)| {
        let size = Size::new(width, height);
        prop::collection::vec(any::<bool>(), size.area()).prop_map(move |mines| {
            let mut mines = Grid::from_values(size, mines).unwrap();
            mines[size.centre()] = false;
            Board::new(mines, Some(size.centre())).unwrap()
        })
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_format_reads_back(original in boards()) {
        for masking in [Masking::Plain, Masking::Masked] {
            prop_assert_eq!(&board(&format::to_id(&original, masking)), &original);
        }
        for bytes in [format::to_text(&original).into_bytes(), format::to_mbf(&original)] {
            let read = read_file(&bytes).unwrap();
            prop_assert_eq!(read.mines(), original.mines());
        }
    }

    #[test]
    fn any_input_gives_a_playable_board_or_a_refusal(
        bytes in prop::collection::vec(0..6u8, 0..9),
        text in "[0-3]x[0-3]:([0-3],){0,3}[mur]?[0-9a-gä\n]{0,4}|[0*.ä \n]{0,12}",
    ) {
        for board in [&bytes, text.as_bytes()].into_iter().flat_map(read_file) {
            prop_assert!(board.bbbv() > 0);
        }
    }
}
