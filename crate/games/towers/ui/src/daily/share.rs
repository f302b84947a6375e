//! The line for a chat, with its link.

use super::tries::{Tries, TryLog};
use super::{date_name, today, try_name};
use crate::names;
use crate::words::daily as w;
use kit::{Context, Effect, Text, fill};
use towers::challenge::{Attempt, LIFE_POINTS, Link, Subject};

/// Shares the best try.
pub fn share(tries: &Tries, par: Option<u32>, cx: &mut Context) {
    let Some(attempt) = tries.best.clone() else { return cx.refuse(w::NOTHING_TO_SHARE) };
    let line = line(tries, &attempt, par.unwrap_or(0), cx);
    let link = Link { subject: tries.subject.clone(), attempt, sender: tries.sender() }.to_text();
    let url = [&cx.env.platform.address, "#", &link].concat();
    cx.request(Effect::ShareMessage { text: line.get(cx.language()).into(), url });
}

fn line(tries: &Tries, best: &Attempt, par: u32, cx: &Context) -> Text {
    let (score, number) = (best.score, try_name(best.number));
    match &tries.subject {
        &Subject::Daily(date) if score.won => {
            let crown = Text::fixed(if score.points >= par { " 👑" } else { "" });
            let streak = TryLog::load(cx).streak(today(&cx.env));
            let is_current = tries.won_on_time && date >= today(&cx.env) && streak > 1;
            let streak = if is_current { fill!(" 🔥{0}", streak) } else { Text::EMPTY };
            let marks = fill!("{0}{1}", crown, streak);
            fill!(w::SHARE_WON, date_name(date), score.points, par, number, marks)
        }
        &Subject::Daily(date) => fill!(w::SHARE_LOST, date_name(date), par),
        Subject::Fortress(fortress) => {
            let title = if tries.is_own { w::BREAK_MINE } else { w::BREAK_THIS };
            let outcome = if score.won {
                fill!(w::FORTRESS_BROKEN, score.points)
            } else {
                fill!(w::FORTRESS_HELD, score.points / LIFE_POINTS, fortress.lives)
            };
            fill!("{0} {1}", fill!(title, names::money(fortress.budget)), outcome)
        }
    }
}
