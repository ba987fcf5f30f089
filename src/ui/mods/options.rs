//! The controls for a mod's options.

use egui::emath::Numeric;
use egui::{DragValue, Response, Slider, SliderClamping, TextEdit, Ui};

use crate::rules::{OptionKind, OptionSpec, OptionValue};
use crate::text::language::tr;
use crate::ui::{theme, widgets};

/// The room beside a slider for its number.
const NUMBER_WIDTH: f32 = 66.0;

/// Shows an option's label, and the control that suits its kind.
pub fn option_control(ui: &mut Ui, spec: &OptionSpec, value: &mut OptionValue) {
    let label = tr(&spec.label);
    if let OptionValue::Switch(is_on) = value {
        ui.indent(&spec.name, |ui| ui.checkbox(is_on, label));
        return;
    }
    widgets::note(ui, label, theme::TEXT);
    let control = match (&spec.kind, value) {
        (OptionKind::Choice(choices), OptionValue::Text(text)) => {
            widgets::choice(ui, &spec.name, text, choices.iter().map(|choice| (choice.clone(), choice)))
        }
        (_, OptionValue::Text(text)) => ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY)),
        (&OptionKind::Number { min, max, .. }, OptionValue::Integer(value)) => {
            number(ui, label, value, min, max)
        }
        (&OptionKind::Number { min, max, .. }, OptionValue::Number(value)) => {
            number(ui, label, value, min, max)
        }
        _ => return,
    };
    control.accessible_name(label);
}

/// A field for a number. It has a slider too if neither `min` nor `max` is infinite.
fn number<N: Numeric>(ui: &mut Ui, label: &str, value: &mut N, min: f64, max: f64) -> Response {
    let range = N::from_f64(min.max(f64::MIN))..=N::from_f64(max.min(f64::MAX));
    let row = ui.horizontal(|ui| {
        if (max - min).is_finite() {
            ui.spacing_mut().slider_width = ui.available_width() - NUMBER_WIDTH;
            let slider = Slider::new(value, range.clone()).show_value(false).clamping(SliderClamping::Edits);
            ui.add(slider).accessible_name(label);
        }
        ui.add(DragValue::new(value).range(range).speed(if N::INTEGRAL { 0.2 } else { 0.02 }))
    });
    row.inner
}
