// The real binary, on a temporary folder and a free port.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const BINARY = process.env.WAYPOST_BINARY ?? join(import.meta.dirname, "../../../target/debug/waypost");
export const ADMIN_TOKEN = "the-administrators-test-token";

/** Gives its lines up to the first that matches. */
async function launch(words, isLast, more = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("WAYPOST_"));
  const child = spawn(BINARY, words, { env: { ...Object.fromEntries(inherited), ...more } });
  let log = "";
  child.stderr.on("data", (text) => {
    log += text;
  });
  const ended = once(child, "close");
  const lines = [];
  for await (const line of createInterface(child.stdout)) {
    lines.push(line.trim());
    if (isLast.test(line)) return { lines, stop: (signal) => [child.kill(signal), ended][1] };
  }
  await ended;
  throw new Error(`waypost ended: ${log}`);
}

export class Api {
  constructor(url, token, space = "default") {
    Object.assign(this, { url, token, space });
  }

  /** It must succeed. */
  async call(method, path, body) {
    const response = await fetch(`${this.url}/v1/spaces/${this.space}${path}`, {
      method,
      headers: { authorization: `Bearer ${this.token}` },
      body: Buffer.isBuffer(body) ? body : JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} gave ${response.status} ${text}`);
    return text ? JSON.parse(text) : undefined;
  }

  get = (path) => this.call("GET", path);
  put = (path, body = {}) => this.call("PUT", path, body);
  post = (path, body = {}) => this.call("POST", path, body);
  list = async (path) => (await this.get(`${path}?limit=1000`)).items;

  async enrol(id, record = {}) {
    await this.put(`/users/${encodeURIComponent(id)}`, record);
    return new Api(this.url, (await this.post(`/users/${encodeURIComponent(id)}/tokens`)).token, this.space);
  }
}

export class Server {
  folder = mkdtempSync(join(tmpdir(), "waypost-web-"));
  listen = "127.0.0.1:0";

  /** A second start takes the same port, where its pages will look for it. */
  async start(flags = [], environment = {}) {
    const words = ["serve", "--data", join(this.folder, "data"), "--listen", this.listen, ...flags];
    this.process = await launch(words, /^listening on /, { WAYPOST_ADMIN_TOKEN: ADMIN_TOKEN, ...environment });
    this.url = this.process.lines.at(-1).replace("listening on ", "");
    this.listen = new URL(this.url).host;
    this.admin = new Api(this.url, ADMIN_TOKEN);
  }

  kill() {
    return this.process.stop("SIGKILL");
  }

  async restart(flags) {
    await this.kill();
    await this.start(flags);
  }

  async restoreFromBackup() {
    const [file, data] = [join(this.folder, "backup"), join(this.folder, "data")];
    execFileSync(BINARY, ["backup", file, "--url", this.url, "--token", ADMIN_TOKEN], { env: {} });
    await this.kill();
    rmSync(data, { recursive: true });
    execFileSync(BINARY, ["restore", file, "--data", data], { env: {} });
    await this.start();
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  roomLink = (place) => `${this.url}/#enter?${new URLSearchParams({ place })}`;
  appLink = ({ token }) => `${this.url}/#signin?${new URLSearchParams({ token })}`;
  consoleLink = ({ token } = this.admin) => `${this.url}/console#map?${new URLSearchParams({ token })}`;
}

export async function startDemo(...words) {
  const { lines, stop } = await launch(["demo", "--listen", "127.0.0.1:0", ...words], /^Ctrl-C/);
  const [appLink, consoleLink] = lines.filter((line) => line.startsWith("http://"));
  const [url, token] = [new URL(appLink).origin, new URLSearchParams(consoleLink.split("?")[1]).get("token")];
  return { url, appLink, consoleLink, admin: new Api(url, token), stop: () => stop("SIGTERM") };
}

export async function startClusterDemo() {
  const { lines, stop } = await launch(["demo", "cluster"], /^Ctrl-C/);
  return { consoleLink: lines.find((line) => line.startsWith("http://")), stop: () => stop("SIGTERM") };
}
