import { render } from "preact";
import "../ui/base.css";
import "../ui/controls.css";
import "../visitor/brand.css";
import "./track.css";
import { PhrasesContext } from "../ui/phrases";
import { applyBranding, appName } from "../visitor/branding";
import { explain } from "../visitor/errors";
import { words } from "../visitor/words";
import { follow } from "./link";
import { Page } from "./page";

document.documentElement.lang = words.locale;
document.documentElement.dir = words.direction;
applyBranding();
follow();
// Another link may name another space, with its own brand and words.
addEventListener("hashchange", () => location.reload());
render(
  <PhrasesContext.Provider value={{ ...words.common, site: appName, error: explain }}>
    <Page />
  </PhrasesContext.Provider>,
  document.body.appendChild(document.createElement("div")),
);
