//! The object tools, templates and types.

mod common;

use std::path::Path;

use common::*;
use tilewright::{
    ClassDefinition, Definition, EnumDefinition, Inheritable, Map, Object, ObjectId, Orientation, Point, Size,
    Template, Value,
};
use tilewright_edit::{
    Action, Actor, Button, Catalogue, Document, Edge, Editor, Input, Order, ProjectFile, ShapeTool, Tool,
    search_objects,
};

fn draw(editor: &mut Editor, tool: ShapeTool, from: Place, to: Place) {
    editor.take(Tool::Draw(tool)).drag(from, to);
}

/// With rectangles 1 and 2, and the tool that selects.
fn two_boxes() -> Editor {
    let mut editor = start(blank(Orientation::Orthogonal));
    draw(&mut editor, ShapeTool::Rectangle, (2, 2), (6, 4));
    draw(&mut editor, ShapeTool::Rectangle, (10, 10), (14, 14));
    editor.take(Tool::Objects);
    editor
}

fn object(editor: &Editor, id: u32) -> &Object {
    editor.map().object(ObjectId(id)).unwrap()
}

fn pull(editor: &mut Editor, from: Point, to: Point) {
    for (point, input) in [(from, Input::Press(Button::Primary)), (to, Input::Release(Button::Primary))] {
        editor.handle(Input::Move(editor.view().to_screen(point)));
        editor.handle(input);
    }
}

fn saved_in(folder: &Path, map: &Map) -> Editor {
    map.save(folder.join("level.tmx")).unwrap();
    let mut editor = Editor::new(Document::open(&folder.join("level.tmx")).unwrap());
    editor.handle(Input::Resize((800, 600).into()));
    editor
}

#[test]
fn each_tool_draws_its_shape_where_the_pointer_was_on_every_grid() {
    for map in every_map() {
        let mut editor = start(map);
        for tool in [ShapeTool::Rectangle, ShapeTool::Ellipse, ShapeTool::Capsule, ShapeTool::Point] {
            draw(&mut editor, tool, (8, 8), if tool == ShapeTool::Point { (8, 8) } else { (12, 12) });
        }
        for tool in [ShapeTool::Polygon, ShapeTool::Polyline] {
            editor.take(Tool::Draw(tool));
            [(8, 8), (12, 8), (12, 12)].into_iter().for_each(|cell| editor.click(cell));
            editor.act(Action::Finish);
        }
        editor.take(Tool::Text).click((8, 8));
        let map = editor.map();
        let titles = Vec::from_iter(map.objects().map(|object| tilewright_edit::object_title(map, object)));
        assert_eq!(titles, ["Rectangle", "Ellipse", "Capsule", "Point", "Polygon", "Line", "Text"]);
        let is_there = |object: &Object| {
            (map.grid().object_projection() * object.position).distance(map.grid().center((8, 8))) < 2.
        };
        assert!(map.objects().all(is_there), "{:?}", map.grid());
    }
}

#[test]
fn handles_resize_and_rotate() {
    let mut editor = two_boxes();
    editor.click((4, 3));
    pull(&mut editor, Point::new(208., 144.), Point::new(240., 208.));
    assert_eq!((object(&editor, 1).position, object(&editor, 1).size), (Point::new(80., 80.), Size::new(160., 128.)));
    let knob = *editor.object_handles().last().unwrap();
    pull(&mut editor, knob, Point::new(400., 144.));
    assert_eq!((object(&editor, 1).rotation, object(&editor, 1).position.round()), (90., Point::new(224., 64.)));
}

#[test]
fn a_corner_is_dragged_and_deleted() {
    let mut editor = start(blank(Orientation::Orthogonal));
    editor.take(Tool::Draw(ShapeTool::Polygon));
    [(2, 2), (8, 2), (8, 8), (2, 8)].into_iter().for_each(|cell| editor.click(cell));
    editor.act(Action::Finish);
    let (drawn, beside) = (editor.map().clone(), editor.grid().center((8, 8)) + (6., 0.));
    pull(editor.take(Tool::Corners), beside, beside);
    editor.handle(Input::Press(Button::Primary));
    editor.point_at((15, 15));
    editor.act(Action::SelectAll);
    editor.handle(Input::Release(Button::Primary));
    assert!(editor.map().layers == drawn.layers, "a click moves no corner, and a command drops the drag");
    editor.drag((8, 8), (10, 12));
    assert_eq!(editor.object_handles()[2], editor.grid().center((10, 12)));
    editor.act(Action::Delete);
    assert_eq!(editor.object_handles(), [(2, 2), (8, 2), (2, 8)].map(|cell| editor.grid().center(cell)));
}

#[test]
fn many_are_aligned_flipped_reordered_and_moved_to_another_layer() {
    let mut editor = two_boxes();
    let lefts = |editor: &Editor| [1, 2].map(|id| object(editor, id).position.x);
    editor.drag((0, 0), (16, 16));
    editor.act(Action::Turn(tilewright::Turn::FlipX));
    assert_eq!(lefts(&editor), [336., 80.]);
    editor.act(Action::Align(Edge::Left));
    assert_eq!(lefts(&editor), [80., 80.]);
    editor.choose_objects([ObjectId(2)], false);
    editor.act(Action::Reorder(Order::Back));
    assert_eq!(Vec::from_iter(editor.map().objects().map(|object| object.id.0)), [2, 1]);
    let upper = editor.change("Add", |map| Ok(map.add_object_layer("Upper"))).unwrap();
    editor.move_objects_to(upper);
    assert_eq!(search_objects(editor.map(), "upper #2"), [(upper, 0)]);
    assert_eq!((search_objects(editor.map(), "RECT").len(), search_objects(editor.map(), "upper #1").len()), (2, 0));
}

#[test]
fn a_reference_is_picked_by_a_click_that_keeps_the_selection_and_shows_as_an_arrow() {
    let mut editor = two_boxes();
    editor.ask_for_object();
    editor.click((4, 3));
    let target = editor.take_pointed_object().unwrap();
    editor.adjust_objects("Refer", |object| object.properties.set("opens", target));
    assert_eq!(editor.reference_arrows(), [[(12, 12), (4, 3)].map(|cell| editor.grid().center(cell))]);
}

#[test]
fn a_template_is_made_overridden_updated_and_detached() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), two_boxes());
    editor.adjust_objects("Set", |object| {
        (object.name, object.properties) = ("Chest".into(), [("gold", 5)].into_iter().collect())
    });
    let mut editor = saved_in(folder.path(), editor.map());
    editor.choose_objects([ObjectId(2)], false);
    editor.act(Action::MakeActor);
    let catalogue = Catalogue::around(folder.path(), None);
    let actors = Actor::all(editor.map(), &catalogue.types, &catalogue.templates);
    assert_eq!(Vec::from_iter(actors.iter().map(|actor| actor.name(&editor.map().tilesets))), ["Chest"]);
    assert!(object(&editor, 2).properties.is_empty());

    editor.choose_actor(actors[0].clone());
    editor.click((3, 15));
    editor.adjust_objects("Set", |object| {
        (object.rotation, object.properties) = (30., [("gold", 9)].into_iter().collect())
    });
    assert!(object(&editor, 3).overrides(Inheritable::Rotation) && !object(&editor, 3).overrides(Inheritable::Name));
    editor.act(Action::UpdateTemplate);
    assert_eq!(Template::open(folder.path().join("Chest.tx")).unwrap().object.rotation, 30.);
    assert_eq!(
        (object(&editor, 2).rotation, editor.map().property_of(object(&editor, 2), "gold")),
        (30., Some(&9.into()))
    );

    editor.act(Action::Undo);
    assert_eq!(object(&editor, 2).rotation, 30., "the file stays written, so the instances stay as it has them");
    editor.act(Action::Redo);
    editor.adjust_objects("Refer", |object| object.properties.set("key", ObjectId(1)));
    editor.act(Action::UpdateTemplate);
    assert_eq!(
        [2, 3].map(|id| editor.map().property_of(object(&editor, id), "key").unwrap().as_object()),
        [None, Some(ObjectId(1))]
    );

    let (path, good) = (folder.path().join("Chest.tx"), std::fs::read(folder.path().join("Chest.tx")).unwrap());
    std::fs::write(&path, "<<<<<<<").unwrap();
    editor.act(Action::UpdateTemplate);
    assert!(editor.refusal().contains("Chest.tx") && std::fs::read(&path).unwrap() == b"<<<<<<<");
    std::fs::write(&path, good).unwrap();

    editor.act(Action::Detach);
    let editor = saved_in(folder.path(), editor.map());
    assert!(object(&editor, 2).template().is_some() && object(&editor, 3).template().is_none());
    assert_eq!(
        (object(&editor, 3).name.as_str(), object(&editor, 3).properties.get("gold")),
        ("Chest", Some(&9.into()))
    );
}

#[test]
fn types_are_kept_in_the_project_and_reach_a_game() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    enum Element {
        Fire,
        Ice,
    }
    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Monster {
        health: u8,
        resists: Vec<Element>,
    }
    let folder = tempfile::tempdir().unwrap();
    let mut file = ProjectFile::around(folder.path(), None).unwrap();
    let resists = |bits: i32| Value::Enum { name: "Element".into(), value: Box::new(bits.into()) };
    file.add(
        "Element",
        Definition::Enum(EnumDefinition {
            values: vec!["Fire".into(), "Ice".into()],
            flags: true,
            stored_as_int: true,
        }),
    );
    let members = [("health", 10.into()), ("resists", resists(0))].into_iter().collect();
    file.add("Monster", Definition::Class(ClassDefinition { members, ..Default::default() }));
    file.save().unwrap();
    assert!(file.save().unwrap_err().contains("has changed on disk"));
    file.project.types[1].name = "Element".into();
    assert_eq!(file.save(), Err("More than one type is called Element.".into()));

    let mut editor = two_boxes();
    editor.adjust_objects("Set", |object| {
        (object.class, object.properties) = ("Monster".into(), [("resists", resists(3))].into_iter().collect())
    });
    let editor = saved_in(folder.path(), editor.map());
    let mut monster = object(&editor, 2).clone();
    assert_eq!(
        editor.map().read_properties::<Monster>(&monster).unwrap(),
        Monster { health: 10, resists: vec![Element::Fire, Element::Ice] }
    );
    monster.properties.set("health", 300);
    let error = editor.map().read_properties::<Monster>(&monster).unwrap_err().to_string();
    assert!(error.contains(r#"level.tmx: object 2 "": property "health": invalid value: integer `300`"#), "{error}");
}

#[test]
fn an_opened_project_serves_the_folders_that_it_lists() {
    let root = tempfile::tempdir().unwrap();
    let [projects, maps, other] = ["projects", "maps", "other"].map(|name| root.path().join(name));
    std::fs::create_dir(&projects).unwrap();
    let mut file = ProjectFile::around(&projects, None).unwrap();
    file.project.folders = vec![maps.clone()];
    file.add("Mood", Definition::default());
    file.save().unwrap();
    assert_eq!([&maps, &other].map(|folder| Catalogue::around(folder, Some(&file.path)).types.types.len()), [1, 0]);
    assert_eq!(ProjectFile::around(&maps, Some(&file.path)).unwrap().path, file.path);
}

#[test]
fn of_two_objects_with_one_id_only_the_clicked_one_is_edited() {
    let mut editor = two_boxes();
    editor.adjust("Clash", |map| map.object_mut(ObjectId(2)).unwrap().id = ObjectId(1));
    let lefts = |editor: &Editor| Vec::from_iter(editor.map().objects().map(|object| object.position.x));
    editor.drag((12, 12), (13, 12));
    editor.drag((4, 3), (2, 3));
    assert_eq!(lefts(&editor), [16., 368.]);
    editor.act(Action::Delete);
    assert_eq!(lefts(&editor), [368.]);
}

#[test]
fn members_follow_a_renamed_type_and_keep_a_used_one_from_going() {
    let folder = tempfile::tempdir().unwrap();
    let open = || ProjectFile::around(folder.path(), None).unwrap();
    let of_class =
        |name: &str| [("part", Value::Class { name: name.into(), members: Default::default() })].into_iter().collect();
    let mut file = open();
    file.add("Wheel", Definition::Class(Default::default()));
    file.add("Cart", Definition::Class(ClassDefinition { members: of_class("Wheel"), ..Default::default() }));
    file.save().unwrap();
    let mut file = open();
    file.project.types[0].name = "Tyre".into();
    file.save().unwrap();
    let mut file = open();
    assert_eq!(file.project.members("Cart").unwrap().get("part").unwrap().custom_type(), "Tyre");
    file.project.types.remove(0);
    assert_eq!(file.save(), Err("Tyre cannot be removed while Cart has a member of it.".into()));
}
