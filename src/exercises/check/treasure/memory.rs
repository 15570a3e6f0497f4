//! The rule on memory: no index leaves its array, and no variable is read before it is set.
//!
//! In the cases, a variable that is given no value starts at 0. If a game goes differently when
//! such a variable starts as something else, then the program reads it.

use super::findings::lines_around;
use super::script::Script;
use crate::exercises::c::{Build, Executable, Overrun, Patience, Risk, Setting};
use crate::exercises::check::report::Fault;
use crate::exercises::launch::{Run, Stop};
use crate::text::count;

/// What an earlier game could have left behind: a visit in an array of `int` or of `char`, which
/// is also a large number, and a negative number.
const FILLS: [i32; 3] = [1, 0x0101_0101, -2];
/// Beyond this many variables, it is not worth the wait to find out which one it is.
const MAX_SUSPECTS: usize = 100;

const INDEX_HINT: &str = "An array of N elements has the indexes 0 to N - 1. Make it as long as \
    the longest path, and check a move's range before using it as an index.";
const TEXT_HINT: &str = "A text needs one element more than its length, for its closing '\\0'. \
    To read a single char, use \" %c\".";
const UNSET_HINT: &str = "A local variable, or memory from malloc, starts with whatever was left \
    there. Give it a value: = 0, = {0} for an array or a structure, or calloc.";

/// A case, and what the program did in it.
pub struct Played<'a> {
    pub script: &'a Script,
    pub run: Run,
    pub overrun: Option<Overrun>,
    /// Otherwise another fault made it read one answer as another, which explains whatever follows.
    pub is_in_step: bool,
}

impl Played<'_> {
    /// Whether a fault kept the game from reaching its end.
    pub fn is_derailed(&self) -> bool {
        !self.is_in_step || !matches!(self.run.stop, Stop::Exited(_))
    }
}

pub async fn first_fault(build: &Build, games: &[Played<'_>]) -> anyhow::Result<Option<Fault>> {
    let games: Vec<&Played<'_>> = games.iter().filter(|game| game.is_in_step).collect();
    let has_unset_memory = build.sites.iter().any(|site| site.risk == Risk::Unset);
    match stray_index(build, &games) {
        Some(fault) => Ok(Some(fault)),
        None if has_unset_memory => unset_variable(build, games).await,
        None => Ok(None),
    }
}

fn stray_index(build: &Build, games: &[&Played<'_>]) -> Option<Fault> {
    let overruns = games.iter().filter_map(|game| Some((game.script, game.overrun.as_ref()?)));
    let (script, overrun) = overruns.min_by_key(|(script, _)| script.inputs.len())?;
    let Overrun { site, index, length } = overrun;
    let site = build.sites.get(*site)?;
    let name = &site.name;
    let fault = if site.risk == Risk::Text {
        let room = count(usize::try_from(*length).ok()?, "char");
        Fault::new(format!("It puts more into {name} than its {room} can hold."), TEXT_HINT)
    } else {
        let problem = format!("It uses {name}[{index}], but that array has {length} elements.");
        Fault::new(problem, INDEX_HINT)
    };
    let fault = Fault { inputs: script.inputs.clone(), ..fault };
    Some(fault.at(build.code.quote(&site.location)))
}

async fn unset_variable(
    build: &Build,
    mut games: Vec<&Played<'_>>,
) -> anyhow::Result<Option<Fault>> {
    games.retain(|game| !game.is_derailed());
    // The longest game uses the most of the program, and the first digs at the end of its path.
    let longest = games.iter().max_by_key(|game| game.run.output.len());
    let patience = Patience::new(Executable::LIMITS.cpu);
    let replay = async |game: &Played<'_>, settings: &[Setting]| {
        let settings = [settings, &[patience.setting()]].concat();
        let run = build.executable.run(&settings, &game.script.typed).await?;
        patience.note(&run.stop);
        anyhow::Ok(Some(run.output).filter(|output| *output != game.run.output))
    };
    for game in games.first().into_iter().chain(longest) {
        for fill in FILLS.map(Setting::Fill) {
            let Some(output) = replay(game, &[fill]).await? else { continue };
            // A program that prints an address, say, differs whatever its variables hold.
            if replay(game, &[]).await?.is_some() {
                return Ok(None);
            }
            let variables =
                build.sites.iter().enumerate().filter(|(_, site)| site.risk == Risk::Unset);
            for (number, site) in variables.take(MAX_SUSPECTS) {
                if let Some(output) = replay(game, &[fill, Setting::Site(number)]).await? {
                    let fault = difference(&site.name, game, &output);
                    return Ok(Some(fault.at(build.code.quote(&site.location))));
                }
            }
            return Ok(Some(difference("a variable", game, &output)));
        }
    }
    Ok(None)
}

/// Shows the first line that changes when a variable does not start at 0.
fn difference(name: &str, game: &Played<'_>, output: &str) -> Fault {
    let usual: Vec<(usize, &str)> = game.run.output.lines().enumerate().collect();
    let changed: Vec<(usize, &str)> = output.lines().enumerate().collect();
    let same = usual.iter().zip(&changed).take_while(|(usual, changed)| usual == changed).count();
    let problem = format!(
        "It reads {name}, or a part of it, before that has been set. The game changes when it \
         does not happen to start at 0."
    );
    Fault {
        expected: lines_around(&usual, Some(same)),
        actual: lines_around(&changed, Some(same)),
        ..Fault::new(problem, UNSET_HINT)
    }
}
