//! Undo and redo, as capped snapshots.

const MAX_STEPS: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct History<T> {
    past: Vec<T>,
    present: T,
    future: Vec<T>,
    /// The gesture that made the present, while it may still go on.
    gesture: Option<String>,
}

impl<T> History<T> {
    pub(crate) fn new(present: T) -> Self {
        Self { past: Vec::new(), present, future: Vec::new(), gesture: None }
    }

    pub(crate) fn present(&self) -> &T {
        &self.present
    }

    /// The number of steps that can be undone.
    pub(crate) fn depth(&self) -> usize {
        self.past.len()
    }

    /// Changes with the same `gesture`, such as typing in one field, make one step. Says whether a step was added.
    pub(crate) fn record(&mut self, next: T, gesture: Option<String>) -> bool {
        let previous = std::mem::replace(&mut self.present, next);
        let is_new_step = gesture.is_none() || gesture != self.gesture;
        if is_new_step {
            if self.past.len() == MAX_STEPS {
                self.past.remove(0);
            }
            self.past.push(previous);
        }
        self.future.clear();
        self.gesture = gesture;
        is_new_step
    }

    pub(crate) fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// Drops the present step if this gesture is still making it.
    pub(crate) fn abandon(&mut self, gesture: &str) {
        if self.gesture.as_deref() == Some(gesture) {
            self.undo();
            self.future.clear();
        }
    }

    pub(crate) fn steps_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.past.iter_mut().chain([&mut self.present]).chain(&mut self.future)
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(crate) fn undo(&mut self) {
        self.end_gesture();
        if let Some(earlier) = self.past.pop() {
            self.future.push(std::mem::replace(&mut self.present, earlier));
        }
    }

    pub(crate) fn redo(&mut self) {
        self.end_gesture();
        if let Some(later) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.present, later));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gesture_is_one_step_and_a_change_drops_redo() {
        let mut history = History::new(0);
        history.record(1, Some("typing".into()));
        history.record(2, Some("typing".into()));
        history.record(3, None);
        history.undo();
        assert_eq!(*history.present(), 2);
        history.undo();
        assert_eq!((*history.present(), history.past.len()), (0, 0));
        history.redo();
        history.record(9, None);
        assert!(!history.can_redo());
    }

    #[test]
    fn keeps_a_capped_number_of_steps() {
        let mut history = History::new(0);
        for value in 1..=1000 {
            history.record(value, None);
        }
        for _ in 0..1000 {
            history.undo();
        }
        assert_eq!(*history.present(), 1000 - MAX_STEPS);
    }
}
