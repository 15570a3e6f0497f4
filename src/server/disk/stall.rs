//! Telling a disk that has stalled from a writer that is only busy.

use std::time::Duration;

/// How often the writer's progress is looked at.
pub const CHECK_INTERVAL: Duration = Duration::from_millis(25);
/// With one more interval, this keeps every answer within 250 ms.
const MAX_REPLY_WAIT: Duration = Duration::from_millis(200);
const MAX_TIME_WITHOUT_PROGRESS: Duration = Duration::from_millis(100);

/// A reply can wait through two pieces of work: the one that was running when its line came, and
/// its own batch. So the time without progress is counted over both.
#[derive(Default)]
pub struct StallDetector {
    steps: u64,
    in_last_work: Duration,
    in_this_work: Duration,
}

impl StallDetector {
    /// `steps` is how many the writer has ever taken.
    pub fn begin_work(&mut self, steps: u64) {
        *self = Self { steps, in_last_work: self.in_this_work, in_this_work: Duration::ZERO };
    }

    /// Call it once in each interval, with how long the oldest reply has waited.
    pub fn has_stalled(&mut self, steps: u64, waited: Duration) -> bool {
        // Pauses that are over do not add up, or long work on a busy machine would be a stall.
        self.in_this_work =
            if steps == self.steps { self.in_this_work + CHECK_INTERVAL } else { Duration::ZERO };
        self.steps = steps;
        waited >= MAX_REPLY_WAIT
            && self.in_last_work + self.in_this_work >= MAX_TIME_WITHOUT_PROGRESS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How long a reply has waited when a stall is declared. Each piece of work lasts for some
    /// intervals, and takes some steps in each.
    fn stalls_after(work: &[(u32, u64)]) -> Option<u128> {
        let mut detector = StallDetector::default();
        let mut steps = 0;
        let mut waited = Duration::ZERO;
        for &(intervals, steps_in_each) in work {
            detector.begin_work(steps);
            for _ in 0..intervals {
                steps += steps_in_each;
                waited += CHECK_INTERVAL;
                if detector.has_stalled(steps, waited) {
                    return Some(waited.as_millis());
                }
            }
        }
        None
    }

    #[test]
    fn slow_commits_add_up_to_a_stall_and_a_large_batch_does_not() {
        assert_eq!(stalls_after(&[(100, 0)]), Some(200));
        assert_eq!(stalls_after(&[(7, 0), (7, 0)]), Some(200));
        assert_eq!(stalls_after(&[(7, 0)]), None);
        assert_eq!(stalls_after(&[(100, 5), (3, 0)]), None);
    }

    #[test]
    fn long_work_with_short_pauses_is_no_stall() {
        let mut detector = StallDetector::default();
        let mut intervals = 0..400;
        assert!(!intervals.any(|n| detector.has_stalled(u64::from(n / 3), CHECK_INTERVAL * n)));
    }
}
