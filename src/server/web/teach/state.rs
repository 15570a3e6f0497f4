//! What the teacher's routes share: the sign-ins, and the way to the hall and the database.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::Instant;

use super::reply::{Failure, Reply};
use super::sign_ins::{SignIns, new_token};
use crate::hall::{Hall, Patience, Storage, teach_page};
use crate::secret::Secret;
use crate::server::disk::worker::Worker;
use crate::server::shared::Shared;

/// Long enough for a slow computer to start its browser.
const LAUNCH_TIMEOUT: Duration = Duration::from_secs(120);

pub struct Teach {
    shared: Arc<Shared>,
    key: Secret,
    database: PathBuf,
    /// Open sockets watch it, so that they close when their sign-in ends.
    sign_ins: watch::Sender<SignIns>,
    /// The token that signs in once, and when it expires.
    launch: Mutex<Option<(Secret, Instant)>>,
    /// Files are read and made one at a time, which bounds the memory that they take. The thread
    /// is always the same, because an allocator keeps what a thread frees for that thread's use.
    files: tokio::sync::Mutex<Worker<()>>,
}

impl Teach {
    /// `saved` is what the store has of the sign-ins. If it is damaged, everyone signs in again.
    pub fn new(shared: Arc<Shared>, key: Secret, database: PathBuf, saved: Option<&str>) -> Self {
        let sign_ins = saved.and_then(|saved| serde_json::from_str(saved).ok());
        Self {
            shared,
            key,
            database,
            sign_ins: watch::Sender::new(sign_ins.unwrap_or_default()),
            launch: Mutex::default(),
            files: Worker::start(()).into(),
        }
    }

    /// Makes a token that signs in once, if it is used soon. Any earlier one stops working.
    pub fn new_launch_token(&self) -> String {
        let token = new_token();
        *self.launch.lock().unwrap_or_else(PoisonError::into_inner) =
            Some((Secret::new(&token), Instant::now() + LAUNCH_TIMEOUT));
        token
    }

    pub(super) fn take_launch_token(&self, token: &str) -> bool {
        let mut launch = self.launch.lock().unwrap_or_else(PoisonError::into_inner);
        launch.take_if(|(kept, _)| kept.is(token)).is_some_and(|(_, end)| Instant::now() < end)
    }

    /// Gives the new sign-in's token, once it would survive a restart.
    pub(super) async fn sign_in(&self) -> String {
        let mut token = String::new();
        self.change(|sign_ins| token = sign_ins.add(&self.key)).await;
        token
    }

    pub(super) async fn sign_out(&self, token: &str) {
        self.change(|sign_ins| sign_ins.remove(&self.key, token)).await;
    }

    async fn change(&self, change: impl FnOnce(&mut SignIns)) {
        // It is queued under the channel's lock, so two changes reach the store in their order.
        self.sign_ins.send_modify(|sign_ins| {
            change(sign_ins);
            let saved = serde_json::json!(sign_ins).to_string();
            self.shared.with_hall(|hall| teach_page::save_sign_ins(hall, saved));
        });
        // The teacher must be able to sign in while the disk is failing, to be told about that.
        self.shared.wait_for_disk(Patience::None).await;
    }

    pub(super) fn is_signed_in(&self, token: &str) -> bool {
        self.sign_ins.borrow().contains(&self.key, token)
    }

    /// Returns when this token is not signed in.
    pub(super) async fn signed_out(&self, token: &str) {
        // The sender is in `self`, so the channel cannot close.
        let _ = self.sign_ins.subscribe().wait_for(|it| !it.contains(&self.key, token)).await;
    }

    pub(super) fn with_hall<T>(&self, act: impl FnOnce(&mut Hall) -> T) -> Reply<T> {
        self.shared.with_hall(act).ok_or_else(panicked)
    }

    /// Waits until the store has all that has happened, and says whether it does. It may not, if
    /// its disk is in trouble.
    pub(super) async fn is_saved(&self) -> bool {
        self.shared.wait_for_disk(Patience::Brief).await
    }

    /// Runs slow work on a thread of its own. It is given the path of the database, which has all
    /// that happened before this was called.
    pub(super) async fn work<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Path) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        // The wait for the disk comes after this, so that it covers what earlier work has changed.
        let worker = self.files.lock().await;
        if !self.is_saved().await {
            return Err(out_of_date());
        }
        let database = self.database()?;
        let done = worker.run(move |()| work(&database)).await;
        done.ok_or_else(panicked)?
    }

    /// The file that the server writes to.
    pub(super) fn database(&self) -> Reply<PathBuf> {
        self.with_hall(|hall| match hall.journal().storage() {
            Storage::Displaced(Some(backup)) => Ok(PathBuf::from(backup.to_string())),
            Storage::Displaced(None) => Err(out_of_date()),
            _ => Ok(self.database.clone()),
        })?
    }
}

fn out_of_date() -> Failure {
    Failure::not_saved("so this would be out of date")
}

fn panicked() -> Failure {
    Failure::internal("a fault was contained")
}

#[cfg(test)]
mod tests {
    use super::LAUNCH_TIMEOUT;
    use crate::{Config, Server};

    #[tokio::test]
    async fn a_launch_token_works_once_and_not_late() {
        let folder = tempfile::TempDir::new().unwrap();
        let config = Config::from_toml("[server]\nbind = 'localhost'\nport = 0").unwrap();
        let server =
            Server::start(Config { database: folder.path().join("db"), ..config }).await.unwrap();
        let teach = &server.teach;
        let token = teach.new_launch_token();
        assert!(!teach.is_signed_in(&token) && !teach.take_launch_token("a guess"));
        assert!(teach.take_launch_token(&token));
        assert!(!teach.take_launch_token(&token));

        let token = teach.new_launch_token();
        tokio::time::pause();
        tokio::time::advance(LAUNCH_TIMEOUT).await;
        tokio::time::resume();
        assert!(!teach.take_launch_token(&token));
        server.stop().await.unwrap();
    }
}
