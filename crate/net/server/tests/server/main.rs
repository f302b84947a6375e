//! The server, as a client on a real socket finds it.

mod cluster;
mod files;
mod limits;
mod pairing;
mod settings;
mod support;
