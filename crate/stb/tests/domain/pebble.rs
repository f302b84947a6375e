//! Pebble, a certificate authority for tests, with a DNS server that gives 127.0.0.1 for every name.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU16, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use tokio_rustls::rustls;

pub const TIMEOUT: Duration = Duration::from_secs(60);
pub const BLOCKED: &str = "blocked.example";

/// Killed when dropped.
pub struct Process {
    pub child: Child,
    /// Of standard output and standard error together.
    lines: mpsc::Receiver<String>,
}

impl Process {
    pub fn start(mut command: Command) -> Self {
        let (output, input) = std::io::pipe().unwrap();
        command.stdin(Stdio::null()).stdout(input.try_clone().unwrap()).stderr(input);
        let (child, (sender, lines)) = (command.spawn().unwrap(), mpsc::channel());
        let output = BufReader::new(output).lines().map_while(Result::ok);
        std::thread::spawn(move || output.for_each(|line| drop(sender.send(line))));
        Self { child, lines }
    }

    /// Gives all that it prints up to the next line with this text.
    #[track_caller]
    pub fn wait_for(&self, text: &str) -> String {
        let (deadline, mut log) = (Instant::now() + TIMEOUT, String::new());
        while !log.contains(text) {
            let line = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            log += &(line.unwrap_or_else(|_| panic!("no {text:?} in:\n{log}")) + "\n");
        }
        log
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Pebble must be told its ports. These are below the range from which the system gives out its own.
pub fn free_port() -> u16 {
    static TAKEN: AtomicU16 = AtomicU16::new(0);
    let first = 20_000 + (std::process::id() % 100) as u16 * 100;
    let mut ports = std::iter::repeat_with(|| first + TAKEN.fetch_add(1, Ordering::Relaxed));
    ports.find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

pub struct Pebble {
    pub directory: String,
    /// Where it looks for the answer to a challenge, in place of port 80.
    pub http_port: u16,
    port: u16,
    management_port: u16,
    dns_port: u16,
    files: tempfile::TempDir,
    running: Option<Process>,
    _dns: Process,
}

impl Pebble {
    /// Tests are skipped where it is not installed, except in CI, which must run every test.
    pub fn start(lifetime_seconds: u32) -> Option<Self> {
        if Command::new("pebble").arg("-h").output().is_err() && std::env::var_os("CI").is_none() {
            eprintln!("pebble is not installed");
            return None;
        }
        let [port, management_port, http_port, dns_port, dns_admin] = [(); 5].map(|()| free_port());
        let mut dns = Command::new("pebble-challtestsrv");
        dns.args(["-http01=", "-https01=", "-tlsalpn01=", "-defaultIPv6="]);
        dns.arg(format!("-dns01=127.0.0.1:{dns_port}"));
        dns.arg(format!("-management=127.0.0.1:{dns_admin}"));
        let dns = Process::start(dns);
        wait_for_port(dns_port);

        let files = tempfile::tempdir().unwrap();
        let own = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
        let config = serde_json::json!({ "pebble": {
            "listenAddress": format!("127.0.0.1:{port}"),
            "managementListenAddress": format!("127.0.0.1:{management_port}"),
            "certificate": "cert.pem",
            "privateKey": "key.pem",
            "httpPort": http_port,
            "certificateValidityPeriod": lifetime_seconds,
            "domainBlocklist": [BLOCKED],
        }});
        fs::write(files.path().join("cert.pem"), own.cert.pem()).unwrap();
        fs::write(files.path().join("key.pem"), own.signing_key.serialize_pem()).unwrap();
        fs::write(files.path().join("config.json"), config.to_string()).unwrap();
        let directory = format!("https://127.0.0.1:{port}/dir");
        let mut pebble = Self {
            directory,
            http_port,
            port,
            management_port,
            dns_port,
            files,
            running: None,
            _dns: dns,
        };
        pebble.resume();
        Some(pebble)
    }

    pub fn stop(&mut self) {
        self.running = None;
    }

    /// It comes back with a new root, and knows no accounts.
    pub fn resume(&mut self) {
        let mut pebble = Command::new("pebble");
        pebble.args(["-config=config.json", &format!("-dnsserver=127.0.0.1:{}", self.dns_port)]);
        // No delays or refusals at random. Every order is still checked for real.
        pebble
            .current_dir(self.files.path())
            .env_clear()
            .env("PATH", std::env::var("PATH").unwrap());
        pebble.env("PEBBLE_VA_NOSLEEP", "1").env("PEBBLE_WFE_NONCEREJECT", "0");
        pebble.env("PEBBLE_AUTHZREUSE", "0");
        self.running = Some(Process::start(pebble));
        [self.port, self.management_port].into_iter().for_each(wait_for_port);
    }

    /// The certificate of its own HTTPS.
    pub fn own_certificate(&self) -> PathBuf {
        self.files.path().join("cert.pem")
    }

    /// The root of the certificates that it issues.
    pub fn root(&self) -> String {
        let own = fs::read_to_string(self.own_certificate()).unwrap();
        get(&mut connect(self.management_port, "127.0.0.1", &own), "/roots/0")
    }
}

fn wait_for_port(port: u16) {
    let start = Instant::now();
    while TcpStream::connect(("127.0.0.1", port)).is_err() {
        assert!(start.elapsed() < TIMEOUT, "nothing listens on {port}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub fn dial(port: u16) -> TcpStream {
    let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    stream
}

/// Checks the certificate as a browser would, with `root` (PEM) the only one trusted.
pub fn connect(port: u16, name: &str, root: &str) -> StreamOwned<ClientConnection, TcpStream> {
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_slice(root.as_bytes()).unwrap()).unwrap();
    #[allow(deprecated, reason = "the same provider as the server's")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let config = config.unwrap().with_root_certificates(roots).with_no_client_auth();
    let client = ClientConnection::new(config.into(), name.to_owned().try_into().unwrap());
    let mut stream = StreamOwned::new(client.unwrap(), dial(port));
    stream.conn.complete_io(&mut stream.sock).unwrap();
    stream
}

/// The whole response, head and body.
pub fn get(stream: &mut (impl Read + Write), path: &str) -> String {
    write!(stream, "GET {path} HTTP/1.1\r\nHost: other.example\r\nConnection: close\r\n\r\n")
        .unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}
