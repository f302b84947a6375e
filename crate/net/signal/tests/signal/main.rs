mod codes;
mod frames;
mod messages;
