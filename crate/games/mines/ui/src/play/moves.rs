//! Makes the player's moves, and answers each with sound, motion and words.

use kit::{Context, Text, fill};
use mines::{Cell, Cover, HelpRefusal, Origin, Outcome, Status};

use super::Play;
use crate::art::sounds;
use crate::shared::Shared;
use crate::wording;
use crate::words::{play as w, scores};

/// What the player wants of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    /// Open it, or in flag mode flag it. On a number, a chord.
    Usual,
    /// The same, but a number is only pressed (rule 4).
    Click,
    /// Whichever of opening and flagging is not the usual.
    Other,
    Flag,
    Chord,
}

impl Play {
    pub(super) fn act(
        &mut self,
        cell: Cell,
        intent: Intent,
        shared: &mut Shared,
        cx: &mut Context,
    ) {
        shared.bookmark.cursor = cell;
        let (game, flag_mode) = (&mut shared.game, shared.bookmark.flag_mode);
        let origin = game.origin();
        let is_number = game.cover(cell) == Cover::Open;
        let outcome = match intent {
            Intent::Flag => game.toggle_flag(cell),
            Intent::Chord => game.chord(cell),
            Intent::Usual | Intent::Other if is_number => game.chord(cell),
            _ if flag_mode == (intent == Intent::Other) => game.open(cell),
            _ => game.toggle_flag(cell),
        };
        self.news = Text::EMPTY;
        match outcome {
            Outcome::Nothing if is_number && intent != Intent::Flag => {
                return self.effects.press(cell, cx);
            }
            Outcome::Nothing => return,
            Outcome::Opened(cells) => {
                self.news = fill!(w::OPENED, cells.len());
                self.effects.spread(cell, cells.iter().copied(), cx);
                if game.status() != Status::Lost {
                    cx.play(if cells.len() > 8 { sounds::WAVE } else { sounds::SPLASH });
                }
            }
            Outcome::Flagged => {
                self.effects.ping(cell, cx);
                cx.play(sounds::BELL);
                cx.vibrate(20);
            }
            Outcome::Unflagged => {
                self.effects.ping(cell, cx);
                cx.play(sounds::UNFLAG);
                cx.vibrate(10);
            }
            Outcome::Spared => cx.refuse(w::SPARED),
        }
        self.conclude(origin, shared, cx);
    }

    pub(super) fn help(&mut self, shared: &mut Shared, cx: &mut Context) {
        let origin = shared.game.origin();
        let refusal = match shared.game.help(shared.bookmark.cursor) {
            Ok(cell) => {
                self.news = fill!(w::IS_SAFE, wording::cell(cell));
                self.move_cursor(cell, shared, cx);
                self.effects.ping(cell, cx);
                cx.play(sounds::SONAR);
                return self.conclude(origin, shared, cx);
            }
            Err(HelpRefusal::GameOver) => {
                self.effects.blink(cx);
                w::IS_OVER
            }
            Err(HelpRefusal::SwitchedOff) => w::HELP_IS_OFF,
            Err(HelpRefusal::NoneLeft) => w::NO_HELPS,
            Err(HelpRefusal::NothingToShow) => w::NOTHING_TO_SHOW,
        };
        cx.refuse(refusal);
    }

    /// Follows a move that changed the game, which until then had this `origin`.
    fn conclude(&mut self, origin: Origin, shared: &mut Shared, cx: &mut Context) {
        if shared.game.origin() != origin {
            cx.tell(w::TOO_DENSE);
        }
        match shared.game.status() {
            Status::Won => {
                shared.record_win(cx);
                self.news = scores::WON;
                self.owes_figures = true;
                cx.play(sounds::VICTORY);
            }
            Status::Lost => {
                self.news = w::LOST;
                cx.play(sounds::EXPLOSION);
                cx.vibrate(300);
            }
            Status::Ready | Status::Running => return shared.save_game(cx),
        }
        self.effects.finish(&shared.game, shared.bookmark.cursor, cx);
        shared.save_game(cx);
    }
}
