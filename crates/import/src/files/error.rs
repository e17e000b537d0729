use super::{MAX_FILE_BYTES, MAX_ROWS};

/// Why a source can't be read at all.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is larger than {} MiB; split it", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("it has more than {MAX_ROWS} rows; split it")]
    TooManyRows,
    #[error("it holds no rows")]
    NoRows,
    #[error("the folder holds no .json, .jsonl or .ndjson file")]
    NoFiles,
    #[error("it is {kind}; {advice}")]
    OtherFormat { kind: &'static str, advice: &'static str },
    #[error("it is not valid {encoding} on line {line}: mend that line, or name another encoding with --encoding")]
    WrongEncoding { encoding: &'static str, line: usize },
    #[error(
        "it is not text, or its encoding can't be told, as with UTF-16 that has no byte-order mark; name the \
         encoding with --encoding (utf-16le, utf-16be), or save the file as UTF-8"
    )]
    UnknownEncoding,
    #[error(
        "its encoding can't be told. If \"{sample}\" is right, add --encoding {guess}; if not, name another, such as \
         {other}, or save the file as UTF-8"
    )]
    UncertainEncoding { guess: &'static str, other: &'static str, sample: String },
    #[error("it is a zip archive that can't be unpacked: {0}")]
    BadArchive(String),
    #[error("it unpacks to more than {} MiB, or has too many cells; split it", MAX_FILE_BYTES >> 20)]
    UnpacksTooLarge,
    #[error("it is an Excel workbook that can't be read: {0}")]
    BadWorkbook(#[from] calamine::XlsxError),
    #[error("its sheets {0} each hold a table; choose one with --sheet")]
    SeveralTables(String),
    #[error("it has no sheet `{sheet}`; the sheets are {sheets}")]
    MissingSheet { sheet: String, sheets: String },
    #[error("it is neither JSON nor a table with a header and commas, semicolons, tabs or bars between its columns")]
    UnknownFormat,
    #[error("too many quotes or brackets are left open to tell the rows apart; gave up at line {line}")]
    TooDamaged { line: usize },
    #[error("it is not valid CSV: {0}")]
    Csv(#[from] csv::Error),
}
