//! Keeps the declarations in `web/types/` the same as the Rust types that the pages are sent.
//!
//! `INSTA_UPDATE=always cargo test --lib page_types` rewrites them.

use std::collections::BTreeMap;
use std::path::Path;

use regex::Regex;
use ts_rs::{Config, TS, TypeVisitor};

use crate::hall::teach_page::{Actions, Switches};
use crate::hall::views::Page;
use crate::protocol::*;

const COMMAND: &str = "INSTA_UPDATE=always cargo test --lib page_types";

/// One file of TypeScript declarations, which needs no other.
pub struct PageTypes {
    config: Config,
    /// Each type's name and definition.
    definitions: BTreeMap<String, String>,
    /// The names of the types that are sent by themselves.
    roots: Vec<&'static str>,
}

impl Default for PageTypes {
    fn default() -> Self {
        let config = Config::new().with_large_int("number");
        Self { config, definitions: BTreeMap::new(), roots: Vec::new() }
    }
}

impl PageTypes {
    /// Adds a type under this name, and every type that it holds under its own.
    ///
    /// ts-rs cannot describe a flattened `Option`. Mark that `ts(skip)`, and add its type here.
    pub fn with<T: TS + 'static>(mut self, name: &'static str) -> Self {
        self.roots.push(name);
        self.define::<T>(name.to_owned());
        self
    }

    /// Adds `Data`, which is any of the types that have been given a name so far.
    pub fn with_union(mut self) -> Self {
        self.definitions.insert("Data".to_owned(), format!("\n  | {}", self.roots.join("\n  | ")));
        self
    }

    fn define<T: TS + 'static + ?Sized>(&mut self, name: String) {
        let definition = format!(" {}", laid_out(&T::inline(&self.config)));
        match self.definitions.insert(name.clone(), definition.clone()) {
            Some(other) => assert_eq!(other, definition, "two types are called {name}"),
            None => T::visit_dependencies(self),
        }
    }

    /// Fails unless `web/types/NAME.d.ts` holds these types.
    pub fn check(self, name: &str) {
        let mut text = format!("// Generated from the Rust types by `{COMMAND}`.\n");
        for (name, definition) in &self.definitions {
            text += &format!("\nexport type {name} ={definition};\n");
        }
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("web/types/{name}.d.ts"));
        if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
            std::fs::write(&path, &text).unwrap();
        }
        let kept = std::fs::read_to_string(&path).unwrap_or_default();
        assert!(kept.lines().eq(text.lines()), "{} is stale. Run: {COMMAND}", path.display());
    }
}

impl TypeVisitor for PageTypes {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Numbers, lists and the like have no path, and need no declaration.
        if T::output_path().is_some() {
            self.define::<T>(T::ident(&self.config));
        }
    }
}

/// Gives each field a line. The comments go, so that rewording one leaves no file stale.
fn laid_out(definition: &str) -> String {
    let comments = Regex::new(r"(?s)\n/\*\*.*?\*/\n").unwrap();
    let fields = Regex::new(r#"([{,]) +"?(\w+)"?(\??:)"#).unwrap();
    let bare = comments.replace_all(definition, "");
    fields.replace_all(&bare, "$1\n  $2$3").replace(", }", ",\n}")
}

/// The messages that belong to no game. Each game, the projector and the teacher's routes have a
/// test like this beside their own types.
#[test]
fn page_types_are_current() {
    PageTypes::default()
        .with::<Actions>("Actions")
        .with::<Announcement>("Announcement")
        .with::<Code<'_>>("Code")
        .with::<Daily>("Daily")
        .with::<Debrief>("Debrief")
        .with::<Goodbye>("Goodbye")
        .with::<Greeting>("Greeting")
        .with::<Help>("Help")
        .with::<History>("History")
        .with::<HomeworkList>("HomeworkList")
        .with::<HomeworkProgress>("HomeworkProgress")
        .with::<Invitation>("Invitation")
        .with::<KickedList>("KickedList")
        .with::<MatchList>("MatchList")
        .with::<Notice>("Notice")
        .with::<Page<'_>>("Page")
        .with::<PlayerList>("PlayerList")
        .with::<Prompt>("Prompt")
        .with::<Refusal>("Refusal")
        .with::<Rivals>("Rivals")
        .with::<RoomView>("RoomView")
        .with::<Roster>("Roster")
        .with::<Said<'_>>("Said")
        .with::<Scores>("Scores")
        .with::<SectionList>("SectionList")
        .with::<Standings>("Standings")
        .with::<Switches>("Switches")
        .with::<WatchedResult>("WatchedResult")
        .with::<Welcome<'_>>("Welcome")
        .with_union()
        .with::<ForBrowser<'_, ()>>("Line")
        .with::<Progress>("Progress")
        .check("messages");
}
