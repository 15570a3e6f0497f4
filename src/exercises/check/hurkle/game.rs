//! Playing a student's Hurkle: typing guesses in the form that it reads, and getting past its other
//! questions.

use std::time::Duration;

use anyhow::ensure;

use super::compass::{Guess, Mentions};
use super::conversation::{Conversation, Next, Seed, Speech, shown};
use super::map;
use super::question::{Question, form_of};
use crate::exercises::c::{Executable, Patience, Setting};
use crate::exercises::launch::Stop;

/// The ways to type a guess, with `#` for each number. The first follows the format of each
/// `scanf`, and the others are for programs that take a line apart themselves.
const DIALECTS: [Option<&str>; 6] =
    [None, Some("# #"), Some("#,#"), Some("#"), Some("(#,#)"), Some("##")];
/// In the first of these games, the usual ways of using `rand` put the Hurkle near the middle.
pub const GAMES: [u32; 12] = [32, 47, 24, 56, 21, 38, 42, 59, 29, 51, 33, 48];
/// A program that asks more questions than this in a row is not being answered as it wants.
const MAX_OTHER_QUESTIONS: usize = 12;
/// A check plays over a hundred games. A program that needs longer is left to the teacher.
const CPU_FOR_A_GAME: Duration = Duration::from_millis(200);
const MAX_TIMEOUTS: usize = 15;
const MAX_ROUNDS: u32 = 1000;
const SHORT_TRANSCRIPT_LINES: usize = 14;
const WHOLE_TRANSCRIPT_LINES: usize = 80;

/// Why a dialogue cannot be followed.
#[derive(Debug, thiserror::Error)]
#[error("The checker could not follow its dialogue: {0}.")]
pub struct Lost(pub &'static str);

/// Starts games of one program.
pub struct Player<'a> {
    executable: &'a Executable,
    dialect: Option<&'static str>,
    patience: Patience,
}

impl<'a> Player<'a> {
    pub fn new(executable: &'a Executable) -> Self {
        Self { executable, dialect: None, patience: Patience::new(CPU_FOR_A_GAME) }
    }

    /// Finds the way of typing in which guesses at opposite corners get opposite hints. Gives the
    /// game in which they do, whose Hurkle therefore has cells on every side. If there is none, as
    /// when the Hurkle is always in a corner, it takes the nearest thing.
    pub async fn learn_dialect(&mut self) -> anyhow::Result<u32> {
        let mut best = (None, None, 0);
        'search: for dialect in DIALECTS {
            self.dialect = dialect;
            for number in GAMES {
                let near = self.first_reply(number, [1, 1]).await?;
                let far = self.first_reply(number, [7, 7]).await?;
                if near.is_none() && far.is_none() {
                    break;
                }
                let differences = near.zip(far).map(|(near, far)| near.differences(far));
                if differences > best.0 {
                    best = (differences, dialect, number);
                }
                if differences == Some(Mentions::POINTS) {
                    break 'search;
                }
            }
        }
        let (differences, dialect, number) = best;
        self.dialect = dialect;
        ensure!(
            differences.is_some(),
            Lost("no way of typing a guess got a hint such as north or NE")
        );
        Ok(number)
    }

    /// The directions in the reply to a first guess, if it has any and the game goes on.
    async fn first_reply(&self, number: u32, guess: Guess) -> anyhow::Result<Option<Mentions>> {
        let mut game = self.start(number).await?;
        // No other way of typing would help, and each try of a program that loops is a wait.
        let has_asked = !game.is_over() || game.speeches.len() > 1;
        ensure!(has_asked || number != GAMES[0], Lost("it never asks for a guess"));
        let mentions = Mentions::of(&game.guess(guess).await?);
        Ok(Some(mentions).filter(|it| !game.is_over() && *it != Mentions::default()))
    }

    /// Where a guess's numbers are run together, `1-1` or `110` is not read as they were meant.
    pub fn can_type(&self, number: i32) -> bool {
        self.dialect != Some("##") || (0..=9).contains(&number)
    }

    /// The same number gives the same game.
    pub async fn start(&self, number: u32) -> anyhow::Result<Game<'_>> {
        ensure!(self.patience.timeouts.get() < MAX_TIMEOUTS, Lost("it keeps running out of time"));
        Game::start(self, &[Setting::Game(number), self.patience.setting()]).await
    }

    /// A short game in which the rounds of loops are noted.
    pub async fn sample(&self) -> anyhow::Result<Game<'_>> {
        let settings =
            [Setting::Game(GAMES[0]), Setting::Rounds(MAX_ROUNDS), self.patience.setting()];
        let mut game = Game::start(self, &settings).await?;
        for guess in [[1, 2], [7, 6]] {
            game.guess(guess).await?;
        }
        Ok(game)
    }
}

enum State {
    /// It waits for a line like this, with `#` for each number.
    Asks(String),
    /// It has ended, or has offered another game.
    Over,
    /// It went wrong, as this sentence says.
    Failed(String),
}

pub struct Game<'a> {
    player: &'a Player<'a>,
    conversation: Conversation,
    state: State,
    pub speeches: Vec<Speech>,
    /// All that it printed before the first guess, and the last line of that.
    pub opening: String,
    pub first_prompt: String,
    /// What a terminal would show, with what was typed.
    transcript: String,
    /// Where the first guess is asked for, in the transcript.
    play_starts_at: usize,
    has_guessed: bool,
    /// Whether we have said yes to something since the first guess.
    pub has_agreed: bool,
}

impl<'a> Game<'a> {
    async fn start(player: &'a Player<'a>, settings: &[Setting]) -> anyhow::Result<Self> {
        let mut game = Self {
            player,
            conversation: Conversation::start(player.executable, settings)?,
            state: State::Over,
            speeches: Vec::new(),
            opening: String::new(),
            first_prompt: String::new(),
            transcript: String::new(),
            play_starts_at: 0,
            has_guessed: false,
            has_agreed: false,
        };
        game.opening = game.go_on().await?;
        game.first_prompt = last_line(&game.opening).to_owned();
        game.play_starts_at = game.transcript.rfind(&game.first_prompt).unwrap_or(0);
        Ok(game)
    }

    pub fn is_over(&self) -> bool {
        !matches!(self.state, State::Asks(_))
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.state, State::Failed(_))
    }

    pub fn seed(&self) -> Option<Seed> {
        self.conversation.seed.clone()
    }

    /// Types both numbers, on one line or on two, and gives the reply.
    pub async fn guess(&mut self, guess: Guess) -> anyhow::Result<String> {
        let mut numbers = guess.into_iter();
        let mut reply = String::new();
        while numbers.len() > 0 && !self.is_over() {
            reply = self.answer(&mut numbers).await?;
        }
        Ok(reply)
    }

    /// Types one line, with as many of these numbers as the program wants, and gives the reply.
    pub async fn answer(
        &mut self,
        numbers: &mut impl Iterator<Item = i32>,
    ) -> anyhow::Result<String> {
        let State::Asks(form) = &self.state else { return Ok(String::new()) };
        let mut line = String::new();
        for c in form.chars() {
            match c {
                '#' => line.extend(numbers.next().map(|number| number.to_string())),
                _ => line.push(c),
            }
        }
        self.has_guessed = true;
        self.say(&line).await;
        self.go_on().await
    }

    async fn say(&mut self, line: &str) {
        self.transcript += line;
        self.transcript.push('\n');
        self.conversation.say(line).await;
    }

    /// Answers other questions until the program wants a guess, and gives all that it printed.
    async fn go_on(&mut self) -> anyhow::Result<String> {
        let mut printed = String::new();
        for _ in 0..MAX_OTHER_QUESTIONS {
            let (speech, next) = self.conversation.listen().await?;
            printed += &speech.text;
            self.transcript += &speech.text;
            let prompt = last_line(&speech.text).to_owned();
            self.speeches.push(speech);
            let step = match next {
                Next::Waits(format) => self.understand(&prompt, &format),
                Next::Stopped(stop) => {
                    self.player.patience.note(&stop);
                    Step::Become(failure(&stop).map_or(State::Over, State::Failed))
                }
            };
            match step {
                Step::Type(line) => self.say(line).await,
                Step::Become(state) => {
                    self.state = state;
                    return Ok(printed);
                }
            }
        }
        self.state = State::Failed("It kept asking for something other than a guess.".to_owned());
        Ok(printed)
    }

    fn understand(&mut self, prompt: &str, format: &str) -> Step {
        let form = form_of(format);
        let is_the_usual = self.has_guessed && prompt == self.first_prompt;
        let question = if is_the_usual { None } else { Question::of(prompt, form.as_deref()) };
        let line = match (question, self.has_guessed) {
            (Some(Question::Replay | Question::YesOrNo), true) => return Step::Become(State::Over),
            (Some(Question::Menu), true) if self.opening.contains(prompt) => {
                return Step::Become(State::Over);
            }
            (Some(Question::Pause), _) => return Step::Type(""),
            (Some(Question::Name), false) => "Sam",
            (Some(Question::Menu), false) => "1",
            (Some(Question::Replay | Question::YesOrNo | Question::Confirm), _) => {
                if form.is_some() { "1" } else { "y" }
            }
            _ => match self.player.dialect.map(str::to_owned).or(form) {
                Some(form) => return Step::Become(State::Asks(form)),
                None => "y",
            },
        };
        self.has_agreed |= self.has_guessed;
        Step::Type(line)
    }

    /// The last lines of play, without any map.
    pub fn short_transcript(&self) -> Vec<String> {
        let lines = self.transcript[self.play_starts_at..]
            .lines()
            .filter(|line| !map::is_part_of_a_grid(line));
        let mut lines: Vec<&str> = lines.filter(|line| !line.trim().is_empty()).collect();
        if matches!(self.state, State::Failed(_)) {
            lines.truncate(SHORT_TRANSCRIPT_LINES);
        }
        self.shown(&lines[lines.len().saturating_sub(SHORT_TRANSCRIPT_LINES)..])
    }

    pub fn whole_transcript(&self) -> Vec<String> {
        self.shown(&self.transcript.lines().take(WHOLE_TRANSCRIPT_LINES).collect::<Vec<_>>())
    }

    fn shown(&self, lines: &[&str]) -> Vec<String> {
        let ending = match &self.state {
            State::Asks(_) => "It waits for more.",
            State::Over => "The game has ended.",
            State::Failed(how) => how,
        };
        let ending = format!("[{ending}]");
        lines.iter().copied().chain([ending.as_str()]).map(shown).collect()
    }
}

enum Step {
    Type(&'static str),
    Become(State),
}

fn failure(stop: &Stop) -> Option<String> {
    match stop {
        Stop::Exited(_) => None,
        Stop::Crashed(crash) => Some(format!("It {}.", crash.how)),
        Stop::EndlessOutput => Some("It printed without end.".to_owned()),
        Stop::CpuLimit | Stop::ClockLimit => Some("It ran out of time.".to_owned()),
    }
}

/// The last line that has any words.
fn last_line(text: &str) -> &str {
    text.lines().rfind(|line| line.contains(char::is_alphabetic)).unwrap_or_default()
}
