//! What the screens share: the game, the top tens and the settings, each saved as it changes.

use kit::Context;
use mines::{Game, Mode, Origin, Scores, Status};

use crate::saved::{self, Bookmark, Keys, Settings};
use crate::words::{menus, play};

pub struct Shared {
    pub game: Game,
    pub bookmark: Bookmark,
    pub scores: Scores,
    pub settings: Settings,
    /// A game that waits for the player's leave to replace the one under way.
    pub offered: Option<Game>,
    keys: Keys,
}

impl Shared {
    pub fn load(cx: &mut Context) -> Self {
        let mut unreadable = Vec::new();
        let (settings, settings_key) = cx.read_series(
            "mines.settings",
            |text| saved::SETTINGS.read(text).ok(),
            &mut unreadable,
        );
        let (scores, scores_key) =
            cx.read_series("mines.scores", |text| Scores::FORMAT.read(text).ok(), &mut unreadable);
        let (game, game_key) = cx.read_series("mines.game", Game::load, &mut unreadable);
        let (bookmark, bookmark_key) = cx.read_series(
            "mines.bookmark",
            |text| saved::BOOKMARK.read(text).ok(),
            &mut unreadable,
        );
        let keys = Keys {
            game: game_key,
            bookmark: bookmark_key,
            scores: scores_key,
            settings: settings_key,
        };
        let settings: Settings = settings.unwrap_or_default();
        let scores = scores.unwrap_or_default();
        let bookmark = bookmark.filter(|mark: &Bookmark| {
            game.as_ref().is_some_and(|game| game.size().contains(mark.cursor))
        });
        let game = game.unwrap_or_else(|| Game::new(settings.mode, settings.no_guess, false, 0));
        let bookmark = bookmark.unwrap_or_else(|| Bookmark::at(game.size().centre()));
        let shared = Self { game, bookmark, scores, settings, offered: None, keys };
        if !unreadable.is_empty() {
            cx.tell(menus::UNREADABLE);
            // With the new keys in use, the player is not told again.
            shared.save_game(cx);
            shared.save_scores(cx);
            shared.save_settings(cx);
        }
        shared
    }

    pub fn can_continue(&self) -> bool {
        let game = &self.game;
        match game.status() {
            Status::Ready => game.board().is_some() || game.flags() > 0,
            Status::Running => true,
            Status::Won | Status::Lost => self.bookmark.owes_name,
        }
    }

    pub fn new_game(&self, mode: Mode, cx: &mut Context) -> Game {
        let seed = u64::from_le_bytes(cx.random());
        Game::new(mode, self.settings.no_guess, self.settings.help_on, seed)
    }

    pub fn begin(&mut self, game: Game, cx: &mut Context) {
        let size = game.size();
        let cross = size.cells().find(|&cell| game.has_cross(cell));
        let first = cross.or(game.board().and_then(|board| board.first()));
        self.bookmark = Bookmark::at(first.unwrap_or(size.centre()));
        if let Some(mode) = game.mode() {
            self.settings.mode = mode;
            self.save_settings(cx);
        }
        if matches!(game.origin(), Origin::TooDense(_)) {
            cx.tell(play::TOO_DENSE);
        }
        self.game = game;
        self.save_game(cx);
    }

    /// Enters a win at once, under the last name used, so that no interruption can lose it.
    pub fn record_win(&mut self, cx: &mut Context) {
        let Some(rank) = self.game.rank() else { return };
        self.bookmark.place = self.scores.enter(rank, &self.settings.name, self.game.seconds());
        self.bookmark.owes_name = self.bookmark.place.is_some();
        self.save_scores(cx);
    }

    pub fn merge_scores(&mut self, other: &Scores, cx: &mut Context) {
        let winner = self.game.rank().zip(self.bookmark.place);
        let entry = winner.and_then(|(rank, place)| self.scores.top_ten(rank).get(place).cloned());
        self.scores.merge(other);
        self.save_scores(cx);
        // The last win, which may yet be named, can have moved down.
        if let Some(((rank, _), entry)) = winner.zip(entry) {
            self.bookmark.place = self.scores.top_ten(rank).iter().position(|it| *it == entry);
            self.bookmark.owes_name &= self.bookmark.place.is_some();
            self.save_game(cx);
        }
    }

    pub fn name_winner(&mut self, name: &str, cx: &mut Context) {
        let Some((rank, place)) = self.game.rank().zip(self.bookmark.place) else { return };
        self.scores.rename(rank, place, name);
        self.save_scores(cx);
        if let Some(entry) = self.scores.top_ten(rank).get(place) {
            self.settings.name.clone_from(&entry.name);
            self.save_settings(cx);
        }
    }

    pub fn give_board_away(&mut self, cx: &mut Context) {
        self.game.give_away();
        self.save_game(cx);
    }

    pub fn switch_help(&mut self, cx: &mut Context) {
        self.settings.help_on ^= true;
        self.game.switch_help(self.settings.help_on);
        self.save_settings(cx);
        self.save_game(cx);
    }

    pub fn save_game(&self, cx: &mut Context) {
        cx.store(&self.keys.game, self.game.save());
        cx.store(&self.keys.bookmark, saved::BOOKMARK.write(&self.bookmark));
    }

    fn save_scores(&self, cx: &mut Context) {
        cx.store(&self.keys.scores, Scores::FORMAT.write(&self.scores));
    }

    pub fn save_settings(&self, cx: &mut Context) {
        cx.store(&self.keys.settings, saved::SETTINGS.write(&self.settings));
    }
}
