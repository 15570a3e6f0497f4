//! How schools' systems name the files and folders in a download of submissions.
//!
//! Each adds numbers of its own, which could happen to be some student's id. So only the part that
//! names the sender is used to find their row.

use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex::Regex;

use crate::exercises::pattern;

/// What the name of a file or folder at the top of a download says.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The files of one submission share this.
    pub submission: String,
    /// The part that names the student.
    pub sender: String,
    /// The student's own name for the file, if the system has added to it.
    pub own_name: Option<String>,
    /// Moodle's number for the student in this assignment, which its worksheet has too.
    pub participant: Option<String>,
    pub sent: Option<DateTime>,
    pub is_late: bool,
    /// Whether a school's system made the name.
    pub is_from_a_system: bool,
}

impl Label {
    pub fn read(name: &str) -> Self {
        let from_a_system = moodle(name)
            .or_else(|| blackboard(name))
            .or_else(|| brightspace(name))
            .or_else(|| canvas(name));
        from_a_system.unwrap_or_else(|| {
            let sender = name.strip_suffix(".c").or(name.strip_suffix(".zip")).unwrap_or(name);
            Self { is_from_a_system: false, ..Self::new(name, sender, None) }
        })
    }

    /// Whether a file of this name is from the student who sent another, as `aquill_reflect.txt` is
    /// from the one who sent `aquill.c` or `aquill_w5p2.c`.
    pub fn is_from_the_sender_of(&self, other: &Self) -> bool {
        static OWN_NAME: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"[ _-]+(?:reflect|w[0-9]p[12])[^_]*$"));
        let student = |label: &Self| OWN_NAME.replace(&label.sender, "").into_owned();
        self.participant == other.participant && student(self) == student(other)
    }

    fn new(submission: &str, sender: &str, own_name: Option<&str>) -> Self {
        Self {
            submission: submission.to_owned(),
            sender: sender.to_owned(),
            own_name: own_name.map(str::to_owned),
            participant: None,
            sent: None,
            is_late: false,
            is_from_a_system: true,
        }
    }
}

/// `Ada Quill_657717_assignsubmission_file_`, as a folder or before a file's name.
fn moodle(name: &str) -> Option<Label> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^((.+)_([0-9]+))_assignsubmission_[a-z]+_?(.+)?$"));
    let found = NAME.captures(name)?;
    let label = Label::new(&found[1], &found[2], found.get(4).map(|own| own.as_str()));
    Some(Label { participant: Some(found[3].to_owned()), ..label })
}

/// `Workshop 5_aquill_attempt_2026-10-05-23-59-01_w5p2.c`, beside a `.txt` receipt.
fn blackboard(name: &str) -> Option<Label> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^([^_]*_(.+)_attempt_([0-9]{4}(?:-[0-9]{2}){5}))(?:_(.+)|\.txt)?$")
    });
    let found = NAME.captures(name)?;
    let sent = DateTime::strptime("%Y-%m-%d-%H-%M-%S", &found[3]).ok();
    Some(Label { sent, ..Label::new(&found[1], &found[2], found.get(4).map(|own| own.as_str())) })
}

/// `20202-29393 - Ada Quill - Oct 5, 2026 905 PM`, as a folder or before ` - w5p2.c`. Some schools
/// put the login before the name.
fn brightspace(name: &str) -> Option<Label> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^([0-9]+-[0-9]+ - (.+?) ?- ([^-]*[0-9]{4}[^-]*?))(?: - (.+))?$")
    });
    static TIME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r" ([0-9]{1,2})([0-9]{2}(?: [AP]M)?)$"));
    let found = NAME.captures(name)?;
    // The colon has been left out of the time, since a file name cannot have one.
    let time = TIME.replace(&found[3], " $1:$2").replace(',', "");
    let dates = ["%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y"];
    let mut formats = dates.iter().flat_map(|it| [format!("{it} %I:%M %p"), format!("{it} %H:%M")]);
    let sent = formats.find_map(|format| DateTime::strptime(format, &time).ok());
    let label = Label::new(&found[1], &found[2], found.get(4).map(|own| own.as_str()));
    Some(Label { sent, ..label })
}

/// `quillada_LATE_1234_567890_w5p2-1.c`: the student's name and Canvas id, the upload's number,
/// and a count after a file name that the student has used before. The download has one submission
/// from each student, so a higher number is another file of it, and not a later version.
fn canvas(name: &str) -> Option<Label> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^([^_ ]+?(_LATE)?_([0-9]+))_([0-9]+)_(.+)$"));
    // In `part-2.c` the number is the student's own.
    static COUNT: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"([0-9]|hurkle)-[0-9]+(\.c)$|-[0-9]+(\.h|\.txt)$"));
    let found = NAME.captures(name)?;
    let (surname_first, _) = name.split_once('_')?;
    let sender = format!("{surname_first}_{}", &found[3]);
    let own_name = COUNT.replace(&found[5], "$1$2$3");
    Some(Label {
        is_late: found.get(2).is_some(),
        ..Label::new(&found[1], &sender, Some(&own_name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_gives_the_sender_and_the_students_own_file_name() {
        for (name, sender, own_name) in [
            ("Ada Quill_657717_assignsubmission_file_", "Ada Quill", None),
            ("Ada Quill_657717_assignsubmission_file", "Ada Quill", None),
            ("Ada Quill_657717_assignsubmission_file_w5p2.c", "Ada Quill", Some("w5p2.c")),
            ("Lab 5_a_quill_attempt_2026-10-05-23-59-01_w5_p2.c", "a_quill", Some("w5_p2.c")),
            ("Lab 5_aquill_attempt_2026-10-05-23-59-01.txt", "aquill", None),
            ("202-293 - Ada Lee-Quill - Oct 5, 2026 905 PM", "Ada Lee-Quill", None),
            ("2-3 - aq1 Ada Q - Oct 5, 2026 905 PM - a - b.c", "aq1 Ada Q", Some("a - b.c")),
            ("quillada_1234_567890_w5p2.c", "quillada_1234", Some("w5p2.c")),
            ("quillada_LATE_1234_567890_w5p2-1.c", "quillada_1234", Some("w5p2.c")),
            ("quillada_1234_567890_part-2.c", "quillada_1234", Some("part-2.c")),
            ("quillada_1234_567890_game-1.h", "quillada_1234", Some("game.h")),
            ("ada@example.org.c", "ada@example.org", None),
        ] {
            let label = Label::read(name);
            assert_eq!(label.sender, sender, "{name}");
            assert_eq!(label.own_name.as_deref(), own_name, "{name}");
        }
    }

    #[test]
    fn brightspaces_times_are_put_in_order() {
        let times = [
            "Sep 30, 2026 1159 PM",
            "Oct 1, 2026 1205 AM",
            "Oct 1, 2026 905 AM",
            "5 October, 2026 905 PM",
            "5 October 2026 2130",
        ];
        let sent = times.map(|time| Label::read(&format!("1-2 - Ada - {time}")).sent.unwrap());
        assert!(sent.is_sorted_by(|earlier, later| earlier < later), "{sent:?}");
    }
}
