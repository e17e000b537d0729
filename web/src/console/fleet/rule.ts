// The four usual rules, to and from the state subscriptions that they are stored as.

import type { Day, Subscription, SubscriptionFields } from "waypost";
import { duration, plain } from "../format";
import { METRES_IN, perHour, speed, type Unit, unit } from "./units";

export const RULE_KINDS = { speeding: "Speeding", idling: "Idling", silence: "Silence", late: "Late" };
export type RuleKind = keyof typeof RULE_KINDS;

export const DAYS: Day[] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
export const nameOfDay = (day: Day): string => day.charAt(0).toUpperCase() + day.slice(1);

/** A rule as its form has it. Each kind reads only its own fields. */
export interface Rule {
  kind: RuleKind;
  speed: string;
  unit: Unit;
  seconds: string;
  minutes: string;
  /** A kind of place in which standing still is not idling. */
  exceptKind: string;
  place: string;
  from: string;
  to: string;
  days: Day[];
}

export function blankRule(kind: RuleKind): Rule {
  return {
    kind,
    speed: unit.peek() === "mi" ? "60" : "90",
    unit: unit.peek(),
    seconds: "30",
    minutes: kind === "idling" ? "15" : "10",
    exceptKind: "",
    place: "",
    from: "18:00",
    to: "22:00",
    days: DAYS.slice(0, 5),
  };
}

const quote = (text: string): string => `'${text.replaceAll("'", "''")}'`;
const unquote = (text = ""): string => text.replaceAll("''", "'");
const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));

/** The fields that the rule sets. It leaves a subscription's others as they are. */
export function fieldsOf(rule: Rule, old?: Subscription): Partial<SubscriptionFields> {
  const seconds = rounded(Number(rule.minutes) * 60, 1);
  switch (rule.kind) {
    case "speeding": {
      const mps = rounded((Number(rule.speed) * METRES_IN[rule.unit]) / 3600, 4);
      return { holds: `user.context.speed_mps > ${mps}`, for_s: Number(rule.seconds) };
    }
    case "idling": {
      const except = rule.exceptKind && ` AND NOT A_CONTAINS(user.place_kinds, (${quote(rule.exceptKind)}))`;
      return { holds: `user.still_s > ${seconds}${except}` };
    }
    case "silence":
      return { holds: `user.silent_s > ${seconds}` };
    case "late": {
      if (rule.days.length === 0) throw new Error("choose at least one day");
      const windows = [{ days: rule.days, from: rule.from, to: rule.to }];
      return { holds: `NOT A_CONTAINS(user.places, (${quote(rule.place)}))`, schedule: { ...old?.schedule, windows } };
    }
  }
}

/** `undefined` for a subscription that none of the forms can show. */
export function ruleOf({ holds = "", for_s = 0, schedule }: Subscription): Rule | undefined {
  const minutes = (seconds = ""): string => String(rounded(Number(seconds) / 60, 3));
  const speeding = /^user\.context\.speed_mps > ([\d.]+)$/.exec(holds);
  if (speeding) {
    const limit = rounded(perHour(Number(speeding[1]), unit.value), 2);
    return { ...blankRule("speeding"), speed: String(limit), seconds: String(for_s) };
  }
  if (for_s > 0) return undefined;
  const idling = /^user\.still_s > ([\d.]+)(?: AND NOT A_CONTAINS\(user\.place_kinds, \('((?:[^']|'')+)'\)\))?$/.exec(
    holds,
  );
  if (idling) return { ...blankRule("idling"), minutes: minutes(idling[1]), exceptKind: unquote(idling[2]) };
  const silence = /^user\.silent_s > ([\d.]+)$/.exec(holds);
  if (silence) return { ...blankRule("silence"), minutes: minutes(silence[1]) };
  const late = /^NOT A_CONTAINS\(user\.places, \('((?:[^']|'')+)'\)\)$/.exec(holds);
  const [window, ...others] = schedule?.windows ?? [];
  if (!late || !window?.from || others.length > 0) return undefined;
  const to = !window.to || window.to === "24:00" ? "00:00" : window.to;
  return { ...blankRule("late"), place: unquote(late[1]), from: window.from, to, days: window.days ?? DAYS };
}

export function describeRule(rule: Rule, nameOfPlace: (id: string) => string): string {
  const time = duration(Number(rule.minutes) * 60);
  switch (rule.kind) {
    case "speeding": {
      const limit = speed((Number(rule.speed) * METRES_IN[rule.unit]) / 3600);
      return `Faster than ${limit}${Number(rule.seconds) > 0 ? ` for ${duration(Number(rule.seconds))}` : ""}`;
    }
    case "idling":
      return `Still for ${time}${rule.exceptKind && `, except in a place of kind ${rule.exceptKind}`}`;
    case "silence":
      return `No report for ${time}`;
    case "late": {
      const days = rule.days.length === DAYS.length ? "every day" : `on ${plain(rule.days.map(nameOfDay))}`;
      return `Not at ${nameOfPlace(rule.place)} from ${rule.from} to ${rule.to}, ${days}`;
    }
  }
}
