import { render } from "preact";
import "../ui/base.css";
import "../ui/controls.css";
import { App } from "./app";
import "./console.css";
import "./map/map.css";

render(<App />, document.body.appendChild(document.createElement("div")));
