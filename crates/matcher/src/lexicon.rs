//! What the matcher knows of English and Russian words.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use rust_stemmers::{Algorithm, Stemmer};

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
    first percent percentage процент процента процентов согласен согласна думаю считаю вариант варианта выбор лучший риск \
    риски важно факт факты решение группа знаю кажется дает";
/// A negation before one of these denies nothing.
const EMPHASES: &str = "forget overlook ignore only just doubt забывайте забудьте забывай забудем забывать только";
/// Words that join statements, or speak of a discussion and its records. They state no fact without others.
const TALK: &str = "agent agents assistant user system speaker participant member members everyone someone role content \
    name message messages text type id source author sender round turn step item items summary summarise summarize \
    memory notes history transcript discussion conversation meeting minutes context task evidence claim claims \
    statement statements pros cons pro con true null nil tbd unknown relevant data moreover furthermore additionally \
    addition besides meanwhile finally lastly next second third firstly secondly thirdly likewise similarly \
    nevertheless nonetheless conversely contrast hand again earlier later before after more far last latest \
    according added adds noted mentioned stated states wrote told replied pointed argued reminded remember recall \
    heard learned kept omitted truncated thanks thank yes ok okay hello lean leans leaning leaned favours favors \
    recommend recommends recommendation conclusion consensus agreement forget \
    агент участник раунд сообщение итог итоги сводка обсуждение кроме того затем далее потом наконец сказал сказала \
    добавил добавила отметил отметила плюс";
/// What follows one of these is a topic, until a word that begins a statement.
pub(crate) const TOPIC_VERBS: &str = "discuss discussed discussing debated talked touched asked reviewed examined explored weighed \
    обсудили обсудила обсуждали обсуждала";
pub(crate) const STATEMENT_OPENERS: &str = "that how but because which noting что как но";
/// Each short form, and the word that it stands for.
const SHORT_FORMS: [(&str, &str); 13] = [
    ("h", "hour"),
    ("hr", "hour"),
    ("hrs", "hour"),
    ("min", "minute"),
    ("mins", "minute"),
    ("ms", "millisecond"),
    ("wk", "week"),
    ("wks", "week"),
    ("mo", "month"),
    ("yr", "year"),
    ("yrs", "year"),
    ("km", "kilometre"),
    ("cm", "centimetre"),
];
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

/// A stem is cut to this many letters, so that "hydro" meets "hydroelectric".
const STEM_LETTERS: usize = 5;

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

pub(crate) fn is_emphasis(word: &str) -> bool {
    is_among(EMPHASES, word)
}

pub(crate) fn is_about_talk(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| TALK.split(' ').chain(TOPIC_VERBS.split(' ')).collect());
    WORDS.contains(word)
}

pub(crate) fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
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
    let word = SHORT_FORMS.iter().find(|(short, _)| *short == word).map_or(word, |(_, long)| long);
    let stem = if word.is_ascii() { Stemmer::create(Algorithm::English).stem(word) } else { without_case(word) };
    stem.chars().take(STEM_LETTERS).collect()
}

/// A Russian name changes its end with its place in a sentence.
pub(crate) fn without_case(word: &str) -> Cow<'_, str> {
    Stemmer::create(Algorithm::Russian).stem(word)
}
