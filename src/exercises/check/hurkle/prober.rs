//! Making more guesses at one game than it allows, by playing it again.

use super::compass::{Guess, Mentions};
use super::game::{Game, Player};

/// What a program said to one guess.
pub struct Reply {
    pub guess: Guess,
    pub text: String,
    pub mentions: Mentions,
    pub ends: bool,
    pub has_failed: bool,
    /// The run so far, if that was asked for.
    pub transcript: Vec<String>,
}

/// Makes any number of guesses at one game, starting it again whenever it must.
pub struct Prober<'a> {
    player: &'a Player<'a>,
    number: u32,
    /// How many guesses to make in one run.
    per_run: usize,
    run: Option<(Game<'a>, usize)>,
}

impl<'a> Prober<'a> {
    pub fn new(player: &'a Player<'a>, number: u32, per_run: usize) -> Self {
        Self { player, number, per_run, run: None }
    }

    pub async fn ask(&mut self, guess: Guess) -> anyhow::Result<Reply> {
        let open = self.run.take().filter(|(game, made)| *made < self.per_run && !game.is_over());
        let (mut game, made) = match open {
            Some(run) => run,
            None => (self.player.start(self.number).await?, 0),
        };
        let text = game.guess(guess).await?;
        let reply = Reply {
            guess,
            mentions: Mentions::of(&text),
            text,
            ends: game.is_over(),
            has_failed: game.has_failed(),
            transcript: Vec::new(),
        };
        self.run = Some((game, made + 1));
        Ok(reply)
    }

    /// Each reply has the transcript of its run.
    pub async fn ask_all(&mut self, guesses: &[Guess]) -> anyhow::Result<Vec<Reply>> {
        let mut replies = Vec::new();
        for guess in guesses {
            let reply = self.ask(*guess).await?;
            let transcript = self.run.iter().flat_map(|(game, _)| game.short_transcript());
            replies.push(Reply { transcript: transcript.collect(), ..reply });
        }
        Ok(replies)
    }
}
