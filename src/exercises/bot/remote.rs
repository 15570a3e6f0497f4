//! Playing on a server: the running match, the next one, or else solo games.

use anyhow::{Context, bail};
use serde_json::Value;
use tokio::io::{AsyncRead, AsyncWrite};

use super::client::{Client, SignedIn, words};
use super::dialogue::{Dialogue, view_of};
use super::summary::{Summary, Tally};
use super::view::View;
use crate::exercises::program::{Program, excerpt};
use crate::name::Name;
use crate::text::count;

/// Who to be on the server, and what to play there.
pub struct Join<'a> {
    pub name: &'a Name,
    /// With the named player's rejoin code, the program plays as that player's bot.
    pub code: Option<&'a str>,
    pub game: &'static str,
    pub title: &'static str,
    /// With no match to enter, it waits for one and plays no solo games.
    pub waits: bool,
    /// The command that starts a solo game, and how many to play if there is no match.
    pub solo_command: String,
    pub solo_boards: u32,
    /// It is given each line of news for the student.
    pub tell: fn(&str),
}

/// `connect` is not awaited unless the program can be started.
pub async fn play_on_server<S: AsyncRead + AsyncWrite + Unpin>(
    program: &Program<'_>,
    join: &Join<'_>,
    connect: impl Future<Output = anyhow::Result<S>>,
) -> anyhow::Result<Summary> {
    let dialogue = Some(Dialogue::start(program)?);
    let mut server = Client::new(connect.await?);
    let SignedIn { name, is_taken } = server.sign_in(join.name, join.code).await?;
    (join.tell)(&format!("Playing as {name}."));
    if is_taken {
        (join.tell)(&format!(
            "That is a new player, because {} is taken. If that is you, give your rejoin \
             code when asked, or in HURKLEHALL_CODE, so that the results are your bot's.",
            join.name
        ));
    }
    let state = State::default();
    let mut player = Player { program, join, name, dialogue, exits: true, state };
    loop {
        match player.handle(&server.receive().await?).await? {
            Answer::Send(line) => server.send(&line).await?,
            Answer::Wait => {}
            Answer::Quit => break server.quit().await,
        }
    }
    if player.state.phase == Phase::Solo {
        (join.tell)("Those boards were played alone, and not in a match.");
    }
    Ok(Summary { game: join.game, own: player.state.tally.figures(Summary::OWN_NAME), local: None })
}

struct Player<'a> {
    program: &'a Program<'a>,
    join: &'a Join<'a>,
    name: String,
    /// The program's run on the open board, or the one that was started for the first.
    dialogue: Option<Dialogue>,
    exits: bool,
    state: State,
}

#[derive(Default)]
struct State {
    phase: Phase,
    /// The open board, if the program can play it.
    view: Option<Box<dyn View>>,
    sent: Sent,
    /// A match of this game is waiting to be entered.
    invited: bool,
    results: u32,
    tally: Tally,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    SigningIn,
    /// An earlier run left a game open, and only its end shows whether it is a match.
    Resumed,
    /// The match would not have it.
    Outside,
    Waiting,
    Solo,
    Match,
}

/// The latest line, which decides what an error means.
#[derive(Default)]
enum Sent {
    #[default]
    Command,
    Play,
    Random,
    /// `random` was refused, so the question belongs to a solo game's set-up.
    RefusedRandom,
    Move(String),
    /// The move came during a pause or out of turn, and will be sent again.
    RefusedMove(String),
}

impl Player<'_> {
    async fn handle(&mut self, message: &Value) -> anyhow::Result<Answer> {
        let state = &mut self.state;
        let is_our_game = message["game"] == self.join.game;
        let ends_a_match =
            message["final"] == true || message["event"] == "finished" || message["event"] == "out";
        if state.phase == Phase::Resumed && ends_a_match {
            state.phase = Phase::Match;
        }
        match message["type"].as_str().unwrap_or_default() {
            "welcome" => self.name = words(&message["name"]),
            "match" if is_our_game => {
                state.invited = true;
                // No new prompt follows for a player who is at the menu.
                if state.phase == Phase::Waiting {
                    return Ok(self.answer_the_menu());
                }
            }
            "board" => {
                // Each board needs a fresh run of the program.
                if self.dialogue.as_ref().is_some_and(Dialogue::has_begun) {
                    self.dialogue = None;
                }
                state.view = view_of(message).filter(|_| is_our_game);
                if let Sent::RefusedMove(_) = state.sent {
                    state.sent = Sent::Command;
                }
            }
            "result" => self.finish_board(message).await?,
            "error" => self.handle_error(message)?,
            "prompt" => return self.answer(message["ask"].as_str().unwrap_or_default()).await,
            _ => {
                let own = words(&message["player"]) == self.name;
                if let Some(view) = &mut state.view {
                    view.learn(message, own);
                }
            }
        }
        Ok(Answer::Wait)
    }

    async fn answer(&mut self, ask: &str) -> anyhow::Result<Answer> {
        if self.state.phase == Phase::SigningIn {
            self.state.phase = Phase::Resumed;
        }
        let can_hide = !matches!(self.state.sent, Sent::RefusedRandom);
        match ask {
            "wait" => Ok(Answer::Wait),
            "command" => Ok(self.answer_the_menu()),
            "guess" | "move" if self.state.view.is_some() => {
                let line = self.next_move().await?;
                Ok(self.send(Sent::Move(line.clone()), &line))
            }
            "hide" | "bombs" | "treasures" if can_hide => Ok(self.send(Sent::Random, "random")),
            _ if self.state.phase == Phase::Resumed => {
                (self.join.tell)("Leaving an unfinished game that this program cannot play.");
                Ok(self.send(Sent::Command, "menu"))
            }
            _ => bail!("the server asks for {}, which a program cannot give", excerpt(ask, 20)),
        }
    }

    fn send(&mut self, sent: Sent, line: &str) -> Answer {
        self.state.sent = sent;
        Answer::Send(line.to_owned())
    }

    /// The program's next move, or its last one again if that came at the wrong time.
    async fn next_move(&mut self) -> anyhow::Result<String> {
        if let Sent::RefusedMove(line) = &self.state.sent {
            return Ok(line.clone());
        }
        let view = self.state.view.as_deref_mut().context("no board is open")?;
        let dialogue = match &mut self.dialogue {
            Some(dialogue) => dialogue,
            None => self.dialogue.insert(Dialogue::start(self.program)?),
        };
        dialogue.next_move(view).await
    }

    fn answer_the_menu(&mut self) -> Answer {
        let Join { title, tell, waits, solo_boards, .. } = *self.join;
        let phase = self.state.phase;
        if phase == Phase::Match {
            return Answer::Quit;
        }
        if self.state.invited {
            tell("Entering the match.");
            self.state.invited = false;
            self.state.phase = Phase::Match;
            return self.send(Sent::Play, "play");
        }
        if waits {
            if phase != Phase::Waiting {
                tell(&format!("Waiting for the next match of {title}. Ctrl-C stops."));
            }
            self.state.phase = Phase::Waiting;
            return Answer::Wait;
        }
        if self.state.results >= solo_boards {
            return Answer::Quit;
        }
        if phase != Phase::Solo {
            let boards = count((solo_boards - self.state.results) as usize, "board");
            tell(&format!(
                "There is no match of {title} to enter, so it plays {boards} alone. To wait for \
                 the next match instead, add --wait."
            ));
        }
        self.state.phase = Phase::Solo;
        self.send(Sent::Command, &self.join.solo_command)
    }

    fn handle_error(&mut self, error: &Value) -> anyhow::Result<()> {
        let state = &mut self.state;
        let message = words(&error["message"]);
        // A clock or the host can change the game while a line is on its way.
        let is_too_late = ["paused", "not_your_turn", "unknown_command"]
            .iter()
            .any(|code| error["code"] == *code);
        state.sent = match std::mem::take(&mut state.sent) {
            Sent::Move(line) if is_too_late => Sent::RefusedMove(line),
            Sent::Random if is_too_late => Sent::Random,
            Sent::Random => Sent::RefusedRandom,
            Sent::Play => {
                (self.join.tell)(&format!("It cannot play in this match. {message}"));
                state.phase = Phase::Outside;
                Sent::Command
            }
            _ => bail!("the server refused: {message}"),
        };
        Ok(())
    }

    async fn finish_board(&mut self, result: &Value) -> anyhow::Result<()> {
        // A rejoin may repeat the result of an earlier run.
        let Some(view) = self.state.view.take() else { return Ok(()) };
        let number = |field: &str| result[field].as_u64().map(|number| number as u32);
        let points = number("points").unwrap_or(0);
        let mut guesses = number("guesses_made");
        if result["found"] != true {
            guesses = guesses.map(|made| made.saturating_add(1));
        }
        let is_finished = result["ending"] == "finished";
        if is_finished {
            self.state.tally.add(points, guesses);
        }
        self.state.results += 1;

        let board = match self.state.phase {
            Phase::Solo => "Solo board",
            Phase::Match => "Match board",
            _ => "Board",
        };
        let points = count(points as usize, "point");
        let note = if is_finished { "" } else { ", stopped early" };
        (self.join.tell)(&format!("{board} {}: {points}{note}.", self.state.results));
        // A program that was never asked for a move can play the next board.
        match self.dialogue.take_if(|dialogue| dialogue.has_begun()) {
            Some(dialogue) => dialogue.finish(view.last_input(result), &mut self.exits).await,
            None => Ok(()),
        }
    }
}

enum Answer {
    Send(String),
    Wait,
    Quit,
}
