// Model-translated from en.ts.

export default {
  tracking: {
    title: "Live-Standort",
    away: "{distance} entfernt",
    arrived: "Am Ziel",
    updated: "Aktualisiert {age}",
    justNow: "Gerade aktualisiert",
    stale: "Das Fahrzeug kann inzwischen woanders sein.",
    unseen: "Zurzeit nicht sichtbar",
    unseenHint: "Der Standort erscheint hier, sobald er verfügbar ist. Sie können diese Seite geöffnet lassen.",
    ended: "Dieser Link gilt nicht mehr",
    endedHint: "Er ist abgelaufen oder wurde zurückgezogen. Bitten Sie den Absender um einen neuen.",
    incomplete: "Dieser Link ist unvollständig",
    incompleteHint: "Öffnen Sie den ganzen Link aus der Nachricht, die Sie erhalten haben.",
    until: "Dieser Link gilt bis {when}.",
    vehicle: "Fahrzeug",
    destination: "Ziel",
    sketch: "Das Fahrzeug und sein Ziel, Norden ist oben",
    recentre: "Fahrzeug zeigen",
  },
  history: {
    isOn: "Der Standortverlauf ist eingeschaltet. Wo Sie wann waren, wird {period} lang gespeichert.",
    readers: "Sie und die Betreiber dieses Systems können ihn lesen, ebenso alle, mit denen Sie Ihren Verlauf teilen.",
    withContext: "{who}, mit Ihrem Profil und Angaben wie Geschwindigkeit und Akkustand",
    withHistory: "{who}, mit Ihrem Standortverlauf",
  },
  state: {
    began: "{who}: „{state}“ hat begonnen",
    ended: "{who}: „{state}“ ist beendet",
    lost: "{who} ist nicht mehr zu sehen, daher ist „{state}“ beendet",
  },
};
