//! The addresses at which others can reach this machine, found without contacting anyone.

use std::net::{IpAddr, Ipv4Addr};

/// Containers, virtual machines and tunnels: seldom the network that a class is on.
const VIRTUAL: [&str; 11] = [
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "tun",
    "utun",
    "tailscale",
];

/// The addresses that a listener bound to `bound` answers at, the likeliest for a class first.
pub fn reachable(bound: IpAddr) -> Vec<IpAddr> {
    if !bound.is_unspecified() {
        return vec![bound];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let up =
        interfaces.iter().filter(|interface| interface.is_oper_up() || interface.is_loopback());
    rank(up.map(|interface| (interface.name.as_str(), interface.ip())), bound.is_ipv6())
}

fn rank<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>, with_ipv6: bool) -> Vec<IpAddr> {
    let mut usable: Vec<_> = interfaces
        .filter(|(_, address)| match address {
            IpAddr::V4(_) => true,
            // A link-local address needs a zone, which is different on each student's machine.
            IpAddr::V6(address) => with_ipv6 && !address.is_unicast_link_local(),
        })
        .collect();
    usable.sort_by_key(|(name, address)| {
        let is_virtual = VIRTUAL.iter().any(|prefix| name.to_lowercase().starts_with(prefix));
        let is_self_assigned = matches!(address, IpAddr::V4(address) if address.is_link_local());
        (address.is_loopback(), is_virtual || is_self_assigned, address.is_ipv6())
    });
    let addresses: Vec<IpAddr> = usable.into_iter().map(|(_, address)| address).collect();
    if addresses.is_empty() { vec![Ipv4Addr::LOCALHOST.into()] } else { addresses }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_classroom_network_comes_first_and_loopback_last() {
        let interfaces = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("wlan0", "fe80::1"),
            ("wlan0", "2001:db8::7"),
            ("wlan0", "192.0.2.7"),
        ];
        let ranked = |with_ipv6| {
            let interfaces =
                interfaces.iter().map(|(name, address)| (*name, address.parse().unwrap()));
            crate::text::list(super::rank(interfaces, with_ipv6))
        };
        assert_eq!(ranked(true), "192.0.2.7, 2001:db8::7, 172.17.0.1, 127.0.0.1");
        assert_eq!(ranked(false), "192.0.2.7, 172.17.0.1, 127.0.0.1");
    }
}
