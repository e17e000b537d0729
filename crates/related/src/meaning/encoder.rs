//! Loads a model in the layout of Sentence Transformers, and runs it.

use std::{fs, io, path::Path};

use ndarray::{ArrayView2, Axis};
use rayon::prelude::*;
use serde::{Deserialize, de::DeserializeOwned};
use tokenizers::{Tokenizer, TruncationParams};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::ModelError;
use super::bert::{Bert, Config};
use crate::Vector;

pub const REQUIRED_FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];
pub const OPTIONAL_FILES: [&str; 2] = ["sentence_bert_config.json", "1_Pooling/config.json"];
/// Texts run together up to this many tokens.
const BATCH_TOKENS: usize = 256;

#[derive(Deserialize)]
struct Family {
    model_type: Option<String>,
}

#[derive(Deserialize)]
struct Length {
    max_seq_length: Option<usize>,
}

#[derive(Deserialize)]
struct Pooling {
    #[serde(default)]
    pooling_mode_cls_token: bool,
}

pub struct Encoder {
    model: Bert,
    tokenizer: Tokenizer,
    /// Whether a text's vector is its first token's, and not the mean of all.
    takes_first: bool,
    /// A hash of all the model's files.
    pub fingerprint: u64,
}

struct Files<'a> {
    folder: &'a Path,
    fingerprint: u64,
}

impl Files<'_> {
    fn read(&mut self, name: &str) -> Result<Vec<u8>, ModelError> {
        let bytes = match fs::read(self.folder.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && OPTIONAL_FILES.contains(&name) => b"{}".to_vec(),
            read => read.map_err(|error| self.error(name, error))?,
        };
        self.fingerprint = xxh3_64_with_seed(&bytes, self.fingerprint);
        Ok(bytes)
    }

    fn json<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, ModelError> {
        serde_json::from_slice(&self.read(name)?).map_err(|error| self.error(name, error))
    }

    fn error(&self, name: &str, cause: impl std::fmt::Display) -> ModelError {
        ModelError::new(self.folder.join(name).display(), cause)
    }
}

impl Encoder {
    pub fn load(folder: &Path) -> Result<Self, ModelError> {
        let ([settings, vocabulary, weights], [length, pooling]) = (REQUIRED_FILES, OPTIONAL_FILES);
        let mut files = Files { folder, fingerprint: 0 };
        if let Some(family) = files.json::<Family>(settings)?.model_type.filter(|family| family != "bert") {
            return Err(
                files.error(settings, format_args!("its `model_type` is `{family}`, and only `bert` can be run"))
            );
        }
        let config: Config = files.json(settings)?;
        let max_length = files.json::<Length>(length)?.max_seq_length.unwrap_or(usize::MAX);
        let max_length = max_length.min(config.max_position_embeddings);
        if max_length < 8 || config.num_attention_heads == 0 {
            return Err(files.error(settings, "it leaves no room for a text, or has no attention heads"));
        }
        let takes_first = files.json::<Pooling>(pooling)?.pooling_mode_cls_token;
        let mut tokenizer =
            Tokenizer::from_bytes(files.read(vocabulary)?).map_err(|error| files.error(vocabulary, error))?;
        let truncation = TruncationParams { max_length, ..TruncationParams::default() };
        tokenizer
            .with_padding(None)
            .with_truncation(Some(truncation))
            .map_err(|error| files.error(vocabulary, error))?;
        let model = Bert::load(&files.read(weights)?, &config).map_err(|error| files.error(weights, error))?;
        Ok(Self { model, tokenizer, takes_first, fingerprint: files.fingerprint })
    }

    /// Only texts of one length run together. So none is padded, and none has a part in another's vector.
    pub fn encode(&self, texts: &[&str]) -> Result<Vec<Vector>, ModelError> {
        let tokens = |text: &&str| self.tokenizer.encode_fast(*text, true).map(|encoded| encoded.get_ids().to_vec());
        let tokens = texts.iter().map(tokens).zip(0..).map(|(ids, position)| Ok((ids?, position)));
        let mut texts: Vec<(Vec<u32>, usize)> =
            tokens.collect::<tokenizers::Result<_>>().map_err(|error| ModelError::new("the tokenizer", error))?;
        texts.sort_by_key(|(ids, _)| ids.len());
        let lengths = texts.chunk_by(|one, next| one.0.len() == next.0.len());
        let batches = Vec::from_iter(lengths.flat_map(|run| run.chunks(BATCH_TOKENS.div_ceil(run[0].0.len().max(1)))));
        let made: Result<Vec<_>, _> = batches.par_iter().map(|batch| self.run(batch)).collect();
        let mut vectors = vec![Vector::default(); texts.len()];
        for ((_, position), numbers) in
            texts.iter().zip(made.map_err(|error| ModelError::new("the model", error))?.concat())
        {
            vectors[*position] = Vector::unit(&numbers);
        }
        Ok(vectors)
    }

    /// Gives a vector for each text of the batch.
    fn run(&self, batch: &[(Vec<u32>, usize)]) -> Result<Vec<Vec<f32>>, String> {
        let (tokens, length) = (Vec::from_iter(batch.iter().flat_map(|(ids, _)| ids).copied()), batch[0].0.len());
        let states = self.model.run(&tokens, length)?;
        // Only a vector's direction counts, so the sum serves as the mean.
        let pool = |text: ArrayView2<f32>| {
            if self.takes_first { text.row(0).to_vec() } else { text.sum_axis(Axis(0)).to_vec() }
        };
        Ok(states.axis_chunks_iter(Axis(0), length).map(pool).collect())
    }
}
