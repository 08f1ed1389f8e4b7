//! A chart over categories, drawn as SVG that stands alone in a file and takes the page's theme through its classes.

use std::fmt::Write;

use llm::shorten::excerpt;

use super::table::{Cell, Table, caption};
use crate::{shared::text::number::decimal, t};

/// Each series has a shape as well, so colour is never the only signal.
const COLOURS: [&str; 8] = ["#0b6cb0", "#b8480b", "#5f6877", "#18794e", "#8445bc", "#9a6700", "#c2298a", "#0e7490"];
const SHAPES: [&str; 6] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-4-4h8v8h-8z",
    "m0-5l5 9h-10z",
    "m0-5l5 5l-5 5l-5-5z",
    "m0 5l5-9h-10z",
    "m-5-2h3v-3h4v3h3v4h-3v3h-4v-3h-3z",
];
const LEFT: i32 = 50;
const TOP: i32 = 16;
const PLOT_HEIGHT: i32 = 180;
const LINE: i32 = 15;
/// A generous mean width of a letter, since text cannot be measured here.
const LETTER: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Lines,
    Dots,
    Bars,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// A second line says what its figures rest on.
    pub title: String,
    pub style: Style,
    pub horizontal_axis: String,
    pub vertical_axis: String,
    pub categories: Vec<String>,
    pub series: Vec<Series>,
    pub scale: Scale,
}

/// The ticks of the vertical axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    lowest: i32,
    step: i32,
    steps: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    /// One for each category.
    pub values: Vec<Option<f64>>,
}

const PERCENT_SCALE: Scale = Scale { lowest: 0, step: 25, steps: 4 };

impl Series {
    /// Shares from 0 to 1, as percentages.
    pub fn of_shares(name: String, shares: &mut dyn Iterator<Item = Option<f64>>) -> Self {
        Self { name, values: shares.map(|share| Some(share? * 100.0)).collect() }
    }
}

/// Whole-number ticks that cover zero and every value.
pub fn scale_for(series: &[Series]) -> Scale {
    let values = series.iter().flat_map(|series| &series.values).flatten();
    let mut low = 0_i32;
    let mut high = 1;
    for value in values {
        low = low.min(value.floor() as i32);
        high = high.max(value.ceil() as i32);
    }
    let step = (high - low + 6) / 7;
    let lowest = low.div_euclid(step) * step;
    Scale { lowest, step, steps: (high - lowest + step - 1) / step }
}

impl Chart {
    pub(crate) fn of_accuracy(
        title: String,
        style: Style,
        across: String,
        categories: Vec<String>,
        series: Vec<Series>,
    ) -> Self {
        Self {
            title,
            style,
            horizontal_axis: across,
            vertical_axis: t!("report.accuracy-axis"),
            categories,
            series,
            scale: PERCENT_SCALE,
        }
    }

    pub fn table(&self) -> Table {
        let has_value = |&category: &usize| self.series.iter().any(|series| series.values[category].is_some());
        let columns: Vec<usize> = (0..self.categories.len()).filter(has_value).collect();
        let header =
            [&self.horizontal_axis].into_iter().chain(columns.iter().map(|&category| &self.categories[category]));
        let mut table = Table::new(self.title.clone(), header.cloned().collect());
        for series in &self.series {
            let values = columns
                .iter()
                .map(|&category| series.values[category].map_or_else(|| "–".to_owned(), |value| decimal(value, 1)));
            table.rows.push([series.name.clone()].into_iter().chain(values).map(Cell::new).collect());
        }
        table
    }

    /// The drawing alone, for a page that shows the title itself.
    pub fn svg(&self, width: i32) -> String {
        self.draw(width, &[])
    }

    /// With the title, and what the figures rest on, above the drawing.
    pub fn file(&self, width: i32) -> String {
        let (title, basis) = caption(&self.title);
        let lines = [title].into_iter().chain(basis).flat_map(|text| wrap(text, (width / LETTER) as usize));
        self.draw(width, &lines.collect::<Vec<_>>())
    }

    fn draw(&self, width: i32, heading: &[String]) -> String {
        let mut drawing = Drawing { chart: self, width, body: String::new() };
        let top = if heading.is_empty() { 0 } else { -LINE * (heading.len() as i32 + 1) };
        for (line, number) in heading.iter().zip(1..) {
            drawing.text(8, top + number * LINE + 3, "start", line);
        }
        let below_axes = drawing.axes();
        for series in 0..self.series.len() {
            drawing.series(series);
        }
        let height = drawing.legend(below_axes) - top;
        let title = escape(&self.title);
        let body = drawing.body;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 {top} {width} {height}\" role=\"img\" aria-label=\"{title}\" \
             font-family=\"system-ui, sans-serif\" font-size=\"12\" fill=\"#1c2430\"><title>{title}</title>\
             <path class=\"paper\" fill=\"#fff\" d=\"M0 {top}H{width}v{height}H0z\"/>{body}</svg>"
        )
    }
}

struct Drawing<'a> {
    chart: &'a Chart,
    width: i32,
    body: String,
}

impl Drawing<'_> {
    fn band(&self) -> f64 {
        f64::from(self.width - LEFT - 4) / self.chart.categories.len().max(1) as f64
    }

    fn x(&self, category: usize) -> i32 {
        LEFT + ((category as f64 + 0.5) * self.band()) as i32
    }

    fn y(&self, value: f64) -> i32 {
        let Scale { lowest, step, steps } = self.chart.scale;
        let share = (value - f64::from(lowest)) / (f64::from(step) * f64::from(steps));
        TOP + PLOT_HEIGHT - (share * f64::from(PLOT_HEIGHT)).round() as i32
    }

    fn text(&mut self, x: i32, y: i32, anchor: &str, text: &str) {
        _ = write!(self.body, "<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\">{}</text>", escape(text));
    }

    fn path(&mut self, series: usize, paint: &str, path: &str) {
        let number = series % COLOURS.len();
        _ = write!(self.body, "<path class=\"series-{number}\" color=\"{}\" {paint} d=\"{path}\"/>", COLOURS[number]);
    }

    fn marker(&mut self, series: usize, x: i32, y: i32) {
        self.path(series, "fill=\"currentColor\"", &format!("M{x} {y}{}", SHAPES[series % SHAPES.len()]));
    }

    /// Returns the height used so far.
    fn axes(&mut self) -> i32 {
        let chart = self.chart;
        let Scale { lowest, step, steps } = self.chart.scale;
        for tick in (0..=steps).map(|tick| lowest + tick * step) {
            let y = self.y(tick.into());
            let (class, colour) = if tick == 0 { ("zero", "#5f6877") } else { ("grid", "#dfe3ea") };
            _ = write!(self.body, "<path class=\"{class}\" stroke=\"{colour}\" d=\"M{LEFT} {y}.5H{}\"/>", self.width);
            self.text(LEFT - 6, y + 4, "end", &tick.to_string());
        }
        self.body += "<g transform=\"rotate(-90)\">";
        self.text(-TOP - PLOT_HEIGHT / 2, 12, "middle", &chart.vertical_axis);
        self.body += "</g>";

        // Short labels are thinned out where they would collide. Long ones wrap.
        let longest = chart.categories.iter().map(|label| label.chars().count()).max().unwrap_or(0) as i32;
        let every =
            if longest <= 5 { (f64::from(longest * LETTER + 4) / self.band()).ceil().max(1.0) as usize } else { 1 };
        let letters = (self.band() as usize * every / LETTER as usize).max(4);
        let mut bottom = 0;
        for (category, label) in chart.categories.iter().enumerate().step_by(every) {
            for (line, number) in wrap(label, letters).iter().zip(1..) {
                bottom = bottom.max(TOP + PLOT_HEIGHT + number * LINE);
                self.text(self.x(category), TOP + PLOT_HEIGHT + number * LINE + 2, "middle", line);
            }
        }
        self.text((LEFT + self.width) / 2, bottom + LINE + 5, "middle", &chart.horizontal_axis);
        bottom + LINE + 5
    }

    fn series(&mut self, series: usize) {
        let chart = self.chart;
        let mut line = String::new();
        let count = chart.series.len() as i32;
        let slot = (self.band() as i32 * 3 / 4 / count).min(56);
        for (category, value) in chart.series[series].values.iter().enumerate() {
            let Some(value) = *value else { continue };
            let x = self.x(category);
            let y = self.y(value);
            if chart.style == Style::Bars {
                let left = x + slot * series as i32 - slot * count / 2;
                self.path(
                    series,
                    "fill=\"currentColor\"",
                    &format!("M{left} {y}h{}V{}H{left}z", slot - 3, self.y(0.0) + 1),
                );
                self.text(left + slot / 2 - 1, y - 4, "middle", &decimal(value, 0));
            } else {
                _ = write!(line, "{}{x} {y}", if line.is_empty() { 'M' } else { 'L' });
                self.marker(series, x, y);
            }
        }
        if chart.style == Style::Lines {
            self.path(series, "fill=\"none\" stroke=\"currentColor\" stroke-width=\"2\"", &line);
        }
    }

    /// Returns the whole height.
    fn legend(&mut self, top: i32) -> i32 {
        let mut x = 8;
        let mut y = top + LINE + 8;
        for (series, name) in self.chart.series.iter().map(|series| &series.name).enumerate() {
            let width = 28 + name.chars().count() as i32 * LETTER;
            if x > 8 && x + width > self.width {
                x = 8;
                y = y + LINE + 3;
            }
            self.marker(series, x, y - 4);
            self.text(x + 10, y, "start", name);
            x += width;
        }
        y + 6
    }
}

fn wrap(text: &str, letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < letters) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(excerpt(word, letters + 1)),
        }
    }
    lines
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace(char::is_control, " ")
}
