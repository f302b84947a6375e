//! Merges the values that a backup has left aside, losing nothing of either side.

use kit::{Context, SetAside};
use mines::{Game, Scores};

use crate::saved::{self, Bookmark};
use crate::shared::Shared;

/// What cannot be read or has no place yet stays aside for the next start.
pub fn merge(shared: &mut Shared, cx: &mut Context) {
    let all = cx.waiting_to_merge("mines.");
    for found in &all {
        let merged = match found.key.as_str() {
            "mines.scores" => Scores::FORMAT.read(&found.value).ok().map(|theirs| {
                shared.merge_scores(&theirs, cx);
            }),
            "mines.settings" => saved::SETTINGS.read(&found.value).ok().map(|theirs| {
                shared.settings.merge(theirs);
                shared.save_settings(cx);
            }),
            "mines.game" => merge_game(found, found.sibling("mines.bookmark", &all), shared, cx),
            _ => None,
        };
        if merged.is_some() {
            found.finish(cx);
        }
    }
}

/// There is room for one game, so a second waits until the one under way has ended.
fn merge_game(
    found: &SetAside,
    bookmark: Option<&SetAside>,
    shared: &mut Shared,
    cx: &mut Context,
) -> Option<()> {
    let (theirs, ours) = (Game::load(&found.value)?, &shared.game);
    let is_wanted = match theirs.board() {
        _ if theirs.is_over() || theirs == *ours => false,
        Some(board) if ours.board() == Some(board) => {
            !ours.is_over() && theirs.milliseconds() > ours.milliseconds()
        }
        None if theirs.flags() == 0 => false,
        _ if shared.can_continue() => return None,
        _ => true,
    };
    if is_wanted {
        let mark = bookmark.and_then(|found| saved::BOOKMARK.read(&found.value).ok());
        shared.bookmark = mark
            .filter(|mark| theirs.size().contains(mark.cursor))
            .unwrap_or_else(|| Bookmark::at(theirs.size().centre()));
        shared.game = theirs;
        shared.save_game(cx);
    }
    bookmark.inspect(|bookmark| bookmark.finish(cx));
    Some(())
}
