//! Running a team's own game, by the first command of its Tiled project.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anstream::adapter::strip_str;
use serde::{Deserialize, Serialize};
use tilewright::ProjectCommand;

use super::store::TRUSTED;
use crate::{Editor, Job, Notice, Outcome, ProjectFile, Workspace};

/// How many of a failed game's last lines are shown.
const LAST_LINES: usize = 12;

/// A command with its variables filled in. No shell sees it, so a name with spaces or quotes stays one argument.
#[derive(Clone, Debug, PartialEq)]
pub struct Launch {
    /// What is run.
    pub program: PathBuf,
    /// What it is given.
    pub arguments: Vec<OsString>,
    /// Where it is run.
    pub folder: PathBuf,
    consent: Consent,
    tab: u64,
}

/// What the user has agreed to. A change to any of it is asked about again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Consent {
    project: String,
    program: String,
    arguments: String,
    folder: String,
    saves_first: bool,
    /// With its variables filled in, since they may make it another one.
    found_program: String,
}

#[derive(Default)]
pub(super) struct Launcher {
    /// Until its map is saved.
    waiting: Option<Launch>,
    /// Each ends with what the user must be told, if anything.
    running: Vec<Job<Outcome>>,
}

impl ProjectFile {
    /// The command that runs the game: as in Tiled, the first that is enabled.
    pub fn game_command(&mut self) -> &mut ProjectCommand {
        let commands = &mut self.project.commands;
        let index = commands.iter().position(|command| command.enabled).unwrap_or_else(|| {
            let added = commands.push_mut(ProjectCommand::default());
            (added.name, added.arguments) = ("Play".into(), "%mapfile %pointerx %pointery".into());
            commands.len() - 1
        });
        &mut commands[index]
    }
}

impl Workspace {
    /// The project of the current map, to read or to change.
    pub fn project_file(&self) -> Outcome<ProjectFile> {
        let folder =
            self.map_path().and_then(Path::parent).ok_or("Save the map first, so that its project has a folder.")?;
        ProjectFile::around(folder, self.session.project.as_deref())
    }

    /// What the game's command comes to for the current map and pointer; `None` if the project has no such command.
    pub fn plan_launch(&self) -> Outcome<Option<Launch>> {
        let (mut file, tab) = (self.project_file()?, self.tab().ok_or("")?);
        let (command, project) = (file.game_command().clone(), file.path.parent().unwrap_or(&file.path).to_owned());
        let mut variables = variables(&tab.editor, &project);
        variables.push(("%worldfile", self.atlas().map(|atlas| atlas.path.clone()).unwrap_or_default().into()));
        let program = PathBuf::from(filled(command.program.trim().trim_matches('"'), &variables));
        variables.push(("%executablepath", program.parent().unwrap_or(&program).into()));
        let folder = project.join(filled(command.folder.trim().trim_matches('"'), &variables));
        // Systems differ on which folder a relative path is from.
        let is_in_folder = program.components().count() > 1 || folder.join(&program).is_file();
        let program = if is_in_folder { tilewright::locate(&folder.join(program)) } else { program };
        let consent = Consent {
            project: file.path.to_string_lossy().into(),
            program: command.program.clone(),
            arguments: command.arguments.clone(),
            folder: command.folder,
            saves_first: command.saves_first,
            found_program: program.to_string_lossy().into(),
        };
        Ok((!command.program.trim().is_empty()).then(|| Launch {
            program,
            arguments: words(&command.arguments).iter().map(|word| filled(word, &variables)).collect(),
            folder,
            consent,
            tab: tab.id,
        }))
    }

    /// Whether the user has agreed to this command of this project.
    pub fn is_trusted(&self, launch: &Launch) -> bool {
        self.store.read::<Vec<Consent>>(TRUSTED).is_ok_and(|known| known.contains(&launch.consent))
    }

    /// Saves the user's command. It is not asked about later, unless it began as one that was never agreed to.
    pub fn save_command(&mut self, file: &ProjectFile) -> Outcome {
        let is_new = !self.project_file()?.project.commands.iter().any(|command| command.enabled);
        let is_own = is_new || self.plan_launch()?.is_some_and(|old| self.is_trusted(&old));
        file.save()?;
        self.editor_mut()
            .into_iter()
            .for_each(|editor| editor.say(Notice::Done(format!("Wrote {}.", file.path.display()))));
        self.plan_launch()?.filter(|_| is_own).into_iter().for_each(|launch| self.trust(launch.consent));
        Ok(())
    }

    /// Takes the user to have agreed to `launch`, and begins it.
    pub fn launch(&mut self, launch: Launch) {
        self.trust(launch.consent.clone());
        let Some(index) = self.tabs.iter().position(|tab| tab.id == launch.tab) else { return };
        if launch.saves_first() && self.tabs[index].editor.document().is_modified() {
            self.save(index, None);
        }
        self.launcher.waiting = Some(launch);
    }

    pub(super) fn tend_launches(&mut self) {
        let (tabs, Launcher { waiting, running }) = (&mut self.tabs, &mut self.launcher);
        running.retain_mut(|job| job.take(Duration::ZERO).map(|ended| self.messages.extend(ended.err())).is_none());
        let Some(launch) = waiting.take_if(|_| !tabs.iter().any(|tab| tab.is_saving())) else { return };
        let Some(editor) = tabs.iter_mut().find(|tab| tab.id == launch.tab).map(|tab| &mut tab.editor) else { return };
        let name = launch.program.file_name().unwrap_or_default().display().to_string();
        editor.say(match (editor.document().is_modified(), launch.saves_first()) {
            (true, true) => {
                return editor.say(Notice::Refused(format!("{name} was not run, since the map is not saved.")));
            }
            (true, false) => Notice::Refused(format!("Started {name} without your unsaved changes.")),
            (false, _) => Notice::Done(format!("Started {name}.")),
        });
        let log = self.store.0.join("game.log");
        running.push_mut(Job::default()).start_urgently(&self.waker, move || launch.run(&name, &log));
    }

    fn trust(&mut self, consent: Consent) {
        let mut known = self.store.read::<Vec<Consent>>(TRUSTED).unwrap_or_default();
        if !known.contains(&consent) {
            known.push(consent);
            // If it cannot be stored, the user is only asked again.
            self.store.write(TRUSTED, &known).ok();
        }
    }
}

impl Launch {
    /// The project that it came with.
    pub fn project(&self) -> &str {
        &self.consent.project
    }

    /// Its program and arguments as the project has them, with their variables.
    pub fn as_written(&self) -> [&str; 2] {
        [&self.consent.program, &self.consent.arguments]
    }

    /// Whether the map is saved first.
    pub fn saves_first(&self) -> bool {
        self.consent.saves_first
    }

    /// Its output goes to a file, since a pipe would break the game when the editor quits.
    fn run(&self, name: &str, log: &Path) -> Outcome {
        let file = File::create(log).ok();
        let output = || file.as_ref().and_then(|file| file.try_clone().ok()).map_or_else(Stdio::null, Stdio::from);
        let status = Command::new(&self.program)
            .args(&self.arguments)
            .current_dir(&self.folder)
            .stdin(Stdio::null())
            .stdout(output())
            .stderr(output())
            .status()
            .map_err(|cause| {
                format!("{name} could not be run.\n{}, in {}: {cause}", self.program.display(), self.folder.display())
            })?;
        if status.success() {
            return Ok(());
        }
        let said = strip_str(&String::from_utf8_lossy(&fs::read(log).unwrap_or_default())).to_string();
        let lines = Vec::from_iter(said.lines());
        let last = lines[lines.len().saturating_sub(LAST_LINES)..].join("\n");
        Err(format!("{name} failed ({status}).\n{last}\n\nAll that it wrote is in {}.", log.display()))
    }
}

/// Tiled's, and ours for the pointer. With the pointer elsewhere, the middle of the view stands in.
fn variables(editor: &Editor, project: &Path) -> Vec<(&'static str, OsString)> {
    let (map, path) = (editor.map(), editor.document().path().unwrap_or(project));
    let point = map.grid().normalize_point(editor.pointed().unwrap_or(editor.view().area().center()));
    let (cell, object) = (map.grid().cell_at(point), editor.chosen_objects().next());
    let class = object.map_or("", |object| map.class_of(object));
    let tiles = Vec::from_iter(editor.chosen_tiles().iter().map(|tile| tile.id().to_string()));
    vec![
        ("%mapfile", path.into()),
        ("%mappath", path.parent().unwrap_or(path).into()),
        ("%projectpath", project.into()),
        ("%layername", editor.layer().and_then(|id| map.layer(id)).map_or("", |layer| &layer.name).into()),
        ("%objectid", object.map_or(String::new(), |object| object.id.0.to_string()).into()),
        ("%objectclass", class.into()),
        ("%objecttype", class.into()),
        ("%tileid", tiles.join(",").into()),
        ("%pointerx", (point.x.floor() as i64).to_string().into()),
        ("%pointery", (point.y.floor() as i64).to_string().into()),
        ("%cellx", cell.x.to_string().into()),
        ("%celly", cell.y.to_string().into()),
    ]
}

/// In one pass, so that nothing in a value is taken for a variable.
fn filled(mut text: &str, variables: &[(&str, OsString)]) -> OsString {
    let mut whole = OsString::new();
    while let Some(letter) = text.chars().next() {
        let variable = variables.iter().find(|(name, _)| text.starts_with(name));
        let (taken, rest) = text.split_at(variable.map_or(letter.len_utf8(), |(name, _)| name.len()));
        whole.push(variable.map_or(taken.as_ref(), |(_, value)| value.as_os_str()));
        text = rest;
    }
    whole
}

/// Parted by spaces that are not within double quotes. A backslash is plain, as in a path on Windows.
fn words(text: &str) -> Vec<String> {
    let mut is_quoted = false;
    let parts = text.split(|letter: char| {
        is_quoted ^= letter == '"';
        letter.is_whitespace() && !is_quoted
    });
    parts.filter(|part| !part.is_empty()).map(|part| part.replace('"', "")).collect()
}
