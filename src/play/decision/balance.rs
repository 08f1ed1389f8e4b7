//! The margin as a balance, with a block for each kept fact on either side. It only repeats the numbers beside it.

use app::play::Verdict;
use leptos::prelude::*;

use crate::play::open_board::OpenBoard;

const DEGREES_PER_FACT: i32 = 4;
const MOST_DEGREES: i32 = 12;
/// Past this, the blocks get thinner, so that the taller pile still fits.
const FULL_SIZE_BLOCKS: usize = 5;

#[component]
pub fn Balance(verdict: Memo<Option<Verdict>>) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let counts = Memo::new(move |_| verdict.get().map_or([0, 0], |verdict| [verdict.support, verdict.decoys]));
    let tilt = move || {
        let [support, decoys] = counts.get().map(|count| count as i32);
        format!("{}deg", ((decoys - support) * DEGREES_PER_FACT).clamp(-MOST_DEGREES, MOST_DEGREES))
    };
    let slots = move || counts.get().into_iter().fold(FULL_SIZE_BLOCKS, usize::max).to_string();
    let count = move |side: usize| move || counts.get()[side].to_string();
    let name = move |option: usize| open_board.board_result.read_untracked().names[option].clone();
    view! {
        <div class="balance" aria-hidden="true" hidden=move || verdict.read().is_none()>
            <div class="beam" style:rotate=tilt style=("--slots", slots)>
                <span class="pile support" style=("--blocks", count(0))></span>
                <span class="pile decoy" style=("--blocks", count(1))></span>
            </div>
            <span class="pan support">{move || name(open_board.template().correct)}</span>
            <span class="pan decoy">{move || name(open_board.case.get().rival)}</span>
        </div>
    }
}
