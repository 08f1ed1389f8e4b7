//! Balance first: the policy that keeps the balance of what was said. It never sees the answer key.

use crate::{
    discussion::{Claim, Discussion},
    draws::{Draws, ascending},
    holders::Holders,
    label::{Importance, Label, Stance},
    lead::cheapest_lead,
    margin::Scores,
    memory::{Memory, Prices, Selection},
    template::MAX_OPTIONS,
    tokens::Basis,
};

/// Balance first for claims that come with no template and no tags. It gives the positions of those that it keeps.
pub fn keep_balance(labels: &[Label], text_tokens: &[u32], options: usize, budget: u32) -> Vec<usize> {
    let untagged = |fact: usize| Claim { fact, contributors: Holders::NOBODY, holders: Holders::NOBODY };
    let discussion = Discussion { claims: (0..labels.len()).map(untagged).collect(), statements: Vec::new() };
    let prices = Prices { basis: Basis::Full, text_tokens };
    let memory = Memory::select(balance_first, &discussion, &Draws::default(), labels, options, prices, Some(budget));
    memory.kept.iter().map(|claim| claim.fact).collect()
}

/// Deal-breakers, each option's surplus of evidence, pairs that cancel out, background, and then the rest.
pub(crate) fn balance_first(selection: &mut Selection) {
    let claims = &selection.discussion.claims;
    let labels: Vec<Label> = claims.iter().map(|claim| selection.labels[claim.fact]).collect();
    // Among equal weights, sharing the room out by surplus is the whole rule. Released links rest on that.
    let has_weights = labels.iter().any(|label| label.points().abs() > 1);
    let leader = has_weights.then(|| Scores::of(selection.options, labels.iter().copied()).leader()).flatten();
    offer_deal_breakers(selection, &labels, leader);

    let plain = &mut |selection: &mut Selection, positions: &[usize]| _ = selection.offer(positions);
    let Some(leader) = leader else { return offer_the_rest(selection, &labels, plain) };
    let mut guarded = selection.clone();
    offer_the_rest(selection, &labels, plain);
    if kept_scores(selection, &labels, &[]).leader() != Some(leader)
        && offer_with_lead(&mut guarded, &labels, leader, &[])
    {
        offer_the_rest(&mut guarded, &labels, &mut |selection, positions| {
            offer_with_lead(selection, &labels, leader, positions);
        });
        *selection = guarded;
    }
}

fn is_deal_breaker(label: Label) -> bool {
    label.is_relevant() && label.weight == Importance::DealBreaker.weight()
}

/// In case they do not all fit, those that help the leader go first.
fn offer_deal_breakers(selection: &mut Selection, labels: &[Label], leader: Option<usize>) {
    for helps_leader in [true, false] {
        for (position, &label) in labels.iter().enumerate() {
            if is_deal_breaker(label) && leader.is_some_and(|leader| helps(label, leader)) == helps_leader {
                selection.offer(&[position]);
            }
        }
    }
}

/// Whether it is for this option, or against another.
fn helps(label: Label, leader: usize) -> bool {
    label.evidence().is_some_and(|(option, stance)| (option == leader) == (stance == Stance::For))
}

/// All but the deal-breakers. The surplus goes from the heaviest down, and facts cancel only at equal weight.
fn offer_the_rest(selection: &mut Selection, labels: &[Label], offer: &mut dyn FnMut(&mut Selection, &[usize])) {
    let mut partner_of = vec![None; labels.len()];
    for weight in (1..Importance::DealBreaker.weight()).rev() {
        if labels.iter().any(|label| label.weight == weight) {
            for position in surplus(labels, weight, &mut partner_of) {
                offer(selection, &[position]);
            }
        }
    }
    for (first, partner) in partner_of.into_iter().enumerate() {
        if let Some(second) = partner {
            offer(selection, &[first, second]);
        }
    }
    for is_background in [true, false] {
        for (position, label) in labels.iter().enumerate() {
            if label.evidence().is_none() && label.is_background() == is_background {
                offer(selection, &[position]);
            }
        }
    }
}

/// Pairs the claims of one weight, and gives those left over in the order in which to offer them.
fn surplus(labels: &[Label], weight: u8, partner_of: &mut [Option<usize>]) -> Vec<usize> {
    // For each option, the claims still without a partner. They all share one stance.
    let mut unpaired: [Vec<(usize, Stance)>; MAX_OPTIONS] = Default::default();
    for (position, label) in labels.iter().enumerate().filter(|(_, label)| label.weight == weight) {
        let Some((option, stance)) = label.evidence() else { continue };
        let waiting = &mut unpaired[option];
        if waiting.first().is_some_and(|&(_, other)| other != stance) {
            partner_of[waiting.remove(0).0] = Some(position);
        } else {
            waiting.push((position, stance));
        }
    }

    // The k-th of an option's n unpaired claims is due at (k + 1/2) / n, which interleaves options by their surplus.
    let mut due = vec![u32::MAX; labels.len()];
    for own in &unpaired {
        for (rank, &(position, _)) in own.iter().enumerate() {
            due[position] = (((2 * rank + 1) << 20) / (2 * own.len())) as u32;
        }
    }
    let mut order = ascending(due.iter().copied());
    order.retain(|&position| due[position] != u32::MAX);
    order
}

/// Offers some claims together with the cheapest others that put the leader in front. Says whether it added them.
fn offer_with_lead(selection: &mut Selection, labels: &[Label], leader: usize, positions: &[usize]) -> bool {
    let is_spare = |position: &usize| !selection.is_kept(*position) && !positions.contains(position);
    let helpers: Vec<usize> =
        (0..labels.len()).filter(is_spare).filter(|&position| helps(labels[position], leader)).collect();
    let offered: Vec<usize> = positions.iter().copied().filter(|&position| !selection.is_kept(position)).collect();
    let scores = kept_scores(selection, labels, &offered);
    let companions = cheapest_lead(&scores, leader, &helpers, labels, &|position| selection.cost(position));
    companions.is_some_and(|companions| selection.offer_with(&offered, &companions))
}

/// The scores over what is kept and these claims.
fn kept_scores(selection: &Selection, labels: &[Label], more: &[usize]) -> Scores {
    let counted = (0..labels.len()).filter(|position| selection.is_kept(*position) || more.contains(position));
    Scores::of(selection.options, counted.map(|position| labels[position]))
}
