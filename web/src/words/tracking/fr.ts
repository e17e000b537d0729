// Model-translated from en.ts.

export default {
  tracking: {
    title: "Position en direct",
    away: "À {distance}",
    arrived: "À destination",
    updated: "Mis à jour {age}",
    justNow: "Mis à jour à l’instant",
    stale: "Le véhicule a pu se déplacer depuis.",
    unseen: "Non visible pour le moment",
    unseenHint: "La position s’affichera ici dès qu’elle sera disponible. Vous pouvez laisser cette page ouverte.",
    ended: "Ce lien n’est plus valable",
    endedHint: "Il a expiré ou a été retiré. Demandez-en un nouveau à l’expéditeur.",
    incomplete: "Ce lien est incomplet",
    incompleteHint: "Ouvrez le lien entier depuis le message que vous avez reçu.",
    until: "Fin de validité de ce lien : {when}.",
    vehicle: "Véhicule",
    destination: "Destination",
    sketch: "Le véhicule et sa destination, le nord en haut",
    recentre: "Afficher le véhicule",
  },
  history: {
    isOn: "L’historique des positions est activé. Vos déplacements et leurs horaires sont conservés pendant {period}.",
    readers:
      "Vous et les responsables de ce système pouvez le lire, ainsi que toute personne avec qui vous partagez votre historique.",
    withContext: "{who}, avec votre profil et des données comme la vitesse et la batterie",
    withHistory: "{who}, avec l’historique de vos positions",
  },
  state: {
    began: "{who} : début de « {state} »",
    ended: "{who} : fin de « {state} »",
    lost: "{who} n’est plus visible : fin de « {state} »",
  },
};
