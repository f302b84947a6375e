fn main() {
    words::compile("links");
}
