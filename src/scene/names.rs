//! Names for the enums that the command line and reports spell out.

/// Gives an enum the lowercase names that the command line and reports use.
macro_rules! named {
    ($name:ident { $($variant:ident = $text:literal),+ }) => {
        impl $name {
            /// Every value, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its name in lower case, as the command line and reports spell it.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $text),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;
            fn from_str(text: &str) -> Result<Self, String> {
                let found = Self::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(text));
                found.copied().ok_or_else(|| format!("use one of {}", [$($text),+].join(", ")))
            }
        }
    };
}
pub(super) use named;
