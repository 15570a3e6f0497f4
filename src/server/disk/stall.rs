//! Telling a disk that has stalled from a writer that is only busy.

use std::time::Duration;

/// How often the writer's progress is looked at.
pub const CHECK_INTERVAL: Duration = Duration::from_millis(25);
/// With one more interval, this keeps every answer within 250 ms, unless its batch is very large.
const MAX_REPLY_WAIT: Duration = Duration::from_millis(200);
const MAX_TIME_WITHOUT_PROGRESS: Duration = Duration::from_millis(100);
/// SQLite reports no progress while it writes a commit out, and a large one takes longer.
const TIME_TO_WRITE_A_CHANGE: Duration = Duration::from_micros(50);

/// A reply can wait through two pieces of work: the one that was running when its line came, and
/// its own batch. So the time without progress is counted over both.
#[derive(Default)]
pub struct StallDetector {
    steps: u64,
    in_last_work: Duration,
    in_this_work: Duration,
    /// How much of this work's time without progress its size explains.
    allowance: Duration,
}

impl StallDetector {
    /// `steps` is how many the writer has ever taken, and `changes` how many it is about to write.
    pub fn begin_work(&mut self, steps: u64, changes: usize) {
        let allowance = TIME_TO_WRITE_A_CHANGE.saturating_mul(changes as u32);
        let in_last_work = self.unexplained();
        *self = Self { steps, in_last_work, in_this_work: Duration::ZERO, allowance };
    }

    fn unexplained(&self) -> Duration {
        self.in_this_work.saturating_sub(self.allowance)
    }

    /// Call it once in each interval, with how long the oldest reply has waited.
    pub fn has_stalled(&mut self, steps: u64, waited: Duration) -> bool {
        // Pauses that are over do not add up, or long work on a busy machine would be a stall.
        self.in_this_work =
            if steps == self.steps { self.in_this_work + CHECK_INTERVAL } else { Duration::ZERO };
        self.steps = steps;
        waited >= MAX_REPLY_WAIT
            && self.in_last_work + self.unexplained() >= MAX_TIME_WITHOUT_PROGRESS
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
            detector.begin_work(steps, 1);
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
    fn writing_out_a_whole_school_is_no_stall_and_nor_is_the_move_behind_it() {
        let waited = Duration::from_secs(1);
        let stalls_within = |detector: &mut StallDetector, intervals| {
            (0..intervals).any(|_| detector.has_stalled(0, waited))
        };
        let mut detector = StallDetector::default();
        detector.begin_work(0, 20_000);
        assert!(!stalls_within(&mut detector, 30));
        detector.begin_work(0, 1);
        assert!(!stalls_within(&mut detector, 2));
        detector.begin_work(0, 20_000);
        assert!(stalls_within(&mut detector, 50), "a disk that hangs is still noticed");
    }

    #[test]
    fn long_work_with_short_pauses_is_no_stall() {
        let mut detector = StallDetector::default();
        let mut intervals = 0..400;
        assert!(!intervals.any(|n| detector.has_stalled(u64::from(n / 3), CHECK_INTERVAL * n)));
    }
}
