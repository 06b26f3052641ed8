//! `<template>`.

use super::{object, tilesets};
use crate::format::cells::Gids;
use crate::format::syntax::{Draft, Node};
use crate::format::{Reading, Source, Stored, Writing};
use crate::{Result, Template};

impl Stored for Template {
    const KIND: &str = "template";
    const XML_EXTENSIONS: &[&str] = &["tx", "xml"];
    const JSON_EXTENSIONS: &[&str] = &["tj", "json"];

    fn read(root: Node, cx: &mut Reading) -> Result<Self> {
        let tilesets = tilesets::read(root.child("tileset").into_iter(), root, cx)?;
        let object = object::read(root.child("object").ok_or_else(|| root.error("the template has no object"))?, cx)?;
        Ok(Self { path: cx.path.into(), object, tilesets, ..Self::default() })
    }

    fn draft<'a>(&'a self, cx: &'a Writing) -> Result<Draft<'a>> {
        if let Some(cause) = self.missing() {
            return Err(cx.error(format!("the template was never read: {cause}")));
        }
        if self.tilesets.iter().any(|(_, tileset)| tileset.path.is_none()) {
            return Err(cx.error("the tileset of a template must have a file of its own"));
        }
        let tilesets = tilesets::drafts(&self.tilesets, cx)?;
        if tilesets.len() > 1 {
            return Err(cx.error("a template can have only one tileset"));
        }
        let mut draft = Draft::record(Self::KIND);
        tilesets.into_iter().for_each(|tileset| draft.put(tileset));
        draft.put(object::draft(&self.object, false, cx));
        Ok(if cx.is_json() { draft.with("type", Self::KIND) } else { draft })
    }

    fn source(&self) -> &Source<Self> {
        &self.source
    }

    fn source_mut(&mut self) -> &mut Source<Self> {
        &mut self.source
    }

    fn gids(&self) -> Result<Gids, String> {
        Gids::assign(&self.tilesets, self.object.tile().filter(|_| object::states_shape(&self.object)).into_iter())
    }
}
