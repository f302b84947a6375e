//! Mine Clearer on the test phone. With `SCREENSHOTS=folder` these also save every screen.

mod boards;
mod double_taps;
mod golden;
mod keeping;
mod menus;
mod playing;
mod pointing;
mod restoring;

use kit::{Effect, Event, Key, Point};
use mines::format::{self, Masking};
use mines::{Board, Cell, Game};
use mines_ui::MineClearer;

type Phone = kit::testing::Phone<MineClearer>;

/// The layout behind the picture in the original game's manual.
const EXAMPLE: &str = "0*0000*\n0000**0\n0000000\n*0000*0\n0*00000\n0000000\n0000*00\n";

fn phone() -> Phone {
    Phone::new(1, MineClearer::new)
}

fn started(mode: &str) -> Phone {
    let mut phone = phone();
    phone.choose("New Game");
    phone.choose(mode);
    phone
}

/// A phone that has just followed a link to a board.
fn linked_to(text: &str) -> Phone {
    let mut phone = phone();
    let id = format::to_id(&format::read(text).unwrap(), Masking::Masked);
    phone.send(Event::Address(format!("mines={id}")));
    phone
}

/// The example with its first cell open, and the cursor there.
fn example() -> Phone {
    let mut phone = linked_to(EXAMPLE);
    phone.press(Key::Ok);
    phone
}

/// Rows and columns count from 0 here, as in the manual, and from 1 on the screen.
fn label(row: u8, column: u8) -> String {
    format!("Row {}, column {}", row + 1, column + 1)
}

fn cell(phone: &Phone, row: u8, column: u8) -> &str {
    &phone.item(&label(row, column)).value
}

fn middle(phone: &Phone, row: u8, column: u8) -> Point {
    phone.item(&label(row, column)).area.centre()
}

fn count(phone: &Phone, value: &str) -> usize {
    phone.description().items.iter().filter(|item| item.value == value).count()
}

fn cursor(phone: &Phone) -> &str {
    &phone.description().items.iter().find(|item| item.selected).expect("a cursor").label
}

fn letters(phone: &mut Phone, letters: &str) {
    letters.chars().for_each(|letter| phone.press(Key::Letter(letter)));
}

fn saved_game(phone: &Phone) -> Game {
    phone.device.cx.read_series("mines.game", Game::load, &mut Vec::new()).0.unwrap()
}

fn saved_board(phone: &Phone) -> Board {
    saved_game(phone).board().unwrap().clone()
}

fn mines_of(board: &Board) -> Vec<Cell> {
    board.size().cells().filter(|&cell| board.is_mine(cell)).collect()
}

/// Wins a fresh game that fits the screen by flagging its mines, after some time.
fn win(phone: &mut Phone, millis: u64) {
    phone.press(Key::Ok);
    phone.wait(millis);
    phone.choose("Flag Mode");
    for mine in mines_of(&saved_board(phone)) {
        phone.choose(&label(mine.y, mine.x));
    }
    phone.wait(1000);
    phone.screenshot("fireworks");
    phone.wait(800);
    assert_eq!(phone.screen(), "mines-won");
}

fn last_request(phone: &Phone) -> &Effect {
    let mut requests = phone.effects.iter().rev();
    requests.find(|effect| !matches!(effect, Effect::Sound(_))).expect("an effect")
}

/// How many pixels inside a cell have a colour.
fn pixels(phone: &Phone, row: u8, column: u8, color: kit::Color) -> usize {
    let area = phone.item(&label(row, column)).area.inset(3, 3);
    let rows = phone.device.frame.pixels().chunks(240).skip(area.y as usize).take(area.h as usize);
    rows.flat_map(|row| &row[area.x as usize..area.right() as usize])
        .filter(|&&p| p == color.0)
        .count()
}
