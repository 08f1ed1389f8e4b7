//! The worst layout and the best.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayoutAccuracy {
    /// A position among the layouts.
    pub layout: usize,
    pub accuracy: f64,
}

/// Of layouts that tie, it has the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayoutRange {
    pub worst: LayoutAccuracy,
    pub best: LayoutAccuracy,
}

impl LayoutRange {
    /// None unless every layout has an accuracy.
    pub fn of_all(accuracies: &[Option<f64>]) -> Option<Self> {
        if accuracies.contains(&None) { None } else { Self::of_known(accuracies) }
    }

    /// Over the layouts that have an accuracy.
    pub fn of_known(accuracies: &[Option<f64>]) -> Option<Self> {
        let mut range = None;
        for (layout, &accuracy) in accuracies.iter().enumerate() {
            let Some(accuracy) = accuracy else { continue };
            let next = LayoutAccuracy { layout, accuracy };
            let range = range.get_or_insert(Self { worst: next, best: next });
            if accuracy < range.worst.accuracy {
                range.worst = next;
            }
            if accuracy > range.best.accuracy {
                range.best = next;
            }
        }
        range
    }

    pub fn spread(self) -> f64 {
        self.best.accuracy - self.worst.accuracy
    }
}
