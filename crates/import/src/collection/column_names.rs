//! The usual names of columns, the preferred first. Case and `_` do not matter, and a dot leads into a nested value.

use crate::collection::Field;

/// Each field's own name, then its columns.
pub(crate) const FIELDS: [(Field, &str, &str); 25] = [
    (
        Field::Id,
        "id",
        "id object_id object_number object_no accession_number accession_no acc_no inventory_number inventory_no \
         inv_no inv_nr catalogue_number catalog_number registration_number museum_number identity_number item_number \
         item_id identifier inventarnummer inventarnr objektnummer objectnummer inventarisnummer numéro_d'inventaire \
         numero_d'inventaire n_d'inventaire n_inventaire numéro_inventaire numero_di_inventario numero_inventario \
         número_de_inventario numero_de_inventario número_de_inventário inventario numer_inwentarza \
         nr_inwentarza nr_inw numer_inwentarzowy nr_inwentarzowy inventární_číslo \
         инвентарный_номер",
    ),
    (
        Field::Title,
        "title",
        "title object_title name/title titel titre titolo título titulo tytuł název название object_name objname \
         item_name simple_name objektbezeichnung bezeichnung objectnaam désignation dénomination наименование name",
    ),
    (
        Field::Text,
        "text",
        "text description wall_description label_text brief_description short_description public_description descrip \
         plaque_description_english beschreibung beschrijving descrizione descripción descrição opis popis описание",
    ),
    (
        Field::Room,
        "room",
        "room physical_location gallery gallery_number gallery_title gallery_name current_location \
         current_location_name present_location location display_location object_location location_name room_name \
         room_number aktueller_standort standort raum huidige_standplaats standplaats locatie zaal localisation \
         emplacement salle collocazione ubicazione ubicación ubicacion localización localização sala lokalizacja \
         umístění placering местонахождение зал",
    ),
    (
        Field::OnView,
        "on_view",
        "on_view on_display on_show on_exhibit on_exhibition on_public_display on_public_view in_gallery displayed \
         exhibited display ausgestellt in_ausstellung ausstellungsstatus exposé exposée expose en_exposition esposto \
         esposta in_esposizione in_mostra expuesto expuesta en_exposición en_exhibición exposto em_exposição \
         tentoongesteld op_zaal te_zien utställd udstillet utstilt na_ekspozycji vystaveno в_экспозиции \
         exhibition_status exhibit_status view_status in_exhibition in_exhibit on_public_show publicly_displayed \
         displayed_in_gallery in_der_ausstellung in_der_dauerausstellung zu_sehen en_salle en_sala in_sala \
         en_exposicion en_exhibicion em_exibição in_tentoonstelling in_opstelling eksponowany \
         näytteillä kiállítva экспонируется на_экспозиции showing shown viewable visible publicly_visible sichtbar \
         visibile visível zichtbaar public öffentlich exposition",
    ),
    (
        Field::Status,
        "status",
        "location_status location_type object_status current_status status statut estado stato temporary_location \
         temp_loc building sub_location location_detail whereabouts verbleib gebäude bâtiment edificio gebouw",
    ),
    (
        Field::Artists,
        "artists",
        "artist artists creator creators full_name maker artist_display_name artist_titles artist_title \
         principal_makers principal_or_first_maker principal_maker makers primary_maker artist_name maker_name \
         creator_name artist/maker maker/artist artist/creator made_by production_person manufacturer author künstler \
         künstlerin künstler/in kuenstler hersteller urheber artiste auteur artista autore autor kunstenaar \
         vervaardiger konstnär kunstner twórca автор художник artist_display attribution",
    ),
    (Field::Attribution, "attribution", "artist_display attribution zuschreibung"),
    (Field::ArtistRole, "artist_role", "artist_role maker_role creator_role primary_maker_role role"),
    (
        Field::ArtistPrefix,
        "artist_prefix",
        "artist_prefix artist_qualifier maker_qualifier creator_qualifier attribution_qualifier qualifier \
         attribution_type attribution_status attribution_level artist_association maker_association \
         creator_association artist_attribution maker_attribution creator_attribution maker_prefix creator_prefix \
         name_qualifier production_qualifier art_der_zuschreibung zuschreibungsart kwalificatie",
    ),
    (Field::ArtistSuffix, "artist_suffix", "artist_suffix"),
    (Field::ArtistIds, "artist_ids", "constituent_id"),
    (
        Field::Date,
        "date",
        "dated creation_date object_date date_display display_date date_made production_date date_of_production \
         dating.presenting_date date date_text datierung datering datation date_de_création datazione datación fecha \
         datowanie datace датировка дата year_made year jahr année anno año jaar год",
    ),
    (
        Field::YearFrom,
        "year_from",
        "creation_date_earliest year_from object_begin_date date_start date_begin earliest_date early_date date_from \
         begin_year start_year dating.year_early",
    ),
    (
        Field::YearTo,
        "year_to",
        "creation_date_latest year_to object_end_date date_end latest_date late_date date_to end_year \
         dating.year_late",
    ),
    (Field::ArtistLife, "artist_life", "life_date artist_life artist_display_bio artist_bio life_dates artist_dates"),
    (Field::Nationality, "nationality", "nationality artist_nationality"),
    (
        Field::Born,
        "born",
        "birth_date born birth_year date_of_birth artist_begin_date artist_born artist_birth_year artist_birth_date",
    ),
    (
        Field::Died,
        "died",
        "death_date died death_year date_of_death artist_end_date artist_died artist_death_year artist_death_date",
    ),
    (Field::BirthPlace, "birth_place", "birth_place place_of_birth"),
    (Field::DeathPlace, "death_place", "death_place place_of_death"),
    (
        Field::Picture,
        "picture",
        "picture image photo picture_file image_file photo_file picture_filename image_filename image_name file \
         file_name media_file images pictures bild bilddatei foto afbeelding immagine imagen picture_url photo_url \
         image_link image_url primary_image images.web.url image_web web_image.url images.image_url \
         primary_image_small thumbnail_url",
    ),
    (
        Field::Audio,
        "audio",
        "audio audio_file audio_filename audio_guide sound_file mp3 audio_url audio_link sound_url",
    ),
    (Field::Video, "video", "video video_file video_filename video_url"),
    (Field::Transcript, "transcript", "transcript transcript_file transcript_filename transcript_url"),
];

/// These may stand around the name of an on-view column: `is_on_view`, "Currently on display (Y/N)".
pub(crate) const FLAG_PREFIXES: [&str; 4] = ["", "is", "currently", "is_currently"];
pub(crate) const FLAG_SUFFIXES: [&str; 7] = ["", "y/n", "yes/no", "status", "flag", "now", "to_public"];
/// Legends that may follow the name of a flag's column, as in "Exposé (O/N)".
pub(crate) const FLAG_LEGENDS: &str = "t/f true/false 1/0 0/1 y_or_n yes_or_no to_the_public j/n ja/nein ja/nee ja/nej \
    o/n oui/non s/n si/no sí/no sì/no sim/não tak/nie да/нет";

/// Columns in which a yes means that the work is not on view.
pub(crate) const OFF_VIEW_FLAGS: &str = "not_on_view not_on_display off_view off_display in_storage in_store stored \
    on_loan out_on_loan loaned_out missing deaccessioned im_depot en_réserve in_deposito in_depot \
    loaned lent loan_out on_tour lost stolen destroyed disposed sold in_conservation off_site hidden not_displayed \
    nicht_ausgestellt verliehen ausgeliehen vermisst en_prêt prêté in_prestito en_préstamo en_almacén uitgeleend";

/// Columns of where a work is stored. That may be only its home while it is not on view, so they hide no work, but a
/// file that fills one in is a whole register.
pub(crate) const STORAGE: &str = "storage storage_location storage_room storage_area storage_unit store store_location \
    store_room shelf shelf_no shelf_number box box_no box_number rack crate depot lagerort magazin regal réserve \
    deposito almacén";

/// Columns that say whether the years beside them are BC.
pub(crate) const ERAS: &str = "era date_era year_era bc/ad ad/bc bce/ce ce/bce bc_or_ad ad_or_bc era_bc/ad bc bce \
    is_bc is_bce era_from era_to start_era end_era begin_era date_from_era date_to_era year_from_era year_to_era \
    earliest_era latest_era ära ère v_chr/n_chr ac/dc эра period dynasty epoch epoche période époque periodo";

/// The envelope around a file's rows has such members too, so they are no sign of a row or a header.
pub(crate) const VAGUE: [&str; 24] = [
    "image",
    "picture",
    "pictures",
    "photo",
    "file",
    "filename",
    "audio",
    "video",
    "name",
    "status",
    "author",
    "role",
    "year",
    "display",
    "images",
    "public",
    "visible",
    "hidden",
    "shown",
    "showing",
    "exposition",
    "link",
    "links",
    "credit",
];

/// Attributes that are copied as text, and their columns.
pub(crate) const ATTRS: [(&str, &str); 11] = [
    ("medium", "medium medium_display physical_medium materials material technique technik matériaux materiaal"),
    ("classification", "classification classification_title"),
    ("department", "department department_title"),
    ("culture", "culture"),
    ("country", "country"),
    ("style", "style style_title"),
    ("dimensions", "dimensions dimension measurements maße afmetingen"),
    ("credit_line", "credit_line acquisition.credit_line acquisition_credit_line credit"),
    (
        "accession_number",
        "accession_number object_number main_reference_number accession_no acc_no object_no inventory_number \
         inventory_no inv_no inv_nr registration_number museum_number inventarnummer inventarnr objektnummer \
         objectnummer inventarisnummer numéro_d'inventaire numero_d'inventaire n_d'inventaire numero_di_inventario \
         número_de_inventario numero_de_inventario número_de_inventário numer_inwentarza инвентарный_номер",
    ),
    ("url", "web_url url link_resource object_url permalink web_link link links.web"),
    ("image_url", "image_url primary_image images.web.url web_image.url"),
];
