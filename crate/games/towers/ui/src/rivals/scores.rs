//! The score against each rival. Results are kept by match, so none can count twice.

use super::identity;
use crate::store::{Store, Verdict};
use codec::{Format, decode};
use kit::Context;
use serde::{Deserialize, Serialize};
use towers_protocol::{Duel, DuelStage, Persona};

pub(super) const PREFIX: &str = "towers.rival.";
const FORMAT: Format<Rivalry> = Format::new("rival", &[decode]);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Rivalry {
    /// The rival's long-term public key.
    pub key: [u8; 32],
    /// As it was in the latest match, or `None` once the rival is forgotten.
    pub persona: Option<Persona>,
    /// From the oldest.
    meetings: Vec<Meeting>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Meeting {
    /// Names the match.
    seed: u64,
    verdict: Verdict,
    /// When the verdict was noted. Of two copies, the later one holds.
    date: u64,
    /// It stays in the list, because a duel that is still saved would otherwise count again.
    is_forgotten: bool,
}

impl Rivalry {
    /// With the key to write it to.
    fn find(key: [u8; 32], cx: &Context) -> (Self, String) {
        let number = key[..8].iter().fold(0, |number, &byte| number << 8 | u64::from(byte));
        let mut name = format!("{PREFIX}{number}");
        // What is unreadable or somebody else's is never written over.
        while let Some(text) = cx.stored(&name) {
            match FORMAT.read(text) {
                Ok(found) if found.key == key => return (found, name),
                _ => name.push('~'),
            }
        }
        (Self { key, persona: None, meetings: Vec::new() }, name)
    }

    /// The results that count, from the oldest.
    pub fn verdicts(&self) -> Vec<Verdict> {
        self.meetings.iter().filter(|it| !it.is_forgotten).map(|it| it.verdict).collect()
    }

    /// Wins, losses and draws.
    pub fn score(&self) -> [usize; 3] {
        let all = self.verdicts();
        [Verdict::Won, Verdict::Lost, Verdict::Drawn]
            .map(|wanted| all.iter().filter(|&&verdict| verdict == wanted).count())
    }

    pub fn last_played(&self) -> u64 {
        self.meetings.last().map_or(0, |it| it.date)
    }

    fn meeting(&self, seed: u64) -> Option<Meeting> {
        self.meetings.iter().copied().find(|it| it.seed == seed)
    }

    fn enter(&mut self, meeting: Meeting) {
        self.meetings.retain(|it| it.seed != meeting.seed);
        self.meetings.insert(self.meetings.partition_point(|it| it.date <= meeting.date), meeting);
    }
}

impl Store {
    /// Notes the result of the duel's match, or a change in it. It can be called again.
    pub fn keep_score(&self, duel: &Duel, cx: &mut Context) {
        let (Some(rival), Some(game)) = (duel.rival(), duel.game()) else { return };
        let outcome = match duel.stage() {
            DuelStage::Over(outcome) => Some(outcome),
            // A player who was caught cheating has forfeited.
            DuelStage::Failed(_) => game.outcome(),
            _ => None,
        };
        let (Some(key), Some(outcome)) = (rival.key, outcome) else { return };
        let (seed, verdict) = (game.setup().seed, Verdict::of(Some(outcome), duel.seat()));
        let (mut rivalry, name) = Rivalry::find(key, cx);
        if rivalry.meeting(seed).is_some_and(|old| old.is_forgotten || old.verdict == verdict) {
            return;
        }
        // Later than the rest, even on a clock that has been set back.
        let date = cx.date().max(rivalry.last_played() + 1);
        rivalry.enter(Meeting { seed, verdict, date, is_forgotten: false });
        rivalry.persona = Some(rival.persona.clone());
        cx.store(&name, FORMAT.write(&rivalry));
        identity::note_known(cx);
    }

    /// The score against a duel's opponent, if they are a rival.
    pub fn rivalry(&self, duel: &Duel, cx: &Context) -> Option<Rivalry> {
        let (rivalry, _) = Rivalry::find(duel.rival()?.key?, cx);
        rivalry.persona.is_some().then_some(rivalry)
    }

    /// Reads no record, so the main menu can ask. A forgotten rival counts.
    pub fn has_rivals(&self, cx: &Context) -> bool {
        cx.all_stored().iter().any(|(key, _)| key.starts_with(PREFIX))
    }

    /// The one that was played last comes first.
    pub(super) fn rivalries(&self, cx: &Context) -> Vec<Rivalry> {
        let stored = cx.all_stored().iter().filter(|(key, _)| key.starts_with(PREFIX));
        let mut all: Vec<Rivalry> = Vec::new();
        for found in stored.filter_map(|(_, text)| FORMAT.read(text).ok()) {
            if found.persona.is_some() {
                all.insert(all.partition_point(|it| it.last_played() > found.last_played()), found);
            }
        }
        all
    }

    /// Erases the name, the crest and the score. A later match begins a new score.
    pub(super) fn forget_rival(&self, key: [u8; 32], cx: &mut Context) {
        let (mut rivalry, name) = Rivalry::find(key, cx);
        rivalry.persona = None;
        for meeting in &mut rivalry.meetings {
            (meeting.verdict, meeting.is_forgotten) = (Verdict::Unfinished, true);
        }
        cx.store(&name, FORMAT.write(&rivalry));
    }
}

pub(super) fn find_unreadable(cx: &Context, unreadable: &mut Vec<String>) {
    let stored = cx.all_stored().iter().filter(|(key, _)| key.starts_with(PREFIX));
    let broken = stored.filter(|(_, text)| FORMAT.read(text).is_err());
    unreadable.extend(broken.map(|(key, _)| key.clone()));
}

/// Takes the matches of both. A backup from before a rival was forgotten brings them back.
pub(super) fn merge(text: &str, cx: &mut Context) -> Option<()> {
    let theirs = FORMAT.read(text).ok()?;
    let (mut ours, name) = Rivalry::find(theirs.key, cx);
    let rank = |it: &Rivalry| (it.persona.is_some(), it.last_played());
    if rank(&theirs) > rank(&ours) {
        ours.persona = theirs.persona;
    }
    let rank = |it: Meeting| (!it.is_forgotten, it.date);
    for meeting in theirs.meetings {
        if ours.meeting(meeting.seed).is_none_or(|old| rank(meeting) > rank(old)) {
            ours.enter(meeting);
        }
    }
    cx.store(&name, FORMAT.write(&ours));
    Some(())
}
