fn main() {
    words::compile("transport");
}
