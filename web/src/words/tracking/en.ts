// The words of the tracking page, of location history and of states.

export default {
  tracking: {
    title: "Live location",
    away: "{distance} away",
    arrived: "At the destination",
    updated: "Updated {age}",
    justNow: "Updated just now",
    stale: "The vehicle may have moved since.",
    unseen: "Not visible right now",
    unseenHint: "The position shows here as soon as it is available. You can leave this page open.",
    ended: "This link has ended",
    endedHint: "It has expired or was withdrawn. Ask the sender for a new one.",
    incomplete: "This link is incomplete",
    incompleteHint: "Open the whole link from the message that you were sent.",
    until: "This link works until {when}.",
    vehicle: "Vehicle",
    destination: "Destination",
    sketch: "The vehicle and its destination, with north at the top",
    recentre: "Show the vehicle",
  },
  history: {
    isOn: "Location history is on. Where you go, and when, is kept for {period}.",
    readers: "You and those who run this system can read it, and so can anyone with whom you share your history.",
    withContext: "{who}, with your profile and details such as speed and battery",
    withHistory: "{who}, with your location history",
  },
  state: {
    began: "{who}: “{state}” began",
    ended: "{who}: “{state}” ended",
    lost: "{who} is no longer seen, so “{state}” ended",
  },
} as const;
