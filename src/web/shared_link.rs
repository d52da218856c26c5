//! An absolute link to this server, with its QR code for a phone's camera.

use super::reply::HttpError;
use super::request_context::RequestContext;
use hyper::StatusCode;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Serialize;

#[derive(Serialize)]
pub struct SharedLink {
    pub url: String,
    pub qr_svg: String,
}

impl SharedLink {
    pub fn to(context: &RequestContext, path: &str) -> Result<Self, HttpError> {
        let link = context.site_url().map(|site| site + path).and_then(|url| {
            let qr_svg = QrCode::new(&url).ok()?.render::<svg::Color>().build();
            Some(Self { url, qr_svg })
        });
        link.ok_or_else(|| HttpError::new(StatusCode::BAD_REQUEST, "The request does not say which host it is for."))
    }
}
