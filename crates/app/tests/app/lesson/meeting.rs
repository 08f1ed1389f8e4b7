//! The lesson's meeting follows the rules that the page states.

use app::{
    classes::Remedy,
    lesson::{
        Playthrough,
        meeting::{CORRECT, DECOY, FACTS, Move, PEOPLE, PlayedMeeting, TURNS, average, hand},
    },
};
use engine::Choice;
use proptest::{collection::vec, option, prelude::*, sample::select};
use testing::arbitrary::check;

fn having_said(remedy: Option<Remedy>, said: &[Move]) -> PlayedMeeting {
    let mut meeting = PlayedMeeting::new(1, remedy);
    meeting.said = said.to_vec();
    meeting
}

#[test]
fn the_task_is_a_hidden_profile() {
    assert!((0..PEOPLE).all(|person| PlayedMeeting::new(1, None).leaning(person) == DECOY));
    let everything = having_said(None, &Vec::from_iter((0..FACTS.len()).map(Move::Fact)));
    assert!((0..PEOPLE).all(|person| everything.leaning(person) == CORRECT));
}

#[test]
fn a_fact_weighs_one_an_opinion_a_half_and_a_repeat_a_quarter() {
    use Move::{Fact, Opinion, Pass};
    // Person 1 holds four facts for the decoy and two for the answer, and hears three more for it: 5 to 4.
    let heard = [Fact(2), Pass, Fact(7), Fact(9)];
    let leaning = |remedy, more: &[Move]| having_said(remedy, &[&heard, more].concat()).leaning(1);
    assert_eq!(leaning(None, &[]), CORRECT);
    assert_eq!([leaning(None, &[Fact(0); 4]), leaning(None, &[Fact(0); 5])], [CORRECT, DECOY]);
    assert_eq!(leaning(Some(Remedy::List), &[Fact(0); 5]), CORRECT);
    assert_eq!(leaning(None, &[Opinion(DECOY), Opinion(DECOY)]), CORRECT);
    assert_eq!(leaning(None, &[Opinion(DECOY), Pass, Opinion(DECOY)]), DECOY);

    // Every colleague leans to the answer here, and none does at the start.
    assert_eq!(
        [
            having_said(None, &[Fact(5), Fact(6), Fact(7), Fact(8), Fact(2)]).decision(DECOY),
            PlayedMeeting::new(1, None).decision(CORRECT)
        ],
        [CORRECT, DECOY]
    );
    // With one colleague on their side, the player breaks the tie.
    let split = having_said(None, &[Fact(2), Pass, Fact(7), Fact(8)]);
    assert_eq!([split.decision(DECOY), split.decision(CORRECT)], [DECOY, CORRECT]);
}

#[test]
fn any_held_discussion_keeps_the_rules_and_survives_being_written_down() {
    let moves = prop_oneof![(0..13_usize).prop_map(Move::Fact), (0..3_usize).prop_map(Move::Opinion), Just(Move::Ask)];
    check(
        256,
        (any::<u32>(), option::of(select(Remedy::ALL)), vec(moves, 0..12), 0..3_usize),
        |(seed, remedy, moves, vote)| {
            let mut playthrough = Playthrough::new(seed, remedy);
            moves.into_iter().for_each(|own| playthrough.play(own));
            playthrough.cast(vote);
            let said = playthrough.meeting().said;
            assert!(said.len() <= TURNS * PEOPLE && (playthrough.vote.is_none() || said.len() == TURNS * PEOPLE));
            for (position, &step) in said.iter().enumerate() {
                let person = position % PEOPLE;
                let is_asked =
                    person > 0 && (said[position - person] == Move::Ask || remedy == Some(Remedy::Collector));
                match step {
                    Move::Fact(fact) => {
                        assert!(hand(person).any(|held| held == fact));
                        assert!(!is_asked || !said[..position].contains(&step));
                    }
                    Move::Opinion(_) => assert!(!is_asked && remedy != Some(Remedy::FactsFirst)),
                    Move::Ask | Move::Pass => {}
                }
            }
            assert_eq!(Playthrough::read(&playthrough.write()), Some(playthrough));
        },
    );
}

#[test]
fn the_averages_bear_out_what_the_lesson_says() {
    let [none, facts_first, collector, list] =
        [None, Some(Remedy::FactsFirst), Some(Remedy::Collector), Some(Remedy::List)].map(average);
    println!("{none:?}\n{facts_first:?}\n{collector:?}\n{list:?}");
    assert!(none.right < 0.5 && none.disclosed < 0.5);
    // "A rule helps when it gets private facts said. A list cannot hold what nobody says."
    assert!(collector.disclosed > facts_first.disclosed && facts_first.disclosed > list.disclosed);
    assert!(collector.right > facts_first.right && facts_first.right > list.right && list.right >= none.right);
}
