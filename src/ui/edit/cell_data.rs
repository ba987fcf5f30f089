//! Under the palette: the data and the links that the brush gives a mod's cell.

use egui::{ComboBox, Ui};

use crate::rules::data::value_text;
use crate::rules::{Cell, ModContent, OptionValue};
use crate::text::language::tr;

const SIDE_LABELS: [&str; 4] =
    [text!("Linked up"), text!("Linked right"), text!("Linked down"), text!("Linked left")];

pub fn fields(ui: &mut Ui, content: &ModContent, brush: &mut Cell) {
    let Some(kind) = content.kind(*brush) else { return };
    ui.horizontal_wrapped(|ui| {
        for (index, field) in kind.data.fields.iter().enumerate() {
            let side = SIDE_LABELS.get(index).filter(|_| kind.data.links);
            let (label, before) =
                (tr(side.map_or(&field.name, |side| side)), kind.data.digit(kind.form, index));
            let mut digit = before;
            if let OptionValue::Switch(mut is_on) = field.values[digit] {
                digit ^= usize::from(ui.checkbox(&mut is_on, label).changed());
            } else {
                let mut values: Vec<_> = field.values.iter().enumerate().collect();
                values.sort_by_key(|(_, value)| value.as_number().map(|number| number as i64));
                let list =
                    ComboBox::from_label(label).width(48.0).selected_text(value_text(&field.values[digit]));
                list.show_ui(ui, |ui| {
                    for (place, value) in values {
                        if ui.selectable_value(&mut digit, place, value_text(value)).clicked() {
                            ui.close();
                        }
                    }
                });
            }
            if digit != before {
                *brush = content.in_form(*brush, kind.data.with_digit(kind.form, index, digit));
            }
        }
    });
}
