//! Shows the handset's picture. macroquad uploads its colour indices, a byte a pixel, and a
//! shader looks each one up in the palette.

use kit::{Color, Frame, HEIGHT, Point, WIDTH};
use macroquad::miniquad::conf::{Platform, WebGLVersion};
use macroquad::miniquad::{TextureFormat, TextureParams};
use macroquad::prelude::*;
use std::cell::RefCell;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, ImageData};

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
varying mediump vec2 uv;
uniform mat4 Model;
uniform mat4 Projection;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    uv = texcoord;
}";

const FRAGMENT_SHADER: &str = "#version 100
precision mediump float;
varying vec2 uv;
uniform sampler2D Texture;
uniform sampler2D Palette;
void main() {
    float index = texture2D(Texture, uv).a * 255.0;
    gl_FragColor = texture2D(Palette, vec2((index + 0.5) / 256.0, 0.5));
}";

#[derive(Default)]
struct Picture {
    pixels: Vec<u8>,
    shake: Point,
}

thread_local!(static PICTURE: RefCell<Picture> = RefCell::default());

/// Takes the picture for the next frame, and says whether it differs from the last.
pub fn offer(frame: &Frame) -> bool {
    PICTURE.with_borrow_mut(|picture| {
        let shake = frame.description.shake;
        let changed = shake != picture.shake || frame.pixels() != picture.pixels;
        frame.pixels().clone_into(&mut picture.pixels);
        picture.shake = shake;
        changed
    })
}

/// From now on each call of miniquad's `frame` export paints once.
#[wasm_bindgen]
pub fn start_painter() {
    let platform = Platform {
        webgl_version: WebGLVersion::WebGL2,
        blocking_event_loop: true,
        ..Platform::default()
    };
    // Spelt out, because the defaults would bring miniquad's icon into the download.
    let conf = macroquad::conf::Conf {
        miniquad_conf: Conf {
            window_title: String::new(),
            window_width: WIDTH,
            window_height: HEIGHT,
            high_dpi: false,
            fullscreen: false,
            sample_count: 1,
            window_resizable: true,
            icon: None,
            platform,
        },
        update_on: None,
        default_filter_mode: FilterMode::Nearest,
        draw_call_vertex_capacity: 64,
        draw_call_index_capacity: 64,
    };
    macroquad::Window::from_config(conf, paint());
}

async fn paint() {
    let screen = index_texture();
    // The material does not keep its texture alive.
    let palette = Texture2D::from_rgba8(256, 1, &rgba(&(0..=u8::MAX).collect::<Vec<_>>()));
    let material = palette_material(&palette);
    loop {
        PICTURE.with_borrow(|Picture { pixels, shake }| {
            screen.update_from_bytes(WIDTH as u32, HEIGHT as u32, pixels);
            gl_use_material(&material);
            draw_texture(&screen, shake.x as f32, shake.y as f32, WHITE);
        });
        next_frame().await;
    }
}

#[expect(unsafe_code, reason = "macroquad's safe functions make only four-byte textures")]
fn index_texture() -> Texture2D {
    // SAFETY: the borrow of macroquad's context ends before any other use of it.
    let texture = unsafe { get_internal_gl() }.quad_context.new_render_texture(TextureParams {
        width: WIDTH as u32,
        height: HEIGHT as u32,
        format: TextureFormat::Alpha,
        min_filter: FilterMode::Nearest,
        mag_filter: FilterMode::Nearest,
        ..TextureParams::default()
    });
    Texture2D::from_miniquad_texture(texture)
}

fn palette_material(palette: &Texture2D) -> Material {
    let shader = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
    let params = MaterialParams { textures: vec!["Palette".into()], ..Default::default() };
    let Ok(material) = load_material(shader, params) else { panic!("the shader is refused") };
    material.set_texture("Palette", palette.clone());
    material
}

fn rgba(indices: &[u8]) -> Vec<u8> {
    let mut bytes = vec![u8::MAX; 4 * indices.len()];
    for (pixel, &index) in bytes.chunks_exact_mut(4).zip(indices) {
        pixel[..3].copy_from_slice(&Color(index).rgb());
    }
    bytes
}

/// For a browser that has no WebGL, or has taken it away.
#[wasm_bindgen]
pub fn paint_plainly(context: &CanvasRenderingContext2d) -> Result<(), JsValue> {
    PICTURE.with_borrow(|Picture { pixels, shake }| {
        let image = ImageData::new_with_u8_clamped_array(Clamped(&rgba(pixels)), WIDTH as u32)?;
        context.put_image_data(&image, shake.x.into(), shake.y.into())
    })
}
