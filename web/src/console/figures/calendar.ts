// Dates as `2027-01-31`, and times as `2027-01-31 14:00`, in a space's time zone.

const DAY_MS = 86_400_000;

export function localTimeIn(timeZone: string): (at: string | number) => string {
  // Swedish writes dates in the order of ISO 8601.
  const { format } = new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "short" });
  return (at) => format(new Date(at));
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

export function countDays(first: string, last: string): number {
  return (Date.parse(last) - Date.parse(first)) / DAY_MS + 1;
}

export function nameOfDate(date: string): string {
  return new Date(date).toLocaleDateString("en-GB", { timeZone: "UTC", day: "numeric", month: "short" });
}

export function todayIn(timeZone: string): string {
  return localTimeIn(timeZone)(Date.now()).slice(0, 10);
}

/** A date field has years such as 0002 while one is being typed. */
export function isDate(text: string): boolean {
  return /^2\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
}
