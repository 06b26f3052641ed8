//! Draws a [`Scene`](tilewright::Scene) on a GPU, into a render pass or a texture of yours. It keeps within WebGL2's limits.
//!
//! ```no_run
//! # fn frame(device: wgpu::Device, queue: wgpu::Queue, map: tilewright::Map, yours: wgpu::RenderPassDescriptor) {
//! use std::time::Duration;
//! use tilewright::{Scene, View};
//! use tilewright_wgpu::Renderer;
//!
//! // Keep it from frame to frame: it holds the art and the cells that the GPU has.
//! let mut renderer = Renderer::new(&device, &queue, wgpu::TextureFormat::Bgra8UnormSrgb);
//!
//! let mut encoder = device.create_command_encoder(&Default::default());
//! renderer.prepare(&mut encoder, &Scene::new(&map, Duration::ZERO), &View::new((0.0, 0.0), (1280, 720)));
//! renderer.render(&mut encoder.begin_render_pass(&yours)); // Over whatever the pass has drawn.
//! queue.submit([encoder.finish()]);
//! # }
//! ```

mod cells;
mod gpu;
mod heap;
mod kinds;
mod pane;
mod pipelines;
mod renderer;
mod script;
mod stamp;

pub use renderer::{Renderer, Target};

/// Has the manual's examples compiled as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/engines.md")]
struct Manual;
