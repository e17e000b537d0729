//! What the words of a location, or of an on-view column, say about the public.
//!
//! The lists are alternatives of a pattern, matched as whole words against [`folded`] text.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::files::text::pattern;

const STORES: &str = "store|stores|stored|storage|stor|(?:store|strong|stock|box|plan|plant|lumber) ?rooms?|\
    \\w*storehouse|storerm|warehouse|repository|depository|reserves?|archives?|stacks?|off ?site|off ?store|\
    deposit(?:ed)?|quarantine|(?:cold|prep|preparation) rooms?|freezer|garage|loading (?:bay|dock)|holding|transit|packing|back of house|\
    collections? (?:centre|center)|\\w*depots?\\w*|\\w*magazin(?:e|s|et|raum|ul)?|\\w*magasin(?:s|et)?|magazijn|\
    \\w*lager(?:raum|halle|et|ung)?|\\w*gelagert|\\w*archiv|\\w*tresor(?:raum)|entrepots?|stockage|opslag\\w*|\
    archief|kluis|deposit[oi]s?|magazzin[oi]|archivi?o|riserva|caveau|almacen\\w*|magatzem|reservas?|bodega|armazem|\
    arquivo|magazyn\\w*|depozit\\w*|sklad\\w*|\\w*raktar\\w*|\\w*varasto\\w*|forrad\\w*|depo|\
    \\w*хранилищ\\w*|хранени\\w*|запасник\\w*|фонд(?:ы|ах|и)?|склад|\\w*сховищ\\w*|αποθηκ\\w*|депо|депозитар\\w*|архив|кладов(?:ая|ка)|подсобн\\w*|\
    (?:out|main|sub|art|cold|dry|big|small|large|old|new|top|back|upper|lower|north|south|east|west|basement|museum|\
    (?:picture|painting|print|paper|textile|object|collection)s?)stor(?:es?|age)|crates?|crated|pallets?|\
    racking|solander|compactus|outbuildings?|lock ?up|(?:boiler|server|mail|utility|packing) ?rooms?|\
    \\w*(?:lager|magazin|archiv|abstell|tresor|vorrats|technik|heizungs|pack)(?:ungs)?(?:raume?|raeume|hallen?|keller|\
    gebaude|gebaeude|haus|kammer|ort|platz|stelle|flache|bereich|bestand|trakt|boden|schrank)|\
    ripostigli[oi]?|sgabuzzino|trasteros?|arrecadacao|debarras|local technique|^stocks?$|\
    berging|bergruimte|\\w*magazijn\\w*|schowek|archiwum|\\w*arkiv(?:et)?";
const LOANS: &str = "loans?|loaned|lent|touring|on tour|returned|\\w*leihgabe\\w*|\\w*leihe|(?:aus|ver|ent)ge?liehen|\
    verliehen|entliehen|prets?|pretee?s?|\\w*bruikleen|uitgeleend|prestito|prestat[oa]|comodato|prestamo|prestad[oa]|\
    emprestimo|emprestad[oa]|wypozycz\\w*|zapujc\\w*|u[td]lan\\w*|kolcson\\w*|выдан\\w*|\
    borrowed|borrowers?|checked out|on hire|leihnehmer\\w*|emprunt\\w*|geleend|cedid[oa]|\
    not (?:in|at|on) (?:the )?(?:museum|building|collection|house|site|premises|place|situ|location)|\
    (?:outside|out of|left) (?:the )?(?:museum|building)|nicht im (?:haus|museum)|au(?:ss|ß)er haus|\
    hors (?:du )?(?:musee|site)|fuori (?:sede|museo)|fuera del museo|fora do museu|niet in (?:het )?museum";
const LOSSES: &str = "missing|lost|stolen|destroyed|unlocated|unaccounted|unknown|not (?:found|located|known|seen)|\
    de ?accession\\w*|disposed|disposal|sold|transferred|withdrawn|written off|repatriated|tbc|tbd|\
    vermisst|verschollen|\\w*verlust|verloren|gestohlen|fehlt|zerstort|unbekannt|nicht auffindbar|ausgesondert|\
    deakzession\\w*|verkauft|manquante?|disparue?|perdue?|volee?|detruite?|non localisee?|inconnue?|radiee?|vendue?|\
    vermist|zoek|gestolen|afgestoten|onbekend|dispers[oa]|mancante|perdut[oa]|smarrit[oa]|rubat[oa]|sconosciut[oa]|\
    perdid[oa]|desaparecid[oa]|extraviad[oa]|robad[oa]|roubad[oa]|desconocid[oa]|dad[oa] de baja|zagini\\w*|\
    ztracen\\w*|saknas|forsvun\\w*|утрач\\w*|утерян\\w*|списан\\w*|\
    mislaid|misplaced|discarded|scrapped|thefts?|looted|untraced|untraceable|restituted|not traced|\
    (?:cannot|can t|could not) be (?:found|located)|\\w*diebstahl|entwendet|unauffindbar|verschwunden|vernichtet|\
    entsorgt|restituiert|nicht (?:gefunden|vorhanden)|introuvable|egaree?|derobee?|restituee?|non (?:re)?trouvee?|\
    non (?:(?:ri)?trovat|reperit|localizzat|rintracciat)[oa]|irreperibile|introvabile|furto|trafugat[oa]|distrutt[oa]|\
    scompars[oa]|vendut[oa]|(?:no|nao) (?:localizad|encontrad)[oa]|sin localizar|ilocalizable|robo|hurto|roubo|\
    sustraid[oa]|furtad[oa]|destruid[oa]|vendid[oa]|desconhecid[oa]|diefstal|onvindbaar|niet gevonden|vernietigd|\
    verkocht|kradziez|skradzion\\w*|zniszczon\\w*|stulen|stjalet|кража|украден\\w*|похищен\\w*|не наиден\\w*";
const WORKSHOPS: &str = "work ?(?:shop|room)s?|conservation|conservators?|restoration|restorers?|repairs?|labs?|\
    laborator\\w*|framers?|framing|photo(?:graphy|graphic)? studio|\\w*werkstatt\\w*|restaurier\\w*|restaurator\\w*|\
    labor|\\w*ateliers?|restauration|restauratie\\w*|werkplaats|restauro|restauracion|taller(?:es)?|\
    conservacion|oficinas?|officina|pracowni\\w*|konserwac\\w*|konserver\\w*|dilna|\\w*verksta?e?d|\\w*værksted|\
    \\w*muhely|реставрац\\w*|мастерск\\w*|conservacao|conservazione|conservering|konservier\\w*|\
    restauracao|quarantaine|quarantena|cuarentena|quarentena|quarantane\\w*|kwarantanna|карантин|fumigation|\
    dark ?room|fotostudio|лаборатори\\w*";
const OFFICES: &str = "offices?|staff|registrars?|curators?|directors?|board ?room|meeting room|admin|\
    (?:sala|salle) (?:d[aei] |des |delle )?(?:juntas|r[ei]union\\w*|reuni(?:ao|oes)|personnel|personal|personale)|\
    (?:besprechungs|personal|mitarbeiter|direktor(?:en)?)(?:raum|zimmer|saal)|vergader\\w*|staffroom|dire[ck]?tora?|\
    directeur|directrice|direttore|direttrice|direc?cao|diretoria|secretariat|segreteria|secretaria|amministrazione|\
    administracion|administracao|dyrek\\w*|директора?|дирекция|\
    administration|private|\\w*buros?|\\w*buero|verwaltung|direktion|sekretariat|bureaux?|\\w*kantoor|directie|\
    uffici|ufficio|direzione|despacho|direccion|escritorio|biuro|kancelar\\w*|\\w*kontor(?:et)?|iroda|офис";
/// These hold what is put away, even in a gallery: "Gallery 2 vault", but not "Vault Gallery" or "Gold Boxes".
const CONTAINERS: &str = "(?:box|bin|rack|cupboard|vault|safe|\\w*kiste|karton|caisse|doos|scatola|caja|caixa) \
    (?:[a-z] |no |nr )?[0-9]+|(?:vault|safe|cupboard|cassaforte|coffre fort)(?: [a-z])?$";
/// A store has these, but so may a gallery: "Gallery 3, shelf 2".
const FITTINGS: &str = "shelf|shelves|shelving|box|boxes|racks?|drawers?|cupboard|bay|bin|\
    tray|folder|plan chest|vaults?|safe|\\w*regal|\\w*kiste|karton|schachtel|schublade|\\w*schrank|tresor|\
    etagere|rayonnage|boite|caisse|tiroir|coffre|stelling|plank|doos|scaffale|scatola|cassetto|cassaforte|\
    estanteria|estante|caja|cajon|caixa|prateleira|стеллаж|полка|коробка|сеиф";
/// Public rooms, although they hold one of the words above.
const SHOWN_STORES: &str = "(?:visible|open|study) (?:storage|stores?|depot|reserves?)|schau(?:depot|magazin|lager)|\
    reserves? (?:visitables?|ouvertes?)|deposit[oi] visitabil[ei]|almacen visitable|storage (?:jars?|vessels?)|\
    (?:lost|unknown|private) (?:worlds?|wax|cit(?:y|ies)|collections?|lives|apartments?)|\
    (?:loans?|conservation|workshop|archives?|restoration|directors?) (?:s )?galler(?:y|ies)|sall?[ea] du tresor|\
    villager|borrowed (?:light|landscapes?|time)|(?:conservation|restoration) in action";
const GALLERIES: &str = "galler(?:y|ies)|exhibitions?|exhibits?|display|showcase|on (?:view|show)|(?:gemalde|skulpturen)?galerie|\
    galerij|galleri[ae]?|galeria|(?:dauer|sonder|wechsel)?ausstellung(?:s(?:raum|saal|halle))?|schausammlung|vitrin[ea]|exposition|esposizione|mostra|\
    exposicion|exposicao|tentoonstelling(?:szaal)?|ekspozycja|wystawa|expozice|utstallning|udstilling|utstilling|\
    kiallitas|галерея|экспозиция|выставка|витрина";
const HALLS: &str = "halls?|foyer|lobby|atrium|entrance|rotunda|court|courtyard|cloisters?|gardens?|(?:haupt|fest)?saal|salle|\
    sala|salone|zaal|sal|sali|terem|eingang(?:shalle|sbereich)?|jardin|giardino|cloitre|chiostro|claustro|patio|зал|αιθουσα";
/// Where in the house a room is: "East Wing", "first floor", "2. OG".
const POSITIONS: &str = "floors?|levels?|storey|ground|upstairs|downstairs|mezzanine|wing|building|block|pavilion|\
    tower|rooms?|case|wall|main|great|grand|central|long|small|front|upper|lower|(?:north|south|east|west)+(?:ern)?|\
    first|second|third|fourth|one|two|three|four|five|six|seven|eight|nine|ten|\
    (?:erd|ober)geschoss|etage|stock|eg|og|(?:nord|sud|ost|west)flugel|haupt(?:gebaude|haus)|raum|gro(?:ss|ß)er?|\
    kleiner?|niveau|aile|batiment|rdc|grande|petite|principale?|centrale|nord|sud|est|ouest|piano|prim[oa]|ala|\
    edificio|planta|piso|andar|norte|sur|verdieping|vleugel|grote|pietro|glowna|этаж|корпус|главныи|большои";
/// What a gallery may be named after. A person's name or a town's could be another house's: "Hayward Gallery".
const SUBJECTS: &str = "permanent|temporary|special|public|collections?|arts?|fine|decorative|applied|modern|\
    contemporary|ancient|antiquities|classical|medieval|renaissance|baroque|impressionis[mt]s?|victorian|century|\
    prehistory|prehistoric|egypt|egyptian|greece|greek|rome|roman|vikings?|saxons?|celtic|islamic|\
    (?:africa|asia|america|oceania|india)n?|europe|european|chinese|japanese|world|cultures?|\
    paintings?|pictures?|portraits?|landscapes?|sculptures?|prints?|drawings?|photography|design|ceramics?|pottery|\
    porcelain|glass|silver|jewell?e?ry|coins?|textiles?|costumes?|fashion|furniture|clocks?|toys?|arms|armou?r|\
    local|social|natural|history|archaeology|geology|fossils?|minerals?|dinosaurs?|birds?|mammals?|wildlife|science|\
    industry|industrial|maritime|military|music|discovery|gemalde|skulpturen|peintures?|antiquites|pittura|pintura";
/// Numbers, letters and the words between other words.
const FILLERS: &str = "[0-9]+|[a-zа-я]|[ivx]+|st|nd|rd|th|no|nr|the|of|and|und|der|de|des|du|la|di|del|della|et";

const NOT_ON_VIEW: &str = "(?:not|no longer|currently not) (?:currently |presently )?(?:on|in) (?:public )?\
    (?:view|display|show|exhibit|exhibition|gallery)|not currently on|not (?:displayed|exhibited|shown)|\
    off (?:view|display|show|exhibit|exhibition)|nicht (?:ausgestellt|in (?:der )?ausstellung|zu sehen)|\
    (?:non|pas) exposee?s?|non (?:espost[oa]|in esposizione|in mostra)|no (?:expuest[oa]|en exposicion)|\
    nao expost[oa]|niet (?:tentoongesteld|op zaal|te zien)|nie ?eksponowan\\w*|nevystaven\\w*|\
    (?:ej|inte|ikke) u[td]st\\w*|не (?:экспонируется|в экспозиции)";
const ON_VIEW: &str = "(?:currently |now )?on (?:public |permanent )?(?:view|display|show|exhibit|exhibition)|\
    displayed|exhibited|in gallery|ausgestellt|exposee?|en exposition|espost[oa]|in (?:esposizione|mostra)|\
    expuest[oa]|en (?:exposicion|exhibicion)|expost[oa]|em exposicao|tentoongesteld|op zaal|te zien|utstalld|\
    udstillet|utstilt|vystaveno|na ekspozycji|в экспозиции";
/// Words for yes, including what a spreadsheet in each language writes for TRUE. Access writes -1.
const YES: &str = "y|yes|t|true|1|1 0+|x|✓|✔|☑|checked|j|ja|wahr|waar|oui|vrai|si|sim|vero|verdadero|verdadeiro|\
    tak|prawda|ano|pravda|igen|igaz|kylla|tosi|sant|sann|sand|da|да|так|истина|ναι";
const NO: &str = "n|no|f|false|0|0 0+|unchecked|nein|falsch|nee|onwaar|non|faux|falso|nao|nie|fałsz|ne|nepravda|nem|\
    hamis|ei|epatosi|nej|nei|falskt?|usann|nu|нет|ні|ложь|οχι";

fn any_word(lists: &[&str]) -> Regex {
    pattern(&format!("(?:^| )(?:{})(?: |$)", lists.join("|")).replace(r"\w", "[^ ]"))
}

fn whole(lists: &[&str]) -> Regex {
    pattern(&format!("^(?:{})$", lists.join("|")))
}

/// Lower case with no accents, and one space between runs of letters or digits: "Réserve-2B" is "reserve 2 b".
fn folded(text: &str) -> String {
    static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{Lu}*[\p{Ll}\p{Lo}]+|\p{Lu}+|[0-9]+|[✓✔☑]"));
    let bare: String = text.nfkd().filter(|letter| !is_combining_mark(*letter)).collect();
    Vec::from_iter(WORD.find_iter(&bare).map(|word| word.as_str().to_lowercase())).join(" ")
}

/// Whether a location reads as a store, a loan, a loss, a workshop or an office.
pub fn is_private(location: &str) -> bool {
    static EXCEPTION: LazyLock<Regex> = LazyLock::new(|| any_word(&[SHOWN_STORES]));
    static PRIVATE: LazyLock<Regex> =
        LazyLock::new(|| any_word(&[STORES, LOANS, LOSSES, WORKSHOPS, OFFICES, CONTAINERS]));
    static FITTING: LazyLock<Regex> = LazyLock::new(|| any_word(&[FITTINGS]));
    static GALLERY: LazyLock<Regex> = LazyLock::new(|| any_word(&[GALLERIES]));
    let words = folded(location);
    let rest = EXCEPTION.replace_all(&words, " ");
    PRIVATE.is_match(&rest) || FITTING.is_match(&rest) && !GALLERY.is_match(&words)
}

/// Whether a floor plan's kind of place, such as an IMDF category, is one that the public does not enter.
pub fn is_private_kind(kind: &str) -> bool {
    static CLOSED: LazyLock<Regex> =
        LazyLock::new(|| any_word(&["non ?public|restricted|mechanical|electrical|utility|conference ?room"]));
    let words = folded(kind);
    words != "unknown" && (CLOSED.is_match(&words) || is_private(kind))
}

/// Whether a location names a gallery or the like, and has no word that could make it something else. "Room 12",
/// "Exhibition prep" and "Crown Court" do not.
pub(super) fn is_plainly_public(location: &str) -> bool {
    static PUBLIC: LazyLock<Regex> = LazyLock::new(|| any_word(&[GALLERIES, HALLS]));
    static ALL_KNOWN: LazyLock<Regex> = LazyLock::new(|| {
        let words = [GALLERIES, HALLS, SHOWN_STORES, POSITIONS, SUBJECTS, FILLERS].join("|");
        whole(&[&format!("(?:(?:{words})(?: |$))+")])
    });
    let words = folded(location);
    !location.contains('?') && PUBLIC.is_match(&words) && ALL_KNOWN.is_match(&words)
}

pub(super) fn says_not_on_view(text: &str) -> bool {
    static PHRASE: LazyLock<Regex> = LazyLock::new(|| any_word(&[NOT_ON_VIEW]));
    PHRASE.is_match(&folded(text))
}

/// "On display", and nothing more.
pub(super) fn says_on_view(text: &str) -> bool {
    static PHRASE: LazyLock<Regex> = LazyLock::new(|| whole(&[ON_VIEW]));
    !text.contains('?') && PHRASE.is_match(&folded(text))
}

pub(crate) fn is_yes(text: &str) -> bool {
    static WORD: LazyLock<Regex> = LazyLock::new(|| whole(&[YES]));
    !text.contains('?') && WORD.is_match(&folded(text))
}

pub(super) fn is_no(text: &str) -> bool {
    static WORD: LazyLock<Regex> = LazyLock::new(|| whole(&[NO]));
    WORD.is_match(&folded(text))
}
