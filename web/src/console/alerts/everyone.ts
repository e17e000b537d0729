import { api } from "../session";

const ALERTS = "alerts/#";

/** Without a shared subscription, an alert would reach only those who had asked for alerts. */
export async function subscribeEveryone(): Promise<void> {
  const shared = await api().listShared().all();
  if (!shared.some(({ id, topic }) => id === "alerts" || [topic].flat().includes(ALERTS))) {
    await api().putShared("alerts", { topic: ALERTS });
  }
}
