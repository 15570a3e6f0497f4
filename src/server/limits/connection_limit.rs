//! Counting connections, in all and by address.
//!
//! At a limit, the connection that has gone longest without giving a name gives way to a newcomer.
//! So silent connections cannot lock out those who share their address.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};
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
    /// Those that may have to give way, by number. Unlike a hash table, it shrinks after a crowd.
    nameless: BTreeMap<u64, Nameless>,
    /// The same in the order that they would, in all and at each address. A `None` starts a range.
    queue: BTreeSet<(Instant, u64)>,
    queues: BTreeSet<(IpAddr, Option<Instant>, u64)>,
    /// Those that have given way, and have not closed yet.
    closing: BTreeSet<u64>,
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
            let first = places.queues.range((address, None, 0)..).next();
            let oldest = first.filter(|it| it.0 == address).map(|&(_, _, number)| number);
            Some(places.displace(oldest).ok_or(CloseReason::AddressFull)?)
        } else if places.total >= self.max {
            let oldest = places.queue.first().map(|&(_, number)| number);
            Some(places.displace(oldest).ok_or(CloseReason::Full)?)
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
        self.enqueue(self.last_number, nameless);
        self.last_number
    }

    fn enqueue(&mut self, number: u64, nameless: Nameless) {
        self.queue.insert((nameless.safe_until, number));
        self.queues.insert((nameless.address, Some(nameless.safe_until), number));
        self.nameless.insert(number, nameless);
    }

    fn dequeue(&mut self, number: u64) -> Option<Nameless> {
        let nameless = self.nameless.remove(&number)?;
        self.queue.remove(&(nameless.safe_until, number));
        self.queues.remove(&(nameless.address, Some(nameless.safe_until), number));
        Some(nameless)
    }

    /// Frees a nameless connection's place, and gives its address, unless it is still too new.
    fn displace(&mut self, number: Option<u64>) -> Option<IpAddr> {
        let number = number?;
        let nameless = self.nameless.get(&number).filter(|it| it.safe_until <= Instant::now())?;
        let address = nameless.address;
        nameless.displaced.cancel();
        self.free(address, number);
        self.closing.insert(number);
        Some(address)
    }

    fn free(&mut self, address: IpAddr, number: u64) {
        self.dequeue(number);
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
        self.limit.places().dequeue(self.number);
    }

    /// The connection has been asked for a secret. Call it only once, or it could stay for ever.
    pub fn allow_typing(&self) {
        let mut places = self.limit.places();
        if let Some(nameless) = places.dequeue(self.number) {
            let safe_until = Instant::now() + TYPING_GRACE;
            places.enqueue(self.number, Nameless { safe_until, ..nameless });
        }
    }

    /// Returns when a newcomer has been given this place. The connection must then close.
    pub fn displaced(&self) -> WaitForCancellationFutureOwned {
        let places = self.limit.places();
        let nameless = places.nameless.get(&self.number);
        let token = nameless.map(|it| it.displaced.clone()).unwrap_or_default();
        if places.closing.contains(&self.number) {
            token.cancel();
        }
        token.cancelled_owned()
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut places = self.limit.places();
        if !places.closing.remove(&self.number) {
            places.free(self.address, self.number);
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
        assert_eq!((places.total, places.by_address.len(), places.queues.len()), (0, 0, 0));
        assert!(places.closing.is_empty());
    }
}
