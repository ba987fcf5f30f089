//! The controls under the palette that set the data and the bonds of a mod's cell.

use egui::{ComboBox, Ui};

use crate::rules::data::value_text;
use crate::rules::{Cell, ModContent, OptionValue};
use crate::text::language::tr;

/// The names of the first four fields of a cell that has bonds.
const BOND_LABELS: [&str; 4] =
    [text!("Linked up"), text!("Linked right"), text!("Linked down"), text!("Linked left")];

/// Shows a control for each field of the brush, if it is a mod's cell that has data.
pub fn show(ui: &mut Ui, content: &ModContent, brush: &mut Cell) {
    let Some(kind) = content.kind(*brush) else { return };
    ui.horizontal_wrapped(|ui| {
        for (index, field) in kind.data.fields.iter().enumerate() {
            let label = match BOND_LABELS.get(index) {
                Some(label) if kind.data.links => tr(label),
                _ => tr(&field.name),
            };
            let old = kind.data.digit(kind.form, index);
            let new = pick_value(ui, label, &field.values, old);
            if new != old {
                *brush = content.in_form(*brush, kind.data.with_digit(kind.form, index, new));
            }
        }
    });
}

/// A checkbox or a drop-down list. `chosen` and the result are indices in `values`.
fn pick_value(ui: &mut Ui, label: &str, values: &[OptionValue], mut chosen: usize) -> usize {
    if let OptionValue::Switch(mut is_on) = values[chosen] {
        // A switch has two values.
        return if ui.checkbox(&mut is_on, label).changed() { 1 - chosen } else { chosen };
    }
    let mut sorted: Vec<_> = values.iter().enumerate().collect();
    sorted.sort_by_key(|(_, value)| value.as_number().map(|number| number as i64));
    ComboBox::from_label(label).width(48.0).selected_text(value_text(&values[chosen])).show_ui(ui, |ui| {
        for (index, value) in sorted {
            if ui.selectable_value(&mut chosen, index, value_text(value)).clicked() {
                ui.close();
            }
        }
    });
    chosen
}
