//! The address at which other phones can reach this server.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::{HeaderMap, header};
use url::{Host, Url};

/// Bridges and tunnels have private addresses too, but no phone is on them.
const VIRTUAL_INTERFACES: [&str; 8] =
    ["docker", "br-", "virbr", "vmnet", "vbox", "tun", "utun", "wg"];

pub struct SiteUrls {
    pub public_url: Option<String>,
    /// With `--domain`, the only address for which the certificate holds.
    pub domain_url: Option<String>,
    pub address: SocketAddr,
    pub https: bool,
}

impl SiteUrls {
    pub fn local_url(&self) -> String {
        let ip = self.address.ip();
        let ip = if ip.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { ip };
        self.domain_url.clone().unwrap_or_else(|| self.url(ip))
    }

    /// Looked up afresh each time, because a laptop changes networks while the server runs.
    pub fn shared_url(&self) -> Option<String> {
        self.public_url.clone().or_else(|| match self.address.ip() {
            ip if ip.is_loopback() => None,
            ip if ip.is_unspecified() => lan_address().map(|ip| self.url(ip.into())),
            ip => Some(self.url(ip)),
        })
    }

    pub fn invite_base(&self, on_this_machine: bool) -> Option<String> {
        if on_this_machine { self.shared_url() } else { self.public_url.clone() }
    }

    fn url(&self, ip: IpAddr) -> String {
        let scheme = if self.https { "https" } else { "http" };
        format!("{scheme}://{}/", SocketAddr::new(ip, self.address.port()))
    }
}

/// Both headers must say so: a proxy may rewrite `Host`, and a page may use another's signalling.
pub fn is_on_this_machine(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
    text(header::HOST).is_some_and(|host| is_local(&format!("http://{host}")))
        && text(header::ORIGIN).is_none_or(is_local)
}

fn is_local(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(ip)) => ip.is_loopback() || ip.is_unspecified(),
        Some(Host::Ipv6(ip)) => ip.is_loopback() || ip.is_unspecified(),
        None => false,
    })
}

fn lan_address() -> Option<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    likeliest(interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) => Some((interface.name.as_str(), ip)),
        IpAddr::V6(_) => None,
    }))
}

fn likeliest<'a>(interfaces: impl Iterator<Item = (&'a str, Ipv4Addr)>) -> Option<Ipv4Addr> {
    let usable = interfaces.filter(|(_, ip)| !ip.is_loopback() && !ip.is_link_local());
    let best = usable.min_by_key(|(name, ip)| {
        (VIRTUAL_INTERFACES.iter().any(|prefix| name.starts_with(prefix)), !ip.is_private())
    });
    best.map(|(_, ip)| ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wifi_address_is_preferred_to_bridges_and_tunnels() {
        let interfaces = [
            ("lo", [127, 0, 0, 1]),
            ("docker0", [172, 17, 0, 1]),
            ("eth0", [169, 254, 3, 4]),
            ("tun0", [10, 8, 0, 2]),
            ("wlan0", [192, 168, 1, 20]),
        ]
        .map(|(name, ip)| (name, Ipv4Addr::from(ip)));
        assert_eq!(likeliest(interfaces.into_iter()), Some([192, 168, 1, 20].into()));
        assert_eq!(likeliest(interfaces.into_iter().take(1)), None);
    }

    #[test]
    fn only_an_invite_made_on_localhost_needs_the_lan_address() {
        let address = "192.168.1.20:8080".parse().unwrap();
        let urls = SiteUrls { public_url: None, domain_url: None, address, https: false };
        let base = |host: &str, page: &str| {
            let headers = [(header::HOST, host), (header::ORIGIN, page)];
            let headers = headers.into_iter().map(|(name, value)| (name, value.parse().unwrap()));
            urls.invite_base(is_on_this_machine(&headers.collect()))
        };
        let lan = Some("http://192.168.1.20:8080/".to_owned());
        assert_eq!(base("localhost:8080", "http://localhost:8080"), lan);
        assert_eq!(base("[::1]:8080", "http://[::1]:8080"), lan);
        assert_eq!(base("127.0.0.1:8080", "https://example.org"), None);
        assert_eq!(base("example.org", "http://localhost:3000"), None);
    }
}
