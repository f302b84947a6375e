mod bluetooth;
mod codes;
mod recovery;
mod rooms;
mod strangers;
mod swapping;
mod world;
