//! The `lights` commands.

mod draw;
mod replies;
mod summary;

use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser};
use fewest::lights::{self, Entry, Options, Puzzle, Rules};
use fewest::{Limits, text};

use crate::batch::{self, Question, Spread};
use crate::common::Common;
use crate::reply::{Exit, Failure, Reply};
use replies::{Scrambled, Solved};
use summary::Summary;

const EXAMPLES: &str = "\
Examples:
  fewest lights solve on:5x5
  fewest lights solve --game flip bwwb/bbwb/bwwb/bwww
  fewest lights info --colors 3 off:5x5
  fewest lights scramble --game mini --presses 6 --count 10";

const SOLVE_EXAMPLES: &str = "\
Examples:
  fewest lights solve 10000/00000/00000/00000/00000
  fewest lights solve --colors 4 --stencil king --torus 0123/1230/2301/3012
  fewest lights solve --colors 4 --goal uniform --buttons '0,2;0,1,2;0,2,4;2,3,4;2,4' 30212
  fewest lights solve 3x3:d074191345d1644c17058,d18
  fewest lights solve --input levels.txt";

const EXPLORE_EXAMPLES: &str = "\
Examples:
  fewest lights explore off:5x5
  fewest lights explore --game flip";

const INFO_EXAMPLES: &str = "\
Examples:
  fewest lights info on:5x5
  fewest lights info --game alien-tiles";

const SCRAMBLE_EXAMPLES: &str = "\
Examples:
  fewest lights scramble off:7x7 --count 20 --seed 1 > levels.txt
  fewest lights scramble --game lights-out --presses 15";

const VERIFY_EXAMPLES: &str = "\
Example:
  fewest lights verify on:3x3 --solution 101/010/101";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Find the fewest presses, or the reason why there is no solution
    #[command(after_help = SOLVE_EXAMPLES)]
    Solve {
        #[command(flatten)]
        boards: Boards,
        /// Return any solution, at once
        #[arg(long)]
        any: bool,
    },
    /// Count the solvable boards of a shape by their fewest presses
    #[command(after_help = EXPLORE_EXAMPLES)]
    Explore(Boards),
    /// Show the rank, the share of boards that are solvable and the quiet patterns
    #[command(after_help = INFO_EXAMPLES)]
    Info(Boards),
    /// Make random solvable boards of a shape
    #[command(after_help = SCRAMBLE_EXAMPLES)]
    Scramble {
        #[command(flatten)]
        boards: Boards,
        /// How many boards
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
        count: u64,
        /// The same seed gives the same boards [default: a new one each time]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Only boards whose shortest solution has exactly this many presses
        #[arg(long, value_name = "N", visible_alias = "length")]
        presses: Option<u64>,
    },
    /// Check that some presses solve a board
    #[command(after_help = VERIFY_EXAMPLES)]
    Verify {
        #[command(flatten)]
        boards: Boards,
        /// How often each button is pressed, written like a board; @FILE reads it from a file
        #[arg(long, value_name = "PRESSES")]
        solution: String,
    },
}

/// The rules, and the board or boards that a command is about.
#[derive(clap::Args)]
struct Boards {
    /// Rows joined by /, of digits, b and w, or # and ., with _ for a hole; on:RxC or off:RxC;
    /// or a Flip game ID
    board: Option<String>,
    /// A preset of the flags below, which win over it
    #[arg(long, value_name = "NAME", value_parser = games(), ignore_case = true)]
    game: Option<String>,
    /// off, on, uniform (any one colour), a board, or @FILE [default: off]
    #[arg(long)]
    goal: Option<String>,
    /// plus, x, king, knight, row-col, or a pattern such as 010/111/010 [default: plus]
    #[arg(long)]
    stencil: Option<String>,
    /// The number of colours [default: 2]
    #[arg(long, value_name = "K", alias = "colours")]
    colors: Option<u32>,
    /// The edges wrap
    #[arg(long)]
    torus: bool,
    /// In place of a stencil, each button's cells from 0, as in '0,1,4;0,1,2,5', or @FILE
    #[arg(long, value_name = "LIST")]
    buttons: Option<String>,
}

fn games() -> PossibleValuesParser {
    let value = |game: &lights::Game| PossibleValue::new(game.name).help(game.about);
    PossibleValuesParser::new(lights::games().iter().map(value))
}

pub fn run(arguments: Arguments, common: &Common) -> Result<Exit, Failure> {
    match arguments.command {
        Command::Solve { boards, any } => solve(&boards, any, common),
        Command::Explore(boards) => {
            boards.answer(common, true, |_, puzzle, limits| Ok(puzzle.explore(limits)))
        }
        Command::Info(boards) => {
            boards.answer(common, true, |_, puzzle, limits| Ok(puzzle.info(limits)))
        }
        Command::Scramble { boards, count, seed, presses } => {
            scramble(&boards, count, seed, presses, common)
        }
        Command::Verify { boards, solution } => match text_or_file(&solution) {
            Ok(presses) => {
                boards.answer(common, false, |_, puzzle, _| Ok(puzzle.verify(&presses)?))
            }
            Err(failure) => refuse(common, failure),
        },
    }
}

fn solve(boards: &Boards, any: bool, common: &Common) -> Result<Exit, Failure> {
    let summary = Summary::default();
    let exit = boards.answer(common, false, |place, puzzle, limits| {
        let solution = if any { puzzle.solve_any(limits) } else { puzzle.solve(limits) };
        if let Some(place) = place {
            summary.count(place, &solution);
        }
        Ok(Solved { solution, puzzle, place, any })
    })?;
    summary.print(common.json)?;
    Ok(exit)
}

fn scramble(
    boards: &Boards,
    count: u64,
    seed: Option<u64>,
    presses: Option<u64>,
    common: &Common,
) -> Result<Exit, Failure> {
    let shape = match common.input {
        Some(_) => Err(Failure::new("scramble takes one shape, as in off:5x5; leave out --input")),
        None => boards.rules().and_then(|rules| boards.only_board(&rules, true)),
    };
    let shape = match shape {
        Ok(shape) => shape,
        Err(failure) => return refuse(common, failure),
    };
    let fresh_seed = || std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ());
    let seed = seed.unwrap_or_else(fresh_seed);
    let indices = (0..count).map(|index| Question { line: None, value: Ok(index) });
    let spread = if count == 1 { Spread::Within } else { Spread::Across };
    batch::answer_all(common, &common.limits(), spread, indices, |index, limits| {
        let scramble = shape.scramble(seed, index, presses, limits);
        Ok(Scrambled { scramble, rows_run_on: shape.has_buttons_on_board() })
    })
}

/// Where a board stands in a batch; both count from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    board: usize,
    line: usize,
}

impl Boards {
    fn rules(&self) -> Result<Rules, Failure> {
        let mut options = Options::default();
        options.game = self.game.clone();
        options.goal = self.goal.as_deref().map(text_or_file).transpose()?;
        options.stencil = self.stencil.as_deref().map(text_or_file).transpose()?;
        options.colors = self.colors;
        options.torus = self.torus;
        options.buttons = self.buttons.as_deref().map(text_or_file).transpose()?;
        Ok(Rules::new(&options)?)
    }

    /// The board of the command line. If only its shape matters, a game's own board will do.
    fn only_board(&self, rules: &Rules, shape_only: bool) -> Result<Puzzle, Failure> {
        let board = self.board.as_deref().or(rules.usual_board().filter(|_| shape_only));
        let missing =
            || Failure::new("give a board, such as 010/111/010 or on:5x5, or --input FILE");
        Ok(rules.read(board.ok_or_else(missing)?)?)
    }

    fn answer<R: Reply>(
        &self,
        common: &Common,
        shape_only: bool,
        answer: impl Fn(Option<Place>, Puzzle, &Limits) -> Result<R, Failure> + Sync,
    ) -> Result<Exit, Failure> {
        let rules = match self.rules() {
            Ok(rules) => rules,
            Err(failure) => return refuse(common, failure),
        };
        let Some(path) = &common.input else {
            let puzzle = self.only_board(&rules, shape_only);
            let reply = puzzle.and_then(|puzzle| answer(None, puzzle, &common.limits()));
            return batch::answer_one(common, reply);
        };
        if self.board.is_some() {
            return refuse(common, Failure::new("give a board or --input, not both"));
        }
        // A huge board, or the only one, gets all the threads and memory. Only a file can be read
        // ahead without keeping the first answer waiting.
        let mut questions = questions(&rules, path)?;
        let mut ahead: Vec<_> = questions.next().into_iter().collect();
        let huge = ahead.iter().any(is_huge);
        if path.is_file() && !huge {
            ahead.extend(questions.next());
        }
        let alone = huge || path.is_file() && ahead.len() == 1;
        let spread = if alone { Spread::Within } else { Spread::Across };
        let questions = ahead.into_iter().chain(questions);
        batch::answer_all(common, &common.limits(), spread, questions, |(place, puzzle), limits| {
            answer(Some(place), puzzle, limits)
        })
    }
}

fn is_huge(question: &Question<(Place, Puzzle)>) -> bool {
    const HUGE_CELLS: usize = 1_000_000;
    let mut boards = question.value.iter().map(|(_, puzzle)| puzzle.board());
    boards.any(|board| board.rows() * board.columns() > HUGE_CELLS)
}

fn questions(
    rules: &Rules,
    path: &Path,
) -> Result<impl Iterator<Item = Question<(Place, Puzzle)>> + Send, Failure> {
    let mut boards = 0;
    let question = move |entry| match entry {
        Ok(Entry::Board { line, puzzle }) => {
            boards += 1;
            let placed = |puzzle| (Place { board: boards, line }, puzzle);
            Some(Question { line: Some(line), value: puzzle.map(placed).map_err(Failure::from) })
        }
        Ok(Entry::Title { line }) => {
            batch::note_title(line);
            None
        }
        Ok(_) => None,
        Err(error) => Some(Question { line: None, value: Err(Failure::new(error)) }),
    };
    Ok(rules.read_pack(batch::open(path)?).filter_map(question).fuse())
}

/// Reports bad input that no question survives, as JSON too.
fn refuse(common: &Common, failure: Failure) -> Result<Exit, Failure> {
    batch::answer_one::<Solved>(common, Err(failure))
}

/// A flag's value or, after `@`, the text of that file.
fn text_or_file(value: &str) -> Result<String, Failure> {
    let Some(path) = value.strip_prefix('@') else { return Ok(value.to_owned()) };
    std::fs::File::open(path)
        .and_then(text::read_all)
        .map_err(|error| Failure::new(format!("cannot read {path}: {error}")))
}
