//! The levels that come with the game.

/// The text of each level, in the order they are played.
pub const CAMPAIGN: [&str; 12] = [
    include_str!("../levels/01-first-steps.txt"),
    include_str!("../levels/02-spring-cleaning.txt"),
    include_str!("../levels/03-wake-up-call.txt"),
    include_str!("../levels/04-heads-down.txt"),
    include_str!("../levels/05-more-power.txt"),
    include_str!("../levels/06-ferry.txt"),
    include_str!("../levels/07-open-fire.txt"),
    include_str!("../levels/08-rocket-science.txt"),
    include_str!("../levels/09-cold-feet.txt"),
    include_str!("../levels/10-crossfire.txt"),
    include_str!("../levels/11-night-shift.txt"),
    include_str!("../levels/12-the-core.txt"),
];
