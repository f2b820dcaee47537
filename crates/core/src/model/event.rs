//! A line of progress, or a heading of a printed plan.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Creating,
    Created,
    Modifying,
    Modified,
    Destroying,
    Destroyed,
    Refreshing,
    Read,
    Provisioning,
    WillCreate,
    WillUpdate,
    WillReplace,
    WillDestroy,
    WillRead,
}

/// The words after an address. The first entry of a step is the one that is written.
pub(crate) const WORDS: [(&str, Progress); 22] = [
    (": Creating...", Progress::Creating),
    (": Still creating...", Progress::Creating),
    (": Creation complete", Progress::Created),
    (": Modifying...", Progress::Modifying),
    (": Still modifying...", Progress::Modifying),
    (": Modifications complete", Progress::Modified),
    (": Destroying...", Progress::Destroying),
    (": Still destroying...", Progress::Destroying),
    (": Destruction complete", Progress::Destroyed),
    (": Refreshing state", Progress::Refreshing),
    (": Read complete", Progress::Read),
    (" (local-exec):", Progress::Provisioning),
    (": Provisioning with 'local-exec'", Progress::Provisioning),
    (" will be created", Progress::WillCreate),
    (": Plan to create", Progress::WillCreate),
    (" will be updated in-place", Progress::WillUpdate),
    (": Plan to update", Progress::WillUpdate),
    (" must be replaced", Progress::WillReplace),
    (": Plan to replace", Progress::WillReplace),
    (" will be destroyed", Progress::WillDestroy),
    (": Plan to delete", Progress::WillDestroy),
    (" will be read during apply", Progress::WillRead),
];

/// A progress line, reduced to its address and step. Ids and provisioner output can be secret, and are not kept.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Event {
    pub address: String,
    pub step: Progress,
}

impl Event {
    /// The line, without what varies from run to run.
    pub(crate) fn line(&self) -> String {
        let words = WORDS.iter().find(|(_, step)| *step == self.step).map_or("", |(words, _)| words);
        format!("{}{words}", self.address)
    }

    pub(crate) fn is_applying(&self) -> bool {
        use Progress::*;
        matches!(self.step, Creating | Created | Modifying | Modified | Destroying | Destroyed | Provisioning)
    }
}
