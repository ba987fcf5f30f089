//! The ladder's opponents, and the plain faces of everyone else.

use egui::Color32;

use super::features::{Face, Gaze};
use super::{Expression, LINE, LINE_COLOR, Pose, outlined, outlined_oval, shaded};
use crate::ui::paint::canvas::{Canvas, rgb};

const CREAM: Color32 = rgb(0xfff1d8);
const GOLD: Color32 = rgb(0xffd24d);
const RED: Color32 = rgb(0xf04a5a);
const GLOSS: Color32 = Color32::from_rgba_premultiplied(130, 130, 130, 130);

/// A character's own color, and the function that draws it.
pub struct Character {
    pub color: Color32,
    pub draw: fn(&mut Canvas, Pose),
}

/// The character with this id. An unknown id is a nameless CPU.
pub fn find(id: &str) -> Character {
    let (color, draw): (u32, fn(&mut Canvas, Pose)) = match id {
        "mame" => (0x6fcf6a, sprout),
        "chiku" => (0xf0a058, hedgehog),
        "kaku" => (0x3fd0c8, robot),
        "sora" => (0x86b8ff, cloud),
        "tsurara" => (0x8fe3f5, penguin),
        "kagami" => (0xf06aa8, fox),
        "yagura" => (0xc4b454, tortoise),
        "ikazuchi" => (0xb07cff, drummer),
        "player" => (0x4aa8ff, player),
        _ => (0xff6e80, chip),
    };
    Character { color: rgb(color), draw }
}

fn sprout(canvas: &mut Canvas, pose: Pose) {
    let droop = if pose.expression == Expression::Lost { 0.8 } else { 0.1 * pose.sway };
    canvas.placed([0.0, -21.0], 1.0, droop, |canvas| {
        canvas.stroke("M0 2Q-2-6 1-13", 3.0 + 2.0 * LINE, LINE_COLOR);
        outlined(canvas, "M1-12C3-28 22-29 31-23 27-10 11-6 1-12Z", rgb(0x58c85a));
        outlined(canvas, "M0-12C-3-24-17-26-25-20-20-9-8-8 0-12Z", rgb(0x7edc64));
        canvas.stroke("M0 2Q-2-6 1-13Q9-20 20-20M0-12Q-7-18-15-18", 2.4, rgb(0x36964a));
    });
    shaded(canvas, "M0-23C22-23 35-6 35 13 35 32 20 38 0 38S-35 32-35 13C-35-6-22-23 0-23Z", rgb(0xc6ee8c));
    canvas.stroke("M-24-6Q-20-13-13-16", 3.5, GLOSS);
    outlined(canvas, "M-32 36H32L29 46Q28 49 24 49H-24Q-28 49-29 46Z", rgb(0xb85e40));
    outlined(
        canvas,
        "M-35 29H35Q38 29 38 32V36Q38 39 35 39H-35Q-38 39-38 36V32Q-38 29-35 29Z",
        rgb(0xe28658),
    );
    canvas.mirrored(|canvas| outlined_oval(canvas, [19.0, 29.0], [6.0, 4.5], rgb(0xc6ee8c)));
    Face::new([14.0, 4.0], 15.0, Gaze::Sleepy).draw(canvas, pose);
    if pose.expression == Expression::Calm {
        canvas.stroke("M34-19H40L34-12H40M41-33H49L41-24H49", 2.0, CREAM);
    }
}

fn hedgehog(canvas: &mut Canvas, pose: Pose) {
    const SPINES: &str = "M0-44L8-33 20-41 23-28 37-31 34-17 47-15 39-4 49 4 39 11 46 22 35 25 37 37 22 38 0 44\
        -22 38-37 37-35 25-46 22-39 11-49 4-39-4-47-15-34-17-37-31-23-28-20-41-8-33Z";
    let bristle = if pose.expression == Expression::Lost { 0.9 } else { 1.0 + 0.02 * pose.sway };
    canvas.placed([0.0, 0.0], bristle, 0.0, |canvas| outlined(canvas, SPINES, rgb(0x86503c)));
    canvas.placed([0.0, 3.0], 0.8 * bristle, 0.2, |canvas| canvas.fill(SPINES, rgb(0xb0744e)));
    canvas.mirrored(|canvas| {
        outlined_oval(canvas, [25.0, -13.0], [7.5, 7.5], CREAM);
        canvas.disc([25.0, -13.0], 3.5, rgb(0xffa8a8));
    });
    shaded(canvas, "M0-9C8-24 31-17 32 10 33 34 18 45 0 45S-33 34-32 10C-31-17-8-24 0-9Z", CREAM);
    canvas.mirrored(|canvas| outlined_oval(canvas, [17.0, 42.0 - pose.sway], [6.5, 5.0], rgb(0xffd4b8)));
    Face::new([14.5, 8.0], 24.0, Gaze::Keen).draw(canvas, pose);
    canvas.oval([0.0, 16.5], [4.6, 3.4], LINE_COLOR);
    canvas.oval([-1.2, 15.5], [1.5, 0.9], Color32::WHITE);
}

fn robot(canvas: &mut Canvas, pose: Pose) {
    let steel = rgb(0xc4d2e6);
    let dark = rgb(0x7c8cb0);
    canvas.placed([0.0, -28.0], 1.0, 0.15 * pose.sway, |canvas| {
        canvas.stroke("M0 0V-5L-3-7 3-10 0-12", LINE, steel);
        outlined_oval(canvas, [0.0, -16.0], [5.0, 5.0], RED);
    });
    outlined(canvas, "M-22 30H22Q27 30 27 35V49H-27V35Q-27 30-22 30Z", dark);
    for (x, color) in [(-10.0, RED), (0.0, GOLD), (10.0, rgb(0x58d668))] {
        canvas.disc([x, 42.0], 3.0, color);
    }
    canvas.mirrored(|canvas| outlined(canvas, "M36-9H43Q46-9 46-6V10Q46 13 43 13H36Z", GOLD));
    shaded(canvas, "M-30-29H30Q38-29 38-21V26Q38 34 30 34H-30Q-38 34-38 26V-21Q-38-29-30-29Z", steel);
    outlined(
        canvas,
        "M-24-19H24Q30-19 30-13V17Q30 23 24 23H-24Q-30 23-30 17V-13Q-30-19-24-19Z",
        rgb(0x16344c),
    );
    canvas.fill("M-27-12Q-27-16-23-16H-8L-27 5Z", GLOSS.gamma_multiply(0.2));
    canvas.mirrored(|canvas| canvas.disc([32.0, -24.0], 1.6, dark));
    Face { color: rgb(0x5cf2dc), ..Face::new([14.0, -2.0], 10.0, Gaze::Round) }.draw(canvas, pose);
}

fn cloud(canvas: &mut Canvas, pose: Pose) {
    let is_raining = matches!(pose.expression, Expression::Lost | Expression::Hurt);
    if is_raining {
        canvas.stroke("M-22 41L-25 48M-7 43L-10 50M9 43L6 50M24 41L21 48", 3.0, rgb(0x6ccbff));
    } else {
        const BOW: &str = "M-36 0C-36-52 36-52 36 0";
        canvas.placed([0.0, 0.0], 0.98, 0.0, |canvas| canvas.stroke(BOW, 15.0 + 2.0 * LINE, LINE_COLOR));
        for (scale, color) in [(1.11, 0xff7d92), (0.98, 0xffdc6a), (0.85, 0x6edcb0)] {
            canvas.placed([0.0, 0.0], scale, 0.0, |canvas| canvas.stroke(BOW, 5.4 / scale, rgb(color)));
        }
    }
    canvas.placed([0.0, 1.5 * pose.sway], 1.0, 0.0, |canvas| {
        let puffs = "M-20-12C-17-30 12-32 18-14 31-20 42-8 38 3 53 8 50 30 33 30 29 41 14 42 8 36 2 43-11 42-15 35\
            -23 41-34 37-35 29-52 27-52 6-39 2-42-9-30-18-20-12Z";
        shaded(canvas, puffs, if is_raining { rgb(0xb8c0dc) } else { rgb(0xf8fbff) });
        canvas.stroke("M-6-12C-4-19 6-18 5-12 4-9 0-10 1-12", 1.8, rgb(0xa8b8e8));
        Face::new([15.0, 8.0], 18.0, Gaze::Round).draw(canvas, pose);
    });
}

fn penguin(canvas: &mut Canvas, pose: Pose) {
    let coat = rgb(0x3c54a4);
    let ice = rgb(0xb4f0ff);
    canvas.mirrored(|canvas| {
        canvas.placed([30.0, 20.0], 1.0, -0.2 * pose.sway, |canvas| {
            outlined(canvas, "M0-4C10-2 17 10 17 20 8 20 0 14-3 8Z", coat);
        });
    });
    outlined(canvas, "M-14-28L-17-42-7-35 0-49 7-35 17-42 14-28Z", ice);
    shaded(
        canvas,
        "M0-32C24-32 34-14 34 6 34 20 38 30 34 40Q31 49 0 49T-34 40C-38 30-34 20-34 6-34-14-24-32 0-32Z",
        coat,
    );
    canvas.fill(
        "M0-8C5-23 28-20 28 4 28 18 22 22 24 36Q22 47 0 47T-24 36C-22 22-28 18-28 4-28-20-5-23 0-8Z",
        rgb(0xf8fbff),
    );
    canvas.stroke("M-22-20Q-17-26-10-27", 2.6, GLOSS);
    outlined(canvas, "M11 28L24 26 27 45 14 47Z", rgb(0xd03850));
    outlined(canvas, "M-34 18Q0 30 34 18 38 22 35 28 0 41-35 28-38 22-34 18Z", RED);
    canvas.stroke("M-20 25L-21 30M-7 27V32M7 27V32M20 25L21 30", 2.4, CREAM);
    Face { mouth: None, ..Face::new([14.0, -1.0], 0.0, Gaze::Round) }.draw(canvas, pose);
    if !matches!(pose.expression, Expression::Calm | Expression::Lost) {
        outlined(canvas, "M-6 9H6Q5 19 0 19T-6 9Z", rgb(0xe87048));
    }
    outlined(canvas, "M-8 8Q0 1 8 8 4 13 0 14-4 13-8 8Z", rgb(0xffb83c));
}

fn fox(canvas: &mut Canvas, pose: Pose) {
    let fur = rgb(0xff9646);
    canvas.placed([22.0, 44.0], 1.0, 0.1 * pose.sway, |canvas| {
        outlined(canvas, "M-4 3C22 8 32-12 24-32 16-24 0-20-4 3Z", fur);
        outlined(canvas, "M24-32Q28-22 26-13L20-17 17-13 13-23Q18-27 24-32Z", CREAM);
    });
    outlined(canvas, "M-16 24H16Q24 36 23 49H-23Q-24 36-16 24Z", rgb(0xc83c6c));
    let ear_droop =
        if matches!(pose.expression, Expression::Lost | Expression::Worried) { 0.35 } else { 0.0 };
    canvas.mirrored(|canvas| {
        canvas.placed([20.0, -16.0], 1.0, ear_droop, |canvas| {
            outlined(canvas, "M-13-4Q-4-24 12-32 19-14 12 8Z", fur);
            canvas.fill("M-4-5Q0-17 9-23 12-12 9 1Z", rgb(0x6a3048));
        });
    });
    const HEAD: &str = "M0-25C20-25 31-15 34 0L44 9 36 12 39 18C26 22 14 33 0 33S-26 22-39 18L-36 12-44 9-34 0C-31-15-20-25 0-25Z";
    canvas.fill(HEAD, fur);
    canvas.fill("M0 12C8 12 10 4 22 6Q32 8 44 9L36 12 39 18C26 22 14 33 0 33S-26 22-39 18L-36 12-44 9Q-32 8-22 6C-10 4-8 12 0 12Z", CREAM);
    canvas.stroke(HEAD, LINE, LINE_COLOR);
    canvas.fill("M0-21Q6-13 0-7-6-13 0-21Z", CREAM);
    outlined_oval(canvas, [0.0, 41.0], [8.5, 8.5], GOLD);
    canvas.disc([0.0, 41.0], 5.2, rgb(0xc8f0ff));
    canvas.stroke("M-2.5 42L1 38.5", 1.5, Color32::WHITE);
    Face::new([16.0, 1.0], 20.0, Gaze::Sly).draw(canvas, pose);
    canvas.fill("M-4.5 12Q0 10 4.5 12 3 17 0 17T-4.5 12Z", LINE_COLOR);
}

fn tortoise(canvas: &mut Canvas, pose: Pose) {
    let skin = rgb(0xb4d884);
    let roof = rgb(0x4c6ca8);
    outlined(canvas, "M-11-30H11V-15H-11ZM-7-42H7V-32H-7Z", CREAM);
    outlined(
        canvas,
        "M-20-28Q-12-29-9-35H9Q12-29 20-28 0-24-20-28ZM-14-41Q-5-43 0-50 5-43 14-41 0-38-14-41Z",
        roof,
    );
    canvas.stroke("M-4-23V-21M4-23V-21", 2.4, LINE_COLOR);
    canvas.mirrored(|canvas| outlined_oval(canvas, [33.0, 41.0], [10.0, 7.5], skin));
    shaded(canvas, "M0-19C30-19 45 4 45 31H-45C-45 4-30-19 0-19Z", rgb(0x8a6a3c));
    canvas.mirrored(|canvas| {
        canvas.stroke("M11-17L16-7 29-5M16-7L12 2M29-5L31-7M29-5L33 12 42 14M33 12L26 22", 1.8, rgb(0x503830))
    });
    outlined(canvas, "M-45 28H45Q49 28 49 32T45 37H-45Q-49 36-49 32T-45 28Z", rgb(0xe0c070));
    // When things go badly he draws his head in.
    let is_hiding = matches!(pose.expression, Expression::Hurt | Expression::Lost);
    canvas.placed([0.0, 22.0 + pose.sway], if is_hiding { 0.78 } else { 0.92 }, 0.0, |canvas| {
        shaded(canvas, "M0-25C19-25 29-12 29 3 29 19 16 25 0 25S-29 19-29 3C-29-12-19-25 0-25Z", skin);
        outlined(canvas, "M-7 21Q0 18 7 21 5 28 0 30-5 28-7 21Z", Color32::WHITE);
        Face::new([13.0, -1.0], 10.0, Gaze::Sleepy).draw(canvas, pose);
        canvas.mirrored(|canvas| outlined(canvas, "M5-13C12-20 26-16 30-3 22-9 14-8 6-8Z", Color32::WHITE));
    });
}

fn drummer(canvas: &mut Canvas, pose: Pose) {
    let skin = rgb(0xff7a6a);
    canvas.stroke("M-40 14C-48-56 48-56 40 14", 2.6, GOLD);
    canvas.mirrored(|canvas| {
        for at in [[41.0, 4.0], [36.0, -22.0], [15.0, -40.0]] {
            outlined_oval(canvas, at, [8.5, 8.5], rgb(0xb03c48));
            canvas.disc(at, 5.4, CREAM);
            canvas.disc(at, 2.0, LINE_COLOR);
        }
    });
    outlined(
        canvas,
        "M-28 22L-37 12-31 6-36-6-26-8-27-21-16-19-11-31 0-24 11-31 16-19 27-21 26-8 36-6 31 6 37 12 28 22Z",
        rgb(0xf4f0ff),
    );
    canvas.mirrored(|canvas| outlined(canvas, "M11-11Q15-20 21-27 25-16 21-7Z", GOLD));
    shaded(canvas, "M0-14C20-14 29 0 29 16 29 34 16 42 0 42S-29 34-29 16C-29 0-20-14 0-14Z", skin);
    outlined(canvas, "M3-22L-7-8H-1L-4 3 8-11H2L7-22Z", GOLD);
    Face::new([13.5, 13.0], 26.0, Gaze::Keen).draw(canvas, pose);
    for side in [-1.0, 1.0] {
        canvas.placed([side * 33.0, 41.0], 1.0, side * 0.4 + 0.25 * pose.sway, |canvas| {
            outlined(canvas, "M-2.2 4L-3-20Q0-24 3-20L2.2 4Z", rgb(0xf0cc90));
            outlined_oval(canvas, [0.0, 0.0], [7.0, 6.5], skin);
        });
    }
}

fn player(canvas: &mut Canvas, pose: Pose) {
    canvas.placed([32.0, -10.0], 1.0, 0.15 * pose.sway, |canvas| {
        outlined(canvas, "M0 0Q6-13 16-14 16-3 0 0ZM0 0Q12-1 17 8 6 11 0 0Z", RED);
    });
    shaded(canvas, "M0-35C24-35 39-12 39 13 39 36 22 45 0 45S-39 36-39 13C-39-12-24-35 0-35Z", rgb(0xffe078));
    canvas.stroke("M-18-25Q-13-29-7-30", 3.0, Color32::WHITE);
    outlined(canvas, "M-30-18Q0-25 30-18 34-13 36-6 0-13-36-6-34-13-30-18Z", RED);
    canvas.disc([0.0, -15.5], 3.4, Color32::WHITE);
    Face::new([15.0, 9.0], 21.0, Gaze::Round).draw(canvas, pose);
}

fn chip(canvas: &mut Canvas, pose: Pose) {
    const PINS: &str = "M-44-14H44M-44 4H44M-44 22H44M-18-40V46M0-40V46M18-40V46";
    canvas.stroke(PINS, 5.0 + 2.0 * LINE, LINE_COLOR);
    canvas.stroke(PINS, 5.0, GOLD);
    shaded(canvas, "M-22-32H22Q36-32 36-18V25Q36 39 22 39H-22Q-36 39-36 25V-18Q-36-32-22-32Z", rgb(0xc0b4f4));
    canvas.stroke("M-28-15Q-28-24-19-24", 3.2, GLOSS);
    Face::new([14.5, 1.0], 14.0, Gaze::Keen).draw(canvas, pose);
}
