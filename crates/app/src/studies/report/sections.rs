//! The order of a study's report.

use engine::{Choice, memory::TagMode};

use super::{contrasts, findings, focus::Focus, study_report::StudyReport, trends};
use crate::{
    shared::report::{Block, Cell, Section, figures::points},
    t,
};

impl StudyReport<'_> {
    /// The first section is the answer at the first focus. Whatever has nothing to show is left out.
    pub fn sections(self, foci: &[Focus]) -> Vec<Section> {
        let mut sections = vec![self.accuracy(foci[0]), contrasts::section(self, foci)];
        let modes = TagMode::ALL.iter().filter(|&&tags| foci.iter().any(|focus| focus.tags == tags));
        sections.extend(modes.filter_map(|&tags| trends::section(self, foci, tags)));
        sections.extend(foci[1..].iter().map(|&focus| self.accuracy(focus)));
        sections.extend(foci.iter().map(|&focus| self.memories(focus)));
        sections.extend(foci.iter().filter_map(|&focus| self.beside_paper(focus)));
        sections
    }

    fn accuracy(self, focus: Focus) -> Section {
        let conditions = focus.conditions(self.results.plan);
        let mut table =
            self.by_layout(t!("report.accuracy-table"), &conditions, &|condition, layout| self.cell(condition, layout));
        let worst = |&condition: &usize| match self.layout_range(condition) {
            Some(range) => self.cell(condition, Some(range.worst.layout)),
            None => Cell::new(points(None)),
        };
        table.rows.push([Cell::new(t!("report.worst"))].into_iter().chain(conditions.iter().map(worst)).collect());

        let mut blocks: Vec<Block> = findings::sentences(self, focus).into_iter().map(Block::Text).collect();
        let (notes, warnings): (Vec<Block>, _) =
            self.source().into_iter().partition(|block| matches!(block, Block::Note(_)));
        blocks.extend(warnings.into_iter().chain(self.caution()));
        blocks.extend([Block::Table(table), Block::Note(t!("report.layout-key"))].into_iter().chain(notes));
        Section { title: t!("report.accuracy", focus = focus.name()), blocks }
    }
}
