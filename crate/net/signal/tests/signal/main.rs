mod codes;
mod frames;
mod mail;
mod messages;
mod watch;
