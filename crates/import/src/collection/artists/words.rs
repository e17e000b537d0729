//! The words that cataloguers put around a name. Each list is the alternatives of a pattern, in any case.

/// Words before or after a name whose bearer is still what a visitor would search for.
pub(super) const QUALIFIERS: &str = "attributed(?: to)?|attr(?:ib)?\\.?(?: to)?|ascribed to|possibly|probably|perhaps|\
    presumably|traditionally|after|(?:a )?(?:copy|cast|replica|reproduction|forgery|imitation) (?:after|of|from)\
    (?: an?| the)?(?: (?:work|original|painting|design|model))?|based on|(?:in |after )?(?:the )?\
    (?:workshop|studio|circle|school|followers?|manner|style|imitator|pupil|assistant|associate|factory|office) of(?: the)?|\
    (?:a |the )?(?:[a-z]+ed|made|cast|drawn|woven|built|written|design|model|painting|drawing)(?: (?:and|&) [a-z]+)? \
    (?:by|for)|by|and|with|or|\
    zugeschrieben(?: an)?|(?:kopie )?nach|wohl|vermutlich|(?:werkstatt|umkreis|schule|nachfolger?|art)(?: (?:des|der|von))|\
    werkstatt|umkreis|attribuée? à|(?:copie )?d['’]après|(?:atelier|entourage|école|suiveur|manière|cercle) (?:de|du|d['’])|\
    toegeschreven aan|(?:kopie )?naar(?: (?:ontwerp|schilderij|tekening|prent) van)?|mogelijk|\
    (?:atelier|omgeving|school|navolger|manier) van|attribuit[oa] a|copia da|(?:bottega|scuola|cerchia|ambito|seguace|\
    maniera) (?:di|del)|atribu[ií]d[oa] a|copia de|según|(?:taller|escuela|círculo|seguidor|oficina) de|efter|\
    tillskriven|tilskrevet|(?:kopia )?(?:według|wg\\.?)|przypisywan[yae]|przyp\\.|prawdopodobnie|\
    warsztat|pracownia|krąg|szkoła|naśladowca|(?:kopie )?podle|připisováno|připsáno|dílna|okruh|приписывается|мастерская|школа|круг|копия с";

/// These qualify a name only when they follow it: "Ada Marsh (workshop)", "Ada Marsh and studio".
pub(super) const CIRCLES: &str = "(?:(?:and|or|&|und|et|en|e|y) (?:his |her |son )?)?(?:workshop|studio|circle|school|\
    followers?|assistants?|copy|werkstatt|umkreis|schule|nachfolger?|kopie|atelier|entourage|école|bottega|scuola|taller|\
    manner|style|imitator|imitation|replica|forgery|fake|doubtful|disputed|uncertain|questionable|fälschung|fraglich|\
    warsztat|pracownia|krąg|szkoła|naśladowca|kopia|dílna|okruh)";

pub(super) const FORMER: &str = "formerly|former|previously|previous|once (?:attributed|ascribed|assigned|\
    given|thought|believed|considered|catalogued|called)(?: to be| to| as)?|no longer|\
    not (?:by|(?:attributed|ascribed) to)|(?:mis|de-?|dis)attributed(?: to)?|reattributed from|mistakenly|incorrectly|\
    ehem\\.?|vormals|fälschlich(?:erweise)?|irrtümlich|nicht (?:von|mehr)|anc\\. attr(?:ibuée?|\\.)?(?: à)?|jadis|niet (?:van|door)|\
    ten onrechte|erroneamente|non di|già (?:attribuit|ritenut|assegnat)[oa](?: a)?|\
    rejected|wrongly|erroneously|falsely|old attribution|ehemals|ehemalige?|früher|frühere|abgeschrieben|anciennement|\
    ancienne attribution|autrefois|précédemment|voorheen|vroeger|verworpen|(?-i:già)|precedentemente|anteriormente|\
    antiguamente|antes atribuid[oa]|tidigare|tidligere|dawniej|niegdyś|błędnie|dříve|ранее";

/// People who are named in a record, and did not make the work.
pub(super) const OTHER_ROLES: &str = "sitters?|depict(?:ed|s)|portrayed|portrait of|subject|represented|donor|\
    (?:donated|given|owned|commissioned|collected|used|worn) by|made for|owner|patron|commissioner|dedicatee|\
    dedicated to|collector|lender|vendor|recipient|addressee|dargestellte?r?|porträtierte?r?|auftraggeber|stifter|\
    vorbesitzer|représentée?|modèle|commanditaire|donateur|geportretteerde|afgebeeld|voorgestelde|opdrachtgever|\
    effigiat[oa]|committente|retratad[oa]|donante|\
    (?:associated|related|named|mentioned) (?:persons?|people|names?|individuals?|organi[sz]ations?|institutions?)|\
    (?:named|mentioned) (?:in|on)(?: the)? (?:inscription|text|label|object|document)|inscribed to|in memory of|\
    (?:person|people) (?:depicted|shown|portrayed|represented|named|mentioned)|(?:found|excavated|sold|bequeathed|\
    presented|lent) by|(?:dargestellte|abgebildete|erwähnte|genannte) person(?:en)?|abgebildete?r?|\
    personn(?:e|age)s? (?:représenté|cité|associé)e?s?|(?:afgebeelde|voorgestelde) persoon|\
    person(?:a|aggio|aje) (?:raffigurat|ritratt|rappresentat|representad|retratad)[oa]|raffigurat[oa]|representad[oa]";
/// The same, but only as a whole role: a "model by" someone is that person's work.
pub(super) const BARE_ROLES: &str = "(?:artist['’]s )?models?|modell|modell[oa]|modelo|ruler|(?:issuing )?authority|\
    issuer|herrscher|münzherr|souverain|mentioned|named|honou?ree|commemorated|deceased|user|wearer|finder|excavator|\
    dealer|seller|buyer|purchaser|client|eigentümer|besitzer|propriétaire|eigenaar";
/// The same, but only before a colon: an emperor may have painted.
pub(super) const TITLES: &str = "emperor|empress|king|queen|pharaoh|monarch|sultan|pope|reign|kaiser|empereur";

/// Roles that add nothing to a name.
pub(super) const PLAIN_ROLES: &str = "artist|maker|creator|primary|künstler(?:in)?|artiste|artista|kunstenaar";
pub(super) const TRADES: &str = "designer|manufacturer|painter|sculptor|engraver|etcher|printer|printmaker|publisher|\
    photographer|architect|potter|decorator|modell?er|[a-z]+smith|author|retailer|foundry|maler|bildhauer|entwurf|\
    ausführung|peintre|graveur|schilder";

pub(super) const UNKNOWN: &str = "unknown|anonymous|anon|unidentified|unattributed|unrecorded|unsigned|not known|\
    not recorded|unbekannte?r?|anonym|anonyme|inconnue?|non identifiée?|onbekende?|anoniem|an[oóô]nim[oa]|ignot[oa]|\
    sconosciut[oa]|desconocid[oa]|desconhecid[oa]|okänd|ukendt|ukjent|tuntematon|nieznany|neznámý|ismeretlen|\
    неизвест(?:ен|ный)";
/// A name of three words or more that ends in one of these is a firm's, even if it starts with "Unknown".
pub(super) const FIRMS: &str = "press|editions|books|records|orchestra|collective|division|ltd|inc|llc|gmbh|co";

pub(super) const NATIONALITIES: &str = "(?:(?:north|south|east|west)(?:ern)? )?(?:african|american|argentine|\
    argentinian|australian|austrian|belgian|bohemian|brazilian|british|bulgarian|canadian|catalan|chilean|chinese|\
    colombian|croatian|cuban|czech|danish|dutch|egyptian|english|estonian|finnish|flemish|florentine|french|german|\
    ghanaian|greek|hungarian|icelandic|indian|indonesian|iranian|irish|israeli|italian|japanese|korean|latvian|\
    lithuanian|mexican|netherlandish|new zealander|nigerian|norwegian|pakistani|persian|peruvian|polish|portuguese|\
    romanian|russian|scottish|serbian|slovak|slovenian|spanish|swedish|swiss|thai|turkish|ukrainian|venetian|\
    venezuelan|vietnamese|welsh)";
