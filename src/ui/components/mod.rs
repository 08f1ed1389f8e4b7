//! The building blocks of every view. Their look is in `public/styles/`.

mod button;
mod choice;
mod dialog;
mod drawer;
mod drop_zone;
mod face;
mod field;
mod id;
mod notices;
mod on_demand;
mod pager;
mod progress;
mod refusal;
mod report;
mod slider;
mod tabs;
mod template_picker;
mod term;

pub use button::{Button, FileButton};
pub use choice::{Checkbox, Segments, Select, named, numbered};
pub use dialog::Dialog;
pub use drawer::Drawer;
pub use drop_zone::DropZone;
pub use face::{Face, Faces};
pub use field::{NumberField, TextField};
pub use notices::{NoticeArea, UnsavedBanner};
pub use on_demand::{OnDemand, Render};
pub use pager::{Pager, Paging};
pub use progress::Progress;
pub use refusal::Refusal;
pub use report::{Opener, ReportBlocks, ReportChart, ReportTable, css_share};
pub use slider::Slider;
pub use tabs::Tabs;
pub use template_picker::TemplatePicker;
pub use term::Term;
