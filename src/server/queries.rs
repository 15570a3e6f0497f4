//! The thread that answers queries, one at a time, in the order that they were asked.
//!
//! It works through its queue without going back to the runtime between queries, where each
//! would wait behind every busy player. A connection asks one at a time, which bounds the queue.

use std::sync::mpsc;

use tokio::sync::oneshot;

use crate::records::{Answer, Query};
use crate::store::Reader;

pub struct Queries(mpsc::Sender<Job>);

enum Job {
    Answer(Query, oneshot::Sender<Answer>),
    Close(oneshot::Sender<()>),
}

impl Queries {
    pub fn start(reader: Reader) -> Self {
        let (jobs, queue) = mpsc::channel();
        std::thread::spawn(move || {
            for job in queue {
                match job {
                    // Whoever asked may have gone.
                    Job::Answer(query, asker) => drop(asker.send(reader.answer(query))),
                    Job::Close(asker) => return drop((reader, asker)),
                }
            }
        });
        Self(jobs)
    }

    /// A job that cannot be queued is dropped, and so its asker hears at once.
    fn queue<T>(&self, job: impl FnOnce(oneshot::Sender<T>) -> Job) -> oneshot::Receiver<T> {
        let (asker, answer) = oneshot::channel();
        let _ = self.0.send(job(asker));
        answer
    }

    pub async fn ask(&self, query: Query) -> Answer {
        self.queue(|asker| Job::Answer(query, asker)).await.unwrap_or(Answer::Unavailable)
    }

    /// Returns once the database's reading connection is closed.
    pub async fn close(&self) {
        let _ = self.queue(Job::Close).await;
    }
}
