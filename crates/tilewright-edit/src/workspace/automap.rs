//! Finding the automapping rules that go with a map.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tilewright::Automap;

use crate::{Job, Notice, Outcome, ProjectFile, Workspace};

#[derive(Default)]
pub(super) struct Rules {
    reading: Job<Outcome<Automap>>,
    /// The tab that they were last read for.
    read_for: Option<u64>,
    /// Whether they are to be run on the whole map once they are read.
    is_asked_for: bool,
}

impl Rules {
    pub(super) fn is_busy(&self) -> bool {
        self.reading.is_busy()
    }
}

impl Workspace {
    /// Has the rules read again before they are next used, since their files may have changed.
    pub fn reread_rules(&mut self) {
        self.rules.read_for.take_if(|_| !self.rules.is_asked_for);
    }

    pub(super) fn automap(&mut self) {
        self.rules = Rules { is_asked_for: self.tab().is_some(), ..Rules::default() };
        self.tend_rules();
    }

    pub(super) fn tend_rules(&mut self) {
        let Some(tab) = self.tabs.get_mut(self.current) else { return self.rules = Rules::default() };
        let (rules, editor) = (&mut self.rules, &mut tab.editor);
        if rules.read_for.is_some_and(|id| id != tab.id) {
            *rules = Rules::default();
        }
        if rules.read_for.is_none() && (rules.is_asked_for || editor.options().looks.automap) {
            let (path, opened) = (editor.document().path().map(Path::to_owned), self.session.project.clone());
            rules.read_for = Some(tab.id);
            rules.reading.start(&self.waker, move || read(path.as_deref(), opened.as_deref()));
        }
        // Not in the middle of a stroke, which either would end.
        let Some(read) =
            (!editor.document().history().has_draft()).then(|| rules.reading.take(Duration::ZERO)).flatten()
        else {
            return;
        };
        let (read, is_asked_for) = (read.map(Arc::new), std::mem::take(&mut rules.is_asked_for));
        editor.set_rules(read.clone().ok());
        match read {
            Ok(read) if is_asked_for => {
                editor.automap(&read);
                let warnings = Vec::from_iter(read.warnings().iter().map(ToString::to_string)).join("\n");
                self.messages
                    .extend((!warnings.is_empty()).then(|| format!("Some of the rules were left out.\n{warnings}")));
            }
            Ok(_) => {}
            Err(fault) if is_asked_for => self.messages.push(format!("The map was not automapped.\n{fault}")),
            Err(fault) => editor.say(Notice::Refused(format!("Nothing is automapped while you draw. {fault}"))),
        }
    }
}

/// As in Tiled, a rules.txt beside the map comes before the project's.
fn read(map: Option<&Path>, opened: Option<&Path>) -> Outcome<Automap> {
    let (map, folder) =
        map.and_then(|map| Some((map, map.parent()?))).ok_or("Save the map first, beside its rules.txt.")?;
    let path = match folder.join("rules.txt") {
        beside if beside.exists() => beside,
        _ => ProjectFile::around(folder, opened)?.project.automapping_rules,
    };
    if path.as_os_str().is_empty() {
        return Err("There is no rules.txt beside the map, and its project names no rules.".into());
    }
    let mut rules = Automap::open(path).map_err(|error| error.to_string())?;
    rules.map_name = map.file_name().map(|name| name.to_string_lossy().into());
    Ok(rules)
}
