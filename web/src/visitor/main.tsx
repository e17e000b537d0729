import { render } from "preact";
import "../ui/base.css";
import "../ui/controls.css";
import "./brand.css";
import "./visitor.css";
import "./guide.css";
import "./social.css";
import "./alerts/alerts.css";
import { PhrasesContext } from "../ui/phrases";
import { App } from "./app";
import { addManifest, applyBranding, appName } from "./branding";
import { explain } from "./errors";
import { registerWorker } from "./state/device";
import { begin, inReaderLanguage, session } from "./state/session";
import { words } from "./words";

document.documentElement.lang = words.locale;
document.documentElement.dir = words.direction;
// Each screen puts back its own scroll position, once it is there to be scrolled.
history.scrollRestoration = "manual";
applyBranding();
addManifest();
registerWorker();
const known = session.peek();
const told = known && (await inReaderLanguage(known));
if (told && told !== known) begin(told);
render(
  <PhrasesContext.Provider value={{ ...words.common, site: appName, error: explain }}>
    <App />
  </PhrasesContext.Provider>,
  document.body.appendChild(document.createElement("div")),
);
