//! The pointer among levels: entering one, dragging one, and linking a door to an object in one.

use std::path::{Path, PathBuf};

use tilewright::conventions::{TO_MAP, TO_OBJECT};
use tilewright::{Map, Object, ObjectId, Point, Rect, ScreenPoint, Thing, Vec2, View};

use super::{Level, WorldChange};
use crate::paint::figures;
use crate::{Action, Button, DRAG_DISTANCE, Input, Notice, Outcome, Workspace};

/// Where to go in a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// To that object, which is selected.
    Object(ObjectId),
    /// To that point, at that zoom or else the map's own.
    Point(Point, Option<f64>),
}

#[derive(Default)]
pub(super) struct Travel {
    is_arranging: bool,
    pointer: Option<ScreenPoint>,
    /// The level that the button went down on, what it covered, and where that was.
    press: Option<(PathBuf, Rect, Point)>,
    /// The tab whose selected objects wait to be linked.
    linking: Option<u64>,
    arrival: Option<(PathBuf, Spot)>,
}

impl Workspace {
    /// Whether a drag on the canvas moves a level, in place of the tool.
    pub fn is_arranging(&self) -> bool {
        self.worlds.travel.is_arranging
            && self.atlas().zip(self.map_path()).is_some_and(|(atlas, path)| atlas.place_of(path).is_some())
    }

    /// Changes that.
    pub fn set_arranging(&mut self, is_arranging: bool) {
        self.worlds.travel.is_arranging = is_arranging;
    }

    /// Whether the next click on an object links the door to it.
    pub fn is_linking(&self) -> bool {
        self.worlds.travel.linking.is_some()
    }

    /// Shows that spot of a map, which is opened if need be.
    pub fn go_to(&mut self, path: &Path, spot: Spot) {
        self.open(path);
        self.worlds.travel.arrival = Some((path.into(), spot));
        self.arrive();
    }

    /// Where the level that is being dragged would be dropped.
    pub fn dragged_level(&self) -> Option<Rect> {
        Some(self.worlds.travel.press.as_ref()?.1 + self.level_motion().filter(|_| self.is_arranging())?)
    }

    /// From the selected door to where it leads, if that is in view.
    pub fn door_arrow(&self) -> Option<[Point; 2]> {
        let (editor, (path, id)) = (self.editor()?, self.door()?);
        let middle = |map: &Map, object: &Object| map.layout().figure(object).bounds().center();
        let beyond = self
            .levels()
            .into_iter()
            .find(|level| level.path == path)
            .and_then(|level| Some((level.map?, level.origin)));
        let (map, origin) = beyond.or((self.map_path() == Some(&path)).then_some((editor.map(), Point::ZERO)))?;
        Some([middle(editor.map(), editor.chosen_objects().next()?), middle(map, map.object(id)?) + origin.to_vec2()])
    }

    /// Returns whether `input` was for the world, and so is not for the editor.
    pub(in crate::workspace) fn travel(&mut self, input: Input) -> bool {
        let (is_arranging, travel) = (self.is_arranging(), &mut self.worlds.travel);
        let outcome = match input {
            Input::Move(point) => {
                travel.pointer = Some(point);
                return false;
            }
            Input::Act(Action::Cancel) => {
                return travel.press.take().is_some() | travel.linking.take().is_some()
                    || std::mem::take(&mut travel.is_arranging);
            }
            Input::Act(Action::Use(_)) => {
                travel.is_arranging = false;
                return false;
            }
            Input::Act(Action::Undo) if is_arranging => {
                self.change_world(WorldChange::Undo);
                Ok(())
            }
            Input::Act(Action::LinkDoor) => self.begin_linking(),
            Input::Act(Action::EnterDoor) => self
                .door()
                .map(|(path, id)| self.go_to(&path, Spot::Object(id)))
                .ok_or("Select a door that is linked.".into()),
            Input::Press(Button::Primary) if travel.linking.is_some() => self.link(),
            Input::Press(Button::Primary) => return self.press_on_level() || is_arranging,
            Input::Release(Button::Primary) if travel.press.is_some() => self.release_level(),
            _ => return false,
        };
        outcome.err().zip(self.editor_mut()).into_iter().for_each(|(fault, editor)| editor.say(Notice::Refused(fault)));
        true
    }

    pub(super) fn arrive(&mut self) {
        let is_opening = !self.openings.is_empty();
        let arrival = self
            .worlds
            .travel
            .arrival
            .take_if(|_| !is_opening)
            .filter(|(path, _)| self.tab_of(path) == Some(self.current));
        match (arrival, self.editor_mut()) {
            (Some((_, Spot::Object(id))), Some(editor)) => editor.choose_objects([id], true),
            (Some((_, Spot::Point(point, zoom))), Some(editor)) => {
                editor.look_at(point, zoom.unwrap_or(editor.view().zoom().max(1.)))
            }
            _ => {}
        }
    }

    fn pointed(&self) -> Option<Point> {
        Some(self.editor()?.view().to_world(self.worlds.travel.pointer?))
    }

    /// The current one if the pointer is over it, and otherwise the topmost.
    fn pointed_level(&self) -> Option<Level<'_>> {
        let point = self.pointed()?;
        self.levels().into_iter().filter(|level| level.bounds.contains(point)).max_by_key(|level| level.is_current)
    }

    fn press_on_level(&mut self) -> bool {
        let is_tools = |level: &Level| level.is_current || self.editor().is_some_and(|editor| editor.wants_press());
        let level = self.pointed_level().filter(|level| self.is_arranging() || !is_tools(level));
        self.worlds.travel.press =
            level.zip(self.pointed()).map(|(level, point)| (level.path.into(), level.bounds, point));
        self.worlds.travel.press.is_some()
    }

    /// By whole cells; `None` until the press is a drag.
    fn level_motion(&self) -> Option<Vec2> {
        let (editor, motion) = (self.editor()?, self.pointed()? - self.worlds.travel.press.as_ref()?.2);
        (motion.length() * editor.view().zoom() >= DRAG_DISTANCE)
            .then(|| figures::by_cells(&editor.map().grid(), motion).round())
    }

    fn release_level(&mut self) -> Outcome {
        let (motion, path) = (self.level_motion(), self.worlds.travel.press.take().ok_or("")?.0);
        let index = self.atlas().and_then(|atlas| atlas.world.all_maps().position(|level| level.path == path));
        match (
            motion.zip(index),
            self.levels().iter().find(|level| level.path == path).map(|level| level.origin),
            self.editor().map(|editor| *editor.view()),
        ) {
            (Some((motion, index)), ..) if self.is_arranging() => self.change_world(WorldChange::Move(index, motion)),
            (Some(_), ..) => {
                return Err("That is another level. Click to enter it, or choose Arrange under World.".into());
            }
            (None, Some(origin), Some(view)) => {
                self.go_to(&path, Spot::Point(view.area().center() - origin.to_vec2(), Some(view.zoom())))
            }
            _ => {}
        }
        Ok(())
    }

    fn door(&self) -> Option<(PathBuf, ObjectId)> {
        let (editor, door) = self.editor().and_then(|editor| Some((editor, editor.chosen_objects().next()?)))?;
        let destination = editor.map().object_ref(editor.map().layer(editor.layer()?)?, door).destination()?;
        Some((destination.map.or(self.map_path())?.into(), destination.object?))
    }

    fn begin_linking(&mut self) -> Outcome {
        self.worlds.travel.linking =
            Some(self.tab().filter(|tab| tab.editor.chosen_objects().len() > 0).ok_or("Select the door first.")?.id);
        Ok(())
    }

    fn link(&mut self) -> Outcome {
        let ((editor, pointer), nothing) = (
            self.editor().zip(self.worlds.travel.pointer).ok_or("")?,
            "Click an object, here or in another map, or press Escape.",
        );
        let object_in = |map: &Map, view: &View| {
            map.picker(view)
                .hits(pointer)
                .find_map(|hit| if let Thing::Object(object) = hit.thing { Some(object.id) } else { None })
        };
        let (path, id) = match self.pointed_level() {
            Some(Level { path, origin, map: Some(map), is_current: false, .. }) => {
                (path, object_in(map, &View { origin: editor.view().origin - origin.to_vec2(), ..*editor.view() }))
            }
            _ => (
                self.map_path().ok_or("Save this map first, so that a door can name it.")?,
                object_in(editor.map(), editor.view()),
            ),
        };
        let (path, id, tab) = (path.to_owned(), id.ok_or(nothing)?, self.worlds.travel.linking.take());
        self.switch_to(self.tabs.iter().position(|own| Some(own.id) == tab).ok_or("The door's map has been closed.")?);
        let (is_own, editor) = (self.map_path() == Some(&path), self.editor_mut().ok_or("")?);
        editor.adjust_objects("Link door", |door| {
            door.properties.set(TO_MAP, if is_own { PathBuf::new() } else { path.clone() });
            door.properties.set(TO_OBJECT, i64::from(id.0));
        });
        editor.seal();
        editor.say(Notice::Done(format!("Linked to #{} of {}.", id.0, path.file_name().unwrap_or_default().display())));
        Ok(())
    }
}
