//! Text as a QR code.

use kit::transport::Qr;
use qrcode::{Color, EcLevel, QrCode};

/// Empty if the text is too long. A screen gets no stains, so larger modules help a camera more
/// than error correction would.
pub fn encode(text: &str) -> Qr {
    QrCode::with_error_correction_level(text, EcLevel::L).map_or(Qr::default(), |code| Qr {
        width: code.width() as u8,
        modules: code.into_colors().into_iter().map(|color| color == Color::Dark).collect(),
    })
}
