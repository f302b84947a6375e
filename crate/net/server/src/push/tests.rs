//! A whole server against a push service of the test's own on loopback. Only code in this module can
//! make a [`Sender`] that posts there.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, mpsc};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use clap::{Args, FromArgMatches};
use ring::signature::{ECDSA_P256_SHA256_FIXED, UnparsedPublicKey};
use signal::mail::{self, Mail, Post, Reply, TokenHash};
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;
use tokio_rustls::rustls::{ServerConfig, ServerConnection, StreamOwned};

use super::*;
use crate::client::Client;
use crate::{Options, Server, Site, metrics};

const HERE: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
const CONTACT: &str = "mailto:operator@example.org";

struct PushService {
    origin: String,
    roots: Vec<CertificateDer<'static>>,
    /// The lines of each request's head.
    requests: mpsc::Receiver<Vec<String>>,
}

impl PushService {
    /// Answers with each status in turn.
    fn start(statuses: &'static [u16]) -> Self {
        let own = rcgen::generate_simple_self_signed([HERE.to_string()]).unwrap();
        let roots = vec![own.cert.der().clone()];
        let key = PrivatePkcs8KeyDer::from(own.signing_key.serialize_der());
        let config = ServerConfig::builder_with_provider(crate::tls::provider());
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let config = config.with_single_cert(vec![own.cert.der().clone()], key.into()).unwrap();
        let listener = TcpListener::bind((HERE, 0)).unwrap();
        let origin = format!("https://{}", listener.local_addr().unwrap());
        let (received, requests) = mpsc::channel();
        std::thread::spawn(move || {
            for (stream, status) in listener.incoming().zip(statuses.iter().cycle()) {
                let tls = ServerConnection::new(Arc::new(config.clone())).unwrap();
                let mut stream = StreamOwned::new(tls, stream.unwrap());
                let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
                let _ = received.send(lines.take_while(|line| !line.is_empty()).collect());
                let _ = write!(stream, "HTTP/1.1 {status} -\r\nlocation: /moved\r\n\r\n");
            }
        });
        Self { origin, roots, requests }
    }
}

/// A duel whose guest has subscribed.
struct Duel {
    server: Server,
    service: PushService,
    moves: u32,
    _data: tempfile::TempDir,
}

impl Duel {
    async fn start(statuses: &'static [u16], flags: &[&str]) -> Self {
        let (service, data) = (PushService::start(statuses), tempfile::tempdir().unwrap());
        let line = ["stb", "--listen", "127.0.0.1:0", "--data", data.path().to_str().unwrap()];
        let command = Options::augment_args(clap::Command::new("stb"));
        let options = Options::from_arg_matches(&command.get_matches_from([&line, flags].concat()));
        let site = Site::new([("index.html".to_owned(), Vec::new())]).unwrap();
        let sender = Sender::new(service.roots.clone(), |ip| ip == HERE, Some(CONTACT.into()));
        let server = Server::bind_with(options.unwrap(), site, sender.unwrap()).await.unwrap();
        let duel = Self { server, service, moves: 0, _data: data };
        assert!(duel.subscribe().await.pushes);
        duel
    }

    async fn ask(&self, request: mail::Request) -> Reply {
        let client = Client { address: HERE.into(), on_this_machine: true };
        crate::mail::answer(&self.server.shared, &client, request).await.unwrap()
    }

    async fn subscribe(&self) -> Mail {
        let key = mail::Key::Guest { token: [2; 16], host: TokenHash::of(&[1; 16]) };
        let push_url = Some(format!("{}/send/a?b=c", self.service.origin));
        let post = Post { push_url, ..Post::default() };
        let reply = self.ask(mail::Request::Sync { key, offer: vec![], post }).await;
        if let Reply::Mail(mail) = reply { mail } else { panic!("{reply:?}") }
    }

    /// Returns when the push message has met with this outcome.
    async fn make_a_move(&mut self, outcome: &str) {
        let key = mail::Key::Host { token: [1; 16], guest: None };
        let post = Post { first: self.moves, letters: vec![vec![]], wake: true, ..Post::default() };
        self.moves += 1;
        self.ask(mail::Request::Sync { key, offer: vec![], post }).await;
        let shared = &self.server.shared;
        shared.tasks.close();
        shared.tasks.wait().await;
        let metrics = metrics::render(shared).unwrap();
        assert!(
            metrics.contains(&format!("stb_pushes_total{{outcome=\"{outcome}\"}}")),
            "{metrics}"
        );
    }

    fn requests(&self) -> Vec<Vec<String>> {
        self.service.requests.try_iter().collect()
    }
}

#[tokio::test]
async fn a_move_sends_an_empty_message_signed_with_the_announced_key() {
    let mut duel = Duel::start(&[201], &[]).await;
    duel.make_a_move("sent").await;
    let [request] = &duel.requests()[..] else { panic!("not one request") };
    assert_eq!(request[0], "POST /send/a?b=c HTTP/1.1");
    let header = |name: &str| request.iter().find_map(|line| line.strip_prefix(name)).unwrap();
    assert_eq!((header("content-length: "), header("ttl: ")), ("0", "259200"));

    let Reply::About(about) = duel.ask(mail::Request::About).await else { panic!() };
    let decode = |text| BASE64.decode(text).unwrap();
    let (token, key) = header("authorization: vapid t=").split_once(", k=").unwrap();
    assert_eq!(about.push_key, Some(decode(key)));
    let (signed, signature) = token.rsplit_once('.').unwrap();
    let key = UnparsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, decode(key));
    key.verify(signed.as_bytes(), &decode(signature)).unwrap();
    let claims = decode(signed.split_once('.').unwrap().1);
    let claims: serde_json::Value = serde_json::from_slice(&claims).unwrap();
    assert_eq!([&claims["aud"], &claims["sub"]], [&duel.service.origin, CONTACT]);
    assert!((1..=86_400).contains(&(claims["exp"].as_u64().unwrap() - about.now / 1000)));
}

#[tokio::test]
async fn a_dead_subscription_is_dropped_and_not_taken_back() {
    let mut duel = Duel::start(&[410], &[]).await;
    duel.make_a_move("gone").await;
    assert!(!duel.subscribe().await.pushes);
    duel.make_a_move("gone").await;
    assert_eq!(duel.requests().len(), 1);
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let mut duel = Duel::start(&[307, 201], &[]).await;
    duel.make_a_move("failed").await;
    assert_eq!(duel.requests().len(), 1);
}

#[tokio::test]
async fn a_busy_push_service_is_tried_again() {
    let mut duel = Duel::start(&[503, 201], &[]).await;
    duel.make_a_move("sent").await;
    assert_eq!(duel.requests().len(), 2);
}

#[tokio::test]
async fn an_address_can_cause_only_so_many_messages() {
    let mut duel = Duel::start(&[201], &["--pushes-per-minute", "1"]).await;
    duel.make_a_move("sent").await;
    duel.subscribe().await;
    duel.make_a_move("skipped").await;
    assert_eq!(duel.requests().len(), 1);
}

#[tokio::test]
async fn the_shipped_sender_finds_no_address_behind_a_name_for_loopback() {
    let url = Url::parse("https://localhost/").unwrap();
    assert_eq!(Sender::public(None).unwrap().allowed_addresses(&url).await.unwrap(), []);
}
