//! Boards coming in from links, files and pasted text, and going out again.

use kit::widgets::{Choice, Menu, PAGE, Row};
use kit::words::common;
use kit::{Context, Effect, Event, Frame, Text, sound};
use mines::format::{self, BadBoard, Masking, Place};
use mines::{Board, Game};

use crate::shared::Shared;
use crate::words::{boards as w, menus};
use crate::{Next, Screen, action, art, wording};

#[derive(Clone, Copy)]
pub enum Export {
    Share,
    Copy,
    Text,
    Mbf,
}

pub fn export(export: Export, game: &Game, cx: &mut Context) {
    let Some(board) = game.board() else { return };
    let url = || cx.url("mines", &format::to_id(board, Masking::Masked));
    let size = board.size();
    let file = |ending: &str, bytes| Effect::SaveFile {
        name: format!("mines-{}x{}-{}.{ending}", size.width, size.height, board.mine_count()),
        bytes,
    };
    cx.request(match export {
        Export::Share => Effect::Share { url: url() },
        Export::Copy => Effect::Copy { text: url() },
        Export::Text => file("txt", format::to_text(board).into_bytes()),
        Export::Mbf => file("mbf", format::to_mbf(board)),
    });
}

pub fn ask_for_file(cx: &mut Context) {
    cx.request(Effect::OpenFile { max_bytes: format::MAX_BYTES as u32 });
}

pub fn ask_for_text(cx: &mut Context) {
    edit(String::new(), &w::FORMATS, 1, cx);
}

fn edit(text: String, note: &Text, line: u32, cx: &mut Context) {
    let [title, note] = [&menus::OPEN_BOARD, note].map(|words| words.get(cx.language()).into());
    cx.request(Effect::EditText { title, note, text, line });
}

/// Takes a file or a text that was asked for, if that is what the event brings.
pub fn receive(event: &Event, shared: &mut Shared, cx: &mut Context) -> Option<Next> {
    match event {
        Event::FileOpened(Ok(file)) => Some(open(format::read_file(file), shared, cx)),
        Event::Edited { text, accepted: true } => match format::read(text) {
            Ok(board) => Some(start(board, shared, cx)),
            // The text goes back to be mended, with the caret on the fault.
            Err(fault) => {
                let line = if let Place::Line(line) = fault.place { line as u32 } else { 1 };
                cx.play(sound::REFUSE);
                edit(text.clone(), &wording::refusal(fault), line, cx);
                None
            }
        },
        _ => None,
    }
}

pub fn open(board: Result<Board, BadBoard>, shared: &mut Shared, cx: &mut Context) -> Next {
    match board {
        Ok(board) => start(board, shared, cx),
        Err(fault) => {
            cx.play(sound::REFUSE);
            Next::open(Refusal(wording::refusal(fault)))
        }
    }
}

fn start(board: Board, shared: &mut Shared, cx: &mut Context) -> Next {
    action::offer(Game::on_board(board, shared.settings.help_on), shared, cx)
}

/// Says what is wrong with a board, for as long as the player wants to read it.
struct Refusal(Text);

impl Screen<Shared> for Refusal {
    fn handle(&mut self, event: &Event, _: &mut Shared, cx: &mut Context) -> Next {
        match Menu::default().handle(event, 1, cx) {
            Some(Choice::Row(_) | Choice::Back) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        art::page(frame, "mines-refused", &w::REFUSED);
        let top = crate::menus::draw_note(frame, &self.0);
        frame.announce(&self.0);
        Menu::default().draw(frame, PAGE.row(top, Menu::height(1)), &[Row::new(common::OK)]);
    }
}
