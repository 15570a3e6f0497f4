//! Counting connections, in all and by address.
//!
//! At a limit, the connection that has gone longest without giving a name gives way to a newcomer.
//! So silent connections cannot lock out those who share their address.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;
use tokio_util::sync::{CancellationToken, WaitForCancellationFutureOwned};

use crate::protocol::CloseReason;

/// A new connection is sure of its place for this long.
const GRACE: Duration = Duration::from_secs(5);
/// One that has been asked for a code or a key has this long to type it.
const TYPING_GRACE: Duration = Duration::from_secs(60);

pub struct ConnectionLimit {
    max: usize,
    /// 0 is no limit.
    max_per_address: usize,
    places: Mutex<Places>,
}

#[derive(Default)]
struct Places {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
    /// Those that may have to give way, or have and are closing, by number. The oldest is first.
    nameless: BTreeMap<u64, Nameless>,
    last_number: u64,
}

struct Nameless {
    address: IpAddr,
    safe_until: Instant,
    displaced: CancellationToken,
}

/// One connection's place, which is free again when this is dropped.
pub struct Permit {
    limit: Arc<ConnectionLimit>,
    address: IpAddr,
    number: u64,
}

/// A newcomer's place.
pub struct Admitted {
    pub permit: Permit,
    /// The address of the connection that gave way, if one had to.
    pub taken_from: Option<IpAddr>,
}

impl ConnectionLimit {
    pub fn new(max: usize, max_per_address: usize) -> Arc<Self> {
        Arc::new(Self { max, max_per_address, places: Mutex::default() })
    }

    fn places(&self) -> MutexGuard<'_, Places> {
        self.places.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_full(&self) -> bool {
        self.places().total >= self.max
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Result<Admitted, CloseReason> {
        let mut places = self.places();
        let from_there = places.by_address.get(&address).copied().unwrap_or(0);
        let taken_from = if self.max_per_address > 0 && from_there >= self.max_per_address {
            Some(places.displace(Some(address)).ok_or(CloseReason::AddressFull)?)
        } else if places.total >= self.max {
            Some(places.displace(None).ok_or(CloseReason::Full)?)
        } else {
            None
        };
        let number = places.add(address);
        let permit = Permit { limit: Arc::clone(self), address, number };
        Ok(Admitted { permit, taken_from })
    }
}

impl Places {
    fn add(&mut self, address: IpAddr) -> u64 {
        self.total += 1;
        *self.by_address.entry(address).or_default() += 1;
        self.last_number += 1;
        let displaced = CancellationToken::new();
        let nameless = Nameless { address, safe_until: Instant::now() + GRACE, displaced };
        self.nameless.insert(self.last_number, nameless);
        self.last_number
    }

    /// Frees the place of the oldest nameless connection that has had its time, at one address or
    /// at any. Gives its address.
    fn displace(&mut self, at: Option<IpAddr>) -> Option<IpAddr> {
        let now = Instant::now();
        let mut candidates =
            self.nameless.values().filter(|it| at.is_none_or(|at| at == it.address));
        let oldest = candidates.find(|it| it.safe_until <= now && !it.displaced.is_cancelled())?;
        let address = oldest.address;
        oldest.displaced.cancel();
        self.free(address);
        Some(address)
    }

    fn free(&mut self, address: IpAddr) {
        self.total -= 1;
        if let Entry::Occupied(mut from_there) = self.by_address.entry(address) {
            *from_there.get_mut() -= 1;
            if *from_there.get() == 0 {
                from_there.remove();
            }
        }
    }
}

impl Permit {
    /// The connection has said who it is, and so no longer gives way.
    pub fn keep(&self) {
        let mut places = self.limit.places();
        if places.nameless.get(&self.number).is_some_and(|it| !it.displaced.is_cancelled()) {
            places.nameless.remove(&self.number);
        }
    }

    /// The connection has been asked for a secret. Call it only once, or it could stay for ever.
    pub fn allow_typing(&self) {
        if let Some(nameless) = self.limit.places().nameless.get_mut(&self.number) {
            nameless.safe_until = Instant::now() + TYPING_GRACE;
        }
    }

    /// Returns when a newcomer has been given this place. The connection must then close.
    pub fn displaced(&self) -> WaitForCancellationFutureOwned {
        let places = self.limit.places();
        let token = places.nameless.get(&self.number).map(|it| it.displaced.clone());
        token.unwrap_or_default().cancelled_owned()
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut places = self.limit.places();
        let nameless = places.nameless.remove(&self.number);
        if !nameless.is_some_and(|it| it.displaced.is_cancelled()) {
            places.free(self.address);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn the_oldest_nameless_connection_gives_way_at_either_limit() {
        let limit = ConnectionLimit::new(4, 3);
        let [school, home]: [IpAddr; 2] = [[192, 0, 2, 7].into(), [192, 0, 2, 8].into()];
        let permits = [home, school, school, school].map(|it| limit.admit(it).unwrap().permit);
        let displaced =
            || permits.each_ref().map(|permit| permit.displaced().now_or_never().is_some());
        permits[1].keep();
        assert_eq!(limit.admit(school).err(), Some(CloseReason::AddressFull));
        assert_eq!(limit.admit(home).err(), Some(CloseReason::Full));

        tokio::time::advance(GRACE).await;
        let first = limit.admit(school).unwrap();
        assert_eq!((first.taken_from, displaced()), (Some(school), [false, false, true, false]));
        let second = limit.admit(home).unwrap();
        assert_eq!((second.taken_from, displaced()), (Some(home), [true, false, true, false]));

        drop((permits, first, second));
        let places = limit.places();
        assert_eq!((places.total, places.by_address.len(), places.nameless.len()), (0, 0, 0));
    }
}
