//! The cards' pictures, each a figure with a badge, and the marks that cards leave on a field.

use crate::icons::*;
use crate::layout::cell_area;
use crate::marks::centred;
use crate::{attacker, tower};
use kit::palette::{BLOOD, DEEP, INK, ROSE, SEA, SKY, WINE};
use kit::{Canvas, Rect, Sprite, sprite};
use towers::{Card, Heading, Match, Race, Route, Seat, TowerKind};

pub const CARD_PX: i32 = 32;

enum Subject {
    Race(Race),
    Tower(TowerKind),
    Icon(&'static Sprite),
}

fn motif(card: Card) -> (Subject, &'static Sprite) {
    match card {
        Card::Frenzy => (Subject::Race(Race::Wolf), &FLAME),
        Card::Shields => (Subject::Race(Race::Goblin), &SHIELD),
        Card::Horde => (Subject::Icon(&SEND), &ROOM),
        Card::Champion => (Subject::Race(Race::Orc), &CROWN),
        Card::Gliders => (Subject::Race(Race::Goblin), &WING),
        Card::Martyrs => (Subject::Race(Race::Shaman), &HEART),
        Card::Tunnels => (Subject::Race(Race::Sapper), &HOLE),
        Card::Plunder => (Subject::Race(Race::Orc), &DOLLAR),
        Card::Smoke => (Subject::Race(Race::Bat), &CLOUD),
        Card::Regrowth => (Subject::Race(Race::Slime), &HEAL),
        Card::Prospectors => (Subject::Race(Race::Goblin), &INCOME),
        Card::Tremor => (Subject::Icon(&QUAKE), &PLUS),
        Card::Moat => (Subject::Race(Race::Golem), &WAVES),
        Card::Salvage => (Subject::Tower(TowerKind::Tesla), &DOLLAR),
        Card::Outposts => (Subject::Tower(TowerKind::Sniper), &RANGE),
        Card::Battery => (Subject::Tower(TowerKind::Flak), &SWIFT),
        Card::Grapeshot => (Subject::Tower(TowerKind::Cannon), &WING),
        Card::IceArrows => (Subject::Tower(TowerKind::Arrow), &FLAKE),
        Card::Militia => (Subject::Icon(&BUILD), &SWORD),
        Card::Loan => (Subject::Icon(&SELL), &PLUS),
        Card::Interest => (Subject::Icon(&SELL), &PERCENT),
    }
}

/// A sign of at most 11×11 pixels, for where the whole picture has no room.
pub fn card_badge(card: Card) -> &'static Sprite {
    motif(card).1
}

/// A framed picture: red for a card of offence, blue for the others.
pub fn card(canvas: &mut Canvas, card: Card, x: i32, y: i32) {
    let area = Rect::new(x, y, CARD_PX, CARD_PX);
    let [rim, ground, glow] =
        if card.is_offensive() { [ROSE, WINE, BLOOD] } else { [SKY, DEEP, SEA] };
    canvas.rounded(area, INK);
    canvas.rounded(area.inset(1, 1), rim);
    canvas.fill(area.inset(2, 2), ground);
    let stand = Rect::new(x + 3, y + 3, 21, 21);
    canvas.disc(stand.centre().x, stand.centre().y, 11, glow);
    let (subject, badge) = motif(card);
    match subject {
        Subject::Race(race) => attacker(canvas, race, 1, Heading(6), 0, stand.x, stand.y),
        Subject::Tower(kind) => tower(canvas, kind, 2, Heading(3), stand.x + 2, stand.y + 2),
        Subject::Icon(icon) => canvas.sprite_centred(icon, stand),
    }
    canvas.sprite_centred(badge, Rect::new(x + 19, y + 19, 11, 11));
}

/// The defender's moat and the mouths of the attacker's tunnels.
pub(crate) fn earthworks(canvas: &mut Canvas, game: &Match, defender: Seat) {
    let cells = |card: Card| game.rules().card(card)[0] as usize;
    for route in Route::ALL {
        let path = game.map().path(route);
        if game.player(defender).cards.has(Card::Moat) {
            let wet = path.cells().skip(path.cells().len().saturating_sub(cells(Card::Moat) + 1));
            for cell in wet.filter(|&cell| !game.map().is_fortress(cell)) {
                canvas.fill(cell_area(cell), SEA);
                canvas.sprite_centred(&RIPPLES, cell_area(cell));
            }
        }
        let mouth = path.cells().nth(cells(Card::Tunnels));
        if let Some(cell) = mouth.filter(|_| game.player(defender.other()).cards.has(Card::Tunnels))
        {
            centred(canvas, &HOLE, cell_area(cell).centre());
        }
    }
}

const RIPPLES: Sprite = sprite!(
    "
    .iE..........
    E..EE........
    .........EE..
    .......EE..E.
    .............
    .............
    ...iE........
    .EE..EE......
    ..........iE.
    .........E..E
"
);
