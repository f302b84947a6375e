fn main() {
    words::list_languages();
    words::compile("kit");
}
