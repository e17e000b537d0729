//! The flags of `import collection`.

use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use waypost_import::collection::{Field, Options, language_tag};
use waypost_import::files::Encoding;
use waypost_import::plan::collection::{USUAL_NAME, attr_and_column, field_and_column};

#[derive(clap::Args)]
pub struct CollectionFlags {
    /// A file of CSV, JSON or JSON Lines, an .xlsx workbook, or a folder tree of JSON files
    pub path: PathBuf,

    /// Show how the file is read, and change nothing. It needs a server only with --prune
    #[arg(long)]
    pub dry_run: bool,

    /// Remove the works of earlier imports that have left the file or are no longer on view
    #[arg(long)]
    pub prune: bool,

    /// Take the works' pictures, audio, video and transcripts from this folder. A file is named after its work's id or
    /// accession number: w1.jpg, w1_2.jpg, w1.mp3, w1_fr.mp3, w1.txt
    #[arg(long, value_name = "DIR")]
    pub media: Option<PathBuf>,

    /// Download each work's picture and audio from the URLs in its row, unless --media has them
    #[arg(long)]
    pub fetch_media: bool,

    /// The language of the titles and texts: en, pt-BR. Columns such as title_fr are translations
    #[arg(long, value_name = "TAG", value_parser = language_tag)]
    language: Option<String>,

    /// Read a field (id, title, room, artists, date, year_from…) from this column: 'room=Saal', 'artists=creators.name'.
    /// Repeatable
    #[arg(long = "column", value_name = "FIELD=COLUMN", value_parser = field_and_column)]
    columns: Vec<(Field, String)>,

    /// Copy a column's text to an attribute: 'donor=Given by'. Repeatable
    #[arg(long = "attr", value_name = "NAME=COLUMN", value_parser = attr_and_column)]
    attrs: Vec<(String, String)>,

    /// Confirm that a room which would be held back is open to the public. Repeatable
    #[arg(long, value_name = "ROOM")]
    on_view: Vec<String>,

    /// A room that means "not on view", beside the usual words: Annex. Repeatable
    #[arg(long, value_name = "ROOM")]
    off_view: Vec<String>,

    /// The sheet to read, if a workbook holds several tables
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    /// The file's encoding, if the summary names a wrong one: windows-1251, shift_jis
    #[arg(long)]
    pub encoding: Option<Encoding>,

    /// Tells apart the collections of one space. An import changes and prunes no work of another name
    #[arg(long, default_value = USUAL_NAME, value_parser = NonEmptyStringValueParser::new())]
    pub name: String,
}

impl CollectionFlags {
    pub fn wants_media(&self) -> bool {
        self.media.is_some() || self.fetch_media
    }

    pub fn options(&self) -> Options {
        let mut options = Options {
            encoding: self.encoding,
            sheet: self.sheet.clone(),
            on_view_rooms: self.on_view.clone(),
            off_view_rooms: self.off_view.clone(),
            language: self.language.clone(),
            reads_media: self.wants_media(),
            ..Options::default()
        };
        for (field, column) in &self.columns {
            options.columns.map_field(*field, column);
        }
        for (name, column) in &self.attrs {
            options.columns.map_attr(name, column);
        }
        options
    }
}
