fn main() {
    // scripts/site/split/references.js reads from these what each function and constant refers to.
    if std::env::var("PROFILE").as_deref() == Ok("release") {
        println!("cargo::rustc-link-arg-cdylib=--emit-relocs");
    }
}
