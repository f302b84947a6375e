fn main() {
    words::compile("towers");
}
