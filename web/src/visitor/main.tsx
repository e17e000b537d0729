import { render } from "preact";
import "../ui/base.css";
import "../ui/controls.css";
import "./visitor.css";
import { PhrasesContext } from "../ui/phrases";
import { App } from "./app";
import { explain } from "./errors";
import { registerWorker } from "./state/device";
import { words } from "./words";

document.documentElement.lang = words.locale;
document.documentElement.dir = words.direction;
registerWorker();
render(
  <PhrasesContext.Provider value={{ ...words.common, error: explain }}>
    <App />
  </PhrasesContext.Provider>,
  document.body.appendChild(document.createElement("div")),
);
