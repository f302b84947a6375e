//! The rules of Tower Battles, tested through the commands that players have.

mod armies;
mod computer;
mod earthquakes;
mod live_defence;
mod manual;
mod maps;
mod money;
mod properties;
mod records;
mod replays;
mod rounds;
mod rulebook;
mod scene;
mod shooting;
mod solo;
