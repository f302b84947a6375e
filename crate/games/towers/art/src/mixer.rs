//! Which sounds of a battle are heard.

use crate::sounds::{B5, D5, E6, G5, bass, drum, lead};
use kit::Context;
use kit::sound::Note;
use kit::sound::Wave::{Noise, Saw};
use towers::{Event, Field, Fork, TowerKind};

struct Voice {
    notes: &'static [Note],
    /// The least time before it sounds again.
    cooldown_ms: u16,
    vibration_ms: u16,
}

const fn voice(cooldown_ms: u16, vibration_ms: u16, notes: &'static [Note]) -> Voice {
    Voice { notes, cooldown_ms, vibration_ms }
}

/// The battle's sounds, the most important first.
#[derive(Clone, Copy)]
enum Cue {
    Quake,
    Breach,
    Sabotage,
    Fall,
    Theft,
    Split,
    Kill,
    Heal,
    Glance,
    Blast,
    /// Followed by the shots of the other towers, in the order of [`TowerKind::ALL`], and then by
    /// those of the forks.
    Shot,
}

static VOICES: [Voice; Cue::Shot as usize + TowerKind::COUNT + Fork::COUNT] = [
    voice(300, 300, &[drum(320, 0, 900).volume(90), bass(90, 0, 800).to(35), drum(1500, 120, 300)]),
    voice(250, 60, &[drum(900, 0, 260).volume(60), Note::new(Saw, 220, 260).to(80).volume(35)]),
    voice(300, 0, &[drum(700, 0, 200), Note::new(Saw, 500, 350).to(60).at(60).volume(22)]),
    voice(160, 0, &[bass(900, 0, 300).to(150).volume(35)]),
    voice(160, 0, &[lead(G5, 0, 60).volume(15), lead(D5, 60, 130).volume(15)]),
    voice(160, 0, &[bass(200, 0, 70).to(600), bass(260, 80, 70).to(800)]),
    voice(110, 0, &[lead(B5, 0, 40).volume(13), lead(E6, 40, 110).volume(13)]),
    voice(600, 0, &[bass(G5, 0, 90).volume(22), bass(B5, 80, 160).to(E6).volume(22)]),
    voice(320, 0, &[lead(2400, 0, 35).volume(10), lead(3300, 0, 70).volume(7)]),
    voice(170, 0, &[drum(1100, 0, 220).volume(35)]),
    voice(120, 0, &[drum(6000, 0, 45).volume(14)]),
    voice(200, 0, &[bass(170, 0, 130).to(55).volume(45)]),
    voice(200, 0, &[Note::new(Noise, 900, 120).to(5000).volume(14)]),
    voice(240, 0, &[bass(1900, 0, 110).to(2600).volume(12)]),
    voice(200, 0, &[drum(8000, 0, 80).volume(26), lead(1400, 0, 70).to(200).volume(10)]),
    voice(200, 0, &[Note::new(Saw, 110, 90).to(1300).volume(13)]),
    voice(
        200,
        0,
        &[
            drum(6000, 0, 30).volume(14),
            drum(7000, 40, 30).volume(14),
            drum(8000, 80, 30).volume(14),
        ],
    ),
    voice(200, 0, &[drum(3000, 0, 70).volume(22), bass(260, 0, 110).to(130).volume(30)]),
    voice(300, 0, &[bass(110, 0, 220).to(40), bass(1500, 120, 300).to(700).volume(8)]),
    voice(240, 0, &[Note::new(Noise, 400, 260).to(1600).volume(30)]),
    voice(200, 0, &[drum(2500, 0, 60).volume(22), drum(2500, 70, 60).volume(22)]),
    voice(240, 0, &[bass(300, 0, 140).to(900).volume(25), drum(4000, 0, 90).volume(12)]),
    voice(500, 0, &[Note::new(Noise, 5000, 420).to(1500).volume(14)]),
    voice(240, 0, &[lead(3100, 0, 40).volume(8), lead(2300, 40, 90).volume(8)]),
    voice(200, 0, &[lead(2000, 0, 30).volume(8), drum(8000, 50, 70).volume(26)]),
    voice(300, 0, &[drum(5000, 0, 120).volume(30), Note::new(Saw, 700, 160).to(70).volume(16)]),
    voice(240, 0, &[drum(7000, 0, 50).volume(22), Note::new(Saw, 1500, 150).to(90).volume(13)]),
    voice(150, 0, &[Note::new(Saw, 330, 150).to(350).volume(10)]),
];

/// Rate-limits sounds, since a battle has hundreds of events a second.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mixer {
    silent_until: [u64; VOICES.len()],
    busy_until: u64,
}

impl Mixer {
    /// The least time between two sounds, unless the second is one that the player must notice.
    const GAP_MS: u64 = 60;

    pub fn play(&mut self, events: &[Event], field: &Field, cx: &mut Context) {
        let now = cx.now();
        let due = events
            .iter()
            .filter_map(|event| cue(event, field))
            .filter(|&cue| self.silent_until[cue] <= now)
            .min();
        let Some(cue) = due else { return };
        let voice = &VOICES[cue];
        if voice.vibration_ms > 0 {
            cx.vibrate(voice.vibration_ms);
        } else if now < self.busy_until {
            return;
        }
        cx.play(voice.notes);
        self.silent_until[cue] = now + u64::from(voice.cooldown_ms);
        self.busy_until = now + Self::GAP_MS;
    }
}

fn cue(event: &Event, field: &Field) -> Option<usize> {
    Some(match event {
        Event::Quake { .. } => Cue::Quake as usize,
        Event::Leaked { .. } => Cue::Breach as usize,
        Event::Fell { .. } => Cue::Fall as usize,
        Event::GoldTaken { .. } => Cue::Theft as usize,
        Event::Killed { .. } => Cue::Kill as usize,
        Event::Jammed { .. } => Cue::Sabotage as usize,
        Event::Split { .. } => Cue::Split as usize,
        Event::Healed { .. } => Cue::Heal as usize,
        Event::Blocked { .. } => Cue::Glance as usize,
        // Each of these comes with a shot or a breach, which is heard.
        Event::Hit { .. }
        | Event::Blast { kind: TowerKind::Frost, .. }
        | Event::Shrugged { .. }
        | Event::Arc { .. }
        | Event::Netted { .. }
        | Event::Shockwave { .. } => return None,
        Event::Blast { .. } => Cue::Blast as usize,
        Event::Shot { kind, from } => {
            let fork = field.tower_at(*from).and_then(|tower| tower.fork);
            Cue::Shot as usize + fork.map_or(kind.index(), |fork| TowerKind::COUNT + fork.index())
        }
    })
}
