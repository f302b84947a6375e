//! What a menu's row, a button or a keyboard shortcut does.

use kit::{Context, Effect, Key};
use mines::{Game, Mode, Status};

use crate::Next;
use crate::boards::{self, Export};
use crate::custom::CustomField;
use crate::guide::{About, Guide};
use crate::menus::Page;
use crate::name::NameEntry;
use crate::play::Play;
use crate::shared::Shared;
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
    pub fn perform(self, shared: &mut Shared, cx: &mut Context) -> Next {
        match self {
            Self::Back => return Next::BACK,
            Self::Title => return Next::HOME,
            Self::Go(Page::Share) | Self::SameBoard if shared.game.board().is_none() => {
                cx.refuse(words::boards::NOT_LAID_YET);
            }
            Self::Go(page) => return Next::open(page.menu()),
            Self::Continue => return Next::start(Play::new(shared, cx)),
            Self::OnField(letter) => return Next::BackWith(Key::Letter(letter)),
            Self::Start(mode) => return offer(shared.new_game(mode, cx), shared, cx),
            Self::Again => return Self::Start(shared.settings.mode).perform(shared, cx),
            Self::SameBoard => {
                if let Some(board) = shared.game.board().cloned() {
                    return offer(Game::on_board(board, shared.settings.help_on), shared, cx);
                }
            }
            Self::AcceptOffer => {
                if let Some(game) = shared.offered.take() {
                    shared.begin(game, cx);
                }
                return Next::start(Play::new(shared, cx));
            }
            Self::Custom => return Next::open(CustomField::default()),
            Self::TopTen => return Next::open(TopTen::new(shared)),
            Self::EnterName => return Next::open(NameEntry::new(shared)),
            Self::Guide => return Next::open(Guide::default()),
            Self::About => return Next::open(About),
            Self::SwitchGuessing => {
                shared.settings.no_guess ^= true;
                shared.save_settings(cx);
            }
            Self::SwitchCells => {
                shared.settings.small_cells ^= true;
                shared.save_settings(cx);
            }
            Self::SwitchHelp => shared.switch_help(cx),
            Self::SwitchSound => cx.request(Effect::ToggleSound),
            Self::OpenFile => boards::ask_for_file(cx),
            Self::Paste => boards::ask_for_text(cx),
            Self::Export(export) => {
                // A link counts as given away only once the browser says that it went.
                if matches!(export, Export::Text | Export::Mbf) {
                    shared.give_board_away(cx);
                }
                boards::export(export, &shared.game, cx);
            }
        }
        Next::Stay
    }
}

/// Starts a game, after asking if that would end one that is running.
pub fn offer(game: Game, shared: &mut Shared, cx: &mut Context) -> Next {
    shared.offered = Some(game);
    let is_running = shared.game.status() == Status::Running;
    if is_running { Action::Go(Page::Replace) } else { Action::AcceptOffer }.perform(shared, cx)
}
