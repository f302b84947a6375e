use macroquad::prelude::*;

#[macroquad::main("Empty")]
async fn main() {
    loop {
        clear_background(DARKBLUE);
        next_frame().await;
    }
}
