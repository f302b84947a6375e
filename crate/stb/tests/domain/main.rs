//! `stb serve --domain`, against a real certificate authority on loopback.

mod pebble;

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use pebble::{BLOCKED, Pebble, Process, connect, dial, free_port, get};

const SITE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../www");
const DOMAIN: &str = "towers.example";
const A_DAY: u32 = 24 * 60 * 60;
const READY: &str = "Tower Battles is ready";
const ASKING: &str = "for a certificate";
const GOT: &str = "got a certificate";

struct Host {
    pebble: Pebble,
    data: tempfile::TempDir,
    port: u16,
}

impl Host {
    fn new(lifetime_seconds: u32) -> Option<Self> {
        let pebble = Pebble::start(lifetime_seconds)?;
        Some(Self { pebble, data: tempfile::tempdir().unwrap(), port: free_port() })
    }

    /// The settings are variables, so that `flags` override them.
    fn serve(&self, flags: &[&str]) -> Process {
        let mut stb = Command::new(env!("CARGO_BIN_EXE_stb"));
        stb.env_clear().env("STB_SITE", SITE).env("STB_DATA", self.data.path());
        stb.env("STB_DOMAIN", DOMAIN).env("STB_LISTEN", format!("127.0.0.1:{}", self.port));
        stb.env("STB_HTTP_LISTEN", format!("127.0.0.1:{}", self.pebble.http_port));
        stb.env("STB_ACME_DIRECTORY", &self.pebble.directory);
        stb.env("STB_ACME_ROOT", self.pebble.own_certificate());
        stb.arg("serve").args(flags);
        Process::start(stb)
    }

    fn ready(&self, flags: &[&str]) -> Process {
        let server = self.serve(flags);
        server.wait_for(READY);
        server
    }

    /// The certificate with which the game is served, once it has been checked against `root`.
    fn certificate(&self, root: &str) -> Vec<u8> {
        let mut stream = connect(self.port, DOMAIN, root);
        assert!(get(&mut stream, "/healthz").starts_with("HTTP/1.1 200"));
        stream.conn.peer_certificates().unwrap()[0].to_vec()
    }

    fn folder(&self) -> PathBuf {
        fs::read_dir(self.data.path().join("acme")).unwrap().next().unwrap().unwrap().path()
    }

    fn redirect(&self, path: &str) -> String {
        let response = get(&mut dial(self.pebble.http_port), path);
        assert!(response.starts_with("HTTP/1.1 308"), "{response}");
        response.lines().find_map(|line| line.strip_prefix("location: ")).unwrap().to_owned()
    }
}

#[test]
fn a_certificate_is_issued_kept_private_and_used_again_after_a_restart() {
    let Some(mut host) = Host::new(A_DAY) else { return };
    let (server, root) = (host.ready(&[]), host.pebble.root());
    let url = format!("https://{DOMAIN}:{}/", host.port);
    server.wait_for(&format!("On this machine: {url}"));
    server.wait_for(&format!("On phones:       {url}"));
    let issued = host.certificate(&root);
    assert!(
        get(&mut connect(host.port, DOMAIN, &root), "/").contains(&format!("{url}preview.png"))
    );
    assert_eq!(host.redirect("/%23join=K7M2QX?a=b"), format!("{url}%23join=K7M2QX?a=b"));
    let mode = |name| fs::metadata(host.folder().join(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!([".", "account.der", "towers.example.pem"].map(mode), [0o700, 0o600, 0o600]);

    drop(server);
    host.pebble.stop();
    // As behind a router that forwards port 443.
    let _server = host.ready(&["--public-url", "https://towers.example"]);
    assert_eq!(host.certificate(&root), issued);
    assert_eq!(host.redirect("/"), "https://towers.example/");
}

#[test]
fn it_is_renewed_while_the_server_runs_even_after_an_outage_of_the_authority() {
    let Some(mut host) = Host::new(15) else { return };
    let (server, root) = (host.ready(&[]), host.pebble.root());
    let first = host.certificate(&root);
    let mut earlier = connect(host.port, DOMAIN, &root);
    server.wait_for(GOT);
    assert_ne!(host.certificate(&root), first);
    assert!(get(&mut earlier, "/healthz").starts_with("HTTP/1.1 200"));

    host.pebble.stop();
    assert!(server.wait_for("trying again in 1 s").contains("cannot reach the authority"));
    server.wait_for("trying again in 2 s");
    host.pebble.resume();
    server.wait_for(GOT);
    host.certificate(&host.pebble.root());
}

#[test]
fn a_damaged_certificate_is_replaced_and_a_damaged_account_is_named() {
    let Some(host) = Host::new(A_DAY) else { return };
    drop(host.ready(&[]));
    fs::write(host.folder().join("towers.example.pem"), "cut short").unwrap();
    let server = host.serve(&[]);
    assert!(server.wait_for(READY).contains("replacing the certificate"));
    host.certificate(&host.pebble.root());

    drop(server);
    fs::write(host.folder().join("account.der"), "cut short").unwrap();
    assert!(host.serve(&[]).wait_for("delete it").contains("account.der"));
}

#[test]
fn another_authority_is_not_served_the_certificate_of_the_first() {
    let (Some(mut host), Some(other)) = (Host::new(A_DAY), Pebble::start(A_DAY)) else { return };
    drop(host.ready(&[]));
    host.pebble = other;
    let _server = host.ready(&[]);
    host.certificate(&host.pebble.root());
}

#[test]
fn a_refusal_is_explained_and_the_server_waits_without_claiming_to_be_ready() {
    let Some(host) = Host::new(A_DAY) else { return };
    let (elsewhere, stranger) =
        (format!("127.0.0.1:{}", free_port()), host.data.path().join("root"));
    fs::write(&stranger, host.pebble.root()).unwrap();
    for (flags, reasons) in [
        (["--domain", BLOCKED], ["the authority refuses the order", "forbidden by policy"]),
        (["--http-listen", &elsewhere], ["must lead to this machine", "connection refused"]),
        (["--acme-root", stranger.to_str().unwrap()], ["cannot reach", "invalid peer certificate"]),
    ] {
        let mut server = host.serve(&flags);
        let log = server.wait_for("trying again in 120 s");
        assert!(reasons.iter().all(|it| log.contains(it)) && !log.contains(READY), "{log}");
        assert!(server.child.try_wait().unwrap().is_none());
    }
}

#[test]
fn a_port_in_use_stops_it_before_the_authority_is_asked() {
    let Some(host) = Host::new(A_DAY) else { return };
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = other.local_addr().unwrap().to_string();
    for flag in ["--listen", "--http-listen"] {
        let mut server = host.serve(&[flag, &address]);
        let log = server.wait_for(&format!("cannot listen on {address}: another program has it"));
        assert!(!log.contains(ASKING) && !server.child.wait().unwrap().success(), "{log}");
    }
}
