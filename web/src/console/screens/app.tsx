// The settings of the visitor's app.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AppSettings } from "waypost";
import { DraftScope, useDraftState } from "../../ui/drafts";
import { Form, Input, Toggle } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { Screen, Section } from "../../ui/screen";
import { Await } from "../../ui/states";
import { TRANSLATED } from "../../words/catalog";
import { GuestsToggle } from "../brand/guests";
import { squareLogo } from "../brand/logo";
import { Sign, USUAL_COLOR } from "../brand/sign";
import { WordsEditor } from "../brand/words";
import { Thumbnail, useThumbnailUrl } from "../media";
import { Group, OrderButtons, UploadButton } from "../records/controls";
import { LanguagePicker, nameOfLanguage } from "../records/languages";
import { patchBetween } from "../records/patch";
import { api, appLink, loadSite, session } from "../session";

type ScreenName = NonNullable<AppSettings["screens"]>[number];

const SCREENS: [ScreenName, label: string, hint: string][] = [
  ["here", "Here", "The works in the visitor's room"],
  ["explore", "Explore", "Search and recommendations"],
  ["tours", "Tours", "Your tours, and stop numbers"],
  ["map", "Map", "The rooms that have a shape"],
  ["interests", "Interests", "Following an artist or a period"],
  ["feed", "Feed", "Visitors' public posts and pictures"],
  ["group", "Group", "Finding friends and family"],
  ["inbox", "Inbox", "Notifications"],
];
const SHIPPED = ["en", ...TRANSLATED];
const isColor = (text: string): boolean => /^#[\da-f]{6}$/i.test(text);

export function AppScreen(): JSX.Element {
  const open = (
    <a class="button" href={appLink()} target="_blank" rel="noreferrer">
      Open the app
    </a>
  );
  return (
    <Screen title="App" lead="What visitors see on their phones" actions={open}>
      <Await of={useLoad(() => api().getApp())}>
        {(settings) => (
          <DraftScope name={`app of ${session.value?.space}`}>
            <Settings first={settings} />
          </DraftScope>
        )}
      </Await>
    </Screen>
  );
}

function Settings({ first }: { first: AppSettings }): JSX.Element {
  const [[saved, setSaved], [edits, setEdits]] = [useState(first), useDraftState<AppSettings>("edits", {})];
  const app = { ...saved, ...edits };
  const change = (fields: AppSettings): void => setEdits((old) => ({ ...old, ...fields }));
  const { name = "", color = "", languages = SHIPPED, screens = SCREENS.map(([each]) => each) } = app;
  const patch = patchBetween(saved, app);
  const save = async (): Promise<void> => {
    if (color && !isColor(color))
      throw new Error("the colour's code must be # and six digits or letters, such as #1d5c63");
    setSaved(await api().patchApp(patch));
    setEdits((now) => (now === edits ? {} : now));
  };
  const upload = async ([file]: File[]): Promise<void> => {
    if (file) change({ logo: (await api().postAttachment(await squareLogo(file))).id });
  };
  const setLanguages = (tags: string[]): void => change({ languages: tags.length > 0 ? tags : undefined });
  const show = (screen: ScreenName, isOn: boolean): void => {
    const shown = SCREENS.map(([each]) => each).filter((each) => (each === screen ? isOn : screens.includes(each)));
    if (shown.length === 0) throw new Error("the app needs at least one screen");
    change({ screens: shown.length < SCREENS.length ? shown : undefined });
  };
  const status = (
    <span class="meta" role="status">
      {Object.keys(patch).length > 0 ? "Not saved yet" : saved !== first && "Saved"}
    </span>
  );
  return (
    <div class="branding">
      <Form submit="Save" onSubmit={save} extra={status}>
        <div class="card stack">
          <Input
            label="Name"
            hint="In the app's header, under its icon and on printed codes"
            value={name}
            onValue={(text) => change({ name: text || undefined })}
          />
          <Group label="Logo">
            <div class="buttons">
              <Thumbnail id={app.logo} alt="The logo" />
              <UploadButton label="Choose a logo" accept="image/*" onFiles={upload} />
              {app.logo && (
                <button type="button" class="quiet" onClick={() => change({ logo: undefined })}>
                  Remove the logo
                </button>
              )}
            </div>
            <p class="hint">It is padded to a square, and is also the icon of the installed app.</p>
          </Group>
          <div class="color">
            <Input
              type="color"
              label="Colour"
              value={isColor(color) ? color : USUAL_COLOR}
              onValue={(picked) => change({ color: picked })}
            />
            <Input
              label="Or its code"
              placeholder={USUAL_COLOR}
              value={color}
              onValue={(text) => change({ color: text.trim().replace(/^#?(?=.)/, "#") || undefined })}
            />
          </div>
        </div>
        <div class="card">
          <GuestsToggle />
        </div>
        <Section title="Languages">
          <p class="hint">The app follows the phone's language. If that is not listed, it uses the first.</p>
          <ol class="rows ordered">
            {languages.map((tag, index) => (
              <li key={tag}>
                <div class="summary">{nameOfLanguage(tag)}</div>
                <OrderButtons name={nameOfLanguage(tag)} index={index} values={languages} onValues={setLanguages} />
              </li>
            ))}
          </ol>
          <LanguagePicker
            label="Add a language"
            none="Choose a language…"
            value=""
            without={languages}
            onValue={(tag) => tag && setLanguages([...languages, tag])}
          />
        </Section>
        <Section title="Screens">
          <p class="hint">A screen that has nothing to offer stays hidden anyway.</p>
          <div class="rows">
            {SCREENS.map(([each, label, hint]) => (
              <Toggle
                key={each}
                label={label}
                hint={hint}
                isOn={screens.includes(each)}
                onToggle={(isOn) => show(each, isOn)}
              />
            ))}
          </div>
        </Section>
        <Section title="Words">
          <p class="hint">
            Change any of the app's own texts. Those in other languages than English are model-translated, so have a
            speaker read them.
          </p>
          <WordsEditor
            languages={languages}
            words={app.words ?? {}}
            onWords={(words) => change({ words: Object.keys(words).length > 0 ? words : undefined })}
          />
        </Section>
      </Form>
      <Preview app={app} />
    </div>
  );
}

function Preview({ app: { name, logo, color = "" } }: { app: AppSettings }): JSX.Element {
  const brand = { name, color: isColor(color) ? color : undefined, logoUrl: useThumbnailUrl(logo) };
  const link = appLink(useLoad(loadSite).value?.public_url ?? undefined, "enter");
  return (
    <aside class="stack" aria-label="Preview">
      <Sign brand={brand} name="the app" link={link} heading={<h2>Welcome</h2>}>
        Scan to open the guide
      </Sign>
      <p class="hint">Your printed codes will look like this. Save, then scan it to try the app on your phone.</p>
    </aside>
  );
}
