use std::fs;
use std::sync::Arc;

use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use crate::support::*;

fn complaint(flags: &str) -> String {
    format!("{:#}", TestServer::try_start(flags).err().expect("the flags are refused"))
}

#[test]
fn by_default_no_other_host_is_named() {
    let welcome = TestServer::start("").connect().enter(host(1)).unwrap();
    assert_eq!((welcome.invite_base, welcome.ice_servers), (None, vec![]));
}

#[test]
fn invitations_carry_the_public_url() {
    for url in ["https://example.org/towers", "HTTPS://Example.org/towers/index.html"] {
        let server = TestServer::start(&format!("--public-url {url}"));
        let welcome = server.connect().enter(host(1)).unwrap();
        assert_eq!(welcome.invite_base.unwrap(), "https://example.org/towers/");
    }
}

#[test]
fn stun_and_turn_settings_are_handed_out_without_the_secret() {
    let server = TestServer::start(
        "--stun stun:a,stuns:b:1 --turn turn:c?transport=tcp --turn-secret north",
    );
    let servers = server.connect().enter(host(1)).unwrap().ice_servers;
    assert_eq!(servers[0].urls, ["stun:a", "stuns:b:1"]);
    assert_eq!(servers[1].urls, ["turn:c?transport=tcp"]);
    assert!(servers[1].username.ends_with(":stb"));
    assert!(!format!("{servers:?}").contains("north"));
}

#[test]
fn bad_flags_are_refused_with_the_remedy() {
    for (flags, remedy) in [
        ("--public-url example.org", "starts with https://"),
        ("--public-url https://example.org/#join=1", "no ?, #"),
        ("--stun example.org:3478", "stun:HOST:PORT"),
        ("--stun stun://example.org", "stun:HOST:PORT"),
        ("--turn turn:example.org", "--turn-secret"),
        ("--trusted-proxy nginx", "such as 10.0.0.0/8"),
        ("--tls-cert cert.pem", "--tls-key"),
        ("--tls-cert missing.pem --tls-key key.pem", "cannot read the certificate \"missing.pem\""),
        ("--tls-cert \x1b[2J --tls-key key.pem", "certificate \"\\u{1b}[2J\""),
        ("--tls-cert /dev/zero --tls-key key.pem", "it is over 1 MiB"),
        ("--tls-cert /dev/null --tls-key key.pem", "no PEM certificate"),
        ("--turn turn:example.org --turn-secret=", "the secret is empty"),
        ("--nats ftp://127.0.0.1", "such as nats://"),
    ] {
        assert!(complaint(flags).contains(remedy), "{flags}: {}", complaint(flags));
    }
}

#[test]
fn no_limit_can_be_zero() {
    let command = <server::Options as clap::Args>::augment_args(clap::Command::new("stb"));
    let limits = command.get_arguments().filter(|flag| flag.get_help_heading() == Some("Limits"));
    let limits: Vec<_> = limits.filter_map(clap::Arg::get_long).collect();
    assert!(limits.contains(&"max-rooms"));
    for flag in limits {
        let complaint = complaint(&format!("--{flag} 0"));
        assert!(complaint.contains(&format!("invalid value '0' for '--{flag}")), "{complaint}");
    }
}

#[test]
fn https_is_served_with_a_certificate_and_its_own_key() {
    let [ours, other] =
        [(); 2].map(|()| rcgen::generate_simple_self_signed(["localhost".into()]).unwrap());
    let directory = tempfile::tempdir().unwrap();
    let file = |name, pem| {
        let path = directory.path().join(name);
        fs::write(&path, pem).unwrap();
        path.display().to_string()
    };
    let certificate =
        file("cert.pem", format!("\u{feff}{}", ours.cert.pem().replace('\n', "\r\n")));
    let with_key = |pem| format!("--tls-cert {certificate} --tls-key {}", file("key.pem", pem));
    assert!(complaint(&with_key(other.signing_key.serialize_pem())).contains("with this key"));
    assert!(complaint(&format!("--tls-cert {certificate} --tls-key /dev/zero")).contains("1 MiB"));
    let server = TestServer::start(&with_key(ours.signing_key.serialize_pem()));

    let mut roots = RootCertStore::empty();
    roots.add(ours.cert.der().clone()).unwrap();
    #[allow(deprecated, reason = "the same provider as the server's")]
    let provider = tokio_rustls::rustls::crypto::ring::default_provider();
    let config = ClientConfig::builder_with_provider(Arc::new(provider));
    let config = config.with_safe_default_protocol_versions().unwrap();
    let config = Arc::new(config.with_root_certificates(roots).with_no_client_auth());
    let stream = || {
        let client = ClientConnection::new(config.clone(), "localhost".try_into().unwrap());
        StreamOwned::new(client.unwrap(), dial(server.address))
    };
    assert_eq!(request(stream(), "GET /", "").body, b"game");
    let (mut socket, _) = tungstenite::client("wss://localhost/signal", stream()).unwrap();
    socket.send(signal::ToServer::enter(host(1)).encode().into()).unwrap();
    let answer = signal::FromServer::decode(&socket.read().unwrap().into_data());
    assert!(matches!(answer, Ok(signal::FromServer::Seated(_))));
}

#[test]
fn the_documented_metrics_are_served_as_prometheus_text() {
    let server = TestServer::start("");
    let (_host, _guest, code) = server.pair();
    server.refusal(join(code, 2));
    let response = request(dial(server.metrics), "GET /metrics", "");
    assert_eq!(response.header("content-type"), Some("text/plain; version=0.0.4"));
    let text = String::from_utf8(response.body).unwrap();
    let samples: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
    let expected = [
        "stb_entries_total 2",
        "stb_feed_bytes 0",
        "stb_feed_updates_total 0",
        "stb_feeds 0",
        "stb_keeps_mail 1",
        "stb_lobbies 1",
        "stb_mail_bytes 0",
        "stb_mail_watches 0",
        "stb_mail_writes_total 0",
        "stb_mailboxes 0",
        "stb_queue_players 0",
        "stb_refusals_total{reason=\"full\"} 1",
        "stb_relayed_bytes_total 11",
        "stb_relayed_messages_total 2",
        "stb_sockets 2",
        "stb_spectators 0",
    ];
    assert_eq!(samples, expected);
    assert!(text.contains("# TYPE stb_entries_total counter\n"), "{text}");
}
