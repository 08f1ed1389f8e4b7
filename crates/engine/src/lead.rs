//! The cheapest claims that put an option in front. It is a knapsack for each option, so the answer is exact.

use crate::{label::Label, margin::Scores};

/// Some claims, by their positions, and what they cost together.
#[derive(Clone, Default)]
struct Bundle {
    cost: u32,
    positions: Vec<usize>,
}

/// Each of `helpers` is for the leader or against another option. None if even all of them are not enough.
pub(crate) fn cheapest_lead(
    scores: &Scores,
    leader: usize,
    helpers: &[usize],
    labels: &[Label],
    cost: &dyn Fn(usize) -> u32,
) -> Option<Vec<usize>> {
    let each = scores.each();
    // The points by which an option must fall, or the leader rise, for the leader to be ahead of it.
    let gap = |option: usize| (each[option] + 1 - each[leader]).max(0) as usize;
    let rivals = || (0..each.len()).filter(|&option| option != leader);
    let widest_gap = rivals().map(gap).max()?;
    let bundles_about = |option: usize| {
        let own = helpers.iter().copied().filter(|&position| labels[position].option == Some(option));
        cheapest_bundles(own, widest_gap, labels, cost)
    };
    let bundles: Vec<Vec<Bundle>> = (0..each.len()).map(bundles_about).collect();

    let with_rise = |rise: usize| -> Option<Vec<&Bundle>> {
        let falls = rivals().map(|option| bundles[option].get(gap(option).saturating_sub(rise)));
        [bundles[leader].get(rise)].into_iter().chain(falls).collect()
    };
    let ways = (0..=widest_gap).filter_map(with_rise);
    let cheapest = ways.min_by_key(|way| way.iter().map(|bundle| bundle.cost).sum::<u32>())?;
    Some(cheapest.into_iter().flat_map(|bundle| bundle.positions.iter().copied()).collect())
}

/// For each number of points that can be reached, up to `most`, the cheapest claims that weigh at least as much.
fn cheapest_bundles(
    claims: impl Iterator<Item = usize>,
    most: usize,
    labels: &[Label],
    cost: &dyn Fn(usize) -> u32,
) -> Vec<Bundle> {
    let mut bundles = vec![Bundle::default()];
    for position in claims {
        let weight = usize::from(labels[position].weight);
        let price = cost(position);
        let reach = most.min(bundles.len() - 1 + weight);
        bundles.resize(reach + 1, Bundle { cost: u32::MAX, positions: Vec::new() });
        // From the top down, so that no bundle has this claim twice.
        for points in (1..=reach).rev() {
            let rest = &bundles[points.saturating_sub(weight)];
            if rest.cost + price < bundles[points].cost {
                let positions = [rest.positions.as_slice(), &[position]].concat();
                bundles[points] = Bundle { cost: rest.cost + price, positions };
            }
        }
    }
    bundles
}
