//! Moving many facts at once.

use app::{
    play::{
        BoardResult,
        arrange::{spread_group, swapped, with_agents},
    },
    shared::whole_number,
};
use engine::{GROUPS, Holders, Layout, Pattern, Scenario, Spread};
use testing::arbitrary::{self, check};

use crate::support::original;

#[test]
fn a_switch_moves_only_its_own_group_of_a_layout_made_by_hand() {
    check(500, (arbitrary::scenario(), 0..3_usize, arbitrary::choice()), |(scenario, group, spread)| {
        let before = BoardResult::by_rule(&Scenario { layout: Layout::Own(scenario.holders()), ..scenario });
        let after = Scenario { layout: spread_group(&before, group, spread), ..before.scenario.clone() }.holders();
        for (fact, role) in before.case.roles.iter().enumerate() {
            match (*role == GROUPS[group], spread) {
                (false, _) => assert_eq!(after[fact], before.holders[fact]),
                (true, Spread::Private) => assert_eq!(after[fact].count(), 1),
                (true, Spread::Shared) => assert_eq!(after[fact].count(), before.case.template.agents),
            }
        }
    });
}

#[test]
fn a_swap_trades_support_and_decoys() {
    for (from, to) in [(Pattern::Psp, Pattern::Spp), (Pattern::Sps, Pattern::Pss), (Pattern::Sss, Pattern::Spp)] {
        let board_result = BoardResult::by_rule(&Scenario { layout: Layout::Pattern(from), ..original() });
        assert_eq!(swapped(&board_result), Layout::Pattern(to));
    }
}

#[test]
fn fewer_agents_leave_no_fact_without_a_holder_and_take_none_from_those_who_stay() {
    check(500, (arbitrary::scenario(), 2..=8_usize), |(before, agents)| {
        let after = with_agents(&before, agents).unwrap();
        let given =
            |scenario: &Scenario| Scenario { layout: Layout::Pattern(Pattern::Given), ..scenario.clone() }.holders();
        for (old, new) in
            before.holders().into_iter().zip(after.holders()).chain(given(&before).into_iter().zip(given(&after)))
        {
            assert_eq!(old == Holders::NOBODY, new == Holders::NOBODY);
            assert!(new.agents().all(|agent| agent < agents));
            assert!(old.agents().filter(|&agent| agent < agents).all(|agent| new.contains(agent)));
        }
    });
    assert!(with_agents(&original(), 9).unwrap_err().contains("2 to 8 agents"));
}

#[test]
fn a_typed_number_is_read_as_meant_or_refused() {
    let read = |typed| whole_number(typed, 0..=2_000_000).ok();
    assert_eq!([" 17 ", "1,000", "1 000 000", "+4"].map(read), [17, 1000, 1_000_000, 4].map(Some));
    assert_eq!(["", "-4", "1,5", "1.000", "17, 42", "1-5", "2000001", ",000"].map(read), [None; 8]);
}
