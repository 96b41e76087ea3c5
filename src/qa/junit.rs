//! Results as JUnit XML, which CI services list as tests.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;

use super::markup::text;
use crate::project::staging;

pub const FILE: &str = "junit.xml";
/// How the file starts. One that starts otherwise is never replaced.
pub const MARK: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"skywright ";

pub enum Verdict {
    Passed,
    Failed(String),
    Skipped(String),
}

pub struct Case {
    pub name: String,
    pub verdict: Verdict,
    /// How to see it again.
    pub details: String,
}

fn totals<'a>(cases: impl Iterator<Item = &'a Case> + Clone) -> String {
    let failures = cases.clone().filter(|case| matches!(case.verdict, Verdict::Failed(_))).count();
    let skipped = cases.clone().filter(|case| matches!(case.verdict, Verdict::Skipped(_))).count();
    format!(r#"tests="{}" failures="{failures}" errors="0" skipped="{skipped}""#, cases.count())
}

/// Writes the named suites of a command into a folder.
pub fn save(folder: &Path, command: &str, suites: &[(&str, Vec<Case>)]) -> Result<()> {
    let mut xml = format!("{MARK}{command}\" {}>\n", totals(suites.iter().flat_map(|(_, cases)| cases)));
    for (suite, cases) in suites {
        let suite = text(suite);
        writeln!(xml, r#"  <testsuite name="{suite}" {}>"#, totals(cases.iter()))?;
        for case in cases {
            let details = text(&case.details);
            let verdict = match &case.verdict {
                Verdict::Passed => String::new(),
                Verdict::Failed(why) => {
                    format!(r#"<failure type="{suite}" message="{}">{details}</failure>"#, text(why))
                }
                Verdict::Skipped(why) => format!(r#"<skipped message="{}"/>"#, text(why)),
            };
            let name = text(&case.name);
            writeln!(
                xml,
                r#"    <testcase classname="skywright.{command}.{suite}" name="{name}">{verdict}</testcase>"#
            )?;
        }
        xml += "  </testsuite>\n";
    }
    xml += "</testsuites>\n";
    staging::replace_own(&folder.join(FILE), xml.as_bytes(), MARK.as_bytes(), "a report of Skywright")
}
