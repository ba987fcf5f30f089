//! Each scene, drawn from back to front.

use std::f32::consts::{PI, TAU};

use egui::{Color32, Vec2, vec2};

use crate::ui::paint::canvas::{Brush, Canvas, SPARKLE, rgb, scatter};

/// The width and height of every scene, in its own units.
pub const SIZE: Vec2 = vec2(160.0, 90.0);

/// The silhouettes of blobs that sit at the origin: a round one, a drop and a cat.
const BLOBS: [&str; 3] = [
    "M0-9C7-9 7 0 0 0S-7-9 0-9Z",
    "M0-11C2-8 5-7 5-4 5 1.3-5 1.3-5-4-5-7-2-8 0-11Z",
    "M-4-10.5L-1.5-8.6H1.5L4-10.5C6-4 6 0 0 0S-6-4-4-10.5Z",
];
const CLOUD: &str =
    "M-12 0C-15 0-15-3.5-11-3.5-10-7-5-7-4-5-2-10 5-9 6-4.5 9-6 12-4 11.5-2.5 15-2.5 15 0 12 0Z";

/// A gradient between two colors at two heights.
fn gradient(heights: [f32; 2], from: u32, to: u32) -> Brush {
    Brush::Gradient(heights, [rgb(from), rgb(to)])
}

fn translucent(color: u32, opacity: f32) -> Color32 {
    rgb(color).gamma_multiply(opacity)
}

fn sky(canvas: &mut Canvas, [top, middle, bottom]: [u32; 3]) {
    canvas.fill("M-1-1H161V46H-1Z", gradient([0.0, 45.0], top, middle));
    canvas.fill("M-1 45H161V91H-1Z", gradient([45.0, 90.0], middle, bottom));
}

/// Scatters stars from the top down to the height `lowest`.
fn stars(canvas: &mut Canvas, count: usize, lowest: f32) {
    for number in 0..count {
        let [x, y, size] = scatter(number);
        let at = [160.0 * x, lowest * y];
        let color = translucent(0xe0e4ff, (0.2 + 0.4 * size) * (1.0 - 0.6 * y));
        if number % 9 == 0 {
            canvas.placed(at, 0.5 + 0.5 * size, 0.0, |canvas| canvas.fill(SPARKLE, color));
        } else {
            canvas.disc(at, 0.08 + 0.12 * size, color);
        }
    }
}

/// Draws a cloud for each x, y and scale in `places`.
fn clouds(canvas: &mut Canvas, places: &[[f32; 3]], color: Color32) {
    for &[x, y, scale] in places {
        canvas.placed([x, y], scale, 0.0, |canvas| canvas.fill(CLOUD, color));
    }
}

fn fireflies(canvas: &mut Canvas, color: u32) {
    for number in 200..222 {
        let [x, y, size] = scatter(number);
        let at = [160.0 * x, 48.0 + 38.0 * y];
        canvas.glow(at, [1.0 + size; 2], translucent(color, 0.25));
        canvas.disc(at, 0.16, translucent(color, 0.6));
    }
}

/// Draws the silhouette of a blob, with eyes.
fn onlooker(canvas: &mut Canvas, at: [f32; 2], scale: f32, kind: usize, [body, eyes]: [Color32; 2]) {
    canvas.placed(at, scale, 0.25 * (scatter::<1>(kind)[0] - 0.5), |canvas| {
        canvas.fill(BLOBS[kind % BLOBS.len()], body);
        canvas.mirrored(|canvas| canvas.oval([1.7, -5.0], [0.6, 0.9], eyes));
    });
}

/// Paper lanterns on a string that sags from one point to another.
fn lanterns(canvas: &mut Canvas, from: Vec2, to: Vec2) {
    canvas.transformed(from, [(to - from) / 60.0, Vec2::Y], |canvas| {
        canvas.stroke("M0 0Q30 14 60 0", 0.15, rgb(0x120e2c));
    });
    for (index, color) in (1..7_u8).zip([0xb85a58, 0xb88648, 0xa05490].into_iter().cycle()) {
        let along = f32::from(index) / 7.0;
        let at = from + along * (to - from) + vec2(0.0, 28.0 * along * (1.0 - along) + 2.0);
        canvas.glow(at, [6.0; 2], translucent(color, 0.3));
        canvas.placed(at, 1.0, 0.0, |canvas| {
            canvas.fill("M-.7-2.1H.7V2.1H-.7Z", rgb(0x1c1438));
            canvas.oval([0.0, 0.0], [1.5, 1.75], translucent(color, 0.8));
            canvas.oval([0.0, 0.0], [0.7, 1.6], translucent(0xffd890, 0.16));
        });
    }
}

/// Roofs and lanterns under the moon.
pub fn town(canvas: &mut Canvas) {
    const HOUSE: &str = "M-5 20V0H-7.5Q-4-1.5-3-4H3Q4-1.5 7.5 0H5V20Z";
    sky(canvas, [0x131238, 0x302268, 0x863c7c]);
    stars(canvas, 130, 60.0);
    canvas.glow([122.0, 30.0], [34.0; 2], translucent(0x9a80e0, 0.25));
    canvas.disc([122.0, 30.0], 11.0, gradient([19.0, 41.0], 0x685aa8, 0x544490));
    for (at, radius) in [([118.0, 27.0], 2.2), ([126.0, 33.0], 1.5), ([120.5, 35.5], 1.0)] {
        canvas.disc(at, radius, translucent(0x302268, 0.2));
    }
    clouds(canvas, &[[134.0, 41.0, 1.1], [30.0, 44.0, 1.3], [78.0, 33.0, 0.7]], translucent(0x583e90, 0.5));
    canvas.fill(
        "M-1 66Q14 52 30 61T62 62Q76 54 92 63T128 60Q146 50 161 62V91H-1Z",
        gradient([52.0, 90.0], 0x3c2870, 0x522c72),
    );
    for (row, base, color) in [(0, 70.0, 0x2c1e58), (1, 79.0, 0x1a143c)] {
        for number in 0..14 {
            let [shift, rise, size, light] = scatter(40 * row + number);
            let at = [12.4 * number as f32 + 4.0 * shift - 3.0, base + 6.0 * rise];
            canvas.placed(at, 0.75 + 0.3 * size + 0.2 * row as f32, 0.0, |canvas| {
                canvas.fill(HOUSE, rgb(color));
                canvas.fill("M-3 2H-1V4.4H-3ZM1 2H3V4.4H1Z", translucent(0xffb860, 0.4 * light));
                if number % 4 == 1 && row == 1 {
                    onlooker(canvas, [0.0, -3.8], 0.4, number / 4, [rgb(color), translucent(0xffe0a0, 0.6)]);
                }
            });
        }
    }
    lanterns(canvas, vec2(-4.0, 12.0), vec2(58.0, -5.0));
    lanterns(canvas, vec2(104.0, -6.0), vec2(164.0, 8.0));
}

/// Hills at sunset.
pub fn meadow(canvas: &mut Canvas) {
    sky(canvas, [0x14224c, 0x22486c, 0x84646c]);
    stars(canvas, 40, 30.0);
    canvas.glow([46.0, 62.0], [56.0, 34.0], translucent(0xffa870, 0.24));
    canvas.disc([46.0, 62.0], 9.0, translucent(0xffb880, 0.25));
    clouds(
        canvas,
        &[[24.0, 26.0, 1.2], [96.0, 18.0, 0.8], [136.0, 36.0, 1.4], [70.0, 42.0, 0.6]],
        translucent(0x7090c0, 0.17),
    );
    canvas.fill("M-1 60Q20 54 46 63T100 60 161 56V91H-1Z", gradient([54.0, 80.0], 0x265262, 0x1e4458));
    for [x, y, scale] in [[14.0, 59.0, 0.8], [112.0, 59.0, 0.7], [120.0, 58.0, 1.0], [146.0, 56.0, 1.3]] {
        canvas.placed([x, y], scale, 0.0, |canvas| {
            canvas.fill("M-.6 2V-4C-7-3-6-9-3.5-9.5-3-14 3-14 3.5-9.5 6-9 7-3 .6-4V2Z", rgb(0x1e4856));
        });
    }
    canvas.fill("M-1 74Q30 62 70 72T161 66V91H-1Z", gradient([64.0, 90.0], 0x1e5250, 0x163c46));
    canvas.fill("M-1 80Q36 88 84 81T161 82V91H-1Z", rgb(0x12323a));
    for number in 0..16 {
        let [x, y, size] = scatter(number + 60);
        canvas.placed(
            [10.0 * (number as f32 + x), 86.0 + 4.0 * y],
            0.5 + 0.6 * size,
            0.4 * x - 0.2,
            |canvas| {
                canvas.stroke("M0 0V-4", 0.4, rgb(0x266050));
                canvas.mirrored(|canvas| canvas.fill("M0-4Q.5-7 4-6.5 3.5-3.5 0-4Z", rgb(0x266050)));
            },
        );
    }
    for (kind, at) in [[27.0, 69.5], [32.5, 69.0]].into_iter().enumerate() {
        onlooker(canvas, at, 0.5 - 0.15 * kind as f32, kind, [rgb(0x163c46), translucent(0xffe0a0, 0.6)]);
    }
    fireflies(canvas, 0xe0ffa0);
}

/// A mountain lake at night.
pub fn lake(canvas: &mut Canvas) {
    const PEAKS: &str = "M-1 0V-12L12-20 24-11 34-15 52-3 84-5Q108-12 120-29H128Q140-12 161-7V0Z";
    sky(canvas, [0x0e1234, 0x20306c, 0x4c4894]);
    stars(canvas, 150, 52.0);
    canvas.glow([34.0, 20.0], [22.0; 2], translucent(0x90a8ff, 0.2));
    canvas.fill("M35 13A7 7 0 1 0 41 23 6.2 6.2 0 0 1 35 13Z", translucent(0xd8e0ff, 0.45));
    canvas.placed([0.0, 64.0], 1.0, 0.0, |canvas| {
        canvas.fill(PEAKS, gradient([-29.0, 0.0], 0x1c245a, 0x262e6a));
        canvas.fill(
            "M120-29H128Q130.5-24.5 134-21L130-22 127.5-19 124-22.5 120-19 118-22 113.5-21Q117.5-25 120-29Z",
            translucent(0xb0c0ff, 0.22),
        );
        canvas.fill("M-1 0H161V27H-1Z", gradient([0.0, 26.0], 0x2a387a, 0x10163c));
        canvas.transformed([0.0, 0.0], [Vec2::X, -0.6 * Vec2::Y], |canvas| {
            canvas.fill(PEAKS, translucent(0x121844, 0.45))
        });
    });
    clouds(canvas, &[[104.0, 52.0, 0.9], [148.0, 47.0, 0.7]], translucent(0x6070c0, 0.2));
    for number in 0..46 {
        let [x, y, size] = scatter(number + 300);
        let across = if number < 18 { 34.0 + (x - 0.5) * (6.0 + 16.0 * y) } else { 160.0 * x };
        canvas.oval([across, 65.0 + 24.0 * y], [1.5 + 4.0 * size, 0.14], translucent(0xb0c0ff, 0.16));
    }
    for number in 0..18 {
        let [x, lean, size] = scatter(number + 400);
        let across = if number % 2 == 0 { 30.0 * x } else { 160.0 - 30.0 * x };
        canvas.placed([across, 92.0], 0.7 + 0.7 * size, 0.4 * lean - 0.2, |canvas| {
            canvas.stroke("M0 0Q-.5-8 .5-16", 0.3, rgb(0x0a0e28));
            canvas.stroke("M.2-12.5L.45-15", 0.9, rgb(0x0a0e28));
        });
    }
    fireflies(canvas, 0xa0e0ff);
}

/// A bamboo grove.
pub fn bamboo(canvas: &mut Canvas) {
    sky(canvas, [0x0c222c, 0x184446, 0x205048]);
    canvas.glow([84.0, 30.0], [70.0, 56.0], translucent(0x90e0b0, 0.13));
    for (layer, count, width, color) in
        [(0, 22, 0.55, 0x1a4646), (1, 12, 0.9, 0x12363a), (2, 6, 1.5, 0x0a222a)]
    {
        for number in 0..count {
            let [x, lean, offset] = scatter(100 * layer + number);
            let along = (number as f32 + x) / count as f32;
            // The nearest stand aside, to leave the middle clear.
            let across = if layer == 2 { 56.0 * along + 104.0 * along.round() } else { 160.0 * along };
            canvas.placed([across, 92.0 + 8.0 * offset], width, 0.12 * (lean - 0.5), |canvas| {
                stalk(canvas, (9.0 / width) as usize + 1, number, rgb(color));
            });
        }
    }
    canvas.fill("M-1 85Q30 80 70 86T161 83V91H-1Z", rgb(0x091e26));
    fireflies(canvas, 0xd8ffa0);
}

fn stalk(canvas: &mut Canvas, joints: usize, seed: usize, color: Color32) {
    for joint in 0..joints {
        canvas.placed([0.0, -12.0 * joint as f32], 1.0, 0.0, |canvas| {
            canvas.fill("M-1.4 0Q-.9-6-1.4-11.7H1.4Q.9-6 1.4 0Z", color);
            let [chance, angle] = scatter(31 * seed + joint);
            if chance < 0.3 && joint > 2 {
                canvas.placed([0.0, 0.0], 1.0, PI * angle.round() + angle - 0.5, |canvas| {
                    canvas.fill("M0 0Q5-3 11-1.5 5 0 0 0ZM2 0Q7 0 11 4 5 3 2 0ZM1 0Q4-5 8-6 6-2 1 0Z", color);
                });
            }
        });
    }
}

/// Planets, seen from a moon.
pub fn space(canvas: &mut Canvas) {
    sky(canvas, [0x0a0a26, 0x181448, 0x1c2c68]);
    canvas.glow([40.0, 30.0], [60.0, 34.0], translucent(0xb048c0, 0.24));
    canvas.glow([112.0, 52.0], [64.0, 36.0], translucent(0x3088e0, 0.2));
    stars(canvas, 240, 90.0);
    canvas.placed([132.0, 26.0], 1.0, -0.35, |canvas| {
        canvas.stroke("M-19 0A19 4.5 0 0 1 19 0", 1.6, rgb(0x443c80));
        canvas.disc([0.0, 0.0], 10.0, gradient([-10.0, 10.0], 0x74488c, 0x2c205c));
        canvas.stroke("M-8.2-4.5Q0-2.5 8.2-4.5M-9.3-1Q0 1.2 9.3-1", 0.9, translucent(0x201450, 0.25));
        canvas.stroke("M-19 0A19 4.5 0 0 0 19 0", 1.6, rgb(0x544a94));
    });
    canvas.disc([26.0, 52.0], 3.5, gradient([48.0, 56.0], 0x386c90, 0x1c2458));
    canvas.ray([30.0, 20.0], [-0.52, -0.42], 26.0, translucent(0xc0e0ff, 0.4));
    canvas.disc([30.0, 20.0], 0.4, translucent(0xe0f0ff, 0.7));
    canvas.glow([80.0, 86.0], [120.0, 20.0], translucent(0x50b0ff, 0.3));
    canvas.fill("M-1 88Q80 66 161 88V91H-1Z", gradient([77.0, 92.0], 0x20306c, 0x101640));
    for [x, y, size] in [[34.0, 86.0, 4.0], [58.0, 82.0, 2.5], [104.0, 85.0, 5.0], [130.0, 87.0, 2.5]] {
        canvas.oval([x, y], [size, size / 4.0], translucent(0x0a0e30, 0.45));
    }
}

/// A crowd under flags and spotlights.
pub fn arena(canvas: &mut Canvas) {
    sky(canvas, [0x18103c, 0x381c60, 0x702c64]);
    canvas.glow([10.0, 50.0], [80.0, 70.0], translucent(0x2878f0, 0.42));
    canvas.glow([150.0, 50.0], [80.0, 70.0], translucent(0xf03868, 0.36));
    for ray in 0..18_u8 {
        let angle = TAU * f32::from(ray) / 18.0;
        canvas.ray([80.0, 50.0], [angle, angle + 0.16], 120.0, translucent(0xffd0ff, 0.075));
    }
    stars(canvas, 60, 50.0);
    for (x, color) in [(-2.0, 0x4070c8), (80.0, 0xb84870)] {
        canvas.placed([x, 0.0], 1.0, 0.0, |canvas| {
            canvas.stroke("M0 3Q41 17 82 3", 0.2, rgb(0x120e2c));
            for (flag, color) in (1..16_u8).zip([color, 0xa88458, 0x7058b0].into_iter().cycle()) {
                let along = f32::from(flag) / 16.0;
                let at = [82.0 * along, 3.0 + 28.0 * along * (1.0 - along)];
                canvas.placed(at, 1.0, 0.34 * (1.0 - 2.0 * along), |canvas| {
                    canvas.fill("M-1.8 0H1.8L0 4Z", translucent(color, 0.55));
                });
            }
        });
    }
    for (row, base, color) in [(0, 79.0, 0x301c58), (1, 85.0, 0x221646), (2, 91.5, 0x140e30)] {
        let scale = 0.6 + 0.16 * row as f32;
        for number in 0..(17.0 / scale) as usize {
            let [x, y, kind] = scatter(50 * row + number);
            let across = 10.0 * scale * (number as f32 + 0.3 * x);
            let at = [across, base + y - 7.0 * (across / 80.0 - 1.0).powi(2) + 2.0];
            canvas.oval([at[0], at[1] + 7.0], [9.0, 9.0], rgb(color));
            onlooker(canvas, at, scale, (99.0 * kind) as usize, [rgb(color), translucent(0xffe0c0, 0.3)]);
        }
    }
}

/// Sketches of blobs and blocks on squared paper.
pub fn blueprint(canvas: &mut Canvas) {
    let chalk = rgb(0x304888);
    sky(canvas, [0x121c48, 0x18285c, 0x142050]);
    for line in 0..40_u8 {
        let at = 4.0 * f32::from(line);
        let color = translucent(0x80a8ff, if line % 5 == 0 { 0.1 } else { 0.04 });
        canvas.placed([at, 0.0], 1.0, 0.0, |canvas| canvas.fill("M0 0H.14V90H0Z", color));
        canvas.placed([0.0, at], 1.0, 0.0, |canvas| canvas.fill("M0 0H160V.14H0Z", color));
    }
    for (kind, [x, y, scale]) in
        [[30.0, 80.0, 2.6], [62.0, 28.0, 1.5], [128.0, 40.0, 2.4]].into_iter().enumerate()
    {
        canvas.placed([x, y], scale, 0.0, |canvas| {
            canvas.stroke(BLOBS[kind], 0.14, chalk);
            canvas.stroke("M-5 1.5H5M-5 1V2M5 1V2M7-9V0M6.5-9H7.5M6.5 0H7.5M-1-3Q0-2 1-3", 0.1, chalk);
            canvas.mirrored(|canvas| canvas.oval([1.7, -5.0], [0.5, 0.8], chalk));
        });
    }
    canvas.stroke(
        "M104 68H128V76H120V84H112V76H104ZM112 68V76H120V68M12 16H20V32H28V40H12ZM12 24H20M12 32H20V40",
        0.3,
        chalk,
    );
    canvas.stroke(
        "M138 84L156 56V84ZM146 80L152 70V80ZM70 78A14 14 0 0 1 94 62M91 59L94 62 90 63.5",
        0.3,
        chalk,
    );
}
