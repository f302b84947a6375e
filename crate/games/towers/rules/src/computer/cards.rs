//! What each card is worth in a position.

use crate::cards::Card;
use crate::field::Tower;
use crate::game::{Match, Seat};
use crate::kinds::{Reach, TowerKind};

/// About 1 for a card that suits the position no better or worse than usual.
pub(super) fn worth(game: &Match, seat: Seat, card: Card) -> f32 {
    let (own, enemy) = (game.known_towers(seat), game.known_towers(seat.other()));
    let has_neighbour = |tower: &Tower, is_wanted: &dyn Fn(&Tower) -> bool| {
        own.iter().any(|it| it.cell.is_beside(tower.cell) && is_wanted(it))
    };
    // How well it fits, from 0 to 1. Money is worth most early, when it has rounds to add up in.
    let early = 1.0 / (1.0 + game.round() as f32 / 4.0);
    let fit = match card {
        Card::Gliders => share(enemy, &|it| it.stats.reach == Reach::Ground),
        Card::Shields => share(enemy, &|it| it.stats.reload > 30),
        Card::Smoke => 2.0 * share(enemy, &|it| it.stats.range > 60),
        Card::Frenzy | Card::Regrowth => 0.25 + share(enemy, &|it| it.stats.blast > 0) / 2.0,
        Card::Champion | Card::Martyrs => 0.75 - share(enemy, &|it| it.stats.blast > 0) / 2.0,
        Card::Grapeshot => 2.0 * share(own, &|it| it.kind == TowerKind::Cannon),
        Card::IceArrows => 2.0 * share(own, &|it| it.kind == TowerKind::Arrow),
        Card::Outposts => 0.25 + share(own, &|it| !has_neighbour(it, &|_| true)) / 2.0,
        Card::Battery => 0.35 + share(own, &|it| has_neighbour(it, &|near| near.kind == it.kind)),
        Card::Plunder | Card::Prospectors | Card::Militia | Card::Interest | Card::Salvage => early,
        Card::Loan | Card::Tremor => 1.0 - early,
        Card::Horde | Card::Tunnels | Card::Moat => 0.5,
    };
    0.5 + fit
}

/// The part of the money in these towers that is in those of some sort.
fn share(towers: &[Tower], is_of_sort: &dyn Fn(&Tower) -> bool) -> f32 {
    let (mut part, mut whole) = (0, 1);
    for tower in towers {
        whole += tower.spent;
        part += tower.spent * u32::from(is_of_sort(tower));
    }
    part as f32 / whole as f32
}
