//! The rules of Tower Battles, tested through the commands that players have.

mod armies;
mod challenges;
mod computer;
mod corrections;
mod earthquakes;
mod live_defence;
mod manual;
mod map_files;
mod maps;
mod money;
mod nicknames;
mod own_maps;
mod properties;
mod records;
mod replays;
mod rounds;
mod rulebook;
mod scene;
mod second;
mod shooting;
mod solo;
