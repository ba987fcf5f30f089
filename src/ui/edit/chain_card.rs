//! The card that lists the links of the board's chain.

use egui::{Button, Ui, vec2};

use super::board_card::labeled_row;
use super::request::Request;
use crate::editor::Chain;
use crate::rules::Link;
use crate::text::words::{counted, grouped};
use crate::ui::paint::Icon;
use crate::ui::{theme, widgets};

/// Shows the card. `shown_link` is the index of the link that is shown on the board.
pub fn show(ui: &mut Ui, chain: &Chain, shown_link: Option<usize>) -> Option<Request> {
    let title = if chain.needs_solution { t!("The solution's chain") } else { t!("Chain") };
    widgets::card(ui, title, |ui| {
        if chain.links.is_empty() {
            let advice = t!(
                "Nothing clears yet. Paint something that does, or record a solution, to step through it."
            );
            widgets::note(ui, advice, theme::DIM);
            return None;
        }
        let step = step_buttons(ui, chain.links.len());
        link_rows(ui, chain, shown_link).or(step)
    })
}

fn step_buttons(ui: &mut Ui, link_count: usize) -> Option<Request> {
    let mut request = None;
    labeled_row(ui, &counted(link_count, "link"), |ui| {
        if widgets::icon_button(ui, Icon::Right, t!("Next link")).clicked() {
            request = Some(Request::StepChain(1));
        }
        if widgets::icon_button(ui, Icon::Left, t!("Previous link")).clicked() {
            request = Some(Request::StepChain(-1));
        }
    });
    request
}

fn link_rows(ui: &mut Ui, chain: &Chain, shown_link: Option<usize>) -> Option<Request> {
    let mut rows: Vec<_> = chain.links.iter().map(|(_, link)| (link_name(link), link.points())).collect();
    rows.push((t!("Final score").to_owned(), chain.final_score));
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut request = None;
    for (index, (name, points)) in rows.into_iter().enumerate() {
        let is_shown = shown_link == Some(index);
        let row = Button::selectable(is_shown, name).right_text(grouped(points));
        if ui.add(row.truncate().min_size(vec2(ui.available_width(), 0.0))).clicked() {
            request = Some(if is_shown { Request::ShowBoards } else { Request::ShowLink(index) });
        }
    }
    request
}

fn link_name(link: &Link) -> String {
    match link.feat {
        Some(feat) => feat.name(),
        None => t!("%{chain}.  %{erased} popped", chain = link.chain, erased = link.erased()),
    }
}
