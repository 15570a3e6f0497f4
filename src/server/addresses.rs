//! The addresses at which others can reach this machine, found without contacting anyone.

use std::net::{IpAddr, Ipv4Addr};

/// Parts of the names that containers, virtual machines and tunnels have, on any system.
const VIRTUAL: &str = "docker br- bridge veth virbr lxc lxd cni vmnet vmware vbox virtual hyper-v \
    parallels vnic tun tap vpn wg wireguard tailscale zerotier hamachi bluetooth awdl *";
/// The starts of the names that Wi-Fi and wired adapters have.
const PHYSICAL: &str = "wl wi-fi wifi en eth";

/// Whether a connection from `peer`, to this machine's address `here`, has crossed no network.
pub fn is_local(peer: IpAddr, here: IpAddr) -> bool {
    peer.is_loopback() || peer == here.to_canonical()
}

/// How unlikely a class is to be on this network. Lower is likelier.
fn doubt(name: &str, address: IpAddr) -> u8 {
    let name = name.to_lowercase();
    // Windows can call VirtualBox's adapter "Ethernet 2", so its usual network is known too.
    let is_odd = matches!(address, IpAddr::V4(address)
        if address.is_link_local() || address.octets().starts_with(&[192, 168, 56]));
    if address.is_loopback() {
        3
    } else if is_odd || VIRTUAL.split_whitespace().any(|part| name.contains(part)) {
        2
    } else if PHYSICAL.split(' ').any(|start| name.starts_with(start)) {
        0
    } else {
        1
    }
}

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
    usable.sort_by_key(|&(name, address)| (doubt(name, address), address.is_ipv6()));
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

    #[test]
    fn the_virtual_adapters_of_windows_come_after_a_real_one_in_any_language() {
        for (name, address) in [
            ("VirtualBox Host-Only Network", "192.168.99.1"),
            ("Ethernet 2", "192.168.56.1"),
            ("vEthernet (WSL)", "172.20.0.1"),
            ("VMware Network Adapter VMnet8", "192.168.80.1"),
            ("Local Area Connection* 2", "192.168.137.1"),
            ("OpenVPN Data Channel Offload", "10.8.0.2"),
        ] {
            let interfaces = [(name, address), ("イーサネット", "192.0.2.7")];
            let interfaces = interfaces.map(|(name, address)| (name, address.parse().unwrap()));
            assert_eq!(super::rank(interfaces.into_iter(), false)[0].to_string(), "192.0.2.7");
        }
    }
}
