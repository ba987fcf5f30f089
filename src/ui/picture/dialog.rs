//! The Share dialog: a position's picture, and the GIFs that can be made of its game.

use std::ops::Range;
use std::sync::mpsc::{self, Receiver};

use egui::{Button, Image, Slider, TextureHandle, TextureOptions, Ui, Vec2, vec2};

use super::saving::Saving;
use super::still::Developed;
use super::{Film, Span, Still};
use crate::mods::game::Session;
use crate::text::words::clock;
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

const PREVIEW: Vec2 = vec2(220.0, 300.0);

pub struct ShareDialog {
    name: String,
    developing: Receiver<Result<Developed, String>>,
    picture: Option<Result<(Developed, TextureHandle), String>>,
    /// Each with its button's words.
    films: Vec<(&'static str, Film, Span)>,
    part: Option<Part>,
    saving: Option<Saving>,
}

/// A stretch of a replay, in seconds.
struct Part {
    film: Film,
    chosen: Range<u32>,
    length: u32,
}

impl ShareDialog {
    pub fn new(still: Still) -> Self {
        let (name, (sender, developing)) = (still.config.level.name().to_owned(), mpsc::channel());
        // Its mods have to run first, and they may take their time.
        std::thread::spawn(move || drop(sender.send(still.develop())));
        Self { name, developing, picture: None, films: Vec::new(), part: None, saving: None }
    }

    pub fn offering(mut self, label: &'static str, film: Film, span: Span) -> Self {
        self.films.push((label, film, span));
        self
    }

    /// If anything has popped in the game of `session`.
    pub fn offering_its_chain(self, film: Film, session: &Session) -> Self {
        let has_links = session.record().is_some_and(|record| record.state.best_chain > 0);
        if has_links { self.offering(t!("GIF of the best chain"), film, Span::BestChain) } else { self }
    }

    /// Lets any part of a film be chosen, starting with the ten seconds up to `frame`.
    pub fn offering_a_part(self, film: Film, frame: u32, length: u32) -> Self {
        let length = length.div_ceil(60);
        let end = frame.div_ceil(60).max(10).min(length);
        Self { part: Some(Part { film, chosen: end.saturating_sub(10)..end, length }), ..self }
    }

    /// Says whether it has been closed.
    pub fn show(&mut self, ui: &Ui, shell: &mut Shell) -> bool {
        if let Ok(developed) = self.developing.try_recv() {
            let load =
                |it: &Developed| ui.ctx().load_texture("share", it.raster.to_image(), TextureOptions::LINEAR);
            self.picture = Some(developed.map(|developed| {
                let texture = load(&developed);
                (developed, texture)
            }));
        }
        let mut is_closed = false;
        let is_dismissed = widgets::dialog(ui, t!("Share as a picture"), |ui| {
            ui.horizontal_top(|ui| {
                ui.allocate_ui(PREVIEW, |ui| ui.vertical(|ui| self.preview(ui)));
                ui.add_enabled_ui(self.saving.is_none(), |ui| {
                    ui.vertical_centered_justified(|ui| self.buttons(ui, shell))
                });
            });
            let note = t!(
                "The saved picture is the level too: drop it on Ochimono to play. Send it as a file, or that part may be lost."
            );
            widgets::note(ui, note, theme::DIM);
            match &self.saving {
                Some(saving) if saving.show(ui, shell).is_some() => self.saving = None,
                Some(_) => {}
                None => drop(ui.horizontal(|ui| {
                    if ui.button(t!("Open the pictures folder")).clicked() {
                        shell.open_folder(&shell.store.pictures_folder());
                    }
                    is_closed = ui.button(t!("Close")).clicked();
                })),
            }
        });
        is_closed || is_dismissed
    }

    fn preview(&self, ui: &mut Ui) {
        ui.set_min_size(PREVIEW);
        match &self.picture {
            None => ui.spinner(),
            Some(Ok((_, texture))) => ui.add(Image::new(texture).fit_to_exact_size(PREVIEW).corner_radius(8)),
            Some(Err(cause)) => widgets::note(ui, cause, theme::BAD),
        };
    }

    fn buttons(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let ready =
            self.picture.as_ref().and_then(|picture| picture.as_ref().ok()).map(|(developed, _)| developed);
        let mut chosen = |label: &str| {
            ready.filter({
                let is_clicked = ui.add_enabled(ready.is_some(), Button::new(label)).clicked();
                move |_| is_clicked
            })
        };
        let (copied, saved) = (chosen(t!("Copy image")), chosen(t!("Save as PNG")));
        if let Some(developed) = copied {
            ui.ctx().copy_image(developed.raster.to_image());
            shell.tell(t!("Copied the image"));
        }
        if let Some(png) = saved.map(|developed| developed.png.clone()) {
            self.saving = Some(Saving::start(&shell.store, &self.name, "png", |_| Ok(png)));
        }
        let mut wanted = None;
        for (label, film, span) in &self.films {
            if ui.button(*label).clicked() {
                wanted = Some((film.clone(), span.clone()));
            }
        }
        if let Some((film, span)) = self.part.as_mut().and_then(|part| part.show(ui)).or(wanted) {
            self.saving = Some(Saving::start(&shell.store, &self.name, "gif", move |progress| {
                film.gif(&span, progress)
            }));
        }
    }
}

impl Part {
    fn show(&mut self, ui: &mut Ui) -> Option<(Film, Span)> {
        let Range { start, end } = &mut self.chosen;
        let mut slider = |name: &str, seconds: &mut u32, range| {
            let label = ui.weak(format!("{name} {}", clock(60 * *seconds)));
            ui.spacing_mut().slider_width = ui.available_width();
            ui.add(Slider::new(seconds, range).show_value(false)).labelled_by(label.id).changed()
        };
        if slider(t!("From"), start, 0..=self.length.saturating_sub(1)) {
            *end = (*start + 1).max(*end);
        }
        if slider(t!("To"), end, 1..=self.length.max(1)) {
            *start = (*end - 1).min(*start);
        }
        ui.button(t!("GIF of this part"))
            .clicked()
            .then(|| (self.film.clone(), Span::Frames(60 * *start..60 * *end)))
    }
}
