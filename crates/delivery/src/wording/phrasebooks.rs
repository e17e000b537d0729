//! The built-in wording of messages, in each language. All but the English is model-translated.

use waypost_model::Language;

/// The kinds of message, in the order of each phrasebook's templates.
pub const KINDS: [&str; 25] = [
    "item",
    "items",
    "count",
    "values",
    "enter",
    "appeared",
    "exit",
    "lost",
    "dwell",
    "cross",
    "reached",
    "dropped",
    "near",
    "far",
    "comment",
    "changed",
    "cancelled",
    "related",
    "paused",
    "joined",
    "stale",
    "recovered",
    "began",
    "ended",
    "unseen",
];

pub struct Phrasebook {
    language: &'static str,
    /// The title and the line of each kind.
    templates: [(&'static str, &'static str); KINDS.len()],
    /// Replaces a line that would be empty. A message may arrive late, so the time is useful.
    pub plain_line: &'static str,
    /// The words that facts hold, in the order of the English ones.
    words: [&'static str; 8],
}

impl Phrasebook {
    pub fn of(language: Option<&Language>) -> &'static Self {
        let is_readers = |each: &&Self| Some(each.language) == language.map(Language::primary);
        [&SPANISH, &FRENCH, &GERMAN, &ARABIC].into_iter().find(is_readers).unwrap_or(&ENGLISH)
    }

    pub fn template(&self, kind: &str) -> (&'static str, &'static str) {
        self.templates[KINDS.iter().position(|known| *known == kind).expect("every kind has a built-in template")]
    }

    pub fn word<'a>(&self, english: &'a str) -> &'a str {
        ENGLISH.words.iter().position(|word| *word == english).map_or(english, |index| self.words[index])
    }
}

static ENGLISH: Phrasebook = Phrasebook {
    language: "en",
    templates: [
        ("{title}[ by {by}][ in {place}][ ({address})]", "{text}"),
        ("{count} {things}[ by {by}][ in {place}]", "{titles}"),
        ("{count} {things} in {place}", ""),
        ("{count} {things}[ by {by}][ with {value}] in {place}", "{values}"),
        ("{user} arrived at {place}", ""),
        ("{user} is at {place}", ""),
        ("{user} left {place}", "At {time}[, after {duration}]"),
        ("{user} is no longer seen at {place}", ""),
        ("{user} is still at {place}", ""),
        ("{user} passed through {place}", ""),
        ("{count} {things} in {place}", ""),
        ("Down to {count} {things} in {place}", ""),
        ("{user} is near", "[{distance} away, ]at {time}"),
        ("{user} is no longer near", ""),
        ("{user} commented on {title}", "{text}"),
        ("Changed: {title}[ ({address})]", "{text}"),
        ("Cancelled: {title}", "{text}"),
        ("You may like {title}[ by {by}]", "[Because of: {because}]"),
        ("Your location sharing is paused", "The server was restored from a backup. Share again to resume."),
        ("{user} joined your group[ {group}]", "If you don't know them, remove them from the group."),
        ("The source {source} can't be read", "{text}"),
        ("The source {source} works again", ""),
        ("{user}: {subscription}", "Since {time}"),
        ("{user}: {subscription} has ended", "At {time}[, after {duration}]"),
        ("{user} is no longer seen ({subscription})", ""),
    ],
    plain_line: "At {time}",
    words: ["item", "items", "work", "works", "person", "people", "Someone", "DRILL"],
};

static SPANISH: Phrasebook = Phrasebook {
    language: "es",
    templates: [
        ("{title}[, de {by}][, en {place}][ ({address})]", "{text}"),
        ("{count} {things}[ de {by}][ en {place}]", "{titles}"),
        ("{count} {things} en {place}", ""),
        ("{count} {things}[ de {by}][ con {value}] en {place}", "{values}"),
        ("{user} ha llegado a {place}", ""),
        ("{user} está en {place}", ""),
        ("{user} ha salido de {place}", "A las {time}[, tras {duration}]"),
        ("Ya no se ve a {user} en {place}", ""),
        ("{user} sigue en {place}", ""),
        ("{user} ha pasado por {place}", ""),
        ("{count} {things} en {place}", ""),
        ("Ya solo hay {count} {things} en {place}", ""),
        ("{user} está cerca", "[A {distance}, ]a las {time}"),
        ("{user} ya no está cerca", ""),
        ("{user} ha comentado {title}", "{text}"),
        ("Modificado: {title}[ ({address})]", "{text}"),
        ("Cancelado: {title}", "{text}"),
        ("Quizá te guste {title}[, de {by}]", "[Por: {because}]"),
        (
            "Tu ubicación compartida está en pausa",
            "El servidor se restauró desde una copia de seguridad. Vuelve a compartirla para continuar.",
        ),
        ("{user} se ha unido a tu grupo[ {group}]", "Si no conoces a esta persona, quítala del grupo."),
        ("No se puede leer la fuente {source}", "{text}"),
        ("La fuente {source} vuelve a funcionar", ""),
        ("{user}: {subscription}", "Desde las {time}"),
        ("{user}: fin de {subscription}", "A las {time}[, tras {duration}]"),
        ("Ya no se ve a {user} ({subscription})", ""),
    ],
    plain_line: "A las {time}",
    words: ["elemento", "elementos", "obra", "obras", "persona", "personas", "Alguien", "SIMULACRO"],
};

static FRENCH: Phrasebook = Phrasebook {
    language: "fr",
    templates: [
        ("{title}[, par {by}][ ({place})][ ({address})]", "{text}"),
        ("{count} {things}[ par {by}][ ({place})]", "{titles}"),
        ("{place} : {count} {things}", ""),
        ("{place} : {count} {things}[ par {by}][ avec {value}]", "{values}"),
        ("{place} : arrivée de {user}", ""),
        ("{place} : {user} s’y trouve", ""),
        ("{place} : départ de {user}", "À {time}[, après {duration}]"),
        ("{place} : {user} n’y est plus visible", ""),
        ("{place} : {user} y est toujours", ""),
        ("{place} : passage de {user}", ""),
        ("{place} : {count} {things}", ""),
        ("{place} : plus que {count} {things}", ""),
        ("{user} est à proximité", "[À {distance}, ]à {time}"),
        ("{user} n’est plus à proximité", ""),
        ("{user} a commenté {title}", "{text}"),
        ("Modifié : {title}[ ({address})]", "{text}"),
        ("Annulé : {title}", "{text}"),
        ("Vous aimerez peut-être {title}[, par {by}]", "[En raison de : {because}]"),
        (
            "Le partage de votre position est suspendu",
            "Le serveur a été restauré à partir d’une sauvegarde. Partagez de nouveau pour reprendre.",
        ),
        ("{user} a rejoint votre groupe[ {group}]", "Si vous ne connaissez pas cette personne, retirez-la du groupe."),
        ("La source {source} est illisible", "{text}"),
        ("La source {source} fonctionne de nouveau", ""),
        ("{user} : {subscription}", "Depuis {time}"),
        ("{user} : fin de {subscription}", "À {time}[, après {duration}]"),
        ("{user} n'est plus visible ({subscription})", ""),
    ],
    plain_line: "À {time}",
    words: ["élément", "éléments", "œuvre", "œuvres", "personne", "personnes", "Quelqu’un", "EXERCICE"],
};

static GERMAN: Phrasebook = Phrasebook {
    language: "de",
    templates: [
        ("{title}[ von {by}][ ({place})][ ({address})]", "{text}"),
        ("{count} {things}[ von {by}][ ({place})]", "{titles}"),
        ("{place}: {count} {things}", ""),
        ("{place}: {count} {things}[ von {by}][ mit {value}]", "{values}"),
        ("{place}: {user} ist angekommen", ""),
        ("{place}: {user} ist dort", ""),
        ("{user} hat {place} verlassen", "Um {time}[, nach {duration}]"),
        ("{place}: {user} ist dort nicht mehr zu sehen", ""),
        ("{place}: {user} ist noch dort", ""),
        ("{user} hat {place} durchquert", ""),
        ("{place}: {count} {things}", ""),
        ("{place}: nur noch {count} {things}", ""),
        ("{user} ist in der Nähe", "[{distance} entfernt, ]um {time}"),
        ("{user} ist nicht mehr in der Nähe", ""),
        ("{user} hat {title} kommentiert", "{text}"),
        ("Geändert: {title}[ ({address})]", "{text}"),
        ("Aufgehoben: {title}", "{text}"),
        ("Das könnte Ihnen gefallen: {title}[ von {by}]", "[Wegen: {because}]"),
        (
            "Ihre Standortfreigabe ist pausiert",
            "Der Server wurde aus einer Sicherung wiederhergestellt. Geben Sie den Standort erneut frei.",
        ),
        (
            "{user} ist Ihrer Gruppe[ {group}] beigetreten",
            "Wenn Sie diese Person nicht kennen, entfernen Sie sie aus der Gruppe.",
        ),
        ("Die Quelle {source} ist nicht lesbar", "{text}"),
        ("Die Quelle {source} funktioniert wieder", ""),
        ("{user}: {subscription}", "Seit {time}"),
        ("{user}: {subscription} ist beendet", "Um {time}[, nach {duration}]"),
        ("{user} ist nicht mehr zu sehen ({subscription})", ""),
    ],
    plain_line: "Um {time}",
    words: ["Eintrag", "Einträge", "Werk", "Werke", "Person", "Personen", "Jemand", "ÜBUNG"],
};

/// A count comes after its noun, as in "the works: 3", since Arabic has six plural forms.
static ARABIC: Phrasebook = Phrasebook {
    language: "ar",
    templates: [
        ("{title}[، من عمل {by}][، في {place}][ ({address})]", "{text}"),
        ("عدد {things}[ من عمل {by}][ في {place}]: {count}", "{titles}"),
        ("عدد {things} في {place}: {count}", ""),
        ("عدد {things}[ من عمل {by}][ مع {value}] في {place}: {count}", "{values}"),
        ("وصول {user} إلى {place}", ""),
        ("الآن في {place}: {user}", ""),
        ("خروج {user} من {place}", "الساعة {time}[، بعد {duration}]"),
        ("لم يعد بالإمكان رؤية {user} في {place}", ""),
        ("استمرار وجود {user} في {place}", ""),
        ("مرور {user} عبر {place}", ""),
        ("عدد {things} في {place}: {count}", ""),
        ("انخفض عدد {things} في {place} إلى {count}", ""),
        ("بالقرب منك: {user}", "[على بعد {distance}، ]الساعة {time}"),
        ("ابتعاد {user} عنك", ""),
        ("تعليق من {user} على {title}", "{text}"),
        ("تم التعديل: {title}[ ({address})]", "{text}"),
        ("تم الإلغاء: {title}", "{text}"),
        ("قد يعجبك {title}[، من عمل {by}]", "[بسبب: {because}]"),
        ("مشاركة موقعك متوقفة مؤقتًا", "تمت استعادة الخادم من نسخة احتياطية. شارك موقعك من جديد للمتابعة."),
        ("انضمام {user} إلى مجموعتك[ {group}]", "إذا كنت لا تعرف هذا الشخص، فأزله من المجموعة."),
        ("تتعذر قراءة المصدر {source}", "{text}"),
        ("عاد المصدر {source} إلى العمل", ""),
        ("{user}: {subscription}", "منذ {time}"),
        ("{user}: انتهى {subscription}", "في {time}[، بعد {duration}]"),
        ("لم يعد {user} ظاهرًا ({subscription})", ""),
    ],
    plain_line: "الساعة {time}",
    words: ["العناصر", "العناصر", "الأعمال", "الأعمال", "الأشخاص", "الأشخاص", "شخص ما", "تمرين"],
};
