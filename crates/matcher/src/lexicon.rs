//! What the matcher knows of English and Russian words.

use std::{collections::HashMap, sync::LazyLock};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WordKind {
    Filler,
    /// It begins a clause.
    Joint,
    Negation,
    /// What follows it is supposed, and not stated.
    Condition,
    /// Any discussion uses it.
    Common,
    Number(u32),
    /// It multiplies the number before it.
    Scale(u32),
    /// Two sides that differ only in the last bit are opposites.
    Side(u8),
}

const FILLERS: &str = "a an the s of to in on at by for from with as than that this these those it its their they them \
    is are was were be been being has have had having do does did don doesn didn isn aren wasn weren hasn haven \
    couldn wouldn shouldn will would can could may might must should also very each every all any some there here who \
    i we us our my me you your he she his her into about just still then such both other others up out per ll ve re \
    m d what when where how get gets got make makes making let itself own too only even now \
    в во на по с со у о об за из к от до что как это его ее их чем для при же бы уже еще он она они оно мы я вы все \
    всех весь был была было были будет есть то этот эта этом этого свой свою свои своих или там тут очень также только";
const JOINTS: &str = "and or but because while whereas although though since so despite however yet given due which \
    whose therefore unlike plus и но а зато хотя поскольку потому однако поэтому причем";
const NEGATIONS: &str = "no not t never none neither nor without cannot lack lacks lacked lacking non false untrue \
    unable nobody nothing не нет ни без никогда нельзя неправда неверно отсутствует отсутствуют";
const CONDITIONS: &str = "if whether unless suppose если ли допустим";
const COMMON: &str = "agree agreed think believe seem seems option options choice choose chosen best safe safest safer \
    safety risk risks risky vote group team decision decide information info fact facts point points concern concerns \
    issue issues reliable viable strong strongest likely possible possibly potential potentially current currently \
    recent recently important key main major clear clearly based need needs use used take takes give gives go remain \
    remains ensure provide provides offer offers note know say says said report reported reportedly mention consider \
    support site sites location candidate time new available confirmed confirm prefer overall well really like way \
    percent percentage процент процента процентов согласен согласна думаю считаю вариант варианта выбор лучший риск \
    риски важно факт факты решение группа знаю кажется дает";
/// Each entry's position is its value.
const UNITS: [&str; 2] = [
    "zero one,once two,twice three four five six seven eight nine ten,tenth eleven twelve,dozen thirteen fourteen \
     fifteen sixteen seventeen eighteen nineteen",
    "ноль один,одна,одну,одно,одного,одной,одном,однажды два,две,двух,двум,двое,дважды три,трех,трем,трое,трижды \
     четыре,четырех,четырем,четверо пять,пяти шесть,шести семь,семи восемь,восьми девять,девяти десять,десяти \
     одиннадцать,одиннадцати двенадцать,двенадцати тринадцать,тринадцати четырнадцать,четырнадцати \
     пятнадцать,пятнадцати шестнадцать,шестнадцати семнадцать,семнадцати восемнадцать,восемнадцати \
     девятнадцать,девятнадцати",
];
/// From twenty up.
const TENS: [&str; 2] = [
    "twenty thirty forty fifty sixty seventy eighty ninety",
    "двадцать,двадцати тридцать,тридцати сорок,сорока пятьдесят,пятидесяти шестьдесят,шестидесяти \
     семьдесят,семидесяти восемьдесят,восьмидесяти девяносто,девяноста",
];
const TIME_UNITS: &str = "seconds,секунд minute,minutes,минут,минуты hour,hours,час,часа,часов day,days,день,дня,дней,суток \
    week,weeks,неделя,недели,недель month,months,месяц,месяца,месяцев year,years,год,года,лет";
const SCALES: [(&str, u32); 3] =
    [("hundred", 100), ("thousand k тысяча тысячи тысяч тыс", 1_000), ("million миллион миллиона млн", 1_000_000)];
/// A statement that swaps one side of a pair for the other says the opposite.
const OPPOSITES: &str = "lower,lowest,low,less,least,fewer,fewest,below,under,cheap,cheaper,cheapest,ниже,меньше,дешевле,\
    низкая,низкий,низкие,дешевый/higher,highest,high,more,most,above,over,dearer,dearest,expensive,costlier,выше,больше,\
    дороже,высокая,высокий,высокие,дорогой \
    small,smaller,smallest,narrow,узкие,узкий/large,larger,largest,big,bigger,biggest,wide,широкие,широкий \
    pass,passed,passes,прошли,прошел,прошла/fail,failed,fails,failure,failures,провалили,провалил,провалила \
    rise,rose,rises,rising,raise,raised,raises,increase,increased,increases,double,doubles,doubled,растет,выросла,\
    повышает,удваивает,удваивается/fall,fell,falls,cut,cuts,decrease,decreased,decreases,halve,halves,halved,drop,drops,\
    dropped,dropping,падает,упала,снижает \
    fast,faster,fastest,quick,quicker,quickly,быстрее,быстро/slow,slower,slowest,slowly,медленнее,медленно \
    short,shorter,shortest,короче/long,longer,longest,дольше,длиннее \
    before,early,earlier,раньше/after,late,later,позже,после better,good,лучше/worse,worst,bad,poor,хуже \
    open,opens,opened,открыт,открыта/closed,closes,closure,shut,закрыт,закрыта \
    inside,within/outside,beyond near,nearer,nearest,nearby,ближе/far,further,farther,дальше \
    include,includes,included/exclude,excludes,excluded always,всегда/rarely,seldom,редко";

const ENGLISH_ENDINGS: &str = "ations ation ments ment ings ing ies ied ers ed es er ly s e y";
const RUSSIAN_ENDINGS: &str = "ыми ими ами ями ого его ому ему ой ей ом ем ам ям ах ях ов ев ую юю ая яя ые ие ый ий ых их \
    ым им ое ее а я ы и у ю е о ь й";
const STEM_LETTERS: usize = 6;
/// Russian changes more of a word's end.
const RUSSIAN_STEM_LETTERS: usize = 5;

static KINDS: LazyLock<HashMap<&str, WordKind>> = LazyLock::new(|| {
    let mut kinds = HashMap::new();
    let mut add = |words: &'static str, kind: WordKind| kinds.extend(words.split([' ', ',']).map(|word| (word, kind)));
    add(FILLERS, WordKind::Filler);
    add(JOINTS, WordKind::Joint);
    add(NEGATIONS, WordKind::Negation);
    add(CONDITIONS, WordKind::Condition);
    add(COMMON, WordKind::Common);
    for (units, tens) in UNITS.into_iter().zip(TENS) {
        units.split(' ').zip(0..).for_each(|(words, value)| add(words, WordKind::Number(value)));
        tens.split(' ').zip(2..).for_each(|(words, value)| add(words, WordKind::Number(10 * value)));
    }
    SCALES.into_iter().for_each(|(words, scale)| add(words, WordKind::Scale(scale)));
    OPPOSITES.split([' ', '/']).zip(0..).for_each(|(words, side)| add(words, WordKind::Side(side)));
    kinds
});

/// `word` is in lower case.
pub(crate) fn kind(word: &str) -> Option<WordKind> {
    KINDS.get(word).copied()
}

/// Which unit of time a stem is, if any.
pub(crate) fn time_unit(own: &str) -> Option<usize> {
    static STEMS: LazyLock<HashMap<String, usize>> = LazyLock::new(|| {
        let forms = |(unit, forms): (usize, &'static str)| forms.split(',').map(move |form| (stem(form), unit));
        TIME_UNITS.split(' ').enumerate().flat_map(forms).collect()
    });
    STEMS.get(own).copied()
}

/// Enough of a word to survive its endings.
pub(crate) fn stem(word: &str) -> String {
    if !word.is_ascii() {
        return without_case(word).chars().take(RUSSIAN_STEM_LETTERS).collect();
    }
    let mut stem: String = without(ENGLISH_ENDINGS, word).chars().take(STEM_LETTERS).collect();
    // "Stopped" and "stop".
    if matches!(stem.as_bytes(), [_, _, .., before, last] if before == last) {
        stem.pop();
    }
    stem
}

/// A Russian name changes its end with its place in a sentence.
pub(crate) fn without_case(word: &str) -> &str {
    without(RUSSIAN_ENDINGS, word)
}

fn without<'a>(endings: &str, word: &'a str) -> &'a str {
    let bare = |ending: &str| word.strip_suffix(ending).filter(|bare| bare.chars().count() > 2);
    endings.split(' ').find_map(bare).unwrap_or(word)
}
