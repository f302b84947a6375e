fn main() {
    words::compile("bots");
}
