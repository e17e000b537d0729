//! Embeddings, at a byte for each number.

/// The space's mean is taken as if it had this many more vectors, all zero. A handful of texts has no mean to speak of.
const PRIOR_VECTORS: f32 = 30.0;
/// Sums are kept in whole numbers, so that taking a vector out undoes putting it in.
const SUM_UNIT: f32 = (1 << 24) as f32;

#[derive(Clone, Debug, Default)]
pub struct Vector {
    steps: Box<[i8]>,
    /// What one step is worth.
    scale: f32,
}

impl Vector {
    /// The direction of these numbers, with a length of 1.
    pub fn unit(numbers: &[f32]) -> Self {
        let largest = numbers.iter().fold(f32::MIN_POSITIVE, |largest, number| largest.max(number.abs()));
        Self::from_steps(numbers.iter().map(|number| (number / largest * 127.0).round() as i8).collect())
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::from_steps(bytes.iter().map(|byte| byte.cast_signed()).collect())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.steps.iter().map(|step| step.cast_unsigned()).collect()
    }

    fn from_steps(steps: Box<[i8]>) -> Self {
        let length = (dot(&steps, &steps) as f32).sqrt();
        Self { steps, scale: if length > 0.0 { length.recip() } else { 0.0 } }
    }

    pub(crate) fn numbers(&self) -> impl ExactSizeIterator<Item = f32> {
        self.steps.iter().map(|step| f32::from(*step) * self.scale)
    }

    pub fn dot(&self, other: &Self) -> f32 {
        dot(&self.steps, &other.steps) as f32 * self.scale * other.scale
    }
}

fn dot(one: &[i8], other: &[i8]) -> i32 {
    one.iter().zip(other).map(|(one, other)| i32::from(*one) * i32::from(*other)).sum()
}

#[derive(Default)]
pub struct Sum {
    totals: Vec<i64>,
    count: i64,
}

impl Sum {
    /// Adds a vector to the sum, or with `times` at -1 takes it out.
    pub fn add(&mut self, vector: &Vector, times: i64) {
        self.totals.resize(self.totals.len().max(vector.steps.len()), 0);
        self.totals
            .iter_mut()
            .zip(vector.numbers())
            .for_each(|(total, each)| *total += times * (each * SUM_UNIT) as i64);
        self.count += times;
    }

    pub fn centre(&self) -> Centre {
        let mean = Vec::from_iter(
            self.totals.iter().map(|total| *total as f32 / SUM_UNIT / (self.count as f32 + PRIOR_VECTORS)),
        );
        Centre { direction: Vector::unit(&mean), length: mean.iter().map(|each| each * each).sum::<f32>().sqrt() }
    }
}

/// What all of a space's texts have in common tells none apart, so angles are measured from their mean.
pub struct Centre {
    direction: Vector,
    length: f32,
}

impl Centre {
    /// The direction of a weighted sum of vectors, measured from the centre.
    pub fn blend<'a>(&self, vectors: impl IntoIterator<Item = (&'a Vector, f32)>) -> Vector {
        let mut sum = Vec::new();
        for (vector, weight) in vectors {
            sum.resize(sum.len().max(vector.steps.len()), 0.0);
            let own = self.direction.numbers().map(|each| each * self.length).chain(std::iter::repeat(0.0));
            let weight = weight / self.distance_to(vector);
            sum.iter_mut().zip(vector.numbers().zip(own)).for_each(|(sum, (each, own))| *sum += weight * (each - own));
        }
        Vector::unit(&sum)
    }

    /// Gives the cosine between a [blend](Self::blend) and any vector.
    pub fn cosine_with<'a>(&'a self, blend: &'a Vector) -> impl Fn(&Vector) -> f32 {
        let offset = self.length * self.direction.dot(blend);
        move |vector| (vector.dot(blend) - offset) / self.distance_to(vector)
    }

    fn distance_to(&self, vector: &Vector) -> f32 {
        (1.0 - 2.0 * self.length * self.direction.dot(vector) + self.length.powi(2)).max(1e-4).sqrt()
    }
}
