//! The flags for a certificate that the server gets by itself.

use std::net::SocketAddr;
use std::path::PathBuf;

use instant_acme::LetsEncrypt;
use tokio_rustls::rustls::pki_types::DnsName;
use url::{Host, Url};

#[derive(clap::Args)]
#[command(next_help_heading = "Automatic HTTPS")]
pub(crate) struct AcmeOptions {
    /// Get and renew a certificate for this name, accepting the authority's terms of service
    #[arg(long, env = "STB_DOMAIN", value_name = "NAME", value_parser = domain)]
    #[arg(conflicts_with_all = ["tls_cert", "tls_key"])]
    pub domain: Option<String>,

    /// Where to answer the authority's check and redirect to HTTPS [default: port 80 of --listen]
    #[arg(long, env = "STB_HTTP_LISTEN", value_name = "ADDRESS:PORT", requires = "domain")]
    pub http_listen: Option<SocketAddr>,

    /// The certificate authority's ACME directory [default: Let's Encrypt's]
    #[arg(long, env = "STB_ACME_DIRECTORY", value_name = "URL", requires = "domain")]
    #[arg(value_parser = https_url)]
    acme_directory: Option<String>,

    /// Trust this root certificate (PEM) for the directory, in place of the system's
    #[arg(long, env = "STB_ACME_ROOT", value_name = "FILE", requires = "acme_directory")]
    pub acme_root: Option<PathBuf>,
}

impl AcmeOptions {
    pub fn directory(&self) -> &str {
        self.acme_directory.as_deref().unwrap_or(LetsEncrypt::Production.url())
    }

    pub fn http_address(&self, listen: SocketAddr) -> SocketAddr {
        self.http_listen.unwrap_or(SocketAddr::new(listen.ip(), 80))
    }

    /// The game's address under the domain, when it is served on `port`.
    pub fn url(&self, port: u16) -> Option<String> {
        let port = if port == 443 { String::new() } else { format!(":{port}") };
        self.domain.as_ref().map(|domain| format!("https://{domain}{port}/"))
    }
}

/// Also takes the name as it is copied from an address bar.
fn domain(text: &str) -> Result<String, &'static str> {
    let text = text.trim().to_lowercase();
    let name = text.trim_start_matches("https://").trim_start_matches("http://");
    match Host::parse(name.trim_end_matches(['/', '.'])) {
        Ok(Host::Domain(name)) if name.contains('.') && DnsName::try_from(&*name).is_ok() => {
            Ok(name)
        }
        Ok(Host::Ipv4(_) | Host::Ipv6(_)) => Err("expected a name, not an IP address"),
        _ => Err("expected one full name such as towers.example.org, with no port, path or *"),
    }
}

fn https_url(text: &str) -> Result<String, &'static str> {
    let url = Url::parse(text).ok().filter(|url| url.scheme() == "https");
    url.map(String::from).ok_or("expected an address that starts with https://")
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use crate::Options;

    /// Only parses: nothing is bound, and no authority is asked.
    fn parse(flags: &str) -> Result<Options, String> {
        let command = Options::augment_args(Command::new("stb").no_binary_name(true));
        let matches = command.try_get_matches_from(flags.split_whitespace());
        matches.and_then(|it| Options::from_arg_matches(&it)).map_err(|error| error.to_string())
    }

    #[test]
    fn a_domain_alone_means_the_usual_ports() {
        let Options { listen, acme, .. } = parse("--domain towers.example").unwrap();
        assert_eq!(listen.to_string(), "0.0.0.0:443");
        assert_eq!(acme.http_address(listen).to_string(), "0.0.0.0:80");
        assert_eq!(acme.url(listen.port()).unwrap(), "https://towers.example/");

        let Options { listen, acme, .. } = parse("").unwrap();
        assert_eq!((listen.port(), acme.url(443)), (8080, None));
    }

    #[test]
    fn a_name_is_taken_as_people_write_it() {
        for text in [" Tornit.Example. ", "HTTPS://tornit.example/", "tornit.example\r"] {
            assert_eq!(super::domain(text).unwrap(), "tornit.example");
        }
        assert_eq!(super::domain("sää.example").unwrap(), "xn--s-0faa.example");
    }

    #[test]
    fn bad_flags_are_refused_with_the_remedy() {
        for (flags, remedy) in [
            ("--domain 127.0.0.1", "not an IP address"),
            ("--domain localhost", "one full name"),
            ("--domain *.towers.example", "one full name"),
            ("--domain towers.example:8443", "no port"),
            ("--domain towers.example/play", "path"),
            ("--domain a.example,b.example", "one full name"),
            ("--domain a..example", "one full name"),
            ("--domain a.example --tls-cert c --tls-key k", "cannot be used with"),
            ("--domain a.example --acme-directory http://127.0.0.1/", "starts with https://"),
            ("--domain a.example --acme-root root.pem", "--acme-directory"),
            ("--http-listen 127.0.0.1:0", "--domain"),
        ] {
            let complaint = parse(flags).err().unwrap();
            assert!(complaint.contains(remedy), "{flags}: {complaint}");
        }
    }
}
