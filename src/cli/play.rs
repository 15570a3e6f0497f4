//! `hurklehall play`: one game on standard input and output.

use std::io::{self, BufRead, Read, Write};

use anyhow::Context;
use clap::Args;
use clap::builder::PossibleValuesParser;

use crate::chance::dice;
use crate::config::Config;
use crate::games::{self, CATALOGUE, Ending, Verdict};
use crate::input::Input;
use crate::matches::Solo;
use crate::message::{Refusal, Screen};

#[derive(Args)]
pub struct Options {
    /// The game to play
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(CATALOGUE.map(|game| game.about().id)))]
    game: String,
    /// Play a dealt board, with no set-up questions
    #[arg(value_parser = ["quick"])]
    quick: Option<String>,
}

pub fn run(options: &Options, config: &Config) -> anyhow::Result<()> {
    let game = games::find(&options.game).context("there is no such game")?;
    let mut solo = Solo::start(game, options.quick.is_some(), config, &mut dice(config.seed));
    let (mut keyboard, mut screen) = (io::stdin().lock(), Screen::default());
    solo.show(&mut screen);
    while !solo.is_over() {
        let prompt = solo.prompt();
        screen.show(&prompt);
        flush(&mut screen)?;
        let Some(input) = read_line(&mut keyboard, config.limits.line_bytes)? else {
            screen.output.push('\n');
            eprintln!("hurklehall: the input ended before the game did");
            break;
        };
        let played = input.text(config.limits.line_bytes).and_then(|line| {
            let is_symbol = prompt.ask == "symbol" && line.chars().count() == 1;
            match line.trim_start_matches('/').to_lowercase().as_str() {
                _ if is_symbol => solo.play("You", line, &mut screen)?,
                "" => {}
                "quit" | "menu" => return Ok(false),
                "look" => solo.show(&mut screen),
                "help" | "?" => {
                    screen.notice("help", game.instructions(&config.rules) + " Also: look, quit.")
                }
                _ => solo.play("You", line, &mut screen)?,
            }
            Ok::<_, Refusal>(true)
        });
        match played {
            Ok(true) => {}
            Ok(false) => break,
            Err(refusal) => screen.show(&refusal),
        }
    }
    if let Some(board) = solo.board() {
        let ending = if solo.is_over() { Ending::Finished } else { Ending::Abandoned };
        board.show_result(0, Verdict { ending, saved: false }, &mut screen);
    }
    Ok(flush(&mut screen)?)
}

fn flush(screen: &mut Screen) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(std::mem::take(&mut screen.output).as_bytes())?;
    out.flush()
}

/// `None` at the end of the input. However long a line is, little of it is kept.
fn read_line(from: &mut impl BufRead, line_bytes: usize) -> io::Result<Option<Input>> {
    let mut line = Vec::new();
    if from.take((line_bytes + "\r\n".len()) as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    let is_whole = line.pop_if(|last| *last == b'\n').is_some();
    line.pop_if(|last| *last == b'\r');
    if line.len() <= line_bytes {
        return Ok(Some(Input::line(line)));
    }
    if !is_whole {
        from.skip_until(b'\n')?;
    }
    Ok(Some(Input::TooLong))
}
