//! The table of commands.

use serde::Serialize;

use super::batch::Spread;
#[cfg(not(target_family = "wasm"))]
use super::cache;
use super::call::{Call, Context};
use super::error::{Error, Usage};
use super::fields::{self, Fields};
use super::{cards, lights, perm, slide};

/// Each row names a command, its request and its answer. The request has a method
/// `run(&self, Call<Answer>)`, and its module a `SPREAD_OF_ROWS`.
macro_rules! commands {
    ($($(#[$only:meta])? $name:literal $variant:ident($engine:ident::$request:ident) -> $answer:ty;)*) => {
        /// A command with its arguments and flags. As JSON it is an object with the `command`'s
        /// name and the flags in snake case, of which any may be left out.
        #[derive(Clone, Debug, Serialize)]
        #[serde(tag = "command")]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant, reason = "a whole batch has one request")]
        pub enum Request {$(
            $(#[$only])?
            #[doc = concat!("`", $name, "`")]
            #[serde(rename = $name)]
            $variant($engine::$request),
        )*}

        /// What a [`Request`] of the same name gives. It serialises to the program's JSON.
        #[derive(Debug, Serialize)]
        #[serde(untagged)]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant, reason = "boxes would cost an allocation an answer")]
        pub enum Answer {$(
            $(#[$only])?
            #[doc = concat!("`", $name, "`")]
            $variant($answer),
        )*
            /// Any command, when a limit stopped it before it came to its questions.
            Stopped(super::Stopped),
        }

        impl Request {
            /// The name of the command, such as `perm solve`.
            pub fn command(&self) -> &'static str {
                match self {$($(#[$only])? Self::$variant(_) => $name,)*}
            }

            /// How a batch uses the threads when its rows have rules of their own.
            pub(super) fn spread_of_rows(&self) -> Spread {
                match self {$($(#[$only])? Self::$variant(_) => $engine::SPREAD_OF_ROWS,)*}
            }

            pub(super) fn from_fields(command: &str, given: Fields) -> Result<Self, Error> {
                match command {
                    $($(#[$only])? $name => fields::read(given).map(Self::$variant),)*
                    _ => Err(Usage::UnknownCommand { name: command.to_owned() }.into()),
                }
            }

            #[cfg(feature = "schema")]
            pub(super) fn schemas() -> Vec<serde_json::Value> {
                vec![$($(#[$only])? super::schema::command::<$engine::$request, $answer>($name),)*]
            }

            pub(super) fn dispatch(&self, context: Context) -> Result<(), Error> {
                match self {$(
                    $(#[$only])?
                    Self::$variant(request) => request.run(Call::new(context, Answer::$variant)),
                )*}
            }
        }

        $($(#[$only])? impl From<$engine::$request> for Request {
            fn from(request: $engine::$request) -> Self {
                Self::$variant(request)
            }
        })*
    };
}

commands! {
    "perm solve" PermSolve(perm::Solve) -> perm::Solved;
    "perm explore" PermExplore(perm::Explore) -> crate::perm::Census;
    "perm info" PermInfo(perm::Info) -> perm::Described;
    "perm scramble" PermScramble(perm::Scramble) -> crate::perm::Scramble;
    "perm verify" PermVerify(perm::Verify) -> crate::perm::Verdict;
    "perm prepare" PermPrepare(perm::Prepare) -> crate::perm::Prepared;
    "perm cases" PermCases(perm::Cases) -> crate::perm::Case;
    "perm alg" PermAlg(perm::Alg) -> crate::perm::Alg;
    "perm find" PermFind(perm::Find) -> crate::perm::Found;
    "perm list" PermList(perm::List) -> perm::Listed;

    "lights solve" LightsSolve(lights::Solve) -> lights::Solved;
    "lights explore" LightsExplore(lights::Explore) -> crate::lights::Census;
    "lights info" LightsInfo(lights::Info) -> crate::lights::Info;
    "lights scramble" LightsScramble(lights::Scramble) -> lights::Scrambled;
    "lights verify" LightsVerify(lights::Verify) -> crate::lights::Verdict;

    "slide solve" SlideSolve(slide::Solve) -> slide::Solved;
    "slide explore" SlideExplore(slide::Explore) -> crate::slide::Census;
    "slide info" SlideInfo(slide::Info) -> crate::slide::Info;
    "slide scramble" SlideScramble(slide::Scramble) -> crate::slide::Scramble;
    "slide verify" SlideVerify(slide::Verify) -> crate::slide::Verdict;
    "slide prepare" SlidePrepare(slide::Prepare) -> crate::slide::Prepared;

    "cards endgame" CardsEndgame(cards::Endgame) -> cards::Solved;
    "cards advise" CardsAdvise(cards::Advise) -> cards::Advised;
    "cards plays" CardsPlays(cards::Plays) -> crate::cards::Plays;
    "cards moves" CardsMoves(cards::Moves) -> crate::cards::Moves;
    "cards duet" CardsDuet(cards::Duet) -> crate::cards::Duet;
    "cards duet-count" CardsDuetCount(cards::DuetCount) -> crate::cards::DuetCount;

    #[cfg(not(target_family = "wasm"))]
    "cache list" CacheList(cache::List) -> cache::Tables;
    #[cfg(not(target_family = "wasm"))]
    "cache clear" CacheClear(cache::Clear) -> cache::Tables;
}

impl Request {
    /// Reads the JSON form. A field that the command does not have is an error.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let mut given = fields::object(json)?;
        let command = given.remove("command").unwrap_or_default();
        Self::from_fields(command.as_str().unwrap_or_default(), given)
    }

    /// Every argument and flag, given or not.
    pub(super) fn fields(&self) -> Fields {
        let mut all = fields::of(self);
        all.remove("command");
        all
    }
}
