// The app's languages.

import { ENGLISH, flatten, TRANSLATED } from "../src/words/catalog";
import { button, expect, fill, go, section, test, title } from "./support/fixtures";
import { stockGuide } from "./support/guide";

const PLURAL_FORM = /\.(zero|one|two|few|many|other)$/;
const placeholders = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();

test("every language has every key, placeholder and plural form", async () => {
  const stems = (texts) => [...new Set(Object.keys(texts).map((key) => key.replace(PLURAL_FORM, "")))].sort();
  for (const language of TRANSLATED) {
    const parts = await Promise.all(
      ["guide", "social", "alerts", "tracking"].map((part) => import(`../src/words/${part}/${language}.ts`)),
    );
    const texts = Object.assign({}, ...parts.map((part) => flatten(part.default)));
    expect(stems(texts), language).toEqual(stems(ENGLISH));
    const rules = new Intl.PluralRules(language);
    const forms = new Set(Array.from({ length: 200 }, (_, count) => rules.select(count)));
    for (const [key, text] of Object.entries(texts)) {
      const model = key.replace(PLURAL_FORM, ".other");
      // A form such as Arabic's dual says the number in a word.
      const isNeeded = (name) => key === model || name !== "{count}";
      expect(placeholders(text).filter(isNeeded), `${language} ${key}`).toEqual(
        placeholders(ENGLISH[model]).filter(isNeeded),
      );
      if (key.endsWith(".other"))
        for (const form of forms) expect(texts, language).toHaveProperty([key.replace(/other$/, form)]);
    }
  }
});

test("the app follows the phone's language, switches to Arabic, and tells the server", async ({ server, open }) => {
  await stockGuide(server);
  const page = await open(server.roomLink("Sea Room"), { locale: "fr-CA" });
  await expect(title(page)).toHaveText("Salle de la mer");
  await section(page, "2 œuvres").getByRole("link", { name: "Marée basse" }).click();
  await expect(page.getByText("Des barques sur le sable.")).toHaveAttribute("lang", "fr");
  expect(await server.admin.list("/users")).toMatchObject([{ language: "fr-CA" }]);
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(new Set(loaded.flatMap((url) => /assets\/(es|fr|de|ar)-/.exec(url)?.[1] ?? []))).toEqual(new Set(["fr"]));

  await button(page, "Langue").click();
  await button(page, "العربية Traduit par un modèle").click();
  await expect(page.locator("html")).toHaveAttribute("dir", "rtl");
  const original = page.getByText("Boats lie on the sand.");
  await expect(original).toHaveAttribute("dir", "ltr");
  await expect(original).toHaveAttribute("lang", "en");
  expect(await server.admin.list("/users")).toMatchObject([{ language: "ar" }]);
  await go(page, "هنا");
  await expect(section(page, "عملان")).toContainText("Low Tide");
});

test("a space adds a language and corrects a text", async ({ server, open }) => {
  await stockGuide(server);
  const pl = { "nav.explore": "Odkrywaj", "here.works.few": "{count} dzieła", "here.works.other": "{count} dzieł" };
  await server.admin.put("/app", { languages: ["de", "pl"], words: { pl, de: { "door.title": "Moin" } } });
  const stranger = await open(server.url, { locale: "ja" });
  await expect(title(stranger)).toHaveText("Moin");
  const page = await open(server.url, { locale: "pl-PL" });
  await fill(page, { "Code or token": "Sea Room" });
  await button(page, "Sign in").click();
  await expect(section(page, "2 dzieła")).toBeVisible();
  await expect(page.getByRole("link", { name: "Odkrywaj" })).toBeVisible();
  await button(page, "Language").click();
  await expect(page.locator(".languages button")).toHaveText(["Deutsch Model-translated", "Polski"]);
});
