//! The library as the web page's workers see it: a question goes in as JSON, and an answer comes
//! out in the JSON of the program. `web/src/engine/questions.ts` has the types of both.

mod cards;
mod chinese;
mod kept;
mod lights;
mod perm;
mod refusal;

use std::time::Duration;

use fewest::Limits;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::refusal::Refusal;

#[wasm_bindgen]
extern "C" {
    /// A worker is deaf while it computes, but it can still speak.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(json: &str);
}

#[derive(Deserialize)]
struct Request {
    question: Question,
    seconds: f64,
    megabytes: u32,
}

#[derive(Deserialize)]
#[serde(tag = "engine", rename_all = "lowercase")]
enum Question {
    Lights(lights::Question),
    Perm(perm::Question),
    Cards(cards::Question),
}

type Reply = Result<Value, Refusal>;

fn reply(answer: impl Serialize) -> Reply {
    Ok(json!(answer))
}

/// Makes a panic post `{"crash": message}` before the module traps.
#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        post_message(&json!({ "crash": panic.to_string() }).to_string());
    }));
}

/// Returns `{"answer": …}` or `{"refusal": …}`, and meanwhile posts `{"progress": …}`.
#[wasm_bindgen]
pub fn ask(request: &str) -> String {
    let reply = serde_json::from_str(request).map_err(|error| Refusal::plain("link", error));
    match reply.and_then(answer) {
        Ok(answer) => json!({ "answer": answer }),
        Err(refusal) => json!({ "refusal": refusal }),
    }
    .to_string()
}

fn answer(Request { question, seconds, megabytes }: Request) -> Reply {
    let time = Duration::try_from_secs_f64(seconds).map_err(|e| Refusal::plain("link", e))?;
    let limits = Limits::default()
        .with_threads(1)
        .with_memory(u64::from(megabytes) << 20)
        .with_time_limit(time)
        .on_progress(|progress| post_message(&json!({ "progress": progress }).to_string()));
    match question {
        Question::Lights(question) => question.answer(&limits),
        Question::Perm(question) => question.answer(&limits),
        Question::Cards(question) => question.answer(&limits),
    }
}
