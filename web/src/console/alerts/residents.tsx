// The link by which residents sign up.

import type { JSX } from "preact";
import { Input } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { QrCode } from "../../ui/qr";
import { Section } from "../../ui/screen";
import { Await } from "../../ui/states";
import { NoGuestsNotice } from "../brand/guests";
import { appLink, loadSite } from "../session";

export function Residents(): JSX.Element {
  return (
    <Section title="Residents' link">
      <NoGuestsNotice what="the link works" />
      <Await of={useLoad(loadSite)}>
        {({ public_url }) => {
          const link = appLink(public_url, "alerts");
          return (
            <div class="card stack narrow">
              <p>
                Put this link on your site, or print the code. A resident picks her addresses, her language and how she
                is warned, and sees what is in force. She needs no account.
              </p>
              <Input label="Link" value={link} onValue={() => {}} readOnly />
              <QrCode text={link} label="QR code of the residents' link" />
              <p class="hint">
                Her map shows the shapes of your places. It has streets only if the server has --map-file or
                --public-map-tiles.
              </p>
            </div>
          );
        }}
      </Await>
    </Section>
  );
}
