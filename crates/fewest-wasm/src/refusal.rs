//! Bad input, addressed to a field of the page.

use std::fmt::Display;

use fewest::lights::Cause;
use fewest::{cards, lights, perm};
use serde::Serialize;
use serde_json::json;

use crate::chinese;

/// Why a question has no answer, in the page's two languages.
#[derive(Serialize)]
pub(crate) struct Refusal {
    field: String,
    en: String,
    zh: String,
}

impl Refusal {
    pub(crate) fn new(field: &str, en: impl Display, zh: impl Display) -> Self {
        Self { field: field.to_owned(), en: en.to_string(), zh: zh.to_string() }
    }

    /// A refusal that has no translation.
    pub(crate) fn plain(field: &str, message: impl Display) -> Self {
        Self::new(field, &message, chinese::untranslated(&message))
    }

    pub(crate) fn perm(field: &str) -> impl Fn(perm::Error) -> Self {
        move |error| Self::new(field, &error, chinese::perm(&error))
    }

    /// Blames `field`, unless the error names a hand.
    pub(crate) fn cards(field: &str) -> impl Fn(cards::Error) -> Self {
        move |error| match error {
            cards::Error::InHand { seat, cause } => Self::cards(&format!("hand{seat}"))(*cause),
            error => Self::new(field, &error, chinese::cards(&error)),
        }
    }
}

impl From<lights::Error> for Refusal {
    fn from(error: lights::Error) -> Self {
        let (field, zh) = (json!(error.field), chinese::lights(&error));
        let field = field.as_str().unwrap_or("board");
        // These two messages end by naming a flag, which the page does not have.
        match error.cause {
            Cause::BeyondColors { .. } => Self::new(field, first_clause(&error), zh),
            Cause::NeedsButtons => Self::new("buttons", first_clause(&error.cause), zh),
            _ => Self::new(field, error, zh),
        }
    }
}

fn first_clause(message: impl Display) -> String {
    message.to_string().chars().take_while(|&c| c != ';').collect()
}
