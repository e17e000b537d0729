import type { JSX } from "preact";
import { useLoad } from "../../ui/load";
import { Screen, Section } from "../../ui/screen";
import { Await } from "../../ui/states";
import { Standing } from "../alerts/standing";
import { ART } from "../filters";
import { Back } from "../parts/back";
import { Comments } from "../parts/comments";
import { Byline, Items, isWork, Rating, titleOf } from "../parts/items";
import { LargePicture, Recordings } from "../parts/media";
import { picturesOf } from "../parts/picture";
import { PostActions } from "../parts/post-actions";
import { TourSteps } from "../parts/tour-steps";
import { Makers, WorkFacts } from "../parts/work";
import { isAlert } from "../state/alerts";
import { loadItem } from "../state/content";
import { version } from "../state/live";
import { allows } from "../state/offers";
import { unlessExpired } from "../state/posts";
import { api } from "../state/session";
import { allTours, currentTour } from "../state/tours";
import { placeName } from "../state/whereabouts";
import { languageOf } from "../translated";
import { words } from "../words";

const say = words.item;
const PICTURES_SHOWN = 12;

/** A work or a post. A work's own code counts as a stop of the tour that she is on, if that has it. */
export function ItemScreen({
  id = "",
  tour = currentTour(),
}: {
  id?: string | undefined;
  tour?: string | undefined;
}): JSX.Element {
  const loaded = useLoad(() => loadItem(id).then(unlessExpired), id, version.value);
  const item = loaded.value;
  const [first, ...others] = (item ? picturesOf(item) : [])
    .slice(0, PICTURES_SHOWN)
    .map((media) => <LargePicture key={media.id} media={media} alt={item?.title ?? say.photo} />);
  const number = allTours()
    ?.flatMap(({ stops = [] }) => stops)
    .find((stop) => stop.publication === id && stop.number !== undefined)?.number;
  const lead = (
    <>
      <div class="bar">
        <Back />
        {number !== undefined && <span class="tag large">{words.tours.stop({ number: `${number}` })}</span>}
      </div>
      {first}
    </>
  );
  return (
    <Screen
      class="item"
      lead={lead}
      title={item ? titleOf(item) : loaded.error ? say.missing : words.common.loading}
      lang={item?.title ? item.language : undefined}
    >
      <Await of={loaded}>
        {(item) => (
          <>
            <div class="stack">
              {isWork(item) ? (
                <div class="bar">
                  <Makers item={item} />
                  <Rating item={item} />
                </div>
              ) : (
                <Byline item={item} rooms={item.places?.map(placeName) ?? []} />
              )}
              {isAlert(item) && <Standing alert={item} />}
              <Recordings item={item} />
              {item.text && (
                <p class="prose" {...languageOf(item)}>
                  {item.text}
                </p>
              )}
              {others}
            </div>
            {tour && allows("tours") && <TourSteps tour={tour} id={id} />}
            {isWork(item) && <WorkFacts item={item} />}
            <PostActions item={item} />
            {isWork(item) && <Related id={id} />}
            <Comments item={item} />
          </>
        )}
      </Await>
    </Screen>
  );
}

/** The page is whole without it, so it is left out when it has nothing or fails. */
function Related({ id }: { id: string }): JSX.Element | null {
  const items = useLoad(() => api().getRelated(id, { limit: 4, topic: ART }), id).value?.items;
  if (!items?.length) return null;
  return (
    <Section title={say.related}>
      <Items items={items} showsRooms isGallery />
    </Section>
  );
}
