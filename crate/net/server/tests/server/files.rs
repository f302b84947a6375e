use std::fs;
use std::io::Read;

use server::Site;

use crate::support::*;

const PAGE: &str = "<style>p{}</style><script src=\"a.js\"></script>\
                    <script type=\"module\">start();\r\n</script>";
const WASM: &str = "/web-1f2e3d4c5b6a7988.wasm";

fn server() -> TestServer {
    let parent = tempfile::tempdir().unwrap();
    let site = parent.path().join("dist");
    fs::create_dir_all(site.join("my icons")).unwrap();
    fs::write(parent.path().join("outside.txt"), "private").unwrap();
    for (name, contents) in [
        ("index.html", PAGE),
        (&WASM[1..], &"wasm".repeat(1000)),
        ("sw.js", "worker"),
        ("a.js", "script"),
        ("a.js.br", "packed"),
        ("my icons/192.png", "icon"),
        (".env", "private"),
    ] {
        fs::write(site.join(name), contents).unwrap();
    }
    TestServer::serve(Site::read(&site).unwrap(), "").unwrap()
}

#[test]
fn the_site_and_the_health_check_are_served_and_nothing_else() {
    let server = server();
    assert_eq!(server.get("/?from=home", "").body, PAGE.as_bytes());
    assert_eq!(server.get("/my%20icons/192.png", "").body, b"icon");
    assert_eq!(server.get("/healthz", "").status, 200);
    for path in ["/missing.js", "/.env", "/../outside.txt", "/%2e%2e/outside.txt", "/metrics"] {
        assert_eq!(server.get(path, "").status, 404, "{path}");
    }
    assert_eq!(request(dial(server.address), "POST /", "").status, 405);
    let head = request(dial(server.address), "HEAD /sw.js", "");
    assert_eq!((head.header("content-length"), head.body.len()), (Some("6"), 0));
}

#[test]
fn files_are_gzipped_for_those_who_accept_it() {
    let server = server();
    let response = server.get(WASM, "Accept-Encoding: br, GZIP;q=0.5");
    assert_eq!(response.header("content-type"), Some("application/wasm"));
    assert_eq!(response.header("content-encoding"), Some("gzip"));
    assert_eq!(response.header("vary"), Some("accept-encoding"));
    let mut plain = Vec::new();
    flate2::read::GzDecoder::new(response.body.as_slice()).read_to_end(&mut plain).unwrap();
    assert_eq!(plain, "wasm".repeat(1000).as_bytes());
    assert_eq!(server.get(WASM, "Accept-Encoding: gzip; q=0").body, plain);
    assert_eq!(server.get(WASM, "").body, plain);
}

#[test]
fn a_brotli_file_stands_in_for_the_one_beside_it() {
    let server = server();
    let response = server.get("/a.js", "Accept-Encoding: gzip, br");
    assert_eq!(response.header("content-encoding"), Some("br"));
    assert_eq!(response.body, b"packed");
    assert_eq!(response.header("content-type"), Some("text/javascript; charset=utf-8"));
    assert_eq!(server.get("/a.js", "Accept-Encoding: gzip").body, b"script");
}

#[test]
fn hashed_names_are_cached_for_good_and_the_rest_revalidated() {
    let server = server();
    assert!(server.get(WASM, "").header("cache-control").unwrap().contains("immutable"));
    let worker = server.get("/sw.js", "");
    assert_eq!(worker.header("cache-control"), Some("no-cache"));
    let unchanged = format!("If-None-Match: {}", worker.header("etag").unwrap());
    assert_eq!(server.get("/sw.js", &unchanged).status, 304);
    assert_eq!(server.get("/", &unchanged).status, 200);
    assert_eq!(self::server().get("/sw.js", &unchanged).status, 304, "from another server");
    let among_others = unchanged.replace("W/", "\"other\", ");
    assert_eq!(server.get("/sw.js", &among_others).header("etag"), worker.header("etag"));
    assert_eq!(server.get("/sw.js", &among_others).status, 304);
}

#[test]
fn the_policy_allows_exactly_the_pages_inline_code() {
    let page = server().get("/", "");
    let policy = page.header("content-security-policy").unwrap();
    // printf 'start();\n' | openssl dgst -sha256 -binary | base64
    let script = "'sha256-+ESjkQmxkyaPhtk6WP6rFWnP8sPoTyr8tWvBcXcvP/s='";
    let style = "'sha256-gG2yISYereRMiG2lMXrbiUgi0Ubw9p7QCeWcroOvy9Y='";
    let expected = format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' {script}; style-src 'self' {style};"
    );
    assert!(policy.starts_with(&expected), "{policy}");
}

#[test]
fn a_directory_without_a_game_is_refused() {
    let empty = tempfile::tempdir().unwrap();
    assert!(Site::read(empty.path()).err().unwrap().to_string().contains("no index.html"));
}

/// Where a browser ends up that opens `path` on a site which a proxy serves under `/towers/`.
fn redirected(server: &TestServer, path: &str) -> String {
    let response = server.get(path, "");
    assert_eq!((response.status, response.header("cache-control")), (307, Some("no-store")));
    let opened = url::Url::parse(&format!("https://example.org/towers{path}")).unwrap();
    let target = opened.join(response.header("location").unwrap()).unwrap();
    target.as_str().strip_prefix("https://example.org/towers").expect("it stays on the site").into()
}

#[test]
fn a_link_that_a_chat_app_has_mangled_opens_the_game_at_that_link() {
    let server = server();
    for (path, mended) in [
        ("/%23join=K7M2QX", "/#join=K7M2QX"),
        ("/%23join%3DK7M2QX", "/#join=K7M2QX"),
        ("/%2523join%253dK7M2QX", "/#join=K7M2QX"),
        ("/%23join=K7M2QX?utm_source=chat&fbclid=1", "/#join=K7M2QX"),
        ("/%3Futm_source=a/b%23join=K7M2QX", "/#join=K7M2QX"),
        ("/%23join=K7M2QX&utm_source=chat)", "/#join=K7M2QX&utm_source=chat)"),
        ("/index.html%23replay=1.a-_/b%2Fc%20%C3%A4", "/index.html#replay=1.a-_/b/c%20%C3%A4"),
        ("/&utm_source=chat", "/"),
    ] {
        assert_eq!(redirected(&server, path), mended);
    }
    let replay = "A".repeat(60_000);
    assert_eq!(redirected(&server, &format!("/%23{replay}")), format!("/#{replay}"));
    assert_eq!(server.get("/?fbclid=1%23join=K7M2QX", "").body, PAGE.as_bytes());
}

#[test]
fn mending_a_link_leads_nowhere_else_and_adds_no_header() {
    let server = server();
    assert_eq!(redirected(&server, "/%23a%0D%0ASet-Cookie:%20b"), "/#a%0D%0ASet-Cookie:%20b");
    assert_eq!(redirected(&server, "/%23//example.com/"), "/#//example.com/");
    assert_eq!(redirected(&server, "/%23%3Cscript%3E%FF"), "/#%3Cscript%3E%FF");
    for path in ["//example.com/%23a", "/%5Cexample.com%23a", "/%2F/%23a", "/missing%23a"] {
        assert_eq!(server.get(path, "").status, 404, "{path}");
    }
}

#[test]
fn the_preview_picture_gets_the_public_url_on_the_front_page_only() {
    let page = |picture| format!(r#"<meta property="og:image" content="{picture}"><p>"#);
    let serve = |flags| {
        let site = Site::new([("index.html".to_owned(), page("preview.png").into())]);
        TestServer::serve(site.unwrap(), flags).unwrap()
    };
    let body = |server: &TestServer, path| String::from_utf8(server.get(path, "").body).unwrap();
    let public = serve("--public-url https://example.org/a&\"b");
    assert_eq!(body(&public, "/?fbclid=1"), page("https://example.org/a&amp;%22b/preview.png"));
    assert_eq!(body(&public, "/index.html"), page("preview.png"));
    assert_eq!(body(&serve(""), "/"), page("preview.png"));
}

#[test]
fn a_name_in_the_site_is_printed_as_text() {
    let site = tempfile::tempdir().unwrap();
    fs::write(site.path().join("index.html"), "").unwrap();
    std::os::unix::fs::symlink("missing", site.path().join("\x1b[2J")).unwrap();
    for directory in [site.path().to_owned(), site.path().join("\x1b[2J")] {
        let message = format!("{:#}", Site::read(&directory).err().unwrap());
        assert!(message.contains("\\u{1b}[2J") && !message.contains('\x1b'), "{message:?}");
    }
}
