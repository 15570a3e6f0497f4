//! The store's answers to the line that is being handled.

use crate::records::{Answer, Query};

struct Asked {
    query: Query,
    /// The latest batch that the store had when it was asked.
    written: u64,
    answer: Option<Answer>,
}

/// A line is handled again from its start each time that an answer comes, so it keeps them all.
#[derive(Default)]
pub struct Answers(Vec<Asked>);

impl Answers {
    /// Notes a query that is about to be sent.
    pub fn expect(&mut self, query: Query, written: u64) {
        self.0.push(Asked { query, written, answer: None });
    }

    /// Takes the answer to the last query. A player who has left memory since an answer was given
    /// may have changed after it, so any search from before `last_unloaded` is dropped.
    pub fn receive(&mut self, answer: Option<Answer>, last_unloaded: u64) {
        if let Some(last) = self.0.last_mut() {
            last.answer = answer;
        }
        self.0.retain(|asked| {
            !matches!(asked.query, Query::Players(_)) || asked.written >= last_unloaded
        });
    }

    /// The latest answer to a query that passes `test`.
    pub fn find(&self, test: impl Fn(&Query) -> bool) -> Option<&Answer> {
        self.0.iter().rfind(|asked| test(&asked.query))?.answer.as_ref()
    }
}
