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
    NotText { kind: &'static str, advice: &'static str },
    #[error("it is not valid {0}: it is damaged, or in another encoding")]
    WrongEncoding(&'static str),
    #[error("it is neither JSON nor a table with a header and commas, semicolons, tabs or bars between its columns")]
    UnknownFormat,
    #[error("too many quotes or brackets are left open to tell the rows apart; gave up at line {line}")]
    TooDamaged { line: usize },
    #[error("it is not valid CSV: {0}")]
    Csv(#[from] csv::Error),
}
