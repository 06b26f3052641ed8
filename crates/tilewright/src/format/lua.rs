//! The Lua table that Tiled exports, and that LÖVE's loaders read.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use kurbo::Point;

use super::cells::{CellBlock, Gids};
use super::field::Field;
use super::reference::refer;
use super::syntax::Scalar;
use crate::*;

pub(crate) fn save_lua(map: &Map, path: &Path) -> Result<()> {
    let gids = Gids::packed(map).map_err(|cause| Error::new(path, cause))?;
    let mut lua = Lua { text: b"return {".into(), depth: 1, folder: path.parent().unwrap_or(path), map, gids: &gids };
    lua.map().map_err(|cause| Error::new(path, cause))?;
    write_atomically(path, |out| out.write_all(&lua.text).and_then(|()| out.write_all(b"\n}\n")))
}

struct Lua<'a> {
    text: Vec<u8>,
    depth: usize,
    folder: &'a Path,
    map: &'a Map,
    gids: &'a Gids,
}

/// Writes each `key = value` in turn.
macro_rules! put {
    ($lua:ident: $($key:ident = $value:expr),* $(,)?) => {{ $($lua.put(stringify!($key), $value);)* }};
}

/// Text, as a literal. Nothing in it can end the literal or be run.
fn quoted(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\n' => "\\n".into(),
        _ if letter.is_ascii_control() => format!("\\{:03}", letter as u32),
        _ => letter.into(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escape)))
}

/// Tiled keeps six figures. So does this, but it never rounds off whole pixels.
fn short(number: f64) -> f64 {
    if number.abs() >= 1e5 { number.round() } else { format!("{number:.5e}").parse().unwrap_or(number) }
}

fn word(value: &impl Field) -> String {
    if let Scalar::Text(word) = value.scalar() { quoted(&word) } else { "nil".into() }
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("{{ {} }}", Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", "))
}

fn channels(color: Color) -> String {
    list(&color.to_array()[..if color.a == 255 { 3 } else { 4 }])
}

fn point(Point { x, y }: Point) -> String {
    format!("{{ x = {}, y = {} }}", short(x), short(y))
}

fn icon(tile: Option<u32>) -> i64 {
    tile.map_or(-1, i64::from)
}

impl Lua<'_> {
    fn begin(&mut self, key: &str) {
        let (indent, equals) = (2 * self.depth, if key.is_empty() { "" } else { " = " });
        self.text.extend(format!("\n{:indent$}{key}{equals}", "").bytes());
    }

    fn put(&mut self, key: &str, value: impl Display) {
        self.begin(key);
        self.text.extend(format!("{value},").bytes());
    }

    fn put_some(&mut self, key: &str, value: Option<impl Display>) {
        value.into_iter().for_each(|value| self.put(key, value));
    }

    fn table<T>(&mut self, key: &str, fill: impl FnOnce(&mut Self) -> T) -> T {
        self.begin(key);
        self.text.push(b'{');
        self.depth += 1;
        let (length, filled) = (self.text.len(), fill(self));
        self.depth -= 1;
        _ = (self.text.len() > length).then(|| self.begin(""));
        self.text.extend(b"},");
        filled
    }

    fn tables<T>(&mut self, key: &str, items: impl IntoIterator<Item = T>, mut fill: impl FnMut(&mut Self, T)) {
        self.table(key, |lua| items.into_iter().for_each(|item| lua.table("", |lua| fill(lua, item))));
    }

    fn file(&self, path: &Path) -> String {
        quoted(&refer(self.folder, path))
    }

    fn map(&mut self) -> std::io::Result<()> {
        let (map, (wider, higher)) = (self.map, self.map.orientation.diamond_excess());
        put!(self: version = "\"1.10\"", luaversion = "\"5.1\"", tiledversion = "\"1.12.2\"", class = quoted(&map.class),
            orientation = quoted(map.orientation.name()), renderorder = word(&map.render_order),
            width = map.size.width, height = map.size.height,
            tilewidth = map.cell_size.width + wider, tileheight = map.cell_size.height + higher,
            nextlayerid = map.next_layer_id, nextobjectid = map.next_object_id);
        match map.orientation {
            Orientation::Hexagonal { side, .. } => put!(self: hexsidelength = side),
            Orientation::Oblique { skew_x, skew_y } => put!(self: skewx = skew_x, skewy = skew_y),
            _ => {}
        }
        if let Some(stagger) = map.orientation.stagger() {
            put!(self: staggeraxis = quoted(if stagger.shifts_rows() { "y" } else { "x" }),
                staggerindex = quoted(if stagger.shifts_odd() { "odd" } else { "even" }));
        }
        self.put_some("parallaxorigin", Some(map.parallax_origin).filter(|&origin| origin != Point::ZERO).map(point));
        self.put_some("backgroundcolor", map.background.map(channels));
        self.properties(&map.properties, super::schema::extras::of_map(map));
        let gids = self.gids;
        let listed = map.tilesets.iter().filter_map(|(id, tileset)| Some((gids.first(id)?, tileset)));
        self.tables("tilesets", listed, |lua, (first, tileset)| lua.tileset(first, tileset));
        self.layers(&map.layers)
    }

    /// With those of our own that the model holds as fields.
    fn properties(&mut self, properties: &Properties, own: Vec<(&str, String)>) {
        let mut all =
            std::collections::BTreeMap::from_iter(properties.iter().map(|(name, value)| (name, self.value(value))));
        all.extend(own.into_iter().map(|(name, text)| (name, quoted(&text))));
        self.table("properties", |lua| {
            all.into_iter().for_each(|(name, value)| lua.put(&format!("[{}]", quoted(name)), value))
        });
    }

    fn value(&self, value: &Value) -> String {
        match value {
            Value::String(text) | Value::Unreadable { text, .. } => quoted(text),
            Value::Int(number) => number.to_string(),
            Value::Float(number) if number.is_nan() => "0/0".into(),
            Value::Float(number) if number.is_infinite() => format!("{}/0", number.signum()),
            Value::Float(number) => number.to_string(),
            Value::Bool(truth) => truth.to_string(),
            Value::Color(color) => quoted(&color.map(|color| format!("{color:#}")).unwrap_or_default()),
            Value::File(path) => self.file(path),
            Value::Object(id) => format!("{{ id = {} }}", id.0),
            Value::Enum { value, .. } => self.value(value),
            Value::Class { members, .. } => {
                list(members.iter().map(|(name, value)| format!("[{}] = {}", quoted(name), self.value(value))))
            }
            Value::List(items) => list(
                items.iter().map(|item| if let Value::Object(id) = item { id.0.to_string() } else { self.value(item) }),
            ),
        }
    }

    fn tileset(&mut self, first: u32, tileset: &Tileset) {
        put!(self: name = quoted(&tileset.name), firstgid = first);
        if let Some(path) = &tileset.path {
            put!(self: filename = self.file(path));
            let target = Some(&tileset.export.target).filter(|target| **target != *"");
            return self.put_some("exportfilename", target.map(|target| self.file(target)));
        }
        let (size, columns) =
            (tileset.tile_size, tileset.sheet.as_ref().map_or(tileset.stated.0.0, |_| tileset.sheet_grid().width));
        put!(self: class = quoted(&tileset.class), tilewidth = size.width, tileheight = size.height, spacing = tileset.spacing,
            margin = tileset.margin, columns = columns);
        if let Some((sheet, path)) = tileset.sheet.as_ref().and_then(|sheet| Some((sheet, sheet.path()?))) {
            put!(self: image = self.file(path), imagewidth = sheet.size().width, imageheight = sheet.size().height);
            self.put_some("transparentcolor", sheet.transparent().map(|color| quoted(&color.to_string())));
        }
        self.put_some("backgroundcolor", tileset.background.map(channels));
        let grid = tileset.marking_grid.unwrap_or(MarkingGrid { isometric: false, cell_size: size });
        put!(self: objectalignment = word(&tileset.object_alignment), tilerendersize = word(&tileset.render_size),
            fillmode = word(&tileset.fill_mode), tileoffset = point(tileset.tile_offset.to_point()));
        self.table("grid", |lua| {
            put!(lua: orientation = quoted(if grid.isometric { "isometric" } else { "orthogonal" }),
            width = grid.cell_size.width, height = grid.cell_size.height)
        });
        self.properties(&tileset.properties, Vec::new());
        self.tables("wangsets", &tileset.wang_sets, Self::terrain);
        put!(self: tilecount = tileset.len());
        let mut tiles = Vec::from_iter(tileset.tiles.iter().filter(|(_, info)| **info != TileInfo::default()));
        _ = tileset.sheet.as_ref().map(|_| tiles.sort_by_key(|(id, _)| **id));
        self.tables("tiles", tiles, |lua, (&id, info)| lua.tile(id, info));
    }

    fn terrain(&mut self, set: &WangSet) {
        put!(self: name = quoted(&set.name), class = quoted(&set.class), tile = icon(set.icon), wangsettype = word(&set.kind));
        self.properties(&set.properties, Vec::new());
        self.tables("colors", &set.colors, |lua, color| {
            put!(lua: color = channels(color.color), name = quoted(&color.name), class = quoted(&color.class),
                probability = short(color.probability), tile = icon(color.icon));
            lua.properties(&color.properties, Vec::new());
        });
        let tiles = std::collections::BTreeMap::from_iter(set.tiles.iter().map(|tile| (tile.tile, tile.marks)));
        self.tables("wangtiles", tiles, |lua, (tile, marks)| put!(lua: wangid = list(marks), tileid = tile));
    }

    fn tile(&mut self, id: u32, info: &TileInfo) {
        put!(self: id = id);
        self.put_some("type", Some(&info.class).filter(|class| !class.is_empty()).map(|class| quoted(class)));
        _ = (!info.properties.is_empty()).then(|| self.properties(&info.properties, Vec::new()));
        if let Some((image, path)) = info.image.as_ref().and_then(|image| Some((image, image.path()?))) {
            let (whole, crop) = (Crop::from(image.size()), info.crop.unwrap_or(image.size().into()));
            put!(self: image = self.file(path));
            _ = (crop != whole).then(|| put!(self: x = crop.x, y = crop.y));
            put!(self: width = crop.size.width, height = crop.size.height);
        }
        self.put_some("probability", Some(short(info.probability)).filter(|&weight| weight != 1.));
        info.collision.iter().for_each(|layer| _ = self.table("objectGroup", |lua| lua.layer(layer)));
        if !info.animation.is_empty() {
            self.tables(
                "animation",
                &info.animation,
                |lua, frame| put!(lua: tileid = frame.tile, duration = frame.milliseconds),
            );
        }
    }

    fn layers(&mut self, layers: &[Layer]) -> std::io::Result<()> {
        self.table("layers", |lua| layers.iter().try_for_each(|layer| lua.table("", |lua| lua.layer(layer))))
    }

    fn layer(&mut self, layer: &Layer) -> std::io::Result<()> {
        let kind = ["tilelayer", "objectgroup", "imagelayer", "group"][match layer.content {
            Content::Tiles(_) => 0,
            Content::Objects(_) => 1,
            Content::Image(_) => 2,
            Content::Group(_) => 3,
        }];
        self.put("type", quoted(kind));
        self.put_some("id", Some(layer.id.0).filter(|&id| id != 0));
        put!(self: name = quoted(&layer.name), class = quoted(&layer.class), visible = layer.visible,
            opacity = short(layer.opacity), offsetx = short(layer.offset.x), offsety = short(layer.offset.y),
            parallaxx = short(layer.parallax.x), parallaxy = short(layer.parallax.y));
        self.put_some("tintcolor", layer.tint.map(channels));
        self.put_some("mode", Some(&layer.blend).filter(|&&mode| mode != BlendMode::Normal).map(word));
        self.properties(&layer.properties, super::schema::extras::of_layer(layer));
        match &layer.content {
            Content::Tiles(tiles) => self.tiles(tiles)?,
            Content::Objects(content) => {
                put!(self: draworder = word(&content.draw_order));
                self.tables("objects", content.objects.iter(), Self::object);
            }
            Content::Image(ImageLayer { image, repeat_x, repeat_y }) => {
                put!(self: image = self.file(image.as_ref().and_then(Image::path).unwrap_or("".as_ref())), repeatx = repeat_x, repeaty = repeat_y);
                self.put_some(
                    "transparentcolor",
                    image.as_ref().and_then(Image::transparent).map(|color| quoted(&color.to_string())),
                );
            }
            Content::Group(layers) => self.layers(layers)?,
        }
        Ok(())
    }

    fn tiles(&mut self, tiles: &TileLayer) -> std::io::Result<()> {
        let (map, encoding) =
            (self.map, if tiles.encoding() == Encoding::Xml { Encoding::Csv } else { tiles.encoding() });
        let size = if map.infinite { map.size } else { tiles.area.size() };
        let (name, compression) = super::schema::names_of(encoding);
        put!(self: x = tiles.shift.x, y = tiles.shift.y, width = size.width, height = size.height,
            encoding = quoted(if encoding == Encoding::Csv { "lua" } else { name }));
        self.put_some("compression", Some(compression).filter(|name| !name.is_empty()).map(quoted));
        let data = |lua: &mut Self, area| {
            let block = CellBlock {
                cells: &tiles.cells,
                area,
                encoding,
                compression_level: map.compression_level,
                gids: lua.gids,
            };
            lua.begin("data");
            let ([open, close], newline) = (
                if encoding == Encoding::Csv { ["{", " },"] } else { ["\"", "\","] },
                format!("\n{:1$}", "", 2 * lua.depth + 2),
            );
            lua.text.write_all(open.as_bytes())?;
            if encoding == Encoding::Csv {
                block.write_numbers(&mut lua.text, &newline)?
            } else {
                block.write_base64(&mut lua.text)?
            }
            lua.text.write_all(close.as_bytes())
        };
        if !map.infinite {
            return data(self, tiles.area);
        }
        self.table("chunks", |lua| {
            super::schema::filled_blocks(&tiles.cells, map).into_iter().try_for_each(|area| {
                lua.table("", |lua| {
                    put!(lua: x = area.min.x, y = area.min.y, width = area.size().width, height = area.size().height);
                    data(lua, area)
                })
            })
        })
    }

    fn object(&mut self, object: &Object) {
        let shape = match &object.shape {
            Shape::Rectangle | Shape::Tile(_) => "rectangle",
            Shape::Ellipse => "ellipse",
            Shape::Capsule => "capsule",
            Shape::Point => "point",
            Shape::Polygon(_) => "polygon",
            Shape::Polyline(_) => "polyline",
            Shape::Text(_) => "text",
        };
        let own = object
            .tile()
            .and_then(|tile| self.map.tilesets.get(tile.tileset())?.size_of(tile.id()))
            .unwrap_or_default();
        let side = |stated: f64, own: u32| short(if stated == 0. { own.into() } else { stated });
        put!(self: id = object.id.0, name = quoted(&object.name));
        self.put("type", quoted(if object.inherits(Inheritable::Class) { "" } else { &object.class }));
        put!(self: shape = quoted(shape), x = short(object.position.x), y = short(object.position.y),
            width = side(object.size.width, own.width), height = side(object.size.height, own.height),
            rotation = short(object.rotation), opacity = short(object.opacity), visible = object.visible);
        match &object.shape {
            Shape::Tile(tile) => put!(self: gid = self.gids.gid(Some(*tile))),
            Shape::Polygon(points) | Shape::Polyline(points) => {
                self.put(shape, list(points.iter().copied().map(point)))
            }
            Shape::Text(text) => self.words(text),
            _ => {}
        }
        let mut all = object.template().map(|template| template.object.properties.clone()).unwrap_or_default();
        object.properties.iter().for_each(|(name, value)| all.set(name, value.clone()));
        self.properties(&all, Vec::new());
    }

    fn words(&mut self, text: &Text) {
        let fields = |text: &Text| {
            let switches = [
                ("wrap", text.wrap),
                ("bold", text.bold),
                ("italic", text.italic),
                ("underline", text.underline),
                ("strikeout", text.strikeout),
                ("kerning", text.kerning),
            ];
            let others = [
                ("fontfamily", quoted(&text.font_family)),
                ("pixelsize", text.pixel_size.to_string()),
                ("color", channels(text.color)),
                ("halign", word(&text.horizontal)),
                ("valign", word(&text.vertical)),
            ];
            others.into_iter().chain(switches.map(|(key, is_on)| (key, is_on.to_string())))
        };
        put!(self: text = quoted(&text.text));
        fields(text)
            .zip(fields(&Text::default()))
            .filter(|(own, usual)| own != usual)
            .for_each(|((key, value), _)| self.put(key, value));
    }
}
