mod bluetooth;
mod cards;
mod recovery;
mod rooms;
mod swapping;
mod world;
