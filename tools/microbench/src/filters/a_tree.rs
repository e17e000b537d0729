//! The `a-tree` crate's side. It has no shapes. It is handed a title already split into words, and its texts are
//! turned into numbers before the clock starts, while Waypost does both on the clock.

use a_tree::{ATree, AttributeDefinition, Event, Report};
use anyhow::anyhow;

use super::tally::Matcher;
use waypost_bench::filters::texts;
use waypost_bench::filters::work::{Item, LABELS, MEASURES, Predicate, Subscription, Work};

pub struct Tree(ATree<u32>);

impl Tree {
    pub fn load(work: &Work) -> anyhow::Result<Self> {
        let mut attributes = vec![AttributeDefinition::string("topic"), AttributeDefinition::string_list("words")];
        attributes.extend(LABELS.map(AttributeDefinition::string));
        attributes.extend(MEASURES.map(AttributeDefinition::integer));
        let mut tree = ATree::new(&attributes).map_err(failure)?;
        for (number, subscription) in (0..).zip(&work.subscriptions) {
            tree.insert(&number, &expression(subscription)).map_err(failure)?;
        }
        Ok(Self(tree))
    }
}

impl Matcher for Tree {
    type Publication = Event;
    type Found<'a> = Report<'a, u32>;

    fn prepare(&self, item: &Item) -> anyhow::Result<Event> {
        let (mut event, words) = (self.0.make_event(), item.words.iter().copied().map(texts::word).collect::<Vec<_>>());
        event.with_string("topic", &texts::topic(item.topic))?;
        event.with_string_list("words", &words.iter().map(String::as_str).collect::<Vec<_>>())?;
        for (name, value) in LABELS.into_iter().zip(item.labels) {
            event.with_string(name, &texts::label(value))?;
        }
        for (name, value) in MEASURES.into_iter().zip(item.measures) {
            event.with_integer(name, value.into())?;
        }
        Ok(event.build()?)
    }

    fn find(&self, event: &Event) -> anyhow::Result<Report<'_, u32>> {
        self.0.search(event).map_err(failure)
    }

    fn numbers(&self, found: Report<'_, u32>) -> Vec<u32> {
        found.matches().iter().map(|number| **number).collect()
    }
}

fn expression(subscription: &Subscription) -> String {
    let predicates = subscription.predicates.iter().map(|predicate| match *predicate {
        Predicate::Equals { label, value } => format!(" and {} = '{}'", LABELS[label], texts::label(value)),
        Predicate::Between { measure, low, high } => format!(" and {0} >= {low} and {0} <= {high}", MEASURES[measure]),
        Predicate::HasWord(word) => format!(" and words one of ['{}']", texts::word(word)),
    });
    format!("topic = '{}'{}", texts::topic(subscription.topic), predicates.collect::<String>())
}

/// Its errors borrow from the expression.
fn failure(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("a-tree: {error}")
}
