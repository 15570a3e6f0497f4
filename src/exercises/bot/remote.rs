//! Playing on a server: the running match, or else solo games.

use anyhow::{bail, ensure};
use serde_json::Value;
use tokio::io::{AsyncRead, AsyncWrite};

use super::client::{Client, words};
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
    let name = server.sign_in(join.name, join.code).await?;
    (join.tell)(&format!("Playing as {name}."));
    let state = State::default();
    let mut player = Player { program, join, name, dialogue, exits: true, state };
    loop {
        match player.handle(&server.receive().await?).await? {
            Answer::Send(line) => server.send(&line).await?,
            Answer::Wait => {}
            Answer::Quit => break server.quit().await,
        }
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
        let (state, is_our_game) = (&mut self.state, message["game"] == self.join.game);
        let ends_a_match =
            message["final"] == true || message["event"] == "finished" || message["event"] == "out";
        if state.phase == Phase::Resumed && ends_a_match {
            state.phase = Phase::Match;
        }
        match message["type"].as_str().unwrap_or_default() {
            "welcome" => self.name = words(&message["name"]),
            "match" if is_our_game => state.invited = true,
            "board" => {
                self.dialogue.take_if(|dialogue| dialogue.has_begun());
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
                state.view.iter_mut().for_each(|view| view.learn(message, own));
            }
        }
        Ok(Answer::Wait)
    }

    async fn answer(&mut self, ask: &str) -> anyhow::Result<Answer> {
        let (state, join) = (&mut self.state, self.join);
        if state.phase == Phase::SigningIn {
            state.phase = Phase::Resumed;
        }
        let (sent, line) = match (ask, &mut state.view, &state.sent) {
            ("wait", ..) => return Ok(Answer::Wait),
            ("guess" | "move", Some(_), Sent::RefusedMove(line)) => {
                (Sent::Move(line.clone()), line.clone())
            }
            ("guess" | "move", Some(view), _) => {
                let dialogue =
                    self.dialogue.take().map_or_else(|| Dialogue::start(self.program), Ok);
                let line = self.dialogue.insert(dialogue?).next_move(&mut **view).await?;
                (Sent::Move(line.clone()), line)
            }
            ("hide" | "bombs" | "treasures", _, sent) if !matches!(sent, Sent::RefusedRandom) => {
                (Sent::Random, "random".to_owned())
            }
            ("command", ..) if state.phase == Phase::Match => return Ok(Answer::Quit),
            ("command", ..) if std::mem::take(&mut state.invited) => {
                (join.tell)("Entering the match.");
                state.phase = Phase::Match;
                (Sent::Play, "play".to_owned())
            }
            ("command", ..) if state.results >= join.solo_boards => return Ok(Answer::Quit),
            ("command", ..) => {
                state.phase = Phase::Solo;
                (Sent::Command, join.solo_command.clone())
            }
            _ => {
                ensure!(
                    state.phase == Phase::Resumed,
                    "the server asks for {}, which a program cannot give",
                    excerpt(ask, 20)
                );
                (join.tell)("Leaving an unfinished game that this program cannot play.");
                (Sent::Command, "menu".to_owned())
            }
        };
        state.sent = sent;
        Ok(Answer::Send(line))
    }

    fn handle_error(&mut self, error: &Value) -> anyhow::Result<()> {
        let (state, message) = (&mut self.state, words(&error["message"]));
        // A clock or the host can change the game while a line is on its way.
        let is_too_late = ["paused", "not_your_turn", "unknown_command"]
            .iter()
            .any(|code| error["code"] == *code);
        state.sent = match std::mem::take(&mut state.sent) {
            Sent::Move(line) if is_too_late => Sent::RefusedMove(line),
            Sent::Random if is_too_late => Sent::Random,
            Sent::Random => Sent::RefusedRandom,
            Sent::Play => {
                (self.join.tell)(&format!("{message} Playing alone instead."));
                state.phase = Phase::Solo;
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
        let (points, found) = (number("points").unwrap_or(0), result["found"] == true);
        let is_finished = result["ending"] == "finished";
        if is_finished {
            self.state.tally.add(
                points,
                number("guesses_made").map(|made| made.saturating_add(u32::from(!found))),
            );
        }
        self.state.results += 1;
        let (points, note) =
            (count(points as usize, "point"), if is_finished { "" } else { ", stopped early" });
        (self.join.tell)(&format!("Board {}: {points}{note}.", self.state.results));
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
