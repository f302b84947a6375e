//! What a menu's row, a button or a keyboard shortcut does.

use kit::{Context, Effect, Key};
use mines::{Game, Mode, Status};

use crate::Step;
use crate::boards::{self, Export};
use crate::custom::CustomField;
use crate::desk::Desk;
use crate::guide::{About, Guide};
use crate::menus::Page;
use crate::name::NameEntry;
use crate::top_ten::TopTen;
use crate::words;

#[derive(Clone, Copy)]
pub enum Action {
    Back,
    Title,
    Go(Page),
    Continue,
    /// Goes back to the field and presses a letter there.
    OnField(char),
    Start(Mode),
    /// Another game like the last.
    Again,
    SameBoard,
    AcceptOffer,
    Custom,
    TopTen,
    EnterName,
    Guide,
    About,
    SwitchGuessing,
    SwitchHelp,
    SwitchCells,
    SwitchSound,
    OpenFile,
    Paste,
    Export(Export),
}

impl Action {
    pub fn perform(self, desk: &mut Desk, cx: &mut Context) -> Step {
        match self {
            Self::Back => return Step::Back,
            Self::Title => return Step::Title,
            Self::Go(Page::Share) | Self::SameBoard if desk.game.board().is_none() => {
                desk.toast.refuse(words::boards::NOT_LAID_YET, cx);
            }
            Self::Go(page) => return Step::open(page.menu()),
            Self::Continue => return Step::Play,
            Self::OnField(letter) => return Step::BackWith(Key::Letter(letter)),
            Self::Start(mode) => return offer(desk.new_game(mode, cx), desk, cx),
            Self::Again => return Self::Start(desk.settings.mode).perform(desk, cx),
            Self::SameBoard => {
                if let Some(board) = desk.game.board().cloned() {
                    return offer(Game::on_board(board, desk.settings.help_on), desk, cx);
                }
            }
            Self::AcceptOffer => {
                if let Some(game) = desk.offered.take() {
                    desk.begin(game, cx);
                }
                return Step::Play;
            }
            Self::Custom => return Step::open(CustomField::default()),
            Self::TopTen => return Step::open(TopTen::new(desk)),
            Self::EnterName => return Step::open(NameEntry::new(desk)),
            Self::Guide => return Step::open(Guide::default()),
            Self::About => return Step::open(About),
            Self::SwitchGuessing => {
                desk.settings.no_guess ^= true;
                desk.save_settings(cx);
            }
            Self::SwitchCells => {
                desk.settings.small_cells ^= true;
                desk.save_settings(cx);
            }
            Self::SwitchHelp => desk.switch_help(cx),
            Self::SwitchSound => cx.request(Effect::ToggleSound),
            Self::OpenFile => boards::ask_for_file(cx),
            Self::Paste => boards::ask_for_text(cx),
            Self::Export(export) => {
                desk.game.give_away();
                desk.save_game(cx);
                boards::export(export, &desk.game, cx);
            }
        }
        Step::Stay
    }
}

/// Starts a game, after asking if that would end one that is running.
pub fn offer(game: Game, desk: &mut Desk, cx: &mut Context) -> Step {
    desk.offered = Some(game);
    let is_running = desk.game.status() == Status::Running;
    if is_running { Action::Go(Page::Replace) } else { Action::AcceptOffer }.perform(desk, cx)
}
