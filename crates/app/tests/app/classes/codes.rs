//! Reports as codes.

use app::{
    classes::{
        Amendment, StudentReport,
        report_code::{self, CodedReport},
    },
    shared::code,
};
use proptest::{collection::btree_set, option, prelude::*};
use testing::arbitrary::check;

fn reports() -> impl Strategy<Value = StudentReport> {
    let choices = proptest::array::uniform3(option::of(0..8_usize)).prop_map_into();
    let amends = option::of((0..1_usize << 24, 1..64_usize).prop_map(|(first, number)| Amendment { first, number }));
    (
        0..2_usize,
        0..300_usize,
        0..16_usize,
        choices,
        option::of(btree_set(0..200_usize, 0..30)),
        amends,
        option::of(0..1024_usize),
    )
        .prop_map(|(round, group, seat, choices, ticked, amends, mark)| StudentReport {
            round,
            group,
            seat,
            choices,
            mentioned: ticked.map(Vec::from_iter),
            amends,
            mark,
        })
}

fn read(text: &str) -> Vec<Option<CodedReport>> {
    code::find("HP", text).into_iter().map(|found| found.bits.map(report_code::read)).collect()
}

#[test]
fn a_code_is_found_again_however_it_is_typed() {
    check(200, (any::<u32>(), reports()), |(class, report)| {
        let code = report_code::write(class, &report);
        let look_alikes = code.replace('0', "O").replace('1', "l").replace('H', "Н").replace('P', "Р");
        let spaced = [" ", "", " – "].map(|gap| code.replace('-', gap));
        for typed in spaced.into_iter().chain([code.to_lowercase(), code[3..].to_owned(), look_alikes]) {
            let text = format!("10:32 Ann (HP laptop): here “{typed}” that took ages\nBo,{code},done");
            assert_eq!(
                read(&text),
                vec![Some(CodedReport { tag: report_code::tag(class), report: report.clone() }); 2],
                "{typed}"
            );
        }
    });
}

#[test]
fn a_spaced_code_whose_start_passes_the_check_is_read_whole() {
    assert_eq!(read("HP SHY4 P0J5 TK3V 5R00 0QXK"), read("HP-SHY4-P0J5-TK3V-5R00-0QXK"));
}

#[test]
fn a_wrong_missing_or_swapped_letter_is_never_read_as_a_report() {
    check(20, reports(), |report| {
        let code = report_code::write(7, &report);
        for place in (3..code.len()).filter(|&place| &code[place..=place] != "-") {
            let with =
                |length: usize, text: &str| [&code[..place], text, code.get(place + length..).unwrap_or("")].concat();
            let swapped = code.get(place..place + 2).map(|pair| with(2, &pair.chars().rev().collect::<String>()));
            let typos = ["0", "7", "K", "Z", "U", ""].map(|letter| with(1, letter)).into_iter().chain(swapped);
            for typo in typos.filter(|typo| typo.replace('-', "") != code.replace('-', "")) {
                assert_eq!(read(&typo), [None], "{code} as {typo}");
            }
        }
    });
}

#[test]
fn a_full_sheet_takes_sixteen_letters_and_the_form_is_frozen() {
    let report = StudentReport {
        round: 0,
        group: 8,
        seat: 2,
        choices: [Some(0), Some(0), Some(1)].into(),
        mentioned: Some(vec![0, 5, 27]),
        amends: None,
        mark: None,
    };
    assert_eq!(report_code::write(0x1234_5678, &report), "HP-CY02-11EC-4000-1CEA");
}

#[test]
fn a_codes_sender_is_found_in_a_chat_or_a_form() {
    for text in [
        "Ann Lee: @",
        "[10:01] Ann Lee: here is mine @ thanks",
        "10:01:22 From Ann Lee to Everyone:\n\t@",
        "Ann Lee  10:01 AM\n@",
        "10:01:22 From Ann Lee to Everyone:\n\there is mine @",
        "Ann Lee  10:01 AM\nDone! @",
        "[10:00] Bo: hello\nAnn Lee @",
        "Timestamp\tName\tReceipt\n12/1/2026 10:01:22\tAnn Lee\t@",
        "\"2026/12/01 10:01:22 AM GMT+3\",\"Ann Lee\",\"@\"",
        "@\tAnn Lee",
    ] {
        assert_eq!(
            code::find("HW", &text.replace('@', "HW-0089-5600-2R09-8X5S"))[0].surroundings.sender(),
            "Ann Lee",
            "{text}"
        );
    }
}

#[test]
fn other_numbers_and_other_kinds_of_code_are_passed_over() {
    assert_eq!(read("Order 2026-1229-0001, call 5550-0199, HW-0089-5600-2R09-8X5S, well-read"), []);
}
