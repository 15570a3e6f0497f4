//! Counting connections, in all and by address.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::hall::Farewell;

pub struct Gate {
    most: usize,
    /// 0 is no limit.
    most_per_address: usize,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// One connection's place, which is free again when this is dropped.
pub struct Pass {
    gate: Arc<Gate>,
    address: IpAddr,
}

impl Gate {
    pub fn new(most: usize, most_per_address: usize) -> Arc<Self> {
        Arc::new(Self { most, most_per_address, counts: Mutex::default() })
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_full(&self) -> bool {
        self.counts().total >= self.most
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Result<Pass, Farewell> {
        let mut counts = self.counts();
        if counts.total >= self.most {
            return Err(Farewell::Full);
        }
        let from_there = counts.by_address.entry(address).or_default();
        if self.most_per_address > 0 && *from_there >= self.most_per_address {
            return Err(Farewell::CrowdedAddress);
        }
        *from_there += 1;
        counts.total += 1;
        Ok(Pass { gate: Arc::clone(self), address })
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut counts = self.gate.counts();
        counts.total -= 1;
        if let Entry::Occupied(mut from_there) = counts.by_address.entry(self.address) {
            *from_there.get_mut() -= 1;
            if *from_there.get() == 0 {
                from_there.remove();
            }
        }
    }
}
