use proptest::prelude::*;

use super::*;
use crate::rules::mod_files::ModFiles;
use crate::rules::testing::seeded;
use crate::text::words::clip;

pub fn svg(body: &str) -> Vec<u8> {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>{body}</svg>").into()
}

pub fn png(size: [u32; 2], color: ::png::ColorType, pixel: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(color);
    encoder.write_header().unwrap().write_image_data(&pixel.repeat((size[0] * size[1]) as usize)).unwrap();
    bytes
}

/// A square wave of 400 Hz at half height, in mono at 8 kHz.
pub fn wav(seconds: f32) -> Vec<u8> {
    let count = (8000.0 * seconds) as u32;
    let words = [16, 1 << 16 | 1, 8000, 8000, 8 << 16 | 1_u32].map(u32::to_le_bytes).concat();
    let samples: Vec<u8> = (0..count).map(|at| if at % 20 < 10 { 192 } else { 64 }).collect();
    [&b"RIFF"[..], &(36 + count).to_le_bytes(), b"WAVEfmt ", &words, b"data", &count.to_le_bytes(), &samples]
        .concat()
}

fn image(name: &str, bytes: &[u8]) -> Result<Image, String> {
    Image::read(&ModFiles::new([(name, bytes)]), name).map(Option::unwrap)
}

pub fn sound(name: &str, bytes: &[u8]) -> Result<Sound, String> {
    Sound::read(&ModFiles::new([(name, bytes)]), name, SOUND_SECONDS).map(Option::unwrap)
}

const OGG: &[u8] = include_bytes!("../../../scripts/orchard/sounds/win.ogg");

#[test]
fn every_sort_of_png_gives_premultiplied_pixels() {
    use ::png::ColorType::*;
    for (color, pixel, wanted) in [
        (Rgb, &[10, 20, 30][..], [10, 20, 30, 255]),
        (Rgba, &[255, 0, 100, 51], [51, 0, 20, 51]),
        (Grayscale, &[7], [7, 7, 7, 255]),
        (GrayscaleAlpha, &[255, 51], [51; 4]),
    ] {
        let pixels = image("a.png", &png([100, 50], color, pixel)).unwrap().pixels(32).unwrap();
        assert_eq!((pixels.size, pixels.rgba), ([32, 16], wanted.repeat(32 * 16)));
    }
}

#[test]
fn only_pixel_art_is_enlarged() {
    let size = |side| {
        image("a.png", &png([side; 2], ::png::ColorType::Grayscale, &[0])).unwrap().pixels(128).unwrap().size
    };
    assert_eq!([16, 64].map(size), [[128; 2], [64; 2]]);
}

#[test]
fn an_svg_is_drawn_at_any_size_whatever_comes_before_it() {
    let half = svg("<defs><path id='a' d='M0 0H5V10H0z'/></defs><use href='#a' fill='red'/>");
    for start in ["", "\u{FEFF}", "\r\n <?xml version='1.0'?>\r\n<!DOCTYPE svg PUBLIC 'a' 'b.dtd'>"] {
        let pixels = image("A.SVG", &[start.as_bytes(), &half].concat()).unwrap().pixels(2).unwrap();
        assert_eq!(pixels.rgba, [255, 0, 0, 255, 0, 0, 0, 0].repeat(2));
    }
}

#[test]
fn an_svg_that_names_a_file_or_an_address_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.svg");
    std::fs::write(&other, svg("<path id='a' d='M0 0H5V5z'/>")).unwrap();
    let other = other.display();
    for (body, cause) in [
        (format!("<image href='{other}' width='9' height='9'/>"), "`<image>` is not drawn"),
        (format!("<filter id='f'><feImage href='{other}'/></filter>"), "`<feImage>` is not drawn"),
        (format!("<use href='{other}#a'/>"), "may reach nothing outside"),
        (
            format!("<use xmlns:x='http://www.w3.org/1999/xlink' x:href='file://{other}#a'/>"),
            "may reach nothing outside",
        ),
        (format!("<path style='fill: url( \"{other}#a\" )'/>"), "may reach nothing outside"),
        (format!("<style>@import url({other});</style>"), "may reach nothing outside"),
    ] {
        let found = image("a.svg", &svg(&body)).unwrap_err();
        assert!(found.contains(cause), "{body}: {found}");
    }
    let entity = [format!("<!DOCTYPE svg [<!ENTITY a SYSTEM '{other}'>]>").into(), svg("&a;")].concat();
    assert!(image("a.svg", &entity).unwrap_err().contains("ENTITY"));
}

#[test]
fn an_svg_that_would_take_long_is_refused() {
    let doubling: String = (1..14)
        .map(|at| format!("<g id='a{at}'><use href='#a{0}'/><use href='#a{0}'/></g>", at - 1))
        .collect();
    for (body, cause) in [
        (format!("<path id='a0'/>{doubling}"), "5,000 elements"),
        ("<g id='a'><use href='#a'/></g>".into(), "32 deep"),
        ("<g>".repeat(100_000) + &"</g>".repeat(100_000), "32 deep"),
        (" ".repeat(1 << 20), "1 MiB"),
        ("<rect width='10' height='10'/>".repeat(201), "too long"),
        ("<path d='M0 0H999' stroke='red' stroke-dasharray='.001'/>".into(), "too long"),
        (
            format!(
                "<filter id='f'>{}</filter><rect width='10' height='10' filter='url(#f)'/>",
                "<feGaussianBlur stdDeviation='1'/>".repeat(30)
            ),
            "too long",
        ),
        ("<mask id='m'/><style>* { mask: url(#m) }</style>".into(), "only gradients"),
    ] {
        let found = image("a.svg", &svg(&body)).unwrap_err();
        assert!(found.contains(cause), "{}: {found}", clip(&body, 60));
    }
}

#[test]
fn a_sound_is_decoded_to_stereo() {
    let clip = sound("a.wav", &wav(0.5)).unwrap().decode().unwrap();
    assert_eq!(
        (clip.rate, clip.frames.len(), clip.frames[0], clip.frames[10]),
        (8000, 4000, [16384; 2], [-16384; 2])
    );
    assert!(sound("a.ogg", OGG).unwrap().decode().unwrap().frames.iter().any(|frame| frame[0] > 8000));
}

#[test]
fn a_jpeg_is_drawn_the_way_up_that_its_camera_was_held() {
    use ::image::codecs::jpeg::JpegEncoder;
    use ::image::{ExtendedColorType, ImageEncoder};
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    let turned_right = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(turned_right.into()).unwrap();
    encoder.write_image(&[128; 64 * 40], 64, 40, ExtendedColorType::L8).unwrap();
    for name in ["photo.jpg", "Photo.JPEG", "misnamed.png"] {
        let pixels = image(name, &bytes).unwrap().pixels(64).unwrap();
        assert_eq!((pixels.size, &pixels.rgba[..4]), ([40, 64], &[128, 128, 128, 255][..]));
    }
}

#[test]
fn what_drawing_programs_leave_in_an_svg_does_no_harm() {
    let square = |style: &str| format!("<path d='M0 0H10V10H0z' {style}/>");
    let red = square("fill='red'");
    for body in [
        format!("{red}<text style='shape-inside:url(#gone)'> <tspan/></text>"),
        format!("<switch><foreignObject requiredExtensions='x'><a/></foreignObject>{red}</switch>"),
        square("fill='var(--fill-0, rgb(255, 0, 0))'"),
        square("style='--a: red; fill: var(--a, blue)'"),
        format!(
            "<style>:root {{ --a: var(--b); /* ink */ --b: #f00 }} path {{ fill: var(--a) }}</style>{}",
            square("")
        ),
    ] {
        assert_eq!(image("a.svg", &svg(&body)).unwrap().pixels(1).unwrap().rgba, [255, 0, 0, 255], "{body}");
    }
}

#[test]
fn an_svg_that_would_come_out_empty_or_black_is_refused() {
    for (body, cause) in [
        ("<text>Hi</text>", "`<text>` is not drawn"),
        ("<flowRoot><flowPara>Hi</flowPara></flowRoot>", "`<flowRoot>` is not drawn"),
        ("<foreignObject><div>Hi</div></foreignObject>", "`<foreignObject>` is not drawn"),
        ("<path fill='var(--a)'/>", "`--a` has no value"),
        ("<g style='--a: red'/><path style='--a: blue' fill='var(--a)'/>", "`--a` has no value, or several"),
        ("<path style='--a: var(--a)' fill='var(--a)'/>", "in a circle"),
        ("<path fill='oklch(0.6 0.2 30)'/>", "write it as `#rrggbb`"),
    ] {
        let found = image("a.svg", &svg(body)).unwrap_err();
        assert!(found.contains(cause), "{body}: {found}");
    }
}

fn frames(name: &str, bytes: &[u8]) -> usize {
    sound(name, bytes).unwrap().decode().unwrap().frames.len()
}

#[test]
fn a_wav_that_was_written_to_a_pipe_is_whole() {
    for length in [0x7FFF_F000, 0x8000_0000, u32::MAX] {
        let mut bytes = wav(0.5);
        bytes[4..8].copy_from_slice(&length.saturating_add(36).to_le_bytes());
        bytes[40..44].copy_from_slice(&length.to_le_bytes());
        assert_eq!(frames("a.wav", &bytes), 4000, "{length:x}");
    }
}

#[test]
fn an_adpcm_wav_is_decoded() {
    // IMA ADPCM in mono at 8 kHz, with 505 frames in each block of 256 bytes.
    let format = [20, 1 << 16 | 0x11, 8000, 4055, 4 << 16 | 256, 505 << 16 | 2_u32].map(u32::to_le_bytes);
    let data = [&b"data"[..], &512_u32.to_le_bytes(), &[0; 512]].concat();
    let bytes = [&b"RIFF"[..], &552_u32.to_le_bytes(), b"WAVEfmt ", &format.concat(), &data].concat();
    assert_eq!(frames("a.wav", &bytes), 2 * 505);
}

#[test]
fn a_chained_ogg_plays_each_part() {
    let second = include_bytes!("../../../scripts/orchard/sounds/lose.ogg");
    let chained = [OGG, second].concat();
    assert_eq!(frames("a.ogg", &chained), frames("a.ogg", OGG) + frames("a.ogg", second));
}

#[test]
fn an_mp3_with_a_large_cover_is_decoded() {
    let picture = [&b"\0image/png\0\x03\0"[..], &vec![7; 1_500_000]].concat();
    let frame = [&b"APIC"[..], &(picture.len() as u32).to_be_bytes(), &[0, 0], &picture].concat();
    let size = [21, 14, 7, 0].map(|shift| (frame.len() >> shift) as u8 & 0x7F);
    let silence = [&[0xFF, 0xFB, 0x90, 0][..], &[0; 413]].concat().repeat(10);
    let bytes = [&b"ID3\x03\0\0"[..], &size, &frame, &silence].concat();
    assert_eq!(frames("a.mp3", &bytes), 10 * 1152);
}

#[test]
fn a_bad_file_is_named_with_its_cause() {
    let whole = png([40, 40], ::png::ColorType::Rgb, &[1, 2, 3]);
    for (found, cause) in [
        (image("a.png", &whole[..whole.len() - 20]).err(), "`a.png` cannot be used: it is damaged"),
        (image("a.png", &svg("")).err(), "it is damaged"),
        (image("a.svg", b"<svg").err(), "it is damaged"),
        (image("a.png", &png([4097, 1], ::png::ColorType::Grayscale, &[0])).err(), "4097 by 1 pixels"),
        (image("a.wav", &wav(1.0)).err(), "must be a PNG, a JPEG or an SVG"),
        (sound("a.png", &whole).err(), "must be a WAV"),
        (sound("a.wav", &wav(10.5)).err(), "lasts 11 seconds, and the limit is 10"),
        (sound("a.wav", &wav(1.0)[..4000]).err(), "cut short"),
        (sound("a.wav", &wav(0.0)).err(), "holds no sound"),
        (sound("a.mp3", b"").err(), "it is damaged"),
        (sound("a.ogg", &OGG[..200]).err(), "it is damaged"),
        (sound("a.ogg", &include_bytes!("../../../scripts/orchard/music.ogg")[..20_000]).err(), "cut short"),
    ] {
        assert!(found.as_ref().is_some_and(|found| found.contains(cause)), "{cause}: {found:?}");
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_file_with_a_wrong_byte_is_refused_or_can_be_used(at in 0_usize..60, byte: u8) {
        let spoiled = |mut bytes: Vec<u8>| {
            bytes[at] = byte;
            bytes
        };
        for (name, bytes) in [("a.png", png([9, 9], ::png::ColorType::Rgb, &[1, 2, 3])), ("a.svg", svg("<path d='M0 0H5V5z'/>"))] {
            prop_assert!(image(name, &spoiled(bytes)).ok().is_none_or(|image| image.pixels(16).is_some()));
        }
        prop_assert!(sound("a.wav", &spoiled(wav(0.1))).ok().is_none_or(|sound| sound.decode().is_some()));
    }
}
