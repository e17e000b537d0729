import type { JSX } from "preact";
import { Opener } from "../../ui/dialog";
import { Icon } from "../../ui/icon";
import { TRANSLATED } from "../../words/catalog";
import { baseOf, chooseLanguage, language, offered } from "../language";
import { words } from "../words";

const say = words.language;

/** In the language itself, so that its speakers find it. */
function nameOf(tag: string): string {
  const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  return name.charAt(0).toLocaleUpperCase(tag) + name.slice(1);
}

export function LanguageSwitch(): JSX.Element | null {
  if (offered.length < 2) return null;
  const label = (
    <>
      <Icon name="globe" />
      <span class="caption">{say.title}</span>
    </>
  );
  return (
    <Opener class="quiet" title={say.title} label={label}>
      {() => (
        <div class="stack languages">
          {offered.map((tag) => (
            <button key={tag} type="button" aria-pressed={tag === language} onClick={() => chooseLanguage(tag)}>
              <bdi lang={tag}>{nameOf(tag)}</bdi>{" "}
              {TRANSLATED.includes(baseOf(tag)) && <span class="meta">{say.byModel}</span>}
            </button>
          ))}
        </div>
      )}
    </Opener>
  );
}
