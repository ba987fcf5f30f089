//! The Share dialog: a position's picture, and the GIFs that can be made of its game.

use std::ops::{Range, RangeInclusive};

use egui::{Button, Image, Slider, TextureHandle, TextureOptions, Ui, Vec2, vec2};

use super::film::MakeGif;
use super::saving::{Destination, Saving};
use super::still::{MakePicture, Picture};
use super::{Film, Solution, Span, Still};
use crate::host::{IS_BROWSER, Job};
use crate::mods::game::Session;
use crate::play::realtime::FRAMES_PER_SECOND;
use crate::text::words::clock;
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

const PREVIEW_SIZE: Vec2 = vec2(220.0, 300.0);

/// The length of the part of a replay that is chosen at first.
const USUAL_PART_SECONDS: u32 = 10;

pub struct ShareDialog {
    still: Still,
    /// Whether the saved picture is to carry the level's solution.
    includes_solution: bool,
    preview: Preview,
    /// The GIFs on offer, each with the words of its button.
    gifs: Vec<(&'static str, MakeGif)>,
    part: Option<Part>,
    saving: Option<Saving<MakeGif>>,
}

enum Preview {
    Making(Job<MakePicture>),
    Ready(Picture, TextureHandle),
    Failed(String),
}

/// A stretch of a replay that the user chooses. Its times are in seconds.
struct Part {
    film: Film,
    chosen: Range<u32>,
    length: u32,
}

impl ShareDialog {
    pub fn new(still: Still) -> Self {
        let preview = Preview::Making(Job::start(MakePicture(still.clone(), Solution::LeftOut)));
        Self { still, includes_solution: false, preview, gifs: Vec::new(), part: None, saving: None }
    }

    /// Adds a button that saves a GIF.
    pub fn offering(mut self, label: &'static str, film: Film, span: Span) -> Self {
        self.gifs.push((label, MakeGif(film, span)));
        self
    }

    /// Adds a button for the GIF of the best chain, if anything has popped in the game of `session`.
    pub fn offering_its_chain(self, film: Film, session: &Session) -> Self {
        let has_links = session.record().is_some_and(|record| record.state.best_chain > 0);
        if has_links { self.offering(t!("GIF of the best chain"), film, Span::BestChain) } else { self }
    }

    /// Lets any part of a film of `length` frames be chosen. At first it is the ten seconds up to `frame`.
    pub fn offering_a_part(mut self, film: Film, frame: u32, length: u32) -> Self {
        let length = length.div_ceil(FRAMES_PER_SECOND);
        let end = frame.div_ceil(FRAMES_PER_SECOND).max(USUAL_PART_SECONDS).min(length);
        self.part = Some(Part { film, chosen: end.saturating_sub(USUAL_PART_SECONDS)..end, length });
        self
    }

    /// Returns whether the dialog has been closed.
    pub fn show(&mut self, ui: &Ui, shell: &mut Shell) -> bool {
        self.preview.poll(ui.ctx());
        let mut is_closed = false;
        let is_dismissed = widgets::dialog(ui, t!("Share as a picture"), |ui| {
            widgets::side_by_side(ui, |ui| {
                ui.allocate_ui(PREVIEW_SIZE, |ui| ui.vertical(|ui| self.preview.show(ui)));
                ui.add_enabled_ui(self.saving.is_none(), |ui| {
                    ui.vertical_centered_justified(|ui| {
                        self.picture_buttons(ui, shell);
                        self.gif_buttons(ui);
                    })
                });
            });
            let note = t!(
                "The saved picture is the level too: drop it on Ochimono to play. Send it as a file, or that part may be lost."
            );
            widgets::note(ui, note, theme::DIM);
            self.solution_checkbox(ui);
            if self.saving.is_some() {
                self.saving.take_if(|saving| saving.show(ui, shell));
                return;
            }
            ui.horizontal(|ui| {
                if !IS_BROWSER && ui.button(t!("Open the pictures folder")).clicked() {
                    shell.open_folder(&shell.store.pictures_folder());
                }
                is_closed = ui.button(t!("Close")).clicked();
            });
        });
        is_closed || is_dismissed
    }

    fn solution_checkbox(&mut self, ui: &mut Ui) {
        if !self.still.can_carry_solution() {
            return;
        }
        if ui.checkbox(&mut self.includes_solution, t!("Include the solution in the PNG")).changed() {
            let solution = if self.includes_solution { Solution::Included } else { Solution::LeftOut };
            self.preview = Preview::Making(Job::start(MakePicture(self.still.clone(), solution)));
        }
    }

    fn destination(&self, extension: &'static str) -> Destination {
        Destination::Pictures { name: self.still.config.level.name().to_owned(), extension }
    }

    fn picture_buttons(&self, ui: &mut Ui, shell: &mut Shell) {
        let is_ready = matches!(self.preview, Preview::Ready(..));
        let copy = ui.add_enabled(is_ready, Button::new(t!("Copy image")));
        let save = ui.add_enabled(is_ready, Button::new(t!("Save as PNG")));
        let Preview::Ready(picture, _) = &self.preview else { return };
        if copy.clicked() {
            ui.ctx().copy_image(picture.raster.to_image());
            shell.show_notice(t!("Copied the image"));
        }
        if save.clicked() {
            self.destination("png").save(&picture.png, shell);
        }
    }

    fn gif_buttons(&mut self, ui: &mut Ui) {
        let mut wanted = None;
        for (label, gif) in &self.gifs {
            if ui.button(*label).clicked() {
                wanted = Some(gif.clone());
            }
        }
        if let Some(part) = &mut self.part {
            part.show_sliders(ui);
            if ui.button(t!("GIF of this part")).clicked() {
                wanted = Some(part.gif());
            }
        }
        if let Some(gif) = wanted {
            self.saving = Some(Saving::start(self.destination("gif"), gif));
        }
    }
}

impl Preview {
    fn poll(&mut self, ctx: &egui::Context) {
        let Self::Making(job) = self else { return };
        *self = match job.poll() {
            None => return,
            Some(Ok(Ok(picture))) => {
                let texture = ctx.load_texture("share", picture.raster.to_image(), TextureOptions::LINEAR);
                Self::Ready(picture, texture)
            }
            Some(Ok(Err(cause))) => Self::Failed(cause),
            Some(Err(error)) => Self::Failed(error.problem.to_string()),
        };
    }

    fn show(&self, ui: &mut Ui) {
        ui.set_min_size(PREVIEW_SIZE);
        match self {
            Self::Making(_) => ui.spinner(),
            Self::Ready(_, texture) => {
                ui.add(Image::new(texture).fit_to_exact_size(PREVIEW_SIZE).corner_radius(8))
            }
            Self::Failed(cause) => widgets::note(ui, cause, theme::BAD),
        };
    }
}

impl Part {
    /// Moving one end past the other pushes that one along.
    fn show_sliders(&mut self, ui: &mut Ui) {
        let Range { start, end } = &mut self.chosen;
        if time_slider(ui, t!("From"), start, 0..=self.length.saturating_sub(1)) {
            *end = (*start + 1).max(*end);
        }
        if time_slider(ui, t!("To"), end, 1..=self.length.max(1)) {
            *start = (*end - 1).min(*start);
        }
    }

    fn gif(&self) -> MakeGif {
        let frames = FRAMES_PER_SECOND * self.chosen.start..FRAMES_PER_SECOND * self.chosen.end;
        MakeGif(self.film.clone(), Span::Frames(frames))
    }
}

/// Returns whether the slider has been moved.
fn time_slider(ui: &mut Ui, name: &str, seconds: &mut u32, range: RangeInclusive<u32>) -> bool {
    let label = ui.weak(format!("{name} {}", clock(FRAMES_PER_SECOND * *seconds)));
    ui.spacing_mut().slider_width = ui.available_width();
    ui.add(Slider::new(seconds, range).show_value(false)).labelled_by(label.id).changed()
}
