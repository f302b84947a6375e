//! Which addresses the server may post to. A client names them, so without this check it could
//! make the server call into its own network (server-side request forgery).

use std::net::{IpAddr, Ipv4Addr};
use std::sync::LazyLock;

use ipnet::IpNet;
use url::{Host, Url};

/// What IANA lists as special-purpose or multicast, and Azure's address for its own hosts.
const NOT_PUBLIC: &str = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 168.63.129.16/32 \
    169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 \
    198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3 \
    2001::/23 2001:db8::/32 2002::/16 3fff::/20";

pub fn is_public(address: IpAddr) -> bool {
    static NETWORKS: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
        NOT_PUBLIC.split(' ').map(|network| network.parse().expect("a valid network")).collect()
    });
    if let IpAddr::V6(address) = address {
        match address.segments() {
            // IPv4 in disguise: mapped, or through NAT64.
            [0, 0, 0, 0, 0, 0xffff, ..] | [0x64, 0xff9b, 0, 0, 0, 0, ..] => {
                return is_public(Ipv4Addr::from_bits(address.to_bits() as u32).into());
            }
            // Global unicast.
            [0x2000..=0x3fff, ..] => {}
            _ => return false,
        }
    }
    !NETWORKS.iter().any(|network| network.contains(&address))
}

/// An HTTPS URL with no credentials. A host that is a name is checked once it has been resolved.
pub fn parse(url: &str, is_allowed: fn(IpAddr) -> bool) -> Option<Url> {
    let url = Url::parse(url).ok()?;
    let host_is_allowed = match url.host()? {
        Host::Domain(_) => true,
        Host::Ipv4(address) => is_allowed(address.into()),
        Host::Ipv6(address) => is_allowed(address.into()),
    };
    (host_is_allowed && url.scheme() == "https" && !url.authority().contains('@')).then_some(url)
}

#[cfg(test)]
mod tests {
    //! Text and numbers only: nothing here is resolved or connected to.

    use super::*;

    #[test]
    fn only_addresses_of_the_open_internet_are_public() {
        let public = "9.255.255.255 11.0.0.0 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255 \
            2001:200::1 2a00::1 ::ffff:11.0.0.1 64:ff9b::11.0.0.1";
        let other = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.9.9.9 169.254.1.1 172.31.255.255 \
            192.0.0.8 192.168.1.1 198.19.0.1 203.0.113.5 224.0.0.1 240.0.0.1 255.255.255.255 \
            :: ::1 ::10.0.0.1 ::ffff:127.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 100::1 2001::1 \
            2001:db8::1 2002:a00:1::1 fc00::1 fd12::1 fe80::1 fec0::1 ff02::1";
        for (addresses, expected) in [(public, true), (other, false)] {
            for address in addresses.split(' ') {
                assert_eq!(is_public(address.parse().unwrap()), expected, "{address}");
            }
        }
    }

    #[test]
    fn a_subscription_must_be_https_to_a_name_or_a_public_address() {
        assert!(parse("https://push.invalid/send/a?b=c", is_public).is_some());
        let refused = "http://push.invalid/ wss://push.invalid/ file:///a push.invalid https:// \
            https://user@push.invalid/ https://127.0.0.1/ https://2130706433/ https://0x7f.1/ \
            https://[::1]/ https://[::ffff:10.0.0.1]/ https://192.168.1.1:8443/";
        for url in refused.split(' ') {
            assert_eq!(parse(url, is_public), None, "{url}");
        }
    }
}
