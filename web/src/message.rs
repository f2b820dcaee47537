//! What the page and its worker say to each other, as JSON text.

use planwhy_core::render::outline::Block;
use planwhy_core::share::Tracker;
use serde::{Deserialize, Serialize};

/// It names its whole input, so a worker that was just restarted can answer it. The files travel beside it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    pub id: u32,
    /// Changes whenever the input does.
    pub edition: u32,
    pub text: String,
    pub file_names: Vec<String>,
    pub show_sensitive: bool,
    pub task: Task,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Task {
    View(Query),
    /// Holds the start of the link, and the texts that the user chose to hide.
    Share(String, Vec<String>),
    Json,
    Reference(String),
    Open(String),
}

impl Request {
    /// Whether its answer depends on the input, and so goes out of date with it.
    pub fn is_about_input(&self) -> bool {
        matches!(self.task, Task::View(_) | Task::Share(..) | Task::Json)
    }
}

/// Which part of a long report is wanted.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Query {
    pub filter: String,
    /// One action of the plan's changes, or nothing.
    pub action: String,
    /// How often the user asked for more of the entries, and of each list of changes.
    pub more: [usize; 4],
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub id: u32,
    /// More replies to the same request follow.
    pub is_interim: bool,
    pub body: Body,
}

#[derive(Serialize, Deserialize)]
pub enum Body {
    Ready,
    Progress(String),
    View(Box<View>),
    Shared(Box<Shared>),
    Json(String),
    Reference(Vec<Block>),
    Opened(String),
    Refused(String),
}

/// As much of a report as the page shows at one time.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct View {
    /// Of the input that it explains.
    pub edition: u32,
    pub shows_sensitive: bool,
    /// The verdict, and what else stands before the entries.
    pub opening: Vec<Block>,
    pub entries: Part,
    pub closing: Vec<Block>,
    pub changes: Vec<Part>,
    /// The actions of the changes, each with its count.
    pub actions: Vec<(String, usize)>,
    /// How many incidents, risks and changes the report has.
    pub size: usize,
    pub has_incidents: bool,
    /// The patches of the whole report, as one.
    pub patch: Option<String>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub heading: String,
    pub shown: Vec<Block>,
    pub matching: usize,
    pub total: usize,
}

/// Everything that the user can send on, already redacted.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Shared {
    pub excerpt: String,
    pub preview: String,
    pub stand_ins: Vec<String>,
    pub is_faithful: bool,
    /// Or why there is none.
    pub link: Result<String, String>,
    pub markdown: String,
    pub trackers: Vec<Tracker>,
}
