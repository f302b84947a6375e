mod bluetooth;
mod codes;
mod recovery;
mod rooms;
mod swapping;
mod world;
