//! Mail in a real JetStream on loopback.

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::sync::{Mutex, mpsc};

use signal::mail::{Mail, Post};

use crate::cluster::has_nats;
use crate::mail::*;
use crate::support::{TestServer, eventually};

struct Nats {
    nodes: Vec<Node>,
    data: tempfile::TempDir,
}

struct Node {
    process: Option<Child>,
    clients: SocketAddr,
    routes: SocketAddr,
}

impl Nats {
    fn start(nodes: usize) -> Self {
        // Each node must know the others' ports before any has started.
        let free: Vec<_> =
            (0..2 * nodes).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
        let address = |index: usize| free[index].local_addr().unwrap();
        let node = |it| Node { process: None, clients: address(it), routes: address(nodes + it) };
        let mut nats =
            Self { nodes: (0..nodes).map(node).collect(), data: tempfile::tempdir().unwrap() };
        drop(free);
        (0..nodes).for_each(|node| nats.start_node(node));
        nats
    }

    fn start_node(&mut self, index: usize) {
        let Node { clients, routes, .. } = self.nodes[index];
        let mut command = Command::new("nats-server");
        command.args(["--jetstream", "--addr", "127.0.0.1", "--port", &clients.port().to_string()]);
        command.args(["--name", &index.to_string(), "--store_dir"]).arg(self.store(index));
        if self.nodes.len() > 1 {
            command.args(["--cluster_name", "test", "--cluster", &format!("nats://{routes}")]);
            command.args(["--routes", &self.urls(|node| node.routes)]);
        }
        self.nodes[index].process = Some(command.stderr(Stdio::null()).spawn().unwrap());
        eventually("NATS listens", || TcpStream::connect(clients).is_ok());
    }

    fn kill(&mut self, index: usize) {
        if let Some(mut process) = self.nodes[index].process.take() {
            let _ = process.kill();
            let _ = process.wait();
        }
    }

    fn store(&self, index: usize) -> std::path::PathBuf {
        self.data.path().join(index.to_string())
    }

    fn urls(&self, address: fn(&Node) -> SocketAddr) -> String {
        let urls = self.nodes.iter().map(|node| format!("nats://{}", address(node)));
        urls.collect::<Vec<_>>().join(",")
    }

    fn server(&self, flags: &str) -> TestServer {
        let server = TestServer::start(&format!("--nats {} {flags}", self.urls(|it| it.clients)));
        eventually("the server keeps mail", || server.about().keeps_mail);
        server
    }

    /// The node that leads the stream of mail, and whether two others have all of it.
    fn leader(&self) -> Option<(usize, bool)> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(async {
            let node = self.nodes.iter().find(|node| node.process.is_some())?;
            let client = async_nats::connect(node.clients.to_string()).await.ok()?;
            let stream = async_nats::jetstream::new(client).get_stream("STB_MAIL").await.ok()?;
            let cluster = stream.cached_info().cluster.clone()?;
            let current = cluster.replicas.iter().filter(|it| it.current && !it.offline).count();
            Some((cluster.leader?.parse().ok()?, current == 2))
        })
    }
}

impl Drop for Nats {
    fn drop(&mut self) {
        (0..self.nodes.len()).for_each(|node| self.kill(node));
    }
}

const SMALL: &str = "--max-mail-megabytes 50";

#[test]
fn servers_share_mailboxes_news_and_the_push_key() {
    if !has_nats() {
        return;
    }
    let nats = Nats::start(1);
    let [a, b] = [(); 2].map(|()| nats.server(SMALL));
    assert_eq!(a.about().push_key, b.about().push_key);
    assert_watching_works(&a, &b);
    assert_one_of_many_guests_is_seated(&[&a, &b]);
}

#[test]
fn a_full_stream_refuses_new_mail_and_keeps_the_old() {
    if !has_nats() {
        return;
    }
    let nats = Nats::start(1);
    drop(nats.server(SMALL));
    assert_a_full_server_delivers_and_recovers(&nats.server("--max-mail-megabytes 1"));
    let lowered = nats.server("--max-mail-megabytes 1 --max-mailboxes 1");
    assert_eq!(lowered.sync(inviter(5), Post::default()).letters.len(), 1);
}

#[test]
fn after_jetstream_loses_everything_mail_can_be_left_again_under_the_same_key() {
    if !has_nats() {
        return;
    }
    let mut nats = Nats::start(1);
    let server = nats.server(SMALL);
    server.sync(guest(1), letter(0, b"move"));
    nats.kill(0);
    assert!(server.try_sync(inviter(1), Post::default()).is_err() && server.about().keeps_mail);
    eventually("the outage shows", || server.metric("stb_keeps_mail") == 0);
    std::fs::remove_dir_all(nats.store(0)).unwrap();
    nats.start_node(0);
    eventually("the streams are back", || server.metric("stb_keeps_mail") == 1);
    server.sync(guest(1), letter(0, b"move"));
    let later = nats.server(SMALL);
    assert_eq!(later.sync(inviter(1), Post::default()).letters[0].body, b"move");
    assert_eq!(later.about().push_key, server.about().push_key);
}

/// Both seats of each duel write at once, so writes conflict too. A letter that was acknowledged is
/// never sent again, so nothing would mend its loss.
#[test]
fn no_acknowledged_mail_is_lost_when_a_server_and_the_leading_node_are_killed_under_load() {
    const DUELS: u32 = 12;
    const LETTERS_BETWEEN_EVENTS: u32 = 300;
    if !has_nats() {
        return;
    }
    let mut nats = Nats::start(3);
    let flags = format!("{SMALL} --mail-requests-per-minute 10000000");
    let mut servers = Vec::from([(); 3].map(|()| nats.server(&flags)));
    assert_one_of_many_guests_is_seated(&Vec::from_iter(&servers));
    let addresses = Mutex::new(servers.iter().map(|server| server.address).collect::<Vec<_>>());
    let (total, is_over) = (AtomicU32::new(0), AtomicBool::new(false));
    let (report, reports) = mpsc::channel();

    let write = |key: fn(u32) -> _, reader: fn(u32) -> _, duels: Vec<u32>| {
        let mut acknowledged = vec![0u32; duels.len()];
        for turn in (0..).take_while(|_| !is_over.load(SeqCst)) {
            let (duel, sent) = (duels[turn % duels.len()], &mut acknowledged[turn % duels.len()]);
            let address = *addresses.lock().unwrap().iter().cycle().nth(turn % 7).unwrap();
            match sync_at(address, key(duel), letter(*sent, &sent.to_le_bytes())) {
                Ok(Mail { refused: None, .. }) => {
                    *sent += 1;
                    total.fetch_add(1, SeqCst);
                }
                _ => std::thread::sleep(std::time::Duration::from_millis(20)),
            }
        }
        duels.into_iter().map(reader).zip(acknowledged).for_each(|it| report.send(it).unwrap());
    };
    let let_mail_flow = || {
        let enough = total.load(SeqCst) + LETTERS_BETWEEN_EVENTS;
        eventually("mail flows", || total.load(SeqCst) >= enough);
    };
    std::thread::scope(|scope| {
        let _stop = SetOnDrop(&is_over);
        for group in 0..3 {
            let duels = move || (group..DUELS).step_by(3).collect();
            scope.spawn(move || write(inviter, guest, duels()));
            scope.spawn(move || write(guest, inviter, duels()));
        }
        let_mail_flow();
        let mut leader = None;
        eventually("the mail is on three nodes", || {
            leader = nats.leader().filter(|&(_, replicated)| replicated);
            leader.is_some()
        });
        let victim = servers.pop().unwrap();
        addresses.lock().unwrap().pop();
        nats.kill(leader.unwrap().0);
        drop(victim);
        let_mail_flow();
    });

    for (reader, acknowledged) in reports.try_iter() {
        let mut mail = None;
        eventually("the mailbox is read", || {
            mail = servers[0].try_sync(reader, Post::default()).ok();
            mail.is_some()
        });
        let bodies = mail.unwrap().letters.into_iter().map(|letter| letter.body);
        let expected: Vec<_> = (0..acknowledged).map(|number| number.to_le_bytes()).collect();
        assert!(acknowledged > 0);
        assert_eq!(bodies.take(expected.len()).collect::<Vec<_>>(), expected);
    }
    println!("{} letters were acknowledged, and none was lost", total.into_inner());
}

/// Ends the writers even if the test fails.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}
