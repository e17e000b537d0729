import { render } from "preact";
import "../ui/base.css";
import "../ui/controls.css";
import { App } from "./app";
import "./console.css";
import "./alerts/alerts.css";
import "./brand/brand.css";
import "./figures/figures.css";
import "./fleet/fleet.css";
import "./map/map.css";
import "./moderation/moderation.css";
import "./records/records.css";

render(<App />, document.body.appendChild(document.createElement("div")));
