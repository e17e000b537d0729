// Model-translated from en.ts.

export default {
  tracking: {
    title: "Ubicación en directo",
    away: "A {distance}",
    arrived: "En el destino",
    updated: "Actualizado {age}",
    justNow: "Actualizado ahora mismo",
    stale: "Puede que el vehículo se haya movido desde entonces.",
    unseen: "No está visible ahora",
    unseenHint: "La posición aparecerá aquí en cuanto esté disponible. Puedes dejar esta página abierta.",
    ended: "Este enlace ya no es válido",
    endedHint: "Ha caducado o se ha retirado. Pide uno nuevo a quien te lo envió.",
    incomplete: "Este enlace está incompleto",
    incompleteHint: "Abre el enlace completo desde el mensaje que recibiste.",
    until: "Este enlace es válido hasta: {when}.",
    vehicle: "Vehículo",
    destination: "Destino",
    sketch: "El vehículo y su destino, con el norte arriba",
    recentre: "Mostrar el vehículo",
  },
  history: {
    isOn: "El historial de ubicaciones está activado. Dónde estás y cuándo se guarda durante {period}.",
    readers:
      "Podéis leerlo tú y quienes gestionan este sistema, y también cualquiera con quien compartas tu historial.",
    withContext: "{who}, con tu perfil y datos como la velocidad y la batería",
    withHistory: "{who}, con tu historial de ubicaciones",
  },
  state: {
    began: "{who}: ha empezado «{state}»",
    ended: "{who}: ha terminado «{state}»",
    lost: "Ya no se ve a {who}, así que ha terminado «{state}»",
  },
};
