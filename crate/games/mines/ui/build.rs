fn main() {
    words::compile("mines");
}
