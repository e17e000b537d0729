import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Form, Input } from "../ui/forms";
import { useAction } from "../ui/load";
import { replace, route } from "../ui/route";
import { Screen } from "../ui/screen";
import { Problem } from "../ui/states";
import { setSession, signIn } from "./session";

export function Door(): JSX.Element {
  const { token: linked, space: linkedSpace = "default" } = route.value.params;
  const [[token, setToken], [space, setSpace], byLink] = [useState(""), useState(linkedSpace), useAction()];
  useEffect(() => {
    if (!linked) return;
    setSession(undefined);
    // The token leaves the address, and so the history.
    replace(route.peek().screen || "start");
    byLink.run(() => signIn(linked, linkedSpace));
  }, [linked]);
  return (
    <Screen class="door" title="Sign in to the Waypost console" lead={<span class="brand">Waypost</span>}>
      <Problem error={byLink.error} />
      <Form submit="Sign in" onSubmit={() => signIn(token.trim(), space.trim())}>
        <Input
          type="password"
          label="Token"
          hint="The administrator's is in the data folder, as admin-token. One of staff or a service does too."
          value={token}
          onValue={setToken}
          required
        />
        <Input label="Space" value={space} onValue={setSpace} required />
      </Form>
    </Screen>
  );
}
