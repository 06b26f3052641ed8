//! What a level means with no code, and routes among objects.

use tilewright::conventions::{COST, HAZARD, LADDER, ONE_WAY, ROLE, Role, SOLID, TO_OBJECT};
use tilewright::{
    Cell, CellRect, Collider, Content, Layer, Map, Moves, Navigator, NoRoute, Object, ObjectId, Orientation, Passage,
    Point, Rect, Shape, Solid, Stagger, Tileset, Value, Vec2, Wrap,
};

fn map() -> Map {
    Map::new(Orientation::Orthogonal, (16, 16), (8, 4))
}

#[test]
fn a_tile_is_solid_by_its_shapes_its_marks_or_its_layer() {
    let judge = |layer: &str, has_shape: bool, marks: &[(&str, Value)]| {
        let (mut map, mut tileset) = (map(), Tileset::default());
        marks.iter().for_each(|(name, value)| tileset.tile_mut(0).properties.set(name, value.clone()));
        if has_shape {
            tileset.tile_mut(0).add_collision_shape(Object::default().sized((4., 4.)));
        }
        let tile = map.tilesets.add(tileset).tile(0);
        map.add_tile_layer(layer);
        let tile = map.tile_ref(&map.layers[0], tile);
        (tile.solid(), tile.passage())
    };
    let (yes, no) = (Value::from(true), Value::from(false));
    assert_eq!(judge("Ground", false, &[]), (Solid::No, Passage::Floor));
    assert_eq!(judge("Ground", false, &[(COST, " 2.5".into())]), (Solid::No, Passage::Cost(2.5)));
    assert_eq!(judge("Ground", true, &[]), (Solid::Shapes, Passage::Blocked));
    assert_eq!(judge("Ground", false, &[(SOLID, "1".into())]).0, Solid::Full);
    assert_eq!(judge("Ground", true, &[(SOLID, no)]).0, Solid::No);
    assert_eq!(judge("Ground", false, &[(ONE_WAY, yes.clone())]).0, Solid::OneWay);
    assert_eq!(judge("Ground", true, &[(HAZARD, yes.clone())]), (Solid::No, Passage::Blocked));
    assert_eq!(judge("Ground", true, &[(LADDER, yes)]), (Solid::No, Passage::Floor));
    assert_eq!(
        ["COLLISIONS", "collision 2", "No collision", "Коллизия"].map(|name| judge(name, false, &[]).0 == Solid::Full),
        [true, true, false, false]
    );
}

#[test]
fn nothing_is_solid_in_a_layer_that_scrolls_at_its_own_speed() {
    let mut map = map();
    let tile = map.tilesets.add(Tileset::default()).tile(0);
    map.add_tile_layer("Collision").set((0, 0), tile);
    let objects = map.add_object_layer("Collision");
    map.add_object(objects, Object::default().sized((4., 4.)));
    let group = Layer::new("Far", Content::Group(std::mem::take(&mut map.layers)));
    map.add_layer(group);
    let (mut walls, area) = (Collider::by_convention(&map), Rect::new(0., 0., 9., 9.));
    assert_eq!(walls.pieces(area).len(), 2);
    map.layers[0].parallax = Vec2::new(0.5, 1.);
    walls.sync(&map);
    assert_eq!(walls.pieces(area), []);
}

#[test]
fn an_object_means_what_its_properties_class_or_name_say() {
    let judge = |layer: &str, class: &str, name: &str, property: Option<(&str, Value)>| {
        let (mut map, mut object) = (map(), Object::default().named(name));
        object.class = class.into();
        property.into_iter().for_each(|(name, value)| object.properties.set(name, value));
        let layer = map.add_object_layer(layer);
        map.add_object(layer, object);
        let object = map.object_refs().next().unwrap();
        (object.solid() != Solid::No, object.role())
    };
    assert_eq!(judge("Things", "Collision-line", "", None), (true, None));
    assert_eq!(judge("Collisions", "", "", None), (true, None));
    assert_eq!(judge("Collisions", "event", "", None), (false, None));
    assert_eq!(judge("Collisions", "", "Player spawn", None), (false, Some(Role::Start)));
    assert_eq!(judge("Things", "Location", "player-start", None).1, Some(Role::Start));
    assert_eq!(judge("Things", "Coin", "", None).1, Some(Role::Pickup));
    assert_eq!(judge("Things", "Coin", "", Some((ROLE, "none".into()))).1, None);
    assert_eq!(judge("Things", "Key", "", Some((ROLE, "goal".into()))).1, Some(Role::Goal));
    assert_eq!([judge("Things", "warp", "Exit", None).1, judge("Things", "Door", "", None).1], [None; 2]);
    for target in [Value::from(7), ObjectId(7).into()] {
        assert_eq!(judge("Things", "exit", "", Some((TO_OBJECT, target))).1, Some(Role::Door));
    }
}

#[test]
fn a_route_minds_objects_as_they_are_edited() {
    let mut map = map();
    let layer = map.add_object_layer("Collision");
    let fence = Object::new(Shape::Polyline(vec![Point::ZERO, Point::new(0., 48.)]), (32., 0.));
    let (fence, mut navigator) = (map.add_object(layer, fence).unwrap(), Navigator::by_convention(&map, Moves::Eight));
    assert_eq!(navigator.path((1, 0), (2, 0)).unwrap().cost, 7.);
    assert_eq!(navigator.range((1, 0), 1.).len(), 3);

    let rock = map.add_object(layer, Object::new(Shape::Rectangle, (32., 48.)).sized((16., 16.))).unwrap();
    navigator.sync(&map);
    assert_eq!((navigator.path((1, 0), (2, 0)), navigator.cost((2, 3))), (Err(NoRoute::Unreachable), None));
    [fence, rock].into_iter().for_each(|id| _ = map.remove_object(id));
    navigator.sync(&map);
    assert_eq!(navigator.path((1, 0), (2, 0)).unwrap().cost, 1.);
}

#[test]
fn no_step_crosses_a_thin_wall_on_any_grid() {
    let hexagons = Orientation::Hexagonal { stagger: Stagger::OddRows, side: 8 };
    for orientation in
        [Orientation::Orthogonal, Orientation::Isometric, Orientation::Staggered(Stagger::OddRows), hexagons]
    {
        let mut map = Map::new(orientation, (16, 16), (12, 12));
        let (grid, layer) = (map.grid(), map.add_object_layer("Collision"));
        let ring = grid
            .outline((5, 5))
            .chain(grid.outline((5, 5)).take(1))
            .map(|corner| grid.object_projection().inverse() * corner);
        map.add_object(layer, Object::new(Shape::Polyline(ring.collect()), Point::ZERO));
        let mut navigator = Navigator::by_convention(&map, Moves::Eight);
        assert!(navigator.path((1, 1), (5, 5)).is_err(), "{orientation:?}");
        assert!(!navigator.path((5, 1), (5, 9)).unwrap().cells.contains(&Cell::new(5, 5)));
    }
}

#[test]
fn a_floor_fills_the_void_and_overrules_no_other_tile() {
    let (mut map, mut tileset) = (map(), Tileset::default());
    tileset.tile_mut(1).properties.set(SOLID, true);
    tileset.tile_mut(2).properties.set(COST, 3);
    let tiles = map.tilesets.add(tileset);
    let ground = map.add_tile_layer("Ground");
    (0..3).for_each(|id| _ = ground.set((id as i32, 0), tiles.tile(id)));
    map.add_tile_layer("Flowers").fill(CellRect::new((0, 0), (4, 1)), tiles.tile(0));
    let navigator = Navigator::by_convention(&map, Moves::Four).with_fallback(Passage::Blocked);
    assert_eq!([0, 1, 2, 3, 4].map(|x| navigator.cost((x, 0))), [Some(1.), None, Some(3.), Some(1.), None]);
}

#[test]
fn a_horizon_limits_how_far_a_route_strays() {
    let mut map = Map::new(Orientation::Orthogonal, (16, 16), (9, 400));
    let wall = map.tilesets.add(Tileset::default()).tile(0);
    map.add_tile_layer("Collision").fill(CellRect::new((4, 0), (1, 300)), wall);
    let mut near = Navigator::by_convention(&map, Moves::Four).with_horizon(20);
    assert_eq!(near.path((0, 0), (8, 0)), Err(NoRoute::Unreachable));
    assert_eq!(near.path((0, 290), (8, 290)).unwrap().cost, 28.);
    assert_eq!(near.path((0, 0), (0, 290)), Err(NoRoute::TooFar));
}

#[test]
fn a_stray_or_vast_object_on_a_wrapped_map_is_solid_in_its_copies() {
    let (mut map, near) = (map(), Rect::new(1., 1., 2., 2.));
    let layer = map.add_object_layer("Collision");
    map.wrap = Wrap::BOTH;
    map.add_object(layer, Object::new(Shape::Rectangle, (32., 32.)).sized((4., 4.)));
    map.add_object(layer, Object::new(Shape::Rectangle, (128e6, 64e6)).sized((4., 4.)));
    assert_eq!(Collider::by_convention(&map).overlaps(near.into()).len(), 1);
    map.add_object(layer, Object::new(Shape::Rectangle, (0., 0.)).sized((1e9, 1e9)));
    assert_eq!(Collider::by_convention(&map).overlaps(near.into()).len(), 2);
}
