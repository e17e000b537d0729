//! BERT's forward pass (Devlin et al., 2018), on the CPU, for inference only.
//!
//! It is written out on `ndarray`, since a machine learning framework adds minutes to every build for this one model.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use half::{bf16, f16};
use ndarray::{Array1, Array2, ArrayViewMut1, Axis, linalg::general_mat_mul, s};
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;

/// The part of a model's `config.json` that inference needs.
#[derive(Deserialize)]
pub struct Config {
    vocab_size: usize,
    type_vocab_size: usize,
    hidden_size: usize,
    intermediate_size: usize,
    num_hidden_layers: usize,
    pub num_attention_heads: usize,
    pub max_position_embeddings: usize,
    hidden_act: Activation,
    layer_norm_eps: f32,
    /// Read so that a model with relative positions is refused.
    #[serde(default, rename = "position_embedding_type")]
    _positions: Positions,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Activation {
    Gelu,
    GeluApproximate,
    Relu,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Positions {
    #[default]
    Absolute,
}

pub struct Bert {
    /// A row for each token of the vocabulary.
    words: Array2<f32>,
    /// A row for each position, with the embedding of token type 0 added.
    positions: Array2<f32>,
    norm: LayerNorm,
    layers: Vec<Layer>,
    heads: usize,
    activation: Activation,
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    attention_output: Linear,
    attention_norm: LayerNorm,
    intermediate: Linear,
    output: Linear,
    output_norm: LayerNorm,
}

struct Linear {
    /// A row for each input, and a column for each output.
    weight: Array2<f32>,
    bias: Array1<f32>,
}

struct LayerNorm {
    weight: Array1<f32>,
    bias: Array1<f32>,
    epsilon: f32,
}

impl Bert {
    /// `file` is the model's weights in the safetensors format. Every shape is checked against `config`.
    pub fn load(file: &[u8], config: &Config) -> Result<Self, String> {
        let (hidden, wide, heads) = (config.hidden_size, config.intermediate_size, config.num_attention_heads);
        if hidden == 0 || !hidden.is_multiple_of(heads) || config.type_vocab_size == 0 {
            return Err("its `hidden_size` does not divide among its heads, or it has no token type".to_owned());
        }
        let weights = Weights(SafeTensors::deserialize(file).map_err(|error| error.to_string())?);
        let norm = |name: &str| weights.layer_norm(name, hidden, config.layer_norm_eps);
        let layer = |number| {
            let linear =
                |name, inputs, outputs| weights.linear(&format!("encoder.layer.{number}.{name}"), inputs, outputs);
            Ok(Layer {
                query: linear("attention.self.query", hidden, hidden)?,
                key: linear("attention.self.key", hidden, hidden)?,
                value: linear("attention.self.value", hidden, hidden)?,
                attention_output: linear("attention.output.dense", hidden, hidden)?,
                attention_norm: norm(&format!("encoder.layer.{number}.attention.output.LayerNorm"))?,
                intermediate: linear("intermediate.dense", hidden, wide)?,
                output: linear("output.dense", wide, hidden)?,
                output_norm: norm(&format!("encoder.layer.{number}.output.LayerNorm"))?,
            })
        };
        let table = |name, rows| weights.matrix(&format!("embeddings.{name}_embeddings.weight"), rows, hidden);
        Ok(Self {
            words: table("word", config.vocab_size)?,
            positions: table("position", config.max_position_embeddings)?
                + table("token_type", config.type_vocab_size)?.row(0),
            norm: norm("embeddings.LayerNorm")?,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_, String>>()?,
            heads,
            activation: config.hidden_act,
        })
    }

    /// `tokens` holds several texts of `length` tokens each. Gives the last layer's state, with a row for each token.
    pub fn run(&self, tokens: &[u32], length: usize) -> Result<Array2<f32>, String> {
        let tokens = Vec::from_iter(tokens.iter().map(|token| *token as usize));
        if !(1..=self.positions.nrows()).contains(&length) || tokens.iter().any(|token| *token >= self.words.nrows()) {
            return Err("it does not fit its tokenizer".to_owned());
        }
        let mut states = self.words.select(Axis(0), &tokens);
        for mut text in states.axis_chunks_iter_mut(Axis(0), length) {
            text += &self.positions.slice(s![..length, ..]);
        }
        states = self.norm.apply(states);
        for layer in &self.layers {
            let attended = layer.attention_output.apply(&layer.attend(&states, length, self.heads));
            states = layer.attention_norm.apply(attended + states);
            let wide = self.activation.apply(layer.intermediate.apply(&states));
            states = layer.output_norm.apply(layer.output.apply(&wide) + states);
        }
        Ok(states)
    }
}

impl Layer {
    /// Multi-head self-attention. A token attends only to the tokens of its own text.
    fn attend(&self, states: &Array2<f32>, length: usize, heads: usize) -> Array2<f32> {
        let [queries, keys, values] = [&self.query, &self.key, &self.value].map(|linear| linear.apply(states));
        let (mut attended, mut scores) = (Array2::zeros(states.dim()), Array2::zeros((length, length)));
        let width = states.ncols() / heads;
        let scale = (width as f32).sqrt().recip();
        for row in (0..states.nrows()).step_by(length) {
            for column in (0..states.ncols()).step_by(width) {
                let head = s![row..row + length, column..column + width];
                general_mat_mul(scale, &queries.slice(head), &keys.slice(head).t(), 0.0, &mut scores);
                scores.rows_mut().into_iter().for_each(softmax);
                general_mat_mul(1.0, &scores, &values.slice(head), 0.0, &mut attended.slice_mut(head));
            }
        }
        attended
    }
}

fn softmax(mut scores: ArrayViewMut1<f32>) {
    let largest = scores.fold(f32::MIN, |largest, score| largest.max(*score));
    scores.mapv_inplace(|score| (score - largest).exp());
    scores /= scores.sum();
}

impl Linear {
    fn apply(&self, states: &Array2<f32>) -> Array2<f32> {
        states.dot(&self.weight) + &self.bias
    }
}

impl LayerNorm {
    fn apply(&self, mut states: Array2<f32>) -> Array2<f32> {
        let width = states.ncols() as f32;
        for mut state in states.rows_mut() {
            state -= state.sum() / width;
            state /= (state.dot(&state) / width + self.epsilon).sqrt();
        }
        states * &self.weight + &self.bias
    }
}

impl Activation {
    fn apply(self, states: Array2<f32>) -> Array2<f32> {
        match self {
            Self::Gelu => states.mapv_into(|x| 0.5 * x * (1.0 + libm::erff(x * FRAC_1_SQRT_2))),
            Self::GeluApproximate => states
                .mapv_into(|x| 0.5 * x * (1.0 + (FRAC_2_SQRT_PI * FRAC_1_SQRT_2 * (x + 0.044_715 * x.powi(3))).tanh())),
            Self::Relu => states.mapv_into(|x| x.max(0.0)),
        }
    }
}

/// A model's tensors, by the names that Hugging Face's `BertModel` gives them.
struct Weights<'a>(SafeTensors<'a>);

impl Weights<'_> {
    fn linear(&self, name: &str, inputs: usize, outputs: usize) -> Result<Linear, String> {
        // The matrix product is faster with this layout than with the file's.
        let weight = self.matrix(&format!("{name}.weight"), outputs, inputs)?.t().as_standard_layout().into_owned();
        Ok(Linear { weight, bias: self.numbers(&format!("{name}.bias"), &[outputs])?.into() })
    }

    fn layer_norm(&self, name: &str, width: usize, epsilon: f32) -> Result<LayerNorm, String> {
        // Models that come from TensorFlow use the second name.
        let part = |usual, other| {
            let read = |part| self.numbers(&format!("{name}.{part}"), &[width]);
            read(usual).or_else(|error| read(other).map_err(|_| error)).map(Array1::from)
        };
        Ok(LayerNorm { weight: part("weight", "gamma")?, bias: part("bias", "beta")?, epsilon })
    }

    fn matrix(&self, name: &str, rows: usize, columns: usize) -> Result<Array2<f32>, String> {
        Array2::from_shape_vec((rows, columns), self.numbers(name, &[rows, columns])?)
            .map_err(|error| error.to_string())
    }

    fn numbers(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, String> {
        // A model that was saved with a task's head has its encoder under `bert`.
        let tensor = self.0.tensor(name).or_else(|_| self.0.tensor(&format!("bert.{name}")));
        let tensor = tensor.map_err(|_| format!("it has no tensor `{name}`"))?;
        if tensor.shape() != shape {
            return Err(format!("`{name}` has the shape {:?}, and not {shape:?}", tensor.shape()));
        }
        match tensor.dtype() {
            Dtype::F32 => Ok(decode(tensor.data(), f32::from_le_bytes)),
            Dtype::F64 => Ok(decode(tensor.data(), |bytes| f64::from_le_bytes(bytes) as f32)),
            Dtype::F16 => Ok(decode(tensor.data(), |bytes| f16::from_le_bytes(bytes).to_f32())),
            Dtype::BF16 => Ok(decode(tensor.data(), |bytes| bf16::from_le_bytes(bytes).to_f32())),
            other => Err(format!("`{name}` holds {other:?}, and not floating-point numbers")),
        }
    }
}

fn decode<const BYTES: usize>(data: &[u8], number: impl Fn([u8; BYTES]) -> f32) -> Vec<f32> {
    data.as_chunks().0.iter().copied().map(number).collect()
}
