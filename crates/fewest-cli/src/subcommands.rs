//! The command line of an engine, from its requests.

/// Declares `Arguments`, with a subcommand for each row, and `reply`, which finds the way to show
/// an answer. A row holds the subcommand, its request, the variant of its answer and its examples.
/// The flags and the help are the request's own fields and comments.
macro_rules! subcommands {
    ($examples:expr; $($name:ident($request:ty) -> $answer:ident, $own_examples:expr;)*) => {
        #[derive(clap::Args)]
        #[command(after_help = $examples)]
        pub struct Arguments {
            #[command(subcommand)]
            command: Command,
        }

        #[derive(clap::Subcommand)]
        #[command(defer = true)]
        enum Command {$(
            #[command(after_help = $own_examples)]
            $name(Box<$request>),
        )*}

        impl From<Arguments> for fewest::api::Request {
            fn from(arguments: Arguments) -> Self {
                match arguments.command {$(Command::$name(request) => (*request).into(),)*}
            }
        }

        pub fn reply(answer: &fewest::api::Answer) -> Option<&dyn $crate::reply::Reply> {
            match answer {
                $(fewest::api::Answer::$answer(answer) => Some(answer),)*
                _ => None,
            }
        }
    };
}

pub(crate) use subcommands;
