//! Fixed sets of values, such as the policies or the tag modes.

/// One of a fixed set of values. Its id is for links and files, and finds its name in the catalogue.
pub trait Choice: Copy + PartialEq + Send + Sync + 'static {
    const ALL: &'static [Self];
    /// The family of its names in the catalogue.
    const FAMILY: &'static str;

    fn id(self) -> &'static str;

    fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.id() == id)
    }

    /// For a name that is the same in every language, such as a brand.
    fn proper_name(self) -> Option<&'static str> {
        None
    }
}

/// Declares an enum that is a [`Choice`].
#[macro_export]
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident in $family:literal { $($(#[$variant_doc:meta])* $variant:ident = $id:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($(#[$variant_doc])* $variant,)+ }

        impl $crate::Choice for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const FAMILY: &'static str = $family;

            fn id(self) -> &'static str {
                match self { $(Self::$variant => $id,)+ }
            }
        }
    };
}
