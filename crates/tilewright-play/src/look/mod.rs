//! Draws a game: its map, and what play adds to that.

mod art;
mod costume;
mod depth;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;
use tilewright::conventions::Role;
use tilewright::{Affine, Color, LayerId, ObjectId, Point, Rect, Scene, Size, Sprite, Vec2};

pub(crate) use costume::Costume;
use depth::Depth;
pub(crate) use depth::add_stage;

use crate::Mode;
use crate::clock::duration;
use crate::hero::Hero;
use crate::level::Level;
use crate::modes::{Bricks, Court};

/// How long the sparks of a pickup or a brick last, in seconds.
const SPARK_TIME: f64 = 0.35;
/// The opacity of the player where something stands in front.
const GHOST: f64 = 0.35;
/// For bricks with no picture, by hit points.
const TINTS: [Color; 4] =
    [Color::rgb(130, 215, 110), Color::rgb(255, 215, 90), Color::rgb(255, 125, 95), Color::rgb(170, 140, 255)];

/// The moment to draw.
pub(crate) struct Moment<'a> {
    pub(crate) time: Duration,
    /// How far through the last step it is.
    pub(crate) share: f64,
    /// Where it is then.
    pub(crate) hero: Hero,
    pub(crate) opacity: f64,
    pub(crate) taken: Arc<BTreeSet<ObjectId>>,
    pub(crate) bricks: Option<&'a Bricks>,
    pub(crate) in_view: Rect,
}

/// The pictures for one level.
pub(crate) struct Look {
    pub(crate) costume: Costume,
    paddle: Option<Sprite>,
    /// For a pickup, a door and a goal that have no picture, and then a spark.
    tokens: [Sprite; 4],
    /// By width and height: a slab, a few cracks and many.
    bricks: FxHashMap<[u64; 2], [Sprite; 3]>,
    depth: Depth,
    /// Where sparks flew, and when.
    bursts: Vec<(Point, Duration)>,
}

impl Look {
    /// A player who comes through a door keeps what was `worn`, unless this map has a picture of its own.
    pub(crate) fn new(level: &Level, worn: Option<Costume>) -> Self {
        let own = level.with_role(Role::Start).next().and_then(|start| Costume::of(level, start));
        let (costume, paddle) = match &level.court {
            Some(court) => {
                (None, Some(own.map_or_else(|| art::slab(court.paddle.size()), |own| own.walking(Duration::ZERO))))
            }
            None => (own.or(worn.filter(|worn| worn.is_own)), None),
        };
        let side = level.unit.min(level.cell.min_side() * 1.15);
        Self {
            costume: costume.unwrap_or_else(|| Costume::usual(level)),
            paddle,
            tokens: [art::coin(side * 0.6), art::portal(side), art::flag(side), art::spark(side * 0.2)],
            bricks: FxHashMap::default(),
            depth: Depth::default(),
            bursts: Vec::new(),
        }
    }

    pub(crate) fn burst(&mut self, center: Point, time: Duration) {
        self.bursts.retain(|&(_, began)| (time - began).as_secs_f64() < SPARK_TIME);
        self.bursts.push((center, time));
    }

    pub(crate) fn scene(&mut self, level: &Level, now: &Moment) -> Scene {
        let mut scene = Scene::new(&level.map, now.time);
        scene.hide(now.taken.clone());
        let mut sprites = self.tokens(level, &scene, now);
        if let Some((court, bricks)) = level.court.as_ref().zip(now.bricks) {
            sprites.extend(self.court(court, bricks, now));
        }
        if level.mode != Mode::Tour {
            let hero = self.hero(level, now);
            let figure = hero.quad().map_or(Rect::ZERO, |quad| quad.bounds());
            let hiding = matches!(level.mode, Mode::TopDown | Mode::Click)
                .then(|| self.depth.hiding_layer(&scene, &level.map, level.stage, figure, hero.position))
                .flatten();
            sprites.push(Sprite { opacity: hero.opacity * hiding.map_or(1., |_| GHOST), ..hero.clone() });
            if let Some((layer, lower)) = hiding {
                add(
                    &mut scene,
                    layer,
                    Sprite { position: hero.position + (0., lower), height: hero.height + lower, ..hero },
                );
            }
        }
        sprites.into_iter().for_each(|sprite| add(&mut scene, level.stage, sprite));
        self.sparks(level, now.time).for_each(|spark| scene.add_sprite(None, spark));
        scene
    }

    fn hero(&self, level: &Level, now: &Moment) -> Sprite {
        let Hero { body, faces_left, stride, is_airborne, velocity } = now.hero;
        let mut sprite = if is_airborne { self.costume.leaping() } else { self.costume.walking(duration(stride)) };
        let (mut feet, mut stretch) = (body.feet(), 1.);
        if is_airborne {
            stretch += (velocity.y.abs() / level.cell.height / 150.).min(0.15);
        } else if level.mode == Mode::Platformer {
            // On a slope the body rests on one corner, which would leave the picture in the air.
            let reach = Vec2::new(0., body.bounds().width() * 0.65);
            feet.y = level
                .walls
                .cast_ray(feet - reach / 8., feet + reach)
                .map_or(feet.y, |ground| ground.position.y.max(feet.y));
        }
        if !self.costume.is_own && !is_airborne && level.mode != Mode::Bricks {
            sprite.height = (duration(stride).as_secs_f64() * 14.).sin().abs() * self.costume.size.height * 0.1;
        }
        let side = if faces_left && level.mode != Mode::Bricks { -1. } else { 1. };
        let transform = Affine::scale_non_uniform(side / stretch, stretch) * sprite.transform;
        Sprite { position: feet, transform, opacity: now.opacity, ..sprite }
    }

    /// For the actors in view that are only shapes.
    fn tokens(&self, level: &Level, scene: &Scene, now: &Moment) -> Vec<Sprite> {
        let is_bare = |actor: &&crate::actor::Actor| {
            actor.object.tile().is_none()
                && actor.object.visible
                && !now.taken.contains(&actor.object.id)
                && scene.layers.iter().any(|layer| layer.id == actor.layer)
        };
        let token = |actor: &crate::actor::Actor| {
            let index = [Role::Pickup, Role::Door, Role::Goal].into_iter().position(|role| actor.is(role))?;
            let (sprite, spot) = (&self.tokens[index], actor.spot);
            let middle =
                spot.center + Vec2::new(0., sprite.quad()?.bounds().height() * if index == 0 { 0.5 } else { 0.25 });
            Some(Sprite {
                position: if level.mode == Mode::Platformer && index > 0 { spot.bottom } else { middle },
                ..sprite.clone()
            })
        };
        level
            .actors_over(now.in_view.inflate(level.unit, level.unit).into())
            .filter(is_bare)
            .filter_map(token)
            .collect()
    }

    fn court(&mut self, court: &Court, bricks: &Bricks, now: &Moment) -> Vec<Sprite> {
        let on =
            |area: Rect, sprite: &Sprite| Sprite { position: Point::new(area.center().x, area.y1), ..sprite.clone() };
        let mut sprites = Vec::from_iter(self.paddle.iter().map(|paddle| on(bricks.paddle(court, now.share), paddle)));
        for (obstacle, brick) in court.bricks.iter().filter(|(obstacle, _)| !bricks.is_broken(court, **obstacle)) {
            let hits = bricks.hits.get(obstacle).copied().unwrap_or(0);
            if hits == 0 && !brick.is_bare {
                continue;
            }
            let size @ Size { width, height } = brick.bounds.size().round();
            let [slab, few, many] = self
                .bricks
                .entry([width, height].map(f64::to_bits))
                .or_insert_with(|| [art::slab(size), art::cracks(size, false), art::cracks(size, true)]);
            let tint = TINTS[(brick.hit_points as usize).min(TINTS.len()) - 1];
            sprites.extend(brick.is_bare.then(|| Sprite { tint, ..on(brick.bounds, slab) }));
            sprites.extend((hits > 0).then(|| on(brick.bounds, if hits * 2 > brick.hit_points { many } else { few })));
        }
        sprites
    }

    fn sparks(&self, level: &Level, time: Duration) -> impl Iterator<Item = Sprite> {
        let ages = self
            .bursts
            .iter()
            .map(move |&(center, began)| (center, time.saturating_sub(began).as_secs_f64() / SPARK_TIME));
        ages.filter(|&(_, age)| age < 1.).flat_map(move |(center, age)| {
            (0..8).map(move |ray| Sprite {
                position: center
                    + Vec2::from_angle(f64::from(ray) * std::f64::consts::FRAC_PI_4) * level.unit * age.sqrt() * 0.8,
                pivot: Vec2::splat(0.5),
                opacity: 1. - age * age,
                ..self.tokens[3].clone()
            })
        })
    }
}

/// Adds a sprite whose position is in the world, whatever the layer's offset.
fn add(scene: &mut Scene, layer: LayerId, sprite: Sprite) {
    let offset = scene.layers.iter().find(|own| own.id == layer).map_or(Vec2::ZERO, |layer| layer.offset);
    scene.add_sprite(layer, Sprite { position: sprite.position - offset, ..sprite });
}
