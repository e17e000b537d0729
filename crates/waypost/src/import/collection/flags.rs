//! The flags of `import collection`.

use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use waypost_collection::{Encoding, Field, Options};
use waypost_import::collection::{OWN_ATTRS, USUAL_NAME};

#[derive(clap::Args)]
pub struct CollectionFlags {
    /// A file of JSON Lines, a JSON array or CSV, or a folder tree of JSON files
    pub path: PathBuf,

    /// Show how the file is read, and change nothing. It needs a server only with --prune
    #[arg(long)]
    pub dry_run: bool,

    /// Remove the works of earlier imports that have left the file or are no longer on view
    #[arg(long)]
    pub prune: bool,

    /// Read a field (id, title, room, artists, date, year_from…) from this column: 'room=Saal'. Repeatable
    #[arg(long = "column", value_name = "FIELD=COLUMN", value_parser = field_and_column)]
    columns: Vec<(Field, String)>,

    /// Copy a column's text to an attribute: 'donor=Given by'. Repeatable
    #[arg(long = "attr", value_name = "NAME=COLUMN", value_parser = attr_and_column)]
    attrs: Vec<(String, String)>,

    /// A room that means "not on view", beside the usual words: Depot. Repeatable
    #[arg(long, value_name = "ROOM")]
    off_view: Vec<String>,

    /// The file's encoding, if it is not UTF-8, UTF-16 or Windows-1252: windows-1251, shift_jis
    #[arg(long)]
    encoding: Option<Encoding>,

    /// Tells apart the collections of one space. An import changes and prunes no work of another name
    #[arg(long, default_value = USUAL_NAME, value_parser = NonEmptyStringValueParser::new())]
    pub name: String,
}

impl CollectionFlags {
    pub fn options(&self) -> Options {
        let mut options =
            Options { encoding: self.encoding, off_view_rooms: self.off_view.clone(), ..Options::default() };
        for (field, column) in &self.columns {
            options.columns.map_field(*field, column);
        }
        for (name, column) in &self.attrs {
            options.columns.map_attr(name, column);
        }
        options
    }
}

fn field_and_column(text: &str) -> Result<(Field, String), String> {
    let (field, column) = pair(text)?;
    Ok((field.parse()?, column))
}

fn attr_and_column(text: &str) -> Result<(String, String), String> {
    let (name, column) = pair(text)?;
    if OWN_ATTRS.contains(&name.as_str()) {
        return Err(format!("the import writes `{name}` itself; choose another name, or map a field with --column"));
    }
    Ok((name, column))
}

fn pair(text: &str) -> Result<(String, String), String> {
    match text.split_once('=').map(|(name, column)| (name.trim(), column.trim())) {
        Some((name, column)) if !name.is_empty() && !column.is_empty() => Ok((name.to_owned(), column.to_owned())),
        _ => Err("it needs a name, `=` and a column".to_owned()),
    }
}
