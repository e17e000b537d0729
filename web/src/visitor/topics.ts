// Topics as people mean them. To the server "Lions" and "lions" are two, and `#` and `+` are wildcards.

import type { Topic } from "waypost";
import { findTopics } from "./queries";

/** The form in which the app posts a topic, and compares two. */
export function plainTopic(topic: string): string {
  const levels = topic.toLowerCase().normalize().replaceAll("+", "＋").split("/");
  const tidy = levels.map((level) => level.replace(/\s+/g, " ").trim());
  return tidy.filter(Boolean).join("/");
}

/** Commas and hash signs both part topics, so "#cats #dogs" is two and "big cats" is one. */
export function topicsIn(typed: string): string[] {
  return [...new Set(typed.split(/[#＃,，、،;؛]/).map(plainTopic))].filter(Boolean);
}

export interface MergedTopic {
  topic: string;
  count: number;
  /** As other apps may have written it, and always the plain form. */
  spellings: string[];
}

/** The busiest first. */
export function mergeTopics(found: Topic[]): MergedTopic[] {
  const merged = new Map<string, MergedTopic>();
  for (const { topic: spelling, count } of found) {
    const topic = plainTopic(spelling);
    const old = merged.get(topic) ?? { topic, count: 0, spellings: [topic] };
    merged.set(topic, { topic, count: old.count + count, spellings: [...new Set([...old.spellings, spelling])] });
  }
  return [...merged.values()].sort((one, other) => other.count - one.count);
}

export async function spellingsOf(topic: string): Promise<string[]> {
  const [plain, { items }] = [plainTopic(topic), await findTopics(topic)];
  const depth = plain.split("/").length;
  const roots = items.map((each) => each.topic.split("/").slice(0, depth).join("/"));
  return [...new Set([plain, ...roots.filter((root) => plainTopic(root) === plain)])];
}

export async function knownTopics(search = ""): Promise<MergedTopic[]> {
  return mergeTopics((await findTopics(search)).items);
}
