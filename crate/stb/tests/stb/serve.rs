//! The process: what it prints and how it ends. The `server` crate tests what it serves.

use std::io::{BufRead, BufReader, Read};
use std::net::TcpListener;
use std::process::{Command, Stdio};

/// Any directory with an `index.html` will do.
pub const SITE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../www");

fn serve(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stb"));
    command.env_clear().env("STB_SITE", SITE).env("STB_LISTEN", "127.0.0.1:0");
    command.arg("serve").args(args);
    command
}

/// All that it prints between starting and a clean exit on SIGTERM.
fn announcement(mut serve: Command) -> String {
    let mut server = serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut stdout = BufReader::new(server.stdout.take().unwrap());
    let mut text = String::new();
    stdout.read_line(&mut text).unwrap();
    Command::new("sh").args(["-c", &format!("kill {}", server.id())]).status().unwrap();
    stdout.read_to_string(&mut text).unwrap();
    assert!(server.wait().unwrap().success());
    text
}

#[test]
fn json_gives_the_port_that_was_picked() {
    let ready: serde_json::Value = serde_json::from_str(&announcement(serve(&["--json"]))).unwrap();
    assert_ne!(ready["port"], 0);
    assert_eq!(ready["url"], format!("http://127.0.0.1:{}/", ready["port"]));
}

#[test]
fn a_qr_code_is_printed_only_for_an_address_that_phones_can_reach() {
    let public = announcement(serve(&["--public-url", "https://example.org"]));
    assert!(public.contains("https://example.org/") && public.contains("█▀▀▀▀▀█"), "{public}");
    let private = announcement(serve(&[]));
    assert!(private.contains("--listen 0.0.0.0") && !private.contains('█'), "{private}");
}

#[test]
fn the_public_url_can_come_from_the_environment_and_the_flag_wins() {
    for (flags, expected) in [
        (&["--json"][..], "https://example.org/towers/"),
        (&["--json", "--public-url", "https://example.net"], "https://example.net/"),
    ] {
        let mut serve = serve(flags);
        serve.env("STB_PUBLIC_URL", "https://example.org/towers");
        let ready: serde_json::Value = serde_json::from_str(&announcement(serve)).unwrap();
        assert_eq!(ready["shared_url"], expected);
    }
}

#[test]
fn a_port_in_use_is_named() {
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = other.local_addr().unwrap().to_string();
    let output = serve(&["--listen", &address]).output().unwrap();
    assert!(!output.status.success());
    assert!(
        String::from_utf8_lossy(&output.stderr).contains(&format!("cannot listen on {address}"))
    );
}

#[test]
fn help_does_not_show_secrets_from_the_environment() {
    let mut help = serve(&["--help"]);
    help.env("STB_TURN_SECRET", "hunter2").env("STB_NATS", "nats://stb:hunter2@127.0.0.1");
    let text = String::from_utf8(help.output().unwrap().stdout).unwrap();
    assert!(text.contains("STB_TURN_SECRET") && !text.contains("hunter2"));
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let help = String::from_utf8(serve(&["--help"]).output().unwrap().stdout).unwrap();
    let variables = help.split("[env: ").skip(1).filter_map(|rest| rest.split(['=', ']']).next());
    let variables: Vec<_> = variables.collect();
    assert!(variables.contains(&"STB_TLS_CERT") && variables.contains(&"STB_NATS"));
    let mut all_empty = serve(&["--json", "--site", SITE, "--listen", "127.0.0.1:0"]);
    all_empty.envs(variables.iter().map(|name| (name, "")));
    assert!(announcement(all_empty).contains(r#""metrics_port":null"#));

    let output = serve(&["--turn", "turn:127.0.0.1"]).env("STB_TURN_SECRET", "").output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("--turn-secret"));
}
