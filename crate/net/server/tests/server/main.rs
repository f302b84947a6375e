//! The server, as a client on a real socket finds it.

mod cluster;
mod files;
mod jetstream;
mod limits;
mod mail;
mod pairing;
mod queue;
mod settings;
mod support;
mod watch;
